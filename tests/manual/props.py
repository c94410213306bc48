"""What the manual's snippets take for granted: the files that they name, and the variables that they use."""

import base64
import json
import os
import struct
from pathlib import Path

from snippets import ROOT

WICK = ROOT / "examples/wick/res"
BONES = ["Spine", "Head", "Jaw", "Hand", "HandL", "Thigh", "Shin", "Foot", "Braid", "BraidMiddle", "BraidTip"]


def hero():
    """One chain of bones, with clips that all lift the first."""
    data = struct.pack("<8f", 0, 1, 0, 0, 0, 0, 1, 0)
    chain = [{"name": name, "translation": [0, 0.2, 0.02], "children": [i + 1]} for i, name in enumerate(BONES)]
    del chain[-1]["children"]
    lift = {
        "samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
    }
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, len(BONES), len(BONES) + 1]}],
            "nodes": [*chain, {"name": "Cloak", "mesh": 0}, {"name": "Belt"}],
            "skins": [{"joints": list(range(len(BONES)))}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 2}}]}],
            "animations": [{"name": name, **lift} for name in ("Idle", "Walk", "Jog", "Run", "Jump", "Aim", "Attack")],
            "buffers": [{"byteLength": 36, "uri": "data:;base64," + base64.b64encode(data + bytes(4)).decode()}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 8},
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
            ],
        }
    )


def ada():
    text = (WICK / "art/owl.inp").read_text()
    for old, new in (("Look", "Head:: Yaw-Pitch"), ("Blink", "Smile"), ("Breath", "Mouth:: Open")):
        text = text.replace(f'"{old}"', f'"{new}"')
    return text.replace("owl.svg", "ada.png")


# By extension, for any name. Images and sounds are told by their content.
STOCK = {
    "png": lambda: (ROOT / "docs/pictures/widgets.png").read_bytes(),
    "ogg": lambda: (WICK / "sounds/night.ogg").read_bytes(),
    "wav": lambda: (WICK / "sounds/click.ogg").read_bytes(),
    "ttf": lambda: (Path(os.environ["OSIER_FONT"])).read_bytes(),
    "otf": lambda: (Path(os.environ["OSIER_FONT"])).read_bytes(),
    "glb": lambda: hero().encode(),
    "inp": lambda: ada().encode(),
    "uistyle": lambda: b'fill = "#123"',
}

PROJECT = '[project]\nname = "Manual"\nmain_scene = "res://main.scn"\n'

# Files of a page's project.
FILES = {
    "assets": {
        "res/hero.glb": hero(),
        "res/walk.panim": """[Animation] [/Animation] [Objects] Mocap = Skeleton3D [/Objects]
            [Frame0] @Mocap { bone[pelvis].position = (0, 1, 0) } [/Frame0]""",
    },
    "scripting": {"res/models/hero.glb": hero()},
    "animation": {
        "res/open.panim": "[Animation] [/Animation] [Objects]\nDoor = Node3D\n[/Objects]\n[Frame0] [/Frame0]"
    },
    "physics": {"project.toml": PROJECT + '[input]\njump = ["Space"]\nrun = ["KeyD"]\n'},
    "puppets": {"res/ada.png": STOCK["png"]()},
    "shaders": {"res/door.pmat": 'type = "custom" shader_path = "res://stripes.wgsl" params = { glow = 1 }'},
    "testing": {
        "res/main.scn": '[Hero] script = "hero.lua" [Node2D/] [/Hero]'
        "[Pause] [UiButton] size_px = (99, 99) [/UiButton] [/Pause]",
        "res/hero.lua": """Events.on("Pause_clicked", function() Clock.pause() end)
            function Update() if Input.key("ArrowRight").held then Movement.move(nil, { 5, 0 }) end end""",
    },
}

# Lines that come before each of a page's pieces of Lua. Those run in the scene that was shown last.
PRELUDES = {
    "2d": 'map, hero = Scene.find("Ground"), Scene.find("Hero") map.height = 10 map.width = 10',
    "actions": 'door = Scene.create("Node3D")',
    "animation": 'hero, strike = Scene.find("Hero"), print',
    "bones": """hero, sword, ball = Scene.spawn("hero.glb"), Scene.create("Node3D"), Scene.create("Node3D")
        thigh, shin, foot, head = hero:find("Thigh"), hero:find("Shin"), hero:find("Foot"), hero:find("Head")
        spot = Vector3(0, 1, 0)""",
    "input": "jump = print",
    "physics": "me, eye, forward = Scene.self(), Vector3(0, 9, 0), Vector3(0, -1, 0)",
    "puppets": 'ada = Scene.find("Ada")',
    "scripting": """Scene.create("Node3D", Scene.create("Node3D", nil, { name = "Hall" }), { name = "Lamp" })""",
    "shaders": 'door = Scene.create("MeshInstance3D", nil, { mesh = "__cube__", material = "res://door.pmat" })',
    "trees": 'tree = Scene.find("Tree")',
    "views": 'eye = Scene.find("Eye")',
}

# Where a script named `door` plays, whatever its language.
DOOR = """[Door] script = "{}" script_vars = {{ height = 3 }} [Node3D/] [/Door] [Lever] script = "lever.lua" [/Lever]"""
LEVER = """Timer.after(0.1, function() Events.emit("lever_pulled") end)
Timer.after(1.5, function() print(Scene.find("Door").position.y) end)"""
