#pragma once

#include "osier/anim/tree.hpp"

namespace osier::cli {

/// Which of a model's clips play, how much each counts, and how far they have got. An AnimationTree does the mixing.
/// The time is kept here because a looping slot cannot be held at its clip's very end.
class Transport {
public:
    static constexpr double slowest = 1.0 / 16, fastest = 16;

    /// Takes these clips, and makes a tree for them under a model's root. Clips that were chosen stay so, by name.
    Result<void> attach(World& world, NodeId model_root, std::vector<Handle<Clip>> clips);
    /// With no fade. Each is an index.
    void start_with(std::size_t clip, std::optional<std::size_t> second, bool rests);

    // These fade, and do nothing if there are no clips. `way` is 1 for the next and -1 for the previous.
    void change_clip(int way);
    /// Between the last and the first comes none.
    void change_second(int way);
    void toggle_rest();

    void set_weight(float weight) { weight_ = std::clamp(weight, 0.0f, 1.0f); }
    void set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }
    /// From 0 to 1 over the clip.
    void seek_phase(double phase);
    void seek_time(double seconds);
    /// Pauses at the next or the previous frame, going round at the ends.
    void step_frame(int way);

    /// Lets `dt` seconds pass, and writes the tree.
    void advance(World& world, double dt);

    [[nodiscard]] std::span<const Handle<Clip>> clips() const { return clips_; }
    /// Null if there are none.
    [[nodiscard]] const Clip* clip() const { return clips_.empty() ? nullptr : clips_[clip_].get(); }
    [[nodiscard]] std::size_t clip_index() const { return clip_; }
    [[nodiscard]] std::optional<std::size_t> second_index() const { return second_; }
    [[nodiscard]] bool rests() const { return rests_ || clips_.empty(); }
    [[nodiscard]] float weight() const { return weight_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] double phase() const { return phase_; }
    /// Such as "Walk (2/3)  0.4 / 0.7 s  + Run 50%".
    [[nodiscard]] std::string status() const;

    bool paused = false;
    bool is_held = false;  ///< By the pointer, which stops it for as long as it scrubs.

private:
    /// A clip keeps its slot once it has played, so many can be fading out.
    struct Slot {
        std::string parameter;
        std::optional<std::size_t> clip;
        float share = 0, share_before_fade = 0;
    };

    void begin_fade();
    void give_slot(std::size_t clip);
    [[nodiscard]] bool is_chosen(const Slot& slot) const {
        return slot.clip && (slot.clip == clip_ || slot.clip == second_);
    }
    [[nodiscard]] float wanted_share(const Slot& slot) const;
    [[nodiscard]] std::string name_of_clip(std::size_t index) const;

    NodeId tree_;
    std::vector<Handle<Clip>> clips_;
    std::vector<Slot> slots_;
    std::size_t clip_ = 0;
    std::optional<std::size_t> second_;
    bool rests_ = false;
    float rest_share_ = 0, rest_before_fade_ = 0;
    float weight_ = 0;
    double speed_ = 1;
    double phase_ = 0;  ///< Of both clips, which keeps them in step.
    double faded_ = 1;  ///< From 0 to 1.
};

}  // namespace osier::cli
