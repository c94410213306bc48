#include "osier/scene/events.hpp"

namespace osier {

Connection Events::connect(std::string name, Listener listener, NodeId node) {
    const auto connection = static_cast<Connection>(++connections_made_);
    const Topic& topic = topics_[connection] = {std::move(name), node};
    listeners_[topic][connection] = std::make_shared<Listener>(std::move(listener));
    return connection;
}

void Events::disconnect(Connection connection) {
    const auto topic = topics_.extract(connection);
    if (!topic) return;
    const auto listeners = listeners_.find(topic.mapped());
    listeners->second.erase(connection);
    if (listeners->second.empty()) listeners_.erase(listeners);
}

bool Events::emit(Event event) {
    if (queue_.size() >= capacity_) return false;
    queue_.push_back(std::move(event));
    return true;
}

void Events::deliver() {
    if (!delivering_.empty()) return;  // Called by a listener.
    delivering_.swap(queue_);
    for (const Event& event : delivering_) {
        const Topic topic{event.name, event.node};
        const auto newest = static_cast<Connection>(connections_made_);
        // Each is looked up afresh, since the one before may have changed the tables.
        Connection last{};
        for (auto listeners = listeners_.find(topic); listeners != listeners_.end();
             listeners = listeners_.find(topic)) {
            const auto next = listeners->second.upper_bound(last);
            if (next == listeners->second.end() || next->first > newest) break;
            last = next->first;
            (*std::shared_ptr(next->second))(event);
        }
    }
    delivering_.clear();
}

}  // namespace osier
