"""Writes res/walker.glb: a small figure in a pointed hat with a skeleton and three clips.

It needs `examples/tools` in PYTHONPATH.
"""

import math
from collections.abc import Sequence
from pathlib import Path

from gltf import Bones, Glb, Pose, Vector, influences

# In metres. The figure faces +z.
BONES: Bones = {
    "Hips": ("", (0, 0.66, 0)),
    "Chest": ("Hips", (0, 0.92, 0)),
    "Head": ("Chest", (0, 1.16, 0)),
    "HatTip": ("Head", (0, 1.56, 0)),
}
for side, x in (("L", 1), ("R", -1)):
    BONES |= {
        f"Arm{side}": ("Chest", (0.2 * x, 1.07, 0)),
        f"Forearm{side}": (f"Arm{side}", (0.2 * x, 0.85, 0)),
        f"Hand{side}": (f"Forearm{side}", (0.2 * x, 0.64, 0)),
        f"Thigh{side}": ("Hips", (0.095 * x, 0.64, 0)),
        f"Shin{side}": (f"Thigh{side}", (0.095 * x, 0.36, 0)),
        f"Foot{side}": (f"Shin{side}", (0.095 * x, 0.09, 0)),
    }
SKIN, DARK, LEATHER, WHITE = (0.8, 0.5, 0.33), (0.012, 0.012, 0.02), (0.09, 0.045, 0.025), (1.0, 1.0, 1.0)


