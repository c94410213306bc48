#pragma once

#include <functional>
#include <map>

#include "osier/core/limits.hpp"
#include "osier/core/value.hpp"

namespace osier {

struct Event {
    std::string name;
    List arguments;
    NodeId node;  ///< Whom it is for; none for a global event.
};

enum class Connection : std::uint64_t {};

/// Queues events, and delivers them in order at one point of the frame.
class Events {
public:
    using Listener = std::function<void(const Event&)>;

    explicit Events(std::size_t capacity = limits::default_queued_events) : capacity_(capacity) {}

    /// Hears the global events of that name, or those for `node`. Listeners are called in the order connected.
    Connection connect(std::string name, Listener listener, NodeId node = {});
    void disconnect(Connection connection);

    /// False if the queue is full.
    bool emit(Event event);
    /// A listener may connect, disconnect and emit; what it emits waits for the next delivery.
    void deliver();

    [[nodiscard]] std::size_t capacity() const { return capacity_; }

private:
    friend class World;
    using Topic = std::pair<std::string, NodeId>;

    std::size_t capacity_;
    std::vector<Event> queue_, delivering_;
    std::map<Topic, std::map<Connection, std::shared_ptr<Listener>>> listeners_;
    std::map<Connection, Topic> topics_;
    std::uint64_t connections_made_ = 0;
};

}  // namespace osier
