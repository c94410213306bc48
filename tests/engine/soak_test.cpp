#include <malloc.h>

#include <thread>

#include "osier/core/os.hpp"
#include "osier/puppet/puppet.hpp"
#include "osier/scene/shell.hpp"
#include "support/everything.hpp"
#include "support/puppets.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): only a sanitizer defines it.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace osier::testing {
namespace {

/// All that `malloc` has given out, so with the heaps of Lua and of the libraries.
std::size_t live_heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

constexpr int frames_in_round = 100;

/// An autoload. Each round it spawns, uses and destroys something of every system, under names that never come again.
constexpr const char* busy_script = R"(
local frame, cast, doll, shot, snapshot = 0
local function nothing() end
function Update()
    frame = frame + 1
    local beat, name = frame % 100, "n" .. frame
    if shot and shot:isValid() then shot:destroy() end
    shot = Scene.spawn("shot.scn", nil, { name = name }, { [name] = frame })
    shot:addTag("tag" .. frame)
    Tween.move(shot, { 1, 2, 3 }, 0.5):onFinished(nothing)
    Events.connect(shot, name, nothing)
    Events.once(name, nothing)
    Events.emit(name, { frame })
    Timer.after(0.02, nothing)
    Debug.text({ 0, 1 }, name)
    if beat == 1 then
        cast = Scene.create("Node")
        Scene.spawn("everything.scn", cast)
        doll = Scene.create("Puppet2D", cast, { puppet = "doll.inp" })
    elseif beat > 1 and beat < 20 then
        cast:find("Title").text = name
        cast:find("Heading").text = name
        cast:find("Stones").material = { roughness = 1 / frame }
        cast:find("Ground"):setTile(0, 0, frame % 2 - 1)
        cast:find("Mixer"):setParameter("x", beat / 20)
        doll:setParam("Sway", beat / 20)
        Physics.impulse(cast:find("Crate3"), { 0, 1, 0 })
        Particles.burst(cast:find("Sparks3"), 3)
        Animation.play(cast:find("Hero"), "Bend", { blendIn = 0.1 })
        Sequence.new():move(cast:find("Flat"), { 1, 1 }, 0.1):call(nothing):play()
        Audio.playAt("s.wav", { 1, 0, 0 })
        if beat == 5 then cast:find("Arm"):clone(cast) end
    elseif beat == 20 then
        cast:destroy()
    elseif beat == 30 then
        snapshot = Snapshot.take()
        Save.write("slot", { frame = frame })
        assert(Save.read("slot").frame == frame)
    elseif beat == 31 then
        snapshot:restore()
        snapshot = nil
    elseif beat == 50 then
        Scene.preload("main.scn")
    elseif beat == 60 then
        Scene.change("main.scn", { frame })
    elseif beat == 0 then
        collectgarbage("collect")
        print(collectgarbage("count") * 1024)
    end
end)";

class BusyGame {
public:
    BusyGame() : game_("", files_, {.threads = 1}, {.autoload = {Value("busy.lua")}}) {
        game_.engine.assets().files().mount("user", memory_mount({}));
        game_.world.system<Shell>().on_print = [this](std::string_view line) {
            lua_bytes = parse_number<double>(line).value_or(0);
        };
        game_.engine.watch();
        EXPECT_EQ(error_of(game_.engine.load("main.scn")), "");
    }

    /// Every file that the cast uses is saved again while it plays, in turn, as one of two versions.
    void play(int rounds) {
        for (const int last = round_ + rounds; round_ < last; ++round_) {
            game_.step(1.0 / 60, 10);
            const auto count = std::ssize(files_);
            auto [name, bytes] = *std::next(files_.begin(), round_ % count);
            const bool is_binary = bytes.contains('\0');
            if (!is_binary && round_ / count % 2 == 0) bytes += '\n';
            if (name != "busy.lua") EXPECT_TRUE(game_.engine.assets().files().write(name, bytes));
            game_.engine.reload_changes();
            game_.engine.reload_changes();
            game_.step(1.0 / 60, frames_in_round - 10);
        }
    }

    [[nodiscard]] std::uint64_t hash() const { return game_.world.hash(); }
    [[nodiscard]] std::vector<std::string> problems() { return game_.problems(); }

    double lua_bytes = 0;  ///< At the end of the last round.

private:
    static FileMap make_files() {
        puppet::Puppet doll;
        add_part(doll, doll.root(), "Part");
        doll.add_parameter("Sway");
        FileMap files = everything_files();
        files.merge(FileMap{
            {"main.scn", "[Level] [Label2D] text = \"Level\" [/Label2D] [/Level]"},
            {"everything.scn", everything},
            {"doll.inp", puppet::save(doll).value()},
            {"shot.scn", "[Shot] script = \"shot.lua\" [MeshInstance3D] mesh = \"__cube__\" [/MeshInstance3D] [/Shot]"},
            {"shot.lua", "Timer.every(1, print)\nfunction Update() end"},
            {"busy.lua", busy_script}});
        return files;
    }

    FileMap files_ = make_files();
    Game game_;
    int round_ = 0;
};

/// `./dev deep` runs 100,000 frames.
TEST(Soak, MemoryStaysFlat) {
    const int frames = parse_number<int>(os::variable("OSIER_SOAK_FRAMES").value_or("")).value_or(3000);
    BusyGame game;
    // The least over some rounds, since tables fill up and are swept.
    const auto low_water = [&] {
        std::size_t heap = SIZE_MAX;
        double lua = HUGE_VAL;
        for (int round = 0; round < 15; ++round) {
            game.play(1);
            heap = std::min(heap, live_heap_bytes());
            lua = std::min(lua, game.lua_bytes);
        }
        return std::pair(heap, lua);
    };
    game.play(30);
    const auto [heap_before, lua_before] = low_water();
    game.play(frames / frames_in_round);
    const auto [heap_after, lua_after] = low_water();
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_GT(lua_before, 0);
    EXPECT_LT(lua_after, lua_before + 16'384);
    EXPECT_LT(heap_after, heap_before + 65'536);
    RecordProperty("heap",
                   formatted("{} to {}, of which Lua's {} to {}", heap_before, heap_after, lua_before, lua_after));
}

TEST(Soak, TwoEnginesOnTwoThreadsRunAsEachDoesAlone) {
    const auto hashes = [](int rounds) {
        BusyGame game;
        std::vector<std::uint64_t> all;
        for (int round = 0; round < rounds; ++round) {
            game.play(1);
            all.push_back(game.hash());
        }
        EXPECT_THAT(game.problems(), IsEmpty());
        return all;
    };
    // Together first, so that whatever starts once in a process is started by both.
    std::vector<std::uint64_t> first, second;
    {
        const std::jthread other([&] { second = hashes(4); });
        first = hashes(4);
    }
    const std::vector<std::uint64_t> alone = hashes(4);
    EXPECT_EQ(first, alone);
    EXPECT_EQ(second, alone);
    EXPECT_NE(alone.front(), alone.back());
}

}  // namespace
}  // namespace osier::testing
