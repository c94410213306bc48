#include "actions/scheduler.hpp"

namespace osier {
namespace {

using enum OperationStatus;

Result<void> unless_refused(bool accepted, const char* why) {
    return accepted ? Result<void>() : fail(ErrorCode::unsupported, why);
}

}  // namespace

Operation play(World& world, const Action& action, Owner owner, Position where) {
    return {world, world.system<Scheduler>().start(action, owner, where)};
}

std::optional<OperationState> Operation::state() const {
    auto& scheduler = world_->system<Scheduler>();
    const Scheduler::Record* record = scheduler.find_current(id_);
    if (!record) return std::nullopt;
    OperationState state{id_, record->status};
    if (record->status == failed) state.error = record->error;
    if (record->status == finished) state.progress = 1;
    if (record->step.get())
        state.progress =
            record->batched ? scheduler.state_.batches.progress(*record->batched) : record->step->progress();
    return state;
}

Operation& Operation::pause() {
    auto& scheduler = world_->system<Scheduler>();
    if (Scheduler::Record* record = scheduler.find_current(id_); record && record->is_live()) {
        scheduler.unbatch(*record);
        record->status = paused;
    }
    return *this;
}

Operation& Operation::resume() {
    if (Scheduler::Record* record = world_->system<Scheduler>().find_current(id_); record && record->is_live())
        record->status = running;
    return *this;
}

Operation& Operation::cancel() {
    auto& scheduler = world_->system<Scheduler>();
    Scheduler::Record* record = scheduler.find_current(id_);
    if (record && record->is_live())
        scheduler.end(*record, cancelled);
    else if (record && record->queued != 0)
        record->status = cancelled;
    return *this;
}

Result<void> Operation::reverse() {
    auto& scheduler = world_->system<Scheduler>();
    Scheduler::Record* record = scheduler.find_current(id_);
    if (!record || !record->is_live()) return fail(ErrorCode::unsupported, "the operation has ended");
    scheduler.unbatch(*record);
    return unless_refused(record->step->reverse(), "only tweens, paths and orbits can be reversed");
}

Result<void> Operation::set_speed(double speed) {
    if (!(speed > 0 && std::isfinite(speed)))
        return fail(ErrorCode::bad_value, "'speed' takes a finite number above 0");
    const Scheduler::Record* record = world_->system<Scheduler>().find_current(id_);
    return unless_refused(!record || !record->is_live() || record->step->set_speed(speed), "only a clip has a speed");
}

Result<void> Operation::set_loop(bool loop) {
    const Scheduler::Record* record = world_->system<Scheduler>().find_current(id_);
    return unless_refused(!record || !record->is_live() || record->step->set_loop(loop), "only a clip can be looped");
}

Operation& Operation::on_finished(Callback callback) {
    if (Scheduler::Record* record = world_->system<Scheduler>().find_current(id_); record && record->is_live())
        record->on_finished = std::move(callback);
    return *this;
}

Operation& Operation::on_marker(std::string_view name, Callback callback) {
    if (Scheduler::Record* record = world_->system<Scheduler>().find_current(id_); record && record->is_live()) {
        std::erase_if(record->on_marker, [&](const auto& known) { return known.first == name; });
        record->on_marker.emplace_back(name, std::move(callback));
    }
    return *this;
}

Operation& Operation::on_ended(Callback callback, Owner owner) {
    Scheduler::Record* record = world_->system<Scheduler>().find_current(id_);
    if (record && record->is_live())
        record->on_ended.emplace_back(std::move(callback), owner);
    else
        std::ignore = world_->events().post(callback, std::array{record ? encode(record->status) : Value{}}, {owner});
    return *this;
}

}  // namespace osier
