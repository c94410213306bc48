#include "osier/physics/fluid.hpp"
#include "osier/scene/dimensions.hpp"
#include "physics/module.hpp"

namespace osier::physics {
namespace {

template <class Place>
Vec3 force_of(const BasicForceEmitter<Place>& emitter, Vec3 offset) {
    const float out = length(offset) / emitter.radius;
    const float size = emitter.strength * (emitter.falloff > 0 ? std::pow(1 - out, emitter.falloff) : 1);
    const auto way = [](Vec3 vector, Vec3 otherwise) { return length(vector) > 1e-4f ? normalize(vector) : otherwise; };
    const auto vector = [&](std::size_t index) {
        return in_space(emitter.vectors[std::min(index, emitter.vectors.size() - 1)]);
    };
    switch (emitter.profile) {
        case ForceProfile::lift: return {0, size, 0};
        case ForceProfile::explosion: return way(offset, {0, 1, 0}) * size;
        case ForceProfile::current: return (emitter.vectors.empty() ? Vec3{1, 0, 0} : vector(0)) * size;
        case ForceProfile::vortex: {
            constexpr float pull = 0.35f;
            const Vec3 axis = emitter.is_3d ? Vec3{0, -1, 0} : Vec3{0, 0, 1};
            const Vec3 outward = way(offset - axis * dot(offset, axis), {1, 0, 0});
            return (cross(axis, outward) - outward * pull) * size;
        }
        default: break;
    }
    if (emitter.vectors.empty()) return {};
    const float place = out * static_cast<float>(emitter.vectors.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    return mix(vector(index), vector(index + 1), place - std::floor(place)) * emitter.strength;
}

/// Pushes the rigid bodies around each emitter that is at work, before each tick.
class Emitters final : public System {
public:
    explicit Emitters(World& world) : world_(world) {
        watch_both<BasicForceEmitter>(world, state_.changed, Change::edited);
    }

    void run(Phase phase, double dt) override {
        if (phase != Phase::fixed && phase != Phase::input) return;
        state_.changed.drain([&](NodeId id) {
            bool is_on = false;
            with_either<BasicForceEmitter>(world_, id, [&](const auto& node) { is_on = node.enabled; });
            if (is_on)
                state_.ages.try_emplace(id, 0);
            else
                state_.ages.erase(id);
        });
        if (phase == Phase::fixed) stirs.clear();
        for (auto& [id, age] : state_.ages) {
            if (phase != Phase::fixed || world_.is_suspended(id)) continue;
            with_either<BasicForceEmitter>(world_, id, [&](const auto& node) {
                const bool is_spent = (node.pulse && age > 0) || (node.duration > 0 && age + 1e-6 >= node.duration);
                if (!is_spent && node.affect_bodies) push(id, node, static_cast<float>(dt));
                if (!is_spent && node.affect_water)
                    stirs.push_back({id, node, Point(world_.world_position(id), !node.is_3d), node.radius,
                                     node.strength, age == 0});
            });
            age += dt;
        }
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override {
        for (const auto& [id, age] : state_.ages) hasher.add(id), hasher.add(age);
    }

    std::vector<Stir> stirs;  ///< They affect only what is drawn.

private:
    struct State {
        ChangeList changed;
        std::map<NodeId, double> ages;  ///< Seconds since each was enabled.
    };

    template <class Place>
    void push(NodeId id, const BasicForceEmitter<Place>& emitter, float dt) {
        const Point centre(world_.world_position(id), !emitter.is_3d);
        const bool is_impulse = emitter.pulse || emitter.profile == ForceProfile::explosion;
        find_free_bodies(world_, centre, emitter.radius, reached_);
        for (const NodeId other : reached_) {
            const Vec3 offset = world_.world_position(other) - centre.xyz;
            if (const auto* body = world_.get<BasicRigidBody<Place>>(other);
                body && body->meets(emitter) && length(offset) < emitter.radius)
                std::ignore = impulse(world_, other, force_of(emitter, offset) * (is_impulse ? 1 : dt));
        }
    }

    World& world_;
    State state_;
    std::vector<NodeId> reached_;
};

}  // namespace

std::span<const Stir> stirs(const World& world) { return world.system<Emitters>().stirs; }

void add_emitter_system(Registry& registry) { registry.add_system<Emitters>(); }

}  // namespace osier::physics
