"""The figures' clips, at 30 frames a second.

A pose turns bones, and also places the feet: "StepL" is the left one's pitch, height and distance ahead. Thighs and
shins are worked out from that, so that a planted foot stays where it is.
"""

import math
from collections.abc import Callable
from itertools import pairwise

from gltf import Bones, Pose, Vector

SIDES = (("L", 1), ("R", -1))
ZERO: Vector = (0, 0, 0)


def both(**bones: Vector) -> Pose:
    """From the left side's angles."""
    return {f"{name}{side}": (a, b * x, c * x) for name, (a, b, c) in bones.items() for side, x in SIDES}


def solved(bones: Bones, given: Pose) -> Pose:
    pose = dict.fromkeys(["lift", *(name for name in bones if "Scarf" not in name)], ZERO) | given
    link = bones["ThighL"][1][1] - bones["ShinL"][1][1]
    for side, _ in SIDES:
        pitch, height, ahead = pose.pop(f"Step{side}", ZERO)
        down, ahead = 2 * link + pose["lift"][1] - height, ahead - pose["lift"][2]
        bend, swing = math.acos(min(math.hypot(down, ahead) / (2 * link), 1)), -math.atan2(ahead, down)
        pose[f"Thigh{side}"] = (swing - bend - pose["Hips"][0], 0, 0)
        pose[f"Shin{side}"] = (2 * bend, 0, 0)
        pose[f"Foot{side}"] = (pitch - swing - bend, 0, 0)
    return pose


def cycle(bones: Bones, frames: int, pose_at: Callable[[float], Pose]) -> list[Pose]:
    """`pose_at` takes an angle that goes round once."""
    return [solved(bones, pose_at(math.tau * frame / frames)) for frame in range(frames + 1)]


def keyed(bones: Bones, keys: dict[int, Pose]) -> list[Pose]:
    """Eases between poses, given by frame."""
    poses = [keys[0]]
    for (start, first), (end, second) in pairwise(keys.items()):
        for frame in range(1, end - start + 1):
            t = (1 - math.cos(math.pi * frame / (end - start))) / 2
            ends = ((name, first.get(name, ZERO), second.get(name, ZERO)) for name in first | second)
            poses.append(
                {name: (a + (x - a) * t, b + (y - b) * t, c + (z - c) * t) for name, (a, b, c), (x, y, z) in ends}
            )
    return [solved(bones, pose) for pose in poses]


def stride(angle: float, reach: float, planted: float, height: float) -> Pose:
    """The left foot lands at 0. Each is on the ground for the share `planted`, from `reach` ahead to as far behind."""
    pose: Pose = {}
    for side, x in SIDES:
        phase = (angle / math.tau + (x < 0) / 2) % 1
        t = (phase - planted) / (1 - planted)
        arc = math.sin(math.pi * max(t, 0) ** 0.75)
        in_air = (3 * height * arc, height * arc, -reach * math.cos(math.pi * t) - height * math.sin(math.tau * t) / 2)
        pose[f"Step{side}"] = in_air if t > 0 else (0, 0, reach * (1 - 2 * phase / planted))
    return pose


def breathe(angle: float) -> Pose:
    rise = math.sin(angle)
    return both(Arm=(0.05, 0, 0.2 + 0.025 * rise), Forearm=(-0.3, 0, 0)) | {
        "lift": (0, 0.008 * rise - 0.022, 0),
        "Chest": (0.02 - 0.025 * rise, 0, 0),
        "Head": (0.02 * rise, 0.12 * math.cos(angle), 0),
        "StepL": (0, 0, 0.07),
        "StepR": (0, 0, -0.06),
    }


def swing_arms(angle: float, amount: float, elbow: float) -> Pose:
    pose: Pose = {"Head": (-0.25 * amount, -0.2 * amount * math.cos(angle), 0)}
    for side, x in SIDES:
        pose[f"Arm{side}"] = (x * amount * math.cos(angle), 0, 0.22 * x)
        pose[f"Forearm{side}"] = (-elbow, 0, 0)
    return pose | {"Chest": (0.2 * amount, 0.3 * amount * math.cos(angle), 0)}


def walk(angle: float) -> Pose:
    """0.96 m a cycle."""
    bob = -0.045 - 0.022 * math.cos(2 * angle)
    return stride(angle, 0.264, 0.55, 0.09) | swing_arms(angle, 0.4, 0.4) | {"lift": (0, bob, 0)}


def run(angle: float) -> Pose:
    """2.8 m a cycle."""
    bounce: Pose = {"lift": (0, -0.06 - 0.045 * math.cos(2 * angle - 1.3), 0.04), "Hips": (0.14, 0, 0)}
    return stride(angle, 0.31, 0.22, 0.3) | swing_arms(angle, 0.9, 1.3) | bounce


