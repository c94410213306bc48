"""Builds flat-shaded meshes in the game's palette. Lengths are in metres, and angles in radians."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from gltf import Glb, Vector, influences

RES = Path(__file__).parent.parent / "res"
ORIGIN: Vector = (0, 0, 0)

GRASS, MEADOW, MOSS, PINE = "#6F9C4A", "#A3B552", "#5C8A4E", "#2F6B5A"
SAND, STONE, SLATE, CLAY = "#D8C3A0", "#B3A598", "#6E6A80", "#A9806C"
PLASTER, TILE, TEAL, AMBER = "#F2E4C8", "#C4563B", "#2A8088", "#E9A23B"
WOOD, DARK, SKIN, WHITE = "#74503A", "#2B2438", "#EDB48C", "#FFFFFF"
BRONZE, LAMP, RUNE, MIST = "#E0A94F", "#FFB657", "#5FF0DC", "#8C7C80"  # These have materials of their own.


def linear(color: str) -> list[float]:
    return [math.pow((int(color[at : at + 2], 16) / 255 + 0.055) / 1.055, 2.4) for at in (1, 3, 5)]


def blend(first: str, second: str, share: float) -> str:
    share = min(max(share, 0), 1)
    parts = (int(first[at : at + 2], 16) * (1 - share) + int(second[at : at + 2], 16) * share for at in (1, 3, 5))
    return "#" + "".join(f"{round(part):02X}" for part in parts)


def material(name: str, metallic: float = 0, roughness: float = 0.9, glow: str | None = None) -> dict[str, Any]:
    plain = {"name": name, "pbrMetallicRoughness": {"metallicFactor": metallic, "roughnessFactor": roughness}}
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}
    return plain | ({"emissiveFactor": linear(glow), "extensions": strength} if glow else {})


MATERIALS = [
    material("Matte"),
    material("Bronze", 0.6, 0.4),
    material("Lamp", glow=LAMP),
    material("Rune", glow=RUNE),
    material("Mist", glow=MIST),
]
MATERIAL_OF = {BRONZE: 1, LAMP: 2, RUNE: 3, MIST: 4}


def turned(point: Vector, angles: Vector) -> Vector:
    x, y, z = point
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(angle), math.cos(angle)) for angle in angles)
    y, z = y * cx - z * sx, y * sx + z * cx
    z, x = z * cy - x * sy, z * sy + x * cy
    return x * cz - y * sz, x * sz + y * cz, z


def circle(count: int, start: float = 0) -> list[tuple[float, float]]:
    """x and z, counter-clockwise from above. `start` is in steps."""
    angles = (math.tau * (index + start) / count for index in range(count))
    return [(math.cos(angle), -math.sin(angle)) for angle in angles]


class Facets:
    def __init__(self, seed: int = 0) -> None:
        self.dice = random.Random(seed)
        self.bones: Sequence[str] = ()  # What is added next follows these: one, or two from the top down.
        self.faces: list[tuple[list[Vector], str, float, Sequence[str]]] = []
        self.places: list[tuple[Vector, Vector, Vector]] = []

    @contextmanager
    def at(self, place: Vector, turn: Vector = ORIGIN, scale: Vector = (1, 1, 1)) -> Iterator[None]:
        self.places.append((place, turn, scale))
        yield
        self.places.pop()

    def face(self, points: Sequence[Vector], color: str, shade: float = 1) -> None:
        """Convex, and counter-clockwise from its front."""
        for (x, y, z), turn, (sx, sy, sz) in reversed(self.places):
            moved = (turned((a * sx, b * sy, c * sz), turn) for a, b, c in points)
            points = [(a + x, b + y, c + z) for a, b, c in moved]
        self.faces.append((list(dict.fromkeys(points)), color, shade, self.bones))

    def loft(self, rings: Sequence[Sequence[Vector]], color: str, rough: float = 0) -> None:
        """A closed skin over rings, from the bottom up. `rough` scatters their points."""
        shade = self.dice.uniform(0.88, 1) if rough else 1
        shift = {point: [self.dice.uniform(-rough, rough) for _ in range(3)] for ring in rings for point in ring}
        rings = [[(p[0] + shift[p][0], p[1] + shift[p][1], p[2] + shift[p][2]) for p in ring] for ring in rings]
        for low, high in pairwise(rings):
            for index in range(len(low)):
                self.face([low[index - 1], low[index], high[index], high[index - 1]], color, shade)
        self.face(rings[0][::-1], color, shade)
        self.face(rings[-1], color, shade)

    def lathe(
        self, at: Vector, outline: Sequence[tuple[float, float]], color: str, sides: int = 8, rough: float = 0
    ) -> None:
        """`outline` is radii and heights, from the bottom up."""
        with self.at(at):
            self.loft([[(r * x, y, r * z) for x, z in circle(sides, 0.5)] for r, y in outline], color, rough)

    def box(self, at: Vector, size: Vector, color: str, turn: Vector = ORIGIN) -> None:
        with self.at(at, turn, size):
            self.lathe(ORIGIN, [(math.sqrt(0.5), -0.5), (math.sqrt(0.5), 0.5)], color, 4)

    def block(self, at: Vector, size: Vector, color: str, turn: Vector = ORIGIN) -> None:
        """A box with worn edges."""
        edge, (x, y, z) = min(min(size) * 0.16, 0.09), (side / 2 for side in size)

        def ring(x: float, y: float, z: float) -> list[Vector]:
            half = [(x, z - edge), (x, edge - z), (x - edge, -z), (edge - x, -z)]
            return [(sign * a, y, sign * b) for sign in (1, -1) for a, b in half]

        with self.at(at, turn):
            rings = [ring(x - edge, -y, z - edge), ring(x, edge - y, z), ring(x, y - edge, z)]
            self.loft([*rings, ring(x - edge, y, z - edge)], color, edge / 5)

    def ball(self, at: Vector, radii: Vector, color: str, sides: int = 7, rough: float = 0) -> None:
        """`rough` is a share of its size."""
        bands = sides // 2 + 1
        with self.at(at, ORIGIN, radii):
            angles = [math.pi * (band + 0.5) / bands for band in range(bands)]
            self.lathe(ORIGIN, [(math.sin(angle), -math.cos(angle)) for angle in angles], color, sides, rough)

    def add_to(self, glb: Glb, name: str) -> int:
        """Returns the mesh's index. It has no normals, and so is shaded flat."""
        kinds = {"POSITION": "f", "COLOR_0": "B"} | ({"JOINTS_0": "B", "WEIGHTS_0": "B"} if glb.bones else {})
        surfaces: dict[int, tuple[dict[tuple[Sequence[float], ...], int], list[int]]] = {}
        for points, color, shade, bones in self.faces:
            if len(points) < 3:
                continue
            vertices, indices = surfaces.setdefault(MATERIAL_OF.get(color, 0), ({}, []))
            paint, corners = (*(round(255 * part * shade) for part in linear(color)), 255), []
            for point in points:
                vertex: tuple[Sequence[float], ...] = (tuple(round(part, 3) for part in point), paint)
                if glb.bones:
                    joints, (share, *_) = influences(glb.bones, point[1], bones)
                    vertex += (tuple(joints), (math.ceil(255 * share), 255 - math.ceil(255 * share), 0, 0))
                corners.append(vertices.setdefault(vertex, len(vertices)))
            for second, third in pairwise(corners[1:]):
                indices += [corners[0], second, third]
        primitives = [glb.primitive(kinds, *surface, index) for index, surface in sorted(surfaces.items())]
        return glb.add("meshes", {"name": name, "primitives": primitives})
