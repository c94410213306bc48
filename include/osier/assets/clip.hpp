#pragma once

#include <optional>

#include "osier/assets/curve.hpp"
#include "osier/core/value.hpp"

namespace osier {

/// Something that a clip animates, which a player binds to a node.
struct ClipObject {
    std::string name;
    std::string type;
    Position position;  ///< Of the type.
};

/// One field of an object or of its bone, keyed in a `.panim`. Only the node's type knows what the values mean.
struct Track {
    std::size_t object = 0;
    Value bone;  ///< A name, an index, or null.
    std::string field;
    Position position;
    std::vector<double> times;  ///< Seconds, rising.
    std::vector<Value> values;  ///< `rotation_deg` keys are stored as `rotation`.
    std::vector<Segment> segments;
    std::vector<bool> open;  ///< Keys of a `[FrameN?]`: their segment starts from the value that the node has then.
};

/// A curve of an imported clip, whose one object is a whole model.
struct Channel {
    std::string target;  ///< The name of a bone or node.
    int source_node = -1;
    Property property = Property::position;
    Curve curve;
};

struct ClipEvent {
    enum class Kind : std::uint8_t { emit_signal, set_var, call_method };
    Kind kind = Kind::emit_signal;
    double time = 0;
    std::size_t object = 0;  ///< Unused by emit_signal.
    std::string name;
    List arguments;  ///< `@Object` and `@Object.field` are references, resolved when it fires.
};

struct Clip {
    std::string name;
    double fps = 60;
    double end = 0;    ///< Seconds: where `once` stops and `boomerang` turns.
    double cycle = 0;  ///< Seconds: where `loop` starts again.
    std::vector<ClipObject> objects;
    std::vector<Track> tracks;
    std::vector<Channel> channels;
    std::vector<ClipEvent> events;  ///< By time, then as written.
};

/// The object of every imported clip.
inline constexpr std::string_view model_object = "Model";

/// Reads a `.panim` file, reporting every error.
[[nodiscard]] std::optional<Clip> parse_clip(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
