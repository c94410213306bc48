"""Draws and rigs the owl: an Inochi2D puppet as bare JSON, beside one sheet of parts. In a puppet, y is down."""

import itertools
import json
import zlib
from typing import Any

from drawing import RES, gradient, line, oval, placed, save, shape

CELL, COLUMNS = 256, 4
BROWN, DARK, CREAM = "#8A6A5E", "#5C4450", "#F3E3C8"
GRID = [(x, y) for y in range(-128, 129, 64) for x in range(-128, 129, 64)]

Json = dict[str, Any]

CHEST = "".join(
    f"M{x - 10} {y}q10 13 20 0"
    for y, xs in ((-25, (-30, 0, 30)), (5, (-45, -15, 15, 45)), (35, (-30, 0, 30)))
    for x in xs
)
DRAWINGS = {
    "body": line("M-44 112v8M-30 110v11M-16 112v8M16 112v8M30 110v11M44 112v8", "#E9A93F", 11)
    + oval(0, 0, 100, 112, "url(#plumage)")
    + oval(0, 14, 70, 90, CREAM)
    + line(CHEST, "#C4A488", 4),
    "wing": shape("M0 -8C40 -4 46 70 16 122C8 110 6 104 2 112C-4 98 -8 96 -12 98C-26 60 -26 6 0 -8Z", DARK)
    + line("M16 44q4 26 -2 48M-2 44q0 20 -3 34", BROWN, 4),
    "head": oval(0, 0, 112, 90, "url(#plumage)")
    + shape("M0 -30C-30 -76 -100 -56 -98 6C-96 62 -40 78 0 66C40 78 96 62 98 6C100 -56 30 -76 0 -30Z", CREAM),
    "tuft": shape("M-24 14C-22 -20 0 -44 34 -62C28 -48 28 -42 38 -44C26 -26 30 -22 36 -22C24 -6 22 6 22 20Z", DARK),
    "eyes": "".join(oval(x, 0, 33, 33, "#FFC94F") for x in (-46, 46)),
    "pupils": "".join(oval(x, 0, 20, 20, "#241A2E") + oval(x + 8, -9, 6.5, 6.5, "#FFF") for x in (-46, 46)),
    "lids": "".join(oval(x, -26, 50, 62, "#B08E78", stroke=DARK, stroke_width=4) for x in (-46, 46)),
    "glasses": "".join(oval(x, 0, 36, 36, "none", stroke="#3A2B40", stroke_width=5) for x in (-46, 46))
    + line("M-10 -6q10 -9 20 0", "#3A2B40", 5),
    "jaw": shape("M-15 -16H15Q13 12 0 18Q-13 12 -15 -16Z", "#C77F2A") + oval(0, -4, 10, 13, "#6E2238"),
    "beak": shape("M0 -16Q18 -14 18 0Q10 20 0 30Q-10 20 -18 0Q-18 -14 0 -16Z", "#F2B040"),
}


def uuid(name: str) -> int:
    return zlib.crc32(name.encode()) >> 4


def node(name: str, kind: str, x: float, y: float, depth: float, *children: Json, mirror: int = 1, **keys: Any) -> Json:
    """Of two parts, the one of less depth is in front. A child's is added to its parent's."""
    transform = {"trans": [x, y, 0], "rot": [0, 0, 0], "scale": [mirror, 1]}
    return {
        "uuid": uuid(name),
        "name": name,
        "type": kind,
        "zsort": depth,
        "transform": transform,
        **keys,
        "children": children,
    }


def part(name: str, x: float, y: float, depth: float, *children: Json, **keys: Any) -> Json:
    """Shows the drawing that the first word of its name says, on a grid of 4 by 4 squares."""
    row, column = divmod(list(DRAWINGS).index(name.split()[0].lower()), COLUMNS)
    uvs = [((column + 0.5 + u / CELL) / COLUMNS, (row + 0.5 + v / CELL) / COLUMNS) for u, v in GRID]
    corners = [5 * j + i for j in range(4) for i in range(4)]
    mesh = {
        "verts": list(itertools.chain(*GRID)),
        "uvs": list(itertools.chain(*uvs)),
        "indices": [first + step for first in corners for step in (0, 1, 5, 1, 6, 5)],
    }
    return node(name, "Part", x, y, depth, *children, mesh=mesh, textures=["owl.svg"], mask_threshold=0.5, **keys)


