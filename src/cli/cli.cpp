#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/viewer/controls.hpp"
#include "osier/core/bundle.hpp"

namespace osier::cli {
namespace {

/// Reads a whole argument as a number, whatever the locale.
template <class Number>
Number number_in(std::string_view text, const std::string& option, Number low, Number high) {
    const std::optional<Number> number = parse_number<Number>(text);
    if (number && *number >= low && *number <= high) return *number;
    throw CLI::ValidationError(option, formatted("expected a number from {} to {}, found '{}'", low, high, text));
}

template <class Number, class Output>
CLI::Option* add_number(CLI::App& command, const std::string& name, Output& output, Number low, Number high,
                        const std::string& help) {
    const auto read = [&output, name, low, high](const std::string& text) {
        output = number_in(text, name, low, high);
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

Size size_in(std::string_view text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos)
        throw CLI::ValidationError("--size", "expected WIDTHxHEIGHT, such as 1280x720");
    return {number_in(text.substr(0, cross), "--size", 1u, limits::texture_side),
            number_in(text.substr(cross + 1), "--size", 1u, limits::texture_side)};
}

void add_play_options(CLI::App& command, PlayArguments& arguments) {
    CLI::Option* headless =
        command.add_flag("--headless", arguments.headless, "No window; frames run as fast as they can");
    add_number<std::uint64_t>(command, "--frames", arguments.frames, 0, ~std::uint64_t{0},
                              "Stop after this many frames; 0 only loads");
    add_number(command, "--dt", arguments.dt, 0.0, 1e9, "A headless frame's length in seconds (1/60)")->needs(headless);
    command
        .add_option_function<std::string>(
            "--size", [&](const std::string& text) { arguments.size = size_in(text); },
            "Of the window or picture (headless: 1280x720)")
        ->type_name("WxH");
    command.add_option("--screenshot", arguments.screenshot, "Write the last frame as a PNG")->type_name("FILE");
    command.add_option("--audio-out", arguments.audio_out, "Write all the sound as a WAV file")->type_name("FILE");
    command.add_option("--dump", arguments.dump, "Write the state after the last frame as JSON")->type_name("FILE");
    command.add_option("--input", arguments.input, "Replay input from a file of JSON lines")->type_name("FILE");
    command.add_option("--record", arguments.record, "Write the input, and all else that a replay needs")
        ->type_name("FILE");
    add_number<std::uint64_t>(command, "--seed", arguments.seed, 0, std::uint64_t{1} << 53,
                              "Of the random numbers (headless: 0)");
    command.add_flag("--watch,!--no-watch", arguments.watch, "Reload files as they change (the default with a window)");
    command.add_flag("--stats", arguments.stats,
                     "At the end, print the time taken by each system and pass, and draw calls");
    command.add_option("--user-dir", arguments.user_folder, "Where user:// is")->type_name("DIR");
    add_number(command, "--threads", arguments.threads, 1u, 1024u, "Threads in all (one for each processor)");
}

/// A command, and what it does once its arguments have been read. That gives the status that a game quit with.
using Work = std::function<Result<int>(const Host&)>;
using Commands = std::map<const CLI::App*, Work>;

/// Gives a command its arguments, which live as long as `commands`.
template <class Arguments, class Returned>
std::pair<CLI::App&, Arguments&> add_command(CLI::App& app, Commands& commands, const std::string& name,
                                             const std::string& help, const std::string& example,
                                             Result<Returned> (*work)(const Arguments&, const Host&)) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand(name, help)->footer("Example: osier " + name + example);
    commands[&command] = [arguments, work](const Host& host) -> Result<int> {
        if constexpr (std::is_void_v<Returned>)
            return work(*arguments, host).transform([] { return int{success}; });
        else
            return work(*arguments, host);
    };
    return {command, *arguments};
}

void add_new(CLI::App& app, Commands& commands) {
    auto [command, arguments] = add_command(app, commands, "new", "Start a project from a small game and its test",
                                            " game --template 3d --lang python", new_project);
    command.add_option("folder", arguments.folder, "Where it goes, and what it is called")->required();
    command.add_option("--template", arguments.kind, "A platformer in 2D or 3D, or a menu with settings (2d)")
        ->transform(CLI::IsMember({"2d", "3d", "ui"}, CLI::ignore_case));
    command.add_option("--lang", arguments.language, "lua, luau, js, html, python, c, cpp, csharp, java or php (lua)")
        ->check(problem_with_language);
}

void add_run(CLI::App& app, Commands& commands) {
    auto [command, arguments] = add_command(app, commands, "run", "Play a project, or one scene",
                                            " game --headless --frames 60 --screenshot shot.png", run);
    command.add_option("path", arguments.path, "A project's folder, or a .scn file")->required();
    command.add_option("--scene", arguments.scene, "Play this res:// scene in place of the main one");
    command.add_flag("--debug-physics", arguments.debug_physics, "Draw collision shapes and contacts");
    arguments.play.has_inspector = true;
    command.add_flag("--inspector", arguments.play.opens_inspector, "Start with the inspector open, as F12 does");
    add_play_options(command, arguments.play);
}

void add_view(CLI::App& app, Commands& commands) {
    auto [command, arguments] =
        add_command(app, commands, "view", "Show a model with its clips and skeleton, a puppet, or particles",
                    " hero.glb --clip Walk --blend Run --skeleton", view);
    command.add_option("file", arguments.file, "A model, a puppet or a .ppart file")->required();
    command.add_option("--clip", arguments.clip, "Play the clip of this name or index (the first)");
    CLI::Option* time =
        add_number(command, "--time", arguments.time, 0.0, 1e9, "Pause this many seconds into the clip");
    add_number(command, "--speed", arguments.speed, Transport::slowest, Transport::fastest, "Of playing (1)");
    CLI::Option* blend = command.add_option("--blend", arguments.blend, "Blend in a second clip, in phase");
    add_number(command, "--weight", arguments.weight, 0.0f, 1.0f, "The second clip's share (0.5)")->needs(blend);
    command.add_flag("--rest", arguments.rest, "Start in the rest pose")->excludes(time);
    command.add_flag("--skeleton", arguments.skeleton, "Draw the skeleton over the model");
    command.add_flag("--bare", arguments.bare, "Hide the grid and the timeline");
    add_number(command, "--yaw", arguments.yaw, -360.0f, 360.0f, "Degrees round the model, from +z toward +x (30)");
    add_number(command, "--pitch", arguments.pitch, -90.0f, 90.0f, "Degrees above it (15)");
    add_number(command, "--zoom", arguments.zoom, OrbitCamera::least_zoom, OrbitCamera::most_zoom,
               "How many times nearer than where it all fits (1)");
    add_play_options(command, arguments.play);
    // A footer would be wrapped as prose, which breaks the table.
    command.get_formatter()->enable_footer_formatting(false);
    command.footer(formatted("{}\n{}", controls_help, command.get_footer()));
}

void add_check(CLI::App& app, Commands& commands) {
    auto [command, arguments] =
        add_command(app, commands, "check", "Report every problem in files or projects, without running them",
                    " game --strict", check);
    command.add_option("paths", arguments.paths, "Files, folders or projects")->required();
    command.add_flag("--strict", arguments.strict, "Fail on warnings too");
    command.add_flag("--json", arguments.json, "Print the problems as JSON");
}

void add_inspect(CLI::App& app, Commands& commands) {
    auto [command, arguments] = add_command(app, commands, "inspect",
                                            "List a model's contents with their selectors and its pose, or a puppet's",
                                            " hero.glb --clip Walk --time 0.4", inspect);
    command.add_option("file", arguments.file, "A .glb, .gltf or .fbx model, or an .inp or .inx puppet")->required();
    command.add_flag("--json", arguments.json, "Print JSON");
    CLI::Option* clip = command.add_option("--clip", arguments.clip, "Pose it by the clip of this index or name");
    add_number(command, "--time", arguments.time, -1e9, 1e9, "Seconds into the clip (0)")->needs(clip);
}

void add_format(CLI::App& app, Commands& commands) {
    auto [command, arguments] =
        add_command(app, commands, "fmt", "Give scenes, clips and materials the one layout", " game --check", format);
    command.add_option("paths", arguments.paths, "Files, folders or projects")->required();
    command.add_flag("--check", arguments.only_checks, "Change nothing, and fail if a file would change");
}

void add_test(CLI::App& app, Commands& commands) {
    auto [command, arguments] = add_command(app, commands, "test", "Run a project's tests/*_test.lua, with no window",
                                            " game --junit report.xml", test);
    command.add_option("path", arguments.path, "A project's folder, or one of its tests")->required();
    command.add_option("--junit", arguments.junit, "Write the results as JUnit XML")->type_name("FILE");
    command.add_flag("--update", arguments.updates, "Store the pictures that are new, or that differ");
    add_number(command, "--timeout", arguments.seconds, 0.001, 1e6, "Seconds that one test may take (300)");
}

void add_export(CLI::App& app, Commands& commands) {
    auto [command, arguments] =
        add_command(app, commands, "export", "Make a folder that runs the game on another machine",
                    " game --out shipped", export_game);
    command.add_option("path", arguments.path, "A project's folder")->required();
    command.add_option("--out", arguments.folder, "An empty folder, or an earlier export")
        ->required()
        ->type_name("DIR");
}

void add_references(CLI::App& app, Commands& commands) {
    auto [writing, folder] =
        add_command(app, commands, "sdk", "Write the script API's editor stubs and its reference", " game/sdk", sdk);
    writing.add_option("folder,--out", folder = "sdk", "Where they go (sdk)")->type_name("DIR");
    auto [listing, as_json] =
        add_command(app, commands, "schema", "List the node types and their fields", " --json", schema);
    listing.add_flag("--json", as_json, "Print JSON");
    add_command(
        app, commands, "doctor", "List what this machine has and lacks", "",
        +[](const std::monostate&, const Host& host) { return doctor(host); });
    add_command(
        app, commands, "notices", "Print the licences of Osier and of the libraries that it uses", " > NOTICES.txt",
        +[](const std::monostate&, const Host& host) { return notices(host); });

    CLI::App* const completing =
        app.add_subcommand("completion", "Print a script that completes these commands in a shell");
    const CLI::Option* shell =
        completing->add_option("shell")->required()->check(CLI::IsMember({"bash", "zsh", "fish"}));
    commands[completing->footer("Example: source <(osier completion bash)")] = [&app, shell](const Host& host) {
        host.out << completion_script(app, shell->as<std::string>());
        return int{success};
    };
}

/// An exported game has no commands, only the options of one.
void add_game(CLI::App& app, Commands& commands, const std::filesystem::path& pack) {
    const auto to_run = std::make_shared<RunArguments>(RunArguments{.path = pack.string(), .play = {.watch = false}});
    const auto to_test = std::make_shared<TestArguments>(TestArguments{.pack = pack});
    app.name(os::own_program().filename().string())->description("A game made with Osier");
    app.add_option("--scene", to_run->scene, "Play this res:// scene in place of the main one");
    add_play_options(app, to_run->play);
    app.add_flag("--inspector", to_run->play.has_inspector, "Let F12 open the inspector");
    app.remove_option(app.get_option("--watch"));
    app.add_option("--test", to_test->path, "Run the tests of the game's project on this copy")->type_name("DIR");
    commands[&app] = [to_run, to_test](const Host& host) {
        return to_test->path.empty() ? run(*to_run, host) : test(*to_test, host).transform([] { return int{success}; });
    };
}

}  // namespace

Status main(std::span<const std::string> arguments, const Host& host) {
    CLI::App app("Osier: a game engine whose projects are plain text", "osier");
    app.set_version_flag("--version", "osier " OSIER_VERSION);
    app.require_subcommand(0, 1);
    Commands commands;
    if (const std::optional<std::filesystem::path> pack = own_pack())
        add_game(app, commands, *pack);
    else
        for (const auto add :
             {add_new, add_run, add_check, add_format, add_test, add_export, add_view, add_inspect, add_references})
            add(app, commands);

    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error, host.out, host.err) == 0 ? success : bad_command_line;
    }
    const auto chosen = commands.find(app.get_subcommands().empty() ? &app : app.get_subcommands()[0]);
    if (chosen == commands.end()) {
        host.err << app.help();
        return bad_command_line;
    }
    const Result<int> result = chosen->second(host);
    if (result) return static_cast<Status>(*result);
    if (result.error().code != ErrorCode::reported)
        host.err << Diagnostic{Severity::error, result.error().message, result.error().where}.text();
    return bad_files;
}

}  // namespace osier::cli
