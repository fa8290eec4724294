"""Finds the text that has defined a class or a function, in a file or in a notebook's cell."""

from __future__ import annotations

import ast
import enum
import functools
import linecache
import os
import sys
import weakref
from types import FrameType, FunctionType
from typing import Any, Iterator, NamedTuple

from .errors import UsageError

Definition = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_DEFINITIONS = ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda


class Origin(NamedTuple):
    file: str
    text: str  # Of the whole file or cell.
    line: int
    namespace: dict[str, Any]  # The globals.
    variables: dict[str, Any]  # Those of the function that has defined it, as they were then.


_origins: weakref.WeakKeyDictionary[type, Origin] = weakref.WeakKeyDictionary()


def note_origin(kind: type, frame: FrameType | None) -> None:
    while frame and frame.f_code.co_name in ("__init_subclass__", "__new__"):
        frame = frame.f_back
    if frame:
        file = frame.f_code.co_filename
        variables = {} if frame.f_locals is frame.f_globals else dict(frame.f_locals)
        _origins[kind] = Origin(file, _text_of(file), frame.f_lineno, frame.f_globals, variables)


def definition_of(value: Any) -> tuple[Origin, Definition] | None:
    """None for a class that no `class` statement has made, or if Python has kept no text."""
    if isinstance(value, FunctionType):
        return _function_of(value)
    if origin := _origins.get(value):
        if os.path.isfile(origin.file) and _text_of(origin.file) != origin.text:
            raise UsageError(
                f"{origin.file} has been edited since Python defined {value.__name__}; reload it, "
                f"or pass its name, as in '{os.path.basename(origin.file)}::{value.__name__}'"
            )
        return next(((origin, x) for x in _classes_around(origin, value.__name__)), None)
    for method in vars(value).values():
        is_own = isinstance(method, FunctionType) and method.__module__ == value.__module__
        if is_own and method.__qualname__ == f"{value.__qualname__}.{method.__name__}":
            origin = _origin_of(method)
            for node in _classes_around(origin, value.__name__):
                return origin, node
    return next(_look_alikes(value), None)


def title_of(origin: Origin) -> str:
    """How a message names the file or the cell, before the number of a line."""
    history = origin.namespace.get("_ih")
    if isinstance(history, list) and not os.path.isfile(origin.file):
        for number in reversed(range(len(history))):
            if history[number].strip() == origin.text.strip():
                return f"cell {number}, line "
    is_near = os.path.abspath(origin.file).startswith(os.getcwd() + os.sep)
    return (os.path.relpath(origin.file) if is_near else origin.file) + ":"


def _text_of(file: str) -> str:
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


@functools.lru_cache(maxsize=256)
def _definitions_in(text: str) -> list[Definition]:
    try:
        return [node for node in ast.walk(ast.parse(text)) if isinstance(node, _DEFINITIONS)]
    except SyntaxError:
        return []  # A cell that has not run.


def first_line_of(node: Definition) -> int:
    decorators = [] if isinstance(node, ast.Lambda) else node.decorator_list
    return decorators[0].lineno if decorators else node.lineno


def _origin_of(function: FunctionType) -> Origin:
    code = function.__code__
    file = code.co_filename
    return Origin(file, _text_of(file), code.co_firstlineno, function.__globals__, {})


def _function_of(function: FunctionType) -> tuple[Origin, Definition] | None:
    origin = _origin_of(function)
    found = [
        node
        for node in _definitions_in(origin.text)
        if getattr(node, "name", "<lambda>") == function.__code__.co_name
        and first_line_of(node) == origin.line
    ]
    if len(found) > 1:
        raise UsageError(f"{title_of(origin)}{origin.line} has several lambdas; give each a line")
    return (origin, found[0]) if found else None


def _classes_named(text: str, name: str) -> list[ast.ClassDef]:
    return [x for x in _definitions_in(text) if isinstance(x, ast.ClassDef) and x.name == name]


def _classes_around(origin: Origin, name: str) -> Iterator[ast.ClassDef]:
    for node in _classes_named(origin.text, name):
        if first_line_of(node) <= origin.line <= (node.end_lineno or 0):
            yield node


def _look_alikes(kind: type) -> Iterator[tuple[Origin, Definition]]:
    """A class with no method leaves no trace of its place. The latest that fits is taken."""
    namespace = vars(sys.modules[kind.__module__]) if kind.__module__ in sys.modules else {}
    file = namespace.get("__file__") or ""
    for text in [*reversed(namespace.get("_ih", [])), _text_of(file)]:
        if kind.__name__ in text:
            owner = kind.__qualname__.partition(".")[0]
            scopes = [x for x in _definitions_in(text) if getattr(x, "name", "") == owner]
            for node in reversed(_classes_named(text, kind.__name__)):
                if any(node in ast.walk(scope) for scope in scopes) and _fits(node, kind):
                    yield Origin(file, text, node.lineno, namespace, {}), node


def _fits(node: ast.ClassDef, kind: Any) -> bool:
    annotated = [x for x in node.body if isinstance(x, ast.AnnAssign)]
    if [ast.unparse(x.target) for x in annotated] != list(getattr(kind, "__annotations__", {})):
        return False
    values = {ast.unparse(x.target): x.value for x in annotated if x.value}
    values |= {ast.unparse(x.targets[0]): x.value for x in node.body if isinstance(x, ast.Assign)}
    live = {**vars(kind), **getattr(kind, "_field_defaults", {})}
    if issubclass(kind, enum.Enum):
        live |= {name: member.value for name, member in kind.__members__.items()}
        if list(kind.__members__) != [x for x in values if x in kind.__members__]:
            return all(not name.isidentifier() for name in values) and bool(values)
    literals = {name: x.value for name, x in values.items() if isinstance(x, ast.Constant)}
    return all(
        name in live and (live[name] == value or hasattr(live[name], "__get__"))
        for name, value in literals.items()
    )
