#include "actions/scheduler.hpp"

#include "actions/tween_step.hpp"

namespace osier {
namespace {

using enum OperationStatus;

constexpr std::uint64_t one_generation = std::uint64_t{1} << 32;

std::uint32_t slot_of(OperationId id) { return static_cast<std::uint32_t>(id); }

}  // namespace

/// One operation's turn.
class Scheduler::Advance final : public Run {
public:
    Advance(Scheduler& scheduler, const Record& record)
        : Run(scheduler.world_), scheduler_(scheduler), record_(record) {}

    [[nodiscard]] std::uint64_t serial() const override { return record_.serial; }

    void call(const Callback& callback, double left, std::optional<Value> argument) override {
        if (callback) scheduler_.queued_.emplace_back(left, scheduler_.queued_.size(), callback, std::move(argument));
    }

    void mark(std::string_view marker, double left) override {
        for (const auto& [name, callback] : record_.on_marker)
            if (name == marker) call(callback, left, {});
    }

    bool spend(double repeats) override {
        spent_ += repeats;
        if (spent_ > static_cast<double>(world.events().capacity()))
            fail(formatted("it would repeat over {} times in one frame", with_thousands(world.events().capacity())));
        return !has_failed();
    }

    void fail(std::string why) override {
        if (!error) error = std::move(why);
    }
    void cancel() override { is_cancelled = true; }
    [[nodiscard]] bool has_failed() const override { return error || is_cancelled; }

    Loan& loan(NodeId node, std::uint64_t property) override { return scheduler_.state_.loans[{node, property}]; }
    void end_loan(NodeId node, std::uint64_t property) override { scheduler_.state_.loans.erase({node, property}); }

