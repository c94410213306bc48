#pragma once

#include "osier/assets/assets.hpp"

namespace osier {

/// A `.pretarget` file: how to play clips on a rig that they were not made for.
struct Retarget {
    /// Something that a line says, and where.
    template <class T>
    struct Said {
        T value;
        Position position;
    };
    template <class T>
    using ByBone = std::map<std::string, Said<T>, std::less<>>;
    enum class Translation : std::uint8_t { all, root_only, none };

    Position start;
    std::optional<Said<std::string>> source, target, root_bone;
    std::optional<Said<bool>> keep_source;
    bool keep_unmapped = true;
    Translation translation = Translation::all;
    ByBone<std::string> renames;  ///< By the source's name.
    ByBone<Transform3D> source_rests, target_rests;
    bool has_errors = false;  ///< It then holds only the lines that have none.
};

/// Reports every error that the file has by itself.
[[nodiscard]] Retarget parse_retarget(const Source& source, Diagnostics& diagnostics);

// Each returns false if the file has errors, by itself or for what it is applied to.
/// Rewrites the bone tracks of a `.panim`.
[[nodiscard]] bool retarget_tracks(const Retarget& retarget, Clip& clip, Assets& assets);
/// Rewrites all of a model's clips.
[[nodiscard]] bool retarget_channels(const Retarget& retarget, Model& model, Diagnostics& diagnostics);

}  // namespace osier
