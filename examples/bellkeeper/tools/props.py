"""What the game moves or places by itself. Each is a mesh of props.glb."""

import math

from facets import (
    BRONZE,
    DARK,
    LAMP,
    MATERIALS,
    ORIGIN,
    RES,
    RUNE,
    SAND,
    SLATE,
    STONE,
    TEAL,
    TILE,
    WHITE,
    WOOD,
    Facets,
    circle,
)
from gltf import Glb

QUARTER = math.pi / 2


def mallet(m: Facets) -> None:
    """Gripped at the origin, with its head toward +z."""
    with m.at(ORIGIN, (QUARTER, 0, 0)):
        m.lathe(ORIGIN, [(0.035, -0.2), (0.024, -0.15), (0.028, 0.85)], WOOD, 6)
        m.lathe(ORIGIN, [(0.036, 0.5), (0.036, 0.62)], TILE, 6)
    with m.at((0, 0, 0.78), (0, 0, QUARTER)):
        m.lathe(ORIGIN, [(0.11, -0.17), (0.125, 0), (0.11, 0.17)], WOOD)
        for y in (-0.17, 0.17):
            m.lathe((0, y, 0), [(0.11, -0.05), (0.14, -0.03), (0.14, 0.03), (0.11, 0.05)], BRONZE)


def bell(m: Facets) -> None:
    """Hangs from the origin."""
    outline = [(0, -3.2), (1.3, -3.9), (1.55, -3.9), (1.55, -3.72), (1.25, -3.35), (1.02, -2.7), (0.92, -1.9)]
    m.lathe(ORIGIN, [*outline, (0.7, -1.5), (0.2, -1.3), (0.2, -0.9)], BRONZE, 14)
    m.lathe(ORIGIN, [(1.24, -3.25), (1.17, -3.05)], TEAL, 14)
    m.lathe(ORIGIN, [(0.98, -2.15), (0.96, -2)], TEAL, 14)
    m.block((0, -0.45, 0), (1.6, 1.1, 0.6), WOOD)
    m.ball((0, -3.85, 0), (0.28, 0.28, 0.28), DARK)


def weight(m: Facets) -> None:
    m.block(ORIGIN, (1.3, 1.3, 1.3), SAND)
    for turn in ((0, 0, 0), (QUARTER, 0, 0), (0, 0, QUARTER)):
        with m.at(ORIGIN, turn):
            m.lathe(ORIGIN, [(0.42, -0.67), (0.42, 0.67)], TEAL)
            m.lathe(ORIGIN, [(0.22, -0.69), (0.22, 0.69)], BRONZE, 4)


def plate(m: Facets) -> None:
    m.lathe(ORIGIN, [(1.35, 0), (1.3, 0.08)], BRONZE)
    m.lathe(ORIGIN, [(1.12, 0), (1.12, 0.09)], TEAL)
    m.lathe(ORIGIN, [(0.5, 0), (0.5, 0.1)], BRONZE, 4)


def halo(m: Facets) -> None:
    for index, (x, z) in enumerate(circle(8)):
        m.box((1.42 * x, 0.06, 1.42 * z), (0.12, 0.1, 0.8), RUNE, (0, math.tau * index / 8, 0))


def arch(m: Facets) -> None:
    for x in (-2.6, 2.6):
        for row in range(5):
            m.block((x, row + 0.3, 0), (1.5 + 0.2 * (row % 2 == 0), 1, 1.5 + 0.2 * (row % 2 == 0)), SAND)
        m.lathe((x, 0, 0), [(0.3, -5), (1.2, -2), (1.3, -0.2)], STONE, 4)
        m.box((x, 3.3, 0.8), (0.7, 2.2, 0.2), TEAL)
        m.box((x, 3.5, 0.9), (0.3, 0.3, 0.06), BRONZE, (0, 0, math.pi / 4))
    m.block((0, 5.2, 0), (7.6, 0.8, 1.9), STONE)
    m.block((0, 5.9, 0), (4.4, 0.6, 1.5), SAND)
    m.lathe((0, 6.2, 0), [(0.6, 0), (0.4, 0.25), (0.3, 0.75), (0, 0.95)], BRONZE)


