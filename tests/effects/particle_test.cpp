#include "osier/core/simd.hpp"
#include "osier/effects/particles.hpp"
#include "osier/visual/nodes.hpp"
#include "support/allocations.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

constexpr std::string_view one_second = "lifetime_min = 1\nlifetime_max = 1\n";

struct Jet : Game {
    explicit Jet(std::string_view profile, std::string_view fields = "spawn_rate = 0.1")
        : Game(formatted("[Jet] [ParticleEmitter3D] profile = \"p.ppart\" {} [/ParticleEmitter3D] [/Jet]", fields),
               {{"p.ppart", formatted("{}{}", one_second, profile)}}) {}

    [[nodiscard]] const std::vector<draw::Particle>& particles() const {
        return draw_list(world).swarms.find(0)->particles;
    }
    [[nodiscard]] std::size_t count() const { return particle_count(world, (*this)["Jet"]).value(); }
};

/// For the first particle, at half its life.
float value_of(std::string_view expression) {
    Jet jet(formatted("x = {}", expression), "spawn_rate = 0.1 params = { p1 = 7 }");
    jet.step(0.25, 2);
    EXPECT_THAT(jet.problems(), IsEmpty());
    return jet.particles().at(0).position.x;
}

TEST(Expressions, FollowTheirPrecedenceAndFunctions) {
    for (const auto& [expression, wanted] : {std::pair("1 + 2 * 3 - 4 / 8", 6.5f),
                                             {"-2^2", 4},
                                             {"2^3^2", 64},
                                             {"1 - 2 - 3", -4},
                                             {"--t", 0.5f},
                                             {"t ^ 3", 0.125f},
                                             {"(-t) ^ 3", -0.125f},
                                             {"(-t) ^ 0.5", 0},
                                             {"sqrt(-t)", 0},
                                             {"1 / (t - t)", 0},
                                             {"clamp(9 * t, 0, 2)", 2},
                                             {"min(t, 0.2) + max(t, 3) + abs(-t)", 3.7f},
                                             {"tan(pi / 2 * t)", 1},
                                             {"sin(pi * t) + cos(tau * t)", 0},
                                             {"params[1] + params[2 * t] + params[0] + params[9] + params[-1]", 14},
                                             {"life + lifetime + age_left + age01", 2.5f},
                                             {"emitter_time + spawn_time + id + seed", 0.5f},
                                             {"fract(-3 * t)", 0.5f},
                                             {".5 + 2.", 2.5f},
                                             {"dir_x^2 + dir_y^2 + dir_z^2", 1},
                                             {"vel_y / dir_y - speed", 0}})
        EXPECT_NEAR(value_of(expression), wanted, 1e-4) << expression;
    const float noise = std::sin(78.233f) * 43758.547f;
    EXPECT_NEAR(value_of("hash(id)"), noise - std::floor(noise), 0.02);
}

TEST(Expressions, AMistakeIsAnErrorAtItsColumn) {
    for (const auto& [line, wanted] :
         {std::pair<std::string, const char*>("x = 2 * lyfe",
                                              "3:9: error: there is no input 'lyfe'; did you mean 'life'?"),
          {"x = sine(t)", "3:5: error: there is no function 'sine'"},
          {"y = min(t)", "3:5: error: 'min' takes 2"},
          {"z = (t", "3:7: error: expected ')'"},
          {"x = 1e3", "3:6: error: expected an operator"},
          {"x = _slot", "3:5: error"},
          {"x =", "3:4: error"},
          {"preset spiral", "3:1: error: expected key = value"},
          {"x = " + std::string(300, '('), "nests at most 128"},
          {"x = " + std::string(5000, '1'), "4,096"}})
        EXPECT_THAT(Jet(line).problems(), Contains(HasSubstr(wanted))) << line;
    EXPECT_THAT(Jet("sise = 3\nspin = fast").problems(),
                ::testing::UnorderedElementsAre(HasSubstr("3:1: warning"), HasSubstr("4:8: warning")));
    EXPECT_THAT(Game("[J] [ParticleEmitter2D] profile = { x = \"t +\" } [/ParticleEmitter2D] [/J]").problems(),
                ElementsAre(HasSubstr("1:45: warning: expected a number")));
}

