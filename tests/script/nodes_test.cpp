#include "support/lua.hpp"

namespace osier::testing {
namespace {

constexpr const char* hall = R"(
    [Hall] script_vars = { lamp = @Lamp, owner = @Actor }
    [Node3D] position = (10, 0, 0) rotation_deg = (0, 90, 0) scale = (2, 2, 2) [/Node3D] [/Hall]
    [Lamp] parent = @Hall tags = [lit] [PointLight3D] position = (1, 0, 0) [/PointLight3D] [/Lamp]
    [Rig] parent = @Hall [Skeleton3D/] [/Rig]
    [Skin] parent = @Hall [MeshInstance3D] skeleton = @Rig [/MeshInstance3D] [/Skin])";

TEST(Nodes, AreCreatedFoundAndQueried) {
    expect_passes(R"(
        local hall, lamp = Scene.find("Hall"), Scene.find("Hall/Lamp")
        local bulb = Scene.create("PointLight3D", lamp, { name = "Bulb", tags = { "lit" }, intensity = 3 })
        same({ bulb:type(), bulb:isA("Node3D"), bulb:isA("Node2D"), bulb.intensity }, { "PointLight3D", true, false, 3 })
        assert(bulb:parent() == lamp and hall:children()[1] == lamp and bulb:path():find("Hall/Lamp/Bulb$"))
        assert(hall:find("Lamp/Bulb") == bulb and bulb:find("../..") == hall and Scene.find(bulb.id) == bulb)
        assert(not me:find("Bulb") and not Scene.find("Nowhere"))
        same(Scene.query({ tag = "lit" }), { lamp, bulb })
        same(Scene.query({ base = "Node3D", under = lamp }), { bulb })
        lamp:removeTag("lit") lamp:addTag("off") same(lamp.tags, { "off" })
        local count = #Scene.query()
        raises("Node3D", Scene.create, "Nod3D")
        raises("position", Scene.create, "Node3D", me, { positon = { 1, 2, 3 } })
        raises("'query'", Scene.query, { type = "Nod3D" })
        same(#Scene.query(), count))",
                  hall);
}

TEST(Nodes, HaveTheirFieldsAsProperties) {
    expect_passes(R"(
        me.position = { 1, 2, 3 } me:set("position.y", 5) me.visible = false me.modulate = "#F00"
        same({ me:getPosition() }, { 1, 5, 3 }) same(me:get("position.z"), 3) same(me.visible, false)
        same(me.modulate, { 1, 0, 0, 1 })
        me:setScale(Vector3(2, 2, 2)) same(me.scale, { 2, 2, 2 })
        me.position.x = 9 same(me.position.x, 1)
        local flat = Scene.create("Node2D") flat:setPosition(3, 4) same(flat:worldPosition(), { 3, 4 })
        raises("position", function() return me.positon end)
        raises("'position'", function() me.position = { 0 / 0, 0, 0 } end)
        raises("'visible'", function() me.visible = "yes" end)
        raises("'range'", function() Scene.find("Lamp").range = math.huge end)
        raises("'z'", me.setPosition, me, 1, 2)
        raises("'x'", me.setPosition, me, 1e300, 2, 3)
        same(me.position, { 1, 5, 3 }))",
                  hall);
}

TEST(Nodes, ConvertBetweenSpaces) {
    expect_passes(R"(
        local hall, lamp = Scene.find("Hall"), Scene.find("Lamp")
        same(lamp:worldPosition(), { 10, 0, -2 }) same(lamp:forward(), { -1, 0, 0 })
        same(hall:toWorld({ 0, 1, 0 }), { 10, 2, 0 }) same(hall:toLocal({ 10, 2, 0 }), { 0, 1, 0 })
        lamp:setWorldPosition({ 10, 4, 0 }) same(lamp.position, { 0, 2, 0 })
        lamp:setWorldRotation(Quaternion()) same(lamp:forward(), { 0, 0, -1 })
        lamp:lookAt({ 20, 4, 0 }) same(lamp:forward(), { 1, 0, 0 })
        lamp:setWorldTransform({ position = { 1, 2, 3 } }) same(lamp.scale, { 0.5, 0.5, 0.5 })
        lamp:reparent(me, true) same(lamp.position, { 1, 2, 3 })
        lamp:reparent(hall) same(lamp.position, { 1, 2, 3 })
        raises("Node.reparent", hall.reparent, hall, lamp)
        raises("no transform", me.worldPosition, Scene.create("Node"))
        hall.scale = { 0, 0, 0 }
        raises("scaled to nothing", lamp.setWorldPosition, lamp, { 1, 1, 1 }))",
                  hall);
}