def keeper(bones: Bones) -> dict[str, list[Pose]]:
    shouldered: Pose = {"ArmR": (-0.35, 0.35, -0.3), "ForearmR": (-1.75, 0, 0), "HandR": (-0.4, 0, 0.1)}
    stand = breathe(0) | shouldered

    def sweep(turn: float, lunge: float, raised: float) -> Pose:
        return {
            "lift": (0, -0.11, 0.1 * lunge),
            "Chest": (0.22 * lunge, turn, 0),
            "Head": (-0.1 * lunge, -0.7 * turn, 0),
            "ArmR": (-raised, 0.75 * turn - 0.15, 0),
            "ForearmR": (-0.25, 0, 0),
            "HandR": (1.2, 0, 0),
            "ArmL": (-0.5 + 0.6 * turn, 0, 0.6),
            "ForearmL": (-1, 0, 0),
            "StepL": (0, 0, 0.26),
            "StepR": (0, 0, -0.2),
        }

    leap = stand | {
        "ArmL": (-0.9, 0, 0.6),
        "ForearmL": (-1.2, 0, 0),
        "StepL": (0.3, 0.3, 0.2),
        "StepR": (0.8, 0.1, -0.25),
    }
    drop = stand | {
        "ArmL": (-0.3, 0, 1.3),
        "ForearmL": (-0.4, 0, 0.8),
        "StepL": (0.2, 0.12, 0.14),
        "StepR": (0.5, 0.16, -0.1),
    }
    flinch = stand | {"lift": (0, -0.1, -0.12), "Chest": (-0.5, 0.2, 0), "Head": (-0.3, 0, 0), "ArmL": (-1.1, 0, 0.7)}
    fallen = both(Arm=(0, 0, 1.1), Step=(-1.1, 0.03, 0.2)) | {"lift": (0, -0.56, -0.38), "Hips": (-1.5, 0, 0)}
    fallen |= {"Head": (0.15, 0.5, 0), "HandR": (1.5, 0, 0)}
    hail = stand | {"ArmR": (-2.7, 0, 0.4), "ForearmR": (-0.2, 0, 0), "HandR": (1.2, 0, 0), "Head": (-0.3, 0, 0)}
    lean: Pose = {"lift": (0, -0.1, -0.12), "Hips": (0.2, 0, 0), "Chest": (0.15, -0.3, 0), "Head": (-0.3, 0.3, 0)}
    lean |= shouldered | {"ArmL": (-1, 0.2, 0), "ForearmL": (-1.3, 0, 0)}
    return {
        "Push": cycle(bones, 16, lambda angle: walk(angle) | lean),
        "Idle": cycle(bones, 75, lambda angle: breathe(angle) | shouldered),
        "Walk": cycle(bones, 20, lambda angle: walk(angle) | shouldered),
        "Run": cycle(bones, 16, lambda angle: run(angle) | shouldered),
        "Jump": keyed(bones, {0: stand, 4: leap, 9: leap, 18: drop}),
        "Swing": keyed(
            bones, {0: stand, 4: sweep(-1.1, -0.4, 1.7), 9: sweep(0.95, 1, 1.2), 12: sweep(1.05, 0.8, 1.2), 18: stand}
        ),
        "Hurt": keyed(bones, {0: stand, 3: flinch, 12: stand}),
        "Die": keyed(bones, {0: stand, 5: flinch, 17: fallen, 20: fallen | {"lift": (0, -0.52, -0.38)}, 24: fallen}),
        "Cheer": keyed(bones, {0: stand, 12: hail}),
    }


def villager(bones: Bones) -> dict[str, list[Pose]]:
    def talk(angle: float) -> Pose:
        beat = math.sin(3 * angle) * (1 + math.sin(angle)) / 2
        return breathe(angle) | {"ForearmR": (-1.2 + 0.4 * beat, -0.4, 0), "Head": (0.1 * beat, 0, 0.06)}

    def wave(angle: float) -> Pose:
        return breathe(0) | {"ArmR": (-0.2, 0, -2.1), "ForearmR": (0, 0, -0.5 + 0.45 * math.sin(angle))}

    def cheer(angle: float) -> Pose:
        hop = math.sin(angle)
        limbs = both(Arm=(-0.2, 0, 2.5 + 0.15 * hop), Step=(0.4 * max(hop, 0), 0.22 * max(hop, 0), 0))
        return limbs | {"lift": (0, 0.16 * hop, 0), "Head": (-0.25, 0, 0)}

    clips = {"Idle": (90, breathe), "Talk": (90, talk), "Walk": (30, walk), "Wave": (18, wave), "Cheer": (18, cheer)}
    return {name: cycle(bones, *clip) for name, clip in clips.items()}


def golem(bones: Bones) -> dict[str, list[Pose]]:
    def stomp(angle: float) -> Pose:
        sway: Pose = {
            "lift": (0, -0.1 - 0.04 * math.cos(2 * angle), 0),
            "Chest": (0.3, 0.25 * math.cos(angle), 0.1 * math.sin(angle)),
        }
        return stride(angle, 0.34, 0.42, 0.16) | swing_arms(angle, 0.55, 0.6) | sway

    stand = breathe(0) | {"Chest": (0.2, 0, 0)}
    heap = both(Arm=(-1.1, -0.5, 0), Forearm=(-1.1, 0, 0), Step=(0, 0, 0.25))
    heap |= {"lift": (0, -0.5, 0), "Chest": (0.95, 0, 0), "Head": (0.9, 0, 0)}
    raised = stand | both(Arm=(-2.8, 0, -0.1), Forearm=(-0.6, 0, 0)) | {"Chest": (-0.35, 0, 0)}
    struck = stand | both(Arm=(-1.6, -0.35, 0), Forearm=(-0.1, 0, 0))
    struck |= {"lift": (0, -0.25, 0.15), "Chest": (0.9, 0, 0), "Head": (-0.5, 0, 0)}
    reeling = stand | both(Arm=(-0.7, 0, 0.8)) | {"lift": (0, -0.08, -0.15), "Chest": (-0.45, 0.25, 0)}
    return {
        "Sleep": keyed(bones, {0: heap, 1: heap}),
        "Idle": cycle(bones, 60, lambda angle: breathe(angle) | {"Chest": (0.2, 0, 0)}),
        "Walk": cycle(bones, 22, stomp),
        "Slam": keyed(bones, {0: stand, 15: raised, 19: raised, 23: struck, 35: struck, 48: stand}),
        "Hurt": keyed(bones, {0: stand, 3: reeling, 14: stand}),
        "Die": keyed(bones, {0: stand, 4: reeling, 16: heap}),
    }
