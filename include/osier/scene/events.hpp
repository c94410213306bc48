#pragma once

#include <map>
#include <set>

#include "osier/core/hash.hpp"
#include "osier/scene/owner.hpp"

namespace osier {

class World;

enum class Connection : std::uint64_t {};

struct Listening {
    NodeId node;  ///< Hears that node's signal, and not the global event.
    Owner owner;
    bool once = false;
};

/// The one queue of events and callbacks, which are delivered in the order queued at one point of the frame.
class Events {
public:
    /// Has the last word on what it posted, at the moment of delivery.
    class Sender {
    public:
        virtual ~Sender() = default;
        [[nodiscard]] virtual bool admits(std::uint64_t ticket) = 0;
    };

    struct Posting {
        Owner owner;
        Sender* sender = nullptr;  ///< A system of the same world.
        std::uint64_t ticket = 0;
    };

    explicit Events(const World& world) : world_(world) {}

    /// Listeners are called in the order connected. It fails at the limit of subscriptions.
    Result<Connection> connect(std::string_view name, Callback listener, const Listening& how = {});
    /// Also drops what is queued for it.
    void disconnect(Connection connection);
    [[nodiscard]] bool is_connected(Connection connection) const;
    /// If not, there is no need to put an event's arguments together.
    [[nodiscard]] bool has_listeners() const { return !state_.subscriptions.empty(); }
    /// The nodes whose signal of that name has a listener, in the order of their ids.
    [[nodiscard]] std::vector<NodeId> heard_nodes(std::string_view name) const;
    void release(Owner owner);

    /// Queues a call of each listener that there is now: those of `node`, or with none the global ones.
    Result<void> emit(std::string_view name, std::span<const Value> arguments = {}, NodeId node = {});
    /// Queues one call. While its owner is suspended it waits, where an event would pass the owner by.
    Result<void> post(const Callback& callback, std::span<const Value> arguments, const Posting& how);
    /// A callback may do anything; what it queues waits for the next delivery.
    void deliver();

    [[nodiscard]] std::size_t capacity() const;

private:
    friend class World;

    struct Subscription {
        std::string name;
        Callback listener;
        Listening how;
        std::uint32_t queued = 0;
    };
    struct Delivery {
        Connection connection{};  ///< None for a posted callback.
        Callback callback;
        Posting how;
        std::size_t first = 0, count = 0;  ///< Among its queue's arguments.
    };
    struct Queue {
        std::vector<Delivery> deliveries;
        List arguments;
    };
    struct State {
        Queue queue;
        std::map<Connection, Subscription> subscriptions;
        std::set<std::tuple<std::string, NodeId, Connection>, std::less<>> by_topic;
        std::set<std::pair<Owner, Connection>> by_owner;
        std::uint64_t connections_made = 0;
        std::size_t sweep_at = 0;  ///< The number of subscriptions at which those of dead nodes are looked for.
    };

    [[nodiscard]] bool is_gone(NodeId node) const;
    [[nodiscard]] std::unexpected<Error> overflow() const;
    void sweep();
    void deliver_event(Connection connection, std::span<const Value> arguments);
    void hash(Hasher& hasher) const;

    const World& world_;
    State state_;
    Queue delivering_;
};

}  // namespace osier
