#include <cstdio>
#include <cstring>

#include "core/elf.hpp"
#include "fuzz/fuzz.hpp"
#include "javascript/html.hpp"
#include "osier/assets/json.hpp"
#include "osier/assets/panorama.hpp"
#include "osier/assets/sound.hpp"
#include "osier/assets/translations.hpp"
#include "osier/core/pack.hpp"
#include "osier/engine/recording.hpp"
#include "osier/engine/reports.hpp"
#include "osier/puppet/pose.hpp"
#include "osier/puppet/report.hpp"
#include "osier/scene/saves.hpp"
#include "osier/scene/scene_writer.hpp"
#include "osier/text/layout.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"
#include "osier/visual/text.hpp"
#include "php/wire.hpp"
#include "render/wgsl.hpp"
#include "script/c/messages.hpp"
#include "support/scratch_folder.hpp"

namespace osier::fuzz {
namespace {

void require(bool holds, const char* promise, const std::string& evidence) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n%s\n", promise, evidence.c_str());
    std::abort();
}

std::string digest_of(const auto& items) {
    Hasher hasher;
    hasher.add_bytes(std::as_bytes(std::span(items)));
    return std::to_string(hasher.digest());
}

/// The companions, with one file replaced, and its format's scene as `user.scn`.
struct Project {
    Project(const Format& format, std::string_view bytes) {
        std::map<std::string, std::string> files = companions();
        files[std::string(format.name)] = bytes;
        files["user.scn"] = format.scene;
        assets.files().mount("res", memory_mount(std::move(files)));
        assets.files().mount("user", memory_mount({}));
    }