TEST(Formula, EveryInstructionSetAgreesWithTheScalarTwin) {
    Formula formula{2};
    for (auto op = std::to_underlying(Formula::Op::constant); op <= std::to_underlying(Formula::Op::param); ++op)
        formula.steps.push_back({static_cast<Formula::Op>(op), 0, 1, 3});
    std::vector<FormulaLanes> plain(formula.register_count());
    Random dice{1};
    for (std::size_t lane = 0; lane < FormulaLanes::count; ++lane)
        for (std::size_t input = 0; input < 2; ++input)
            plain[input].values[lane] =
                static_cast<float>(lane % 2 == 0 ? static_cast<double>(dice.between(-3, 3)) : dice.unit() * 20 - 10);
    std::vector<FormulaLanes> wide = plain;
    const std::array params{4.0f, 5.0f};
    FormulaJob{formula, params, plain}.run_scalar();
    for_each_simd_target([&](std::string_view target) {
        FormulaJob{formula, params, wide}.run();
        for (std::size_t held = 0; held < plain.size(); ++held)
            for (const auto& [got, wanted] : std::views::zip(wide[held].values, plain[held].values))
                EXPECT_NEAR(got, wanted, 1e-5 * (1 + std::abs(wanted))) << target << ", register " << held;
    });
}

TEST(Particles, PresetsAndForceGiveTheirOffsets) {
    const auto at_half = [](std::string_view profile) {
        Jet jet(profile);
        jet.step(0.5);
        return jet.particles().at(0).position;
    };
    EXPECT_THAT(at_half("force = (8, 0, 0)\nforce_y = -16"), IsAt(1, -2, 0));
    EXPECT_THAT(at_half("x = 2\nspin = 3.14159265"), IsAt(0, 0, 2));
    EXPECT_NEAR(length(at_half("preset = ballistic\nspeed_min = 6\nspeed_max = 6")), 3, 1e-3);
    EXPECT_THAT(at_half("preset = spiral\npreset_param_a = 2\npreset_param_b = 3\nx = -3 * cos(1 + tau * rand)\nz = -3 "
                        "* sin(1 + tau * rand)"),
                IsAt(0, 0, 0));
    EXPECT_THAT(at_half("preset = orbit_y\nx = -cos(0.5 + tau * rand2)\nz = -sin(0.5 + tau * rand2)"), IsAt(0, 0, 0));
    EXPECT_NEAR(at_half("preset = noise_drift\nx = -sin(0.5 + 37 * rand3)").x, 0, 1e-3);
    EXPECT_NEAR(length(at_half("preset = flat_disk\npreset_param_a = 4")), 2 * std::sqrt(0.5), 1e-3);
}

TEST(Particles, PrevIsLastFramesPlaceBeforeExpressions) {
    Jet jet("force_x = 32\nx = 100\ny = prev_x", "spawn_rate = 0.1 position = (5, 0, 0)");
    jet.step(0.25, 2);
    EXPECT_NEAR(jet.particles().at(0).position.y, 6, 1e-4);
}

TEST(Particles, StayWhereTheirEmitterWasAtTheirBirth) {
    Jet jet("x = 1", "spawn_rate = 4 rotation_deg = (0, 0, 90)");
    jet.set("Jet", "position", Vec3{10, 0, 0});
    jet.step(0.5);
    ASSERT_EQ(jet.count(), 3);
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_THAT(jet.particles()[i].position, IsAt(5.0f * static_cast<float>(i), 1, 0));
}

