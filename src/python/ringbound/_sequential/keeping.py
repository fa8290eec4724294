"""Takes apart what a local may hold and a field of a handler may not, such as a closure.

Each such value becomes a label and some parts. The usual encoder stores those, so what was shared
is shared again. The words of a label say how to put the value together; traces do not show them.
"""

from __future__ import annotations

import contextlib
import functools
import sys
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, Callable

from .. import _text
from .._message import LEFT, RIGHT
from .._types import Unstorable, attributes_of
from .calls import KINDS, Coroutine, NextItem, Suspended
from .frames import Found, Frame, cells_in, values_in
from .iterators import MAKERS, Parts, parts_of_iterator
from .waits import Awaitable, NextRound, Receive, Turn

# The code of the user's functions and their globals, in an order that a fresh interpreter repeats.
_codes: dict[str, tuple[CodeType, dict[str, Any]]] = {}
_code_keys: dict[int, str] = {}
_prefixes: dict[str, str] = {}  # By file.
_MANAGERS = (contextlib.suppress, contextlib.nullcontext, contextlib.closing)
_MANAGERS += (contextlib._GeneratorContextManager,)  # type: ignore
_PORTS: dict[str, Any] = {"any": None, str(LEFT): LEFT, str(RIGHT): RIGHT}
_OWN_CELL = "*"


def register_code(module: CodeType, namespace: dict[str, Any], prefix: str) -> None:
    _prefixes[module.co_filename] = prefix
    pending = [module]
    for index, code in enumerate(pending):
        _codes[f"{prefix}{index}"] = code, namespace
        _code_keys[id(code)] = f"{prefix}{index}"
        pending += (part for part in code.co_consts if isinstance(part, CodeType))


class Keeper:
    """Serves to store one process."""

    def __init__(self, frames: list[Frame]) -> None:
        """The variables of these frames become fields, so closures only name their cells."""
        self._links = {
            id(cell): (depth, name)
            for depth, frame in enumerate(frames)
            for name, cell in cells_in(frame.function).items()
            if name in frame.layout.captured
        }
        self.linked: set[tuple[int, str]] = set()
        self.kept: set[object] = set()  # The awaitables and the frames that it has met.
        self._known: dict[int, tuple[object, Parts | None]] = {}

    def parts_of(self, value: Any) -> Parts | None:
        """None for a value that is not of its kinds."""
        if id(value) not in self._known:
            self._known[id(value)] = value, parts_of_iterator(value) or self._take_apart(value)
        return self._known[id(value)][1]

    def _take_apart(self, value: Any) -> Parts | None:
        kind = type(value)
        if value is Turn.current.node:
            return "node", ["node"]
        if kind in (range, slice):
            return kind.__name__, [value.start, value.stop, value.step]
        if kind in (float, bytes):
            return kind.__name__, [value.hex() if kind is bytes else repr(value)]
        if kind is Found:
            return "found", [value.value]
        if kind is CellType:
            return "cell", [part for _, part in values_in({"": value})]
        if kind is FunctionType and id(value.__code__) in _code_keys:
            return self.parts_of_function(value)
        if kind is MethodType:
            return "method", [value.__func__, value.__self__]
        if kind is functools.partial:
            return "partial", [value.func, value.args, value.keywords]
        if kind in _MANAGERS:
            return "object", [kind, dict(vars(value))]
        if issubclass(kind, BaseException):
            return _parts_of_exception(value)
        if issubclass(kind, (Coroutine, Suspended, Awaitable)):
            return self._parts_of_call(value)
        if kind is BuiltinMethodType and not isinstance(value.__self__, (ModuleType, type(None))):
            return "attribute", [value.__self__, value.__name__]
        return _parts_of_global(value)

    def parts_of_function(self, function: FunctionType, depth: int | None = None) -> Parts:
        """With a depth, it is the function of that frame, whose own cells do not count as used."""
        words, parts = [], list[Any]()
        for cell in function.__closure__ or ():
            link = self._links.get(id(cell))
            words.append(str(link[0]) if link else _OWN_CELL)
            if not link:
                parts.append(cell)
            elif link[0] != depth:
                self.linked.add(link)
        extras = function.__defaults__, function.__kwdefaults__, dict(vars(function))
        if any(extras) or function.__name__ != function.__code__.co_name:
            parts.append((*extras, function.__name__))
        return f"function {_code_keys[id(function.__code__)]} {','.join(words)}", parts

    def _parts_of_call(self, call: Any) -> Parts:
        if isinstance(call, Awaitable) and not call.is_awaited and call.call:
            self.kept.add(call)
            label, parts = self.parts_of_wait(call)
            return f"unawaited {_words_for(call.made_at)} {call.call} {label}", parts
        if isinstance(call, Suspended):
            return self.parts_of_wait(call)
        if isinstance(call, NextItem) and not call.is_awaited:
            return self.parts_of_wait(call)
        return "awaited", []

    def parts_of_wait(self, wait: Any) -> Parts:
        """For something that is being awaited, or will be."""
        if isinstance(wait, Receive):
            port = "any" if wait.wanted_port is None else wait.wanted_port
            return f"receive {port} {wait.has_waited:d}", [wait.where] if wait.where else []
        if isinstance(wait, NextRound):
            return f"round {wait.earlier} {wait.open_round}", []
        if isinstance(wait, NextItem):
            return f"item {wait.has_begun:d}", [wait.generator]
        frame = wait.frame
        self.kept.add(frame)
        label, parts = self.parts_of_wait(frame.awaited) if frame.awaited else ("", [])
        return f"call {frame.at} {label}".rstrip(), [frame.function, frame.values, *parts]


