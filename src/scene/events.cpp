#include "osier/scene/world.hpp"

namespace osier {
namespace {

Result<void> check_name(std::string_view name) {
    if (!name.empty() && name.size() <= limits::event_name_bytes) return {};
    return fail(ErrorCode::bad_value, formatted("an event's name takes 1 to {} bytes", limits::event_name_bytes));
}

}  // namespace

std::size_t Events::capacity() const { return world_.limits().queued_events; }

bool Events::is_gone(NodeId node) const { return node && !world_.valid(node); }

std::unexpected<Error> Events::overflow() const {
    return fail(ErrorCode::over_limit, formatted("at most {} callbacks can be queued; see [limits] max_queued_events",
                                                 with_thousands(capacity())));
}

void Events::sweep() {
    std::vector<Connection> dead;
    for (const auto& [connection, subscription] : state_.subscriptions)
        if (is_gone(subscription.how.owner.node) || (is_gone(subscription.how.node) && subscription.queued == 0))
            dead.push_back(connection);
    for (const Connection connection : dead) disconnect(connection);
    state_.sweep_at = 2 * state_.subscriptions.size() + 64;
}

Result<Connection> Events::connect(std::string_view name, Callback listener, const Listening& how) {
    if (const auto named = check_name(name); !named) return fail(named);
    const std::size_t most = world_.limits().subscriptions;
    if (state_.subscriptions.size() >= std::min(state_.sweep_at, most)) sweep();
    if (state_.subscriptions.size() >= most)
        return fail(
            ErrorCode::over_limit,
            formatted("a world holds at most {} subscriptions; see [limits] max_subscriptions", with_thousands(most)));
    const auto connection = static_cast<Connection>(++state_.connections_made);
    state_.subscriptions[connection] = {std::string(name), std::move(listener), how};
    state_.by_topic.emplace(name, how.node, connection);
    state_.by_owner.emplace(how.owner, connection);
    return connection;
}

void Events::disconnect(Connection connection) {
    const auto entry = state_.subscriptions.extract(connection);
    if (!entry) return;
    state_.by_topic.erase({entry.mapped().name, entry.mapped().how.node, connection});
    state_.by_owner.erase({entry.mapped().how.owner, connection});
}

bool Events::is_connected(Connection connection) const {
    const auto found = state_.subscriptions.find(connection);
    return found != state_.subscriptions.end() && !is_gone(found->second.how.node) &&
           !is_gone(found->second.how.owner.node);
}

std::vector<NodeId> Events::heard_nodes(std::string_view name) const {
    std::vector<NodeId> nodes;
    for (auto next = state_.by_topic.lower_bound(std::tuple(name, NodeId{}, Connection{}));
         next != state_.by_topic.end() && std::get<0>(*next) == name; ++next)
        if (const NodeId node = std::get<1>(*next); world_.valid(node) && (nodes.empty() || nodes.back() != node))
            nodes.push_back(node);
    return nodes;
}

void Events::release(Owner owner) {
    for (auto next = state_.by_owner.lower_bound({owner, {}}); next != state_.by_owner.end() && next->first == owner;)
        disconnect((next++)->second);
}

Result<void> Events::emit(std::string_view name, std::span<const Value> arguments, NodeId node) {
    if (auto named = check_name(name); !named) return named;
    const auto topic = [&](std::uint64_t connection) { return std::tuple(name, node, Connection{connection}); };
    const std::ranges::subrange listeners(state_.by_topic.lower_bound(topic(0)),
                                          state_.by_topic.lower_bound(topic(~0ull)));
    if (listeners.empty()) return {};
    Queue& queue = state_.queue;
    if (queue.deliveries.size() + static_cast<std::size_t>(std::ranges::distance(listeners)) > capacity())
        return overflow();
    for (const Connection connection : std::views::elements<2>(listeners)) {
        ++state_.subscriptions.at(connection).queued;
        queue.deliveries.push_back(
            {.connection = connection, .first = queue.arguments.size(), .count = arguments.size()});
    }
    queue.arguments.append_range(arguments);
    return {};
}

Result<void> Events::post(const Callback& callback, std::span<const Value> arguments, const Posting& how) {
    Queue& queue = state_.queue;
    if (queue.deliveries.size() >= capacity()) return overflow();
    queue.deliveries.push_back({{}, callback, how, queue.arguments.size(), arguments.size()});
    queue.arguments.append_range(arguments);
    return {};
}

void Events::deliver_event(Connection connection, std::span<const Value> arguments) {
    const auto found = state_.subscriptions.find(connection);
    if (found == state_.subscriptions.end()) return;
    --found->second.queued;
    const Listening how = found->second.how;
    if (is_gone(how.owner.node) || world_.is_suspended(how.owner.node)) return;
    const Callback listener = found->second.listener;
    if (how.once) disconnect(connection);
    listener(arguments);
}

void Events::deliver() {
    if (!delivering_.deliveries.empty()) return;  // Called by a callback.
    std::swap(delivering_, state_.queue);
    for (const Delivery& delivery : delivering_.deliveries) {
        const auto arguments = std::span(delivering_.arguments).subspan(delivery.first, delivery.count);
        const auto& [owner, sender, ticket] = delivery.how;
        if (delivery.connection != Connection{})
            deliver_event(delivery.connection, arguments);
        else if (world_.is_suspended(owner.node))
            std::ignore = post(delivery.callback, arguments, delivery.how);
        else if (!is_gone(owner.node) && (!sender || sender->admits(ticket)))
            delivery.callback(arguments);
    }
    delivering_.deliveries.clear();
    delivering_.arguments.clear();
}

void Events::hash(Hasher& hasher) const {
    for (const auto& [connection, subscription] : state_.subscriptions) {
        hasher.add(connection);
        hasher.add_text(subscription.name);
        hasher.add(subscription.how.node);
        hasher.add(subscription.how.once);
    }
    for (const Delivery& delivery : state_.queue.deliveries) {
        hasher.add(delivery.connection);
        hasher.add(delivery.how.ticket);
    }
    for (const Value& argument : state_.queue.arguments) hasher.add_value(argument);
}

}  // namespace osier
