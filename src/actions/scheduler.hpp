#pragma once

#include <deque>

#include "actions/tween_batches.hpp"
#include "osier/actions/listing.hpp"

namespace osier {

/// Advances every operation once a frame, with the results that doing so in their order of creation would have.
class Scheduler final : public System, private Events::Sender {
public:
    explicit Scheduler(World& world);

    OperationId start(const Action& action, Owner owner, Position where);
    /// Fails at the limit of live operations.
    Result<void> check_room();

    void run(Phase phase, double dt) override;
    void release(Owner owner) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

private:
    friend class Operation;
    friend OperationListing list_operations(const World& world, std::size_t most, NodeId node);
    class Advance;

    struct Record {
        OperationId id{};
        std::uint64_t serial = 0;  ///< 0 in a free slot.
        OperationStatus status = OperationStatus::running;
        bool is_tween = false;
        bool is_listed = false;    ///< Among the ordered ones.
        std::uint32_t queued = 0;  ///< Callbacks that wait for delivery.
        double dt = 0;             ///< This frame's, on its clock.
        std::optional<TweenBatches::Place> batched;
        StepBox step;
        ActionClock clock;
        Owner owner;
        Position where;
        std::vector<Touch> touches;
        std::string error;
        Callback on_finished;
        std::vector<std::pair<std::string, Callback>> on_marker;
        std::vector<std::pair<Callback, Owner>> on_ended;

        [[nodiscard]] bool is_live() const {
            return status == OperationStatus::running || status == OperationStatus::paused;
        }
    };
    /// The operations that touch one node, or that it owns.
    struct Users {
        NodeId node;
        std::vector<OperationId> operations;  ///< With some that have ended.
        std::array<std::uint32_t, 3> live{};  ///< By part.
        std::array<OperationId, 3> last_batched{};
    };
    struct State {
        std::vector<Record> records;  ///< By the low half of an id.
        std::vector<std::uint32_t> free_slots;
        std::vector<std::pair<std::uint64_t, OperationId>> ordered;  ///< By serial: the live ones that no batch has.
        bool is_sorted = true;
        TweenBatches batches;
        std::deque<OperationId> ended;
        SparseMap<Users> users;
        std::map<std::pair<NodeId, std::uint64_t>, Run::Loan> loans;
        ChangeList changed;
        std::uint64_t started = 0;
        std::size_t live = 0;
    };
    struct Queued {
        double left;
        std::size_t order;
        Callback callback;
        std::optional<Value> argument;
    };

    /// Null once it has left the history.
    [[nodiscard]] Record* find(OperationId id);
    /// The same, after taking in what has been destroyed.
    [[nodiscard]] Record* find_current(OperationId id);
    bool admits(std::uint64_t ticket) override;

    void take_changes();
    void forget_old();
    void join(const Record& record, Touch touch);
    void list(Record& record);
    void try_to_batch(Record& record);
    void unbatch(Record& record);
    [[nodiscard]] double rate_of(const Record& record) const;
    void advance(Record& record);
    void post(Record& record, const Callback& callback, std::span<const Value> arguments = {});
    void end(Record& record, OperationStatus status, std::string error = {});

    World& world_;
    State state_;
    std::vector<Queued> queued_;
    std::vector<OperationId> due_;
};

}  // namespace osier
