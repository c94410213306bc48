#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

/// Metres by which a surface may be off another's plane, and still be the same floor.
constexpr float level_slack = 0.025f;
/// Just over the metres at which Jolt begins a contact, so that one which has gone to sleep goes on.
constexpr float parting_gap = 0.0205f;
/// Metres a second, above which a body counts as sliding.
constexpr float sliding_speed = 0.05f;

auto place_of(auto& entries, NodeId other) {
    return std::ranges::lower_bound(entries, other, {}, [](const auto& entry) { return entry.other; });
}

auto* entry_of(auto& entries, NodeId other) {
    const auto place = place_of(entries, other);
    return place != entries.end() && place->other == other ? &*place : nullptr;
}

/// A hit between a free body and an anchored one.
struct Meeting {
    const Body &mover, &ground;
    Units units;
    JPH::Vec3 base, point, normal;  ///< The point is on the ground, and the normal out of it.
    JPH::Vec3 velocity;             ///< Relative to the ground.
    const JPH::CollideShapeResult::Face& face;

    [[nodiscard]] float height(JPH::Vec3Arg place, const Touch& over) const {
        return (place - units.in(over.point)).Dot(to_jolt(over.normal));
    }

    /// Whether this is the buried edge of a floor that is level with the one that it is sliding on.
    [[nodiscard]] bool is_seam(const Simulation& simulation) const {
        return !face.empty() && std::ranges::any_of(mover.touches, [&](const Touch& floor) {
            if (!simulation.find(floor.other)->traits.is_anchored()) return false;
            const JPH::Vec3 up = to_jolt(floor.normal), along = velocity - up * velocity.Dot(up);
            return normal.Dot(up) < 0.9999f && normal.Dot(along) < 0 && along.Length() > sliding_speed &&
                   std::abs(height(point, floor)) < level_slack &&
                   std::ranges::all_of(
                       face, [&](JPH::Vec3Arg corner) { return height(base + corner, floor) < level_slack; });
        });
    }

    /// A one-way platform holds what has only just come down on it, or was already standing there.
    [[nodiscard]] bool lands(float depth, float dt) const {
        if (normal.Dot(to_jolt(rotate(ground.pose.rotation, {0, 1, 0}))) < 0.5f) return false;
        const Touch* known = entry_of(mover.touches, ground.id);
        return depth < touching_gap + std::max(-velocity.Dot(normal), 0.0f) * dt ||
               (known && to_jolt(known->normal).Dot(normal) > 0.9f && std::abs(height(point, *known)) < level_slack &&
                velocity.Dot(normal) < sliding_speed);
    }
};

}  // namespace

bool Simulation::can_collide(const Body& first, const Body& second) {
    return first.traits.solid && second.traits.solid && first.traits.meets(second.traits) && first.id != second.id &&
           !std::ranges::contains(first.joined, second.id);
}

JPH::ValidateResult Simulation::OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                                  const JPH::CollideShapeResult& hit) {
    using enum JPH::ValidateResult;
    const Body &a = at(first.GetUserData()), &b = at(second.GetUserData());
    if (!can_collide(a, b)) return RejectAllContactsForThisBodyPair;
    if (a.traits.is_anchored() == b.traits.is_anchored() && !a.has_one_way && !b.has_one_way)
        return AcceptAllContactsForThisBodyPair;

    const JPH::Vec3 into_b = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 closing = first.GetLinearVelocity() - second.GetLinearVelocity();
    const Units own = units(a.is_2d);
    const auto is_refused = [&](const Meeting& meeting, const JPH::Body& ground, JPH::SubShapeID part) {
        return (meeting.ground.traits.is_anchored() && meeting.is_seam(*this)) ||
               (meeting.ground.has_one_way && (ground.GetShape()->GetSubShapeUserData(part) & one_way_bit) != 0 &&
                !meeting.lands(hit.mPenetrationDepth, tick_length_));
    };
    return is_refused({a, b, own, base, base + hit.mContactPointOn2, -into_b, closing, hit.mShape2Face}, second,
                      hit.mSubShapeID2) ||
                   is_refused({b, a, own, base, base + hit.mContactPointOn1, into_b, -closing, hit.mShape1Face}, first,
                              hit.mSubShapeID1)
               ? RejectContact
               : AcceptContact;
}

void Simulation::report(Report::Kind kind, const JPH::Body& first, const JPH::Body& second,
                        const JPH::ContactManifold& manifold) {
    const JPH::Vec3 point =
        first.IsDynamic() ? manifold.GetWorldSpaceContactPointOn2(0) : manifold.GetWorldSpaceContactPointOn1(0);
    const std::scoped_lock lock(reporting_);
    reports_.push_back({{first.GetID(), manifold.mSubShapeID1, second.GetID(), manifold.mSubShapeID2},
                        kind,
                        from_jolt(point),
                        from_jolt(manifold.mWorldSpaceNormal)});
}

void Simulation::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings&) {
    report(Report::Kind::began, first, second, manifold);
}

void Simulation::OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                                    const JPH::ContactManifold& manifold, JPH::ContactSettings&) {
    // Seams and one-way platforms need the plane that a body is moving over.
    if (first.IsDynamic() != second.IsDynamic() &&
        first.GetLinearVelocity().Length() + second.GetLinearVelocity().Length() > sliding_speed)
        report(Report::Kind::slid, first, second, manifold);
}

void Simulation::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    const std::scoped_lock lock(reporting_);
    reports_.push_back({pair, Report::Kind::ended});
}

