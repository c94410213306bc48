#include <sys/resource.h>
#include <zlib.h>

#include <fstream>

#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"
#include "support/scripted.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): only a sanitizer defines it.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_heap_size();

namespace osier::testing {
namespace {

using namespace std::string_literals;

/// While it lasts, the process can take only 64 MiB more. A sanitizer cannot run so, and is left alone.
class MemoryCap {
public:
    MemoryCap() {
        getrlimit(RLIMIT_DATA, &before_);
        std::ifstream status("/proc/self/status");
        rlim_t used_kib = 0;
        for (std::string word; status >> word;)
            if (word == "VmData:") status >> used_kib;
        const rlimit cap{(used_kib << 10) + (64 << 20), before_.rlim_max};
        if (is_possible()) setrlimit(RLIMIT_DATA, &cap);
    }
    MemoryCap(const MemoryCap&) = delete;
    MemoryCap& operator=(const MemoryCap&) = delete;
    ~MemoryCap() { setrlimit(RLIMIT_DATA, &before_); }

    static bool is_possible() { return __sanitizer_get_heap_size == nullptr; }

private:
    rlimit before_{};
};

/// What checking a file reports, under the cap.
std::string refusal_of(const std::string& name, FileMap files) {
    Game game("", std::move(files));
    const MemoryCap cap;
    game.engine.check(name);
    return {std::from_range, game.problems() | std::views::join_with('\n')};
}

std::string big_endian(std::size_t number, std::size_t bytes = 4) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(number >> 8 * bytes);
    return text;
}

std::string little_endian(std::size_t number, std::size_t bytes = 4) {
    return {std::from_range, std::views::reverse(big_endian(number, bytes))};
}

std::string png_claiming(std::size_t side) {
    const auto chunk = [](const std::string& body) {
        return big_endian(body.size() - 4) + body +
               big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
    };
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + big_endian(side) + big_endian(side) + "\x08\6\0\0\0"s) +
           chunk("IDATxx");
}

std::string jpeg_claiming(std::size_t side) {
    return "\xFF\xD8\xFF\xDB\0\x43\0"s + std::string(64, 1) + "\xFF\xC0\0\x0B\x08"s + big_endian(side, 2) +
           big_endian(side, 2) + "\1\1\x11\0\xFF\xDA\0\x08\1\1\0\0\x3F\0\0\0\xFF\xD9"s;
}

std::string tga_claiming(std::size_t side) {
    return "\0\0\x0A"s + std::string(9, 0) + little_endian(side, 2) + little_endian(side, 2) + "\x20\0\xFFrgba"s;
}

std::string gltf_claiming(std::size_t vertices, std::string_view view = "") {
    return formatted(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": 2e9, "uri": "data:,abc"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 2e9}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{{} "componentType": 5126, "type": "VEC3", "count": {}}}]}})",
                     view, vertices);
}

std::string fbx_claiming(std::size_t numbers) {
    const std::string array = 'd' + little_endian(numbers) + little_endian(1) + little_endian(2) + "xx";
    return "Kaydara FBX Binary  \0\x1A\0"s + little_endian(7400) + little_endian(41 + array.size()) + little_endian(1) +
           little_endian(array.size()) + "\1A" + array + std::string(13, 0);
}

std::string puppet_with(const std::string& texture) {
    const std::string json = R"({"meta": {}, "nodes": {"uuid": 1, "type": "Node"}})";
    return "TRNSRTS\0"s + big_endian(json.size()) + json + "TEX_SECT" + big_endian(1) + big_endian(texture.size()) +
           '\0' + texture;
}

