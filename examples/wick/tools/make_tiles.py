"""Draws the two tile sheets, and writes their tile sets. `res/lib/terrain.lua` relies on the ids."""

import random
from dataclasses import dataclass

from drawing import RES, box, data, line, oval, placed, save, shape

SIDE = 80
TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8


@dataclass
class Palette:
    core: str
    stones: tuple[str, str, str]
    turf: tuple[str, str]
    bloom: str


def outline(open_sides: int) -> str:
    """A square, rounded where two open sides meet."""
    a, b, c, d = (18 * (open_sides & pair == pair) for pair in (TOP | LEFT, TOP | RIGHT, BOTTOM | RIGHT, BOTTOM | LEFT))
    return f"M{a} 0H{80 - b}Q80 0 80 {b}V{80 - c}Q80 80 {80 - c} 80H{d}Q0 80 0 {80 - d}V{a}Q0 0 {a} 0Z"


def ground(open_sides: int, colours: Palette, dice: random.Random) -> list[str]:
    """Dark within, with stones toward its open sides and turf on top."""
    parts = [shape(outline(open_sides), colours.core)]
    for row in range(3):
        for column in range(3):
            depths = {TOP: row * 0.6, RIGHT: 2 - column, BOTTOM: 2 - row, LEFT: column}
            depth = min((depth for side, depth in depths.items() if open_sides & side), default=2)
            if depth >= 2 and dice.random() < 0.8:
                continue
            width, height = (dice.uniform(22, 26) - 4.5 * depth for _ in range(2))
            stone = box(-width / 2, -height / 2, width, height, colours.stones[round(depth)], 9 - 2 * depth)
            x, y = (14.5 + 25.5 * i + dice.uniform(-1, 1) * (1 + 2 * depth) for i in (column, row))
            parts.append(placed(x, y, stone, turn=dice.uniform(-14, 14)))
    if open_sides & TOP:
        left, right = (12 * bool(open_sides & side) for side in (LEFT, RIGHT))
        for colour, depth in ((colours.core, 22), (colours.turf[1], 17), (colours.turf[0], 7)):
            fringe = "".join(f"q-10 {dice.uniform(0.4, 0.9) * depth + 3:.0f} -20 0" for _ in range(4))
            parts.append(shape(f"M0 {left}Q0 0 {left} 0H{80 - right}Q80 0 80 {right}V{depth}{fringe}Z", colour))
    return parts


def plank() -> list[str]:
    return [
        shape("M14 16h10l-5 20ZM56 16h10l-5 20Z", "#4A3028"),
        box(0, 0, 80, 20, "#8A5A3A", 5),
        box(1, 0, 78, 7, "#C48E58", 3.5),
        line("M28 13h22", "#6B422C", 2),
        *(oval(x, 13, 2.2, 2.2, "#3A2620") for x in (10, 70)),
    ]


def thorns() -> list[str]:
    spikes = ((11, 38, -4), (30, 54, 3), (51, 44, -3), (69, 50, 2))
    return [
        *(
            shape(f"M{x - 11} 80Q{x} 64 {x + lean} {80 - h}Q{x + 3} 64 {x + 11} 80Z", "#FFB0C4")
            for x, h, lean in spikes
        ),
        *(shape(f"M{x - 11} 80Q{x} 64 {x + lean} {80 - h}L{x} 80Z", "#E0587E") for x, h, lean in spikes),
        line("M3 77q10 -9 19 -1t19 0t18 0t18 1", "#8F2F5F", 6),
    ]


def tuft(colours: Palette, dice: random.Random, flowers: int) -> list[str]:
    parts = []
    for _ in range(flowers):
        x, y = dice.uniform(14, 66), dice.uniform(28, 52)
        parts += [line(data("M", x + 4, 79, "Q", x + 5, y + 14, x, y), colours.turf[1], 2.5)]
        parts += [oval(x, y, 6, 6, colours.bloom), oval(x, y, 2.4, 2.4, "#FFF3C4")]
    for blade in range(8):
        x, height, lean = dice.uniform(12, 68), dice.uniform(10, 30), dice.uniform(-9, 9)
        leaf = data(
            "M", x - 3, 80, "q 1", -height / 2, 3 + lean, -height, "q", -lean, height / 2, 3 - lean, height, "Z"
        )
        parts.append(shape(leaf, colours.turf[blade % 2]))
    return parts


def roots(colours: Palette, dice: random.Random) -> list[str]:
    spots = [(dice.uniform(14, 66), dice.uniform(18, 66)) for _ in range(3)]
    return [
        shape(data("M", x - 8, 0, "q 6", h / 3, 8, h, "q 2", -h / 1.5, 8, -h, "Z"), colours.stones[0]) for x, h in spots
    ]


def make(name: str, colours: Palette) -> None:
    dice = random.Random(name)
    solid = [ground(sides, colours, dice) for sides in [*range(16), 0, 0, 0, TOP, TOP, TOP]]
    loose = [thorns(), *(tuft(colours, dice, n) for n in (0, 0, 1, 2)), *(roots(colours, dice) for _ in range(3))]
    tiles = [*solid, plank(), *loose]
    save(f"{name}.svg", 8 * SIDE, 4 * SIDE, (placed(i % 8 * SIDE, i // 8 * SIDE, *t) for i, t in enumerate(tiles)))

    keys = [" collision = true"] * len(solid)
    keys += [" collision = true one_way = true collision_shape = { rect = { size = (80, 20), offset = (0, 30) } }"]
    keys += [" data = { hurts = true }"] + [""] * (len(loose) - 1)
    rows = "".join(f"    {{ id = {i} atlas = ({i % 8}, {i // 8}){more} }},\n" for i, more in enumerate(keys))
    text = f'texture = "res://art/{name}.svg"\ntile_size = ({SIDE}, {SIDE})\ntiles = [\n{rows}]\n'
    (RES / "levels" / f"{name}.ptileset").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    make("moss", Palette("#2B2133", ("#7A5C56", "#57414A", "#392B3D"), ("#9BD46A", "#4F9A5C"), "#F7A8C8"))
    make("stone", Palette("#1F2138", ("#6A7099", "#484C73", "#2C2F4C"), ("#7FDCD0", "#3C8C9C"), "#B9A2FF"))
