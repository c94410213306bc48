"""Writes res/crowd.scn and res/osiers.scn, the two scenes that are too repetitive to write by hand."""

import math
import random
from pathlib import Path

RES = Path(__file__).parent / "res"
CLOAKS = ("#E4572E", "#F3A712", "#29A3A3", "#4F7CDB", "#C8558F", "#8FBF4D", "#EFE6D5")
BARKS = ("#D9642B", "#E0A534", "#B5442E")
WALKING_SPEED = 1.05  # Metres a second, at which the feet don't slide.
TURN_SECONDS = 40  # Of turn.panim.


def node(key: str, kind: str, fields: str, header: str = "") -> str:
    return f"[{key}] {header}{' ' * bool(header)}[{kind}] {fields} [/{kind}] [/{key}]\n"


def triple(x: float, y: float, z: float) -> str:
    return f"({x:.3g}, {y:.3g}, {z:.3g})"


def ring(name: str, radius: float, count: int, way: int, dice: random.Random) -> str:
    """`way` is 1 or -1 for walkers, and 0 for dancers who face outward."""
    text = f"\n[{name}] parent = @Crowd [Node3D/] [/{name}]\n"
    if way:
        speed = way * WALKING_SPEED / radius * TURN_SECONDS / math.tau
        fields = f'animation = "res://turn.panim" bindings = {{ Thing = @{name} }} speed = {speed:.3f}'
        text += node(f"{name}Turn", "AnimationPlayer", fields, f"parent = @{name}")
    for index in range(count):
        key, size = f"{name}{index}", dice.uniform(0.88, 1.08)
        angle, distance = math.tau * (index + dice.uniform(-0.15, 0.15)) / count, radius + dice.uniform(-0.2, 0.2)
        place = f"position = {triple(distance * math.sin(angle), 0, distance * math.cos(angle))}"
        place += f" rotation_deg = (0, {math.degrees(angle) + 90 * way:.0f}, 0) scale = {triple(size, size, size)}"
        text += node(key, "Node3D", place, f'parent = @{name} root_of = "res://walker.scn"')
        text += node(f"{key}/Cloak", "MeshInstance3D", f'modulate = "{dice.choice(CLOAKS)}"')
        clip = f"speed = {1 / size:.2f}" if way else 'animation = "res://walker.glb:anim[Dance]" speed = 0.8'
        text += node(f"{key}/Legs", "AnimationPlayer", f"{clip} time = {dice.random():.2f}")
        if way and dice.random() < 0.25:
            text += node(
                f"{key}/Greeting", "AnimationPlayer", f"bone_weight = 1 paused = false time = {dice.random():.2f}"
            )
    return text


def crowd(dice: random.Random) -> str:
    rings = (("Dancer", 2.7, 11, 0), ("Inner", 4.7, 22, 1), ("Middle", 6.6, 30, -1), ("Outer", 8.5, 37, 1))
    return "$root = @Crowd\n[Crowd] [Node3D/] [/Crowd]\n" + "".join(ring(*each, dice) for each in rings)


def osiers(dice: random.Random) -> str:
    """One bush of tapering rods, and a ring of its instances."""
    rods = ""
    for _ in range(34):
        lean, heading, height = dice.uniform(2, 30), dice.uniform(0, 360), dice.uniform(2.2, 4.2)
        out, up = (height / 2 * part(math.radians(lean)) for part in (math.sin, math.cos))
        place = triple(out * math.sin(math.radians(heading)), up, out * math.cos(math.radians(heading)))
        turn, scale = triple(lean, heading, 0), triple(0.09, height, 0.09)
        rods += f"    {{ position = {place} rotation_deg = {turn} scale = {scale} }},\n"
    text = f"$root = @Osiers\n$rods = [\n{rods}]\n[Osiers] [Node3D/] [/Osiers]\n"
    for index in range(40):
        angle, distance = math.tau * index / 40, dice.uniform(12.6, 14.5) + 3 * (index % 2)
        fields = 'mesh = "__tri_pyr__" material = "res://bark.pmat" instances = $rods'
        fields += f' modulate = "{dice.choice(BARKS)}" rotation_deg = (0, {dice.randrange(360)}, 0)'
        fields += f" position = {triple(distance * math.sin(angle), 0, distance * math.cos(angle))}"
        text += node(f"Osier{index}", "MultiMeshInstance3D", fields, "parent = @Osiers")
    return text


def main() -> None:
    for make in (crowd, osiers):
        (RES / f"{make.__name__}.scn").write_text("# Written by make_crowd.py.\n" + make(random.Random(4)))


if __name__ == "__main__":
    main()
