"""Builds the `rustic` module from the API's description, and runs scripts. It is run once for each world."""

import builtins
import operator
import sys
import threading
import types
from collections.abc import Callable, Coroutine, Generator, Mapping, Sequence
from typing import Any, Self

Function = Callable[..., Any]
Description = Mapping[str, Any]

SCHEMES = ("res://", "user://")
MOST_FRAMES = 10

# The host puts these here first.
host: Any = globals()["host"]
modules: Sequence[Description] = globals()["modules"]
Box: Any = globals()["Box"]


def component(index: int) -> property:
    return property(operator.itemgetter(index), lambda self, value: self.__setitem__(index, value))


def arithmetic(apply: Callable[[float, float], float]) -> Function:
    def method(self: "Numbers", other: float | Sequence[float]) -> "Numbers":
        others = [other] * len(self) if isinstance(other, int | float) else [*other, 0, 0]
        return type(self)(map(apply, self, others))

    return method


class Numbers(list[float]):
    """A list whose operators work on each of its numbers."""

    __slots__ = ()
    __add__ = __radd__ = __iadd__ = arithmetic(operator.add)
    __sub__ = arithmetic(operator.sub)
    __rsub__ = arithmetic(lambda own, other: other - own)
    __mul__ = __rmul__ = __imul__ = arithmetic(operator.mul)
    __truediv__ = arithmetic(operator.truediv)

    def __neg__(self) -> Self:
        return type(self)(-part for part in self)

    def __repr__(self) -> str:
        return f"({', '.join(f'{part:.7g}' for part in self)})"


class Record(dict[Any, Any]):
    """A dict whose keys are attributes too."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no '{name}'{host.suggest(name, [str(key) for key in self])}")
        return self[name]


class Path:
    """A canonical path. Nothing is looked up until a call, and then the last name is the function's."""

    __slots__ = ("_path",)

    def __init__(self, text: str) -> None:
        self._path = text

    def __getitem__(self, name: str) -> "Path":
        if self._path == "engine://" and name == "files":
            return Path("res://")
        return Path(self._path + ("" if self._path.endswith("/") else "/") + name)

    def __getattr__(self, name: str) -> "Path":
        if name.startswith("__"):
            raise AttributeError(name)
        return self[name]

    def __call__(self, *arguments: Any) -> Any:
        path, _, name = self._path.rpartition("/")
        return host.route(path + "/" if path.endswith("/") else path, name, *arguments)

    def __repr__(self) -> str:
        return self._path


class Module:
    def __repr__(self) -> str:
        return type(self).__name__

    def __getattr__(self, name: str) -> Any:
        known = [own for own in vars(self) if not own.startswith("_")]
        raise AttributeError(f"there is no {self!r}.{name}{host.suggest(name, known)}")

    def __instancecheck__(self, value: object) -> bool:
        """A module stands for the class whose methods it has, as in `isinstance(x, Node)`."""
        if size := {"Vector2": 2, "Vector3": 3}.get(repr(self)):
            return type(value) is Vector and isinstance(value, Numbers) and len(value) == size
        return isinstance(value, (Box, Numbers)) and type(value).__name__ == repr(self)


def bind(entry: Description) -> Function:
    bound: Function = host.bind(entry["id"], entry["forwards"])
    return (lambda *values: bound(*map(str, values))) if entry["takes_text"] else bound


def make_class(name: str, base: type, members: Mapping[str, Any]) -> type:
    methods = {
        entry["name"]: property(bind(entry)) if entry["is_property"] else host.method(bind(entry))
        for module in modules
        if module["name"] == name
        for entry in module["functions"]
        if entry["is_method"]
    }
    return type(name, (base,), {"__slots__": (), **methods, **members})


def has_methods(own: type) -> bool:
    return any(not name.startswith("_") for name in vars(own))


def make_module(description: Description) -> Module:
    functions = {entry["name"]: bind(entry) for entry in description["functions"]}
    maker = {"__call__": staticmethod(functions["new"])} if "new" in functions else {}
    module: Module = type(description["name"], (Module,), maker)()
    vars(module).update(functions, **description["constants"])
    return module


