#pragma once

#include "osier/scene/input.hpp"

namespace osier {

/// Input by frame, as a file of JSON objects, one on a line.
struct Recording {
    /// What a run began with. Input that is written by hand needs none.
    struct Start {
        std::uint64_t seed = 0;  ///< Below 2^53.
        Size size;
        bool has_loads = false;  ///< Preloads got on by the events here, and no frame waited for them.
    };
    struct Frame {
        std::optional<double> dt;
        std::vector<InputEvent> events;
    };

    std::optional<Start> start;
    std::map<std::uint64_t, Frame> frames;  ///< From 1.

    [[nodiscard]] std::string text() const;
};

/// Reports every problem; nothing if there are errors.
[[nodiscard]] std::optional<Recording> parse_recording(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
