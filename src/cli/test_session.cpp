#include "cli/test_session.hpp"

#include "cli/comparisons.hpp"
#include "osier/scene/api.hpp"
#include "osier/text/printer.hpp"
#include "osier/ui/ui.hpp"

namespace osier::cli {
namespace {

constexpr double usual_frame = 1.0 / 60;

std::string test_path(const std::string& path) { return path.contains("://") ? path : "tests://" + path; }

Result<void> expect(bool holds, const Value& actual, const Value& expected, const std::optional<std::string>& what) {
    if (holds) return {};
    return fail(ErrorCode::bad_value, formatted("{} is {}, and should be {}", what.value_or("the value"),
                                                text::print(actual), text::print(expected)));
}

}  // namespace

TestSession::TestSession(Engine& engine, const TestArguments& arguments, const Host& host)
    : engine_(engine), world_(engine.world()), arguments_(arguments), display_(world_, nullptr) {
    write_to(host, world_.system<Shell>());
    world_.system<Shell>().on_print = [this, &host](std::string_view line) {
        host.out << printed_.emplace_back(line) << '\n';
    };
}

Result<NodeId> TestSession::load(const std::string& scene) {
    is_replayable_ = !has_loaded_ && scene.empty() && played_ == 0;
    if (!std::exchange(has_loaded_, true)) {
        if (recorded_.start) recorded_.start->size = world_.system<Shell>().window.size;
        return engine_.load(scene);
    }
    return change_scene(world_, scene.empty() ? engine_.settings().main_scene : scene).transform([&] {
        world_.run(Phase::finish, 0);
        settle(world_);
        return world_.system<Shell>().scene.root;
    });
}

Result<void> TestSession::step(std::int64_t frames, double dt) {
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        if (std::chrono::steady_clock::now() - start_ > std::chrono::duration<double>(arguments_.seconds))
            return fail(ErrorCode::over_limit,
                        formatted("the test has run for {} s; see --timeout", arguments_.seconds));
        ++played_;
        if (dt != usual_frame) recorded_.frames[played_].dt = dt;
        engine_.step(dt);
    }
    return {};
}

void TestSession::feed(InputEvent event) {
    recorded_.frames[played_ + 1].events.push_back(event);
    world_.system<Input>().feed(std::move(event));
}

Result<void> TestSession::record(const std::string& file) {
    if (!is_replayable_ || !has_loaded_ || played_ == 0)
        return fail(ErrorCode::bad_value, "a recording needs one Test.load(), of the main scene, and then some frames");
    Recording recording = recorded_;
    recording.frames.erase(played_ + 1);
    // A replay ends with the last frame that has a line.
    std::optional<double>& last = recording.frames[played_].dt;
    last = last.value_or(usual_frame);
    return engine_.assets().files().write(test_path(file), recording.text());
}

Result<void> TestSession::set_control(const std::string& name, float value) {
    return control_named(name).transform([&](Control control) { feed({.control = control, .value = value}); });
}

Result<void> TestSession::tap(const std::string& name) {
    const auto set = [&](float value) {
        return set_control(name, value).and_then([&] { return step(1, usual_frame); });
    };
    return set(1).and_then([&] { return set(0); });
}

Result<void> TestSession::replay(const std::string& file) {
    const Result<Source> source = engine_.assets().read_text(test_path(file));
    if (!source) return fail(source.error().code, source.error().text());
    std::optional<Recording> recording = parse_recording(*source, engine_.diagnostics());
    if (!recording) return fail(ErrorCode::bad_file, "the recording has errors");
    if (const std::optional<Recording::Start> start = recording->start; start && !has_loaded_) {
        recorded_.start = start;
        world_.random() = {start->seed};
        if (start->size != Size{}) world_.system<Shell>().window.size = start->size;
        if (start->has_loads) take_preloads_from_input(world_);
    }
    if (const Result<NodeId> loaded = has_loaded_ ? NodeId() : load(""); !loaded) return fail(loaded);
    std::uint64_t played = 0;
    for (auto& [number, frame] : recording->frames) {
        Result<void> stepped = step(static_cast<std::int64_t>(number - std::exchange(played, number) - 1), usual_frame);
        for (InputEvent& event : frame.events) feed(std::move(event));
        if (stepped) stepped = step(1, frame.dt.value_or(usual_frame));
        if (!stepped) return stepped;
    }
    return {};
}

