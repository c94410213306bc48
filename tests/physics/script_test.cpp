#include "physics/bodies.hpp"

namespace osier::testing {
namespace {

const std::string show =
    "local function show(...) print((('%.2f '):rep(select('#', ...)):format(...):gsub('%-0%.00', '0.00'))) end ";

TEST(Queries, UseTheRealShapesInEitherDimension) {
    Scripted game(show + R"(
        local hit = Physics.raycast({ 0.3, 9, 0 }, { 0, -2, 0 }, 1e15)
        show(hit.distance, hit.point.y, hit.normal.x, hit.normal.y)
        print(hit.node.name, hit.entity == hit.node.id)
        show(Physics.raycast({ 0, 9, 0 }, { 0, -1, 0 }, 99, { "Ball" }).distance, Physics.raycast({ 0, 9, 0 }, { 0, -1, 0 }, 99, { mask = { 2 }, areas = true }).distance)
        print(Physics.raycast({ 9, 9, 0 }, { 0, -1, 0 }, 8), Physics.raycast({ 0, 9, 0 }, { 0, -1, 0 }, 99, { layers = { 3 }, ignore = { "Floor" } }))
        hit = Physics.raycast({ 0, 3, 0 }, { 1, 0, 0 }, 1)
        show(hit.distance, hit.normal.x)
        show(Physics.sphereCast({ 0, 9, 0 }, { 0, -1, 0 }, 99, 1).distance, Physics.sphereCast({ 0, 9 }, { 0, -1 }, 99, 1).distance)
        hit = Physics.shapeCast({ width = 2 }, { 1, 9 }, { 0, -1 }, 99, {}, math.pi / 4)
        show(hit.distance, #hit.normal, hit.normal.y)
        show(#Physics.overlap({ 0.45, 3.45, 0 }, 0.1), #Physics.overlap({ 0, 0, 0 }, 3), #Physics.overlap({ 0, 0 }, 1), #Physics.overlapShape({ size = { 1, 6, 1 } }, { 0, 6, 0 }))
        print(pcall(Physics.raycast, { 0, 0, 0 }, { 0, 0, 0 }, 1))
        print(pcall(Physics.overlapShape, { type = "sphere", radius = 0 }, { 0, 0, 0 }))
        local made = instance.add("Sphere")
        Scene.find(made).position = { 20, 5, 0 }
        print(Physics.raycast({ 20, 9, 0 }, { 0, -1, 0 }, 99).entity == made))",
                  floor_3d +
                      body("Ball", "StaticBody3D", "position = (0, 3, 0) collision_layers = [2]", "type = sphere") +
                      body("Zone", "Area3D", "position = (0, 1, 0) collision_layers = [1]") +
                      body("Ledge", "StaticBody2D", "", "size = (9, 1)"));
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("5.60 3.40 0.60 0.80 ", "Ball\ttrue", "9.00 7.50 ", "nil\tnil",
                                            "0.00 -1.00 ", "4.50 7.50 ", "7.09 2.00 1.00 ", "0.00 2.00 1.00 1.00 ",
                                            HasSubstr("'direction' takes a vector that isn't zero"),
                                            HasSubstr("needs a size above 0"), "true"));
}

TEST(Forces, ChangeVelocitiesAtOnceAndRefuseWhatIsAnchored) {
    Scripted game(show + R"(
        local crate, hero = Scene.find("Crate"), Scene.find("Hero")
        Physics.impulse(crate, { 4, 0, 0 })
        Physics.force(crate, { 0, 120, 0 })
        Physics.force(crate, { 0, 0, 4 }, 2)
        show(crate.velocity.x, crate.velocity.y, crate.velocity.z)
        Physics.launch(crate, { 0, 0, 0 })
        Physics.impulse(crate, { 1, 0, 0 }, { 0, 4.5, 0 })
        show(crate.velocity.x, crate.angular_velocity.z)
        Physics.knockback(hero, { 0, 3, 0 })
        show(#Physics.explosion({ 0, 0.5, 0 }, 10, 10), hero.velocity.x, hero.velocity.y)
        print(pcall(Physics.launch, "Floor", { 1, 0, 0 }))
        print(pcall(Physics.impulse, me, { 1, 0, 0 })))",
                  floor_3d + body("Crate", "RigidBody3D", "position = (0, 5, 0) mass = 2") +
                      body("Hero", "CharacterBody3D", "position = (2, 0.5, 0)"));
    EXPECT_THAT(game.printed(), ElementsAre("2.00 1.00 4.00 ", "0.50 1.50 ", "3.00 8.00 3.00 ",
                                            HasSubstr("is anchored"), HasSubstr("no rigid body")));
}

TEST(Parts, FallUnlessAnchoredAndPassThroughIfTheyCantCollide) {
    Scripted game(R"(
        for index, kind in ipairs { "Part", "Cube", "Sphere", "Cylinder", "Plane", "Rectangle2D", "Circle2D" } do
            local part = Scene.find(instance.add(kind))
            part.position = index < 6 and { 2 * index, 3, 0 } or { 2 * index, 3 }
        end
        local copy = Scene.find(instance.clone("Cube"))
        copy.name, copy.position = "Copy", { -4, 3, 0 }
        print(osier.get_object_attribute("Part", "Anchored"), osier.get_object_attribute("Floor", "Anchored"))
        osier.edit_object_attribute("Part", "Anchored", true)
        osier.edit_object_attribute("Cube", "CanCollide", false)
        osier.edit_object_attribute("Sphere", "Size", { 2, 2, 2 })
        Timer.after(2, function() local ground = Physics.ground("Sphere") print(ground.node.name, ground.walkable, Physics.ground("Part")) end))",
                  floor_3d + body("Ledge", "StaticBody2D", "", "size = (99, 1)"));
    game.step(tick, 130);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("false\ttrue", "Floor\ttrue\tnil"));
    EXPECT_LT(game.position("Cube").y, -9);
    for (const auto& [name, height] : std::map<std::string, float>{{"Part", 3},
                                                                   {"Sphere", 1},
                                                                   {"Cylinder", 0.5},
                                                                   {"Plane", 0},
                                                                   {"Copy", 0.5},
                                                                   {"Rectangle2D", 1},
                                                                   {"Circle2D", 1}})
        EXPECT_NEAR(game.position(name).y, height, 0.02) << name;
}