TEST(Nodes, AClonePointsAtItsOwnParts) {
    expect_passes(R"(
        local copy = Scene.find("Hall"):clone(nil, { name = "Wing" })
        assert(copy:getVar("lamp") == copy:find("Lamp") and copy:getVar("owner") == me)
        assert(copy:find("Skin").skeleton == copy:find("Rig") and copy:find("Lamp"):hasTag("lit"))
        same(copy:find("Lamp"):worldPosition(), { 10, 0, -2 })
        same(#copy:clone(copy):children(), 3))",
                  hall);
}

TEST(Nodes, RaiseOnceDestroyed) {
    expect_passes(R"(
        local lamp = Scene.find("Lamp")
        local id = lamp.id
        Scene.find("Hall"):destroy()
        for _ = 1, 9 do Scene.create("Node3D") end
        assert(not lamp:isValid() and not Scene.find(id))
        for _, use in ipairs({ function() return lamp.name end, function() lamp.position = { 1, 1, 1 } end,
                               function() lamp:setPosition(1, 2, 3) end, function() lamp:destroy() end,
                               function() me:reparent(lamp) end, function() Scene.create("Node", id) end }) do
            raises("destroyed", use)
        end
        me:destroy()
        raises("destroyed", rustic.get_attribute, "Name") raises("destroyed", rustic.edit_attribute, "Name", "A"))",
                  hall);
}

TEST(Nodes, ASpawnHasItsFieldsAndVariablesInOnCreate) {
    Scripted game(
        R"(local foe = Scene.spawn("foe.scn", me, { position = { 1, 2, 3 } }, { hp = 9 })
        print(foe:parent() == me, (pcall(Scene.spawn, "absent.scn"))))",
        "",
        {{"foe.scn", R"($root = @Foe [Foe] script = "foe.lua" script_vars = { hp = 1, mp = 2 } [Node3D/] [/Foe])"},
         {"foe.lua", R"(local me = Scene.self()
                       function OnCreate() print(me.position, me:getVar("hp"), me:getVar("mp")) end)"}});
    EXPECT_EQ(output(game), "(1, 2, 3) 9 2|true false");
}

TEST(Nodes, CallsAndVariablesCopyTheirValues) {
    expect_passes(R"(
        local other, list = Scene.find("Other"), { 1, { a = Vector2(1, 2) } }
        same({ other:call("echo", nil, list, me) }, { other, nil, { 1, { a = { 1, 2 } } }, me })
        assert(select(3, other:call("echo", nil, list)) ~= list)
        same(other:call("apply", function(n) return Scene.self().name .. n end), "Actor1")
        raises("no function 'absent'", other.call, other, "absent")
        raises("no script", other.call, Scene.create("Node"), "echo")
        other:setVar("list", list) list[1] = 2 same(other:getVar("list")[1], 1) same(other:getVar("absent"), nil)
        list[3] = list raises("holds itself", other.setVar, other, "list", list))",
                  R"([Other] script = "other.lua" [/Other])",
                  {{"other.lua", R"(return { echo = function(...) return Scene.self(), ... end,
                                             apply = function(work) return work(1) end })"}});
}

TEST(BaseApi, WorksOnEntityIdsAndAttributes) {
    expect_passes(R"(
        local hall, lamp = Game.scene.Find("Hall"), Game.scene.Find("Game.scene.Hall.Lamp")
        same({ rustic.entity_id(), lamp, rustic.find_entity("Nowhere") }, { me.id, Scene.find("Lamp").id })
        same(Game.scene.List("Hall")[1], lamp) same(#Game.scene.List(), #Scene.query())
        rustic.set_translation(1, 2, 3) same({ rustic.get_translation() }, { 1, 2, 3 })
        rustic.EditAttribute("Size", { 2, 2, 2 }) same(me.scale, { 2, 2, 2 })
        rustic.edit_attribute("Name", "Hero") same(rustic.GetAttribute("Name"), "Hero")
        rustic.edit_object_attribute(lamp, "Parent", me.id) same(rustic.get_object_attribute(lamp, "Parent"), me.id)
        me:setVar("speed", 1) rustic.set_property("speed", 2) same(rustic.get_property("speed"), 2)
        raises("'value'", rustic.set_property, "speed", "fast") raises("script_vars", rustic.set_property, "x", 1)
        same(Scene.find(instance.clone(hall, me)):children(), {})
        same(Scene.find(instance.add("part.scn")).name, "Part")
        wait() same({ rustic.delta_time(), rustic.fixed_delta_time(), osier.time() }, { 0.1, 1 / 60, 0.1 }))",
                  hall, {{"part.scn", "$root = @Part [Part] [/Part]"}});
}

TEST(BaseApi, CanonicalPathsResolveAtEachCall) {
    expect_passes(R"(
        local lamp, heard = game.scene.main.Hall.Lamp, nil
        lamp:EditAttribute("Position", { 0, 1, 0 }) same(lamp:GetAttribute("Position"), { 0, 1, 0 })
        lamp:eventsConnect("on", function(n) heard = n end) lamp:emit("on", { 4 })
        wait(lamp:moveTo({ 5, 0, 0 }, 0.2)) same({ heard, Scene.find(lamp).position.x }, { 4, 5 })
        same(game.rustic:lerp(0, 10, 0.5), 5) same(game.rustic.timeScale(), 1)
        same(Scene.find(game.rustic.files.parts["a.scn"]:add(me)):parent(), me)
        raises("moveTo", function() lamp:movTo() end)
        raises("the scene is 'main'", function() game.scene.other.Hall:destroy() end)
        local twin = Scene.find(lamp):clone()
        raises("ambiguous", function() lamp:destroy() end)
        twin:destroy() lamp:destroy()
        raises("no node", function() lamp:destroy() end))",
                  hall, {{"parts/a.scn", "$root = @Part [Part] [/Part]"}});
}

