#pragma once

#include "osier/engine/engine.hpp"

namespace osier {

/// Applies the edits of scene files to what was spawned from them. Nodes keep their ids and scripts, and whatever the
/// game has changed but the edit has not.
class SceneReloader {
public:
    explicit SceneReloader(Engine& engine);

    /// `reloaded` is as Assets::reload returns it.
    void update(const std::set<std::string>& reloaded);

private:
    struct Spawned {
        Handle<Scene> scene;
        NodeId parent;
        KeyedNodes nodes;
    };

    void forget_dead();

    Engine& engine_;
    std::vector<Spawned> spawned_;
    std::size_t forget_at_ = 0;
};

/// Sets again every field that names one of these assets.
void rebind_assets(World& world, const std::set<std::string>& reloaded);

}  // namespace osier
