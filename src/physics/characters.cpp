#include <Jolt/Physics/Collision/CastResult.h>

#include <Jolt/Physics/Collision/RayCast.h>

#include "osier/scene/dimensions.hpp"
#include "physics/nearest.hpp"
#include "physics/simulation.hpp"

// Characters move by Jolt's shape casts. Its CharacterVirtual would catch a box on the seams between level floors, take
// the top edge of a wall for a floor, and let a capsule climb twice its step.
namespace osier::physics {
namespace {

constexpr Vec3 up{0, 1, 0};

constexpr Vec3 level(Vec3 vector) { return {vector.x, 0, vector.z}; }

/// One character's move in one tick, in metres. Everything else has moved already.
class Walker {
public:
    struct Blow {
        const Body* other = nullptr;
        Vec3 point, normal;
    };

    Walker(const Simulation& simulation, const Body& body, const Gait& gait)
        : at(from_jolt(simulation.units(body.is_2d).in(body.pose.position))),
          simulation_(simulation),
          body_(body),
          gait_(gait),
          space_(*simulation.space(body.is_2d)),
          step_(gait.step_height / space_.units.per_metre),
          least_floor_y_(std::cos(to_radians(std::clamp(gait.max_slope_deg, 1.0f, 89.0f)))) {}

    [[nodiscard]] bool is_floor(Vec3 normal) const { return !gait_.floating && normal.y >= least_floor_y_; }

    /// Goes along with its floor, as far as others let it.
    void ride(Vec3 shift, NodeId platform) {
        passed_ = platform;
        slide(shift, false);
        passed_ = {};
    }

    /// Out of what has moved into it. `rise` is how far up it is about to go.
    void recover(float rise) {
        for (int round = 0; round < 4; ++round) {
            const auto [blow, depth] = deepest_blow(rise);
            if (!blow.other) return;
            at = at + (is_floor(blow.normal) ? up * (depth / blow.normal.y) : blow.normal * depth);
            if (!is_floor(blow.normal)) blows.push_back(blow);
        }
    }

    void walk(Vec3 across) {
        const Vec3 start = at;
        const JPH::uint known = blows.size();
        slide(across, true);
        if (step_ > 0 && length(level(at - start) - across) > 1e-4f) climb(start, across, known);
        const float drop = length(across) * std::sqrt(1 - least_floor_y_ * least_floor_y_) / least_floor_y_;
        const float reach = gait_.snap_distance ? *gait_.snap_distance / space_.units.per_metre : step_ + 2 * drop;
        if (!floor) land(std::max(reach, 0.0f) + 4 * skin);
    }

    void fly(Vec3 motion) {
        if (gait_.floating) return slide(motion, false);
        if (motion.y > 0) slide(up * motion.y, false);
        slide(level(motion), true);
        if (motion.y > 0 || land(2 * skin - motion.y)) return;
        slide(up * motion.y, false);
        land(2 * skin);
    }

    Vec3 at;
    JPH::StaticArray<Blow, 64> blows;  ///< A move has fewer than ten parts, of five blows at most.
    std::optional<Blow> floor;

private:
    [[nodiscard]] JPH::TransformedShape own() const {
        return placed(*body_.shape, to_jolt(at), to_jolt(body_.pose.rotation));
    }
    [[nodiscard]] bool is_in_the_way(const Body& other) const {
        return other.id != passed_ && Simulation::can_collide(body_, other);
    }

    /// How far it has just come that way.
    [[nodiscard]] float risen(const Body& other, Vec3 way) const {
        return std::max(dot(other.to.position - other.from.position, way), 0.0f) / space_.units.per_metre;
    }

    /// Whether this is a one-way platform that it didn't come down on.
    [[nodiscard]] bool lets_through(const Body& other, JPH::SubShapeID part, Vec3 normal, float depth) const {
        if (!other.has_one_way || (other.shape->GetSubShapeUserData(part) & one_way_bit) == 0) return false;

        return body_.walk.dropping || dot(normal, rotate(other.pose.rotation, up)) < 0.5f ||
               depth > touching_gap + risen(other, normal);
    }