/// Lua in which `note(x)` makes a listener that logs x, and `heard()` waits a frame and takes the log.
std::string listening(std::string_view body) {
    return formatted(
        "local log = {{}} local function note(x) return function() log[#log + 1] = x end end "
        "local function heard() wait() local was = log log = {{}} return was end {}",
        body);
}

TEST(ScriptEvents, ArriveInOrderAtTheListenersThatThereWere) {
    expect_passes(listening(R"(
        Events.on("a", note(1)) local once = Events.once("a", note(2)) Events.on("b", note(3))
        Events.connect(me, "a", note("own"))
        Events.emit("b") Events.emit("a") Events.emit("a") Events.emit("a", {}, me)
        Events.on("a", note("late"))
        same(heard(), { 3, 1, 2, 1, "own" }) assert(not once:isConnected())
        local dropped = Events.on("c", note(4))
        Events.emit("c") dropped:disconnect() dropped.disconnect()
        same(heard(), {}))"));
}

TEST(ScriptEvents, AListenerMayConnectDisconnectEmitAndDestroy) {
    expect_passes(listening(R"(
        local source, first, second = Scene.create("Node")
        first = Events.on("a", function()
            first:disconnect() second:disconnect() source:destroy()
            Events.on("a", note("new")) Events.emit("a")
        end)
        second = Events.on("a", note("second"))
        local signal = Events.connect(source, "gone", note("last words"))
        Events.emit("a") Events.emit("a") Events.emit("gone", {}, source)
        same(heard(), { "last words" }) same(heard(), { "new" }) assert(not signal:isConnected()))"));
}

TEST(ScriptEvents, AreHeldToTheirLimits) {
    ProjectSettings settings;
    settings.limits.queued_events = settings.limits.subscriptions = 3;
    expect_passes(R"(
        local long, many = ("x"):rep(4096), {}
        for i = 1, 64 do many[i] = i end
        Events.emit(("n"):rep(128), many) Events.emit("e", { long, true, me, Vector3(), Color(1, 1, 1) })
        many[65] = 65 raises("at most 64 values", Events.emit, "e", many)
        raises("4096 bytes", Events.emit, "e", { long .. "x" })
        raises("bytes in all", Events.emit, "e", { long, long, long, long, long })
        raises("128 bytes", Events.emit, ("n"):rep(129))
        for _, bad in ipairs({ print, { a = 1 }, 0 / 0 }) do raises("'arguments'", Events.emit, "e", { bad }) end
        for _ = 1, 3 do Events.on("e", type) end
        raises("max_subscriptions", Events.on, "e", type)
        Events.emit("e", { 1 }) raises("max_queued_events", Events.emit, "e"))",
                  "", {}, settings);
}

TEST(Paths, TheirPrefixAloneIsTheWholeScene) {
    EXPECT_THAT(Scripted("print(Game.scene.List('Game.scene')[1] == me.id)").printed(), ElementsAre("true"));
}

}  // namespace
}  // namespace osier::testing