def make_api() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for description in sorted(modules, key=lambda module: module["name"]):
        module = make_module(description)
        outer, _, name = description["name"].rpartition(".")
        if outer:
            setattr(names[outer], name, module)
        else:
            names.update(dict.fromkeys([name, *description["other_names"]], module) if name else vars(module))
    return names


api = make_api()
write_line = api.pop("print")
get_field, set_field = api["Node"].get, api["Node"].set
api["game"] = types.SimpleNamespace(scene=Path("scene://"), rustic=Path("engine://"), osier=Path("engine://"))


class NoFieldError(host.EngineError, AttributeError):  # type: ignore[misc]
    """What `hasattr`, and `getattr` with a default, expect."""


def read_field(node: Any, name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    try:
        return get_field(node, name)
    except host.EngineError as error:
        if node.isValid():
            raise NoFieldError(*error.args) from None
        raise


def describe_node(node: Any) -> str:
    return f"{node.name} ({node.type()})" if node.isValid() else "(a destroyed node)"


def letters_of(letters: str) -> dict[str, property]:
    return {letter: component(index) for index, letter in enumerate(letters)}


def turn(rotation: Any, other: Any) -> Any:
    if isinstance(other, int | float):
        return Numbers.__mul__(rotation, other)
    return rotation.multiply(other) if len(other) == len(rotation) else rotation.rotate(other)


def itself(handle: Any, _copies: Any = None) -> Any:
    return handle


# A copy of a handle is the same handle.
UNCOPIED = {"__copy__": itself, "__deepcopy__": itself}

# The host makes its values of these.
Vector = make_class("Vector", Numbers, letters_of("xyzw"))
Quaternion = make_class("Quaternion", Numbers, {**letters_of("xyzw"), "__mul__": turn, "__imul__": turn})
Color = make_class("Color", Numbers, letters_of("rgba"))
Node = make_class(
    "Node",
    Box,
    {"__getattr__": read_field, "__setattr__": host.method(set_field), "__repr__": describe_node, **UNCOPIED},
)
OtherFunction = make_class("Function", Box, {"__call__": host.method(host.invoke), **UNCOPIED})
classes = [
    make_class(module["name"], Box, {"__repr__": lambda own: type(own).__name__, **UNCOPIED}) for module in modules
]
# Under the names that the stubs give them.
api.update({f"{own.__name__}Object": own for own in [*classes, Vector, Quaternion, Color, Node] if has_methods(own)})


class Waiting:
    """What `await wait(…)` hands to `drive`."""

    def __init__(self, what: Any = 0, signal: str | None = None) -> None:
        self.what, self.signal = what, signal

    def __await__(self) -> Generator["Waiting", Any, Any]:
        return (yield self)

    def then(self, go_on: Callable[[Any], None]) -> None:
        def at_signal(*values: Any) -> None:
            connection.disconnect()
            go_on(list(values))

        if self.signal is not None:
            connection = api["Events"].connect(self.what, self.signal, at_signal)
        elif isinstance(self.what, int | float):
            api["Timer"].after(self.what, lambda: go_on(None))
        elif isinstance(self.what, str):
            api["Events"].once(self.what, lambda *values: go_on(list(values)))
        else:
            self.what.onEnded(go_on)


api["wait"] = Waiting


def drive(coroutine: Coroutine[Any, Any, Any], result: Any = None) -> None:
    try:
        waiting = coroutine.send(result)
    except StopIteration:
        return
    if not isinstance(waiting, Waiting):
        coroutine.throw(TypeError("a script can await only wait(…)"))
    waiting.then(lambda outcome: drive(coroutine, outcome))


def compile_file(text: str, path: str) -> types.CodeType:
    return compile(text, path, "exec", dont_inherit=True)


def execute(code: types.CodeType, module: types.ModuleType) -> None:
    """`dataclasses` and its kin look for a class's module in `sys.modules`, so it is there while its top level runs."""
    name = module.__name__
    # Worlds on other threads have modules of the same names.
    with vars(sys).setdefault("_osier_modules_lock", threading.RLock()):
        hidden = sys.modules.get(name)
        sys.modules[name] = module
        try:
            exec(code, vars(module))
        finally:
            if hidden:
                sys.modules[name] = hidden
            else:
                sys.modules.pop(name, None)


class Attachment:
    """One copy of a script, with its own copies of the project's modules that it imports."""

    def __init__(self, path: str) -> None:
        self.folder = path.rpartition("/")[0] + "/"
        self.builtins = {**vars(builtins), "__import__": self.import_module, "print": self.print}
        self.main = types.ModuleType("__main__")
        vars(self.main).update(__builtins__=self.builtins, __file__=path)
        self.functions: Mapping[str, Any] = {}
        self.unfinished_line = ""
        facade = types.ModuleType("rustic")
        vars(facade).update(api, run=self.register, print=self.print)
        self.modules = {"rustic": facade, "osier": facade}

    def register(self, functions: Mapping[str, Function]) -> None:
        self.functions = dict(functions)

    def load(self, code: types.CodeType) -> None:
        execute(code, self.main)

    def find(self, name: str) -> Function | None:
        found = self.functions.get(name, vars(self.main).get(name))
        return found if callable(found) else None

    def print(
        self, *values: Any, sep: str | None = " ", end: str | None = "\n", file: Any = None, flush: bool = False
    ) -> None:
        if file is not None and file is not sys.stdout:
            print(*values, sep=sep, end=end, file=file, flush=flush)
            return
        text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
        *lines, self.unfinished_line = (self.unfinished_line + text).split("\n")
        for line in lines:
            write_line(line)

    def import_module(
        self, name: str, scope: Any = None, inner: Any = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> types.ModuleType:
        top = name.partition(".")[0]
        if level > 0:
            raise ImportError("a script imports by its path from the project's top, or from its own folder")
        if top in sys.stdlib_module_names or not (module := self.own_module(name)):
            return builtins.__import__(name, scope, inner, fromlist or (), 0)
        for member in fromlist or ():
            if member != "*" and not hasattr(module, member) and top not in ("rustic", "osier"):
                self.own_module(f"{name}.{member}", may_be_folder=False)
        if not fromlist or "." not in name:
            return self.modules[top]
        return module

    def own_module(self, name: str, may_be_folder: bool = True) -> types.ModuleType | None:
        if name in self.modules:
            return self.modules[name]
        stem = name.replace(".", "/")
        paths = [folder + stem + ending for folder in (self.folder, "res://") for ending in (".py", "/__init__.py")]
        path = next((path for path in paths if api["Files"].exists(path)), None)
        folders = (folder + stem for folder in (self.folder, "res://"))
        if not path and not (may_be_folder and any(api["Files"].list(folder) for folder in folders)):
            return None
        outer, _, last = name.rpartition(".")
        package = self.own_module(outer) if outer else None
        module = self.modules[name] = types.ModuleType(name)
        vars(module).update(__builtins__=self.builtins, __file__=path)
        if path:
            execute(compile_file(host.read(path), path), module)
        if package:
            setattr(package, last, module)
        return module


def describe_fault(error: BaseException) -> tuple[str, str, int, int, str]:
    """Its message, path, line, column and stack."""
    frames = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename.startswith(SCHEMES):
            column = list(code.co_positions())[entry.tb_lasti // 2][2]
            frames.append((code.co_filename, entry.tb_lineno or 0, 0 if column is None else column + 1, code.co_name))
        entry = entry.tb_next
    frames = frames[: -MOST_FRAMES - 1 : -1]
    stack = "".join(f"{path}:{line}: in {name}\n" for path, line, _, name in frames)
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.filename.startswith(SCHEMES):
        column = len((error.text or "")[: (error.offset or 1) - 1].encode()) + 1
        return f"{kind}: {error.msg}", error.filename, error.lineno or 0, column, stack
    # A function that takes other arguments than it was given has no frame.
    callee = getattr(getattr(error, "_osier_callee", None), "__code__", None)
    if not frames and callee and callee.co_filename.startswith(SCHEMES):
        frames = [(callee.co_filename, callee.co_firstlineno, 0, callee.co_name)]
    path, line, column, _ = frames[0] if frames else ("", 0, 0, "")
    message = str(error) if isinstance(error, host.EngineError) else f"{kind}: {error}".removesuffix(": ")
    return message, path, line, column, stack


api["EngineError"] = host.EngineError
