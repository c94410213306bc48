#pragma once

#include "osier/actions/ease.hpp"
#include "osier/scene/accessor.hpp"

// What a module needs to add a kind of action. To use actions, see actions.hpp.
namespace osier {

/// A node that a step reads or writes. If it is destroyed, the operation is cancelled.
struct Touch {
    enum class Part : std::uint8_t { position, scale, other };
    NodeId node;
    Part part = Part::other;
    bool is_needed = true;  ///< Else the operation goes on without it.

    /// For a property as an Accessor takes it.
    static Touch of(NodeId node, std::string_view property);
};

/// What a step can do while it advances. `left` is how much of the frame remains, which orders the callbacks.
class Run {
public:
    explicit Run(World& in) : world(in) {}
    virtual ~Run() = default;

    /// Operations count up in the order that they were started.
    [[nodiscard]] virtual std::uint64_t serial() const = 0;
    /// Queues a callback.
    virtual void call(const Callback& callback, double left, std::optional<Value> argument = {}) = 0;
    /// Queues the handle's callback for a marker, if it has one.
    virtual void mark(std::string_view marker, double left) = 0;
    /// Takes so many repeats from the frame's budget. If they are not there, the operation fails.
    [[nodiscard]] virtual bool spend(double repeats) = 0;
    /// Ends the operation as failed.
    virtual void fail(std::string why) = 0;
    /// Ends it as cancelled. It then counts as failed for the rest of its advance.
    virtual void cancel() = 0;
    [[nodiscard]] virtual bool has_failed() const = 0;

    /// What the effects on one property share, so that overlapping ones all go back to the same value.
    struct Loan {
        Value rest, written;
        std::size_t users = 0;
    };
    /// Made if need be. `property` is a digest of its name.
    virtual Loan& loan(NodeId node, std::uint64_t property) = 0;
    virtual void end_loan(NodeId node, std::uint64_t property) = 0;

    /// Fails the operation if `result` is an error, and returns whether it is not.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result) fail(result.error().text());
        return result.has_value();
    }

    World& world;
};

/// One kind of work over time. It holds values and ids, never addresses, so that a snapshot can copy it.
class Step {
public:
    virtual ~Step() = default;

    [[nodiscard]] virtual std::unique_ptr<Step> clone() const = 0;
    virtual void list_touches(std::vector<Touch>& /*touches*/) const {}
    /// Returns the part of `dt` that is left over if it has ended, else nothing.
    virtual std::optional<double> advance(Run& run, double dt) = 0;
    /// Called if the operation is cancelled or fails, whether or not this step has begun or ended.
    virtual void stop(Run& /*run*/) {}
    virtual void hash(Hasher& hasher) const = 0;

    /// From 0 to 1, for a step that knows.
    [[nodiscard]] virtual std::optional<double> progress() const { return std::nullopt; }
    // Each returns false if the step cannot do that.
    virtual bool reverse() { return false; }
    virtual bool set_speed(double /*speed*/) { return false; }
    virtual bool set_loop(bool /*loop*/) { return false; }
};

/// Gives a step its `clone`.
template <class Self, class Base = Step>
class Cloned : public Base {  // NOLINT(bugprone-crtp-constructor-accessibility): it takes its base's constructors.
public:
    using Base::Base;
    [[nodiscard]] std::unique_ptr<Step> clone() const override {
        return std::make_unique<Self>(static_cast<const Self&>(*this));
    }
};

/// Owns a step, which a copy clones.
class StepBox {
public:
    StepBox() = default;
    explicit StepBox(const Step& step) : step_(step.clone()) {}
    StepBox(const StepBox& other) : step_(other.step_ ? other.step_->clone() : nullptr) {}
    StepBox(StepBox&&) = default;
    StepBox& operator=(StepBox other) noexcept {
        step_.swap(other.step_);
        return *this;
    }
    ~StepBox() = default;

    [[nodiscard]] Step* get() const { return step_.get(); }
    Step* operator->() const { return step_.get(); }

private:
    std::unique_ptr<Step> step_;
};

/// Fails unless every number in the value is finite. `name` is for the message.
Result<void> check_finite(const Value& value, std::string_view name);

/// Whose time an action keeps.
struct ActionClock {
    enum class Kind : std::uint8_t { owner, node, parent, real };
    Kind kind = Kind::owner;
    NodeId node;

    static ActionClock of(NodeId node) { return {Kind::node, node}; }
};

/// Something to play, any number of times; or what was wrong with the arguments that it was made from.
class Action {
public:
    template <std::derived_from<Step> S>
    Action(S made, ActionClock on = {}) : step(std::make_shared<const S>(std::move(made))), clock(on) {}
    Action(std::unexpected<Error> error) : step(std::move(error)) {}

    Result<std::shared_ptr<const Step>> step;
    ActionClock clock;
    std::size_t depth = 1, size = 1;  ///< In steps, counting those inside it.
};

}  // namespace osier
