"""Runs and jumps. The speeds are in main.scn, and the controls in project.toml."""

from nodes import find
from osier import Input, Scene, run

me = Scene.self()
body = find("Hero/Body")


def fixed_update(_dt: float) -> None:
    push, rise = Input.axis("run"), me.velocity.y
    # A jump just after leaving a ledge still counts.
    if Input.action("jump").pressed and me.airTime() < 0.1 and rise <= 0:
        rise = me.getVar("jump_speed")
    me.velocity = (push * me.getVar("run_speed"), rise)
    if push:
        body.flip_x = push < 0


run({"fixed_update": fixed_update})
