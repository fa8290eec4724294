"""Finds out whether an algorithm is in the sequential style, and has its modules translated."""

from __future__ import annotations

import ast
import sys
from types import CodeType
from typing import TYPE_CHECKING, Any, Iterable, NamedTuple

from .._algorithm import Algorithm
from .._step import Fault, user_files
from .scopes import statements_in
from .waits import RIGHT_FORM

if TYPE_CHECKING:
    from .process import Resumer

_REPLACED = ("start", "receive", "tick")


class _Function(NamedTuple):
    name: str
    owner: str  # The class that it stands in, if any.
    mentions: set[str]
    asked_for_rounds: set[str]  # The `x` of each `x.next_round()`.


class Style:
    def __init__(self) -> None:
        self._is_translating = False
        self._functions: list[_Function] = []

    def translate(self, tree: ast.Module, path: str, known: Iterable[ast.Module]) -> None:
        """`known` has the tree itself, and those of the modules that it may import."""
        self._is_translating = self._is_translating or any(map(_has_async_run, known))
        if not self._is_translating:
            return
        compile(tree, path, "exec", dont_inherit=True)  # For Python's own syntax errors.
        user_files.add(path)
        self._functions += _functions_in(tree)
        # The cache of compiled modules is off only for the sake of the user's folder.
        was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, False
        from . import process, translate  # noqa: F401

        sys.dont_write_bytecode = was_off
        translate.translate(tree, path)

    def prepare(self, code: CodeType, namespace: dict[str, Any], name: str) -> None:
        """For a module that is about to run. `name` is the same in every interpreter."""
        if self._is_translating:
            from . import calls, frames, keeping

            namespace["__builtins__"][frames.MAKE_FRAME] = calls.make_frame
            keeping.register_code(code, namespace, f"{name}#")

    def resumer_for(self, kind: type) -> Resumer | None:
        """None for an algorithm with handlers."""
        run = getattr(kind, "run", None)
        written = [name for name in _REPLACED if _has_own(kind, name)]
        if not callable(run) or (written and not self._is_async(run)):
            return None
        if written:
            text = (
                f"`async def run` takes the place of `{written[0]}`; remove or rename one of them"
            )
            raise _mistake(getattr(kind, written[0]), text)
        for name in ("run", "wake"):
            function = getattr(kind, name, None)
            is_decorated = getattr(getattr(function, "__code__", None), "co_name", name) != name
            if function and not (self._is_async(function) or is_decorated and self._is_translating):
                raise _mistake(function, f"`{name}` must be an `async def`, as in:{RIGHT_FORM}")
        if self._is_async(timeout := getattr(kind, "timeout", None)):
            raise _mistake(timeout, "`def timeout(self, node)` cannot wait, so it is not `async`")
        from .process import Resumer

        return Resumer(self._asks_for_rounds(kind))

    def _is_async(self, function: object) -> bool:
        code = getattr(function, "__code__", None)
        if not (self._is_translating and code):
            return False
        from .frames import layouts

        inner = (getattr(part, "co_name", "") for part in code.co_consts)
        found = (layouts.get((code.co_filename, n)) for n in inner if n.startswith(code.co_name))
        return any(layout and layout.kind == "coroutine" for layout in found)

    def _asks_for_rounds(self, kind: type) -> bool:
        """Like a `tick`, a call of `next_round` in code that `run` can reach declares the model.

        Reports name the model. A call that is missed here is refused when it is made.
        """
        others = {other.__name__ for other in _subclasses(Algorithm)}
        others -= {base.__name__ for base in kind.__mro__}
        functions = [function for function in self._functions if function.owner not in others]
        mentioned, asked = {"run", "wake"}, set[str]()
        while reached := [f for f in functions if _is_reached(f, mentioned)]:
            functions = [function for function in functions if function not in reached]
            mentioned.update(*(function.mentions for function in reached))
            asked.update(*(function.asked_for_rounds for function in reached))
        if any(function.name == "next_round" for function in self._functions):
            return any(owner.endswith("node") for owner in asked)
        return bool(asked)


def _has_async_run(tree: ast.Module) -> bool:
    return any(type(x) is ast.AsyncFunctionDef and x.name == "run" for x in statements_in(tree))


def _has_own(kind: type, name: str) -> bool:
    handler = getattr(kind, name, None)
    return callable(handler) and handler is not getattr(Algorithm, name, None)


def _subclasses(kind: type) -> list[type]:
    return [each for child in kind.__subclasses__() for each in (child, *_subclasses(child))]


def _is_reached(function: _Function, mentioned: set[str]) -> bool:
    is_implicit = function.name.startswith("__") and function.owner in mentioned
    return is_implicit or function.name in mentioned


def _functions_in(scope: ast.AST, owner: str = "") -> Iterable[_Function]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.expr):
            continue
        if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from _functions_in(node, node.name if isinstance(node, ast.ClassDef) else owner)
            continue
        parts: list[Any] = list(ast.walk(node))
        mentions = {getattr(part, "attr", "") or getattr(part, "id", "") for part in parts}
        calls = (part.func for part in parts if isinstance(part, ast.Call) and not part.args)
        asked = (f.value for f in calls if isinstance(f, ast.Attribute) and f.attr == "next_round")
        yield _Function(node.name, owner, mentions, set(map(ast.unparse, asked)) - {"self"})


def _mistake(function: object, text: str) -> Fault:
    fault = Fault("compile", text)
    if code := getattr(function, "__code__", None):
        fault.places = [(code.co_filename, code.co_firstlineno)]
    return fault
