#include "osier/scene/api.hpp"

#include "osier/physics/physics.hpp"
#include "osier/scene/dimensions.hpp"
#include "physics/module.hpp"

namespace osier {
namespace {

struct FilterRecord : physics::Filter {};
/// A list of what to ignore, or a record.
struct AnyFilter : FilterRecord {};

struct HitRecord {
    EntityId entity;
    NodeId node;
    Vector point, normal;
    float distance = 0;
};
struct ContactRecord {
    EntityId entity;
    NodeId node;
    Vector point, normal;
};
struct GroundRecord : ContactRecord {
    float angle = 0;
    bool walkable = false;
};

void describe(RecordType<FilterRecord>& record) {
    record.named("PhysicsFilter")
        .member("ignore?", &FilterRecord::ignore)
        .member("layers?", &FilterRecord::layers)
        .member("mask?", &FilterRecord::mask)
        .member("areas?", &FilterRecord::areas);
}

template <class T>
RecordType<T>& describe_place(RecordType<T>& record, std::string name) {
    return record.named(std::move(name))
        .member("entity", &T::entity)
        .member("node", &T::node)
        .member("point", &T::point)
        .member("normal", &T::normal);
}
void describe(RecordType<HitRecord>& record) { describe_place(record, "Hit").member("distance", &HitRecord::distance); }
void describe(RecordType<ContactRecord>& record) { describe_place(record, "Contact"); }
void describe(RecordType<GroundRecord>& record) {
    describe_place(record, "Ground").member("angle", &GroundRecord::angle).member("walkable", &GroundRecord::walkable);
}

}  // namespace

template <>
struct Codec<AnyFilter> {
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {osier::api_type<std::vector<NodeId>>(), osier::api_type<FilterRecord>()}};
    }
    static bool decode(const Value& value, Decoder& decoder, AnyFilter& output) {
        return value.as<List>() ? osier::decode(value, decoder, output.ignore)
                                : osier::decode<FilterRecord>(value, decoder, output);
    }
};

