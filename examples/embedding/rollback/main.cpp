// Rollback, as in a networked game: a key press arrives late, so the world goes back and plays those frames again.
#include <iostream>

#include <osier/engine/engine.hpp>
#include <osier/scene/input.hpp>

using namespace osier;

constexpr auto scene = R"(
[Crate] script = "crate.lua" [RigidBody3D/] [/Crate]
[Shape] parent = @Crate [CollisionShape3D/] [/Shape]
)";

constexpr auto script = R"(
function Update()
  if Input.key("Space").pressed then Physics.impulse(Scene.self(), Vector3(Random.number(1, 2), 8, 0)) end
end
)";

class Game {
public:
    explicit Game(const Files& files) : engine_(files) { engine_.load("main.scn").value(); }

    void play_until(std::size_t frame) {
        while (history_.size() < frame) {
            const auto input = inputs_.find(history_.size());
            history_.push_back(engine_.world().snapshot());
            if (input != inputs_.end()) engine_.world().system<Input>().feed(input->second);
            engine_.step(1.0 / 60);
        }
    }

    /// `frame` may be one that has been played.
    void receive(std::size_t frame, const InputEvent& input) {
        inputs_[frame] = input;
        const std::size_t now = history_.size();
        if (frame >= now) return;
        engine_.world().restore(history_[frame]).value();
        history_.resize(frame);
        play_until(now);
    }

    [[nodiscard]] std::uint64_t hash() { return engine_.world().hash(); }

private:
    Engine engine_;
    std::map<std::size_t, InputEvent> inputs_;
    std::vector<World::Snapshot> history_;  ///< From before each frame. A real game keeps only the last few.
};

int main() {
    Files files;
    files.mount("res", memory_mount({{"main.scn", scene}, {"crate.lua", script}}));
    const InputEvent jump{.control = control_named("Space").value(), .value = 1};

    Game on_time(files);
    on_time.receive(20, jump);
    on_time.play_until(30);

    Game late(files);
    late.play_until(30);
    const std::uint64_t guess = late.hash();
    late.receive(20, jump);

    std::cout << std::hex << "on time   " << on_time.hash() << "\nguessed   " << guess << "\ncorrected " << late.hash()
              << '\n';
    return guess != on_time.hash() && late.hash() == on_time.hash() ? 0 : 1;
}
