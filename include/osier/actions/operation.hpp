#pragma once

#include "osier/actions/step.hpp"

namespace osier {

enum class OperationId : std::uint64_t {};

enum class OperationStatus : std::uint8_t { running, paused, finished, cancelled, failed };

constexpr auto words_of(OperationStatus) {
    using enum OperationStatus;
    return std::to_array<Word<OperationStatus>>({{"running", running},
                                                 {"paused", paused},
                                                 {"finished", finished},
                                                 {"cancelled", cancelled},
                                                 {"failed", failed}});
}
constexpr std::string_view name_of_words(OperationStatus) { return "Status"; }

struct OperationState {
    OperationId handle{};
    OperationStatus status = OperationStatus::running;
    std::optional<std::string> error;  ///< Why it failed.
    std::optional<double> progress;    ///< From 0 to 1, for one that knows.
};

/// An action that has been started. Copies name the same one, and what is asked of one that has ended does nothing.
class Operation {
public:
    Operation(World& world, OperationId id) : world_(&world), id_(id) {}

    [[nodiscard]] OperationId id() const { return id_; }
    /// Nothing once 1024 others have ended since it did.
    [[nodiscard]] std::optional<OperationState> state() const;

    Operation& pause();
    Operation& resume();
    /// Also drops its callbacks that are queued. An effect puts back what it changed, and anything else stays as it is.
    Operation& cancel();
    /// Turns back from where it is. It fails for one that has ended, and for all but tweens, paths and orbits.
    Result<void> reverse();
    // These fail for anything but a clip.
    Result<void> set_speed(double speed);
    Result<void> set_loop(bool loop);

    /// Only for one that runs to its end. It replaces the callback given before.
    Operation& on_finished(Callback callback);
    /// For a marker of a clip that it plays. It replaces the callback given before for that name.
    Operation& on_marker(std::string_view name, Callback callback);
    /// Adds a callback that gets the status as text however it ends, or at once if it has.
    Operation& on_ended(Callback callback, Owner owner = {});

private:
    World* world_;
    OperationId id_;
};

/// Starts an action, which first advances in the next frame. If it cannot start, the operation has failed.
/// A failure is also a warning, at `where` if that is given.
Operation play(World& world, const Action& action, Owner owner = {}, Position where = {});

/// Adds the scheduler and its API. It comes before the modules that add kinds of step.
void register_actions(Registry& registry);

}  // namespace osier
