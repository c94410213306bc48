#include "cli/playthrough.hpp"
#include "osier/scene/launcher.hpp"
#include "osier/visual/debug.hpp"

namespace osier::cli {
namespace {

/// Of projects that launch each other.
constexpr int most_launches = 8;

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

struct Ending {
    int status = success;
    std::filesystem::path launched;  ///< The project that the game has asked for, if any.
};

Result<Ending> run_once(const RunArguments& arguments, const Host& host) {
    const auto place = ProjectPlace::of(arguments.path);
    if (!place) return fail(place);
    const auto engine = Engine::open(*place, engine_options(host, arguments.play));
    if (!engine) return fail(engine);
    debug::show_physics((*engine)->world(), arguments.debug_physics);
    GameStage stage(**engine, arguments.scene.empty() ? place->path : arguments.scene);
    return play(**engine, stage, arguments.play, host).transform([&](int status) {
        const std::string& wanted = (*engine)->world().system<Launcher>().wanted;
        return Ending{status, wanted.empty() ? "" : place->project_file.parent_path() / wanted};
    });
}

/// A launched game plays as its launcher did, but the files that were named for that one are not its own.
RunArguments arguments_for(const std::filesystem::path& project, RunArguments arguments) {
    PlayArguments& play = arguments.play;
    arguments.path = project.string();
    arguments.scene = play.input = play.record = play.screenshot = play.audio_out = play.dump = "";
    if (!play.user_folder.empty()) play.user_folder += '/' + folder_name(project.filename().string());
    return arguments;
}

Result<int> run_launched(const RunArguments& arguments, const Host& host, int depth) {
    if (depth > most_launches)
        return fail(ErrorCode::over_limit, formatted("over {} projects launch each other", most_launches),
                    {arguments.path});
    while (true) {
        const Result<Ending> ending = run_once(arguments, host);
        if (!ending || ending->launched.empty()) return ending.transform([](const Ending& end) { return end.status; });
        Result<int> status = run_launched(arguments_for(ending->launched, arguments), host, depth + 1);
        // With nobody at the controls, the launcher would only do the same again.
        if (!status || arguments.play.headless || !arguments.play.input.empty()) return status;
    }
}

}  // namespace

Result<int> run(const RunArguments& arguments, const Host& host) { return run_launched(arguments, host, 0); }

}  // namespace osier::cli
