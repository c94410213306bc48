#pragma once

#include "cli/commands.hpp"

namespace osier::cli {

/// What a command puts into a world, to be played frame by frame.
class Stage {
public:
    Stage() = default;
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    virtual ~Stage() = default;

    /// Comes first, so that no window opens for files that cannot be read.
    virtual Result<void> read() = 0;
    /// Makes the nodes. The window's size and the random seed are known by now.
    virtual Result<void> start() = 0;
    /// After each look for changed files, between frames.
    virtual Result<void> follow_changes() { return {}; }
};

[[nodiscard]] EngineOptions engine_options(const Host& host, const PlayArguments& arguments);

/// Runs frames, in a window or headless, and writes the files that were asked for. Returns the status to exit with.
Result<int> play(Engine& engine, Stage& stage, const PlayArguments& arguments, const Host& host);

}  // namespace osier::cli