void Simulation::take_reports(Space& space) {
    // Threads have added them in any order.
    std::ranges::sort(reports_, [](const Report& a, const Report& b) {
        const auto rest = [](const Report& own) { return std::tuple(own.kind, own.point.x, own.point.y, own.point.z); };
        return a.pair == b.pair ? rest(a) < rest(b) : a.pair < b.pair;
    });
    for (const Report& report : reports_) {
        const JPH::Body *first = space.find(report.pair.GetBody1ID()), *second = space.find(report.pair.GetBody2ID());
        if (!first || !second) continue;
        Body &a = *find(at(first->GetUserData()).id), &b = *find(at(second->GetUserData()).id);
        if (report.kind != Report::Kind::ended) {
            touch(b, {a.id, space.units.out(to_jolt(report.point)), space.units.direction(to_jolt(report.normal))},
                  true);
        } else if (Touch* own = entry_of(a.touches, b.id);
                   own && !space.system.WereBodiesInContact(a.handle, b.handle)) {
            own->is_watched = entry_of(b.touches, a.id)->is_watched = false;
        }
    }
    reports_.clear();
}

void Simulation::touch(Body& body, const Contact& contact, bool is_watched) {
    Body& other = *find(contact.other);
    for (const auto& [side, seen] : {std::pair(&body, contact), {&other, {body.id, contact.point, -contact.normal}}}) {
        const auto place = place_of(side->touches, seen.other);
        if (place != side->touches.end() && place->other == seen.other) {
            *place = {seen, is_watched, place->since};
            continue;
        }
        side->touches.insert(place, {seen, is_watched, world.frame()});
        if (body.traits.reports_contacts && other.traits.reports_contacts)
            notes_.push_back({Note::Kind::touched, side->id, seen.other, seen.normal});
    }
}

void Simulation::check_touches(Body& body) {
    std::erase_if(body.touches, [&](const Touch& touch) {
        if (touch.is_watched) return false;
        Body& other = *find(touch.other);
        if (body.takes_part() && other.takes_part() && can_collide(body, other) &&
            are_within(solid_of(body), solid_of(other), parting_gap))
            return false;
        other.touches.erase(place_of(other.touches, body.id));
        if (body.traits.reports_contacts && other.traits.reports_contacts)
            notes_.insert(notes_.end(), {{Note::Kind::parted, body.id, other.id, touch.normal},
                                         {Note::Kind::parted, other.id, body.id, -touch.normal}});
        return true;
    });
}

std::vector<Contact> Simulation::contacts_of(const Body& body) const {
    std::vector<Contact> found;
    const Space& own = *space(body.is_2d);
    const JPH::AABox bounds = grown(jolt_of(body).GetWorldSpaceBounds(), touching_gap);
    for (const std::uint32_t index : own.near(bounds, {Layer::fixed, Layer::moving})) {
        const Body& other = at(index);
        if (!can_collide(body, other)) continue;
        collide(solid_of(body), solid_of(other), touching_gap, [&](const JPH::CollideShapeResult& hit) {
            const Vec3 normal = own.units.direction(-hit.mPenetrationAxis);
            const bool is_passing =
                (other.shape->GetSubShapeUserData(hit.mSubShapeID2) & one_way_bit) != 0 &&
                (hit.mPenetrationDepth > touching_gap || dot(normal, rotate(other.pose.rotation, {0, 1, 0})) < 0.5f);
            const auto is_same = [&](const Contact& known) {
                return known.other == other.id && dot(known.normal, normal) > 0.99f;
            };
            if (!is_passing && std::ranges::none_of(found, is_same))
                found.push_back({other.id, own.units.out(hit.mContactPointOn2), normal});
        });
    }
    return found;
}

void Simulation::find_overlaps(const Body& body, std::vector<NodeId>& found) const {
    found.clear();
    if (!body.takes_part() || body.traits.role > Role::area) return;
    const auto sees = [](const Traits& area, const Traits& other) {
        return area.role == Role::area && (other.role != Role::fixed || area.sees_static) && other.reports_contacts;
    };
    const Layers layers =
        body.traits.role == Role::area ? Layers{Layer::fixed, Layer::moving, Layer::area} : Layers{Layer::area};
    for (const std::uint32_t index : space(body.is_2d)->near(jolt_of(body).GetWorldSpaceBounds(), layers)) {
        const Body& other = at(index);
        if (other.id == body.id || !body.traits.meets(other.traits) ||
            !(sees(body.traits, other.traits) || sees(other.traits, body.traits)))
            continue;
        // Either of the two may be the one that asks, and both must get the same answer.
        const bool is_first = body.id < other.id;
        if (are_within(solid_of(is_first ? body : other), solid_of(is_first ? other : body), 0))
            found.push_back(other.id);
    }
}

void Simulation::check_overlaps(Body& body) {
    std::vector<NodeId>& now = overlapping_;
    find_overlaps(body, now);
    const auto note = [&](Note::Kind kind, const Body& other) {
        if (body.traits.role == Role::area) notes_.push_back({kind, body.id, other.id});
        if (other.traits.role == Role::area) notes_.push_back({kind, other.id, body.id});
    };
    std::erase_if(body.overlaps, [&](const Overlap& overlap) {
        if (std::ranges::binary_search(now, overlap.other)) return false;
        Body& other = *find(overlap.other);
        other.overlaps.erase(place_of(other.overlaps, body.id));
        note(Note::Kind::left, other);
        return true;
    });
    for (const NodeId id : now) {
        if (entry_of(body.overlaps, id)) continue;
        Body& other = *find(id);
        body.overlaps.insert(place_of(body.overlaps, id), {id, world.frame()});
        other.overlaps.insert(place_of(other.overlaps, body.id), {body.id, world.frame()});
        note(Note::Kind::entered, other);
    }
}

}  // namespace osier::physics
