#include "effects/particles/emission.hpp"

#include "osier/draw/pieces.hpp"

namespace osier {
namespace {

constexpr auto most = static_cast<double>(ParticleEmitter::most_particles);
constexpr int most_cycles = 256;  // In one frame.

double cycle_of(const Emission::Setting& setting) {
    return setting.node.duration > 0 ? setting.node.duration : setting.profile.lifetime_max;
}

/// About as many as can be alive at once.
std::size_t slots_for(const Emission::Setting& setting) {
    const double life = setting.profile.lifetime_max, cycle = cycle_of(setting);
    double count = std::ceil(setting.node.spawn_rate * (setting.node.looping ? life : std::min(life, cycle)));
    for (const ParticleBurst& burst : setting.node.bursts)
        count += std::max(burst.count, 0) * (setting.node.looping ? std::ceil(life / cycle) : 1);
    return static_cast<std::size_t>(count >= 1 ? std::min(count, most) : 1);
}

}  // namespace

void Emission::bear(const Setting& setting, Series series, std::size_t number, double after, double dt) {
    const auto id = static_cast<std::uint32_t>(number);
    Random dice{std::uint64_t{static_cast<std::uint32_t>(setting.node.seed)} << 32 | id};
    dice.state = dice.next() + std::to_underlying(series);
    Birth birth{.time = clock_.time + after, .id = id};
    for (float& random : birth.randoms) random = static_cast<float>(dice.next() >> 40) * 0x1p-24f;
    birth.lifetime = mix(setting.profile.lifetime_min, setting.profile.lifetime_max, birth.randoms[0]);
    if (birth.lifetime <= dt - after) return;
    const float share = dt > 0 ? static_cast<float>(after / dt) : 1;
    birth.pose = {
        mix(pose_.position, setting.pose.position, share),
        pose_.rotation == setting.pose.rotation ? pose_.rotation : slerp(pose_.rotation, setting.pose.rotation, share)};
    if (births_.size() < ParticleEmitter::most_particles)
        births_.push_back(birth);
    else
        has_overflowed_ = true;
}

void Emission::pass(const Setting& setting, double dt) {
    const ParticleEmitter& node = setting.node;
    const double cycle = cycle_of(setting), from = clock_.active_for, life = setting.profile.lifetime_max;
    // A cycle holds its start, and not its end.
    const double span = node.looping ? dt : std::min(dt, cycle * (1 - 1e-6) - from);
    if (node.spawn_rate > 0 && span >= 0) {
        const double rate = std::min<double>(node.spawn_rate, most / life);
        has_overflowed_ |= rate < node.spawn_rate;
        const double due = std::floor(clock_.owed + rate * (span + time_slack));
        const double dead = std::clamp(std::floor(clock_.owed + rate * (dt - life)) - 1, 0.0, due);
        clock_.born += static_cast<std::size_t>(std::fmod(dead, 0x1p32));
        for (std::size_t i = 0, count = static_cast<std::size_t>(std::min(due - dead, most + 2)); i < count; ++i)
            bear(setting, Series::steady, clock_.born++,
                 std::clamp((dead + static_cast<double>(i) + 1 - clock_.owed) / rate, 0.0, dt), dt);
        clock_.owed += rate * span - due;
    }
    pass_bursts(setting, dt);
    clock_.active_for += dt;
}

void Emission::pass_bursts(const Setting& setting, double dt) {
    const ParticleEmitter& node = setting.node;
    const double cycle = cycle_of(setting), from = clock_.active_for;
    const double earliest = std::max(from, from + dt - setting.profile.lifetime_max);
    const auto count_of = [](const ParticleBurst& burst) {
        return std::min(static_cast<std::size_t>(std::max(burst.count, 0)), ParticleEmitter::most_particles + 1);
    };
    std::size_t in_a_cycle = 0, before = 0;
    for (const ParticleBurst& burst : node.bursts) in_a_cycle += count_of(burst);
    for (const ParticleBurst& burst : node.bursts) {
        const double first = std::max(burst.time, 0.0f);
        double round = node.looping ? std::max(std::ceil((earliest - first) / cycle - time_slack), 0.0) : 0;
        for (int rounds = node.looping ? most_cycles : 1; rounds > 0; --rounds, ++round) {
            const double after = first + round * cycle - from;
            if (after < -time_slack || after >= dt - time_slack) break;
            const std::size_t number = static_cast<std::size_t>(std::fmod(round, 0x1p32)) * in_a_cycle + before;
            for (std::size_t i = 0; i < count_of(burst); ++i)
                bear(setting, Series::burst, number + i, std::max(after, 0.0), dt);
            if (has_overflowed_ && births_.size() == ParticleEmitter::most_particles) return;
        }
        before += count_of(burst);
    }
}

bool Emission::advance(const Setting& setting, double dt) {
    const ParticleEmitter& node = setting.node;
    slots_ = slots_for(setting);
    if (node.active) births_.reserve(slots_ + 2);
    if (!std::exchange(has_started_, true)) pose_ = setting.pose;
    if (!std::exchange(was_active_, node.active) && node.active && node.prewarm && node.looping) {
        pose_ = setting.pose;
        advance(setting, setting.profile.lifetime_max);
    }
    std::erase_if(births_, [end = clock_.time + dt](const Birth& birth) { return birth.time + birth.lifetime <= end; });
    is_busy_ |= node.active && clock_.active_for == 0;
    if (node.active)
        pass(setting, dt);
    else
        clock_.active_for = 0, clock_.owed = 1;
    for (; clock_.queued > 0; --clock_.queued) bear(setting, Series::queued, clock_.born_from_queue++, dt, dt);
    clock_.time += dt;
    frame_length_ = static_cast<float>(dt);
    pose_ = setting.pose;

    const bool has_more =
        node.active && (node.looping || (node.spawn_rate > 0 && clock_.active_for + time_slack < cycle_of(setting)) ||
                        std::ranges::any_of(node.bursts, [&](const ParticleBurst& burst) {
                            return burst.time + time_slack >= clock_.active_for;
                        }));
    const bool is_busy = has_more || !births_.empty();
    return std::exchange(is_busy_, is_busy) && !is_busy;
}

void Emission::evaluate(const ParticleEmitter& node, const ParticleProfile& profile,
                        std::vector<FormulaLanes>& registers, std::vector<draw::Particle>& particles) const {
    using P = ParticleProfile;
    const Formula& formula = profile.formula;
    particles.clear();
    particles.reserve(births_.capacity());
    registers.resize(std::max(registers.size(), formula.register_count()));
    registers[P::emitter_time].values.fill(static_cast<float>(clock_.time));
    registers[P::frame_length].values.fill(frame_length_);
    registers[P::slot_count].values.fill(static_cast<float>(slots_));
    const auto frames = static_cast<float>(profile.frames);

    for (std::size_t first = 0; first < births_.size(); first += FormulaLanes::count) {
        const std::size_t count = std::min(births_.size() - first, FormulaLanes::count);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const auto& [time, lifetime, id, randoms, pose] = births_[first + lane];
            const auto [position, rotation] = pose;
            const std::array<float, P::emitter_time> inputs{static_cast<float>(clock_.time - time),
                                                            lifetime,
                                                            static_cast<float>(time),
                                                            static_cast<float>(id & 0xFF'FFFF),
                                                            static_cast<float>(id % static_cast<std::uint32_t>(slots_)),
                                                            randoms[0],
                                                            randoms[1],
                                                            randoms[2],
                                                            randoms[3],
                                                            position.x,
                                                            position.y,
                                                            position.z,
                                                            rotation.x,
                                                            rotation.y,
                                                            rotation.z,
                                                            rotation.w};
            for (std::size_t input = 0; input < inputs.size(); ++input) registers[input].values[lane] = inputs[input];
        }
        FormulaJob{formula, node.params.values, registers}.run();
        for (std::size_t lane = 0; lane < count; ++lane) {
            const auto output = [&](P::Output which) { return registers[formula.outputs[which]].values[lane]; };
            const Vec3 position{output(P::x), output(P::y), output(P::z)};
            const float size = output(P::size), angle = output(P::angle), alpha = output(P::alpha);
            if (!(size > 0 && alpha > 0 && std::isfinite(dot(position, position) + size * size + angle + alpha)))
                continue;
            const float age = registers[P::life].values[lane], t = age / registers[P::lifetime].values[lane];
            const float frame = profile.fps > 0 ? std::fmod(age * profile.fps, frames) : t * frames;
            Color color = mix(profile.color_start, profile.color_end, t);
            color.a *= alpha;
            particles.push_back({position, size, angle,
                                 static_cast<std::uint32_t>(frame > 0 ? std::min(frame, frames - 1) : 0),
                                 draw::packed(color)});
        }
    }
}

}  // namespace osier
