#pragma once

#include "anim/bound_clip.hpp"
#include "anim/timeline.hpp"

namespace osier {

/// Advances each AnimationPlayer, writes what its clip keys, and queues its events. Bones wait for the PoseSystem.
class PlayerSystem final : public System {
public:
    explicit PlayerSystem(World& world);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

    /// What one player adds to a node's transform. Clips played from scripts share PoseLayer::first_scripted.
    [[nodiscard]] Transform3D offset(std::uint64_t player, NodeId node) const;
    void set_offset(std::uint64_t player, NodeId node, Property property, const Value& value);
    void remove_offset(std::uint64_t player, NodeId node);

private:
    struct TrackState {
        static constexpr std::size_t no_key = ~std::size_t{0};
        std::size_t key = no_key;  ///< The segment that it was last in.
        Value start;               ///< What the target held on entering it, if its key is open.
    };
    struct Player {
        NodeId id;
        std::uint64_t serial = 0;  ///< The order of creation, in which players apply.
        bool awake = false;
        bool started = false;
        double shown = 0;  ///< The cursor after the last update. A node's `time` that differs has been set.
        std::shared_ptr<const BoundClip> bound;
        std::vector<TrackState> tracks;
    };
    /// What one player adds to one node's transform.
    struct Offset {
        std::uint64_t player = 0;
        NodeId node;
        Transform3D transform;
    };
    struct State {
        ChangeList changed;
        SparseMap<Player> players;
        std::vector<std::pair<std::uint64_t, NodeId>> awake;  ///< By serial.
        SparseMap<std::vector<Offset>> offsets;               ///< By node, then by serial.
        std::uint64_t players_made = 0, bone_swaps = 0;
    };

    // player_system.cpp: players and their clocks
    [[nodiscard]] Player* find(NodeId id);
    void refresh(NodeId id, bool rebind);
    void unbind(const Player& player);
    /// Returns whether it has more to do next frame.
    bool advance(Player& player, double dt);

    // player_targets.cpp: writing what a clip keys
    void apply(Player& player, double time, float bone_weight);
    void apply_channel(const BoundChannel& bound, double time);
    void apply_track(const Player& player, const BoundTrack& bound, TrackState& state, double time);
    [[nodiscard]] Value live_value(const Player& player, const BoundTrack& bound) const;
    void publish_offset(NodeId node);

    World& world_;
    PoseSystem& poses_;
    State state_;

    std::vector<Timeline::Hit> hits_;
    std::vector<float> floats_;
};

}  // namespace osier