    std::optional<std::string> error;
    bool is_cancelled = false;

private:
    Scheduler& scheduler_;
    const Record& record_;
    double spent_ = 0;
};

Scheduler::Scheduler(World& world) : world_(world) { world.watch<Node>(state_.changed, Change::paced); }

Scheduler::Record* Scheduler::find(OperationId id) {
    Record* record = slot_of(id) < state_.records.size() ? &state_.records[slot_of(id)] : nullptr;
    return record && record->id == id && record->serial != 0 ? record : nullptr;
}

Scheduler::Record* Scheduler::find_current(OperationId id) {
    take_changes();
    return find(id);
}

Result<void> Scheduler::check_room() {
    take_changes();
    if (state_.live < world_.limits().operations) return {};
    return fail(ErrorCode::over_limit,
                formatted("a world holds at most {} live operations; see [limits] max_operations",
                          with_thousands(world_.limits().operations)));
}

void Scheduler::take_changes() {
    if (state_.changed.empty()) return;
    state_.changed.drain([&](NodeId node) {
        Users* users = state_.users.find(node.index);
        if (!users || users->node != node) return;
        if (world_.valid(node)) {
            for (const OperationId id : users->last_batched)
                if (Record* record = find(id)) unbatch(*record);
            return;
        }
        for (const OperationId id : std::exchange(users->operations, {})) {
            Record* record = find(id);
            if (!record || !record->is_live()) continue;
            if (std::ranges::any_of(record->touches,
                                    [&](const Touch& touch) { return touch.node == node && touch.is_needed; }))
                end(*record, cancelled);
            else
                std::erase_if(record->touches, [&](const Touch& touch) { return touch.node == node; });
        }
        state_.users.erase(node.index);
    });
}

void Scheduler::release(Owner owner) {
    take_changes();
    const Users* users = state_.users.find(owner.node.index);
    if (!users) return;
    for (const OperationId id : auto(users->operations))
        if (const Record* record = find(id); record && record->owner == owner) Operation(world_, id).cancel();
}

void Scheduler::forget_old() {
    for (; state_.ended.size() > limits::operation_history; state_.ended.pop_front()) {
        const OperationId id = state_.ended.front();
        state_.records[slot_of(id)] = {.id = id};
        state_.free_slots.push_back(slot_of(id));
    }
}

void Scheduler::join(const Record& record, Touch touch) {
    Users& users = state_.users[touch.node.index];
    users.node = touch.node;
    const auto part = std::to_underlying(touch.part);
    ++users.live[part];
    if (Record* rival = find(users.last_batched[part])) unbatch(*rival);
    if (users.operations.size() > 2 * std::size_t{users.live[0] + users.live[1] + users.live[2]} + 8)
        std::erase_if(users.operations,
                      [&](OperationId id) { return !find(id) || !(find(id)->is_live() || find(id)->queued != 0); });
    if (users.operations.empty() || users.operations.back() != record.id) users.operations.push_back(record.id);
}

void Scheduler::list(Record& record) {
    if (std::exchange(record.is_listed, true)) return;
    state_.is_sorted &= state_.ordered.empty() || state_.ordered.back().first < record.serial;
    state_.ordered.emplace_back(record.serial, record.id);
}

OperationId Scheduler::start(const Action& action, Owner owner, Position where) {
    const Result<void> room = check_room();
    if (state_.free_slots.empty()) {
        state_.free_slots.push_back(static_cast<std::uint32_t>(state_.records.size()));
        state_.records.push_back({.id = OperationId{state_.records.size()}});
    }
    Record& record = state_.records[state_.free_slots.back()];
    state_.free_slots.pop_back();
    record = {.id = OperationId{std::to_underlying(record.id) + one_generation},
              .serial = ++state_.started,
              .clock = action.clock,
              .owner = owner,
              .where = where};
    ++state_.live;
    if (!action.step || !room) {
        end(record, failed, (room ? action.step.error() : room.error()).text());
        return record.id;
    }

    std::vector<Touch> touches;
    (*action.step)->list_touches(touches);
    if (owner.node) touches.push_back({owner.node});
    std::erase_if(touches, [&](const Touch& touch) { return !touch.is_needed && !world_.valid(touch.node); });
    if (!std::ranges::all_of(touches, [&](const Touch& touch) { return world_.valid(touch.node); })) {
        end(record, cancelled);
        return record.id;
    }
    record.step = StepBox(**action.step);
    record.is_tween =
        dynamic_cast<const TweenStep*>(record.step.get()) != nullptr && action.clock.kind == ActionClock::Kind::node;
    record.touches = std::move(touches);
    for (const Touch touch : record.touches) join(record, touch);
    list(record);
    return record.id;
}

void Scheduler::try_to_batch(Record& record) {
    const auto& tween = static_cast<const TweenStep&>(*record.step.get());
    const auto [node, part, is_needed] = record.touches[0];
    if (!tween.is_plain() || record.clock.node != node) return;
    Users& users = *state_.users.find(node.index);
    if (users.live[std::to_underlying(part)] != 1) return;
    users.last_batched[std::to_underlying(part)] = record.id;
    record.batched = state_.batches.add({world_.clock_source(node), part, tween.timing.easing},
                                        {record.id, node, *tween.from.as<Vec3>(), *tween.to.as<Vec3>(),
                                         tween.timing.duration, tween.timing.duration - tween.elapsed});
}

void Scheduler::unbatch(Record& record) {
    if (!record.batched) return;
    const TweenBatches::Place place = *record.batched;
    record.batched.reset();
    auto& tween = static_cast<TweenStep&>(*record.step.get());
    tween.elapsed = tween.timing.duration - std::max(state_.batches.remaining(place), 0.0);
    if (Record* moved = find(state_.batches.remove(place))) moved->batched = place;
    list(record);
}

double Scheduler::rate_of(const Record& record) const {
    switch (record.clock.kind) {
        case ActionClock::Kind::owner: return world_.rate(record.owner.node);
        case ActionClock::Kind::node: return world_.rate(record.clock.node);
        case ActionClock::Kind::parent: return world_.rate(world_.parent(record.clock.node));
        case ActionClock::Kind::real: break;
    }
    return 1;
}

void Scheduler::post(Record& record, const Callback& callback, std::span<const Value> arguments) {
    if (!callback) return;
    const Result<void> posted =
        world_.events().post(callback, arguments, {record.owner, this, std::to_underlying(record.id)});
    if (posted)
        ++record.queued;
    else
        world_.assets().diagnostics().warn(record.where, "callbacks were dropped: " + posted.error().message);
}

bool Scheduler::admits(std::uint64_t ticket) {
    Record* record = find_current(OperationId{ticket});
    if (!record) return true;
    --record->queued;
    return record->status != cancelled && std::ranges::all_of(record->touches, [&](const Touch& touch) {
               return !touch.is_needed || world_.valid(touch.node);
           });
}

void Scheduler::end(Record& record, OperationStatus status, std::string error) {
    unbatch(record);
    if (status != finished && record.step.get()) {
        Advance stopping(*this, record);
        record.step->stop(stopping);
    }
    record.step = {};
    record.status = status;
    record.error = std::move(error);
    if (status == finished) post(record, record.on_finished);
    // One whose callbacks are still queued must be found if its owner is released.
    const auto is_waiting = [&](OperationId id) { return find(id) && find(id)->queued != 0; };
    for (const auto [node, part, is_needed] : record.touches) {
        Users& users = *state_.users.find(node.index);
        --users.live[std::to_underlying(part)];
        if (users.live == decltype(users.live){} && std::ranges::none_of(users.operations, is_waiting))
            state_.users.erase(node.index);
    }
    if (status == failed) world_.assets().diagnostics().warn(record.where, "the action failed: " + record.error);
    for (const auto& [callback, owner] : record.on_ended)
        std::ignore = world_.events().post(callback, std::array{encode(status)}, {owner});
    record.on_finished = {};
    record.on_marker.clear();
    record.on_ended.clear();
    --state_.live;
    state_.ended.push_back(record.id);
}

void Scheduler::advance(Record& record) {
    Advance turn(*this, record);
    const bool has_ended = record.step->advance(turn, record.dt).has_value();
    if (!queued_.empty()) {
        // Branches advance one after another, but their callbacks come in the order of time.
        std::ranges::sort(queued_, {}, [](const Queued& queued) {
            return std::pair(-std::round(queued.left / time_slack), queued.order);
        });
        for (const Queued& queued : queued_)
            post(record, queued.callback, queued.argument ? std::span(&*queued.argument, 1) : std::span<const Value>());
        queued_.clear();
    }
    if (turn.error)
        end(record, failed, std::move(*turn.error));
    else if (turn.is_cancelled)
        end(record, cancelled);
    else if (has_ended)
        end(record, finished);
    else if (record.is_tween)
        try_to_batch(record);
}

void Scheduler::run(Phase phase, double dt) {
    if (phase != Phase::animate) return;
    take_changes();
    forget_old();
    state_.batches.advance(world_, dt, due_);
    for (const OperationId id : due_) unbatch(*find(id));
    due_.clear();

    if (!std::exchange(state_.is_sorted, true)) std::ranges::sort(state_.ordered);
    // Every rate is read first, so that an action on `time_scale` counts for all from the next frame.
    for (const auto& [serial, id] : state_.ordered)
        if (Record* record = find(id)) record->dt = record->status == running ? dt * rate_of(*record) : 0;
    std::erase_if(state_.ordered, [&](const auto& entry) {
        Record* record = find(entry.second);
        if (!record) return true;
        if (record->dt > 0) advance(*record);
        return !(record->is_listed = record->is_live() && !record->batched);
    });
}

void Scheduler::hash(Hasher& hasher) const {
    for (const Record& record : state_.records) {
        if (!record.step.get()) continue;
        hasher.add(record.serial);
        hasher.add(record.status);
        for (const Touch& touch : record.touches) hasher.add(touch.node);
        record.step->hash(hasher);
    }
    state_.batches.hash(hasher);
}

}  // namespace osier
