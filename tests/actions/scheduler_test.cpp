#include <random>

#include "actions/stage.hpp"
#include "support/allocations.hpp"

namespace osier::testing {
namespace {

/// Does random things to tweens, both in a world and in a plain model that advances them in order of creation.
class Mirror {
public:
    explicit Mirror(unsigned seed) : random_(seed) {
        for (Body& body : bodies_) body.id = stage_.world.create("Node3D").value();
    }

    void act() {
        const std::size_t body = pick(bodies_.size()), deed = pick(12);
        if (deed < 4 || tweens_.empty()) return start(body);
        Tween& tween = tweens_[tweens_.size() - 1 - pick(std::min(tweens_.size(), 8uz))];
        if (deed == 4) tween.operation.cancel(), tween.is_live = false;
        if (deed == 5) tween.operation.pause(), tween.is_paused = true;
        if (deed == 6 || deed == 7) tween.operation.resume(), tween.is_paused = false;
        if (deed == 8 && tween.operation.reverse()) tween.direction *= -1;
        if (deed == 9) {
            bodies_[body].rate = static_cast<double>(pick(5)) / 2;
            stage_.world.set_pace(bodies_[body].id, {bodies_[body].rate});
        }
        if (deed == 10) {
            stage_.world.destroy(bodies_[body].id);
            bodies_[body] = {stage_.world.create("Node3D").value()};
            for (Tween& other : tweens_) other.is_live &= other.body != body;
        }
    }

    void step_and_compare() {
        const double dt = static_cast<double>(pick(4)) / 16;
        stage_.step(dt);
        std::string ended;
        for (Tween& tween : tweens_)
            if (advance(tween, dt * bodies_[tween.body].rate)) ended += tween.letter;
        ASSERT_EQ(std::exchange(stage_.log, {}), ended);
        for (const Body& body : bodies_) {
            ASSERT_THAT(stage_.world.get<Node3D>(body.id)->position, IsWithin(body.parts[0], 2e-3f));
            ASSERT_THAT(stage_.world.get<Node3D>(body.id)->scale, IsWithin(body.parts[1], 2e-3f));
        }
    }

private:
    struct Body {
        NodeId id;
        std::array<Vec3, 2> parts{{{0, 0, 0}, {1, 1, 1}}};
        double rate = 1;
    };
    struct Tween {
        Operation operation;
        char letter;
        std::size_t body, part;
        Vec3 to;
        Timing timing;
        Vec3 from;
        double elapsed = 0, direction = 1;
        bool is_live = true, is_paused = false, has_begun = false;
    };

    std::size_t pick(std::size_t count) { return random_() % count; }

    void start(std::size_t body) {
        const std::size_t part = pick(2);
        const Vec3 to{static_cast<float>(pick(9)), static_cast<float>(pick(9)), 1};
        const Timing timing{static_cast<double>(pick(9)) / 4, std::array{Ease::linear, Ease::out_back}[pick(2)]};
        const auto letter = static_cast<char>('a' + tweens_.size() % 26);
        Operation operation = stage_.play((part == 0 ? tween::move : tween::scale)(bodies_[body].id, to, timing));
        tweens_.push_back({operation.on_finished(stage_.note(letter)), letter, body, part, to, timing});
    }

    /// Returns whether that finished it.
    bool advance(Tween& tween, double dt) {
        if (!tween.is_live || tween.is_paused || dt == 0) return false;
        Vec3& value = bodies_[tween.body].parts[tween.part];
        if (!std::exchange(tween.has_begun, true)) tween.from = value;
        tween.elapsed += dt * tween.direction;
        tween.is_live = tween.elapsed > 0 && tween.elapsed < tween.timing.duration;
        const double t = tween.is_live ? tween.elapsed / tween.timing.duration : tween.direction;
        value = mix(tween.from, tween.to, static_cast<float>(ease(tween.timing.easing, t)));
        return !tween.is_live;
    }

    Stage stage_;
    std::mt19937 random_;
    std::array<Body, 12> bodies_;
    std::vector<Tween> tweens_;
};

TEST(Scheduler, BatchesGiveTheResultsOfCreationOrder) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        Mirror mirror(seed);
        for (int frame = 0; frame < 200; ++frame) {
            for (unsigned deed = 0; deed <= seed % 4; ++deed) mirror.act();
            ASSERT_NO_FATAL_FAILURE(mirror.step_and_compare()) << "seed " << seed << ", frame " << frame;
        }
    }
}

/// Every kind of step, each lasting at least two seconds.
void start_everything(Stage& stage) {
    const auto node = [&](std::string_view type = "Node3D") { return stage.world.create(type).value(); };
    const Path path{{{{0, 0, 0}}, {{1, 0, 0}}, {{1, 3, 0}}}, Path::Kind::spline};
    for (int i = 0; i < 70; ++i) stage.play(tween::move(node(), {1, 2, 3}, {2 + i / 50.0, static_cast<Ease>(i % 3)}));
    for (const Action& action :
         {tween::rotate(stage.a, axis_angle({0, 1, 0}, 2), 2), tween::to(stage.a, "position.x", 4, 2),
          tween::move(node("Node2D"), {1, 1, 0}, 2), effects::fade(stage.a, 0, 2),
          tween::to(node("MeshInstance3D"), "blend_shape_weights[1]", 1, 2),
          tween::to(node("MeshInstance3D"), "blend_shape_weights", List{1, 1}, 2),
          tween::to(node("PointLight3D"), "intensity", 9, 2), movement::follow(stage.b, stage.a, 2),
          movement::orbit(node(), {}, 1, 1, 2),
          movement::along(node(), path, {.timing = Timing::at_speed(9), .loop = true, .orient = true}),
          effects::shake(node(), 1, 2), effects::flash(node(), {1, 0, 0, 1}, 1), tween::value(0, 1, 2, [] {}),
          timer::every(0.1, [] {}), Action(Sequence().parallel({timer::wait(2), tween::scale(node(), {}, 3)}))})
        stage.play(action);
}

TEST(Scheduler, ARestoredSnapshotRunsToTheSameHash) {
    Stage stage;
    start_everything(stage);
    stage.step(0.1, 5);
    const World::Snapshot snapshot = stage.world.snapshot();
    const auto run = [&] {
        std::vector<std::uint64_t> hashes{stage.world.hash()};
        stage.play(effects::pulse(stage.b, {2, 2, 2}, 0.5));
        for (int frame = 0; frame < 40; ++frame) {
            if (frame == 5) stage.world.destroy(stage.a);
            stage.step(0.1);
            hashes.push_back(stage.world.hash());
        }
        return hashes;
    };
    const std::vector<std::uint64_t> first = run();
    ASSERT_TRUE(stage.world.restore(snapshot));
    EXPECT_EQ(run(), first);
    EXPECT_THAT(stage.problems(), IsEmpty());
}

TEST(Scheduler, AllocatesNothingInASteadyFrame) {
    Stage stage;
    start_everything(stage);
    stage.step(0.1, 5);
    EXPECT_EQ(allocations_during([&] { stage.step(0.1, 10); }), 0);
}

}  // namespace
}  // namespace osier::testing
