#include "osier/scene/signals.hpp"

namespace osier {

void send_signal(World& world, NodeId node, std::string_view signal, std::span<const Value> arguments,
                 std::string_view global) {
    Result<void> queued = world.events().emit(signal, arguments, node);
    if (!global.empty()) signal = global;
    // No one can be listening for a name that is too long.
    if (const std::string_view name = world.name(node);
        queued && name.size() + signal.size() < limits::event_name_bytes) {
        std::array<char, limits::event_name_bytes> text;
        char* end = std::ranges::copy(name, text.data()).out;
        *end++ = '_';
        queued = world.events().emit({text.data(), std::ranges::copy(signal, end).out}, arguments);
    }
    if (!queued) world.warn(node, "events were dropped: " + queued.error().message);
}

}  // namespace osier
