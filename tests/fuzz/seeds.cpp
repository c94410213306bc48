#include <elf.h>

#include "fuzz/fuzz.hpp"
#include "osier/core/os.hpp"
#include "osier/core/pack.hpp"
#include "php/wire.hpp"
#include "puppet/puppet_files.hpp"
#include "support/everything.hpp"
#include "support/fbx.hpp"
#include "support/puppets.hpp"
#include "support/sound.hpp"

namespace osier::fuzz {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

std::string sample_file(std::string_view name) { return os::read_file(fs::path("tests/samples") / name).value(); }

std::string raw_bytes(const auto& plain) { return {reinterpret_cast<const char*>(&plain), sizeof plain}; }

/// One that links a library by its path, and has a search path.
std::string tiny_program() {
    struct Program {
        Elf64_Ehdr header;
        std::array<Elf64_Phdr, 2> segments;
        std::array<Elf64_Dyn, 4> entries;
        std::array<char, 32> strings;
    };
    return raw_bytes(
        Program{{.e_ident = {ELFMAG0, 'E', 'L', 'F', ELFCLASS64}, .e_phoff = offsetof(Program, segments), .e_phnum = 2},
                {{{.p_type = PT_LOAD, .p_filesz = sizeof(Program)},
                  {.p_type = PT_DYNAMIC, .p_offset = offsetof(Program, entries)}}},
                {{{DT_STRTAB, {offsetof(Program, strings)}}, {DT_NEEDED, {0}}, {DT_RUNPATH, {10}}, {DT_NULL}}},
                {"/lib/a.so\0/some/folder"}});
}

std::string php_message() {
    const std::array inner{host::php::number_value(2), host::text_value("two")};
    const std::array parts{host::php::list_value(inner), OsierValue{}};
    return host::php::message_of("call", 1, host::php::list_value(parts));
}

/// With a mesh group of each kind, a composite and physics.
std::string grouped_puppet() {
    using namespace puppet;
    Puppet model;
    Parameter& parameter = model.add_parameter("Sway");
    parameter.axis_points = {{{0, 1}, {0}}};
    for (const bool is_dynamic : {true, false}) {
        auto& group = model.add<MeshGroup>(model.root(), "Group");
        group.mesh = testing::grid_mesh(40);
        group.dynamic_deformation = is_dynamic;
        testing::add_part(model, model.add<Composite>(group, "Layers"), "Part");
        parameter.bindings.emplace_back(group.uuid, puppet::Channel::deform).values.assign(16, 2);
    }
    model.add<SimplePhysics>(model.root(), "Physics").parameter = parameter.uuid;
    return save(model).value();
}

std::string tga_file(char type, char bits, std::string_view map, std::string_view data) {
    const char entries = static_cast<char>(map.size() / 3), has_map = map.empty() ? 0 : 1;
    std::string file{0, has_map, type, 0, 0, entries, 0, static_cast<char>(24 * has_map), 0, 0, 0,
                     0, 2,       0,    2, 0, bits,    0};
    return file.append(map).append(data);
}

std::map<std::string, std::string> make_companions() {
    namespace puppets = testing::puppet_files;
    testing::FileMap files = testing::everything_files();
    const std::string model = testing::rigged_model();
    const std::size_t binary_at = model.find("BIN\0"s);
    std::string json = model.substr(20, model.rfind('}', binary_at) - 19);
    const std::string hdr_row = "\2\2\0\x08\x88\x80\x88\x40\x08geometry\x88\x81"s;
    files["t.ptileset"] = sample_file("tiles_v1.ptileset");
    files.merge(testing::FileMap{
        {"main.scn",
         "$root = @Top\n$far = (1, 2, 3)\n[Top]\n    tags = [a]\n    [Node3D]\n        position = $far # Far.\n"
         "    [/Node3D]\n[/Top]\n[Part]\n    parent = @Top\n    root_of = \"part.scn\"\n[/Part]\n"},
        {"part.scn", "$root = @Part\n[Part] [Node3D/] [/Part]\n[Inner] parent = @Part [Label3D/] [/Inner]\n"},
        {"marked.glb", model},
        {"marked.pmarkers", sample_file("markers_v1.pmarkers")},
        {"moved.glb", model},
        {"moved.pretarget",
         "translation = root_only\nroot_bone = Tip\nbone Tip => Hips\nsource_rest Tip = (0, 1, 0) | (0, 0, 0, 1)\n"
         "target_rest Hips = (0, 0.8, 0) | (0, 0, 0, 1) | (0.8, 0.8, 0.8)\nkeep_source = true\n"},
        {"value.txt",
         "a = [1, -2.5e3, \"x\\\"y\", (1, 2), { b = true }, @Key/inner, $name, word, %loc:\"k\"]\n"
         "mask = only(1, 2)\n"},
        {"m.pmat", "type = \"custom\"\nshader_path = \"s.wgsl\"\nparams = { paint = (1, 0.4, 0.1, 1), count = 8 }\n"},
        {"s.uistyle", sample_file("style_v1.uistyle")},
        {"sheet.png", files["dot.png"]},
        {"m.gltf", puppets::replaced(json, R"("buffers":[{)", "\n    \"buffers\": [{\"uri\": \"m.bin\", ") + '\n'},
        {"m.bin", model.substr(binary_at + 4)},
        {"text.fbx", testing::rigged_fbx().ascii()},
        {"binary.fbx", testing::rigged_fbx().binary()},
        {"i.tga", tga_file(10, 24, "", "\x81rgb\1abcdef")},
        {"i.svg", R"(<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
    <g id="a"><path d="M0 0
        L8 4" stroke="red" stroke-dasharray="2 1"/></g> <!-- Twice. -->
    <use href="#a" y="3"/>
</svg>
)"},
        {"i.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + hdr_row + hdr_row},
        {"s.ogg", "ID3\4\0\0\0\0\0\2.."s + testing::wav_file(testing::tone(440, 40))},
        {"p.inp", puppets::sample()},
        {"puppet.json", puppets::sample_json},
        {"project.toml",
         "[project]\n    name = \"Game\"\n    main_scene = \"res://main.scn\"\n[input]\n    jump = [\"Space\"] # Up.\n"
         "[physics]\n    gravity = -25\n"},
        {"locale.csv", "key,en,fr\nplay,Play,Jouer\ngreeting,\"Hello,\n\"\"you\"\"\",Été\n"},
        {"run.jsonl", sample_file("recording_v1.jsonl")},
        {"save.json", sample_file("save_v1.json")},
        {"input.json",
         "{\"osier_save\": 1,\n    \"data\": {\"jump\": {\"positive\": [\"KeyJ\"], \"dead_zone\": 0.5}}}\n"},
        {"game.pack", make_pack({{"a", "one"}, {"res/b", "two"}}).value()},
        {"program.elf", tiny_program()},
        {"message.bin", php_message()},
        {"s.wgsl",
         "enable f16;\n/* A /* nested */ comment. */\nvar<private> count: f32; // fn no()\n"
         "fn shade_material(in: FragmentInput) -> vec4f {\n    return mix(in.color, vec4f(1), perro_time());\n}\n"},
        {"page.html", "<!-- <script> -->\n<script src='a.js' type=module></script>\n<SCRIPT>\nlet a=1;\n</script>\n"},
        {"compiler.log",
         "In file included from res/a.c:1:\nres/b.h:2:3: error: no\nld.lld: error: undefined symbol: f\n>>> referenced "
         "by "
         "a.c:4 (res/a.c:4)\nShader '' parsing error: Function [3] 'f' is wrong\n  ┌─ wgsl:2:5\n2 │ ╭ fn f() {\n  │ │  "
         " ^ here\n"
         "  = note: why\n"},
        {"label.txt",
         "Mind the [color=#f80]hot [color=#ff000080]lava[/color][/color] [[now].\nשלום e\u0301 well-known"},
    });
    return files;
}

/// With what it needs to take part: a shape, or bones.
std::string working_node(std::string_view key, std::string_view type, std::string_view header,
                         std::string_view fields) {
    std::string text = formatted("[{0}] {2} [{1}]\n{3}{4}[/{1}] [/{0}]\n", key, type, header, fields,
                                 type == "Skeleton3D"   ? "skeleton = \"arm.pskel3d\""
                                 : type == "Skeleton2D" ? "skeleton = \"paw.pskel2d\""
                                                        : "");
    constexpr std::array shaped{"RigidBody",    "StaticBody", "CharacterBody",   "Area",
                                "BoneCollider", "AudioMask",  "AudioEffectZone", "AudioPortal"};
    if (std::ranges::any_of(shaped, [&](const char* start) { return type.starts_with(start); }))
        text += formatted("[{0}_shape] parent = @{0} [CollisionShape{1}/] [/{0}_shape]\n", key,
                          type.substr(type.size() - 2));
    return text;
}

/// One for each node of the shared scene, with every field written out, for mutations to find.
std::set<std::string> scenes_of_nodes() {
    const testing::Game game(testing::everything, testing::everything_files());
    const World& world = game.world;
    std::set<std::string> scenes;
    for (const NodeId id : world.descendants()) {
        const TypeInfo& own = *world.type_of(id);
        std::string fields, others;
        for (const TypeInfo* type = &own; type; type = type->base) {
            for (const Field& field : type->fields) {
                const Value value = field.get(world, id);
                if (!field.stored || value.is_null()) continue;
                const NodeId* other = value.as<NodeId>();
                if (other && !*other) continue;
                if (other) others += working_node(field.name, world.type_of(*other)->name, "", "");
                const Value plain = with_nodes_mapped(value, [](NodeId) { return NodeId(); });
                fields += formatted("{} = {}\n", field.name, other ? "@" + field.name : text::print(plain));
            }
        }
        const bool is_shape = own.name.starts_with("Collision");
        if (is_shape) others += working_node("Up", world.type_of(world.parent(id))->name, "", "");
        scenes.insert(working_node("It", own.name, is_shape ? "parent = @Up" : "", fields) + others);
    }
    return scenes;
}

}  // namespace

const std::map<std::string, std::string>& companions() {
    static const std::map<std::string, std::string> files = make_companions();
    return files;
}

std::vector<std::string> seeds() {
    std::vector<std::string> inputs{"main.scn\n"s + testing::everything, "p.inp\n" + grouped_puppet(),
                                    "puppet.json\n" + testing::puppet_files::json_in(grouped_puppet()),
                                    "i.tga\n" + tga_file(1, 8, "rgbRGB", "\0\1\1\0"s),
                                    "i.tga\n" + tga_file(3, 16, "", "abcdefgh")};
    for (const Format& format : formats())
        inputs.push_back(formatted("{}\n{}", format.name, companions().at(std::string(format.name))));
    for (const std::string& scene : scenes_of_nodes()) inputs.push_back("main.scn\n" + scene);

    constexpr std::size_t most_bytes = 8192;
    for (const char* folder : {"examples", "templates", "tests/samples"}) {
        const std::unique_ptr<Mount> mount = folder_mount(folder);
        for (const std::string& path : mount->list()) {
            const auto format = std::ranges::find(formats(), extension_of(path),
                                                  [](const Format& each) { return extension_of(each.name); });
            if (format == formats().end() || path.ends_with(".txt") || path.ends_with(".json")) continue;
            if (const auto bytes = mount->read(path, most_bytes))
                inputs.push_back(formatted("{}\n{}", format->name, *bytes));
        }
    }
    return inputs;
}

std::map<std::string, std::string> findings() {
    const std::unique_ptr<Mount> mount = folder_mount("tests/fuzz/findings");
    std::map<std::string, std::string> inputs;
    for (const std::string& name : mount->list()) inputs[name] = mount->read(name, limits::text_file_bytes).value();
    return inputs;
}

}  // namespace osier::fuzz
