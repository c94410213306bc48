#include "cli/playthrough.hpp"

#include <random>

#include "cli/display.hpp"
#include "cli/soundtrack.hpp"
#include "osier/engine/recording.hpp"
#include "osier/engine/reports.hpp"

namespace osier::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Between looks for changed files.
constexpr std::chrono::milliseconds watch_interval{100};
/// How many frames before a headless screenshot may show in it.
constexpr std::uint64_t rehearsals = 3;

/// One run of a stage, from its input to the files that it leaves.
class Playthrough {
public:
    Playthrough(Engine& engine, Stage& stage, const PlayArguments& arguments, Statistics* statistics)
        : engine_(engine),
          stage_(stage),
          world_(engine.world()),
          shell_(world_.system<Shell>()),
          arguments_(arguments),
          inspector_(engine),
          display_(world_, statistics, &inspector_),
          watches_(arguments.watch.value_or(!arguments.headless)) {}

    Result<void> play() {
        if (Result<void> ready =
                stage_.read().and_then([&] { return read_replay(); }).and_then([&] { return set_up(); }).and_then([&] {
                    return stage_.start();
                });
            !ready)
            return ready;

        if (arguments_.stats) world_.time_systems();
        inspector_.set_open(arguments_.opens_inspector);
        Result<void> played;
        while (played && !is_over()) played = play_frame();
        if (!arguments_.record.empty())
            if (Result<void> written = os::write_file(arguments_.record, recorded_.text()); played)
                played = std::move(written);
        if (Result<void> closed = soundtrack_.close(); played) played = std::move(closed);
        if (played && !arguments_.screenshot.empty()) played = display_.save_picture(arguments_.screenshot);
        if (played && !arguments_.dump.empty())
            played = dump_json(world_).and_then(
                [&](const std::string& json) { return os::write_file(arguments_.dump, json); });
        engine_.stop();
        return played;
    }

private:
    [[nodiscard]] bool is_live() const { return !arguments_.headless && arguments_.input.empty(); }

    Result<void> read_replay() {
        if (arguments_.input.empty()) return {};
        const Result<Source> source =
            os::read_file(arguments_.input, limits::text_file_bytes).and_then([&](std::string bytes) {
                return engine_.diagnostics().add_source(arguments_.input, std::move(bytes));
            });
        if (!source) return fail(source);
        std::optional<Recording> recording = parse_recording(*source, engine_.diagnostics());
        if (!recording) return fail(ErrorCode::reported, "the input has errors");
        replay_ = std::move(*recording);
        return {};
    }

    Result<void> set_up() {
        Recording::Start start =
            replay_.start.value_or(Recording::Start{is_live() ? std::random_device()() : 0, {}, is_live()});
        world_.random() = {start.seed = arguments_.seed.value_or(start.seed)};
        if (arguments_.size != Size{}) start.size = arguments_.size;
        if (!arguments_.headless)
            if (Result<void> opened = display_.open_window(start.size, engine_.settings().aspect_ratio); !opened)
                return opened;
        if (start.size != Size{} && !is_live()) shell_.window.size = start.size;
        start.size = shell_.window.size;
        if (start.has_loads) take_preloads_from_input(world_);
        if (watches_) engine_.watch();
        recorded_.start = start;
        return soundtrack_.open(world_, !arguments_.headless, arguments_.audio_out);
    }

    /// Without `--frames`, a recording plays as many as it has.
    [[nodiscard]] bool is_over() const {
        if (shell_.exit_status) return true;
        if (arguments_.frames) return played_ >= *arguments_.frames;
        return replay_.start && replay_.frames.upper_bound(played_) == replay_.frames.end();
    }

    /// Returns the seconds that its step took.
    double run_game(double dt) {
        if (!arguments_.record.empty()) recorded_.frames[recorded_.frames.size() + 1] = {dt, events_};
        for (InputEvent& event : events_) world_.system<Input>().feed(std::move(event));
        const Clock::time_point start = Clock::now();
        engine_.step(dt);
        const std::chrono::duration<double> taken = Clock::now() - start;
        soundtrack_.end_frame();
        return taken.count();
    }

    Result<void> play_frame() {
        if (watches_ && Clock::now() >= next_look_) {
            engine_.reload_changes();
            if (Result<void> followed = stage_.follow_changes(); !followed) return followed;
            next_look_ = Clock::now() + watch_interval;
        }
        events_.clear();
        double dt = display_.has_window() ? display_.begin_frame(events_) : arguments_.dt;
        if (!is_live())
            std::erase_if(events_, [](const InputEvent& event) { return event.kind != InputEvent::Kind::close; });
        const std::uint64_t number = ++played_;
        // A whole run's recording keeps its own time in a window too.
        if (replay_.start && replay_.frames.lower_bound(number) != replay_.frames.end()) dt = arguments_.dt;
        if (const auto replayed = replay_.frames.find(number); replayed != replay_.frames.end()) {
            dt = replayed->second.dt.value_or(dt);
            events_.append_range(replayed->second.events);
        }
        if (is_live() ||
            (replay_.start && replay_.start->has_loads && replay_.frames.lower_bound(number) == replay_.frames.end()))
            poll_preloads(world_, events_);
        const bool runs = !arguments_.has_inspector || inspector_.begin_frame(events_);
        inspector_.end_frame(dt, runs ? std::optional(run_game(dt)) : std::nullopt);
        if (display_.has_window()) return display_.end_frame();
        const std::uint64_t left = arguments_.frames.value_or(0) - number;
        return !arguments_.screenshot.empty() && left > 0 && left <= rehearsals ? display_.rehearse() : Result<void>();
    }

    Engine& engine_;
    Stage& stage_;
    World& world_;
    Shell& shell_;
    const PlayArguments& arguments_;
    Inspector inspector_;
    Display display_;
    Soundtrack soundtrack_;
    bool watches_;
    std::uint64_t played_ = 0;  ///< Frames. The world's own count goes back with a snapshot.
    Clock::time_point next_look_;
    Recording replay_, recorded_;
    std::vector<InputEvent> events_;
};

}  // namespace

EngineOptions engine_options(const Host& host, const PlayArguments& arguments) {
    EngineOptions options = engine_options(host);
    options.threads = arguments.threads;
    options.user_folder = arguments.user_folder;
    return options;
}

void write_to(const Host& host, Shell& shell) {
    shell.on_print = [&](std::string_view line) { host.out << line << '\n' << std::flush; };
    shell.on_log = [&](LogLevel level, std::string_view line) {
        host.err << '[' << *encode(level).text() << "] " << line << '\n';
    };
}

Result<int> play(Engine& engine, Stage& stage, const PlayArguments& arguments, const Host& host) {
    auto& shell = engine.world().system<Shell>();
    write_to(host, shell);
    Statistics statistics;
    if (const Result<void> played =
            Playthrough(engine, stage, arguments, arguments.stats ? &statistics : nullptr).play();
        !played)
        return fail(played);
    if (arguments.stats) host.err << statistics.text(engine.world());
    // A broken clip or a script that failed doesn't stop the game, but it does fail the run.
    const int status = shell.exit_status.value_or(success);
    if (status == success && engine.diagnostics().count(Severity::error) > 0)
        return fail(ErrorCode::reported, "some files have errors");
    return status;
}

}  // namespace osier::cli