TEST(Particles, HowTimeIsCutChangesNothing) {
    const auto after = [](double dt, int frames, int seed) {
        Jet jet("preset = ballistic\nlifetime_min = 0.3",
                formatted("spawn_rate = 40 seed = {} bursts = [{{ time = 0.5 count = 7 }}]", seed));
        jet.step(dt, frames);
        Vec3 sum;
        for (const draw::Particle& particle : jet.particles()) sum = sum + particle.position;
        return std::pair(jet.count(), sum);
    };
    const auto [count, sum] = after(3.6, 1, 1);
    EXPECT_GT(count, 20);
    EXPECT_THAT(after(0.01, 360, 1), ::testing::Pair(count, IsWithin(sum, 0.01f)));
    EXPECT_GT(distance(after(3.6, 1, 2).second, sum), 0.1);
}

TEST(Particles, SizeColourAngleAndFrameChangeOverLife) {
    Jet jet(
        "size = 4\nsize_min = 1\nsize_max = 1\nscale = 1 + t\nangle = 2 * t\nalpha = t\ncolumns = 4\nrows = 2\nframes "
        "= 6\n"
        "color_start = #FF0000\ncolor_end = (0, 0, 1)");
    jet.step(0.75);
    const draw::Particle& particle = jet.particles().at(0);
    EXPECT_EQ(std::tuple(particle.size, particle.angle, particle.frame), std::tuple(7, 1.5, 4));
    EXPECT_EQ(particle.color, (Pixel{64, 0, 191, 191}));
    Jet timed("columns = 4\nfps = 10");
    timed.step(0.55);
    EXPECT_EQ(timed.particles().at(0).frame, 1);
}

TEST(Emitters, PrewarmClocksAndActivity) {
    Jet jet("", "spawn_rate = 10 prewarm = true");
    EXPECT_EQ(jet.count(), 10);
    jet.set("Jet", "active", false);
    jet.set("Jet", "time_scale", 0.5);
    jet.step(1.1);
    EXPECT_EQ(jet.count(), 5);
    jet.step(1);
    EXPECT_THAT(jet.particles(), IsEmpty());
    jet.set("Jet", "active", true);
    jet.step(0.01);
    EXPECT_EQ(jet.count(), 10);
}

TEST(Emitters, AOneShotFinishesOnceAndCanBeFiredAgain) {
    Scripted game(
        R"(local jet = Scene.find("Jet")
        Events.on("Jet_finished", function()
          print(osier.frame(), Particles.count(jet))
          if osier.frame() < 20 then Particles.burst(jet, 3) elseif osier.frame() < 30 then Particles.restart(jet) end
        end))",
        "[Jet] [ParticleEmitter2D] looping = false spawn_rate = 0 duration = 50 bursts = [{ time = 0.15 count = 5 }] "
        "profile = { lifetime_min = 1 lifetime_max = 1 } [/ParticleEmitter2D] [/Jet]");
    game.step(0.1, 3);
    EXPECT_EQ(particle_count(game.world, game["Jet"]), 5);
    game.step(0.1, 60);
    EXPECT_EQ(game.printed().size(), 3);
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Emitters, OtherModesWarnOnceAndTooManyAreLimited) {
    EXPECT_THAT(Game("[A] [ParticleEmitter3D] sim_mode = gpu [/ParticleEmitter3D] [/A]"
                     "[B] [ParticleEmitter3D] sim_mode = hybrid [/ParticleEmitter3D] [/B]")
                    .problems(),
                ElementsAre(HasSubstr("are not available")));
    Jet flood("", "spawn_rate = 1e30 visible = false");
    flood.step(1e6);
    EXPECT_LE(flood.count(), ParticleEmitter::most_particles);
    EXPECT_THAT(flood.problems(), ElementsAre(HasSubstr("262,144")));
}

TEST(Emitters, ASteadyOneAllocatesNothing) {
    Jet jet("preset = spiral\nlifetime_min = 0.2", "spawn_rate = 500");
    jet.step(0.01, 5);
    EXPECT_EQ(allocations_during([&] { jet.step(0.01, 200); }), 0);
}

}  // namespace
}  // namespace osier::testing
