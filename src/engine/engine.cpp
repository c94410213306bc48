#include "osier/engine/engine.hpp"

#include "engine/parts.hpp"
#include "engine/scene_reloader.hpp"
#include "engine/scenes.hpp"
#include "engine/snapshots.hpp"
#include "engine/translation_file.hpp"
#include "osier/audio/audio.hpp"
#include "osier/core/os.hpp"
#include "osier/core/pack.hpp"
#include "osier/effects/effects.hpp"
#include "osier/physics/physics.hpp"
#include "osier/puppet/nodes.hpp"
#include "osier/scene/api.hpp"
#include "osier/scene/launcher.hpp"
#include "osier/script/scripts.hpp"
#include "osier/script/shipping.hpp"
#include "osier/ui/ui.hpp"
#include "osier/visual/text.hpp"

namespace osier {
namespace {

namespace fs = std::filesystem;

/// Plays the scene's first instant, which runs no script, so that its bindings are checked too.
Result<void> check_scene(World& world, const std::string& path) {
    return spawn(world, path).transform([&](NodeId) { step(world, 0); });
}

void load_default_fonts(World& world, const List& names) {
    if (names.empty()) return;
    Decoder decoder(world.assets());
    decoder.subject = "default_font";
    std::vector<Handle<Font>> fonts;
    for (const Value& name : names)
        if (Handle<Font> font; decode(name, decoder, font)) fonts.push_back(std::move(font));
    set_default_fonts(world, std::move(fonts));
}

}  // namespace

std::string folder_name(std::string name) {
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\\' || c == '\0'; }, '_');
    return name.empty() || name.starts_with('.') ? '_' + name : name;
}

Result<ProjectPlace> ProjectPlace::of(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error)) return fail(ErrorCode::not_found, "there is no such file or folder", {path.string()});
    if (path.extension() == ".pack" && !fs::is_directory(path, error)) return ProjectPlace{.pack = path};
    if (path.filename() == "project.toml") return ProjectPlace{path, path.parent_path() / "res"};
    if (fs::exists(path / "project.toml", error)) return ProjectPlace{path / "project.toml", path / "res"};

    const bool is_folder = fs::is_directory(path, error);
    const fs::path whole = fs::absolute(path, error).lexically_normal();
    for (fs::path folder = whole; folder != folder.parent_path(); folder = folder.parent_path()) {
        if (folder.filename() != "res" || !fs::exists(folder.parent_path() / "project.toml", error)) continue;
        // Messages name files as the user did: relative if the path was.
        const fs::path project = path.is_absolute() ? folder.parent_path() : fs::proximate(folder.parent_path(), error);
        const std::string inner =
            (is_folder ? whole / "" : whole).generic_string().substr(folder.generic_string().size() + 1);
        return ProjectPlace{project / "project.toml", project / "res", inner.empty() ? "" : "res://" + inner};
    }
    return is_folder ? ProjectPlace{{}, path}
                     : ProjectPlace{{}, path.parent_path(), "res://" + path.filename().string()};
}

Engine::Engine(Files files, const EngineOptions& options, ProjectSettings settings)
    : assets_(std::move(files)), tasks_(options.threads), settings_(std::move(settings)) {
    register_actions(registry_);
    physics::register_nodes(registry_);
    register_animation(registry_);
    audio::register_nodes(registry_);
    register_visuals(registry_);
    register_ui(registry_);
    register_puppets(registry_);
    registry_.add_file_checker(".scn", check_scene);
    register_scenes(registry_);
    register_scripts(registry_);
    register_effects(registry_);
    physics::register_tick(registry_);
    audio::register_playing(registry_);
    register_parts(registry_);
    register_snapshot_api(registry_);
    if (options.extend) options.extend(registry_);
    register_snapshot_system(registry_);
    diagnostics().listen(options.on_diagnostic);
    world_ = make_world();
}

Engine::~Engine() = default;

Result<std::unique_ptr<Engine>> Engine::open(const ProjectPlace& place, const EngineOptions& options) {
    auto engine = std::make_unique<Engine>(Files{}, options);
    Files& files = engine->assets_.files();
    std::unique_ptr<Mount> project;
    if (!place.pack.empty()) {
        const Result<Pack> pack = Pack::open(place.pack);
        if (!pack) return fail(pack);
        project = pack->mount();
        files.mount("res", pack->mount("res/"));
    } else {
        if (!place.project_file.empty()) project = folder_mount(place.project_file.parent_path());
        files.mount("res", folder_mount(place.resources));
    }
    const bool has_project = project != nullptr;
    if (const Result<void> read = has_project ? engine->read_project(std::move(project)) : Result<void>(); !read)
        return fail(read);
    const fs::path user_folder = options.user_folder.empty()
                                     ? os::data_folder() / folder_name(engine->settings_.name) / "data"
                                     : options.user_folder;
    files.mount("user", folder_mount(user_folder, Access::read_write));
    if (has_project) engine->world_ = engine->make_world();
    if (!place.pack.empty()) use_shipped_scripts(*engine->world_, fs::absolute(place.pack).parent_path());
    return engine;
}

