#pragma once

#include "anim/trees/bound_tree.hpp"
#include "anim/trees/program.hpp"

namespace osier {

/// All that one tree keeps of its graph from frame to frame.
struct GraphState {
    struct Cursor {
        double from = 0, to = 0;     ///< Its last move, of which the second is not wrapped.
        double shown = 0;            ///< After that. A slot's `time` that differs has been set.
        std::int8_t synced_way = 0;  ///< 1 or -1 while it keeps in step with a group.
        bool started = false;
    };
    struct Machine {
        std::uint32_t state = 0;
        bool is_running = false, interruptible = true;
        bool was_chosen = false;  ///< Given a state while it was not running.
        Ease easing = Ease::linear;
        double faded = 0, fade = 0;  ///< Seconds. It is fading while the second is above 0.
    };

    GraphState() = default;
    explicit GraphState(const AnimationGraph& graph);
    void hash(Hasher& hasher) const;

    GraphFrame frame;
    std::vector<Cursor> cursors;
    std::vector<float> parameters;
    std::vector<Machine> machines;
    std::vector<float> fading_from;  ///< By input: a state's weight when its machine last began to fade.
    std::vector<double> beats;       ///< By sync group: how many markers have gone by.
    bool has_begun = false;
    bool needs_weighing = true;  ///< Set it when a parameter changes.
};

/// Something to tell the world, once trees are no longer advancing in parallel.
struct GraphNote {
    enum class Kind : std::uint8_t { event, ends, entered, exited };
    Kind kind;
    std::uint32_t node;
    std::size_t detail;  ///< The clip's event; the number of ends; or the node of the state's machine.
};

/// Advances one tree's cursors and state machines, and weighs its graph. It touches nothing of any other tree.
class GraphPlayer {
public:
    struct Scratch {
        std::vector<Timeline::Hit> hits;
        std::vector<float> shift_shares, turn_shares;  ///< By node, in the root motion.
        std::vector<float> keyed_weights;
        std::vector<std::uint8_t> running, marked;
        std::vector<std::uint32_t> taken_triggers;
    };

    GraphPlayer(const BoundTree& bound, AnimationTree& node, GraphState& state, std::vector<GraphNote>& notes,
                Scratch& scratch, std::size_t most_notes)
        : bound_(bound),
          graph_(*bound.graph),
          node_(node),
          state_(state),
          notes_(notes),
          scratch_(scratch),
          most_notes_(most_notes) {}

    /// By `dt` seconds of the node's clock. Returns whether more time would change anything.
    bool advance(double dt);
    /// Begins a transition of one of the graph's machines, between frames.
    void choose_state(std::uint32_t machine, const AnimationGraph::Transition& transition);

    Stride stride;  ///< Of the root bone, in all of `advance`.

private:
    // graph_player.cpp: weights and cursors
    void weigh();
    void spread();
    void spread_root(Property property, std::vector<float>& shares);
    void move(double dt);
    void move_slot(std::uint32_t slot, double from, double to);
    void note_events(std::uint32_t slot, const Timeline& timeline, bool was_set);
    /// Null if it has no clip.
    [[nodiscard]] AnimationSlot* playing(std::uint32_t slot) const {
        return slot < node_.animations.size() && node_.animations[slot].animation ? &node_.animations[slot] : nullptr;
    }

    // sync.cpp: slots that keep in step
    [[nodiscard]] bool is_synced(std::uint32_t slot) const;
    [[nodiscard]] double time_at_beat(std::uint32_t slot, double beat) const;
    [[nodiscard]] double beat_at_time(std::uint32_t slot, double time) const;
    [[nodiscard]] double beat_length(const AnimationGraph::SyncGroup& group, double beat) const;
    /// Of the tree's time, in which a synced slot's cursor goes this far.
    [[nodiscard]] double seconds_to_go(std::uint32_t slot, double distance) const;
    /// Takes in the members that have been sought, turned round or resumed.
    void align_groups();
    void move_group(std::uint32_t index, double dt);
    /// A sync marker is told by its heaviest clip alone.
    [[nodiscard]] bool is_echo(std::uint32_t slot, const ClipEvent& event) const;

    // machines.cpp: states
    void advance_machines(double dt);
    void enter(std::uint32_t machine, const AnimationGraph::Transition& transition);
    void take_transitions(bool at_start, bool may_leave);
    void set_running(std::uint32_t machine, bool is_running);
    [[nodiscard]] bool is_open(const AnimationGraph::Transition& transition, const GraphState::Machine& machine) const;
    /// The slot with most weight under a machine's state.
    [[nodiscard]] std::uint32_t leader(std::uint32_t machine) const;
    [[nodiscard]] bool has_reached(std::uint32_t slot, double exit_time, bool has_moved) const;
    /// Until a fade ends or an exit time comes.
    [[nodiscard]] double time_to_next_change() const;
    void fade(double dt);
    void restart(std::uint32_t node);
    void note_state(GraphNote::Kind kind, std::uint32_t machine);

    const BoundTree& bound_;
    const AnimationGraph& graph_;
    AnimationTree& node_;
    GraphState& state_;
    std::vector<GraphNote>& notes_;
    Scratch& scratch_;
    std::size_t most_notes_;
    bool is_busy_ = false, has_new_weights_ = false;
    Stride step_stride_;
};

}  // namespace osier