TEST(Collisions, BeginOnceLastThroughSleepAndEndOnce) {
    for (const char* type : {"RigidBody3D", "CharacterBody3D"}) {
        Scripted game(R"(
            local stays = 0
            Physics.onCollisionEnter("B", function(other, normal) print("enter", Scene.find(other).name, math.floor(normal.y + 0.5)) end)
            Physics.onCollisionEnter("Floor", function(other, normal) print("floor", math.floor(normal.y + 0.5)) end)
            Physics.onCollisionStay("B", function() stays = stays + 1 end)
            Physics.onCollisionExit("B", function() print("exit", stays > 150) end)
            Events.on("B_Collided", function(own, other) print(own.name, other.name) end)
            Timer.after(2, function() Scene.find("B"):reparent(me, true) Physics.impulse("B", { 0.1, 0, 0 }) end)
            Timer.after(3.5, function() Physics.launch("B", { 0, 9, 0 }) end))",
                      floor_3d + body("B", type, "position = (0, 1, 0)"));
        game.step(tick, 240);
        EXPECT_THAT(game.printed(), ElementsAre("floor\t-1", "enter\tFloor\t1", "B\tFloor", "exit\ttrue")) << type;
    }
}

TEST(Collisions, AHandlerMayDestroyEitherBody) {
    for (const char* victim : {"B", "Floor"}) {
        Scripted game(formatted(R"(
            for _, name in ipairs {{ "B", "Floor" }} do Physics.onCollisionExit(name, function() print("exit") end) end
            Physics.onCollisionEnter("B", function() print("enter") Scene.find("{}"):destroy() end))",
                                victim),
                      floor_3d + body("B", "RigidBody3D", "position = (0, 1, 0)") +
                          node("J", "DistanceJoint3D", "a = @B b = @Floor max = 9 collision = true"));
        game.step(4 * tick, 30);
        EXPECT_THAT(game.printed(), ElementsAre("enter"));
        EXPECT_THAT(game.problems(), IsEmpty());
    }
}

TEST(Areas, SeeSleepersCharactersAndOtherAreas) {
    Scripted game(R"(
        local zone, occupied = Scene.find("Zone"), 0
        Events.connect(zone, "entered", function(_, other) print("in " .. other.name) other:reparent(me, true) end)
        Events.on("Zone_Exited", function(area, other) print("out " .. other.name) end)
        Events.on("Zone_Occupied", function(_, other) occupied = occupied + (other.name == "Crate" and 1 or 0) end)
        Timer.after(2, function() zone.position = { 0, 0 } print(#zone:overlapping(), Scene.find("Crate"):isSleeping()) end)
        Timer.after(3, function() zone.sees_static = true Scene.find("Hero"):destroy() Scene.find("Inner").enabled = false end)
        Timer.after(4, function() zone.collision_mask = { 1 } print(occupied) end))",
                  floor_2d + body("Zone", "Area2D", "position = (0, 50)", "width = 9") +
                      body("Crate", "RigidBody2D", "position = (0, 1)") +
                      body("Hero", "CharacterBody2D", "position = (2, 1)") + body("Inner", "Area2D", "") +
                      body("Shy", "RigidBody2D", "position = (-2, 1) CanTouch = false"));
    game.step(tick, 260);
    EXPECT_THAT(game.printed(), ElementsAre("3\ttrue", "in Crate", "in Hero", "in Inner", "out Inner", "in Floor",
                                            "119", "out Floor", "out Crate"));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Areas, OneUnderABodyGoesWithIt) {
    Scripted game(R"(Events.connect("Reach", "entered", function(_, other) print(other.name, osier.frame()) end))",
                  body("Hero", "CharacterBody3D", "gravity_scale = 0 velocity = (60, 0, 0)") +
                      body("Reach", "Area3D", "position = (0, 5, 0)", "", "Hero") +
                      body("Coin", "Area3D", "position = (10.5, 5, 0)"));
    game.step(tick, 20);
    EXPECT_THAT(game.printed(), ElementsAre("Coin\t10"));
}

}  // namespace
}  // namespace osier::testing
