#include "osier/anim/jobs.hpp"

#include <deque>
#include <random>

#include "osier/core/simd.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

/// A skeleton whose parents are in any order, and curves of every kind.
struct Character {
    enum Keys : std::uint8_t { rotations, positions_too, irregular, uneven };

    Character(std::size_t joints, Keys keys) : dice(joints), is_uneven(keys >= irregular) {
        for (std::size_t bone = 0; bone < joints; ++bone)
            skeleton.bones.push_back(
                {"",
                 bone + 1 == joints ? -1 : static_cast<int>(bone + 1 + dice() % (joints - bone - 1)),
                 {{any(), any(), any()}}});
        for (std::uint32_t bone = 0; bone < joints; ++bone) {
            if (bone % 5 != 4) add(bone, Property::rotation, keys == irregular);
            if (keys != rotations && bone % 2 == 0) add(bone, Property::position, keys == irregular);
            if (is_uneven && bone % 3 == 0) add(bone, Property::scale, false);
        }
    }

    float any() { return std::uniform_real_distribution(-0.2f, 0.2f)(dice); }

    void add(std::uint32_t bone, Property property, bool is_irregular) {
        const bool turns = property == Property::rotation;
        Curve& curve = owned.emplace_back(
            Curve{.width = turns ? 4u : 3u, .is_rotation = turns, .is_cubic = is_irregular && bone % 4 == 1});
        if (is_irregular && bone % 4 >= 2) curve.segments = {bone % 4 == 2 ? Segment::step : Segment::ease_in_out};
        for (int key = 0; key <= 10; ++key) {
            curve.times.push_back(key / 10.0 + (is_uneven ? any() / 10 : 0));
            for (int part = 0; part < (curve.is_cubic ? 3 : 1); ++part) {
                const float base = property == Property::scale ? 1 : 0,
                            sign = turns && !curve.is_cubic && dice() % 2 == 0 ? -1 : 1;
                for (int axis = 0; axis < 3; ++axis) curve.values.push_back(sign * (base + any()));
                if (turns) curve.values.push_back(sign);
            }
        }
        curves.push_back({bone, property, &curve});
    }

    Affine3 exact_matrix(int bone, double time) const {
        if (bone < 0) return {};
        Transform3D local = skeleton.bones[bone].rest;
        for (const BoneCurve& each : curves)
            if (std::cmp_equal(each.bone, bone)) set_property(local, each.property, each.curve->sample(time));
        return exact_matrix(skeleton.bones[bone].parent, time) * local.matrix();
    }

    std::mt19937 dice;
    bool is_uneven;  ///< Each curve has times of its own.
    Skeleton skeleton;
    std::deque<Curve> owned;
    std::vector<BoneCurve> curves;
};

TEST(Jobs, StayCloseToTheCurvesAndToTheirTwinsOnEveryTarget) {
    for (const std::size_t joints : {1, 8, 17, 37}) {
        for (const auto keys :
             {Character::rotations, Character::positions_too, Character::irregular, Character::uneven}) {
            const Character character(joints, keys);
            const Rig rig(character.skeleton);
            const PackedClip clip(rig, character.curves, 1.1);
            if (keys != Character::irregular) EXPECT_THAT(clip.exact, IsEmpty());
            if (keys != Character::irregular && joints > 16) EXPECT_EQ(clip.grid.has_corners, character.is_uneven);
            for_each_simd_target([&](std::string_view target) {
                SCOPED_TRACE(target);
                for (int tick = 0; tick <= 30; ++tick) {
                    const double time = tick * 0.0363;
                    Pose fast = rig.rest, plain = rig.rest;
                    std::vector<Affine3> fast_model(joints), plain_model(joints);
                    ASSERT_TRUE((SampleJob{clip, time, fast}.run() && LocalToModelJob{rig, fast, fast_model}.run()));
                    for (std::size_t bone = 0; bone < joints; ++bone)
                        ASSERT_THAT(fast_model[bone],
                                    IsWithin(character.exact_matrix(static_cast<int>(bone), time), 2e-3f))
                            << time;

                    const auto weights = tick % 2 == 0 ? std::span(clip.keyed) : std::span<const float>();
                    ASSERT_TRUE((BlendJob{rig.rest, fast, 0.3f, weights, fast}.run() &&
                                 LocalToModelJob{rig, fast, fast_model}.run()));
                    ASSERT_TRUE((SampleJob{clip, time, plain}.run_scalar() &&
                                 BlendJob{rig.rest, plain, 0.3f, weights, plain}.run_scalar() &&
                                 LocalToModelJob{rig, plain, plain_model}.run_scalar()));
                    for (std::size_t bone = 0; bone < joints; ++bone)
                        ASSERT_THAT(fast_model[bone], IsWithin(plain_model[bone], 2e-5f));
                }
            });
        }
    }
}

