"""Draws the backgrounds. Each joins up with a copy of itself at its side."""

import math
import random

from drawing import box, data, element, gradient, line, oval, placed, save, shape

WIDTH = 1920


def ridge(level: float, waves: list[tuple[int, float, float]], fill: str, edge: float) -> str:
    """From a sum of waves, each a count across the width, a height and a phase, to the top or bottom `edge`."""
    points = (
        data(x, level + sum(height * math.sin(math.tau * count * x / WIDTH + phase) for count, height, phase in waves))
        for x in range(0, WIDTH + 1, 16)
    )
    return shape(f"M0 {edge}L{' '.join(points)}V{edge}Z", fill)


def wrapped(x: float, y: float, *parts: str, scale: float = 1) -> list[str]:
    """Once more on the far side, if it is near an edge."""
    return [placed(at, y, *parts, scale=scale) for at in (x - WIDTH, x, x + WIDTH) if -300 < at < WIDTH + 300]


def sky() -> list[str]:
    dice = random.Random(1)
    parts = [gradient("night", "#090C26", "#161C4A", "#33356F", "#7A5286"), box(0, 0, WIDTH, 1080, "url(#night)")]
    for _ in range(190):
        y, size = dice.uniform(0, 760), dice.choice((1, 1, 1.4, 1.4, 2.2))
        parts.append(
            oval(dice.uniform(4, WIDTH - 4), y, size, size, "#E8ECFF", opacity=dice.uniform(0.4, 1) - y / 2000)
        )
    stops = (
        element("stop", offset=at, stop_color="#B9C4FF", stop_opacity=o) for at, o in ((0.2, 0.3), (0.5, 0.08), (1, 0))
    )
    craters = (oval(x, y, r, r, "#CFD3EE") for x, y, r in ((-20, -14, 13), (18, 20, 10), (24, -22, 6), (-14, 30, 5)))
    moon = [oval(0, 0, 260, 260, "url(#halo)"), oval(0, 0, 64, 64, "#EEF0FF"), *craters]
    return [*parts, element("radialGradient", *stops, id="halo"), placed(1450, 270, *moon)]


def hills() -> list[str]:
    return [
        gradient("far", "#35356E", "#5A4880"),
        gradient("near", "#24285A", "#3D3B70"),
        ridge(130, [(2, 60, 1), (5, 28, 0), (11, 8, 2)], "url(#far)", 700),
        ridge(270, [(1, 40, 3), (4, 36, 1), (9, 9, 0)], "url(#near)", 700),
    ]


def willow(dice: random.Random, wood: str, leaves: tuple[str, str]) -> list[str]:
    """It stands on its origin, and is about 460 high."""
    trunk = "M-36 10C-12 -50 -26 -200 -90 -330L-74 -338C-40 -290 -16 -250 -4 -220C4 -290 20 -340 70 -380L80 -368"
    parts = [shape(trunk + "C20 -290 8 -90 40 10Z", wood)]
    for layer, colour in enumerate(leaves):
        for i in range(15):
            x = (i - 7) * (23 - 4 * layer) + dice.uniform(-8, 8)
            top, drop = -450 + x * x / 230 + 22 * layer, dice.uniform(130, 250) - 50 * layer
            parts.append(oval(x * 0.85, top + 30, 42, 34, colour))
            parts.append(
                line(data("M", x * 0.85, top + 20, "q", x * 0.32, 20, x * 0.3, drop), colour, dice.uniform(7, 12))
            )
    return parts


def willows() -> list[str]:
    dice, parts = random.Random(4), []
    for x, size in ((60, 0.8), (620, 0.7), (1150, 0.85), (1640, 0.66)):
        parts += wrapped(x, 700, *willow(dice, "#363F6E", ("#3B4D7A", "#425886")), scale=size)
    for x, size in ((340, 1.3), (910, 1.08), (1420, 1.42)):
        parts += wrapped(x, 720, *willow(dice, "#34324E", ("#2F5262", "#3B6A6E")), scale=size)
    for _ in range(90):
        lean, height = dice.uniform(-14, 14), dice.uniform(50, 130)
        reed = [
            line(data("M 0 0 q 0", -height / 2, lean, -height), "#35565F", 4),
            oval(lean, -height, 5, 15, "#4A4458"),
        ]
        parts += wrapped(dice.uniform(0, WIDTH), 715, *reed[: dice.choice((1, 1, 2))])
    return [*parts, gradient("bank", "#35565F", "#232A45"), ridge(690, [(3, 12, 0), (13, 6, 1)], "url(#bank)", 1080)]


def cave() -> list[str]:
    dice, parts = random.Random(2), [box(0, 0, WIDTH, 1400, "#343760")]
    for colour, count, girth in (("#3C406C", 7, 90), ("#474A78", 5, 70)):
        for i in range(count):
            x, waist, y = (
                (i + dice.random() * 0.7) * WIDTH / count,
                girth * dice.uniform(0.2, 0.5),
                dice.uniform(500, 900),
            )
            left = data("M", -2 * girth, 0, "Q", -waist, y / 3, -waist, y, "T", -2 * girth, 1400)
            right = data("H", 2 * girth, "Q", waist, y + 300, waist, y, "T", 2 * girth, 0, "Z")
            parts += wrapped(x, 0, shape(f"{left} {right}", colour))
    for _ in range(70):
        size = dice.uniform(4, 11)
        gem = shape("M0 -2L1 0L0 2L-1 0Z", dice.choice(("#6FA8C8", "#8E7FD0", "#55598A", "#55598A")))
        parts.append(
            placed(dice.uniform(30, WIDTH - 30), dice.uniform(0, 1400), gem, turn=dice.uniform(-40, 40), scale=size)
        )
    return parts


if __name__ == "__main__":
    save("sky.svg", WIDTH, 1080, sky())
    save("hills.svg", WIDTH, 700, hills())
    save("willows.svg", WIDTH, 1080, willows())
    save("cave.svg", WIDTH, 1400, cave())
