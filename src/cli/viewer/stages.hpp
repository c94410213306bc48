#pragma once

#include "cli/playthrough.hpp"

namespace osier::cli {

/// Lets a stage take part in each phase of a frame, after the engine's own systems. Like a script's variables, what
/// the stage keeps is outside the world's state.
class FrameHook final : public System {
public:
    explicit FrameHook(World&) {}

    std::function<void(Phase, double dt)> on_phase;

    void run(Phase phase, double dt) override {
        if (on_phase) on_phase(phase, dt);
    }
    [[nodiscard]] std::any save() const override { return {}; }
    void restore(const std::any&) override {}
    void hash(Hasher&) const override {}
};

/// One for each kind of file. The engine has a FrameHook, and it and the arguments outlive the stage.
using StageMaker = std::unique_ptr<Stage> (*)(Engine& engine, const std::string& path, const ViewArguments& arguments);

std::unique_ptr<Stage> make_model_stage(Engine& engine, const std::string& path, const ViewArguments& arguments);
std::unique_ptr<Stage> make_particle_stage(Engine& engine, const std::string& path, const ViewArguments& arguments);
std::unique_ptr<Stage> make_puppet_stage(Engine& engine, const std::string& path, const ViewArguments& arguments);

}  // namespace osier::cli
