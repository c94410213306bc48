"""The keeper, a villager and a golem. Each faces +z, with its left toward +x."""

import gaits
from facets import (
    AMBER,
    BRONZE,
    DARK,
    MATERIALS,
    MOSS,
    ORIGIN,
    PLASTER,
    RES,
    RUNE,
    SKIN,
    SLATE,
    STONE,
    TEAL,
    TILE,
    WHITE,
    WOOD,
    Facets,
    blend,
)
from gaits import SIDES
from gltf import Bones, Glb, Pose, Vector


def biped(spine: Vector, arm_x: float, arm: Vector, leg_x: float, leg: Vector) -> Bones:
    """From the heights of the three joints of each chain."""
    bones: Bones = {}
    chains = [(("", "Hips", "Chest", "Head"), 0.0, spine)]
    for side, x in SIDES:
        chains.append((("Chest", f"Arm{side}", f"Forearm{side}", f"Hand{side}"), arm_x * x, arm))
        chains.append((("Hips", f"Thigh{side}", f"Shin{side}", f"Foot{side}"), leg_x * x, leg))
    for names, across, heights in chains:
        bones |= {names[index + 1]: (names[index], (across, y, 0)) for index, y in enumerate(heights)}
    return bones


PERSON = biped((0.74, 0.95, 1.24), 0.235, (1.15, 0.93, 0.72), 0.105, (0.72, 0.41, 0.1))
SCARF: Bones = {
    f"Scarf{i}": (f"Scarf{i - 1}" if i else "Chest", (0, 1.22 - 0.19 * i, -0.2 - 0.03 * i)) for i in range(4)
}
GOLEM = biped((0.75, 1.0, 1.6), 0.72, (1.52, 1.08, 0.62), 0.28, (0.74, 0.44, 0.14))


def person(body: Facets, clothes: Facets, color: str, hair: str, hem: float) -> None:
    body.bones = ["Head"]
    body.ball((0, 1.41, 0.01), (0.195, 0.19, 0.185), SKIN, 10)
    body.ball((0, 1.44, -0.05), (0.21, 0.19, 0.185), hair, 10)
    body.ball((0, 1.38, 0.19), (0.03, 0.03, 0.035), blend(SKIN, TILE, 0.3), 5)
    clothes.bones = body.bones = ["Chest", "Hips"]
    with clothes.at(ORIGIN, scale=(1, 1, 0.82)), body.at(ORIGIN, scale=(1, 1, 0.82)):
        clothes.lathe(ORIGIN, [(0.29, hem), (0.185, 0.85), (0.2, 1.0), (0.215, 1.14), (0.09, 1.25)], color)
        body.lathe(ORIGIN, [(0.212, 0.81), (0.198, 0.885)], WOOD)
        body.lathe(ORIGIN, [(0.305, hem - 0.015), (0.285, hem + 0.04)], PLASTER)
    body.box((0, 0.85, 0.16), (0.08, 0.08, 0.03), BRONZE)
    for side, x in SIDES:
        body.bones = ["Head"]
        body.box((0.072 * x, 1.425, 0.178), (0.032, 0.058, 0.02), DARK, (0, 0.35 * x, 0))
        clothes.bones = [f"Arm{side}", f"Forearm{side}"]
        clothes.lathe((0.235 * x, 0, 0), [(0.072, 0.77), (0.058, 0.93), (0.072, 1.13), (0.035, 1.2)], color, 6)
        body.bones = [f"Hand{side}"]
        body.ball((0.235 * x, 0.71, 0), (0.06, 0.068, 0.062), SKIN, 6)
        body.bones = [f"Thigh{side}", f"Shin{side}"]
        body.lathe((0.105 * x, 0, 0), [(0.055, 0.25), (0.068, 0.41), (0.08, 0.55), (0.075, 0.72)], "#4A4260", 6)
        body.bones = [f"Shin{side}"]
        body.lathe((0.105 * x, 0, 0), [(0.06, 0.08), (0.066, 0.24), (0.085, 0.25), (0.085, 0.31)], WOOD, 6)
        body.bones = [f"Foot{side}"]
        body.block((0.105 * x, 0.055, 0.045), (0.13, 0.11, 0.25), WOOD)


