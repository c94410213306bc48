#pragma once

#include <ostream>

#include "osier/cli/cli.hpp"
#include "osier/engine/engine.hpp"
#include "osier/scene/shell.hpp"
#include "osier/script/sdk.hpp"

namespace osier::cli {

/// For every command that plays frames.
struct PlayArguments {
    bool headless = false;
    bool stats = false;
    bool has_inspector = false, opens_inspector = false;
    std::optional<std::uint64_t> frames;
    double dt = 1.0 / 60;
    Size size;
    std::string screenshot, audio_out, dump, user_folder, input, record;
    std::optional<std::uint64_t> seed;
    std::optional<bool> watch;
    unsigned threads = 0;
};

struct NewArguments {
    std::string folder, kind = "2d", language = "lua";
};

struct RunArguments {
    std::string path, scene;
    bool debug_physics = false;
    PlayArguments play;
};

struct ViewArguments {
    std::string file;
    PlayArguments play;
    std::string clip, blend;     ///< Names or indices.
    std::optional<double> time;  ///< Pauses it there.
    double speed = 1;
    float weight = 0.5f;
    float yaw = 30, pitch = 15;  ///< Degrees.
    float zoom = 1;
    bool rest = false, skeleton = false, bare = false;
};

struct CheckArguments {
    std::vector<std::string> paths;
    bool strict = false, json = false;
};

struct InspectArguments {
    std::string file, clip;
    double time = 0;
    bool json = false;
};

struct FormatArguments {
    std::vector<std::string> paths;
    bool only_checks = false;
};

struct TestArguments {
    std::string path, junit;
    std::filesystem::path pack;  ///< To play in place of the project's own files.
    bool updates = false;
    double seconds = 300;  ///< For each test.
};

struct ExportArguments {
    std::string path, folder;
};

// Each has printed its diagnostics, but not the error that it returns.
Result<void> new_project(const NewArguments& arguments, const Host& host);
Result<int> run(const RunArguments& arguments, const Host& host);  ///< Returns the status that the game quit with.
Result<int> view(const ViewArguments& arguments, const Host& host);
Result<void> check(const CheckArguments& arguments, const Host& host);
Result<void> inspect(const InspectArguments& arguments, const Host& host);
Result<void> schema(const bool& json, const Host& host);
Result<void> format(const FormatArguments& arguments, const Host& host);
Result<void> test(const TestArguments& arguments, const Host& host);
Result<void> export_game(const ExportArguments& arguments, const Host& host);
Result<void> notices(const Host& host);
Result<void> doctor(const Host& host);
Result<void> sdk(const std::string& folder, const Host& host);

/// What `sdk` writes.
[[nodiscard]] SdkFiles editor_stubs(const Host& host);
/// Empty if `new` knows a script type by that spelling.
[[nodiscard]] std::string problem_with_language(const std::string& spelling);

/// If this program is an exported game, where its pack should be.
[[nodiscard]] std::optional<std::filesystem::path> own_pack();

/// Sends what a game prints and logs to the host's streams.
void write_to(const Host& host, Shell& shell);

/// For an engine that prints its diagnostics as it finds them.
[[nodiscard]] inline EngineOptions engine_options(const Host& host) {
    return {.extend = host.extend,
            .on_diagnostic = [&host](const Diagnostic& diagnostic) { host.err << diagnostic.text(); }};
}

}  // namespace osier::cli
