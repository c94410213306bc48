#include "scene/api/modules.hpp"

namespace osier {

namespace {

struct ClockState {
    double scale = 1;
    bool paused = false;
};

void describe(RecordType<ClockState>& record) {
    record.named("ClockState").member("scale", &ClockState::scale).member("paused", &ClockState::paused);
}

Result<Connection> listen(Call& call, std::string_view name, const Callback& listener, NodeId node, bool once) {
    return call.world.events().connect(name, listener, {node, call.caller.owner, once});
}

/// Only what every language can be handed may be sent.
Result<void> emit(Call& call, const std::string& name, std::optional<List> given, std::optional<NodeId> node) {
    const auto too_much = [](std::string_view what, std::size_t most) {
        return fail(ErrorCode::over_limit, formatted("'arguments' takes at most {} {}", most, what));
    };
    List arguments = std::move(given).value_or(List{});
    if (arguments.size() > limits::event_arguments) return too_much("values", limits::event_arguments);
    call.subject = "arguments";
    std::size_t bytes = 0;
    for (Value& argument : arguments) {
        if (argument.text() && argument.text()->size() > limits::event_string_bytes)
            return too_much("bytes in a string", limits::event_string_bytes);
        if (!argument.text() && !argument.as<bool>() && !argument.as<NodeId>() && !argument.is_null()) {
            StrictDecoder decoder(call.world);
            Mixable numbers;
            if (!decode(argument, decoder, numbers)) {
                decoder.result = {};
                decoder.subject = "arguments";
                return decoder.reject(argument,
                                      "booleans, finite numbers, strings, vectors, quaternions, colours and nodes"),
                       decoder.result;
            }
            argument = numbers.value;
        }
        bytes += argument.text() ? argument.text()->size()
                                 : sizeof(double) * std::max<std::size_t>(argument.components().size(), 1);
    }
    if (bytes > limits::event_payload_bytes) return too_much("bytes in all", limits::event_payload_bytes);
    return call.world.events().emit(name, arguments, node.value_or(NodeId{}));
}

}  // namespace

void add_event_api(Api& api) {
    api.module("Connection", "A listener's place at an event.")
        .add("disconnect(self)", "Also drops what is queued for it.",
             [](Call& call, Connection connection) { call.world.events().disconnect(connection); })
        .add("isConnected(self)", "False once it is disconnected, used up, or its node is gone.",
             [](Call& call, Connection connection) { return call.world.events().is_connected(connection); });

    api.module("Events",
               "Queued events, delivered before `Update`. What is emitted from then on arrives in the next frame.")
        .add("on(name, listener)", "Hears a global event.",
             [](Call& call, const std::string& name, const Listener& listener) {
                 return listen(call, name, listener, {}, false);
             })
        .canonical(Receiver::engine)
        .add("once(name, listener)", "Hears it once.",
             [](Call& call, const std::string& name, const Listener& listener) {
                 return listen(call, name, listener, {}, true);
             })
        .canonical(Receiver::engine)
        .add("connect(node, name, listener)", "Hears a signal of one node.",
             [](Call& call, Target node, const std::string& name, const Listener& listener) {
                 return listen(call, name, listener, node, false);
             })
        .add("emit(name, arguments, node)",
             "Queues a call of each listener that there is now: the node's, or with none the global ones.", emit)
        .canonical(Receiver::engine)
        .canonical(Receiver::node)
        .add("disconnect(connection)", "Also drops what is queued for it.",
             [](Call& call, Connection connection) { call.world.events().disconnect(connection); })
        .canonical(Receiver::engine);

    api.module("Clock", "The scene's clock. A change of scene resets it.")
        .add("timeScale(scale)", "Sets the scale if one is given, and returns it.",
             [](Call& call, std::optional<NonNegative> scale) {
                 if (scale) call.world.clock().scale = scale->value;
                 return call.world.clock().scale;
             })
        .canonical(Receiver::engine)
        .add("pause()", "Stops time, but for nodes with `ignore_pause`. `Update` still runs, with a `dt` of 0.",
             [](Call& call) { call.world.clock().paused = true; })
        .canonical(Receiver::engine)
        .add("resume()", "Lets time go on.", [](Call& call) { call.world.clock().paused = false; })
        .canonical(Receiver::engine)
        .add("state()", "Its scale, and whether it is paused.",
             [](Call& call) { return ClockState{call.world.clock().scale, call.world.clock().paused}; });
}

}  // namespace osier
