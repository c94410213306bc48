#include "anim/trees/lanes.hpp"

#include "anim/player_system.hpp"

namespace osier {
namespace {

using Mixing = Lane::Mixing;
using Kind = LaneTarget::Kind;
using Numbers = std::array<float, 4>;

Vec4 four_from(std::span<const float> numbers, std::size_t first) {
    Numbers four{};
    std::ranges::copy(numbers | std::views::drop(first) | std::views::take(4), four.begin());
    return std::bit_cast<Vec4>(four);
}

bool switches(Mixing mixing) { return mixing == Mixing::rounds || mixing == Mixing::holds; }

Vec4 between(Mixing mixing, Vec4 from, Vec4 to, float t) {
    if (t >= 1 || switches(mixing)) return t >= 0.5f ? to : from;
    if (mixing == Mixing::turn) return slerp(unit_quat(from), unit_quat(to), t).xyzw();
    if (mixing == Mixing::angle) to.x = from.x + std::remainder(to.x - from.x, 2 * pi);
    return mix(from, to, t);
}

Vec4 with_difference(Mixing mixing, Vec4 base, Vec4 from, Vec4 to, float weight) {
    if (mixing != Mixing::turn && mixing != Mixing::scale) return base + (to - from) * weight;
    const Property property = mixing == Mixing::turn ? Property::rotation : Property::scale;
    const auto joint = [&](Vec4 numbers) {
        Transform3D made;
        set_property(made, property, numbers);
        return made;
    };
    return get_property(with_difference(joint(base), joint(from), joint(to), weight), property);
}

Value value_of(const BoundTree& tree, const LaneTarget& target, Vec4 numbers) {
    if (tree.lanes[target.first_lane].mixing != Mixing::holds)
        return target.rest.as<double>() ? Value(widen(numbers.x))
                                        : with_components(target.rest, std::bit_cast<Numbers>(numbers));
    return numbers.x < 0
               ? target.rest
               : tree.sources[static_cast<std::size_t>(numbers.x)].track->keys[static_cast<std::size_t>(numbers.y)];
}

}  // namespace

Vec4 lane_of(const Value& value, std::size_t lane) {
    if (const auto* number = value.as<double>()) return {static_cast<float>(*number)};
    if (const auto* rotation = value.as<Quat>()) return normalize(*rotation).xyzw();
    const List* list = value.as<List>();
    if (!list) return four_from(value.components(), 0);
    Numbers four{};
    for (std::size_t i = 4 * lane; i < std::min(4 * lane + 4, list->size()); ++i)
        four[i % 4] = static_cast<float>(*(*list)[i].as<double>());
    return std::bit_cast<Vec4>(four);
}

std::span<const LaneValue> LaneMixer::run(const BoundTree& tree, const GraphFrame& frame) {
    tree_ = &tree;
    frame_ = &frame;
    values_.resize(std::max(values_.size(), tree.graph->program.size() * tree.lanes.size()));
    run_program(*tree.graph, frame, *this);
    return buffer(tree.graph->program.size() - 1);
}

void LaneMixer::rest(std::uint32_t to) {
    for (const auto& [value, lane] : std::views::zip(buffer(to), tree_->lanes)) value = {lane.rest};
}

void LaneMixer::sample(std::uint32_t to, std::uint32_t slot, bool at_first_frame) {
    rest(to);
    const double time = at_first_frame ? 0 : frame_->times[slot];
    for (std::uint32_t index = tree_->first_source[slot]; index < tree_->first_source[slot + 1]; ++index) {
        const auto& [target_index, track, channel] = tree_->sources[index];
        const LaneTarget& target = tree_->targets[target_index];
        const std::span<LaneValue> values = buffer(to).subspan(target.first_lane, target.lane_count());
        if (channel) {
            floats_.resize(channel->curve.width);
            channel->curve.sample(time, floats_);
            for (std::size_t lane = 0; lane < values.size(); ++lane)
                values[lane] = {four_from(floats_, 4 * lane), true};
            continue;
        }
        const auto [key, t] = locate_key(track->track->times, track->track->segments, time);
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            const Mixing mixing = tree_->lanes[target.first_lane].mixing;
            values[lane] = {{static_cast<float>(index), static_cast<float>(key)}, true};
            if (mixing == Mixing::holds) continue;
            // Within one clip an angle does not wrap.
            Vec4& numbers = values[lane].numbers =
                between(mixing == Mixing::turn ? mixing : Mixing::line, lane_of(track->keys[key], lane),
                        lane_of(track->keys[t > 0 ? key + 1 : key], lane), t);
            if (mixing == Mixing::rounds) numbers.x = std::round(numbers.x);
        }
    }
}

