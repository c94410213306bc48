#include "engine/scenes.hpp"

#include "osier/actions/api.hpp"
#include "osier/scene/scene_writer.hpp"
#include "osier/script/scripts.hpp"

namespace osier {
namespace {

class PreloadStep final : public Cloned<PreloadStep> {
public:
    explicit PreloadStep(std::string path) : path_(std::move(path)) {}

    std::optional<double> advance(Run& run, double dt) override {
        const Scenes::Loading& loading = run.world.system<Scenes>().loading(path_);
        progress_ = loading.progress;
        return progress_ >= 1 && run.check(loading.scene) ? std::optional(dt) : std::nullopt;
    }
    [[nodiscard]] std::optional<double> progress() const override { return progress_; }
    void hash(Hasher& hasher) const override { hasher.add(progress_); }

private:
    std::string path_;
    float progress_ = 0;
};

/// True; or false, with an error at the calling line.
bool change_from_script(Call& call, const std::string& path, std::optional<Value> arguments) {
    const Result<void> changed = change_scene(call.world, path, std::move(arguments).value_or(Value{}));
    if (!changed)
        call.assets().diagnostics().error(call.caller.position(),
                                          "the scene stays as it is: " + changed.error().text());
    return changed.has_value();
}

}  // namespace

Result<void> Scenes::change(const std::string& path, Value arguments) {
    if (state_.loadings.contains(path)) set_progress(path, 1);
    return world_.assets().load<Scene>(path).transform(
        [&](Handle<Scene> scene) { state_.next = {std::move(scene), std::move(arguments)}; });
}

const Scenes::Loading& Scenes::loading(const std::string& path) {
    Loading& found = state_.loadings[path];
    if (!found.preload) found.preload = std::make_shared<Preload>(world_.assets().files(), path);
    return found;
}

void Scenes::poll(std::vector<InputEvent>& events) const {
    for (const auto& [path, loading] : state_.loadings)
        if (const float progress = loading.preload->progress(); progress > loading.progress)
            events.push_back({.kind = InputEvent::Kind::load, .value = progress, .text = path});
}

void Scenes::set_progress(const std::string& path, float progress) {
    const auto found = state_.loadings.find(path);
    if (found == state_.loadings.end() || !(progress > found->second.progress)) return;
    Loading& loading = found->second;
    loading.progress = std::min(progress, 1.0f);
    if (progress < 1) return;
    loading.preload->hand_over(world_.assets());
    loading.scene = world_.assets().load<Scene>(path);
}

void Scenes::take_next(const Next& next) {
    const auto old_count = std::ranges::distance(world_.children(World::root()));
    const Result<NodeId> root = spawn(world_, next.scene->path);
    if (!root) {
        if (root.error().code != ErrorCode::reported)
            world_.assets().diagnostics().report(Severity::error, root.error());
        return;
    }
    std::vector<NodeId> staying = state_.lasting;
    staying.append_range(world_.children(World::root()) | std::views::drop(old_count));
    // The old scene's last hooks may make nodes, which must neither start the new scene early nor outlast the old.
    hold_new_scripts(world_, true);
    for (int round = 0; round < 2; ++round)
        for (const NodeId node : std::vector(std::from_range, world_.children(World::root())))
            if (!std::ranges::contains(staying, node)) world_.destroy(node);
    hold_new_scripts(world_, false);
    auto& shell = world_.system<Shell>();
    shell.scene = {next.scene->path, *root, next.arguments};
    shell.kept.clear();
    state_.loadings.erase(next.scene->path);
    world_.clock() = {.tick = world_.clock().tick};
    world_.run(Phase::pose, 0);
    if (world_.script_runner()) world_.script_runner()->start_new();
}

void Scenes::run(Phase phase, double) {
    if (phase == Phase::finish)
        if (const std::optional<Next> next = std::exchange(state_.next, std::nullopt)) take_next(*next);
    if (phase != Phase::input || state_.loadings.empty()) return;
    for (const InputEvent& event : world_.system<Input>().events())
        if (event.kind == InputEvent::Kind::load) set_progress(event.text, event.value);
    for (const auto& [path, loading] : state_.loadings)
        if (waits_for_preloads) set_progress(path, 1);
}

void Scenes::hash(Hasher& hasher) const {
    if (state_.next) hasher.add_text(state_.next->scene->path);
    for (const auto& [path, loading] : state_.loadings) hasher.add(loading.progress);
}

Result<void> change_scene(World& world, std::string_view path, Value arguments) {
    return world.system<Scenes>().change(full_path(path), std::move(arguments));
}

Result<void> save_scene(World& world, std::string_view path, NodeId top) {
    std::vector tops{top};
    if (!top) {
        tops.assign_range(world.children(World::root()));
        std::erase_if(tops, [&](NodeId node) { return world.system<Scenes>().is_lasting(node); });
    }
    const std::string file = path.contains("://") ? std::string(path) : formatted("user://{}", path);
    if (extension_of(file) != ".scn") return fail(ErrorCode::bad_path, "a scene's file ends with .scn", {file});
    return scene_text(world, tops)
        .and_then([&](const std::string& text) { return world.assets().files().write(file, text); })
        .transform([&] { world.assets().reload(file); });
}

Action preload_scene(World& world, std::string_view path) {
    world.system<Scenes>().loading(full_path(path));
    return {PreloadStep(full_path(path)), {ActionClock::Kind::real}};
}

void take_preloads_from_input(World& world) { world.system<Scenes>().waits_for_preloads = false; }
void poll_preloads(World& world, std::vector<InputEvent>& events) { world.system<Scenes>().poll(events); }

void register_scenes(Registry& registry) {
    registry.add_system<Scenes>();
    registry.api()
        .module("Scene")
        .add("change(source, arguments)",
             "Replaces the scene at the end of the frame; autoloads stay. False, with the old scene kept, if it cannot "
             "be loaded.",
             change_from_script)
        .add("reload(arguments)", "Starts the current scene afresh, by default with the arguments that it had.",
             [](Call& call, std::optional<Value> arguments) {
                 const Shell::CurrentScene current = call.world.system<Shell>().scene;
                 return change_from_script(call, current.path, std::move(arguments).value_or(current.arguments));
             })
        .add("save(path, node)",
             "Writes a node and all under it, or by default the scene, as a `.scn` file under `user://`.",
             [](Call& call, const std::string& path, std::optional<NodeId> node) {
                 return save_scene(call.world, path, node.value_or(NodeId()));
             })
        .add("arguments()", "What `change` was given for the current scene.",
             [](Call& call) { return call.world.system<Shell>().scene.arguments; })
        .add("current()", "The path of the current scene.",
             [](Call& call) { return call.world.system<Shell>().scene.path; })
        .add(
            "preload(source)",
            "Loads a scene and its files in the background, even in a pause. The operation's state has its `progress`.",
            [](Call& call, const std::string& source) { return start(call, preload_scene(call.world, source)); });
}

}  // namespace osier
