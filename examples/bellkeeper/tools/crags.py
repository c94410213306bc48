"""The land: four crags that rise out of the mist, with all that stands on them. North is -z."""

import math
import random
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import landmarks as kinds
from facets import (
    AMBER,
    CLAY,
    GRASS,
    MATERIALS,
    MEADOW,
    MOSS,
    PLASTER,
    RES,
    SAND,
    SLATE,
    STONE,
    TEAL,
    TILE,
    Facets,
    blend,
    circle,
)
from gltf import Glb, Vector, quaternion

Spot = tuple[float, float]
Maker = Callable[[Facets], None]


class Crag(NamedTuple):
    x: float
    z: float
    radius: float
    level: float


CRAGS = [Crag(0, 0, 21, 0), Crag(0, -47, 18, 2.4), Crag(0, -92, 17, 5.4), Crag(54, -92, 19, 8)]
# Level ground, with its radius.
FLATS: list[tuple[float, float, float]] = [
    (0, 0, 17),
    (0, -19, 3),
    (0, -31, 4),
    (0, -56, 8),
    (0, -78, 4),
    (-2, -95, 6),
    (15, -92, 3),
    (38, -92, 4),
]
COURTS: list[tuple[float, float, float]] = [(0, 0, 10.5), (0, -56, 7), (-2, -95, 4.5)]  # Those that are paved.
TRAILS: list[list[Spot]] = [
    [(0, -10.5), (0, -18)],
    [(0, -32), (1.5, -38), (-1, -44), (0, -49)],
    [(0, -78), (1, -84), (0, -90.5)],
    [(2.5, -94), (8, -91), (14, -92)],
    [(37, -92), (44, -91), (53, -92)],
]
# x, z and heading.
WALLS = [(-6, -35, 0.3), (7, -35.5, 2.8), (-11, -44, 1.4), (11, -45, 4.6), (-6, -82, 0.2), (8, -83, 3.6)]
WALLS += [(44, -83, 0.5), (44, -101, 2.6)]
BELFRY = (59, -92)