void LaneMixer::begin(std::uint32_t to, std::uint32_t from, float weight) {
    std::ranges::copy(buffer(from), buffer(to).begin());
    total_ = weight;
    keyed_totals_.clear();
    for (const LaneValue& value : buffer(from)) keyed_totals_.push_back(value.is_keyed ? weight : 0);
}

void LaneMixer::mix(std::uint32_t to, std::uint32_t from, float weight, std::uint32_t mask, bool only_where_keyed) {
    total_ += weight;
    for (std::size_t lane = 0; lane < tree_->lanes.size(); ++lane) {
        LaneValue& value = buffer(to)[lane];
        const LaneValue& next = buffer(from)[lane];
        if (!takes(mask, lane) || (only_where_keyed && !next.is_keyed)) continue;
        const float share = weight / (only_where_keyed ? keyed_totals_[lane] += weight : total_);
        value = {between(tree_->lanes[lane].mixing, value.numbers, next.numbers, share),
                 value.is_keyed || next.is_keyed};
    }
}

void LaneMixer::add(std::uint32_t to, AnimationGraph::Operand delta, float weight, std::uint32_t mask) {
    for (std::size_t lane = 0; lane < tree_->lanes.size(); ++lane) {
        LaneValue& value = buffer(to)[lane];
        const LaneValue& source = buffer(delta.pose)[lane];
        const Mixing mixing = tree_->lanes[lane].mixing;
        if (!takes(mask, lane) || !source.is_keyed) continue;
        if (!switches(mixing))
            value = {
                with_difference(mixing, value.numbers, buffer(delta.reference)[lane].numbers, source.numbers, weight),
                true};
        else if (!value.is_keyed)
            value = source;
    }
}

void LaneMixer::invert(std::uint32_t to, AnimationGraph::Operand delta, std::uint32_t mask) {
    for (std::size_t lane = 0; lane < tree_->lanes.size(); ++lane) {
        LaneValue& value = buffer(to)[lane] = buffer(delta.pose)[lane];
        const Vec4 reference = buffer(delta.reference)[lane].numbers;
        const Mixing mixing = tree_->lanes[lane].mixing;
        if (takes(mask, lane) && value.is_keyed && !switches(mixing))
            value.numbers = with_difference(mixing, reference, reference, value.numbers, -1);
    }
}

void write_lanes(World& world, const BoundTree& tree, std::uint64_t layer, std::span<const LaneValue> values,
                 std::span<LaneValue> shown, std::vector<float>& scratch) {
    Decoder decoder(world.assets());
    for (const LaneTarget& target : tree.targets) {
        if (target.lane_count() == 0 || !world.valid(target.node)) continue;
        const LaneValue now = values[target.first_lane], before = std::exchange(shown[target.first_lane], now);
        if (!now.is_keyed && !before.is_keyed) continue;
        if (target.kind == Kind::offset) {
            world.system<PlayerSystem>().set_offset(layer, target.node, target.property,
                                                    value_of(tree, target, now.numbers));
        } else if (target.kind == Kind::transform) {
            set_property(*world.edit<Node3D>(target.node), target.property, now.numbers);
        } else if (target.kind == Kind::floats) {
            scratch.clear();
            for (const LaneValue& value : values.subspan(target.first_lane, target.lane_count()))
                scratch.append_range(std::bit_cast<Numbers>(value.numbers));
            target.field->set_floats(world, target.node, std::span(scratch).first(target.width));
        } else if (tree.lanes[target.first_lane].mixing != Mixing::holds || now.numbers != before.numbers ||
                   !before.is_keyed) {
            // A path is looked up when it is set, so it is set only when it changes.
            target.field->set(world, target.node, value_of(tree, target, now.numbers), decoder);
        }
    }
}

}  // namespace osier
