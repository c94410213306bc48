#pragma once

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "osier/engine/recording.hpp"

namespace osier::cli {

/// The game that one test plays.
class TestSession {
public:
    TestSession(Engine& engine, const TestArguments& arguments, const Host& host);

    /// Adds the module `Test`. Its functions use whatever `session` points to when they are called.
    static void add_api(Registry& registry, TestSession* const& session);

private:
    Result<NodeId> load(const std::string& scene);
    Result<void> step(std::int64_t frames, double dt);
    Result<void> set_control(const std::string& name, float value);
    Result<void> tap(const std::string& name);
    Result<void> replay(const std::string& file);
    Result<void> compare_picture(const std::string& name, double tolerance);
    Result<void> record(const std::string& file);
    void feed(InputEvent event);

    Engine& engine_;
    World& world_;
    const TestArguments& arguments_;
    Display display_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::vector<std::string> printed_;
    Recording recorded_{.start = Recording::Start{}};
    std::uint64_t played_ = 0;  ///< Frames.
    bool has_loaded_ = false;
    bool is_replayable_ = true;  ///< The game began with its main scene, and has been given no other.
};

}  // namespace osier::cli
