#pragma once

#include "osier/assets/clip.hpp"

namespace osier {

/// A `.pmarkers` file: named moments in a model's clips.
struct MarkerFile {
    struct Marker {
        std::string name;
        double time = 0;  ///< Seconds from the clip's start.
        Position position;
    };
    struct Section {
        Value clip;  ///< A name or an index.
        std::vector<Marker> markers;
    };
    std::vector<Section> sections;
    bool has_errors = false;  ///< It then holds only the parts that have none.
};

/// Reports every error.
[[nodiscard]] MarkerFile parse_markers(const Source& source, Diagnostics& diagnostics);

/// Makes each an event of its clip. False if the file has errors.
[[nodiscard]] bool add_markers(const MarkerFile& file, std::span<Clip> clips, Diagnostics& diagnostics);

}  // namespace osier
