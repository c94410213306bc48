#include "anim/bound_clip.hpp"

namespace osier {
namespace {

Value resolve(const World& world, const BoundClip& bound, const Value& argument) {
    if (!argument.as<Symbol>()) return argument;
    const std::string_view path = *argument.text(), name = path.substr(0, path.find('.'));
    const auto object = std::ranges::find(bound.clip->objects, name, &ClipObject::name);
    const NodeId node = object == bound.clip->objects.end()
                            ? NodeId{}
                            : bound.objects[static_cast<std::size_t>(object - bound.clip->objects.begin())];
    if (!world.valid(node)) return {};
    return name == path ? Value(node) : world.get(node, path.substr(name.size() + 1)).value_or(Value{});
}

Result<void> queue_call(World& world, NodeId user, NodeId target, const std::string& name, const List& arguments) {
    const Scripts* scripts = world.scripts(target);
    if (!scripts || scripts->paths.empty() || !world.script_runner()) return {};
    const auto call = [&world, user, target, name](std::span<const Value> given) {
        if (const auto called = world.script_runner()->call(target, name, given); !called)
            world.warn(user, "call_method: " + called.error().message);
    };
    return world.events().post(call, arguments, {{target}});
}

}  // namespace

void fire_event(World& world, NodeId user, const BoundClip& bound, const ClipEvent& event) {
    const bool is_global = event.kind == ClipEvent::Kind::emit_signal;
    const NodeId target = is_global ? NodeId{} : bound.objects[event.object];
    if (!is_global && !world.valid(target)) return;
    List arguments;
    for (const Value& argument : event.arguments) arguments.push_back(resolve(world, bound, argument));
    Result<void> queued;
    if (event.kind == ClipEvent::Kind::set_var) {
        // It waits its turn, so that a method sees the variables of its own moment however long the frame is.
        const auto set = [&world, target, name = event.name](const Value& value) {
            world.set_script_variable(target, name, value);
        };
        queued = world.events().post(set, arguments, {{target}});
    } else {
        // A method is also a signal of its node, for C++ to hear.
        queued = world.events().emit(event.name, arguments, target);
        if (queued && !is_global) queued = queue_call(world, user, target, event.name, arguments);
        // Among many who play one clip, this tells whose event it is.
        if (queued && is_global) queued = world.events().emit(event.name, arguments, user);
    }
    if (!queued) world.warn(user, "events were dropped: " + queued.error().message);
}

void signal_ends(World& world, NodeId node, std::string_view name, bool loops, std::size_t ends) {
    if (ends == 0 || !world.events().has_listeners()) return;
    const Value argument(name);
    for (std::size_t i = 0; i < ends; ++i)
        send_signal(world, node, loops ? "clip_looped" : "clip_ended", std::span(&argument, 1));
}

}  // namespace osier
