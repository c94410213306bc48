#include "effects/module.hpp"
#include "effects/particles/profile.hpp"
#include "osier/scene/api.hpp"
#include "osier/scene/fields.hpp"

namespace osier {

constexpr auto words_of(ParticleEmitter::SimMode) {
    using enum ParticleEmitter::SimMode;
    return std::to_array<Word<ParticleEmitter::SimMode>>(
        {{"default", project}, {"cpu", cpu}, {"hybrid", hybrid}, {"gpu", gpu}});
}

constexpr auto words_of(ParticleEmitter3D::RenderMode) {
    using enum ParticleEmitter3D::RenderMode;
    return std::to_array<Word<ParticleEmitter3D::RenderMode>>({{"point", point}, {"billboard", billboard}});
}

template <>
struct Codec<ParticleBurst> {
    static std::string name() { return "{time, count}"; }
    static bool decode(const Value& value, Decoder& decoder, ParticleBurst& output) {
        Record record(value, decoder, "a burst");
        record.read({"time"}, output.time);
        record.read({"count"}, output.count);
        return static_cast<bool>(record);
    }
    static Value encode(const ParticleBurst& input) {
        return Map{{"time", osier::encode(input.time)}, {"count", input.count}};
    }
};

template <>
struct Codec<ParticleParams> {
    static constexpr bool mixes = true;
    static std::string name() { return "float[]"; }
    static bool decode(const Value& value, Decoder& decoder, ParticleParams& output) {
        std::vector<float> values(std::from_range, value.components());
        if (const Map* entries = value.as<Map>()) {
            for (const Entry& entry : *entries) {
                const auto index =
                    parse_number<std::size_t>(std::string_view(entry.key).substr(entry.key.starts_with('p') ? 1 : 0));
                if (!index || *index >= ParticleParams::most) return decoder.reject(value, "keys from p0 to p63");
                values.resize(std::max(values.size(), *index + 1));
                osier::decode(entry.value, decoder, values[*index]);
            }
        } else if (values.empty() && !(value.as<double>() ? osier::decode(value, decoder, values.emplace_back())
                                                          : osier::decode(value, decoder, values))) {
            return false;
        }
        if (values.size() > ParticleParams::most) return decoder.reject(value, "at most 64 numbers");
        output.values = std::move(values);
        return true;
    }
    static Value encode(const ParticleParams& input) { return osier::encode(input.values); }
};

namespace {

void describe_emitter(const Fields::Members<ParticleEmitter>& field) {
    using E = ParticleEmitter;
    field("profile", &E::profile, "A `.ppart` file, or an object of its keys.");
    field("active", &E::active, "While it is false, none is born. Made true again, it starts a new cycle.");
    field("looping", &E::looping, "False emits for one cycle, and signals `finished` when the last has died.");
    field("prewarm", &E::prewarm, "If it loops, it starts as if it had been emitting for long.");
    field("spawn_rate", &E::spawn_rate, "Particles a second.", {.range = at_least(0)});
    field("duration", &E::duration, "Seconds in a cycle; 0 for the longest life.", {.range = at_least(0)});
    field("bursts", &E::bursts, "So many more at once, that many seconds into each cycle.");
    field("seed", &E::seed, "The same seed gives the same particles.");
    field("params", &E::params, "For `params[i]` in expressions.");
    field("sim_mode", &E::sim_mode, "`hybrid` and `gpu` fall back to `cpu`, with a warning.");
}

}  // namespace

static void describe(NodeType<ParticleEmitter2D>& described) {
    Fields type(described);
    type.is_a<Node2D>("Emits particles, of which it uses x and y.");
    describe_emitter(type.members<ParticleEmitter2D, ParticleEmitter>());
}

static void describe(NodeType<ParticleEmitter3D>& described) {
    Fields type(described);
    type.is_a<Node3D>("Emits particles.");
    describe_emitter(type.members<ParticleEmitter3D, ParticleEmitter>());
    type.members<ParticleEmitter3D>()("render_mode", &ParticleEmitter3D::render_mode,
                                      "With no texture, whether they are dots or squares.");
}

void add_emitter_types(Registry& registry) {
    registry.add_type<ParticleEmitter2D>("ParticleEmitter2D");
    registry.add_type<ParticleEmitter3D>("ParticleEmitter3D");
    registry.add_asset_checker<ParticleProfile>(".ppart");
    registry.api()
        .module("Particles", "Particle emitters.")
        .add("burst(emitter, count)", "Emits that many now, even if it is not active.",
             [](Call& call, NodeId emitter, int count) {
                 return burst_particles(call.world, emitter, static_cast<std::size_t>(std::max(count, 0)));
             })
        .add("restart(emitter)", "Removes its particles, and starts its time again.",
             [](Call& call, NodeId emitter) { return restart_particles(call.world, emitter); })
        .add("count(emitter)", "How many are alive.", [](Call& call, NodeId emitter) {
            return particle_count(call.world, emitter).transform([](std::size_t count) {
                return static_cast<int>(count);
            });
        });
}

}  // namespace osier