Result<void> TestSession::compare_picture(const std::string& name, double tolerance) {
    Files& files = engine_.assets().files();
    const std::string stem = test_path("pictures/" + name), stored_path = stem + ".png";
    const auto write = [&](const std::string& path, const Image& image) {
        return encode_png(image).and_then([&](const std::string& png) { return files.write(path, png); });
    };
    settle(world_);
    const Result<Image> actual = display_.capture();
    if (!actual) return fail(actual);
    for (const char* ending : {".actual.png", ".diff.png"}) std::ignore = files.remove(stem + ending);

    const Result<Image> stored = files.read(stored_path).and_then(decode_image);
    std::size_t count = 0;
    const bool is_comparable = stored && stored->size == actual->size;
    const Image difference = is_comparable ? difference_of(*stored, *actual, count) : Image();
    if (is_comparable && static_cast<double>(count) <= tolerance * static_cast<double>(actual->pixels.size()))
        return {};
    if (arguments_.updates) return write(stored_path, *actual);

    Result<void> written = write(stem + ".actual.png", *actual);
    if (written && is_comparable) written = write(stem + ".diff.png", difference);
    if (!written) return written;
    const std::string how =
        !stored         ? stored.error().text()
        : is_comparable ? formatted("{} pixels differ from {}", with_thousands(count), files.shown_path(stored_path))
                        : formatted("{} is of another size", files.shown_path(stored_path));
    return fail(ErrorCode::bad_value,
                formatted("{}; see {}, and keep the new picture with --update", how,
                          files.shown_path(stem + (is_comparable ? ".diff.png" : ".actual.png"))));
}

void TestSession::add_api(Registry& registry, TestSession* const& session) {
    using Text = std::optional<std::string>;
    registry.api()
        .module("Test", "Plays a game from a Lua file that `osier test` runs. No other script has it.")
        .add("load(scene)", "Starts a scene, by default the main one, in place of any before. Returns its root.",
             [&](const Text& scene) { return session->load(scene.value_or("")); })
        .add("step(frames = 1, dt)", "Runs frames of `dt` seconds each, by default 1/60.",
             [&](std::int64_t frames, std::optional<NonNegative> dt) {
                 return session->step(frames, dt ? dt->value : usual_frame);
             })
        .add("hold(control, value = 1)", "Holds a key or button, or moves an axis, from the next frame.",
             [&](const std::string& control, float value) { return session->set_control(control, value); })
        .add("release(control)", "Lets go of it.",
             [&](const std::string& control) { return session->set_control(control, 0); })
        .add("tap(control)", "Holds it for a frame, and lets go of it for another.",
             [&](const std::string& control) { return session->tap(control); })
        .add("point(x, y)", "Moves the mouse, in the window's pixels from the top left.",
             [&](float x, float y) { session->feed({.kind = InputEvent::Kind::mouse, .vector = {x, y}}); })
        .add("motion(x, y)", "Moves a captured mouse by so many pixels, to the right and down.",
             [&](float x, float y) { session->feed({.kind = InputEvent::Kind::motion, .vector = {x, y}}); })
        .add("click(node)", "Points at the middle of a UI node, and taps the left button.",
             [&](Call& call, NodeId node) -> Result<void> {
                 settle(call.world);
                 const std::optional<Vec4> rect = window_rect(call.world, node);
                 if (!rect) return fail(ErrorCode::bad_value, formatted("'{}' is no UI node", call.world.name(node)));
                 session->feed(
                     {.kind = InputEvent::Kind::mouse, .vector = {rect->x + rect->z / 2, rect->y + rect->w / 2}});
                 return session->tap("MouseLeft");
             })
        .add("type(text)", "Types it, in the next frame.",
             [&](const std::string& text) { session->feed({.kind = InputEvent::Kind::text, .text = text}); })
        .add("resize(width, height)", "Sets the size of the window, and so of pictures: 1280 × 720 at first.",
             [](Call& call, int width, int height) -> Result<void> {
                 if (std::min(width, height) < 1 || std::cmp_greater(std::max(width, height), limits::texture_side))
                     return fail(ErrorCode::bad_value, formatted("a side is from 1 to {}", limits::texture_side));
                 call.world.system<Shell>().window.size = {static_cast<std::uint32_t>(width),
                                                           static_cast<std::uint32_t>(height)};
                 return {};
             })
        .add("replay(file)", "Plays a recording in `tests/`. With no scene loaded, it starts the game as that run did.",
             [&](const std::string& file) { return session->replay(file); })
        .add("record(file)", "Writes all the input and frames so far to `tests/`, as a recording.",
             [&](const std::string& file) { return session->record(file); })
        .add("picture(name, tolerance = 0.001)",
             "Raises if over that share of the pixels differ from `tests/pictures/NAME.png`.",
             [&](const std::string& name, NonNegative tolerance) {
                 return session->compare_picture(name, tolerance.value);
             })
        .add("equal(actual, expected, what)", "Raises unless they are equal. Tables are compared by content.",
             [](const std::optional<Value>& actual, const std::optional<Value>& expected, const Text& what) {
                 const Value a = actual.value_or(Value()), b = expected.value_or(Value());
                 return expect(are_equal(a, b), a, b, what);
             })
        .add("near(actual, expected, tolerance = 0.001, what)",
             "Raises unless two numbers or vectors are so near in each part.",
             [](const Value& actual, const Value& expected, NonNegative tolerance, const Text& what) {
                 return expect(are_near(actual, expected, tolerance.value), actual, expected, what);
             })
        .add("printed()", "The lines that have been printed since this was last called.",
             [&] { return std::exchange(session->printed_, {}); })
        .add("hash()", "The world's state hash, as a dump has it.",
             [](Call& call) { return formatted("{:016x}", call.world.hash()); })
        .add("status()", "What the game has asked to quit with; nil if it has not.",
             [](Call& call) { return call.world.system<Shell>().exit_status; });
}

}  // namespace osier::cli