    [[nodiscard]] std::pair<Blow, float> deepest_blow(float rise) const {
        std::pair<Blow, float> worst{{}, skin / 2};
        for (const std::uint32_t index :
             space_.near(grown(own().GetWorldSpaceBounds(), skin), {Layer::fixed, Layer::moving})) {
            const Body& other = simulation_.at(index);
            if (!is_in_the_way(other)) continue;
            collide(own(), simulation_.solid_of(other), skin, [&](const JPH::CollideShapeResult& hit) {
                const Vec3 normal = space_.units.direction(-hit.mPenetrationAxis);
                // A free body can hold it up, but not push it.
                if (hit.mPenetrationDepth + skin > worst.second && (!other.traits.is_free() || is_floor(normal)) &&
                    !lets_through(other, hit.mSubShapeID2, rise > risen(other, up) ? Vec3{} : normal,
                                  hit.mPenetrationDepth))
                    worst = {{&other, from_jolt(hit.mContactPointOn2), normal}, hit.mPenetrationDepth + skin};
            });
        }
        return worst;
    }

    /// Moves until it is a skin from something, and leaves in `motion` what it didn't go.
    std::optional<Blow> advance(Vec3& motion) {
        const float distance = length(motion), reach = distance + skin;
        if (distance < 1e-6f) return std::nullopt;
        const Vec3 way = motion * (1 / distance);
        const auto normal_of = [&](const JPH::ShapeCastResult& hit) {
            return space_.units.direction(-hit.mPenetrationAxis);
        };
        const auto stops_it = [&](const JPH::ShapeCastResult& hit, std::uint32_t index) {
            return dot(normal_of(hit), way) < -1e-3f &&
                   !lets_through(simulation_.at(index), hit.mSubShapeID2, normal_of(hit), hit.mPenetrationDepth);
        };
        Nearest<JPH::CastShapeCollector> nearest(space_, std::cref(stops_it));
        JPH::ShapeCastSettings settings;
        settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
        space_.system.GetNarrowPhaseQueryNoLock().CastShape(
            {body_.shape, JPH::Vec3::sOne(), own().GetCenterOfMassTransform(), to_jolt(way * reach)}, settings,
            to_jolt(at), nearest, Layers{Layer::fixed, Layer::moving}, {},
            BodiesThat([&](std::uint32_t index) { return is_in_the_way(simulation_.at(index)); }));
        const std::optional<Blow> blow = nearest.best.transform([&](const JPH::ShapeCastResult& hit) {
            return Blow{&simulation_.at(nearest.node), at + from_jolt(hit.mContactPointOn2), normal_of(hit)};
        });
        const float gone =
            blow ? std::clamp(nearest.fraction * reach + skin / dot(blow->normal, way), 0.0f, distance) : distance;
        at = at + way * gone;
        motion = way * (distance - gone);
        return blow;
    }

    /// If it `is_level`, it keeps its pace up a floor, and nothing steeper lifts or lowers it.
    void slide(Vec3 motion, bool is_level) {
        Vec3 last;
        for (int round = 0; round < 5; ++round) {
            const std::optional<Blow> blow = advance(motion);
            if (!blow) return;
            Vec3 normal = blow->normal;
            if (is_floor(normal) && (is_level || level(motion) == Vec3{})) {
                motion = level(motion) - up * (dot(normal, level(motion)) / normal.y);
                continue;
            }
            blows.push_back(*blow);
            if (is_floor(-normal) && level(motion) == Vec3{}) return;
            if (is_level) std::tie(normal, motion) = std::pair(normalize(level(normal)), level(motion));
            motion = motion - normal * dot(motion, normal);
            if (const Vec3 crease = normalize(cross(last, normal)); dot(motion, last) < -1e-7f)
                motion = crease * dot(motion, crease);
            last = normal;
        }
    }

    /// What is beside the point that it met, if that is the edge of a step which it could climb.
    [[nodiscard]] Vec3 footing_at(const Blow& blow) const {
        if (is_floor(blow.normal) || blow.normal.y < 0.05f ||
            blow.point.y - own().GetWorldSpaceBounds().mMin.GetY() > step_)
            return blow.normal;
        const JPH::TransformedShape solid = simulation_.solid_of(*blow.other);
        const JPH::RRayCast ray(to_jolt(blow.point - normalize(level(blow.normal)) * (2 * skin) + up * touching_gap),
                                to_jolt(up * (-2 * touching_gap)));
        JPH::RayCastResult hit;
        return solid.CastRay(ray, hit) && hit.mFraction > 0 ? space_.units.direction(solid.GetWorldSpaceSurfaceNormal(
                                                                  hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)))
                                                            : blow.normal;
    }