TEST(Jobs, AddAndBlendByPropertyMatchTheirTwinsOnEveryTarget) {
    std::mt19937 dice(2);
    const auto any = [&] { return std::uniform_real_distribution(-1.0f, 1.0f)(dice); };
    std::array<Pose, 3> poses{Pose(2), Pose(2), Pose(2)};
    for (Pose& pose : poses)
        for (std::size_t slot = 0; slot < 32; ++slot)
            set_joint(pose, slot,
                      slot == 5
                          ? Transform3D{.scale = {}}
                          : Transform3D{
                                {any(), any(), any()}, unit_quat({any(), any(), any(), any()}), {1.5f + any(), 1, 1}});
    std::vector<float> planes(96);
    std::ranges::generate(planes, [&] { return std::max(any(), 0.0f); });
    for_each_simd_target([&](std::string_view target) {
        for (const float weight : {-2.5f, -1.0f, 0.0f, 0.3f, 1.0f, 4.0f}) {
            for (const std::size_t count : {0, 32, 96}) {
                Pose fast(2), plain(2);
                const JointWeights weights = std::span(planes).first(count);
                ASSERT_TRUE((AddJob{poses[0], poses[1], poses[2], weight, weights, fast}.run() &&
                             BlendJob{poses[1], fast, 0.6f, weights, fast}.run()));
                ASSERT_TRUE((AddJob{poses[0], poses[1], poses[2], weight, weights, plain}.run_scalar() &&
                             BlendJob{poses[1], plain, 0.6f, weights, plain}.run_scalar()));
                for (std::size_t slot = 0; slot < 32; ++slot) {
                    const Transform3D wanted = get_joint(plain, slot);
                    EXPECT_THAT(get_joint(fast, slot).matrix(),
                                IsWithin(wanted.matrix(), 5e-5f * std::max(2.0f, length(wanted.scale))))
                        << target << weight;
                }
            }
        }
    });
    EXPECT_FALSE((AddJob{poses[0], poses[1], poses[2], NAN, {}, poses[0]}.run()));
    EXPECT_FALSE((AddJob{poses[0], poses[1], poses[2], 1, std::span(planes).first(5), poses[0]}.run()));
}

TEST(Jobs, BlendTakesTheShortWayAndBadSpansAreRefused) {
    const Rig rig(Skeleton{{Bone{}}});
    Pose turned = rig.rest, output = rig.rest, none;
    set_joint(turned, 0, {.rotation = {0, -std::sqrt(0.5f), 0, -std::sqrt(0.5f)}});
    ASSERT_TRUE((BlendJob{rig.rest, turned, 0.5f, {}, output}.run()));
    EXPECT_NEAR(to_degrees(to_euler(get_joint(output, 0).rotation).y), 45, 1e-3);

    const PackedClip clip(rig, {}, 0);
    EXPECT_TRUE((SampleJob{clip, NAN, output}.run()));
    EXPECT_FALSE((SampleJob{clip, 0, none}.run()));
    EXPECT_FALSE((BlendJob{rig.rest, turned, NAN, {}, output}.run()));
    EXPECT_FALSE((BlendJob{rig.rest, none, 0, {}, output}.run()));
    EXPECT_FALSE((LocalToModelJob{rig, output, {}}.run()));
}

TEST(PackedClip, PacksUnevenKeysAtTheirOwnTimes) {
    const Rig rig(Skeleton{{Bone{}}});
    const Curve zigzag{.times = {0.1, 0.137, 0.71, 0.93}, .values = {0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0}};
    const PackedClip clip(rig, std::to_array<BoneCurve>({{0, Property::position, &zigzag}}), 1);
    EXPECT_EQ(std::tuple(clip.grid.frame_count, clip.exact.size()), std::tuple(4u, 0u));
    Pose pose = rig.rest;
    for (const double time : {-1.0, 0.12, 0.137, 0.5, 0.9, 2.0}) {
        ASSERT_TRUE((SampleJob{clip, time, pose}.run()));
        EXPECT_THAT(get_joint(pose, 0).position, IsWithin(zigzag.sample(time).xyz(), 1e-4f)) << time;
    }
}