def keeper() -> dict[str, Facets]:
    body = Facets()
    person(body, body, TEAL, "#5A3424", 0.56)
    body.bones = ["Head"]
    with body.at((0, 1.5, -0.02), (-0.16, 0, 0)):  # A hat in the shape of a bell.
        body.lathe(ORIGIN, [(0.27, 0), (0.205, 0.06), (0.18, 0.17), (0.13, 0.25), (0.03, 0.28)], AMBER, 10)
        body.lathe(ORIGIN, [(0.222, 0.05), (0.2, 0.1)], TILE, 10)
        body.ball((0, 0.3, 0), (0.04, 0.04, 0.04), BRONZE, 6)
    body.bones = ["Chest"]
    body.lathe(ORIGIN, [(0.17, 1.16), (0.205, 1.21), (0.16, 1.28)], TILE)
    for index in range(3):
        body.bones = [f"Scarf{index}"]
        body.box(
            (0, 1.125 - 0.19 * index, -0.215 - 0.03 * index), (0.13 + 0.015 * index, 0.22, 0.03), TILE, (0.157, 0, 0)
        )
    body.box((0, 0.66, -0.288), (0.165, 0.04, 0.036), PLASTER, (0.157, 0, 0))
    return {"Body": body}


def villager() -> dict[str, Facets]:
    """What is white is tinted by the scene, which also picks a hat or a bun."""
    body, clothes, hat, bun = Facets(), Facets(), Facets(), Facets()
    person(body, clothes, WHITE, "#4B3430", 0.46)
    hat.bones = bun.bones = ["Head"]
    hat.lathe((0, 1.52, -0.02), [(0.36, 0), (0.17, 0.08), (0, 0.22)], "#E3C27A", 9)
    bun.ball((0, 1.64, -0.13), (0.1, 0.1, 0.1), "#4B3430")
    return {"Body": body, "Clothes": clothes, "Hat": hat, "Bun": bun}


def golem() -> dict[str, Facets]:
    body, grey = Facets(3), blend(SLATE, STONE, 0.35)
    body.bones = ["Hips"]
    body.ball((0, 0.82, 0), (0.42, 0.28, 0.33), SLATE, 6, 0.1)
    body.bones = ["Chest"]
    body.ball((0, 1.33, -0.04), (0.64, 0.5, 0.48), grey, 7, 0.07)
    body.ball((0.05, 1.66, -0.17), (0.45, 0.2, 0.33), MOSS, 7, 0.12)
    body.box((0, 1.24, 0.38), (0.18, 0.18, 0.16), RUNE, (0, 0, 0.785))
    for x, lean in ((-0.2, 0.4), (0.05, 0), (0.27, -0.5)):
        with body.at((x, 1.65, -0.28), (-0.6, 0, lean)):
            body.lathe(ORIGIN, [(0.06, 0), (0.085, 0.25), (0, 0.42 - abs(x) / 3)], RUNE, 4)
    body.bones = ["Head"]
    body.block((0, 1.72, 0.27), (0.46, 0.38, 0.42), grey)
    body.block((0, 1.86, 0.36), (0.54, 0.13, 0.36), SLATE, (0.15, 0, 0))
    for side, x in SIDES:
        body.bones = ["Head"]
        body.box((0.11 * x, 1.73, 0.48), (0.11, 0.06, 0.03), RUNE, (0, 0, 0.25 * x))
        body.bones = [f"Arm{side}"]
        body.ball((0.72 * x, 1.52, 0), (0.3, 0.28, 0.3), SLATE, 6, 0.12)
        body.block((0.73 * x, 1.2, 0), (0.26, 0.4, 0.28), grey)
        body.bones = [f"Forearm{side}"]
        body.lathe((0.73 * x, 0, 0), [(0.27, 0.66), (0.25, 0.85), (0.14, 1.08)], grey, 6, 0.025)
        body.bones = [f"Hand{side}"]
        body.block((0.73 * x, 0.5, 0.02), (0.42, 0.38, 0.44), SLATE)
        body.bones = [f"Thigh{side}"]
        body.ball((0.28 * x, 0.58, 0), (0.19, 0.24, 0.2), grey, 6, 0.1)
        body.bones = [f"Shin{side}"]
        body.block((0.28 * x, 0.3, 0), (0.31, 0.34, 0.32), grey)
        body.bones = [f"Foot{side}"]
        body.block((0.28 * x, 0.09, 0.06), (0.38, 0.18, 0.52), SLATE)
    return {"Body": body}


def write(name: str, bones: Bones, meshes: dict[str, Facets], clips: dict[str, list[Pose]]) -> None:
    glb = Glb(MATERIALS, bones)
    for part, mesh in meshes.items():
        glb.show(part, mesh.add_to(glb, part))
    for clip, poses in clips.items():
        glb.clip(clip, poses)
    glb.write(RES / f"models/{name}.glb")


def main() -> None:
    write("keeper", PERSON | SCARF, keeper(), gaits.keeper(PERSON))
    write("villager", PERSON, villager(), gaits.villager(PERSON))
    write("golem", GOLEM, golem(), gaits.golem(GOLEM))
