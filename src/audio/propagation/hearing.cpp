#include "audio/propagation.hpp"
#include "audio/propagation/node_types.hpp"
#include "osier/audio/listener.hpp"

namespace osier::audio {
namespace {

struct Hearing final : StatelessSystem {
    explicit Hearing(World& world) { add_acoustic_geometry(world); }

    AudioSettings settings;
    std::array<Listener, 2> listeners;  ///< In 3D and in 2D.
};

}  // namespace

void begin_hearing(World&, double) {}

Arrival hear(World& world, const Emission& emission, Route&) {
    const Listener& listener = world.system<Hearing>().listeners[emission.is_flat ? 1 : 0];
    const Vec3 offset = emission.position - listener.position, way = normalize(offset);
    if (emission.is_flat)
        return {{std::clamp(dot(offset, listener.right) / listener.half_width, -1.0f, 1.0f), 0, 0}, length(offset)};
    return {{dot(way, listener.right), dot(way, listener.up), dot(way, listener.back)}, length(offset)};
}

Arrival hear_everywhere(World&, std::uint32_t) { return {}; }

bool hears_flat(World& world) {
    const auto& [deep, flat] = world.system<Hearing>().listeners;
    return flat.camera && !deep.camera;
}

void set_listener(World& world, const Listener& listener, const AudioEffects&) {
    world.system<Hearing>().listeners[listener.is_flat ? 1 : 0] = listener;
}

std::span<const Leg> traced_legs(const World&) { return {}; }

void configure_propagation(World& world, const AudioSettings& settings) { world.system<Hearing>().settings = settings; }

void register_propagation(Registry& registry) {
    add_acoustic_types(registry);
    registry.add_system<Hearing>();
}

}  // namespace osier::audio
