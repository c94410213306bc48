#include "osier/visual/flipbook.hpp"

#include "osier/scene/signals.hpp"

namespace osier {

bool Codec<SpriteAnimation>::decode(const Value& value, Decoder& decoder, SpriteAnimation& output) {
    Record record(value, decoder, "an animation");
    record.read({"name"}, output.name);
    record.read({"start", "offset", "origin"}, output.start);
    record.read({"frame_size", "cell_size"}, output.frame_size);
    record.read({"frame_count", "frames"}, output.frame_count);
    record.read({"columns", "cols"}, output.columns);
    record.read({"fps"}, output.fps);
    return static_cast<bool>(record);
}

Value Codec<SpriteAnimation>::encode(const SpriteAnimation& input) {
    return Map{{"name", input.name},
               {"start", input.start},
               {"frame_size", input.frame_size},
               {"frame_count", input.frame_count},
               {"columns", input.columns},
               {"fps", osier::encode(input.fps)}};
}

const SpriteAnimation* Flipbook::animation() const {
    const auto named = std::ranges::find(animations, current_animation, &SpriteAnimation::name);
    return named != animations.end() ? &*named : animations.empty() ? nullptr : animations.data();
}

Vec4 Flipbook::region() const {
    const SpriteAnimation* shown = animation();
    if (!shown || !texture) return {};
    const int count = std::max(shown->frame_count, 1), columns = shown->columns > 0 ? shown->columns : count;
    const int frame = std::clamp(current_frame, 0, count - 1), row = frame / columns, rows = (count - 1) / columns + 1;
    const Vec2 room =
        Vec2{static_cast<float>(texture->size.width), static_cast<float>(texture->size.height)} - shown->start;
    const Vec2 size = shown->frame_size != Vec2{}
                          ? shown->frame_size
                          : Vec2{room.x / static_cast<float>(columns), room.y / static_cast<float>(rows)};
    const Vec2 corner = shown->start + size * Vec2{static_cast<float>(frame % columns), static_cast<float>(row)};
    return {corner.x, corner.y, size.x, size.y};
}

FlipbookSystemBase::FlipbookSystemBase(World& world, TypeSlot type, Flipbook* (*find)(World&, NodeId))
    : world_(world), find_(find) {
    world.watch(type, state_.changed, Change::edited);
}

bool FlipbookSystemBase::knows(NodeId id) const {
    const Cursor* cursor = state_.cursors.find(id.index);
    return cursor && cursor->id == id;
}

void FlipbookSystemBase::refresh(NodeId id) {
    const Flipbook* node = find_(world_, id);
    if (!node) {
        if (knows(id)) state_.cursors.erase(id.index);
        return;
    }
    if (!knows(id)) state_.cursors[id.index] = {id};
    Cursor& cursor = state_.cursors[id.index];
    if (std::exchange(cursor.frame, node->current_frame) != node->current_frame) cursor.part = 0;
    if (const SpriteAnimation* shown = node->animation();
        shown && shown->name != node->current_animation && node->current_animation != "default")
        world_.warn(id, formatted("there is no animation '{}'{}", node->current_animation,
                                  did_you_mean(node->current_animation, node->animations, &SpriteAnimation::name)));
    if (node->playing && std::exchange(cursor.awake, 1) == 0) state_.awake.push_back(id);
}

bool FlipbookSystemBase::advance(Cursor& cursor, Flipbook& node, double dt) {
    const SpriteAnimation* shown = node.animation();
    const double speed = shown && node.playing ? double{shown->fps} * node.fps_scale : 0;
    if (speed == 0) return false;
    const double passed = std::floor(cursor.part + (dt + time_slack) * std::abs(speed));
    cursor.part = std::clamp(cursor.part + dt * std::abs(speed) - passed, 0.0, 1.0);
    if (passed == 0) return true;

    const double count = std::max(shown->frame_count, 1);
    const double reached = std::min<double>(node.current_frame, count - 1) + std::copysign(passed, speed),
                 cycles = std::floor(reached / count);
    cursor.frame = node.current_frame =
        static_cast<int>(std::clamp(node.looping ? reached - cycles * count : reached, 0.0, count - 1));
    node.playing = node.looping || cycles == 0;
    world_.notify(cursor.id, Change::edited);
    const double ends = std::min(std::abs(cycles), node.looping ? 256.0 : 1.0);
    for (int end = 0; end < static_cast<int>(ends) && world_.events().has_listeners(); ++end)
        send_signal(world_, cursor.id, node.looping ? "clip_looped" : "clip_ended", std::array<Value, 1>{shown->name});
    return node.playing;
}

void FlipbookSystemBase::run(Phase phase, double dt) {
    if (phase != Phase::animate) return;
    state_.changed.drain([&](NodeId id) { refresh(id); });
    std::erase_if(state_.awake, [&](NodeId id) {
        if (!knows(id)) return true;
        Cursor& cursor = state_.cursors[id.index];
        cursor.awake = advance(cursor, *find_(world_, id), dt * world_.rate(id)) ? 1 : 0;
        return cursor.awake == 0;
    });
}

}  // namespace osier
