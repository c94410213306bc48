// The `osier` program, with a node type, a system and a script function of its own. Every command knows them:
//
//     extension run game
//     extension export game --out shipped
#include <iostream>

#include <osier/cli/cli.hpp>
#include <osier/scene/api.hpp>
#include <osier/scene/node_type.hpp>

using namespace osier;

struct Fan {
    float speed = 1;
    float turns = 0;
};

void describe(NodeType<Fan>& type) {
    type.base<Node3D>()
        .doc("Spins about its z axis.")
        .field("speed", &Fan::speed, "Turns a second.", {.range = at_least(0)})
        .field("turns", &Fan::turns, "How many it has made.");
}

/// All that it keeps is in the nodes, so snapshots and hashes need nothing from it.
class Spinner final : public StatelessSystem {
public:
    explicit Spinner(World& world) : world_(world) {}

    void run(Phase phase, double dt) override {
        if (phase != Phase::animate) return;
        for (const NodeId id : world_.query({.type = "Fan"})) {
            const Edit<Fan> fan = world_.edit<Fan>(id);
            fan->turns += fan->speed * static_cast<float>(dt * world_.rate(id));
            world_.set_rotation_degrees(id, {0, 0, 360 * fan->turns});
        }
    }

private:
    World& world_;
};

static void blow(Call& call, NonNegative strength) {
    for (const NodeId id : call.world.query({.type = "Fan"}))
        call.world.edit<Fan>(id)->speed += static_cast<float>(strength.value);
}

static void extend(Registry& registry) {
    registry.add_type<Fan>("Fan");
    registry.add_system<Spinner>();
    registry.api().module("Wind", "Moves the air.").add("blow(strength)", "Speeds up every fan.", blow);
}

int main(int count, char** arguments) {
    return cli::main(std::vector<std::string>(arguments + 1, arguments + count), {std::cout, std::cerr, extend});
}
