# Written by `osier sdk`.

import builtins
import collections.abc as abc
import typing

class EngineError(Exception):
    """A call that the engine refused."""

class _Numbers(list[float]):
    def __add__(self, other: float | abc.Sequence[float], /) -> typing.Self: ...  # type: ignore[override]
    def __sub__(self, other: float | abc.Sequence[float], /) -> typing.Self: ...
    def __mul__(self, other: float | abc.Sequence[float], /) -> typing.Self: ...  # type: ignore[override]
    def __truediv__(self, other: float | abc.Sequence[float], /) -> typing.Self: ...
    def __neg__(self) -> typing.Self: ...

class _Path:
    def __getattr__(self, name: str, /) -> _Path: ...
    def __getitem__(self, name: str, /) -> _Path: ...
    def __call__(self, *arguments: typing.Any) -> typing.Any: ...

class _Paths:
    scene: _Path
    rustic: _Path
    osier: _Path

game: _Paths
"""The canonical paths: `game.scene.Level.Door`, `game.rustic` and `game.rustic.files`."""

def run(functions: abc.Mapping[str, abc.Callable[..., typing.Any]], /) -> None:
    """Registers the script's hooks, such as `on_start` and `update`, and what `node.call` can reach."""

def wait(what: typing.Any = 0, signal: builtins.str | None = None) -> abc.Awaitable[typing.Any]:
    """Some seconds, an operation's end, an event, or a node's signal."""
