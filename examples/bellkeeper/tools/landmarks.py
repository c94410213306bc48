"""Buildings, ruins and plants, which stand on the origin and face +z."""

import math

from facets import (
    AMBER,
    BRONZE,
    DARK,
    GRASS,
    LAMP,
    MEADOW,
    MIST,
    MOSS,
    ORIGIN,
    PINE,
    PLASTER,
    SAND,
    SLATE,
    STONE,
    TEAL,
    TILE,
    WOOD,
    Facets,
    blend,
    circle,
)


def house(m: Facets, height: float, roof: str) -> None:
    m.block((0, 0.1, 0), (4.7, 1.2, 4.7), STONE)
    m.box((0, height / 2, 0), (4.4, height, 4.4), PLASTER)
    with m.at((0, height, 0), (math.pi / 2, 0, 0)):
        m.loft([[(2.2, y, 0), (0, y, -2), (-2.2, y, 0)] for y in (-2.2, 2.2)], PLASTER)
    for side in (-1, 1):
        for row in range(4):
            place = (side * (0.33 + 0.66 * row), height + 1.85 - 0.6 * row, 0)
            m.box(place, (1.05, 0.16, 5.2), blend(roof, DARK, 0.1 * (row % 2)), (0, 0, -0.64 * side))
        for z in (-2.2, 2.2):
            m.box((2.2 * side, height / 2, z), (0.24, height, 0.24), WOOD)
    m.box((0, height + 2.15, 0), (0.3, 0.25, 5.4), WOOD)
    m.block((1.2, height + 1.7, -1), (0.65, 1.9, 0.65), STONE)
    for y in {2.7, height}:
        m.box((0, y - 0.1, 0), (4.55, 0.2, 4.55), WOOD)
    m.box((-0.9, 1.05, 2.3), (1.25, 2.1, 0.16), WOOD)
    m.box((-0.9, 1, 2.34), (0.95, 1.9, 0.16), roof)
    windows = [(0.0, 1.0, 1.65), (0, 0, height + 0.65), *((turn, 0, 1.65) for turn in (1, 2, 3))]
    for turn, x, y in windows + [(turn, x, 3.6) for turn in (0, 1, 3) for x in (-1, 1) if height > 4]:
        with m.at(ORIGIN, (0, turn * math.pi / 2, 0)):
            m.box((x, y, 2.2), (0.8, 0.9, 0.1), WOOD)
            for pane in (-0.16, 0.16):
                m.box((x + pane, y, 2.22), (0.25, 0.68, 0.1), LAMP)


def cottage(m: Facets) -> None:
    house(m, 2.7, TILE)


def hall(m: Facets) -> None:
    house(m, 4.7, TILE)


def workshop(m: Facets) -> None:
    house(m, 2.7, TEAL)


def stall(m: Facets) -> None:
    m.block((0, 0.45, 0.3), (2.4, 0.9, 0.9), WOOD)
    for x, z in circle(4, 0.5):
        m.box((1.7 * x, 1.15, z), (0.1, 2.3, 0.1), WOOD)
    for index in range(7):
        m.box((0.4 * (index - 3), 2.35, 0.1), (0.4, 0.06, 2), PLASTER if index % 2 else TILE, (0.22, 0, 0))
        m.ball((0.3 * (index - 3), 1, 0.4), (0.15, 0.14, 0.2), (AMBER, TILE, MEADOW)[index % 3], 5)


def fountain(m: Facets) -> None:
    m.lathe(ORIGIN, [(2.3, 0), (2.15, 0.5), (2.3, 0.55), (2.3, 0.7), (1.9, 0.7), (1.9, 0.3)], SAND, 10)
    m.lathe(ORIGIN, [(1.95, 0.3), (1.95, 0.52)], "#58B5C0", 10)
    m.lathe(ORIGIN, [(0.5, 0.3), (0.25, 0.9), (0.25, 1.4), (0.9, 1.7), (0.9, 1.8), (0.2, 1.75), (0.12, 2.2)], SAND)


def lamppost(m: Facets) -> None:
    m.lathe(ORIGIN, [(0.2, 0), (0.09, 0.4), (0.07, 5)], WOOD, 6)
    m.lathe(ORIGIN, [(0.13, 5), (0.22, 5.4)], LAMP, 4)
    m.lathe(ORIGIN, [(0.35, 5.4), (0, 5.7)], DARK, 4)


