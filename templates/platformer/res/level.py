"""The rules: take every coin, and stay out of the pit."""

from typing import TYPE_CHECKING

from nodes import find
from osier import Effects, Events, Input, Scene, run

if TYPE_CHECKING:
    from osier import NodeObject

coins = Scene.query({"tag": "coin"})


def show_score() -> None:
    taken = sum(not coin.isValid() for coin in coins)
    find("Score").text = f"{taken} / {len(coins)}"
    find("Won").visible = taken == len(coins)


def take(coin: "NodeObject", _hero: "NodeObject") -> None:
    coin.destroy()
    show_score()
    Effects.pulse(find("Icon"), (1.4, 1.4), 0.1)


def start() -> None:
    for coin in coins:
        Events.connect(coin, "entered", take)
    show_score()

    hero = find("Hero")
    home = hero.worldPosition()
    Events.on("Pit_Entered", lambda *_: hero.teleport(home))


def update(_dt: float) -> None:
    if Input.action("restart").pressed:
        Scene.reload()


run({"on_start": start, "update": update})