    [[nodiscard]] World make_world() { return {shared_registry(), assets, tasks, {.nodes = 20'000}}; }

    void note(const auto& result) {
        if (!result) assets.diagnostics().report(Severity::error, result.error());
    }

    [[nodiscard]] std::string problems() {
        std::string lines;
        for (const Diagnostic& each : assets.diagnostics().all())
            lines += formatted("problem at line {}: {}\n", each.where.line, each.message);
        return lines;
    }

    Assets assets;
    TaskPool tasks{1};
};

std::string play(Project& project, World& world, std::string_view scene) {
    project.note(spawn(world, scene));
    for (const double dt : {1.0 / 60, 0.04}) step(world, dt);
    std::string account = dump_json(world).value_or("");
    draw_list(world).meshes.for_each(
        [&](draw::Slot, const draw::MeshItem& item) { account += text::print(item.bounds.high); });
    return account;
}

std::string tidied(Project& project, const Format& format) {
    const std::string extension = extension_of(format.name);
    if (!text::has_layout(extension) || project.assets.diagnostics().count(Severity::error) > 0) return "";
    const Result<Source> source = project.assets.read_text(format.name);
    if (!source) return "";
    std::string tidy = text::laid_out(*source, extension);
    require(text::laid_out({source->file, source->path, tidy}, extension) == tidy, "a layout is final", tidy);
    return tidy;
}

std::string read_scene(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    World world = project.make_world();
    const std::string account = play(project, world, format.name);
    const std::vector tops(std::from_range, world.children(World::root()));
    if (const Result<std::string> saved = scene_text(world, tops); saved && !tops.empty()) {
        Diagnostics diagnostics;
        const Result<Source> source = diagnostics.add_source("saved.scn", *saved);
        require(source && parse_scene(*source, shared_registry(), diagnostics), "a saved scene loads", *saved);
    }
    return project.problems() + account + tidied(project, format);
}

std::string read_asset(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    World world = project.make_world();
    if (const auto* check = shared_registry().file_checker(extension_of(format.name)))
        project.note((*check)(world, full_path(format.name)));
    const bool is_sound = project.assets.diagnostics().count(Severity::error) == 0;
    const std::string account = is_sound ? play(project, world, "user.scn") : "";
    return project.problems() + account + tidied(project, format);
}

std::string read_model(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    const auto model = project.assets.load<Model>(format.name);
    project.note(model);
    if (!model) return project.problems();
    World world = project.make_world();
    const std::string account = play(project, world, "user.scn") + model_json(**model, format.name, {});
    for_each_vertex(draw_list(world), [](Vec3) {});
    return project.problems() + account;
}

std::string read_image(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    const Result<Handle<Image>> loaded = project.assets.load<Image>(format.name);
    if (!loaded) return "problem: " + loaded.error().message;
    const Handle<Image>& image = *loaded;
    require(image->pixels.size() == std::size_t{image->size.width} * image->size.height, "an image is whole", "");
    return digest_of(image->pixels);
}

std::string read_panorama(const Format&, std::string_view bytes) {
    if (!bytes.starts_with("#?")) return "problem: it is an ordinary image";
    const Result<Panorama> panorama = decode_panorama(bytes);
    return panorama ? digest_of(panorama->pixels) : "problem: " + panorama.error().message;
}

/// The decoders are other libraries'. Ours is finding the format, and the data behind tags and wrappers.
std::string read_sound(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    const auto sound = load_sound(project.assets, std::string(format.name));
    const auto reader = sound.and_then([](const auto& loaded) { return loaded->open(); });
    if (!reader) return "problem: " + reader.error().message;
    std::vector<float> samples(256);
    (*reader)->seek((*sound)->frames / 2);
    (*reader)->read(samples);
    require(std::ranges::all_of(samples, [](float each) { return std::isfinite(each); }), "samples are finite", "");
    return digest_of(samples);
}

std::string read_puppet(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    const auto model = puppet::load_puppet(project.assets, std::string(format.name));
    project.note(model);
    if (!model) return project.problems();
    if (const Result<std::string> saved = puppet::save(**model)) {
        Project copy(format, *saved);
        copy.note(puppet::load_puppet(copy.assets, std::string(format.name)));
        require(copy.assets.diagnostics().count(Severity::error) == 0, "a saved puppet loads", copy.problems());
    }
    if (const auto rig = puppet::compile(*model)) {
        puppet::State state(*rig);
        puppet::Pose pose(state);
        for (const float value : {-1.0f, 0.3f}) {
            for (std::uint32_t index = 0; index < state.values.size(); ++index)
                state.set_parameter(index, {value, value});
            pose.update(state, 0.04);
            std::ignore = pose.picture();
        }
    }
    World world = project.make_world();
    const std::string account = play(project, world, "user.scn") + puppet::report_json(**model);
    return project.problems() + account;
}

/// Only the JSON, so that a change to its length need not be matched in the container.
std::string read_puppet_json(const Format& format, std::string_view json) {
    const std::string& whole = companions().at("p.inp");
    std::string file = whole.substr(0, 8);
    for (const int shift : {24, 16, 8, 0}) file += static_cast<char>(json.size() >> shift);
    return read_puppet({.name = "p.inp", .scene = format.scene},
                       file.append(json).append(whole.substr(whole.find("TEX_SECT"))));
}

/// `use` is given the file's Source, if it is text, and returns the account.
std::string with_source(const Format& format, std::string_view bytes, const auto& use) {
    Project project(format, bytes);
    const Result<Source> source = project.assets.read_text(format.name);
    project.note(source);
    const std::string account = source ? use(*source, project) : "";
    return project.problems() + account;
}

std::string read_value(const Format& format, std::string_view bytes) {
    return with_source(format, bytes, [](const Source& source, Project& project) {
        const std::optional<Value> value = text::Parser(source, project.assets.diagnostics()).object_file();
        if (!value) return std::string();
        std::string printed = text::print(*value);
        Diagnostics diagnostics;
        const std::optional<Value> again = text::Parser({1, "printed", printed}, diagnostics).value();
        require(again && text::print(*again) == printed, "a printed value reads back", printed);
        return printed;
    });
}

std::string read_settings(const Format& format, std::string_view bytes) {
    return with_source(format, bytes, [](const Source& source, Project& project) {
        const std::optional<ProjectSettings> settings = parse_project(source, project.assets.diagnostics());
        if (!settings) return std::string();
        Engine engine(project.assets.files(), {.threads = 1}, *settings);
        std::ignore = engine.load("user.scn");
        engine.step(0.04);
        return settings->name + settings->main_scene + dump_json(engine.world()).value_or("");
    });
}

std::string read_translations(const Format& format, std::string_view bytes) {
    return with_source(format, bytes, [](const Source& source, Project& project) {
        const Translations table = parse_translations(source, project.assets.diagnostics()).value_or(Translations());
        std::set<std::string> cells;
        for (const std::string& key : std::views::keys(table.rows))
            for (const std::string& locale : table.locales)
                cells.insert(formatted("{} in {}: {}\n", key, locale, table.find(key, locale + "-x")));
        return std::string(std::from_range, std::views::join(cells));
    });
}

std::string read_recording(const Format& format, std::string_view bytes) {
    return with_source(format, bytes, [](const Source& source, Project& project) {
        const std::optional<Recording> recording = parse_recording(source, project.assets.diagnostics());
        if (!recording) return std::string();
        std::string written = recording->text();
        Diagnostics diagnostics;
        const std::optional<Recording> again = parse_recording({1, "written", written}, diagnostics);
        require(again && again->text() == written, "a written recording reads back", written);
        World world = project.make_world();
        project.note(spawn(world, "user.scn"));
        for (const Recording::Frame& frame : std::views::values(recording->frames) | std::views::take(4)) {
            for (const InputEvent& event : frame.events) world.system<Input>().feed(event);
            step(world, frame.dt.value_or(0.01));
        }
        return written;
    });
}

std::string read_saved_game(const Format& format, std::string_view bytes) {
    Project project(format, bytes);
    Files& files = project.assets.files();
    const Result<Value> value = read_save(files, format.name);
    if (!value) return "problem: " + value.error().message;
    if (write_save(files, "user://copy.json", *value))
        require(read_save(files, "user://copy.json") == *value, "a written save reads back", text::print(*value));
    return text::print(*value);
}

std::string read_bindings(const Format& format, std::string_view bytes) {
    Project project(format, "");
    project.note(project.assets.files().write("user://input.json", bytes));
    World world = project.make_world();
    auto& input = world.system<Input>();
    input.set_default_bindings({{.name = "jump"}});
    project.note(input.load_bindings());
    step(world, 0.01);
    project.note(input.save_bindings());
    return project.problems() + project.assets.files().read("user://input.json").value_or("");
}

/// Its index's checksum is put right, or no change would get past that.
std::string read_pack(const Format&, std::string_view bytes) {
    constexpr std::size_t index_size_at = 12, checksum_at = 16, index_at = 24;
    std::string file(bytes);
    if (file.size() >= index_at) {
        std::uint32_t index_size = 0;
        std::memcpy(&index_size, &file[index_size_at], sizeof index_size);
        Hasher hasher;
        hasher.add_bytes(std::as_bytes(std::span(bytes.substr(index_at, index_size))));
        const std::uint64_t checksum = hasher.digest();
        std::memcpy(&file[checksum_at], &checksum, sizeof checksum);
    }
    static const testing::ScratchFolder folder;
    folder.write("game.pack", file);
    const Result<Pack> pack = Pack::open(folder / "game.pack");
    if (!pack) return "problem: " + pack.error().message;
    Files files;
    files.mount("res", pack->mount());
    std::string account;
    for (const std::string& path : files.list("res")) account += files.open(path) ? files.read(path).value_or("") : "";
    return account;
}

std::string read_program(const Format&, std::string_view bytes) {
    std::optional<os::Elf> elf = os::Elf::of(std::string(bytes));
    if (!elf) return "problem: it is no program";
    elf->forget_folders();
    elf->set_search_path("$ORIGIN");
    std::string account = elf->search_path();
    account.append_range(std::views::join(elf->needed()));
    return account + digest_of(std::move(*elf).stripped());
}

std::string read_php_message(const Format&, std::string_view bytes) {
    const auto message = host::php::first_frame(bytes).and_then(host::php::read_message);
    if (!message) return "problem: it is no message";
    return host::php::message_of(message->verb, message->script, host::php::list_value(message->parts));
}

std::string read_shader(const Format& format, std::string_view bytes) {
    namespace wgsl = render::wgsl;
    return with_source(format, bytes, [](const Source& source, Project&) {
        const Shader shader{std::string(source.text)};
        const std::set names(std::from_range, wgsl::declared_names(shader.text));
        std::string code = wgsl::renamed(shader.text, names);
        std::string account = wgsl::take_directives(code);
        account.append_range(std::views::join(wgsl::declared_names(code)));
        return formatted("{} {} {} {}", account, shader.defines("shade_material"), shader.mentions("perro_time"),
                         wgsl::calls(code, "mix"));
    });
}

std::string read_page(const Format& format, std::string_view bytes) {
    return with_source(format, bytes, [](const Source& source, Project&) {
        std::string account;
        for (const host::js::ScriptElement& script : host::js::scripts_in_html(source.text))
            account += formatted("{} {} {}{}\n", script.line, script.source, script.text, script.problem);
        return account;
    });
}

std::string read_compiler_output(const Format&, std::string_view bytes) {
    std::string account = render::wgsl::read_complaint(bytes).message;
    for (const native::Message& message : native::messages_in(bytes)) account += message.path + message.text;
    return account;
}

std::string read_marked_text(const Format&, std::string_view bytes) {
    draw::Canvas canvas;
    Diagnostics diagnostics;
    draw::Typesetter typesetter(canvas, diagnostics);
    const draw::ShapedText shaped = typesetter.shape(bytes, {.wrap_width = 90, .reads_markup = true});
    std::vector<draw::Piece> pieces;
    shaped.add_pieces(pieces, {}, 40);
    return formatted("{} {}", pieces.size(), shaped.line_of(bytes.size() / 2));
}

constexpr std::string_view clip_user = R"([Arm] [Skeleton3D] skeleton = "arm.pskel3d" [/Skeleton3D] [/Arm]
[Bulb] [PointLight3D/] [/Bulb]
[Play] [AnimationPlayer] animation = "a.panim" speed = 32 bindings = { Arm = @Arm, Bulb = @Bulb } [/AnimationPlayer] [/Play]
[Goal] [IKTarget3D] skeleton = @Arm bone = 2 position = (1, 1, 0) [/IKTarget3D] [/Goal])";

constexpr std::string_view graph_user = R"([Arm] [Skeleton3D] skeleton = "arm.pskel3d" [/Skeleton3D] [/Arm]
[Mixer] [AnimationTree] tree = "g.panimtree" animations = [
    { animation = "a.panim" bindings = { Arm = @Arm, Bulb = @Bulb } speed = 32 },
    { animation = "a.panim" bindings = { Arm = @Arm, Bulb = @Bulb } },
    { animation = "a.panim" bindings = { Arm = @Arm, Bulb = @Bulb } }] [/AnimationTree] [/Mixer]
[Bulb] [PointLight3D/] [/Bulb])";

constexpr std::string_view puppet_user = R"([Doll] [Puppet2D] puppet = "p.inp" [/Puppet2D] [/Doll])";

// clang-format off
#define OSIER_MODEL_USER(file) \
    "[Hero] root_of = \"" file "\" [/Hero]\n" \
    "[Play] parent = @Hero [AnimationPlayer] animation = \"" file ":anim[0]\" speed = 9 [/AnimationPlayer] [/Play]"

constexpr auto all_formats = std::to_array<Format>({
    {"scene", "main.scn", read_scene},
    {"animation", "a.panim", read_asset, clip_user},
    {"animation", "arm.pskel3d", read_asset, clip_user},
    {"animation", "paw.pskel2d", read_asset, R"([Paw] [Skeleton2D] skeleton = "paw.pskel2d" [/Skeleton2D] [/Paw])"},
    {"animation", "g.panimtree", read_asset, graph_user},
    {"animation", "marked.pmarkers", read_asset, OSIER_MODEL_USER("marked.glb")},
    {"animation", "moved.pretarget", read_asset, OSIER_MODEL_USER("moved.glb")},
    {"looks", "value.txt", read_value},
    {"looks", "m.pmat", read_asset, R"([Box] [MeshInstance3D] mesh = "__cube__" material = "m.pmat" [/MeshInstance3D] [/Box])"},
    {"looks", "s.uistyle", read_asset, R"([Sheet] [UiPanel] size_px = (90, 40) style = "s.uistyle" [/UiPanel] [/Sheet])"},
    {"looks", "t.ptileset", read_asset, R"([Map] [TileMap2D] tileset = "t.ptileset" width = 2 height = 2 tiles = [0, 7, -1, 0] collision_enabled = true [/TileMap2D] [/Map])"},
    {"looks", "p.ppart", read_asset, R"([Fire] [ParticleEmitter3D] profile = "p.ppart" spawn_rate = 200 params = [1] [/ParticleEmitter3D] [/Fire])"},
    {"gltf", "m.glb", read_model, OSIER_MODEL_USER("m.glb")},
    {"gltf", "m.gltf", read_model, OSIER_MODEL_USER("m.gltf")},
    {"fbx", "text.fbx", read_model, OSIER_MODEL_USER("text.fbx")},
    {"fbx", "binary.fbx", read_model, OSIER_MODEL_USER("binary.fbx")},
    {"image", "i.tga", read_image},
    {"image", "i.svg", read_image},
    {"image", "i.hdr", read_panorama},
    {"sound", "s.ogg", read_sound},
    {"puppet", "p.inp", read_puppet, puppet_user},
    {"puppet", "puppet.json", read_puppet_json, puppet_user},
    {"data", "project.toml", read_settings, "[Crate] [RigidBody3D/] [/Crate] [Shape] parent = @Crate [CollisionShape3D/] [/Shape]"},
    {"data", "locale.csv", read_translations},
    {"data", "run.jsonl", read_recording, "[Entry] [UiTextBox] size_ratio = (1, 1) [/UiTextBox] [/Entry]"},
    {"data", "save.json", read_saved_game},
    {"data", "input.json", read_bindings},
    {"small", "game.pack", read_pack},
    {"small", "program.elf", read_program},
    {"small", "message.bin", read_php_message},
    {"small", "s.wgsl", read_shader},
    {"small", "page.html", read_page},
    {"small", "compiler.log", read_compiler_output},
    {"small", "label.txt", read_marked_text},
});
// clang-format on

}  // namespace

std::span<const Format> formats() { return all_formats; }

const Format* format_of(std::string_view input) {
    const std::size_t end = input.find('\n');
    const auto* found = std::ranges::find(all_formats, input.substr(0, end), &Format::name);
    return end == std::string_view::npos || found == all_formats.end() ? nullptr : found;
}

std::string read_input(std::string_view input) {
    const Format& format = *format_of(input);
    return format.read(format, input.substr(format.name.size() + 1));
}

const Registry& shared_registry() {
    static const Engine engine({}, {.threads = 1});
    return engine.registry();
}

}  // namespace osier::fuzz