    /// Whether faces that are each too steep hold it up between them.
    bool is_wedged() {
        const Vec3 start = at;
        const JPH::uint known = blows.size();
        slide(up * -touching_gap, false);
        const bool is_held = blows.size() > known + 1 && start.y - at.y < skin / 4;
        at = start;
        blows.resize(known);
        return is_held;
    }

    /// Goes down to a floor, if there is one within reach, and else stays.
    bool land(float reach) {
        const Vec3 start = at;
        Vec3 motion = up * -reach;
        floor.reset();
        std::optional<Blow> met = advance(motion);
        if (met) met->normal = footing_at(*met);
        if (met && !is_floor(met->normal) && is_wedged()) met->normal = up;
        if (met && is_floor(met->normal)) floor = met;
        // Rounding alone must not keep it moving.
        if (!floor || start.y - at.y < skin / 4) at = start;
        return floor.has_value();
    }

    /// Tries the same move again, a step higher, and keeps it if it gets further.
    void climb(Vec3 start, Vec3 across, JPH::uint blows_before) {
        const Vec3 plain = std::exchange(at, start);
        const auto met = blows;
        blows.resize(blows_before);
        const float ground =
            std::max(own().GetWorldSpaceBounds().mMin.GetY(), body_.walk.floor_point.y / space_.units.per_metre);
        Vec3 lift = up * (step_ + skin);
        advance(lift);
        slide(normalize(across) * std::max(length(across), 3 * skin), true);
        if (dot(at - plain, across) > 1e-3f * length(across) && land(at.y - start.y + 2 * skin) && floor &&
            floor->point.y - ground <= step_ + skin)
            return;
        at = plain;
        blows = met;
        floor.reset();
    }

    const Simulation& simulation_;
    const Body& body_;
    const Gait& gait_;
    const Space& space_;
    float step_, least_floor_y_;
    NodeId passed_;
};

/// Fills in all but `air_time`, and takes from `velocity` what it met.
void read_walk(const Walker& walker, Units units, Walk& walk, Vec3& velocity) {
    Footing& footing = walk.footing = {.air_time = walk.footing.air_time};
    walk.contacts.clear();
    const auto list = [&](const Walker::Blow& blow) {
        const auto is_same = [&](const Contact& known) {
            return known.other == blow.other->id && dot(known.normal, blow.normal) > 0.99f;
        };
        if (std::ranges::none_of(walk.contacts, is_same))
            walk.contacts.push_back({blow.other->id, units.out(to_jolt(blow.point)), blow.normal});
    };
    if (const std::optional<Walker::Blow>& floor = walker.floor) {
        footing = {.on_floor = true, .floor = floor->other->id, .floor_normal = floor->normal};
        walk.floor_point = units.out(to_jolt(floor->point));
        velocity.y = std::max(velocity.y, 0.0f);
        list(*floor);
    }
    for (const Walker::Blow& blow : walker.blows) {
        list(blow);
        if (walker.is_floor(blow.normal)) continue;
        if (walker.is_floor(-blow.normal)) {
            footing.on_ceiling = true;
            if (!blow.other->traits.is_free()) velocity.y = std::min(velocity.y, 0.0f);
            continue;
        }
        footing.on_wall = true;
        footing.wall_normal = blow.normal;
        const Vec3 wall = walker.is_floor(up) ? normalize(level(blow.normal)) : blow.normal;
        if (!blow.other->traits.is_free()) velocity = velocity - wall * std::min(dot(velocity, wall), 0.0f);
    }
    std::ranges::sort(walk.contacts, {}, [](const Contact& own) { return std::pair(own.other, own.normal.y); });
}

}  // namespace

void Simulation::press(const Body& body, const Contact& contact, JPH::Vec3Arg velocity, JPH::Vec3Arg gravity,
                       float force) {
    Body& other = *find(contact.other);
    if (!other.traits.is_free()) return;
    JPH::Body& pressed = jolt_of(other);
    if (contact.other == body.walk.footing.floor) {
        const float mass = body.shape->GetMassProperties().mMass * body.traits.density;
        if (pressed.IsActive())
            pressed.AddImpulse(gravity * (mass * tick_length_), units(body.is_2d).in(contact.point));
    } else if (const float gain = (velocity - pressed.GetLinearVelocity()).Dot(to_jolt(-contact.normal)); gain > 0) {
        const float needed = gain / std::max(pressed.GetMotionProperties()->GetInverseMass(), 1e-12f);
        space(body.is_2d)
            ->bodies()
            .AddImpulse(other.handle, to_jolt(-contact.normal) * std::min(needed, force * tick_length_));
    }
    write_velocity(other);
}

