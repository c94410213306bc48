#include <random>

#include "crowd.hpp"
#include "osier/core/strings.hpp"

namespace osier::bench {
namespace {

enum class Keys : std::uint8_t { every_frame, some_frames, cubic, any_times };

class Maker {
public:
    Species make(std::size_t joints, Keys keys) {
        constexpr std::size_t deepest = 10;
        Species species;
        // Limbs that branch from one another, listed depth first as an exporter would.
        std::vector<int> path;
        for (std::size_t joint = 0; joint < joints; ++joint) {
            if (path.size() == deepest) path.resize(1 + dice_() % 7);
            species.skeleton.bones.push_back(
                {formatted("joint{}", joint), path.empty() ? -1 : path.back(), {direction() * between(0.08f, 0.25f)}});
            path.push_back(static_cast<int>(joint));
        }
        species.clips = {clip(species.skeleton, keys, 1), clip(species.skeleton, keys, 1)};
        if (keys == Keys::every_frame) return species;
        species.clips.push_back(clip(species.skeleton, keys, 0.2f));
        for (std::size_t joint = 0; joint < joints; ++joint) species.mask.push_back(joint >= joints / 3);
        return species;
    }

private:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(dice_); }
    Vec3 direction() { return normalize(Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}); }

    std::vector<double> times(Keys keys) {
        std::vector<double> chosen{0};
        while (chosen.back() < clip_seconds) {
            const double frames = keys == Keys::every_frame   ? 1
                                  : keys == Keys::some_frames ? static_cast<double>(1 + dice_() % 4)
                                  : keys == Keys::cubic       ? 5
                                                              : between(1, 4);
            const double next = chosen.back() * 30 + frames;
            chosen.push_back(std::min((keys == Keys::any_times ? next : std::round(next)) / 30, clip_seconds));
        }
        return chosen;
    }

    /// `value_at` takes an angle that goes once round in the clip.
    Curve curve(Keys keys, Property property, const auto& value_at) {
        const bool turns = property == Property::rotation;
        Curve made{
            .width = turns ? 4u : 3u, .is_rotation = turns, .is_cubic = keys == Keys::cubic, .times = times(keys)};
        const auto at = [&](double time) { return value_at(2 * pi * static_cast<float>(time / clip_seconds)); };
        const auto append = [&](Vec4 value) {
            made.values.append_range(std::bit_cast<std::array<float, 4>>(value) | std::views::take(made.width));
        };
        for (const double time : made.times) {
            const Vec4 slope = (at(time + 0.01) - at(time - 0.01)) * 50;
            if (made.is_cubic) append(slope);
            append(at(time));
            if (made.is_cubic) append(slope);
        }
        return made;
    }

    Clip clip(const Skeleton& skeleton, Keys keys, float vigour) {
        Clip made{.end = clip_seconds, .cycle = clip_seconds, .objects = {{std::string(model_object), "Node3D"}}};
        for (const auto& [joint, bone] : std::views::enumerate(skeleton.bones)) {
            const Vec3 sway = direction() * 0.02f, axis = direction(), second_axis = direction();
            const float phase = between(0, 2 * pi), swing = between(0.2f, 0.8f),
                        cycles = static_cast<float>(1 + dice_() % 3);
            const auto add = [&](Property property, const auto& place_at) {
                made.channels.push_back({bone.name, -1, property, curve(keys, property, [&](float angle) {
                                             return get_property(
                                                 place_at(vigour * std::sin(angle * cycles + phase), angle), property);
                                         })});
            };
            add(Property::position, [&](float wave, float) { return Transform3D{bone.rest.position + sway * wave}; });
            add(Property::rotation, [&](float wave, float angle) {
                return Transform3D{.rotation = axis_angle(axis, swing * wave) *
                                               axis_angle(second_axis, 0.3f * vigour * std::cos(angle))};
            });
            if (keys != Keys::every_frame && joint % 4 == 3)
                add(Property::scale,
                    [&](float wave, float) { return Transform3D{.scale = Vec3{1, 1, 1} + sway * 5 * wave}; });
        }
        return made;
    }

    std::mt19937 dice_{7};
};

}  // namespace

CrowdData CrowdData::regular(std::size_t size) { return {{Maker().make(64, Keys::every_frame)}, size}; }

CrowdData CrowdData::varied() {
    using enum Keys;
    Maker maker;
    return {{maker.make(20, any_times), maker.make(37, cubic), maker.make(58, some_frames), maker.make(90, cubic),
             maker.make(131, any_times), maker.make(200, some_frames)},
            1000};
}

std::size_t CrowdData::joints_in_all() const {
    std::size_t joints = 0;
    for (std::size_t character = 0; character < size; ++character)
        joints += species_of(character).skeleton.bones.size();
    return joints;
}

std::size_t joint_of(const Channel& channel) { return parse_number<std::size_t>(channel.target.substr(5)).value_or(0); }

Blend::Blend(std::size_t character, std::size_t frame) : weight(static_cast<float>(10 + character * 37 % 80) / 100) {
    // In 1/600 s, so that wrapping is integer arithmetic and costs every contender next to nothing.
    constexpr std::size_t ticks = 1200;
    times = {static_cast<double>((character * 371 + frame * 10) % ticks) / 600,
             static_cast<double>((character * 613 + frame * 10) % ticks) / 600,
             static_cast<double>((character * 127 + frame * 10) % ticks) / 600};
}

}  // namespace osier::bench
