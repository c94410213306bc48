#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "osier/script/sdk.hpp"

namespace osier::bench {
namespace {

constexpr int script_calls = 5000, script_frames = 100, script_copies = 50;

Rows rows_of(const std::string& file) {
    Files files;
    files.mount("res", folder_mount(OSIER_BENCH_SCRIPTS));
    ProjectSettings patient;
    patient.limits.script_seconds = 600;
    Engine engine(std::move(files), {.threads = 1}, patient);
    World& world = engine.world();
    const auto frames = [&] {
        return seconds_of([&] {
            for (int frame = 0; frame < script_frames; ++frame) world.run(Phase::update, 0);
        });
    };
    NodeId node;
    for (int copy = 0; copy < script_copies; ++copy) world.set_scripts(node = world.create<Node3D>().value(), {{file}});
    engine.step(0);
    require(engine.diagnostics().all().empty(), file + " starts");

    const auto timed = [&](const char* signal) {
        return [&, signal] {
            world.edit<Node3D>(node)->position = {};
            world.events().emit(signal, std::array{Value(script_calls)}, node).value();
            const double seconds = seconds_of([&] { world.events().deliver(); });
            require(world.get<Node3D>(node)->position.x == script_calls, file + " makes every call");
            return seconds * 1e9 / script_calls;
        };
    };
    const std::string name = "script" + extension_of(file);
    return {compare(name + ".move", "ns/call", {{"osier", timed("move")}}, 8),
            compare(name + ".lerp", "ns/call", {{"osier", timed("lerp")}}, 8),
            compare(name + ".hook", "ns/call",
                    {{"osier", [&] { return frames() * 1e9 / (script_frames * script_copies); }}}, 8)};
}

}  // namespace

Rows script_languages() {
    Rows rows;
    const std::vector<std::string> files = folder_mount(OSIER_BENCH_SCRIPTS)->list();
    for (const LanguageReport& language : report_languages())
        for (const std::string& file : files)
            if (language.found && std::ranges::contains(language.extensions, extension_of(file)))
                rows.append_range(rows_of(file));
    return rows;
}

}  // namespace osier::bench
