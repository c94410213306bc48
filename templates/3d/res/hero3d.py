"""Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml."""

import math

from nodes import find
from osier import Input, Quaternion, Scene, run

me = Scene.self()
body, rig = find("Hero/Body"), find("Rig")


def fixed_update(dt: float) -> None:
    across, ahead = Input.vector("across", "ahead") * me.getVar("run_speed")
    rise = me.velocity.y
    # A jump just after leaving a ledge still counts.
    if Input.action("jump").pressed and me.airTime() < 0.1 and rise <= 0:
        rise = me.getVar("jump_speed")
    me.velocity = (across, rise, -ahead)
    if across or ahead:
        body.rotation = body.rotation.slerp(Quaternion.lookRotation((across, 0, -ahead)), 12 * dt)


def late_update(dt: float) -> None:
    """This hook sees the hero where it will be drawn."""
    rig.position = rig.position.lerp(me.worldPosition(), 1 - math.exp(-5 * dt))


run({"fixed_update": fixed_update, "late_update": late_update})