Result<void> Engine::read_project(std::unique_ptr<Mount> folder) {
    const std::string on_disk = folder->shown_path("project.toml"), shown = on_disk.empty() ? "project.toml" : on_disk;
    Result<std::string> bytes =
        on_disk.empty() ? folder->read(shown, limits::text_file_bytes) : os::read_file(shown, limits::text_file_bytes);
    const Result<Source> source = bytes ? diagnostics().add_source(shown, std::move(*bytes)) : fail(bytes);
    if (!source) return fail(source);
    auto settings = parse_project(*source, diagnostics());
    if (!settings) return fail(ErrorCode::reported, "the file has errors", {shown});
    settings_ = std::move(*settings);

    translations_ = std::make_unique<TranslationFile>(std::move(folder), diagnostics());
    const Translations* table = translations_->table().get();
    if (table && !table->locales.empty() && !table->covers(lower_ascii(settings_.default_locale)))
        diagnostics().warn(settings_.default_locale_position,
                           formatted("the localisation table has no column for the default locale, '{}'{}",
                                     settings_.default_locale, did_you_mean(settings_.default_locale, table->locales)));
    return {};
}

std::unique_ptr<World> Engine::make_world() {
    auto world = std::make_unique<World>(registry_, assets_, tasks_, settings_.limits);
    if (world_) use_shipped_scripts(*world, shipped_scripts_folder(*world_));
    draw_list(*world).views[0].background = settings_.clear_color;
    world->clock().tick = 1 / settings_.fixed_rate;
    load_default_fonts(*world, settings_.default_fonts);
    physics::configure(*world, settings_.physics);
    audio::configure(*world, settings_.audio);
    world->system<Input>().set_default_bindings(settings_.input);
    set_translations(*world, translations_ ? translations_->table() : nullptr, settings_.default_locale);
    world->system<Launcher>().projects = settings_.launchable;
    auto& shell = world->system<Shell>();
    shell.window.title = settings_.name;
    shell.graphics = settings_.graphics;
    shell.canvas = settings_.canvas;
    shell.snaps_ui = settings_.snaps_ui;
    shell.frame_rate_cap = settings_.frame_rate_cap;
    return world;
}

Result<NodeId> Engine::load(std::string_view scene) {
    if (scene.empty() && settings_.main_scene.empty())
        return fail(ErrorCode::not_found,
                    "there is no project.toml here to name a main scene; give a project's folder or a .scn file");
    if (!std::exchange(has_autoloaded_, true)) {
        if (const auto bound = world_->system<Input>().load_bindings(); !bound)
            diagnostics().report(Severity::warning, bound.error());
        autoload(*world_);
    }
    const std::string path = full_path(scene.empty() ? settings_.main_scene : scene);
    Result<NodeId> root = spawn(*world_, path);
    if (!root) return root;
    world_->system<Shell>().scene = {path, *root};
    world_->run(Phase::pose, 0);  // So that scripts start with attachments on their bones.
    world_->script_runner()->start_new();
    settle(*world_);
    return root;
}

void Engine::autoload(World& world) {
    for (const Value& entry : settings_.autoload) {
        const std::string& path = *entry.text();
        const std::string extension = extension_of(path);
        const bool is_script = registry_.api().runs(extension);
        const Result<NodeId> made = is_script ? world.create("Node", World::root(), stem_of(path)) : spawn(world, path);
        if (made && is_script) {
            world.set_origin(*made, entry.position);
            world.set_scripts(*made, {{path}});
        }
        if (!made && made.error().code != ErrorCode::reported)
            diagnostics().error(entry.position, "this autoload cannot be loaded: " + made.error().text());
    }
    world.system<Scenes>().keep_what_is_there();
}

void Engine::stop() { stop_scripts(*world_); }

void Engine::watch() {
    if (!reloader_) reloader_ = std::make_unique<SceneReloader>(*this);
}

void Engine::reload_changes() {
    if (translations_ && translations_->reload()) set_translations(*world_, translations_->table(), locale(*world_));
    for (const std::string& file : assets_.changed_files()) {
        diagnostics().forget_seen();
        const std::set<std::string> reloaded = assets_.reload(file);
        if (reloader_) reloader_->update(reloaded);
        rebind_assets(*world_, reloaded);
        const auto is_changed = [&](const Value& font) { return font.text() && full_path(*font.text()) == file; };
        if (std::ranges::any_of(settings_.default_fonts, is_changed))
            load_default_fonts(*world_, settings_.default_fonts);
        reload_scripts(*world_, file);
    }
}

void Engine::check_file(const std::string& path, const Registry::FileChecker& checker) {
    const std::unique_ptr<World> world = make_world();
    only_check_scripts(*world);
    const Result<void> result = checker(*world, path);
    if (!result && result.error().code != ErrorCode::reported) diagnostics().report(Severity::error, result.error());
}

void Engine::check(std::string_view path) {
    if (!path.empty() && !path.ends_with('/')) {
        if (const auto* checker = registry_.file_checker(extension_of(path)))
            check_file(full_path(path), *checker);
        else
            diagnostics().report(Severity::error, {ErrorCode::unsupported,
                                                   "this is not a kind of file that Osier reads",
                                                   {assets_.files().shown_path(path)}});
        return;
    }
    const bool has_main = path.empty() && !settings_.main_scene.empty();
    const auto main = has_main ? assets_.load<Scene>(settings_.main_scene) : Handle<Scene>();
    if (!main && main.error().code != ErrorCode::reported && main.error().where.line == 0)
        diagnostics().error(settings_.main_scene_position, "the main scene cannot be loaded: " + main.error().text());
    if (path.empty())
        check_file({}, [&](World& world, const std::string&) -> Result<void> {
            autoload(world);
            osier::step(world, 0);
            return {};
        });
    for (const std::string& file : assets_.files().list("res"))
        if (const auto* checker = registry_.file_checker(extension_of(file)); checker && file.starts_with(path))
            check_file(file, *checker);
}

}  // namespace osier