void Simulation::walk(Body& body, float dt) {
    Gait gait;
    Vec3 velocity;
    with_either<BasicCharacterBody>(world, body.id, [&](const auto& node) {
        gait = node;
        velocity = in_space(node.velocity);
    });
    Walk& walk = body.walk;
    const Units own = units(body.is_2d);
    if (!(own.in(velocity).Length() + own.in(walk.asked).Length() < 1e5f)) velocity = walk.asked = {};
    const JPH::Vec3 gravity = space(body.is_2d)->system.GetGravity() * (gait.floating ? 0 : gait.gravity_scale);
    const bool was_on_floor = walk.footing.on_floor;
    const bool is_grounded =
        was_on_floor && velocity.y <= 0 && walk.asked.y <= 0 && gravity.GetY() <= 0 && !gait.floating;

    // A shove is over once the game has set the velocity itself.
    if (level(velocity) != level(body.velocity) || walk.footing.on_wall) walk.shove = {};
    if (const Body* floor = is_grounded ? find(walk.footing.floor) : nullptr) {
        const float grip = std::sqrt(body.traits.friction * floor->traits.friction) * -own.out(gravity).y * dt;
        const Vec3 lost = length(walk.shove) > grip ? normalize(walk.shove) * grip : walk.shove;
        walk.shove = walk.shove - lost;
        velocity = velocity - lost;
    }

    Walker walker(*this, body, gait);
    const Vec3 start = walker.at;
    Vec3 carried;
    if (const Body* floor = find(walk.footing.floor); floor && floor->takes_part() && floor->from != floor->to) {
        const Vec3 on_it = rotate(conjugate(floor->from.rotation), walk.floor_point - floor->from.position);
        carried = floor->to.matrix().point(on_it) - walk.floor_point;
        walker.ride(from_jolt(own.in(carried)), floor->id);
        walk.floor_point = walk.floor_point + carried;
    }
    walker.recover(own.in(velocity).GetY() * dt);
    // The mean of its speeds before and after makes the height of a jump the same at any tick rate.
    const Vec3 gained = is_grounded ? Vec3{} : own.out(gravity) * dt;
    const JPH::Vec3 motion = own.in((velocity + walk.drift + gained * 0.5f) * dt + std::exchange(walk.asked, {}));
    if (is_grounded)
        walker.walk(level(from_jolt(motion)));
    else
        walker.fly(from_jolt(motion));
    velocity = velocity + gained;
    read_walk(walker, own, walk, velocity);
    if (was_on_floor && !walk.footing.on_floor) {
        walk.drift = level(carried) * (1 / dt);
        velocity.y += std::max(carried.y, 0.0f) / dt;
    }
    if (walk.footing.on_floor || walk.footing.on_wall) walk.drift = {};
    body.velocity = velocity;
    walk.footing.air_time = walk.footing.on_floor ? 0 : walk.footing.air_time + dt;
    if (walk.footing.on_floor || velocity.y > 0 ||
        walker.at.y < walk.dropping.value_or(0) / own.per_metre - 2 * touching_gap)
        walk.dropping.reset();

    if (body.is_2d)
        world.owned<CharacterBody2D>(body.id)->velocity = {velocity.x, velocity.y};
    else
        world.owned<CharacterBody3D>(body.id)->velocity = velocity;
    for (const Contact& contact : walk.contacts) {
        touch(body, contact, false);
        press(body, contact, motion / dt, gravity, gait.push_force);
    }
    body.from = body.to = body.pose;
    if (walker.at == start) return;
    body.pose.position = body.to.position = own.out(to_jolt(walker.at));
    for (const Touch& near : body.touches)
        if (const Body& other = *find(near.other); other.takes_part() && other.traits.is_free())
            space(body.is_2d)->bodies().ActivateBody(other.handle);
    wake_joined(body);
    put(body, body.pose);
}

}  // namespace osier::physics
