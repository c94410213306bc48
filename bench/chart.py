"""Draws the chart of docs/performance.md: ./dev bench --json | python bench/chart.py > docs/pictures/performance.svg"""

import json
import math
import sys
from collections.abc import Iterator
from typing import Any

ROWS = {
    "tweens": "Advancing tweens",
    "load": "Loading a text scene",
    "crowd.kernel": "Posing a crowd: the jobs",
    "crowd.world": "Posing a crowd: as nodes",
    "crowd.varied": "Posing a varied crowd",
    "hierarchy.churn": "Transforms: reparented",
    "hierarchy.few": "Transforms: 1% moved",
    "hierarchy.all": "Transforms: all moved",
    "script.lua": "A call from a script",
    "physics": "A pile of boxes",
}
PEERS = {"gsap": "GSAP", "godot": "Godot", "entt": "EnTT", "gdscript": "GDScript", "jolt": "bare Jolt"}
WIDTH, TOP, PITCH = 820, 46, 32
EVEN, DECADE = 270, 210  # Pixels: where a ratio of 1 is, and how far a factor of ten goes.


def place_of(ratio: float) -> float:
    return EVEN + DECADE * math.log10(ratio)


def label(x: float, y: float, words: str, anchor: str = "start", colour: str = "#2A2E45") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def bar(result: dict[str, Any], y: float) -> Iterator[str]:
    """Against the fastest peer. The tick is the ratio of medians."""
    peer = min(result["peers"], key=result["peers"].get)
    ratio, usual = result["peers"][peer] / result["osier"], result["medians"][peer] / result["medians"]["osier"]
    left, right = sorted((EVEN, place_of(ratio)))
    colour = "#4F9A7C" if ratio >= 1 else "#D9604B"
    yield label(EVEN - 40, y + 16, ROWS[result["name"]], "end")
    yield f'<rect x="{left:.1f}" y="{y}" width="{right - left:.1f}" height="22" fill="{colour}"/>'
    yield f'<rect x="{place_of(usual) - 1:.1f}" y="{y}" width="2" height="22" fill="#2A2E45"/>'
    figure = f"{ratio:.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}× {PEERS.get(peer, peer)}"
    yield label(max(right, place_of(usual)) + 8, y + 16, figure)


def chart(results: list[dict[str, Any]]) -> Iterator[str]:
    measured = {result["name"]: result for result in results if result["peers"]}
    shown = [measured[name] for name in ROWS if name in measured]
    bottom = TOP + PITCH * len(shown)
    size = f'width="{WIDTH}" height="{bottom + 30}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">'
    yield f'<rect {size} fill="#FFF"/>'
    yield label(EVEN, 26, "Times as fast as the fastest peer: best runs as bars, medians as ticks", colour="#6A6F8A")
    for ratio in (1, 3, 10, 30, 100):
        yield f'<path d="M{place_of(ratio):.0f} {TOP - 6}V{bottom}" stroke="#DDDFEA"/>'
        yield label(place_of(ratio), bottom + 18, f"{ratio}×", "middle", "#6A6F8A")
    for row, result in enumerate(shown):
        yield from bar(result, TOP + PITCH * row)
    yield "</svg>"


if __name__ == "__main__":
    print(*chart(json.load(sys.stdin)["results"]), sep="\n")