TEST(Limits, ASmallFileThatClaimsMuchIsRefusedBeforeMemoryIsTaken) {
    const std::string flac = "fLaC\x80\0\0\x22\x10\0\x10\0"s + std::string(6, 0) +
                             big_endian(48'000ull << 44 | 15ull << 36 | ((1ull << 36) - 1), 8) + std::string(16, 0);
    for (const auto& [name, bytes, words] : std::vector<std::array<std::string, 3>>{
             {"a.png", png_claiming(16'385), "16,384"},
             {"a.png", png_claiming(16'384), "cut short"},
             {"a.jpg", jpeg_claiming(16'385), "16,384"},
             {"a.jpg", jpeg_claiming(16'384), "cut short"},
             {"a.tga", tga_claiming(16'385), "16,384"},
             {"a.tga", tga_claiming(16'384), "cut short"},
             {"a.hdr", "#?RADIANCE\n\n-Y 16385 +X 9\n", "16,384"},
             {"a.hdr", "#?RADIANCE\n\n-Y 16384 +X 16384\n", "cut short"},
             {"a.svg", "<svg width='16385' height='16385'/>", "16,384"},
             {"a.gltf", gltf_claiming(1'000'000'000), "2 GiB"},
             {"a.gltf", gltf_claiming(100'000'000), "no data"},
             {"a.gltf", gltf_claiming(100'000'000, R"("bufferView": 0,)"), "past the end"},
             {"a.gltf", "{\"a\":" + std::string(999, '[') + std::string(999, ']') + '}', "128"},
             {"a.fbx", fbx_claiming(200'000'000), "wrong length"},
             {"a.flac", flac, "no samples"},
             {"a.inp", "TRNSRTS\0\x0F\xFF\xFF\xFF{}"s, "past the end"},
             {"a.inp", puppet_with(png_claiming(16'384)), "cut short"},
             {"a.scn",
              "[A] [MultiMeshInstance3D] instance_grid = { counts = (999, 999, 999) } [/MultiMeshInstance3D] [/A]",
              "16,777,216"}})
        EXPECT_THAT(refusal_of(name, {{name, bytes}}), HasSubstr(words)) << name;
}

TEST(Limits, AnImageThatMemoryCannotHoldIsNamed) {
    if (!MemoryCap::is_possible()) GTEST_SKIP() << "a sanitizer cannot run under a memory cap";
    const std::string webp = "RIFF\x16\0\0\0WEBPVP8L\x0A\0\0\0\x2F\xFF\xFF\xFF\x0F\0\0\0\0\0"s;
    const std::string tga = tga_claiming(16'384) + std::string(std::size_t{10} << 20, '\xFF');
    for (const auto& [name, bytes] :
         FileMap{{"a.svg", "<svg width='16384' height='16384'/>"}, {"a.webp", webp}, {"a.tga", tga}})
        EXPECT_EQ(refusal_of(name, {{name, bytes}}),
                  name + ": error: there is not enough memory for 16384x16384 pixels");
}

TEST(Limits, AFileThatIsTooLongIsNotRead) {
    const ScratchFolder folder;
    const auto refusal = [&](const std::string& name, std::size_t size) {
        folder.write(name, "");
        std::filesystem::resize_file(folder / name, size);  // Which takes no room on disk.
        Game game;
        game.engine.assets().files().mount("res", folder_mount(folder / ""));
        const MemoryCap cap;
        game.engine.check(name);
        return game.problems();
    };
    for (const char* name : {"a.scn", "a.panim", "a.pmat", "a.gltf", "a.svg", "a.wgsl", "a.lua"})
        EXPECT_THAT(refusal(name, limits::text_file_bytes + 1), ElementsAre(HasSubstr("limit of 256 MiB"))) << name;
    for (const char* name : {"a.png", "a.glb", "a.fbx", "a.wav", "a.inp", "a.ttf"})
        EXPECT_THAT(refusal(name, limits::binary_file_bytes + 1), ElementsAre(HasSubstr("limit of 2048 MiB"))) << name;
    if (MemoryCap::is_possible())
        EXPECT_THAT(refusal("a.png", 1 << 30), ElementsAre(HasSubstr("a.png: error: there is not enough memory")));
}

TEST(Limits, AnIncludeThatDoublesIsCountedAndNotExpanded) {
    FileMap files{{"60.scn", "$root = @R\n[R] [/R]"}};
    for (int level = 0; level < 60; ++level)
        files[formatted("{}.scn", level)] = formatted(
            "$root = @R\n[R] [/R] [A] parent = @R root_of = \"{0}.scn\" [/A] [B] parent = @R root_of = \"{0}.scn\" "
            "[/B]",
            level + 1);
    EXPECT_THAT(refusal_of("0.scn", files), HasSubstr("limit of 4,000,000; see [limits] max_nodes"));
}

TEST(Limits, ATileMapOfTooManyCellsTakesNoTile) {
    Scripted game("Scene.find('Map'):fillTiles(0, 0, 99999, 99999, 0)",
                  "[Map] [TileMap2D] width = 99999 height = 99999 [/TileMap2D] [/Map]");
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("at most 16,777,216 cells")));
}

TEST(Limits, ASettingsKeyHasFewPartsAndOtherDotsDoNotCount) {
    const auto problems = [](const std::string& more) {
        Diagnostics diagnostics;
        std::ignore = parse_project(
            diagnostics.add_source("p", "[project]\nname = 'é'\nmain_scene = 'a'\n" + more).value(), diagnostics);
        return diagnostics.all().empty() ? "" : diagnostics.all()[0].text();
    };
    const std::string deep(std::from_range, std::views::repeat("a."s, 100'000) | std::views::join), dots(99, '.');
    for (const std::string& text :
         {'[' + deep + "a]", deep + "a = 1", "b = { c = \"\"\"\\\"\"\"\", " + deep + "a = 1 }"})
        EXPECT_THAT(problems(text), HasSubstr("a key has at most 16 parts"));
    EXPECT_EQ(problems(formatted("[web]\na = '{0}' # {0}\nb = \"\"\"\n\"{0}\"\"\"", dots)), "");
    EXPECT_THAT(problems("autoload = ['é', 1]"), HasSubstr("p:4:18: error"));
}

TEST(Limits, TenTimesTheInputTakesAboutTenTimesTheAllocations) {
    using Line = std::string (*)(int);
    for (const Line line : std::to_array<Line>({
             [](int i) { return formatted("[N{0}] [Sprite2D/] [/N{0}]\n", i); },
             [](int i) { return formatted("[N{0}] parent = @N{1} [Node3D/] [/N{0}]\n", i, i - 1); },
             [](int i) {
                 return formatted("[N{0}] root_of = \"part.scn\" [/N{0}] [N{0}/B] name = \"C\" [/N{0}/B]\n", i);
             },
             [](int i) { return formatted("[N{0}] [Camera2D] target = @N{1} [/Camera2D] [/N{0}]\n", i, i - 1); },
         })) {
        const auto allocations_for = [&](int count) {
            std::string scene = "[N0] [Node2D/] [/N0]\n";
            for (int i = 1; i < count; ++i) scene += line(i);
            Game game("", {{"big.scn", scene}, {"part.scn", "$root = @A [A] [/A] [B] parent = @A [/B]"}});
            return allocations_during([&] {
                EXPECT_TRUE(game.engine.load("big.scn"));
                game.step(0.01);
            });
        };
        EXPECT_LE(allocations_for(2000), 11 * allocations_for(200)) << line(1);
    }
}

}  // namespace
}  // namespace osier::testing
