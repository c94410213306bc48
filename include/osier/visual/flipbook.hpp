#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Frames in a sheet, from left to right and then down. Lengths are in texels.
struct SpriteAnimation {
    std::string name = "default";
    Vec2 start, frame_size;  ///< With no size, the sheet is shared out among the frames.
    int frame_count = 1;
    int columns = 0;  ///< 0 for one row.
    float fps = 12;
};
OSIER_DECLARE_CODEC(SpriteAnimation, "{name, start, frame_size, frame_count, columns, fps}");

/// The base of a node's struct that plays a sprite sheet. A FlipbookSystem advances it.
struct Flipbook {
    Handle<Image> texture;
    std::vector<SpriteAnimation> animations;
    std::string current_animation = "default";  ///< Changing it starts from the first frame.
    int current_frame = 0;
    float fps_scale = 1;
    bool playing = true, looping = true;

    /// The first, if none has that name; null if there are none.
    [[nodiscard]] const SpriteAnimation* animation() const;
    /// Of the current frame, as a `texture_region`.
    [[nodiscard]] Vec4 region() const;
};

template <class T>
struct FlipbookSystem;

template <class T>
NodeType<T>& describe_flipbook(NodeType<T>& type) {
    const auto choose = [](World& world, NodeId id, std::string name) {
        const auto node = world.edit<T>(id);
        // A scene may give the frame before the name, so only a running game goes back to the first.
        if (name != node->current_animation && world.system<FlipbookSystem<T>>().knows(id)) node->current_frame = 0;
        node->current_animation = std::move(name);
    };
    return type.field("texture", &T::texture, "The sheet.")
        .field("animations", &T::animations, "Named runs of its frames.", {.aliases = {"sprites"}})
        .template property<std::string>(
            "current_animation", [](const World& world, NodeId id) { return world.get<T>(id)->current_animation; },
            choose, "Changing it starts from the first frame.", {.aliases = {"animation", "clip"}})
        .field("current_frame", &T::current_frame, "From 0.", {.range = at_least(0), .aliases = {"frame"}})
        .field("fps_scale", &T::fps_scale, "Negative plays backward.", {.aliases = {"speed"}})
        .field("playing", &T::playing, "It goes off at the end, unless it loops.", {.aliases = {"play"}})
        .field("looping", &T::looping, "Its signals are `clip_looped` and `clip_ended`.", {.aliases = {"loop"}});
}

/// Advances the flipbooks of one node type, on their clocks. A new frame counts as an edit of the node.
class FlipbookSystemBase : public System {
public:
    [[nodiscard]] bool knows(NodeId id) const;

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override { hasher.add_bytes(std::as_bytes(state_.cursors.values())); }

protected:
    FlipbookSystemBase(World& world, TypeSlot type, Flipbook* (*find)(World&, NodeId));

private:
    struct Cursor {
        NodeId id;
        double part = 0;  ///< Of the current frame, that has gone by.
        std::int32_t frame = 0, awake = 0;
    };
    struct State {
        ChangeList changed;
        SparseMap<Cursor> cursors;
        std::vector<NodeId> awake;
    };

    void refresh(NodeId id);
    /// Returns whether it is still playing.
    bool advance(Cursor& cursor, Flipbook& node, double dt);

    World& world_;
    Flipbook* (*find_)(World&, NodeId);
    State state_;
};

/// T derives from Flipbook.
template <class T>
struct FlipbookSystem final : FlipbookSystemBase {
    explicit FlipbookSystem(World& world)
        : FlipbookSystemBase(world, slot_of<T>(), [](World& in, NodeId id) -> Flipbook* { return in.owned<T>(id); }) {}
};

}  // namespace osier
