#pragma once

#include "anim/bones/controls.hpp"

namespace osier {

/// As the fields of a PhysicsBoneChain.
struct Swing {
    Vec3 gravity;
    float damping = 0, stiffness = 0;
    int iterations = 1;
};

/// One tick of `dt` seconds. The first bead is pinned to its bone, and the others keep their distances.
void swing(BoneStrand& strand, const Affine3& to_world, const Swing& how, float dt);

}  // namespace osier
