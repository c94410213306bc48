"""The two scenes that are too repetitive to write by hand: the meadow and the crowd."""

import math
import random

from crags import height, open_spots
from facets import AMBER, MEADOW, PLASTER, RES, circle

CLOTHES = ("#D9694A", "#E9B04C", "#7C9FD1", "#B26A9B", "#8FB264", "#EFE6D5", "#8672B8")
WIND = '[{ type = "wind", strength = 0.07, speed = 2, mask = { axis = "y", start = 0, end = 0.4, local = true } }]'


def meadow(dice: random.Random) -> str:
    text = "[Meadow] [Node3D/] [/Meadow]\n"
    for key, mesh, color, count in (
        ("Grass", "tuft", MEADOW, 300),
        ("Daisies", "flowers", PLASTER, 45),
        ("Buttercups", "flowers", AMBER, 35),
    ):
        places = "".join(
            f"            ({x:.1f}, {height(x, z):.2f}, {z:.1f}),\n" for x, z in open_spots(dice, count, 0.4)
        )
        text += f"""
[{key}]
parent = @Meadow
    [MultiMeshInstance3D]
        mesh = "res://models/props.glb:mesh[{mesh}]"
        material = {{ color = "{color}", roughness = 1, vertex_modifiers = $wind }}
        cast_shadows = false
        instances = [
{places}        ]
    [/MultiMeshInstance3D]
[/{key}]
"""
    return f"$root = @Meadow\n$wind = {WIND}\n\n{text}"


def crowd(dice: random.Random) -> str:
    """Strollers in two lanes around the fountain, and knots of three who talk."""
    people = [
        (radius * x, radius * z, 0.0, way)
        for radius, way, count in ((3.3, 1, 5), (4.5, -1, 7))
        for x, z in circle(count)
    ]
    for a, b in (spot for index, spot in enumerate(circle(10)) if index not in (2, 7)):
        people += [(8.2 * a + 0.75 * x, 8.2 * b + 0.75 * z, math.atan2(x, z), 0) for x, z in circle(3, dice.random())]
    text = "$root = @Crowd\n\n[Crowd] [Node3D/] [/Crowd]\n"
    for index, (x, z, heading, way) in enumerate(people):
        key, size = f"Villager{index}", dice.choice((0.7, 0.92, 0.96, 1, 1.05))
        text += f"""
[{key}] parent = @Crowd root_of = "res://scenes/villager.scn" script_vars = {{ stroll = {way} }}
    [StaticBody3D]
        position = ({x:.2f}, 0, {z:.2f}) rotation = (0, {heading:.2f}, 0) scale = ({size}, {size}, {size})
    [/StaticBody3D]
[/{key}]
[{key}/Clothes] [Node3D] modulate = "{dice.choice(CLOTHES)}" [/Node3D] [/{key}/Clothes]
"""
    return text


def main() -> None:
    for make in (meadow, crowd):
        (RES / f"scenes/{make.__name__}.scn").write_text("# Written by tools/scatter.py.\n" + make(random.Random(2)))
