#pragma once

#include "engine/preload.hpp"
#include "osier/engine/engine.hpp"

namespace osier {

/// Changes the scene at the end of a frame, and follows preloads.
class Scenes final : public System {
public:
    struct Loading {
        std::shared_ptr<Preload> preload;
        float progress = 0;           ///< As far as the game has been told.
        Result<Handle<Scene>> scene;  ///< Once that is 1.
    };

    explicit Scenes(World& world) : world_(world) {}

    /// Makes the top-level nodes of this moment outlast every change.
    [[nodiscard]] bool is_lasting(NodeId node) const { return std::ranges::contains(state_.lasting, node); }
    void keep_what_is_there() { state_.lasting.assign_range(world_.children(World::root())); }
    Result<void> change(const std::string& path, Value arguments);
    /// Started if need be.
    const Loading& loading(const std::string& path);
    void poll(std::vector<InputEvent>& events) const;

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

    bool waits_for_preloads = true;

private:
    struct Next {
        Handle<Scene> scene;
        Value arguments;
    };
    struct State {
        std::vector<NodeId> lasting;
        std::optional<Next> next;
        std::map<std::string, Loading> loadings;
    };

    void set_progress(const std::string& path, float progress);
    void take_next(const Next& next);

    World& world_;
    State state_;
};

/// Adds the system and its API.
void register_scenes(Registry& registry);

}  // namespace osier
