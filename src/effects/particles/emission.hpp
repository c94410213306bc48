#pragma once

#include "osier/draw/particles.hpp"
#include "osier/effects/particles.hpp"

namespace osier {

/// When one emitter's particles are born and die. Where each is follows from its birth alone.
class Emission {
public:
    struct Pose {
        Vec3 position;
        Quat rotation;
    };
    /// An emitter as it is now.
    struct Setting {
        const ParticleEmitter& node;
        const ParticleProfile& profile;
        Pose pose;
    };

    /// Returns whether it has just finished.
    bool advance(const Setting& setting, double dt);
    void queue(std::size_t count) { clock_.queued = std::min(clock_.queued + count, ParticleEmitter::most_particles); }
    /// Replaces `particles`. `registers` is scratch memory.
    void evaluate(const ParticleEmitter& node, const ParticleProfile& profile, std::vector<FormulaLanes>& registers,
                  std::vector<draw::Particle>& particles) const;

    [[nodiscard]] std::size_t count() const { return births_.size(); }
    [[nodiscard]] bool has_started() const { return has_started_; }
    /// Whether any was left unborn for want of room.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }
    void hash(Hasher& hasher) const { hasher.add(clock_); }

private:
    /// Each numbers its own particles, so that they don't depend on how time is cut into frames.
    enum class Series : std::uint8_t { steady, burst, queued };
    struct Birth {
        double time;
        float lifetime;
        std::uint32_t id;
        std::array<float, 4> randoms;
        Pose pose;
    };
    struct Clock {
        double time = 0;
        double active_for = 0;
        double owed = 1;  ///< One is born when this reaches 1.
        std::size_t born = 0, queued = 0, born_from_queue = 0;
    };

    /// Both emit for the next `dt` seconds.
    void pass(const Setting& setting, double dt);
    void pass_bursts(const Setting& setting, double dt);
    void bear(const Setting& setting, Series series, std::size_t number, double after, double dt);

    Clock clock_;
    std::vector<Birth> births_;
    Pose pose_;  ///< At `clock_.time`.
    std::size_t slots_ = 1;
    float frame_length_ = 0;
    bool has_started_ = false, was_active_ = false, is_busy_ = false, has_overflowed_ = false;
};

}  // namespace osier
