"""Finds the code that could tell an unknown integer from a real one without asking it.

Python does not let an object answer `type` or `is`, and a library may look at it in any way, or
reject it with an exception that the handler then catches. So a file with such code gets no unknown
integers, wherever the code stands and whatever it is used for.
"""

from __future__ import annotations

import ast
import os

from ._step import Fault, Step
from ._values import Observable

# These treat an integer only through the methods of its class.
_KNOWN_MODULES = set(
    """ringbound __future__ abc collections copy dataclasses enum functools itertools logging math
    typing""".split()
)
_LOOKING_FUNCTIONS = {"eval", "exec", "compile", "dir", "globals"}
_PLAIN_SPECIAL_NAMES = {"__name__", "__class__", "__init__", "__post_init__", "__dict__"}
_CATCHING = tuple(getattr(ast, name) for name in ("Try", "TryStar", "With") if hasattr(ast, name))

# The first of each file that has one: its line, and what it is.
_found: dict[str, tuple[int, str]] = {}


def note_blind_spots(path: str, tree: ast.Module, folder: str) -> None:
    harmless = _tests_for_own_classes(tree)
    for node in ast.walk(tree):
        if node not in harmless and (what := _blind_spot(node, folder)):
            _found.setdefault(path, (getattr(node, "lineno", 0), what))


def check_no_blind_spot() -> None:
    """For a step that has had an unknown integer."""
    places = [f"{what} ({os.path.basename(path)}:{line})" for path, (line, what) in _found.items()]
    if Observable.identity_of_immutables:
        places.append("`is` on other values than None, booleans, enums and classes")
    if places and not Step.current.fault:
        raise Fault("exception", f"an integer cannot be left open in code that uses {places[0]}")


def _blind_spot(node: ast.AST, folder: str) -> str | None:
    if isinstance(node, _CATCHING):
        return "`try` or `with`"
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return _unknown_import(node, folder)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _LOOKING_FUNCTIONS:
        return f"`{ast.unparse(node.func)}`"
    if isinstance(node, ast.keyword) and node.arg == "file":
        return "`file=`"
    if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
        name = node.id if isinstance(node, ast.Name) else node.attr
        is_special = name.startswith("__") and name.endswith("__")
        if (is_special and name not in _PLAIN_SPECIAL_NAMES) or getattr(node, "id", "") == "type":
            return f"`{name}`"
    return None


def _unknown_import(node: ast.Import | ast.ImportFrom, folder: str) -> str | None:
    if isinstance(node, ast.ImportFrom):
        names = [] if node.level else [node.module or ""]
    else:
        names = [alias.name for alias in node.names]
    for name in names:
        stem = os.path.join(folder, name.partition(".")[0])
        is_own = os.path.isfile(stem + ".py") or os.path.isfile(os.path.join(stem, "__init__.py"))
        if not is_own and name.partition(".")[0] not in _KNOWN_MODULES:
            return f"the module `{name}`"
    return None


def _tests_for_own_classes(tree: ast.Module) -> set[ast.AST]:
    """The `type` of each `type(x) is Probe`, which is false of any integer, known or not."""
    classes = {node.name for node in tree.body if isinstance(node, ast.ClassDef)}
    classes -= {
        node.id if isinstance(node, ast.Name) else node.arg
        for node in ast.walk(tree)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    }
    return {
        node.left.func
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare) and isinstance(node.left, ast.Call)
        if getattr(node.left.func, "id", "") == "type" and len(node.ops) == 1
        if getattr(node.comparators[0], "id", "") in classes
    }
