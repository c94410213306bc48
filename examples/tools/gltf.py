"""Writes the examples' models as binary glTF."""

import json
import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Bones = dict[str, tuple[str, Vector]]  # Each one's parent, and its place in the model. The first is the root.
Pose = dict[str, Vector]  # Radians about x, y and z by bone; and under "lift", the root's offset.


def quaternion(angles: Vector) -> tuple[float, ...]:
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(angle / 2), math.cos(angle / 2)) for angle in angles)
    return (
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )


def influences(bones: Bones, y: float, names: Sequence[str]) -> tuple[list[int], list[float]]:
    """The joints and weights of a vertex. Two bones, the upper first, share those near the joint between them."""
    upper, lower = names[0], names[-1]
    joint = bones[upper if bones[upper][0] == lower else lower][1][1]
    share = min(max(0.5 + (y - joint) / 0.2, 0), 1) if upper != lower else 1
    weights = [share, 1 - share, 0, 0]
    pairs = zip([upper, lower] * 2, weights, strict=True)
    return [list(bones).index(name) if weight else 0 for name, weight in pairs], weights


class Glb:
    """One scene. Its bones, if it has any, are its first nodes and its only skin."""

    def __init__(self, materials: Sequence[dict[str, Any]], bones: Bones | None = None) -> None:
        self.binary, self.bones = b"", bones or {}
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "materials": materials}
        self.roots = [0] if self.bones else []
        for name, (parent, place) in self.bones.items():
            origin = self.bones[parent][1] if parent else (0, 0, 0)
            node = {"name": name, "translation": [round(a - b, 4) for a, b in zip(place, origin, strict=True)]}
            children = [index for index, (above, _) in enumerate(self.bones.values()) if above == name]
            self.add("nodes", node | ({"children": children} if children else {}))
        if self.bones:
            binds = ([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in self.bones.values())
            self.add("skins", {"joints": list(range(len(self.bones))), "inverseBindMatrices": self.accessor(binds)})

    def add(self, kind: str, item: Mapping[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def accessor(self, elements: Iterable[Sequence[float]], code: str = "f", **more: Any) -> int:
        """`code` is that of `struct`."""
        rows = list(elements)
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", data), strict=True))
        accessor = {
            "bufferView": view,
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "count": len(rows),
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(columns)],
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.add("accessors", accessor | more)

    def primitive(
        self, kinds: dict[str, str], vertices: Iterable[Sequence[Sequence[float]]], indices: list[int], material: int
    ) -> dict[str, Any]:
        """`kinds` names each part of a vertex, with its code. Whole numbers other than joints are shares of 1."""
        attributes = {}
        for (kind, code), stream in zip(kinds.items(), zip(*vertices, strict=True), strict=True):
            more = {"normalized": True} if code != "f" and kind != "JOINTS_0" else {}
            attributes[kind] = self.accessor(stream, code, **more)
        return {"attributes": attributes, "indices": self.accessor(([i] for i in indices), "H"), "material": material}

    def show(self, name: str, mesh: int, **place: Sequence[float]) -> None:
        """Adds a node, with any of glTF's `translation`, `rotation` and `scale`."""
        skin = {"skin": 0} if self.bones else {}
        self.roots.append(self.add("nodes", {"name": name, "mesh": mesh, **skin, **place}))

    def clip(self, name: str, poses: Sequence[Pose]) -> None:
        """At 30 poses a second."""
        names = list(self.bones)
        times = self.accessor([key / 30] for key in range(len(poses)))
        samplers: list[dict[str, int]] = []
        channels = []
        for bone in poses[0]:
            keys: Iterable[Sequence[float]] = (quaternion(pose[bone]) for pose in poses)
            target = {"node": 0 if bone == "lift" else names.index(bone), "path": "rotation"}
            if bone == "lift":
                keys = ([a + b for a, b in zip(pose[bone], self.bones[names[0]][1], strict=True)] for pose in poses)
                target["path"] = "translation"
            channels.append({"sampler": len(samplers), "target": target})
            samplers.append({"input": times, "output": self.accessor(keys)})
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})

    def write(self, path: Path) -> None:
        whole = self.json | {"scenes": [{"nodes": self.roots}], "buffers": [{"byteLength": len(self.binary)}]}
        text = json.dumps(whole, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
