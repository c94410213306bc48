#include "cli/playthrough.hpp"
#include "osier/visual/debug.hpp"

namespace osier::cli {
namespace {

/// A scene, by default the project's main one.
class GameStage final : public Stage {
public:
    GameStage(Engine& engine, std::string scene) : engine_(engine), scene_(std::move(scene)) {}

    Result<void> read() override {
        const std::string& path = scene_.empty() ? engine_.settings().main_scene : scene_;
        if (path.empty()) return start();  // Which fails, and says why.
        return engine_.assets().load<Scene>(path).transform([&](Handle<Scene> file) { file_ = std::move(file); });
    }

    Result<void> start() override {
        return engine_.load(scene_).transform([&](NodeId) { file_ = {}; });
    }

private:
    Engine& engine_;
    std::string scene_;
    Handle<Scene> file_;  ///< Kept from reading to starting, so that it is read once.
};

}  // namespace

Result<int> run(const RunArguments& arguments, const Host& host) {
    const auto place = ProjectPlace::of(arguments.path);
    if (!place) return fail(place);
    const auto engine = Engine::open(*place, engine_options(host, arguments.play));
    if (!engine) return fail(engine);
    debug::show_physics((*engine)->world(), arguments.debug_physics);
    GameStage stage(**engine, arguments.scene.empty() ? place->path : arguments.scene);
    return play(**engine, stage, arguments.play, host);
}

}  // namespace osier::cli
