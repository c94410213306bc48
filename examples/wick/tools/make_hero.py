"""Draws the sprite sheets of the hero and the creatures: a row for each animation."""

import math
from collections.abc import Callable

from drawing import box, data, element, gradient, line, oval, placed, save, shape

INK = "#2A1E33"

Point = tuple[float, float]


def candle(back: Point, front: Point, bob: float, lean: float, scarf: float, eyes: float = 1, arm: float = 0) -> str:
    """Its origin is on the ground. The points are its feet, and `scarf` is the angle at which that flies."""

    def leg(hip: float, foot: Point, colour: str) -> str:
        x, y = foot
        return line(data("M", hip, -22 + bob, "L", x, y - 5), colour, 6) + oval(x + 3, y - 4, 8, 4.5, colour)

    tail = shape("M0 -4C-10 -9 -20 -2 -30 -7L-26 1L-30 8C-18 10 -10 3 0 5Z", "#B8324B")
    body = [
        placed(-17, -13, tail, turn=scarf),
        line("M0 -60Q1 -66 -1 -71", INK, 3),
        box(-22, -60, 44, 62, "url(#wax)", 9),
        shape("M13 -58h2q7 0 7 8V-7q0 9 -9 9Z", "#C99B6A", opacity=0.25),
        shape(
            "M-24 -54q0 -9 9 -9h30q9 0 9 9v5q-4 5 -7 -1q-6 -4 -12 -1q-6 3 -10 -1q-4 -1 -5 5v9q-4 7 -8 0v-5q-6 1 -6 -6Z",
            "#FFFDF4",
        ),
        *(oval(x, -35, 3.6, 5.6 * eyes, INK) for x in (0, 14)),
        *(oval(x + 1, -37, 1.3, 1.6, "#FFF") for x in (0, 14) if eyes > 0.5),
        oval(-7, -27, 4.5, 2.8, "#F29A8A", opacity=0.8),
        line("M4 -26q3.500 3.500 7 0", INK, 1.8),
        shape("M-24 -20q24 7 48 0v9q-24 8 -48 0Z", "#DB4257"),
        placed(-8, -8, line("M0 0v9", "#D9B888", 6.5), turn=arm),
    ]
    return leg(7, back, "#3B2C4A") + leg(-7, front, "#54406A") + placed(0, -20 + bob, *body, turn=lean)


def idle(turn: float) -> str:
    return candle((9, 0), (-9, 0), 1.5 * math.sin(turn), 0, -55 + 6 * math.sin(turn), 0.15 if turn > 5.6 else 1)


def run(turn: float) -> str:
    def foot(phase: float) -> Point:
        return 19 * math.cos(phase), 12 * min(0, math.sin(phase))

    bob = -3.5 * abs(math.cos(turn))
    return candle(foot(turn + math.pi), foot(turn), bob, 7, 10 * math.sin(2 * turn), arm=60 * math.cos(turn))


def jump(turn: float) -> str:
    return candle((16, -12), (-14, 0), -2, -4, -45 + 8 * math.sin(turn * 2), arm=50)


def fall(turn: float) -> str:
    sway = 3 * math.sin(turn)
    return candle((14 + sway, -2), (-13 - sway, -5), 0, 4, 42 + 10 * math.sin(turn * 2), 1.15, 120)


def beetle(turn: float) -> str:
    def leg(x: float, phase: float) -> str:
        foot = data(x + 7 * math.cos(phase), -2 + 5 * min(0, math.sin(phase)))
        return line(f"M{x} -18Q{x - 7} -12 {foot}", "#1D1730", 4)

    body = [
        line("M34 -12q8 -6 6 -20", "#CBB8F0", 5),
        oval(26, -8, 14, 12, "#2E2550"),
        shape("M-36 0C-38 -48 26 -50 25 0Z", "url(#shell)"),
        line("M-35 0H24", "#2E2550", 5),
        *(oval(x, y, r, r, "#7FF0D8") for x, y, r in ((-20, -13, 4), (-4, -24, 5), (10, -11, 3.5))),
        line("M-26 -22q6 -9 15 -11", "#FFF", 2.5, opacity=0.5),
        oval(32, -9, 5, 5.5, "#FFE9A8"),
        oval(33.5, -8.5, 2.2, 2.8, INK),
        line("M26 -17l11 4", "#1D1730", 3),
    ]
    legs = (leg(x, turn + i * 2.1) for i, x in enumerate((-22, -4, 14)))
    return "".join(legs) + placed(0, -15 + math.sin(2 * turn), *body)


def moth(turn: float) -> str:
    wing = (
        shape("M3 0C20 18 40 34 30 38C14 42 4 22 2 6Z", "#8E7BB5")
        + shape("M2 -6C20 -34 50 -34 48 -16C46 6 20 12 2 6Z", "#CDBEE6")
        + oval(31, -13, 8, 7, "#54406A")
        + oval(31, -13, 3.5, 3, "#FF8A8A")
    )
    spread = 0.66 + 0.34 * math.cos(turn)
    return placed(
        0,
        -60 + 3 * math.sin(turn),
        *(element("g", wing, transform=f"scale({data(side * spread, 1)})") for side in (-1, 1)),
        line("M-2 -16q-3 -12 -12 -14M2 -16q3 -12 12 -14", "#CDBEE6", 2),
        oval(0, 7, 6.5, 17, "#6C5A94"),
        oval(0, -9, 9.5, 9, "#EFE6FA"),
        *(oval(x, -10, 2.6, 3.2, "#C42F4B") for x in (-4, 4)),
    )


def sheet(name: str, *rows: Callable[[float], str]) -> None:
    """Twelve frames of 128 by 128 in each row, with the ground 8 above their bottom."""
    colours = [gradient("wax", "#FFF6DF", "#EBCF9F"), gradient("shell", "#9B6BE0", "#4F3A96")]
    frames = [
        placed(64 + 128 * column, 120 + 128 * row, draw(math.tau * column / 12))
        for row, draw in enumerate(rows)
        for column in range(12)
    ]
    save(name, 128 * 12, 128 * len(rows), colours + frames)


if __name__ == "__main__":
    sheet("hero.svg", idle, run, jump, fall)
    sheet("creatures.svg", beetle, moth)
