#include "anim/bones/strand.hpp"

namespace osier {

void swing(BoneStrand& strand, const Affine3& to_world, const Swing& how, float dt) {
    std::vector<BoneStrand::Bead>& beads = strand.beads;
    if (strand.posed.size() < 2) return;
    const auto link = [&](std::size_t i) { return to_world.direction(strand.posed[i] - strand.posed[i - 1]); };
    const Vec3 root = to_world.point(strand.posed[0]);
    float reach = 0;
    for (std::size_t i = 1; i < strand.posed.size(); ++i) reach += length(link(i));

    // After a leap of many times its length it starts afresh, where it would otherwise crack like a whip.
    constexpr float leap = 16;
    if (beads.size() != strand.posed.size() || !(length(root - beads.back().position) <= leap * reach)) {
        beads.clear();
        for (const Vec3 point : strand.posed) beads.push_back({to_world.point(point)});
    }

    dt = std::min(dt, 0.1f);
    const auto left_after = [&](float share) { return std::pow(1 - std::clamp(share, 0.0f, 1.0f), dt * 60); };
    const float speed_kept = left_after(how.damping), distance_kept = left_after(how.stiffness);
    for (const auto& [bead, posed] : std::views::zip(beads, strand.posed)) {
        bead.before = bead.position;
        const Vec3 moved = bead.position + (bead.velocity * speed_kept + how.gravity * dt) * dt;
        bead.position = mix(to_world.point(posed), moved, distance_kept);
    }
    beads[0].position = root;

    // Both ends of a link give way, so that weight passes up the chain. Only the last pass, from the root, is exact.
    const int passes = std::clamp(how.iterations, 1, 64);
    for (int pass = 0; pass <= passes; ++pass) {
        for (std::size_t i = 1; i < beads.size(); ++i) {
            const Vec3 span = beads[i].position - beads[i - 1].position;
            const Vec3 excess = span - (span == Vec3{} ? link(i) : normalize(span) * length(link(i)));
            const float upper_share = i == 1 || pass == passes ? 0 : 0.5f;
            beads[i - 1].position = beads[i - 1].position + excess * upper_share;
            beads[i].position = beads[i].position - excess * (1 - upper_share);
            // It goes round what is in the way, keeping its length.
            for (int round = 0; how.cleared && round < (pass == passes ? 4 : 1); ++round) {
                const Vec3 clear = how.cleared(beads[i].position);
                if (clear == beads[i].position) break;
                beads[i].position = beads[i - 1].position + normalize(clear - beads[i - 1].position) * length(link(i));
            }
        }
        if (pass + 1 != passes) continue;
        // The exact pass only ever pulls on the lower bead, so it would add energy if it counted as motion.
        for (BoneStrand::Bead& bead : beads) bead.velocity = (bead.position - bead.before) * (1 / dt);
    }
}

}  // namespace osier
