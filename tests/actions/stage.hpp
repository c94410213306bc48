#pragma once

#include "osier/actions/actions.hpp"
#include "support/game.hpp"

namespace osier::testing {

using enum OperationStatus;

/// Two 3D nodes at the origin, `A` and `B`, and a log that callbacks write to.
struct Stage : Game {
    explicit Stage(std::string_view more = "", ProjectSettings settings = {})
        : Game(formatted("[A] [Node3D/] [/A] [B] [Node3D/] [/B]\n{}", more), {}, {.threads = 1}, std::move(settings)),
          a((*this)["A"]),
          b((*this)["B"]) {}

    Operation play(const Action& action, Owner owner = {}) { return osier::play(world, action, owner); }
    Callback note(char letter) {
        return [this, letter] { log += letter; };
    }
    [[nodiscard]] float x(std::string_view path = "A") const { return position(path).x; }
    [[nodiscard]] Vec3 forward(std::string_view path = "A") const {
        return normalize(world.world_matrix((*this)[path]).direction({0, 0, -1}));
    }

    NodeId a, b;
    std::string log;
};

inline OperationStatus status_of(const Operation& operation) {
    EXPECT_TRUE(operation.state());
    return operation.state().value_or(OperationState{}).status;
}

inline std::string failure_of(const Operation& operation) {
    return operation.state().value_or(OperationState{}).error.value_or("");
}

}  // namespace osier::testing
