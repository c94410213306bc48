#include "osier/scene/signals.hpp"

#include "physics/simulation.hpp"

namespace osier::physics {

void Simulation::tell(bool is_last_tick) {
    if (!world.events().has_listeners()) return notes_.clear();
    const auto send_contact = [&](std::string_view signal, NodeId node, NodeId other, Vec3 normal) {
        const std::array<Value, 2> arguments{other,
                                             find(node)->is_2d ? Value(Vec2{normal.x, normal.y}) : Value(normal)};
        if (const Result<void> queued = world.events().emit(signal, arguments, node); !queued)
            world.warn(node, "events were dropped: " + queued.error().message);
    };
    const auto send_pair = [&](std::string_view signal, std::string_view global, NodeId node, NodeId other) {
        send_signal(world, node, signal, std::array<Value, 2>{node, other}, global);
    };

    std::ranges::sort(notes_, {}, [](const Note& note) { return std::tuple(note.kind, note.node, note.other); });
    for (const auto& [kind, node, other, normal] : notes_) {
        switch (kind) {
            case Note::Kind::touched:
                send_contact("collision_entered", node, other, normal);
                send_pair("collided", "Collided", node, other);
                break;
            case Note::Kind::entered: send_pair("entered", "Entered", node, other); break;
            case Note::Kind::left: send_pair("exited", "Exited", node, other); break;
            default: send_contact("collision_exited", node, other, normal);
        }
    }
    notes_.clear();
    if (!is_last_tick) return;

    for (const NodeId area : state_.areas)
        for (const Overlap& overlap : find(area)->overlaps)
            if (overlap.since != world.frame()) send_pair("occupied", "Occupied", area, overlap.other);
    for (const NodeId id : world.events().heard_nodes("collision_stayed"))
        if (const Body* body = find(id); body && body->traits.reports_contacts)
            for (const Touch& touch : body->touches)
                if (touch.since != world.frame() && find(touch.other)->traits.reports_contacts)
                    send_contact("collision_stayed", id, touch.other, touch.normal);
}

}  // namespace osier::physics