def ramp(low: float, high: float, value: float) -> float:
    t = min(max((value - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def height(x: float, z: float) -> float:
    crag = min(CRAGS, key=lambda crag: math.dist((x, z), crag[:2]) - crag.radius)
    wild = min(ramp(radius, radius + 5, math.dist((x, z), (a, b))) for a, b, radius in FLATS)
    hills = 0.7 + 0.65 * math.sin(0.42 * x + 1) * math.cos(0.36 * z) + 0.3 * math.sin(0.3 * z - 0.5 * x)
    summit = 1 - ramp(7.5, 19, math.dist((x, z), BELFRY))
    return crag.level + wild * hills * (1 - summit) + 3 * summit


def cliff(m: Facets, rim: list[Vector], x: float, z: float, depths: tuple[float, ...]) -> None:
    """Goes down from a rim around x and z, in strata."""
    rings = [rim]
    for index, depth in enumerate(depths):
        flare, loose = (1.01, 0.95, 0.98, 0.9, 1, 1.05, 1.3)[index], min(depth / 5, 1.3)
        spreads = [flare + m.dice.uniform(-0.04, 0.04) * loose for _ in rim]
        rings.append(
            [
                (x + (a - x) * s, y - depth + m.dice.uniform(-loose, loose), z + (b - z) * s)
                for (a, y, b), s in zip(rim, spreads, strict=True)
            ]
        )
    for (high, low), color in zip(
        pairwise(rings), (MOSS, CLAY, blend(CLAY, SAND, 0.5), CLAY, blend(CLAY, SLATE, 0.5), SLATE, SLATE), strict=False
    ):
        for index in range(len(rim)):
            m.face([low[index - 1], low[index], high[index], high[index - 1]], color)


def ground(m: Facets, crag: Crag) -> None:
    """Rings of triangles, each with six more points than the last."""
    count = round(crag.radius / 1.9)
    rings: list[list[Vector]] = [[(crag.x, height(crag.x, crag.z), crag.z)]]
    for ring in range(1, count + 1):
        reach = crag.radius * ring / count
        spots = [
            (crag.x + reach * x + m.dice.uniform(-0.45, 0.45), crag.z + reach * z + m.dice.uniform(-0.45, 0.45))
            for x, z in circle(6 * ring)
        ]
        rings.append([(x, height(x, z), z) for x, z in spots])
    for ring, (inner, outer) in enumerate(pairwise(rings), 1):
        for index, point in enumerate(outer):
            near, after = index - index // ring, outer[(index + 1) % len(outer)]
            dry = 0.4 + 0.35 * math.sin(0.3 * point[0] + 2 * math.sin(0.25 * point[2])) + m.dice.uniform(-0.1, 0.1)
            m.face([inner[near % len(inner)], point, after], blend(GRASS, MEADOW, dry))
            if (index + 1) % ring:
                m.face([inner[near % len(inner)], after, inner[(near + 1) % len(inner)]], blend(GRASS, MEADOW, dry))
    cliff(m, rings[-1], crag.x, crag.z, (0.5, 3, 6, 11, 18, 30, 70))


def stack(m: Facets, x: float, y: float, z: float, radius: float) -> None:
    """A small crag with a level top."""
    rim = [
        (x + radius * a * m.dice.uniform(0.92, 1.08), y, z + radius * b * m.dice.uniform(0.92, 1.08))
        for a, b in circle(9)
    ]
    m.face(rim, blend(GRASS, MEADOW, 0.4))
    cliff(m, rim, x, z, (0.4, 3, 7, 12, 20, 35, 90))


def bridge(m: Facets, start: Vector, heading: float, landing: float, steps: int) -> None:
    """Leads along its -z: a landing, steps of 0.2 m, and a last slab."""
    with m.at(start, (0, heading, 0)):
        z = 0.0
        for index, length in enumerate([landing, *[0.6] * (steps - 1), 3]):
            top = 0.2 * min(index, steps) + 0.04
            m.box((0, top - 0.8, z - length / 2), (3.8, 1.6, length), blend(SAND, STONE, 0.25 + 0.45 * (index % 2)))
            for x in (-2, 2):
                m.box((x, top - 0.7, z - length / 2), (0.4, 2.4, length), blend(STONE, CLAY, 0.3))
                if index in (0, steps):
                    m.block((x, top + 0.4, z - (length - 0.2 if index else 0.2)), (0.65, 1.3, 0.65), SAND)
            z -= length


def flagstone(m: Facets, corners: list[Spot], lift: float) -> None:
    color = blend(SAND, m.dice.choice((STONE, STONE, CLAY)), m.dice.uniform(0, 0.6))
    m.face([(x, height(x, z) + lift, z) for x, z in corners], color)


def paving(m: Facets) -> None:
    for x, z, radius in COURTS:
        m.face([(x + radius * a, height(x, z) + 0.01, z + radius * b) for a, b in circle(40)], blend(STONE, SLATE, 0.4))
        for ring in range(round(radius)):
            inner, outer = ring * radius / round(radius) + 0.03, (ring + 1) * radius / round(radius) - 0.03
            count = 5 + 5 * ring
            gap = 0.03 * count / (math.tau * outer)
            for (a, b), (c, d) in zip(
                circle(count, ring * 0.4 + gap), circle(count, ring * 0.4 + 1 - gap), strict=True
            ):
                corners = (
                    (a * inner, b * inner),
                    (a * outer, b * outer),
                    (c * outer, d * outer),
                    (c * inner, d * inner),
                )
                flagstone(m, [(x + across, z + along) for across, along in corners], 0.02)
    for x, z in trail_spots():
        for side in (-0.5, 0.5):
            across, along = (side, side / 3) if x < 2.5 else (side / 3, side)  # The trails turn east there.
            a, b, size = x + across, z + along, m.dice.uniform(0.33, 0.47)
            flagstone(
                m, [(a + size * c, b + size * d) for c, d in circle(6, m.dice.random())], 0.05 + 0.01 * m.dice.random()
            )


def trail_spots() -> list[Spot]:
    spots = []
    for (x, z), (a, b) in (leg for trail in TRAILS for leg in pairwise(trail)):
        count = round(math.dist((x, z), (a, b)))
        spots += [(x + (a - x) * (i + 0.5) / count, z + (b - z) * (i + 0.5) / count) for i in range(count)]
    return spots


def bunting(m: Facets, start: Spot, end: Spot) -> None:
    def at(t: float, drop: float = 0) -> Vector:
        return (start[0] + (end[0] - start[0]) * t, 4.95 - 2.4 * t * (1 - t) - drop, start[1] + (end[1] - start[1]) * t)

    for index in range(16):
        flag = [at(index / 16), at((index + 0.5) / 16, 0.42), at((index + 1) / 16)]
        for points in (flag, flag[::-1]):
            m.face(points, (TILE, PLASTER, TEAL, AMBER)[index % 4])


class Layer:
    """A model in which each kind of landmark is one mesh, however often it is placed."""

    def __init__(self) -> None:
        self.glb, self.own = Glb(MATERIALS), Facets(7)
        self.meshes: dict[Maker, int] = {}
        self.taken: list[Spot] = []

    def put(self, make: Maker, x: float, z: float, heading: float = 0, size: float = 1, y: float | None = None) -> None:
        if make not in self.meshes:
            make(mesh := Facets(len(self.meshes)))
            self.meshes[make] = mesh.add_to(self.glb, make.__name__)
        place = (x, height(x, z) if y is None else y, z)
        parts = {"translation": place, "rotation": quaternion((0, heading, 0)), "scale": (size,) * 3}
        short = {key: [round(number, 4) for number in numbers] for key, numbers in parts.items()}
        self.glb.show(f"{make.__name__}{len(self.taken)}", self.meshes[make], **short)
        self.taken.append((x, z))

    def write(self, name: str) -> None:
        self.glb.show(name, self.own.add_to(self.glb, name))
        self.glb.write(RES / f"models/{name}.glb")


def open_spots(dice: random.Random, count: int, margin: float, nearest: float = 0) -> list[Spot]:
    """At most `count` on each crag, `margin` away from what is paved, and beyond the share `nearest` of its radius."""
    kept = [
        *COURTS,
        (*BELFRY, 6.5),
        *((x, z, 0.8) for x, z in trail_spots()),
        *((x, z, 2) for x, z, r in FLATS if r < 5),
    ]
    spots = []
    for crag in CRAGS * count:
        angle, reach = dice.uniform(0, math.tau), (crag.radius - 1.2) * math.sqrt(dice.uniform(nearest**2, 1))
        spots.append((crag.x + reach * math.cos(angle), crag.z + reach * math.sin(angle)))
    return [spot for spot in spots if all(math.dist(spot, (x, z)) > radius + margin for x, z, radius in kept)]


def village(solid: Layer, dressing: Layer) -> None:
    solid.put(kinds.fountain, 0, 0)
    houses = (
        kinds.hall,
        kinds.cottage,
        kinds.workshop,
        kinds.cottage,
        kinds.hall,
        kinds.cottage,
        kinds.workshop,
        kinds.hall,
        kinds.cottage,
        kinds.workshop,
    )
    for make, degrees in zip(houses, (-146, -118, -90, -62, -32, 32, 62, 90, 118, 148), strict=True):
        angle = math.radians(degrees)
        solid.put(make, 15.8 * math.sin(angle), 15.8 * math.cos(angle), angle + math.pi)
    for angle in (-1.8, 1.85):
        solid.put(kinds.stall, 11.3 * math.sin(angle), 11.3 * math.cos(angle), angle + math.pi)
    posts = [(10.6 * x, 10.6 * z) for x, z in circle(8, 0.5)]
    for index, post in enumerate(posts):
        solid.put(kinds.lamppost, *post)
        bunting(dressing.own, posts[index - 1], post)


def ruins(solid: Layer) -> None:
    solid.put(kinds.portal, 0.6, -35.5, -0.15)
    solid.put(kinds.portal, 0.6, -82, -0.1)
    for x, z, radius, count in ((0, -56, 8.3, 12), (-2, -95, 9, 12), (*BELFRY, 12, 14)):
        for index, (a, b) in enumerate(circle(count, 0.5)):
            spot = (x + radius * a, z + radius * b)
            is_clear = all(math.dist(spot, other) > 2.4 for other in trail_spots())
            if is_clear and any(math.dist(spot, crag[:2]) < crag.radius - 1.5 for crag in CRAGS):
                solid.put(kinds.column if index % 3 else kinds.stump, *spot, index)
    for place in WALLS:
        solid.put(kinds.wall, *place)


def wilds(solid: Layer, dressing: Layer, dice: random.Random) -> None:
    for spot in open_spots(dice, 60, 3.5, 0.78):
        if all(math.dist(spot, other) > 3.7 for other in solid.taken):
            make = dice.choice((kinds.pine, kinds.pine, kinds.maple, kinds.maple, kinds.boulder))
            solid.put(make, *spot, dice.uniform(0, 6), dice.uniform(0.8, 1.25))
    for spot in open_spots(dice, 30, 1.8, 0.6):
        dressing.put(kinds.bush, *spot, dice.uniform(0, 6), dice.uniform(0.6, 1.2))


def distance(dressing: Layer, dice: random.Random) -> None:
    """Far crags, and clouds in the mist."""
    for index, (a, b) in enumerate(circle(22)):
        reach, y, radius = (
            dice.uniform(95, 130) + 70 * (index % 2),
            dice.uniform(-8, 12) + 10 * (index % 2),
            dice.uniform(6, 13),
        )
        x, z = 20 + reach * a, -50 + reach * b
        stack(dressing.own, x, y, z, radius)
        for c, d in circle(3, dice.random()):
            dressing.put(
                dice.choice((kinds.pine, kinds.pine, kinds.maple)),
                x + c * radius / 2,
                z + d * radius / 2,
                0,
                dice.uniform(1, 1.8),
                y,
            )
    for _ in range(90):
        dressing.put(
            kinds.cloud,
            dice.uniform(-130, 170),
            dice.uniform(-200, 90),
            dice.uniform(0, 6),
            dice.uniform(1, 2.2),
            dice.uniform(-24, -17),
        )


def main() -> None:
    solid, dressing, dice = Layer(), Layer(), random.Random(5)
    for crag in CRAGS:
        ground(solid.own, crag)
    bridge(solid.own, (0, 0, -18), 0, 4, 12)
    bridge(solid.own, (0, 2.4, -63), 0, 4, 15)
    bridge(solid.own, (14, 5.4, -92), -math.pi / 2, 4, 0)
    for x, y, z in ((24, 6, -92.5), (28.2, 6.7, -90.8), (32.2, 7.4, -92.6)):
        stack(solid.own, x, y, z, 1.5)
    solid.put(kinds.belfry, *BELFRY)
    paving(dressing.own)
    village(solid, dressing)
    ruins(solid)
    wilds(solid, dressing, dice)
    distance(dressing, dice)
    solid.write("ground")
    dressing.write("dressing")
