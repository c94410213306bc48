#include "audio/propagation.hpp"

#include "osier/audio/listener.hpp"
#include "osier/scene/shell.hpp"
#include "physics/bodies.hpp"
#include "support/allocations.hpp"

namespace osier::testing {
namespace {

using audio::Arrival;
using audio::Emission;
using audio::Route;

/// A scene that is listened to as the mixer does it.
struct Hall : Game {
    explicit Hall(std::string_view scene, const ProjectSettings& settings = {}, FileMap files = {})
        : Game(scene, std::move(files), {.threads = 1}, settings) {
        frame();
    }

    void frame() {
        step(tick);
        audio::begin_hearing(world, tick);
    }
    /// Of a sound that starts after the next propagation tick.
    Arrival hear(const Emission& emission) {
        for (int count = 0; count < 3; ++count) frame();
        Route route;
        return audio::hear(world, emission, route);
    }
};

ProjectSettings with_audio(const AudioSettings& audio) {
    ProjectSettings settings;
    settings.audio = audio;
    return settings;
}

const std::string eye_3d = node("Eye", "Camera3D", "active = true");

TEST(Listener, IsTheActiveCameraOrElseTheOrigin) {
    Hall hall(node("Eye", "Camera3D", "position = (10, 0, 0) rotation_deg = (0, 90, 0) scale = (3, 3, 3)"));
    EXPECT_THAT(hall.hear({{6, 0, 0}}).direction, IsAt(1, 0, 0));
    hall.set("Eye", "active", true);
    const Arrival ahead = hall.hear({{6, 0, 0}});
    EXPECT_THAT(ahead.direction, IsAt(0, 0, -1));
    EXPECT_EQ(std::tuple(ahead.distance, ahead.gain, ahead.reverb), std::tuple(4.0f, 1.0f, 0.0f));
    EXPECT_THAT(hall.hear({{10, 3, -4}}).direction, IsAt(0.8f, 0.6f, 0));
    EXPECT_THAT(hall.hear({{10, 0, 0.05f}}).direction, IsAt(-0.1f, 0, 0));
    EXPECT_EQ(hall.hear({{std::numeric_limits<float>::quiet_NaN(), 0, 0}}).gain, 0);
    EXPECT_FALSE(audio::hears_flat(hall.world));
    EXPECT_EQ(audio::rays_cast(hall.world), 0u);
}

TEST(Listener, PansByTheViewsHalfWidthIn2D) {
    ProjectSettings settings;
    settings.physics.pixels_per_meter = 100;
    Hall hall(node("Eye", "Camera2D", "active = true position = (100, 50) zoom = 2"), settings);
    const auto at = [&](float x, float y) { return hall.hear({{x, y, 0}, true}); };
    EXPECT_TRUE(audio::hears_flat(hall.world));
    EXPECT_NEAR(at(95, 50).direction.x, -5.0f / 480, 1e-3);
    EXPECT_NEAR(at(340, 900).direction.x, 0.5f, 1e-3);
    EXPECT_EQ(at(2000, 50).direction.x, 1);
    EXPECT_EQ(std::pair(at(2100, 50).distance, at(2100, 50).gain), std::pair(2000.0f, 1.0f));
    EXPECT_EQ(at(50'101, 50).gain, 0);
    hall.set("Eye", "rotation", pi / 2);
    EXPECT_NEAR(at(100, 290).direction.x, 0.5f, 1e-3);
}

TEST(Listener, FadesOutTowardItsLimit) {
    Hall hall(eye_3d, with_audio({.listener_max_distance = 100}));
    EXPECT_EQ(hall.hear({{80, 0, 0}}).gain, 1);
    EXPECT_NEAR(hall.hear({{90, 0, 0}}).gain, 0.5f, 1e-3);
    EXPECT_LT(hall.hear({{99.5f, 0, 0}}).gain, 0.01f);
    EXPECT_EQ(hall.hear({{101, 0, 0}}).gain, 0);
}

TEST(Listener, AppliesItsEffectsAfterZonesButNotToMaskedLayers) {
    Hall hall(node("Eye", "Camera3D",
                   "active = true audio_options = { audio_masks = [2], effect = { reverb = 0, lowPass = 1 } }") +
              node("Flat", "Camera2D", "active = true reverbSend = 0.6 echo = 0.2 damping = 0.3") +
              body("Cave", "AudioEffectZone3D", "reverb = 0.8", "size = (9, 9, 9)"));
    EXPECT_THAT(hall.problems(), IsEmpty());
    const Arrival dulled = hall.hear({.position = {1, 0, 0}, .layers = 1}),
                  masked = hall.hear({.position = {1, 0, 0}, .layers = 2});
    EXPECT_EQ(std::tuple(dulled.reverb, dulled.dampening), std::tuple(0.4f, 1.0f));
    EXPECT_EQ(std::tuple(masked.reverb, masked.dampening, masked.gain), std::tuple(0.8f, 0.0f, 1.0f));
    EXPECT_EQ(audio::hear_everywhere(hall.world, 1).dampening, 1);
    EXPECT_EQ(audio::hear_everywhere(hall.world, 2).dampening, 0);

    hall.set("Eye", "active", false);
    hall.frame();
    const Arrival flat = audio::hear_everywhere(hall.world, 1);
    EXPECT_EQ(std::tuple(flat.reverb, flat.echo, flat.dampening), std::tuple(0.6f, 0.2f, 0.3f));
}

TEST(Listener, IsNotMuffledByTheBodyThatItsCameraFollows) {
    for (const auto& [target, gain] : {std::pair("", 0.24f), {"target = @Hero", 1.0f}}) {
        Hall hall(node("Hero", "StaticBody2D", "") +
                  node("Shield", "CollisionShape2D", "position = (5, 0) shape = { size = (1, 60) }", "Hero") +
                  node("Eye", "Camera2D", formatted("active = true {}", target)));
        EXPECT_THAT(hall.problems(), IsEmpty());
        const Arrival arrival = hall.hear({{10, 0, 0}, true});
        EXPECT_EQ(arrival.distance, 10);
        EXPECT_NEAR(arrival.gain, gain, 0.01f) << target;
    }
}

TEST(AcousticTiles, AreWallsWhileTheyAreSolid) {
    Hall hall(node("Map", "TileMap2D",
                   R"(position = (4, 0) tileset = "t.ptileset" collision = true width = 2 height = 1 tiles = [0, 1])"),
              {},
              {{"t.ptileset", R"(texture = "dot.png" tile_size = (1, 1)
                    tiles = [{ id = 0 atlas = (0, 0) collision = true }, { id = 1 atlas = (0, 0) }])"},
               {"dot.png", encode_png(placeholder_image()).value()}});
    EXPECT_THAT(hall.problems(), IsEmpty());
    EXPECT_NEAR(hall.hear({{10, 0, 0}, true}).gain, 0.24f, 0.01f);
    EXPECT_EQ(hall.hear({{10, 5, 0}, true}).gain, 1);
    hall.set("Map", "collision", false);
    EXPECT_EQ(hall.hear({{10, 0, 0}, true}).gain, 1);
}

/// Scenes that are laid out in the XY plane, in metres, with the listener at the origin. A metre is 50 pixels in 2D.
class Acoustics : public ::testing::TestWithParam<bool> {
protected:
    [[nodiscard]] static bool is_flat() { return GetParam(); }
    [[nodiscard]] static float metre() { return is_flat() ? 50 : 1; }
    [[nodiscard]] static std::string typed(std::string_view type) {
        return formatted("{}{}", type, is_flat() ? "2D" : "3D");
    }
    [[nodiscard]] static std::string place(Vec2 centre) {
        return formatted("position = ({}, {}{})", centre.x * metre(), centre.y * metre(), is_flat() ? "" : ", 0");
    }
    [[nodiscard]] static std::string box(std::string_view key, std::string_view type, Vec2 centre, Vec2 size,
                                         std::string_view fields = "") {
        return body(key, typed(type), formatted("{} {}", place(centre), fields),
                    formatted("size = ({}, {}{})", size.x * metre(), size.y * metre(), is_flat() ? "" : ", 60"));
    }
    [[nodiscard]] static Emission at(float x, float y, std::uint32_t layers = ~0U) {
        return {Vec3{x, y, 0} * metre(), is_flat(), layers};
    }
    [[nodiscard]] static Hall open(const std::string& scene, const AudioSettings& audio = {}) {
        ProjectSettings settings = with_audio(audio);
        settings.physics.pixels_per_meter = 50;
        return Hall(scene, settings);
    }
    [[nodiscard]] static Arrival heard(const std::string& scene, const Emission& emission,
                                       const AudioSettings& audio = {}) {
        Hall hall = open(scene, audio);
        EXPECT_THAT(hall.problems(), IsEmpty());
        return hall.hear(emission);
    }

    /// Between the listener and (10, 0).
    [[nodiscard]] static std::string wall(std::string_view type, std::string_view fields = "", float thickness = 1) {
        return box("Wall", type, {5, 0}, {thickness, 60}, fields);
    }
    /// The way from (6, 0) is blocked, but for a bounce off a wall at y = 4.
    [[nodiscard]] static std::string corner(std::string_view material = "{}") {
        return box("Block", "StaticBody", {3, -29}, {0.5f, 60},
                   "audio_interaction = { transmission = 0, reflection = 0 }") +
               box("Mirror", "StaticBody", {0, 4.5f}, {60, 1}, formatted("audio_interaction = {}", material));
    }
    /// What goes toward -x at (1000, 0) comes out at (4, 0).
    [[nodiscard]] static std::string doors(std::string_view in = "targets = [@Out]", std::string_view out = "") {
        return box("In", "AudioPortal", {1000, 0}, {0.2f, 2}, in) + box("Out", "AudioPortal", {4, 0}, {0.4f, 2}, out);
    }
};

INSTANTIATE_TEST_SUITE_P(In, Acoustics, ::testing::Bool(), [](const auto& own) { return own.param ? "2D" : "3D"; });

TEST_P(Acoustics, AWallMufflesWithoutSilencing) {
    for (const char* type : {"AudioMask", "StaticBody", "Area"}) {
        const Arrival behind = heard(wall(type), at(10, 0));
        EXPECT_NEAR(behind.gain, 0.24f, 0.01f) << type;
        EXPECT_EQ(std::pair(behind.dampening, behind.distance), std::pair(0.5f, 10 * metre())) << type;
        EXPECT_EQ(heard(wall(type), at(3, 0)).gain, 1) << type;
        EXPECT_EQ(heard(wall(type, "enabled = false"), at(10, 0)).gain, 1) << type;
        EXPECT_EQ(heard(wall(type, "audio_interaction = none"), at(10, 0)).gain, 1) << type;
    }
    for (const char* type : {"RigidBody", "CharacterBody"})
        EXPECT_NEAR(heard(wall(type, "gravity_scale = 0 audio_interaction = { transmission = 0.5 }"), at(10, 0)).gain,
                    0.595f, 0.01f)
            << type;
    EXPECT_NEAR(heard(wall("AudioMask") + box("Other", "AudioMask", {7, 0}, {1, 60}), at(10, 0)).gain, 0.058f, 0.005f);
}

TEST_P(Acoustics, AWallsMaterialAndThicknessCount) {
    const auto through = [](std::string_view keys, float thickness = 1, std::uint32_t layers = ~0U) {
        return heard(wall("StaticBody", formatted("audio_interaction = {{ {} }}", keys), thickness), at(10, 0, layers));
    };
    EXPECT_NEAR(through("", 0.01f).gain, 0.385f, 0.01f);
    EXPECT_NEAR(through("thickness_multiplier = 100").gain, 0.15f, 0.01f);
    EXPECT_EQ(through("low_pass_strength = 0.75").dampening, 0.75f);
    EXPECT_EQ(through("audio_mask = [2]", 1, 2).gain, 1);
    EXPECT_LT(through("audio_mask = [2]", 1, 1).gain, 0.3f);
}

TEST_P(Acoustics, ShapesAreRealOnesAndNotTheirBoxes) {
    const std::string ball = body("Ball", typed("AudioMask"), place({5, 5}),
                                  formatted("type = {} radius = {}", is_flat() ? "circle" : "sphere", 2 * metre()));
    EXPECT_LT(heard(ball, at(10, 10)).gain, 0.3f);
    EXPECT_EQ(heard(ball, at(10, 5)).gain, 1);
}

TEST_P(Acoustics, WhatHoldsOrCarriesEitherEndDoesNotMuffle) {
    const std::string crate = box("Crate", "StaticBody", {10, 0}, {2, 2});
    EXPECT_EQ(heard(crate, at(10, 0)).gain, 1);
    EXPECT_EQ(heard(crate, at(9, 0)).gain, 1);
    EXPECT_LT(heard(crate, at(11, 0)).gain, 0.3f);
    const std::string room = box("Room", "AudioMask", {0, 0}, {8, 8});
    EXPECT_EQ(heard(room, at(3, 0)).gain, 1);
    EXPECT_LT(heard(room, at(10, 0)).gain, 0.3f);

    Hall hall = open(wall("StaticBody") + node("Horn", typed("Node"), "", "Wall") +
                     node("Eye", typed("Camera"), place({-5, 0}), "Wall"));
    Emission horn = at(10, 0);
    EXPECT_LT(hall.hear(horn).gain, 0.3f);
    horn.node = hall["Horn"];
    EXPECT_EQ(hall.hear(horn).gain, 1);
    hall.set("Eye", "active", true);
    EXPECT_EQ(hall.hear(at(10, 0)).gain, 1);
}

TEST_P(Acoustics, ASoundRoundACornerIsHeardByItsBounce) {
    const Arrival bounced = heard(corner(), at(6, 0));
    EXPECT_NEAR(bounced.gain, 0.45f, 0.05f);
    EXPECT_NEAR(bounced.distance / metre(), 10, 0.5f);
    if (is_flat())
        EXPECT_NEAR(bounced.direction.x, 3 * metre() / 960, 0.05f);
    else
        EXPECT_THAT(bounced.direction, IsNear(0.6f, 0.8f, 0, 0.25f));

    EXPECT_LT(heard(corner("{ absorption = 0.9 }"), at(6, 0)).gain, 0.2f);
    EXPECT_GT(heard(corner("{ reflection = 1 }"), at(6, 0)).gain, 0.7f);
    EXPECT_GT(heard(corner("{ diffusion = 1 }"), at(6, 0)).gain, heard(corner("{ diffusion = 0 }"), at(6, 0)).gain);
    EXPECT_EQ(heard(corner("{ audio_mask = [1] }"), at(6, 0)).gain, 0);
    EXPECT_EQ(heard(corner(), at(6, 0), {.energy_cutoff = 0.6f}).gain, 0);
    for (const AudioSettings::Rays& rays : {AudioSettings::Rays{0}, {64, 0}, {64, 4, 9}})
        EXPECT_EQ(heard(corner(), at(6, 0), {.rays_2d = rays, .rays_3d = rays}).gain, 0);
}

TEST_P(Acoustics, AZoneAppliesOnceIfThePathTouchesIt) {
    const auto zone = [](Vec2 centre, std::string_view fields = "") {
        return box("Zone", "AudioEffectZone", centre, {2, 2}, fields);
    };
    for (const float x : {0.0f, 5.0f, 10.0f}) {
        const Arrival wet = heard(zone({x, 0}), at(10, 0));
        EXPECT_EQ(std::pair(wet.reverb, wet.gain), std::pair(0.35f, 1.0f)) << x;
    }
    EXPECT_EQ(heard(zone({0, 0}), at(0, 0)).reverb, 0.35f);
    EXPECT_EQ(heard(zone({5, 3}), at(10, 0)).reverb, 0);
    EXPECT_EQ(heard(zone({5, 0}, "active = false"), at(10, 0)).reverb, 0);
    EXPECT_EQ(heard(zone({5, 0}, "effects = []"), at(10, 0)).reverb, 0);
    EXPECT_EQ(heard(zone({5, 0}, "mask = [3]"), at(10, 0, 4)).reverb, 0);
    EXPECT_EQ(heard(zone({5, 0}, "mask = [3] echo = 0.5"), at(10, 0, 1)).echo, 0.5f);
    EXPECT_NEAR(heard(corner() + zone({3, 3.5f}), at(6, 0)).reverb, 0.35f, 1e-3);

    const auto reverb_of = [&](std::string_view effects) {
        return heard(zone({5, 0}, formatted("effects = [{}]", effects)), at(10, 0)).reverb;
    };
    EXPECT_EQ(reverb_of("{ reverb = 0.5 }, { reverb = 0.5 }"), 0.75f);
    EXPECT_EQ(reverb_of("{ reverb = 0.5 }, { reverb = 0, dampening = 1 }"), 0.25f);
    EXPECT_EQ(reverb_of("{ reverb = 0, dampening = 1 }, { reverb = 0.5 }"), 0.5f);
}

TEST_P(Acoustics, ABouncingZoneColoursOnlyWhatItReflects) {
    const auto cliff = [](Vec2 centre, Vec2 size, bool bounces) {
        return box("Cliff", "AudioEffectZone", centre, size, formatted("echo = 0.8 bounce = {}", bounces));
    };
    const Arrival beside = heard(cliff({0, 5}, {60, 2}, true), at(6, 0));
    EXPECT_GT(beside.echo, 0.2f);
    EXPECT_NEAR(beside.gain, 1, 1e-3);
    EXPECT_NEAR(beside.distance / metre(), 6, 1e-3);
    EXPECT_EQ(heard(cliff({0, 5}, {60, 2}, false), at(6, 0)).echo, 0);
    EXPECT_GT(heard(cliff({0, 0}, {20, 8}, true), at(6, 0)).echo, 0.2f);
    const Arrival behind = heard(cliff({3, 0}, {1, 60}, true), at(6, 0));
    EXPECT_EQ(std::pair(behind.gain, behind.echo), std::pair(1.0f, 0.0f));
}

TEST_P(Acoustics, APortalCarriesSoundOneWay) {
    const Arrival carried = heard(doors(), at(1003, 0));
    EXPECT_NEAR(carried.gain, 1, 1e-3);
    EXPECT_NEAR(carried.distance / metre(), 7, 0.01f);
    EXPECT_GT(carried.direction.x, 0.2f);
    EXPECT_NEAR(heard(doors("connections = [@Out] strength = 0.5"), at(1003, 0)).gain, 0.5f, 1e-3);
    EXPECT_NEAR(heard(doors("targets = [@Out]", "strength = 0.25"), at(1003, 0)).gain, 0.25f, 1e-3);
    EXPECT_EQ(heard(doors("", "targets = [@In]"), at(1003, 0)).gain, 0);
    EXPECT_EQ(heard(doors("targets = [@Out] active = false"), at(1003, 0)).gain, 0);
    EXPECT_EQ(heard(doors("targets = [@Out]", "active = false"), at(1003, 0)).gain, 0);
    EXPECT_EQ(heard(doors(), at(1003, 5)).gain, 0);
    EXPECT_EQ(heard(doors() + box("Shutter", "AudioMask", {2, 0}, {0.2f, 60}), at(1003, 0)).gain, 0);
}

TEST_P(Acoustics, APortalTurnsSoundAndLetsItThroughAWall) {
    const std::string turned =
        box("In", "AudioPortal", {1000, 0}, {0.2f, 2}, "targets = [@Out]") +
        node("Out", typed("AudioPortal"),
             place({-4, 0}) + (is_flat() ? " rotation_deg = 180" : " rotation_deg = (0, 0, 180)"));
    EXPECT_LT(heard(turned, at(1003, 0)).direction.x, -0.19f);
    EXPECT_EQ(heard(turned, at(997, 0)).gain, 0);

    const Arrival doorway =
        heard(wall("AudioMask") + box("In", "AudioPortal", {5.6f, 0}, {0.2f, 2}, "targets = [@Out]") +
                  box("Out", "AudioPortal", {4.4f, 0}, {0.2f, 2}),
              at(10, 0));
    EXPECT_GT(doorway.gain, 0.95f);
    EXPECT_LT(doorway.dampening, 0.05f);
}

TEST_P(Acoustics, PortalsChainButAreNotReenteredBeforeABounce) {
    const std::string first = box("First", "AudioPortal", {2000, 0}, {0.2f, 2}, "targets = [@Second]");
    const Arrival chained = heard(doors() + first + box("Second", "AudioPortal", {1002, 0}, {0.2f, 2}), at(2003, 0));
    EXPECT_NEAR(chained.gain, 1, 1e-3);
    EXPECT_NEAR(chained.distance / metre(), 9, 0.01f);

    // Sound leaves Second within its shape, which leads on to the listener's left and right.
    const auto through_second = [&](float exit_x, const std::string& more) {
        return heard(first + box("Second", "AudioPortal", {1000, 0}, {1, 2}, "targets = [@Out]") +
                         node("Out", typed("AudioPortal"), place({exit_x, 0})) + more,
                     at(2003, 0));
    };
    EXPECT_EQ(through_second(4, "").gain, 0);
    const Arrival returned = through_second(-4, box("Back", "AudioMask", {997, 0}, {1, 9}));
    EXPECT_NEAR(returned.gain, 0.47f, 0.02f);
    EXPECT_NEAR(returned.distance / metre(), 12, 0.1f);
}

TEST_P(Acoustics, SoundBouncesAfterAPortal) {
    const Arrival heard_late = heard(corner() + box("In", "AudioPortal", {1000, 0}, {2, 0.2f}, "targets = [@Out]") +
                                         node("Out", typed("AudioPortal"), place({5.25f, 1})),
                                     at(1000.75f, -1));
    EXPECT_NEAR(heard_late.gain, 0.45f, 0.05f);
    EXPECT_NEAR(heard_late.distance / metre(), 10, 0.5f);
}

TEST_P(Acoustics, RaysAreCastOnTicksAndChangesAreSmooth) {
    Hall hall = open(wall("AudioMask"), {.propagation_tick_hz = 10, .rays_2d = {0}, .rays_3d = {0}});
    Route route;
    float gain = audio::hear(hall.world, at(3, 0), route).gain;
    for (int count = 1; count <= 60; ++count) {
        hall.frame();
        const float x = 10 + static_cast<float>(count);
        const Arrival now = audio::hear(hall.world, at(x, 0), route);
        EXPECT_EQ(now.distance, x * metre());
        EXPECT_LT(std::abs(now.gain - std::exchange(gain, now.gain)), 0.2f);
    }
    EXPECT_NEAR(gain, 0.24f, 0.01f);
    EXPECT_EQ(audio::rays_cast(hall.world), 11u);
}

TEST_P(Acoustics, ManySoundsShareTheRaysThenHoldStillAndAllocateNothing) {
    Hall hall = open(corner() + doors(), {.rays_2d = {32, 2}, .rays_3d = {32, 2}});
    std::vector<Route> routes(500);
    std::vector<float> gains(routes.size());
    const auto listen = [&](int frames) {
        for (int count = 0; count < frames; ++count) {
            for (std::size_t index = 0; index < routes.size(); ++index)
                gains[index] = audio::hear(hall.world, at(6 + static_cast<float>(index) / 500, 0), routes[index]).gain;
            audio::begin_hearing(hall.world, tick);
        }
    };
    listen(3);
    // One for each sound, the listener's, the shared ones, and what the last search may run over by.
    EXPECT_LE(audio::rays_cast(hall.world), 500u + 32 * 2 + 32 * 3 + 32);
    EXPECT_THAT(gains, Contains(0.0f));
    listen(180);
    EXPECT_GT(std::ranges::min(gains), 0.3f);
    const std::vector<float> settled = gains;
    EXPECT_EQ(allocations_during([&] { listen(60); }), 0u);
    EXPECT_EQ(gains, settled);
}

TEST_P(Acoustics, NeitherListeningNorItsGeometryAffectsTheSimulation) {
    const std::string scene = corner() + doors() + box("Faller", "RigidBody", {-4, 0}, {1, 1}) +
                              box("Net", "AudioMask", {-4, -2}, {4, 1}) +
                              box("Watch", "Area", {-4, -2}, {1, 1}, "sees_static = true");
    Hall listened = open(scene), unheard = open(scene);
    EXPECT_THAT(physics::inside(listened.world, listened["Watch"]).value(), IsEmpty());
    EXPECT_FALSE(
        physics::raycast(listened.world, {Vec3{-4, -1.2f, 0} * metre(), is_flat()}, {Vec3{0, -1, 0}, is_flat()}, 1e4f));
    Route route;
    for (int count = 0; count < 60; ++count) {
        for (Hall* hall : {&listened, &unheard}) {
            hall->step(tick);
            hall->world.set_world_position((*hall)["Mirror"], Vec3{static_cast<float>(count) / 60, 4.5f, 0} * metre());
        }
        audio::begin_hearing(listened.world, tick);
        EXPECT_GT(audio::hear(listened.world, at(6, 0), route).gain, 0);
        ASSERT_EQ(listened.world.hash(), unheard.world.hash());
    }
    EXPECT_LT(listened.position("Faller").y, -4 * metre());
}

TEST_P(Acoustics, FollowsNodesThatGoAndSnapshotsThatBringThemBack) {
    Hall hall = open(doors());
    const World::Snapshot before = hall.world.snapshot();
    for (const char* name : {"In", "Out"}) {
        hall.world.destroy(hall[name]);
        EXPECT_EQ(hall.hear(at(1003, 0)).gain, 0) << name;
        ASSERT_TRUE(hall.world.restore(before));
        EXPECT_GT(hall.hear(at(1003, 0)).gain, 0.99f) << name;
    }
}

TEST_P(Acoustics, DebugRaysAreDrawn) {
    for (const bool is_on : {false, true}) {
        Hall hall = open(corner(), {.debug_rays = is_on});
        const std::size_t items = draw_list(hall.world).canvas.items.size();
        hall.hear(at(6, 0));
        EXPECT_EQ(audio::traced_legs(hall.world).size(), is_on ? 3u : 0u);
        hall.step(tick);
        EXPECT_EQ(draw_list(hall.world).canvas.items.size() > items, is_on);
    }
}

TEST(AcousticMeshes, AreWallsAndZonesToo) {
    const auto mesh = [](std::string_view type, std::string_view fields, std::string_view source) {
        return body("Mesh", type, fields, formatted("type = trimesh source = \"{}\"", source));
    };
    EXPECT_NEAR(Hall(mesh("StaticBody3D", "position = (5, 0, 0)", "__cube__")).hear({{10, 0, 0}}).gain, 0.24f, 0.01f);
    EXPECT_NEAR(Hall(mesh("StaticBody3D", "position = (0, 5, 0)", "__plane__")).hear({{0, 10, 0}}).gain, 0.39f, 0.01f);
    EXPECT_EQ(Hall(mesh("AudioEffectZone3D", "scale = (9, 9, 9) position = (0.3, 0, 0.1)", "__cube__"))
                  .hear({{1, 0, 0}})
                  .reverb,
              0.35f);
}

TEST(AcousticNodes, MistakesAreWarnedOf) {
    Hall hall(node("Bare", "AudioMask3D", "audio_interaction = { transmision = 1 }") +
              node("Eye", "Camera3D", "effects = [{ eco = 1 }]"));
    EXPECT_THAT(hall.problems(),
                ElementsAre(HasSubstr("'transmission'"), HasSubstr("'echo'"), HasSubstr("no sound meets it")));
}

}  // namespace
}  // namespace osier::testing
