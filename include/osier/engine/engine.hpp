#pragma once

#include "osier/anim/nodes.hpp"
#include "osier/scene/project.hpp"
#include "osier/scene/scene.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {

/// Runs one frame that lasts `dt` seconds.
void step(World& world, double dt);
/// Brings poses, transforms and the draw list up to date with the nodes, with no time passing.
void settle(World& world);

struct EngineOptions {
    unsigned threads = 0;                   ///< In all; 0 is one for each processor.
    std::filesystem::path user_folder;      ///< For `user://`; by default it is in the user's data folder.
    std::function<void(Registry&)> extend;  ///< Adds the host's node types, systems and formats.
    std::function<void(const Diagnostic&)> on_diagnostic;  ///< Hears each problem as it is found.
};

/// Where a path on disk stands in its project.
struct ProjectPlace {
    std::filesystem::path project_file;  ///< Empty if there is no project.
    std::filesystem::path resources;     ///< The folder that is `res://`.
    std::string path;                    ///< Of the file or folder under it, as `res://…`; empty for the whole project.

    /// A file that is in no project's `res/` stands alone, with its folder as `res://`.
    static Result<ProjectPlace> of(const std::filesystem::path& path);
};

/// The modules, put together around a world. It needs no window or GPU.
class Engine {
public:
    /// For files of the host's choosing.
    explicit Engine(Files files = {}, const EngineOptions& options = {}, ProjectSettings settings = {});
    /// Reads the project's settings, but no scene.
    static Result<std::unique_ptr<Engine>> open(const ProjectPlace& place, const EngineOptions& options = {});

    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] Assets& assets() { return assets_; }
    [[nodiscard]] Diagnostics& diagnostics() { return assets_.diagnostics(); }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] const ProjectSettings& settings() const { return settings_; }

    /// Another world, which shares this engine's assets and must not outlive it.
    [[nodiscard]] std::unique_ptr<World> make_world();

    /// Spawns a scene in the world, the project's main one by default, and settles it.
    Result<NodeId> load(std::string_view scene = {});
    void step(double dt) { osier::step(*world_, dt); }

    /// Reports to diagnostics() every problem in a file, in a folder ending with `/`, or by default in the project.
    void check(std::string_view path = {});

private:
    void check_file(const std::string& path, const Registry::FileChecker& checker);

    Registry registry_;
    Assets assets_;
    TaskPool tasks_;
    ProjectSettings settings_;
    std::unique_ptr<World> world_;
};

}  // namespace osier