def door(m: Facets) -> None:
    for index in range(7):
        m.box((0.52 * (index - 3), 2.4, 0), (0.16, 4.8, 0.16), DARK)
    for y in (0.7, 2.2, 3.7):
        m.box((0, y, 0), (3.7, 0.18, 0.22), WOOD)
    m.box((0, 2.2, 0), (0.6, 0.6, 0.3), RUNE, (0, 0, math.pi / 4))


def ward(m: Facets) -> None:
    for index, (x, z) in enumerate(circle(18)):
        m.lathe((2.7 * x, 0, 2.7 * z), [(0.36, 0), (0.3, 1.2 + index % 2 * 0.5)], SLATE, 5, 0.05)
        m.lathe((2.7 * x, 1.2 + index % 2 * 0.5, 2.7 * z), [(0.1, 0), (0.17, 0.3), (0, 0.9)], RUNE, 4)


def gallows(m: Facets) -> None:
    """The ram hangs from (0, 6, 0), and the gong is toward -z."""
    for x in (-2.6, 2.6):
        m.block((x, 0.35, 0), (1.1, 0.8, 1.1), STONE)
        m.block((x, 3.3, 0), (0.45, 6, 0.45), TILE)
        m.block((x * 0.65, 2.7, -4.9), (0.35, 5.6, 0.35), TILE)
    m.block((0, 6.2, 0), (6.8, 0.45, 0.6), WOOD)
    m.block((0, 5.3, -4.9), (4.6, 0.35, 0.5), WOOD)
    for x in (-0.5, 0.5):
        m.box((x, 4.7, -4.9), (0.05, 1.1, 0.05), DARK)


def ram(m: Facets) -> None:
    m.ball(ORIGIN, (0.62, 0.62, 0.62), SLATE, 10)
    m.lathe(ORIGIN, [(0.64, -0.16), (0.64, 0.16)], BRONZE, 10)
    m.lathe(ORIGIN, [(0.16, 0.55), (0.05, 0.85), (0.05, 5)], DARK, 6)


def gong(m: Facets) -> None:
    with m.at(ORIGIN, (QUARTER, 0, 0)):
        m.lathe(ORIGIN, [(1.2, -0.1), (1.2, 0.1), (1.05, 0.1), (1, 0.04), (0.4, 0.08), (0.3, 0.2)], BRONZE, 14)


def shrine(m: Facets) -> None:
    m.lathe(ORIGIN, [(0.65, -0.2), (0.6, 0.2), (0.28, 0.3), (0.2, 1), (0.5, 1.15), (0.5, 1.25)], STONE, 6)
    for x, z in circle(4, 0.5):
        m.box((0.36 * x, 1.5, 0.36 * z), (0.08, 0.55, 0.08), WOOD)
    m.lathe(ORIGIN, [(0.8, 1.75), (0.3, 2.05), (0, 2.45)], TEAL, 4)


def flame(m: Facets) -> None:
    m.lathe(ORIGIN, [(0.08, 0), (0.18, 0.15), (0, 0.5)], LAMP, 5)


def rubble(m: Facets) -> None:
    m.ball(ORIGIN, (0.28, 0.24, 0.26), SLATE, 5, 0.2)


def tuft(m: Facets) -> None:
    for _ in range(9):
        with m.at((m.dice.uniform(-0.3, 0.3), 0, m.dice.uniform(-0.3, 0.3)), (0.25, m.dice.uniform(0, 7), 0)):
            m.lathe(ORIGIN, [(0.045, -0.05), (0, m.dice.uniform(0.2, 0.42))], WHITE, 3)


def flowers(m: Facets) -> None:
    for _ in range(6):
        place = (m.dice.uniform(-0.45, 0.45), m.dice.uniform(0.08, 0.2), m.dice.uniform(-0.45, 0.45))
        m.lathe(place, [(0, -0.1), (0.065, 0), (0, 0.025)], WHITE, 5)


def main() -> None:
    glb = Glb(MATERIALS)
    makers = (
        mallet,
        bell,
        weight,
        plate,
        halo,
        arch,
        door,
        ward,
        gallows,
        ram,
        gong,
        shrine,
        flame,
        rubble,
        tuft,
        flowers,
    )
    for index, make in enumerate(makers):
        make(mesh := Facets(index))
        glb.show(make.__name__, mesh.add_to(glb, make.__name__), translation=(8 * (index % 4), 0, 8 * (index // 4)))
    glb.write(RES / "models/props.glb")
