#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/viewer/controls.hpp"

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

CLI::App& add_run(CLI::App& app, RunArguments& arguments) {
    CLI::App& command = *app.add_subcommand("run", "Play a project, or one scene");
    command.add_option("path", arguments.path, "A project's folder, or a .scn file")->required();
    command.add_option("--scene", arguments.scene, "Play this res:// scene in place of the main one");
    command.add_flag("--debug-physics", arguments.debug_physics, "Draw collision shapes and contacts");
    add_play_options(command, arguments.play);
    return *command.footer("Example: osier run game --headless --frames 60 --screenshot shot.png");
}

CLI::App& add_view(CLI::App& app, ViewArguments& arguments) {
    CLI::App& command = *app.add_subcommand("view", "Show a model with its clips and skeleton, a puppet, or particles");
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
    return *command.footer(
        formatted("{}\nExample: osier view hero.glb --clip Walk --blend Run --skeleton", controls_help));
}

CLI::App& add_check(CLI::App& app, CheckArguments& arguments) {
    CLI::App& command = *app.add_subcommand("check", "Report every problem in files or projects, without running them");
    command.add_option("paths", arguments.paths, "Files, folders or projects")->required();
    command.add_flag("--strict", arguments.strict, "Fail on warnings too");
    command.add_flag("--json", arguments.json, "Print the problems as JSON");
    return *command.footer("Example: osier check game --strict");
}

CLI::App& add_inspect(CLI::App& app, InspectArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("inspect", "List a model's contents with their selectors and its pose, or a puppet's");
    command.add_option("file", arguments.file, "A .glb, .gltf or .fbx model, or an .inp or .inx puppet")->required();
    command.add_flag("--json", arguments.json, "Print JSON");
    CLI::Option* clip = command.add_option("--clip", arguments.clip, "Pose it by the clip of this index or name");
    add_number(command, "--time", arguments.time, -1e9, 1e9, "Seconds into the clip (0)")->needs(clip);
    return *command.footer("Example: osier inspect hero.glb --clip Walk --time 0.4");
}

}  // namespace

Status main(std::span<const std::string> arguments, const Host& host) {
    CLI::App app("Osier: a game engine whose projects are plain text", "osier");
    app.set_version_flag("--version", "osier " OSIER_VERSION);
    app.require_subcommand(0, 1);
    RunArguments to_run;
    ViewArguments to_view;
    CheckArguments to_check;
    InspectArguments to_inspect;
    bool schema_as_json = false;
    const CLI::App &running = add_run(app, to_run), &viewing = add_view(app, to_view),
                   &checking = add_check(app, to_check), &inspecting = add_inspect(app, to_inspect);
    std::string sdk_folder = "sdk";
    CLI::App& writing_sdk = *app.add_subcommand("sdk", "Write the script API's editor stubs and its reference");
    writing_sdk.add_option("folder,--out", sdk_folder, "Where they go (sdk)")->type_name("DIR");
    const CLI::App& examining = *app.add_subcommand("doctor", "List what this machine has and lacks");
    app.add_subcommand("schema", "List the node types and their fields")
        ->add_flag("--json", schema_as_json, "Print JSON");

    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error, host.out, host.err) == 0 ? success : bad_command_line;
    }
    if (app.get_subcommands().empty()) {
        host.err << app.help();
        return bad_command_line;
    }

    int status = success;
    const auto keep_status = [&](int quit_with) { status = quit_with; };
    const Result<void> result = running       ? run(to_run, host).transform(keep_status)
                                : viewing     ? view(to_view, host).transform(keep_status)
                                : checking    ? check(to_check, host)
                                : inspecting  ? inspect(to_inspect, host)
                                : examining   ? doctor(host)
                                : writing_sdk ? sdk(sdk_folder, host)
                                              : schema(schema_as_json, host);
    if (result) return static_cast<Status>(status);
    if (result.error().code != ErrorCode::reported)
        host.err << Diagnostic{Severity::error, result.error().message, result.error().where}.text();
    return bad_files;
}

}  // namespace osier::cli