TEST(PackedClip, UsesTheKeysOwnRateAndKeepsStepsAndBlipsExact) {
    const Rig rig(Skeleton{{Bone{}, Bone{"", 0, {{0, 1, 0}}}}});
    const Curve slide{.times = {0, 0.5, 1}, .values = {0, 0, 0, 1, 0, 0, 0, 0, 0}};
    const Curve blip{
        .times = {0, 0.41, 0.412, 1}, .values = {1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1}, .segments = {Segment::step}};
    const PackedClip clip(rig, std::to_array<BoneCurve>({{0, Property::position, &slide}, {1, Property::scale, &blip}}),
                          1);
    EXPECT_EQ(std::tuple(clip.grid.frame_count, clip.exact.size()), std::tuple(3u, 1u));
    Pose pose = rig.rest;
    ASSERT_TRUE((SampleJob{clip, 0.411, pose}.run()));
    EXPECT_THAT(get_joint(pose, 0).position, IsAt(0.822f, 0, 0));
    EXPECT_THAT(get_joint(pose, 1).scale, IsAt(2, 2, 2));
}

TEST(PackedClip, TurnsCornersOnEveryTargetWhicheverPropertiesVary) {
    Character character(37, Character::uneven);
    const Rig rig(character.skeleton);
    for (const auto [dropped, pairs] : {std::pair(Property::scale, 4u), std::pair(Property::position, 2u)}) {
        std::erase_if(character.curves, [&](const BoneCurve& each) { return each.property == dropped; });
        const PackedClip clip(rig, character.curves, 1.1);
        ASSERT_EQ(std::tuple(clip.grid.has_corners, clip.pair_count, clip.exact.size()), std::tuple(true, pairs, 0u));
        for_each_simd_target([&](std::string_view target) {
            for (int tick = 0; tick <= 30; ++tick) {
                const double time = tick * 0.0363;
                Pose fast = rig.rest, plain = rig.rest;
                ASSERT_TRUE((SampleJob{clip, time, fast}.run() && SampleJob{clip, time, plain}.run_scalar()));
                for (const auto& [bone, property, curve] : character.curves) {
                    const Transform3D got = get_joint(fast, rig.slot_of_bone[bone]);
                    Transform3D wanted = got;
                    set_property(wanted, property, curve->sample(time));
                    ASSERT_THAT(got.matrix(), IsWithin(wanted.matrix(), 5e-4f)) << target << time;
                    ASSERT_THAT(got.matrix(), IsWithin(get_joint(plain, rig.slot_of_bone[bone]).matrix(), 2e-6f));
                }
            }
        });
    }
}

TEST(PackedClip, DoesNotTakeAStepJustAfterAFrameForACorner) {
    const Rig rig(Skeleton{{Bone{}}});
    const Curve stairs{.times = {0, 0.01, 4.01, 8.01, 12},
                       .values = {0, 0, 0, 0.1f, 0, 0, 0.2f, 0, 0, 0.3f, 0, 0, 0.3f, 0, 0},
                       .segments = {Segment::step}};
    const PackedClip clip(rig, std::to_array<BoneCurve>({{0, Property::position, &stairs}}), 12);
    for (const double time : {0.005, 4.005, 4.009, 4.01, 8.005})
        EXPECT_THAT(sample_joint(clip, time, 0).position, IsWithin(stairs.sample(time).xyz(), 1e-4f)) << time;
}

TEST(PackedClip, FollowsCurvesWithOddKeys) {
    const Rig rig(Skeleton{{Bone{}, Bone{}}});
    const Curve jump{.times = {1, 1}, .values = {0, 0, 0, 1, 0, 0}};
    for (const Curve& odd :
         {Curve{.times = {0.3}, .values = {1, 2, 3}}, Curve{.times = {0, 1e-30}, .values = {0, 0, 0, 1, 0, 0}},
          Curve{.times = {0, 0.4, 0.4, 1}, .values = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}},
          Curve{.times = {0, 0.3, 1}, .values = {0, 0, 0, 1e30f, 0, 0, -1e30f, 0, 0}}}) {
        const PackedClip clip(
            rig, std::to_array<BoneCurve>({{0, Property::position, &odd}, {1, Property::position, &jump}}), 1);
        for (const double time : {0.1, 0.399, 0.4, 0.7, 1.0}) {
            for (const auto [bone, curve] : {std::pair(0u, &odd), std::pair(1u, &jump)})
                EXPECT_THAT(sample_joint(clip, time, rig.slot_of_bone[bone]).position,
                            IsWithin(curve->sample(time).xyz(), 1e-4f))
                    << time;
        }
    }
}

}  // namespace
}  // namespace osier::testing