def _words_for(places: list[tuple[str, int]]) -> str:
    """The last place in the user's code, for the line of an error in a later step."""
    own = [f"{_prefixes[path]} {line}" for path, line in places if path in _prefixes]
    return own[-1] if own else "# 0"


def _path_of(prefix: str) -> str:
    return _codes[f"{prefix}0"][0].co_filename


def _parts_of_exception(error: BaseException) -> Parts:
    _text.caught(error)  # Text that is part of a state is more than shown.
    entry, places = error.__traceback__, []
    while entry:
        places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    attributes = {"__cause__": error.__cause__, "__context__": error.__context__}
    attributes.update(attributes_of(error))
    present = {name: part for name, part in attributes.items() if part is not None}
    return f"exception {_words_for(places)}", [type(error), error.args, present]


def _parts_of_global(value: Any) -> Parts | None:
    """A module, or a function or class that a module has under its name."""
    if isinstance(value, ModuleType):
        return "global", [value.__name__]
    if isinstance(value, (type, FunctionType, BuiltinMethodType)):
        name = f"{value.__module__}:{value.__qualname__}"
        with contextlib.suppress(AttributeError, ImportError):
            if _global(name) is value:
                return "global", [name]
    if type(value).__name__ == "generator" or hasattr(type(value), "__next__"):
        kind = type(value).__name__
        raise Unstorable(f"it holds an iterator of type {kind}; make a list of it with list(...)")
    return None


def assemble(label: str, parts: list[Any]) -> Any:
    kind, *words = label.split(" ")
    return _MAKERS[kind](*words, *parts)


def _global(name: str) -> Any:
    module, _, path = name.partition(":")
    if module not in sys.modules:
        __import__(module)
    return functools.reduce(getattr, path.split(".") if path else [], sys.modules[module])


def _node(shown: str) -> Any:
    return Turn.current.node


def _function(key: str, words: str, *parts: Any) -> FunctionType:
    code, namespace = _codes[key]
    rest, cells = list(parts), Turn.current.cells
    closure = tuple(
        rest.pop(0) if word == _OWN_CELL else cells.setdefault((int(word), name), CellType())
        for name, word in zip(code.co_freevars, words.split(","))
    )
    function = FunctionType(code, namespace, None, None, closure)
    for function.__defaults__, function.__kwdefaults__, attributes, function.__name__ in rest:
        vars(function).update(attributes)
    return function


def _object(kind: Any, attributes: dict[str, Any]) -> Any:
    value = object.__new__(kind)
    vars(value).update(attributes)
    return value


def _exception(file: str, line: str, kind: Any, arguments: Any, attributes: dict[str, Any]) -> Any:
    built_in = next(base for base in kind.__mro__ if base.__module__ == "builtins")
    error = built_in.__new__(kind, *arguments)
    if line != "0":
        # A traceback has to come from real code, and an error's report takes its line from there.
        source = "\n" * (int(line) - 1) + "raise error"
        with contextlib.suppress(BaseException):
            exec(compile(source, _path_of(file), "exec"), {"error": error})
    error.args = arguments
    for name, part in attributes.items():
        with contextlib.suppress(AttributeError):  # `__new__` has set those that are read-only.
            setattr(error, name, part)
    return error


def _unawaited(file: str, line: str, call: str, kind: str, *rest: Any) -> Any:
    awaitable = _MAKERS[kind](*rest)
    awaitable.expect_await(call, [(_path_of(file), int(line))])
    return awaitable


def _awaited() -> Awaitable:
    awaitable = Awaitable()
    awaitable.is_awaited = True
    return awaitable


def _receive(port: str, has_waited: str, where: Any = None) -> Receive:
    wait = Receive(_PORTS[port] if port in _PORTS else int(port), where)
    wait.has_waited = has_waited == "1"
    return wait


def _round(*numbers: str) -> NextRound:
    wait = NextRound()
    wait.earlier, wait.open_round = (None if text == "None" else int(text) for text in numbers)
    return wait


def _call(at: str, *rest: Any) -> Any:
    count = next(index for index, part in enumerate(rest) if isinstance(part, FunctionType))
    words, (function, values, *parts) = rest[:count], rest[count:]
    frame = Frame(function, values, int(at))
    frame.awaited = assemble(" ".join(words), parts) if words else None
    return KINDS[frame.layout.kind](frame)


_MAKERS: dict[str, Callable[..., Any]] = {
    **MAKERS,
    "node": _node,
    "range": range,
    "slice": slice,
    "float": float,
    "bytes": bytes.fromhex,
    "found": Found,
    "cell": CellType,
    "function": _function,
    "method": MethodType,
    "partial": lambda function, given, named: functools.partial(function, *given, **named),
    "object": _object,
    "exception": _exception,
    "attribute": getattr,
    "global": _global,
    "unawaited": _unawaited,
    "awaited": _awaited,
    "receive": _receive,
    "round": _round,
    "item": lambda has_begun, generator: NextItem(generator, has_begun == "1"),
    "call": _call,
}
