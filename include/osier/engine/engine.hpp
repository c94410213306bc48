#pragma once

#include "osier/anim/animation.hpp"
#include "osier/anim/tree.hpp"
#include "osier/scene/project.hpp"
#include "osier/scene/scene.hpp"
#include "osier/visual/camera_actions.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {

/// Runs one frame that lasts `dt` seconds.
void step(World& world, double dt);
/// Brings poses, transforms and the draw list up to date with the nodes, with no time passing.
void settle(World& world);

/// Replaces the current scene at the end of this frame, or of the next one if none is under way. Autoloads stay.
/// If the file cannot be loaded, or later cannot be spawned, the old scene goes on.
Result<void> change_scene(World& world, std::string_view path, Value arguments = {});
/// Writes a node and all under it, or by default all but the autoloads, as a `.scn` file. A plain path is under
/// `user://`.
Result<void> save_scene(World& world, std::string_view path, NodeId top = {});
/// Loads a scene and its files in the background, and keeps them until the game has changed to it.
[[nodiscard]] Action preload_scene(World& world, std::string_view path);

/// By default the frame after a preload starts waits for it, so that a run is repeatable. After this, a preload gets on
/// only by the events of `poll_preloads`, fed to Input either live or from a recording.
void take_preloads_from_input(World& world);
void poll_preloads(World& world, std::vector<InputEvent>& events);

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

    std::filesystem::path pack;  ///< Of an exported game, which stands for the first two.

    /// A file that is in no project's `res/` stands alone, with its folder as `res://`.
    static Result<ProjectPlace> of(const std::filesystem::path& path);
};

/// A project's name as the name of one file or folder, whatever it holds.
[[nodiscard]] std::string folder_name(std::string name);

class SceneReloader;
class TranslationFile;

/// The modules, put together around a world. It needs no window or GPU.
class Engine {
public:
    /// For files of the host's choosing.
    explicit Engine(Files files = {}, const EngineOptions& options = {}, ProjectSettings settings = {});
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();
    /// Reads the project's settings, but no scene.
    static Result<std::unique_ptr<Engine>> open(const ProjectPlace& place, const EngineOptions& options = {});

    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] Assets& assets() { return assets_; }
    [[nodiscard]] Diagnostics& diagnostics() { return assets_.diagnostics(); }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] const ProjectSettings& settings() const { return settings_; }

    /// Another world, which shares this engine's assets and must not outlive it.
    [[nodiscard]] std::unique_ptr<World> make_world();

    /// Spawns the autoloads if it has not yet, and then a scene, by default the project's main one. Their scripts
    /// start.
    Result<NodeId> load(std::string_view scene = {});
    void step(double dt) { osier::step(*world_, dt); }
    /// Runs the last hooks of every script. Destroying the engine does not.
    void stop();

    /// Remembers the scenes spawned from now on, so that `reload_changes` can update them.
    void watch();
    /// Brings the game up to date with the files that have changed, once two calls in a row find them the same.
    /// Call it between frames. A file that no longer loads is reported, and its old version goes on.
    void reload_changes();

    /// Reports to diagnostics() every problem in a file, in a folder ending with `/`, or by default in the project.
    void check(std::string_view path = {});

private:
    void check_file(const std::string& path, const Registry::FileChecker& checker);
    void autoload(World& world);
    Result<void> read_project(std::unique_ptr<Mount> folder);

    Registry registry_;
    Assets assets_;
    TaskPool tasks_;
    ProjectSettings settings_;
    std::unique_ptr<TranslationFile> translations_;  ///< Null with no project.
    std::unique_ptr<World> world_;
    std::unique_ptr<SceneReloader> reloader_;
    bool has_autoloaded_ = false;
};

}  // namespace osier