namespace physics {
namespace {

using MaybeHit = std::optional<HitRecord>;
using Ids = std::vector<EntityId>;

Point point_of(Vector vector) { return {vector.xyz, vector.is_2d}; }

MaybeHit record_of(const std::optional<Hit>& hit, Vector like) {
    return hit.transform([&](const Hit& own) {
        return HitRecord{{own.body}, own.body, like.with(own.point), like.with(own.normal), own.distance};
    });
}

Ids ids_of(const std::vector<NodeId>& nodes) {
    return {std::from_range, std::views::transform(nodes, [](NodeId id) { return EntityId{id}; })};
}

/// A shape and its rotation, as they are written in the dimension of `place`.
Result<std::pair<Shape, Quat>> read_probe(Call& call, Vector place, std::size_t rotation_index) {
    const auto read = [&](auto shape, auto rotation) -> Result<std::pair<Shape, Quat>> {
        if (!call.read(0, shape) || !call.read(rotation_index, rotation)) return fail(call.result);
        return std::pair<Shape, Quat>(shape, rotation ? in_space(*rotation) : Quat{});
    };
    return place.is_2d ? read(Shape2D(), std::optional<float>()) : read(Shape3D(), std::optional<Quat>());
}

Result<MaybeHit> sweep(Call& call, const Shape& shape, Quat rotation, Vector origin, Vector direction,
                       NonNegative distance, const Filter& filter) {
    if (Point(direction.xyz, origin.is_2d).xyz == Vec3{})
        return fail(ErrorCode::bad_value, "'direction' takes a vector that isn't zero");
    const auto reach = static_cast<float>(std::min(distance.value, 1e30));
    if (shape.kind == Shape::Kind::sphere && shape.radius == 0)
        return record_of(raycast(call.world, point_of(origin), point_of(direction), reach, filter), origin);
    return cast(call.world, shape, point_of(origin), point_of(direction), reach, filter, rotation)
        .transform([&](const std::optional<Hit>& hit) { return record_of(hit, origin); });
}

Shape ball(NonNegative radius) { return Shape::sphere(static_cast<float>(std::min(radius.value, 1e9))); }

Result<std::vector<ContactRecord>> contact_records(Call& call, Target body) {
    return contacts(call.world, body).transform([&](const std::vector<Contact>& found) {
        const bool is_2d = !call.world.is_3d(body);
        return std::vector(std::from_range, std::views::transform(found, [&](const Contact& own) {
                               return ContactRecord{{own.other}, own.other, {own.point, is_2d}, {own.normal, is_2d}};
                           }));
    });
}

Result<std::optional<GroundRecord>> ground(Call& call, Target body, NonNegative max_angle) {
    return contact_records(call, body)
        .transform([&](const std::vector<ContactRecord>& found) -> std::optional<GroundRecord> {
            const auto best =
                std::ranges::max_element(found, {}, [](const ContactRecord& own) { return own.normal.xyz.y; });
            if (best == found.end() || best->normal.xyz.y < 0.01f) return std::nullopt;
            const Vec3 normal = best->normal.xyz;
            const float angle = to_degrees(std::atan2(std::hypot(normal.x, normal.z), normal.y));
            return GroundRecord{*best, angle, angle <= max_angle.value + 0.01};
        });
}

void add_queries(ApiModule& module) {
    module
        .add("raycast(origin, direction, distance, filter = {})",
             "The nearest hit, or nil. `filter` lists what to ignore, or is a record.",
             [](Call& call, Vector origin, Vector direction, NonNegative distance, const AnyFilter& filter) {
                 return sweep(call, ball({}), {}, origin, direction, distance, filter);
             })
        .canonical(Receiver::engine)
        .add("sphereCast(origin, direction, distance, radius, filter = {})", "The same for a ball, or in 2D a circle.",
             [](Call& call, Vector origin, Vector direction, NonNegative distance, NonNegative radius,
                const AnyFilter& filter) { return sweep(call, ball(radius), {}, origin, direction, distance, filter); })
        .canonical(Receiver::engine)
        .add("shapeCast(shape, origin, direction, distance, filter = {}, rotation)",
             "The same for a shape, as a CollisionShape takes it. The rotation is a quaternion, or in 2D radians.",
             [](Call& call, const Value&, Vector origin, Vector direction, NonNegative distance,
                const AnyFilter& filter, const std::optional<Value>&) {
                 return read_probe(call, origin, 5).and_then([&](const auto& probe) {
                     return sweep(call, probe.first, probe.second, origin, direction, distance, filter);
                 });
             })
        .add("overlap(center, radius, filter = {})", "The ids of all that a ball touches.",
             [](Call& call, Vector centre, NonNegative radius, const AnyFilter& filter) {
                 return overlap(call.world, ball({std::max(radius.value, 1e-4)}), point_of(centre), filter)
                     .transform(ids_of);
             })
        .canonical(Receiver::engine)
        .add("overlapShape(shape, center, filter = {}, rotation)", "The same for a shape.",
             [](Call& call, const Value&, Vector centre, const AnyFilter& filter, const std::optional<Value>&) {
                 return read_probe(call, centre, 3).and_then([&](const auto& probe) {
                     return overlap(call.world, probe.first, point_of(centre), filter, probe.second).transform(ids_of);
                 });
             })
        .add("contacts(body)", "What it touches; for a character, what it met in its last move. Normals face the body.",
             contact_records)
        .add("ground(body, maxAngle = 45)", "The most level of those that are under it, or nil. Angles are in degrees.",
             ground);
}

void add_motion(ApiModule& module) {
    module
        .add("impulse(body, amount, point)",
             "Adds this over its mass to its velocity. At a point of the world, it turns it too.",
             [](Call& call, Target body, Vector amount, std::optional<Vector> at) {
                 return impulse(call.world, body, point_of(amount), at.transform(point_of));
             })
        .canonical(Receiver::node)
        .alias("knockback")
        .canonical(Receiver::node)
        .add("force(body, amount, delta)",
             "An impulse of this for `delta` seconds, by default a tick. Outside `FixedUpdate`, the clock scales it.",
             [](Call& call, Target body, Vector amount, std::optional<NonNegative> delta) {
                 const SceneClock& clock = call.world.clock();
                 const double seconds =
                     (delta ? delta->value : clock.tick) * (is_ticking(call.world) ? 1 : clock.rate());
                 return impulse(call.world, body, amount.xyz * static_cast<float>(std::min(seconds, 1e15)));
             })
        .canonical(Receiver::node)
        .add("launch(body, velocity)", "Replaces its velocity.",
             [](Call& call, Target body, Vector velocity) { return launch(call.world, body, point_of(velocity)); })
        .canonical(Receiver::node)
        .add("explosion(center, radius, strength, filter = {})",
             "An impulse outward, which fades to nothing at the radius. Returns the ids of all that it reached.",
             [](Call& call, Vector centre, Positive radius, float strength, const AnyFilter& filter) {
                 return explode(call.world, point_of(centre), ball({radius.value}).radius, strength, filter)
                     .transform(ids_of);
             })
        .canonical(Receiver::engine)
        .add("move(character, displacement)", "Adds to its next tick's move, leaving its velocity alone.",
             [](Call& call, Target character, Vector displacement) {
                 return move(call.world, character, point_of(displacement));
             })
        .add("teleport(node, position)",
             "Puts it at a point of the world, with no interpolation, and pushing nothing on the way.",
             [](Call& call, Target node, Vector position) { return teleport(call.world, node, point_of(position)); })
        .add("gravity(gravity)", "Sets it if it is given, and returns it. It is in metres, in 2D too.",
             [](Call& call, std::optional<Vector> gravity) -> Result<Vec3> {
                 if (gravity && !(length(gravity->xyz) <= 1e6f))
                     return fail(ErrorCode::bad_value, "'gravity' is too large");
                 if (gravity) set_gravity(call.world, gravity->xyz);
                 return settings(call.world).gravity;
             });
}

void add_listeners(ApiModule& module) {
    const auto listen = [](const char* signal) {
        return [signal](Call& call, Target body, const Listener& listener) {
            const auto with_id = [listener](std::span<const Value> given) {
                List arguments(std::from_range, given);
                if (!given.empty() && given[0].as<NodeId>()) arguments[0] = encode(EntityId{*given[0].as<NodeId>()});
                listener(arguments);
            };
            return contacts(call.world, body).and_then([&](const auto&) {
                return call.world.events().connect(signal, with_id, {body, call.caller.owner});
            });
        };
    };
    module
        .add("onCollisionEnter(body, listener)", "It is given the other's id, and the normal toward the body.",
             listen("collision_entered"))
        .add("onCollisionStay(body, listener)", "Likewise, in each later frame that has a tick.",
             listen("collision_stayed"))
        .add("onCollisionExit(body, listener)", "Likewise, as they part.", listen("collision_exited"));
}

void add_methods(ApiModule& nodes) {
    const auto part = [](auto member) {
        return [member](Call& call, NodeId node) {
            return footing(call.world, node).transform([&](const Footing& own) { return own.*member; });
        };
    };
    const auto normal = [](bool Footing::* has, Vec3 Footing::* member) {
        return [=](Call& call, NodeId node) {
            return footing(call.world, node).transform([&](const Footing& own) {
                return own.*has ? std::optional(Vector{own.*member, !call.world.is_3d(node)}) : std::nullopt;
            });
        };
    };
    nodes.add("isOnFloor(self)", "Of a character, as of its last tick.", part(&Footing::on_floor))
        .add("isOnWall(self)", "Likewise.", part(&Footing::on_wall))
        .add("isOnCeiling(self)", "Likewise.", part(&Footing::on_ceiling))
        .add("floorNormal(self)", "Or nil.", normal(&Footing::on_floor, &Footing::floor_normal))
        .add("wallNormal(self)", "Or nil.", normal(&Footing::on_wall, &Footing::wall_normal))
        .add("airTime(self)", "Seconds since a character was on a floor.", part(&Footing::air_time))
        .add("dropThrough(self)", "Lets a character fall through the one-way platform that it is on.",
             [](Call& call, NodeId node) { return drop_through(call.world, node); })
        .add("teleport(self, position)", "As `Physics.teleport`.",
             [](Call& call, NodeId node, Vector position) { return teleport(call.world, node, point_of(position)); })
        .add("isSleeping(self)", "Whether it is a rigid body that has come to rest.",
             [](Call& call, NodeId node) { return is_asleep(call.world, node); })
        .add("overlapping(self)", "The bodies and areas that are in an area now.",
             [](Call& call, NodeId node) { return inside(call.world, node); });
}

}  // namespace

void add_api(Api& api) {
    ApiModule& module = api.module(
        "Physics", "In the world's space. A point of two numbers is in the 2D world, and one of three in the 3D one.");
    add_queries(module);
    add_motion(module);
    add_listeners(module);
    add_methods(api.module("Node"));
}

}  // namespace physics
}  // namespace osier