def belfry(m: Facets) -> None:
    """The bell hangs from (0, 5.4, 0)."""
    for step in range(3):
        m.lathe(ORIGIN, [(6.6 - 0.6 * step, -1), (6.6 - 0.6 * step, 0.2 * step + 0.2)], (STONE, SAND)[step % 2], 12)
    for x, z in circle(4, 0.5):
        for row in range(6):
            m.block((4 * x, row + 1.1, 4 * z), (1.2 + 0.2 * (row in (0, 5)), 1, 1.2 + 0.2 * (row in (0, 5))), SAND)
        m.block((2.7 * x, 11, 2.7 * z), (0.7, 4, 0.7), PLASTER)
    m.block((0, 5.7, 0), (6, 0.5, 0.5), WOOD)
    for x in (-2.8, 2.8):
        m.block((x, 5.7, 0), (0.5, 0.5, 5.4), WOOD)
    m.block((0, 7, 0), (7.4, 0.8, 7.4), STONE)
    m.lathe(ORIGIN, [(6.6, 7.3), (6.6, 7.5), (4.4, 8.4), (3, 9.8)], TILE, 4)
    m.lathe(ORIGIN, [(0.5, 10.2), (1, 11), (0.5, 12.2)], LAMP, 6)
    m.lathe(ORIGIN, [(4.6, 12.9), (4.6, 13.1), (2.4, 14.3), (1, 16.4), (0.15, 19)], TILE, 4)
    m.lathe(ORIGIN, [(0.1, 18.8), (0.45, 19.4), (0.1, 19.9), (0, 21.5)], BRONZE, 6)


def column(m: Facets) -> None:
    stump(m)
    m.lathe(ORIGIN, [(0.46, 1.6), (0.4, 4)], SAND, 8, 0.015)
    m.block((0, 4.15, 0), (1.2, 0.4, 1.2), STONE)
    m.ball((0.1, 4.36, 0), (0.55, 0.14, 0.5), MOSS, 6, 0.15)


def stump(m: Facets) -> None:
    m.block(ORIGIN, (1.3, 0.9, 1.3), STONE)
    m.lathe(ORIGIN, [(0.52, 0.4), (0.47, 1.7)], SAND, 8, 0.05)


def portal(m: Facets) -> None:
    for x in (-2.4, 2.4):
        for row in range(4):
            m.block((x, row * 0.9 + 0.05, 0), (1, 0.9, 1.1), (STONE, SAND)[row % 2])
    for index in range(7):
        angle = math.pi * (index + 0.5) / 7
        m.block((2.4 * math.cos(angle), 3.2 + 2.4 * math.sin(angle), 0), (0.9, 1.2, 1), SAND, (0, 0, angle))


def wall(m: Facets) -> None:
    for row, count in enumerate((5, 4, 3, 1)):
        for index in range(count):
            color = m.dice.choice((SAND, SAND, STONE, blend(STONE, MOSS, 0.5)))
            m.block((1.1 * index + 0.5 * (row % 2) - 2.2, 0.65 * row, 0), (1.1, 0.65, 0.8), color)


def boulder(m: Facets) -> None:
    m.ball((0, 0.2, 0), (1, 0.8, 0.85), blend(SLATE, STONE, 0.6), 6, 0.17)
    m.ball((0.9, 0, 0.5), (0.5, 0.4, 0.45), STONE, 5, 0.17)


def pine(m: Facets) -> None:
    m.lathe(ORIGIN, [(0.3, -0.5), (0.18, 2.4)], WOOD, 5)
    for tier in range(4):
        radius, y = 1.8 - 0.37 * tier, 2.1 + 1.1 * tier
        m.lathe(ORIGIN, [(radius, y), (0, y + 2.1)], blend(PINE, GRASS, 0.12 * tier), 7, 0.12)


def maple(m: Facets) -> None:
    m.lathe(ORIGIN, [(0.42, -0.5), (0.24, 0.6), (0.17, 3.2)], WOOD, 6, 0.04)
    m.ball((0, 4.5, 0), (1.7, 1.4, 1.7), AMBER, 7, 0.12)
    for index, (x, z) in enumerate(circle(4)):
        m.ball(
            (1.25 * x, 3.3 + 0.2 * index, 1.25 * z), (1.2, 0.95, 1.2), blend(AMBER, TILE, 0.15 + 0.15 * index), 6, 0.13
        )


def bush(m: Facets) -> None:
    m.ball((0, 0.25, 0), (0.75, 0.6, 0.75), MOSS, 7, 0.13)
    m.ball((0.65, 0.15, 0.2), (0.5, 0.42, 0.5), GRASS, 6, 0.13)


def cloud(m: Facets) -> None:
    for x, z, radius in ((0, 0, 5), (5.5, 1, 3.6), (-5, -1, 3.9), (-9, 0, 2.3), (9, 0, 2.2), (1, 4, 3)):
        m.ball((x, radius * 0.3, z), (radius, radius * 0.6, radius), MIST, 9, 0.06)
