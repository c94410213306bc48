#include "audio/propagation/colouring.hpp"
#include "audio/propagation/ear.hpp"
#include "audio/propagation/node_types.hpp"
#include "osier/audio/acoustics.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier::audio {
namespace {

/// Seconds in which what is heard covers 63% of the way to what was last traced.
constexpr double route_easing_time = 0.06;

/// Keeps the time of propagation ticks, and knows the portals and the zones that reflect.
class Hearing final : public StatelessSystem {
public:
    explicit Hearing(World& world) : world_(world), deep_(world, false), flat_(world, true) {
        add_acoustic_geometry(world);
        watch_both<BasicAudioPortal>(world, changed_, Change::edited);
        watch_both<BasicAudioEffectZone>(world, changed_, Change::edited);
    }

    void run(Phase phase, double) override {
        if (phase == Phase::draw) changed_.drain([this](NodeId id) { take_change(id); });
    }

    void restore(const std::any&) override {
        are_ears_stale_ = true;
        detour_nodes_.clear();
        world_.list_all(changed_);
    }

    void begin_frame(double dt) {
        until_tick_ -= dt;
        const bool is_tick = until_tick_ <= time_slack;
        if (is_tick) {
            const double period = 1.0 / settings.propagation_tick_hz;
            until_tick_ = has_ticked_ ? std::max(until_tick_ + period, 0.0) : period;
            has_ticked_ = true;
            legs.clear();
            if (std::exchange(are_ears_stale_, false)) tell_ears();
        }
        const auto easing = static_cast<float>(1 - std::exp(-dt / route_easing_time));
        for (Ear* own : {&deep_, &flat_}) {
            own->legs = settings.debug_rays ? &legs : nullptr;
            own->begin_frame(settings, easing, is_tick);
        }
    }

    [[nodiscard]] Ear& ear(bool is_flat) { return is_flat ? flat_ : deep_; }

    AudioSettings settings;
    std::vector<Leg> legs;

private:
    void take_change(NodeId id) {
        bool makes_detours = false;
        with_either<BasicAudioPortal>(world_, id,
                                      [&](const auto& own) { makes_detours = own.active && !own.targets.empty(); });
        with_either<BasicAudioEffectZone>(world_, id,
                                          [&](const auto& own) { makes_detours = own.active && own.bounce; });
        are_ears_stale_ |= makes_detours ? detour_nodes_.insert(id).second : detour_nodes_.erase(id) > 0;
    }

    void tell_ears() {
        for (Ear* own : {&deep_, &flat_}) {
            own->portals.clear();
            own->has_bouncing_zones = false;
        }
        for (const NodeId id : detour_nodes_) {
            Ear& own = ear(!world_.is_3d(id));
            if (is_either<BasicAudioPortal>(world_, id))
                own.portals.push_back(id);
            else
                own.has_bouncing_zones = true;
        }
    }

    World& world_;
    Ear deep_, flat_;
    ChangeList changed_;
    std::set<NodeId> detour_nodes_;
    bool are_ears_stale_ = false, has_ticked_ = false;
    double until_tick_ = 0;  ///< Seconds.
};

}  // namespace

void begin_hearing(World& world, double dt) { world.system<Hearing>().begin_frame(dt); }

Arrival hear(World& world, const Emission& emission, Route& route) {
    return world.system<Hearing>().ear(emission.is_flat).hear(emission, route);
}

Arrival hear_everywhere(World& world, std::uint32_t layers) {
    Colouring colouring;
    add_effects(colouring, world.system<Hearing>().ear(hears_flat(world)).effects, layers);
    return {.dampening = colouring.dampening, .reverb = colouring.reverb, .echo = colouring.echo};
}

bool hears_flat(World& world) {
    Hearing& hearing = world.system<Hearing>();
    return hearing.ear(true).listener().camera && !hearing.ear(false).listener().camera;
}

std::uint64_t rays_cast(World& world) {
    Hearing& hearing = world.system<Hearing>();
    return hearing.ear(false).casts() + hearing.ear(true).casts();
}

void set_listener(World& world, const Listener& listener, const AudioEffects& effects) {
    Ear& ear = world.system<Hearing>().ear(listener.is_flat);
    ear.listener() = listener;
    ear.effects = effects;
}

std::span<const Leg> traced_legs(const World& world) { return world.system<Hearing>().legs; }

void configure_propagation(World& world, const AudioSettings& settings) { world.system<Hearing>().settings = settings; }

void register_propagation(Registry& registry) {
    add_acoustic_types(registry);
    registry.add_system<Hearing>();
}

}  // namespace osier::audio