class Mesh:
    """Shapes turned about an upright axis."""

    def __init__(self) -> None:
        self.vertices: list[tuple[Sequence[float], ...]] = []
        self.indices: list[int] = []

    def lathe(
        self,
        centre: Vector,
        outline: Sequence[tuple[float, float]],
        bones: Sequence[str],
        color: Vector,
        depth: float = 1,
        sides: int = 10,
    ) -> None:
        """`outline` is (radius, height) from the top down. It bends between `bones`, given from the top down too."""
        for row, (radius, y) in enumerate(outline):
            above, below = outline[max(row - 1, 0)], outline[min(row + 1, len(outline) - 1)]
            out, up = above[1] - below[1], below[0] - above[0]
            for column in range(sides):
                c, s = math.cos(math.tau * column / sides), -math.sin(math.tau * column / sides)
                normal = (out * c, up, out * s / depth)
                position = (centre[0] + radius * c, centre[1] + y, centre[2] + radius * s * depth)
                unit = [part / math.hypot(*normal) for part in normal]
                self.vertices.append((position, unit, color, *influences(BONES, position[1], bones)))
                here = len(self.vertices) - 1
                beside = here - column + (column + 1) % sides
                self.indices += [here - sides, here, beside, here - sides, beside, beside - sides] if row else []

    def ball(self, centre: Vector, radius: float, bone: str, color: Vector, depth: float = 1, sides: int = 8) -> None:
        angles = [math.pi * band / (sides // 2 + 1) for band in range(sides // 2 + 2)]
        self.lathe(centre, [(radius * math.sin(a), radius * math.cos(a)) for a in angles], [bone], color, depth, sides)


def build_meshes() -> dict[str, Mesh]:
    body, cloak = Mesh(), Mesh()
    body.ball((0, 1.31, 0), 0.185, "Head", SKIN, sides=12)
    body.ball((0, 1.28, 0.185), 0.032, "Head", (0.8, 0.36, 0.25), sides=6)
    body.lathe((0, 0, 0), [(0.178, 0.83), (0.192, 0.8), (0.195, 0.77)], ["Chest", "Hips"], LEATHER, 0.8)
    tunic = [(0, 1.17), (0.11, 1.15), (0.18, 1.07), (0.175, 0.93), (0.17, 0.8), (0.235, 0.62), (0.265, 0.5), (0, 0.52)]
    cloak.lathe((0, 0, 0), tunic, ["Chest", "Hips"], WHITE, 0.8)
    hat = [(0, 1.84), (0.05, 1.71), (0.11, 1.58), (0.175, 1.46), (0.215, 1.41), (0.3, 1.385), (0, 1.39)]
    cloak.lathe((0, 0, -0.01), hat, ["HatTip", "Head"], (0.55, 0.55, 0.55), sides=12)
    for side, x in (("L", 1), ("R", -1)):
        body.ball((0.068 * x, 1.325, 0.163), 0.024, "Head", DARK, sides=6)
        sleeve = [(0, 1.13), (0.058, 1.09), (0.056, 0.93), (0.054, 0.85), (0.056, 0.77), (0.068, 0.68), (0, 0.68)]
        cloak.lathe((0.2 * x, 0, 0), sleeve, [f"Arm{side}", f"Forearm{side}"], WHITE, sides=7)
        body.ball((0.2 * x, 0.635, 0), 0.058, f"Hand{side}", SKIN, sides=6)
        leg = [(0.07, 0.62), (0.062, 0.45), (0.056, 0.36), (0.052, 0.27), (0.05, 0.08)]
        body.lathe((0.095 * x, 0, 0), leg, [f"Thigh{side}", f"Shin{side}"], (0.05, 0.055, 0.08), sides=7)
        body.ball((0.095 * x, 0.068, 0.04), 0.07, f"Foot{side}", LEATHER, depth=1.7)
    return {"Body": body, "Cloak": cloak}


def walk(angle: float) -> Pose:
    pose: Pose = {
        "lift": (0, 0.022 * math.cos(2 * angle) - 0.03, 0),
        "Hips": (0.04, 0.1 * math.sin(angle), 0),
        "Chest": (0.03, -0.2 * math.sin(angle), 0),
        "Head": (-0.05, 0.1 * math.sin(angle), 0),
        "HatTip": (-0.3 + 0.14 * math.sin(2 * angle), 0, 0.12 * math.cos(angle)),
    }
    for side, x in (("L", 1), ("R", -1)):
        swing, lifted = x * math.sin(angle), max(0, -x * math.cos(angle + 0.5)) ** 2
        pose[f"Thigh{side}"] = (0.45 * swing - 0.12 - 0.25 * lifted, 0, 0)
        pose[f"Shin{side}"] = (0.12 + 0.9 * lifted, 0, 0)
        pose[f"Foot{side}"] = (-0.15 * swing, 0, 0)
        pose[f"Arm{side}"] = (-0.5 * swing, 0, 0.2 * x)
        pose[f"Forearm{side}"] = (-0.45 - 0.25 * swing, 0, 0)
    return pose


def wave(angle: float) -> Pose:
    """Keys one arm alone, so that it can be laid over another clip."""
    return {"ArmR": (-0.3, 0, -2.1 + 0.12 * math.sin(2 * angle)), "ForearmR": (0, 0, -0.6 + 0.45 * math.sin(2 * angle))}


def dance(angle: float) -> Pose:
    sway, dip = math.sin(angle), (1 + math.cos(2 * angle)) / 2
    pose: Pose = {
        "lift": (0.05 * sway, 0.03 - 0.1 * dip, 0),
        "Hips": (0, 0.3 * sway, 0.06 * sway),
        "Chest": (0, 0, -0.22 * sway),
        "Head": (-0.15, 0, -0.12 * sway),
        "HatTip": (-0.25, 0, 0.45 * math.cos(angle)),
    }
    for side, x in (("L", 1), ("R", -1)):
        pose[f"Thigh{side}"] = (-0.5 * dip, 0, 0.12 * x)
        pose[f"Shin{side}"] = (dip, 0, 0)
        pose[f"Foot{side}"] = (-0.5 * dip, 0, 0)
        pose[f"Arm{side}"] = (-0.2, 0, 1.9 * x - 0.35 * sway)
        pose[f"Forearm{side}"] = (0, 0, 0.6 * x - 0.4 * sway)
    return pose


def main() -> None:
    glb = Glb([{"name": "Felt", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.75}}], BONES)
    kinds = {"POSITION": "f", "NORMAL": "f", "COLOR_0": "f", "JOINTS_0": "B", "WEIGHTS_0": "f"}
    for name, mesh in build_meshes().items():
        primitive = glb.primitive(kinds, mesh.vertices, mesh.indices, 0)
        glb.show(name, glb.add("meshes", {"name": name, "primitives": [primitive]}))
    for name, pose_at in (("Walk", walk), ("Wave", wave), ("Dance", dance)):
        glb.clip(name, [pose_at(math.tau * key / 30) for key in range(31)])
    glb.write(Path(__file__).parent / "res/walker.glb")


if __name__ == "__main__":
    main()
