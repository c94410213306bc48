"""What the other scripts share."""

from typing import TYPE_CHECKING

from osier import Scene

if TYPE_CHECKING:
    from osier import NodeObject


def find(path: str) -> "NodeObject":
    """A node that the game cannot do without."""
    node = Scene.find(path)
    if node is None:
        raise LookupError(f"the scene has no {path}")
    return node