def parameter(name: str, low: float, *bindings: tuple[str, str, Any, Any]) -> Json:
    """From `low` to 1. A binding is a node, a channel, and its values at those two ends."""
    return {
        "uuid": uuid(f"{name} parameter"),
        "name": name,
        "min": [low, 0],
        "max": [1, 0],
        "axis_points": [[0, 1], [0]],
        "bindings": [
            {"node": uuid(target), "param_name": channel, "values": [[first], [last]], "isSet": [[True], [True]]}
            for target, channel, first, last in bindings
        ],
    }


def animation(length: int, **lanes: dict[int, float]) -> Json:
    """At 30 frames a second. Each lane is a parameter's values, by frame."""
    return {
        "timestep": 1 / 30,
        "length": length,
        "lanes": [
            {
                "uuid": uuid(f"{name} parameter"),
                "target": 0,
                "interpolation": "Bezier",
                "keyframes": [{"frame": frame, "value": value, "tension": 0} for frame, value in keys.items()],
            }
            for name, keys in lanes.items()
        ],
    }


def bulge(amount: float) -> list[list[float]]:
    """Moves the middle of a grid further than its sides, as the front of a ball moves when it turns."""
    return [[amount * (1 - (x / 128) ** 2), 0] for x, _ in GRID]


def puppet() -> Json:
    in_eyes = [{"source": uuid("Eyes"), "mode": "Mask"}]
    eyes = part("Eyes", 0, 0, 0, part("Pupils", 0, 2, -1, masks=in_eyes), part("Lids", 0, -56, -2, masks=in_eyes))
    face = node(
        "Face", "Node", 0, 2, -1, eyes, part("Glasses", 0, 0, -3), part("Jaw", 0, 38, -4), part("Beak", 0, 32, -5)
    )
    swing = node(
        "Swing",
        "SimplePhysics",
        0,
        -90,
        0,
        param=uuid("Tufts parameter"),
        length=70,
        angle_damping=0.15,
        output_scale=[6, 1],
    )
    head = part(
        "Head", 0, -128, -3, face, part("Tuft left", -68, -62, 1, mirror=-1), part("Tuft right", 68, -62, 1), swing
    )
    body = part("Body", 0, -124, 0, part("Wing left", -82, -44, -1, mirror=-1), part("Wing right", 82, -44, -1), head)
    return {
        "meta": {"name": "Owl", "version": "v0.8.6"},
        "nodes": node("Root", "Node", 0, 0, 0, body),
        "param": [
            parameter(
                "Look",
                -1,
                ("Head", "deform", bulge(-20), bulge(20)),
                ("Face", "transform.t.x", -20, 20),
                ("Pupils", "transform.t.x", -9, 9),
            ),
            parameter("Tilt", -1, ("Head", "transform.r.z", -0.25, 0.25)),
            parameter("Beak", 0, ("Jaw", "transform.t.y", 0, 24), ("Beak", "transform.t.y", 0, -5)),
            parameter("Blink", 0, ("Lids", "transform.t.y", 0, 56)),
            parameter("Breath", 0, ("Head", "transform.t.y", 0, -5), ("Body", "transform.s.x", 1, 1.025)),
            parameter("Wings", 0, ("Wing left", "transform.r.z", 0, 1.3), ("Wing right", "transform.r.z", 0, -1.3)),
            parameter(
                "Tufts", -1, ("Tuft left", "transform.r.z", 0.5, -0.5), ("Tuft right", "transform.r.z", 0.5, -0.5)
            ),
        ],
        "animations": {
            "Rest": animation(
                120,
                Breath={0: 0, 60: 1, 120: 0},
                Blink={0: 0, 80: 0, 83: 1, 88: 0},
                Tilt={0: 0, 30: 0, 38: 0.5, 90: 0.5, 100: 0},
            ),
            "Talk": animation(16, Beak={0: 0, 3: 1, 6: 0.1, 9: 0.7, 12: 0.2, 14: 0.5, 16: 0}),
            "Wave": animation(36, Wings={0: 0, 7: 1, 13: 0.5, 19: 1, 35: 0}),
        },
    }


if __name__ == "__main__":
    cells = (
        placed(CELL * (i % COLUMNS + 0.5), CELL * (i // COLUMNS + 0.5), d) for i, d in enumerate(DRAWINGS.values())
    )
    save("owl.svg", CELL * COLUMNS, CELL * COLUMNS, [gradient("plumage", "#A07E6C", BROWN, DARK), *cells])
    (RES / "art/owl.inp").write_text(json.dumps(puppet(), separators=(",", ":")) + "\n", encoding="utf-8")
