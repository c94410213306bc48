#pragma once

#include "osier/draw/canvas.hpp"
#include "osier/effects/formula.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// What particles look like, and how they move: a `.ppart` file.
struct ParticleProfile {
    enum class SizeUnit : std::uint8_t { pixels, world };
    /// Of its formula.
    enum Input : std::uint8_t {
        life,
        lifetime,
        spawn_time,
        id,
        slot,
        random,                  ///< Four numbers from 0 to 1.
        emitter = random + 4,    ///< Its position at birth.
        rotation = emitter + 3,  ///< Likewise, as a quaternion.
        emitter_time = rotation + 4,
        frame_length,
        slot_count,
        input_count
    };
    enum Output : std::uint8_t { x, y, z, size, angle, alpha };

    float lifetime_min = 0.6f, lifetime_max = 1.4f;
    SizeUnit size_unit = SizeUnit::pixels;
    Color color_start, color_end{1, 0.4f, 0.1f, 0};
    Vec3 emissive;
    Handle<Image> texture;
    int columns = 1, rows = 1, frames = 1;
    float fps = 0;  ///< 0 plays the frames once in a particle's life.
    draw::Blend blend_mode = draw::Blend::mix;
    Formula formula;
};

/// A path, or an object of the file's keys.
OSIER_DECLARE_CODEC(Handle<ParticleProfile>, "profile");

struct ParticleBurst {
    float time = 0;  ///< Seconds into each cycle.
    int count = 0;
};

struct ParticleParams {
    static constexpr std::size_t most = 64;
    std::vector<float> values;
};

struct ParticleEmitter {
    static constexpr std::size_t most_particles = 262'144;  ///< Alive at once.
    enum class SimMode : std::uint8_t { project, cpu, hybrid, gpu };

    bool active = true;  ///< If not, those that are out live on.
    bool looping = true, prewarm = false;
    float spawn_rate = 256;
    float duration = 0;  ///< Of a cycle; 0 is the longest life.
    std::vector<ParticleBurst> bursts;
    int seed = 1;
    ParticleParams params;
    Handle<ParticleProfile> profile;
    SimMode sim_mode = SimMode::project;
};

struct ParticleEmitter2D : ParticleEmitter {};
struct ParticleEmitter3D : ParticleEmitter {
    enum class RenderMode : std::uint8_t { point, billboard };
    RenderMode render_mode = RenderMode::point;
};

// These fail for a node that is no emitter.
/// Emits that many in this frame, even if it is not active.
Result<void> burst_particles(World& world, NodeId emitter, std::size_t count);
/// Removes its particles, and starts its time again.
Result<void> restart_particles(World& world, NodeId emitter);
[[nodiscard]] Result<std::size_t> particle_count(World& world, NodeId emitter);

}  // namespace osier
