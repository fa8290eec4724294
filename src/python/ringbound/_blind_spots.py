"""Finds the code that could tell an unknown integer from a real one without asking it.

Python does not let an object answer `is`, and a library may look at it in any way, or
reject it with an exception that the handler then catches. So a file with such code gets no unknown
integers, wherever the code stands and whatever it is used for.
"""

from __future__ import annotations

import ast
import os
from typing import Callable, Iterator, cast

from ._step import Fault, Step
from ._syntax import local_names
from ._values import Observable

# These treat an integer only through the methods of its class.
_KNOWN_MODULES = set(
    """ringbound __future__ abc collections copy dataclasses enum functools itertools logging math
    typing time datetime""".split()
)
# Any other may be imported, and these of its members used. None of them is a way to look.
_KNOWN_MEMBERS = {
    "sys": {"stdout", "stderr", "maxsize", "argv", "exit"},
    "os": {"environ", "getenv", "linesep"},
}
_LOOKING_FUNCTIONS = {"type", "eval", "exec", "compile", "dir", "globals"}
_PLAIN_SPECIAL_NAMES = {"__name__", "__class__", "__init__", "__post_init__", "__dict__"}
_CATCHING = (ast.Try, getattr(ast, "TryStar", ast.Try), ast.With, ast.AsyncWith)
# The known modules have imported these, and so offer them as attributes.
_OTHER_MODULES = set("sys _sys os inspect builtins bltns operator types re warnings".split())

# The first of each file that has one: its line, and what it is.
_found: dict[str, tuple[int, str]] = {}
# What imports have taken from other modules: the name that it has, its own, and the place.
_imported: list[tuple[str, str, str, int]] = []
# Of all files, since one can use what another has imported: each name, with the member read of it.
_uses: dict[str, set[str]] = {}


def note_blind_spots(path: str, tree: ast.Module, is_own: Callable[[str], bool]) -> None:
    harmless = _harmless_names(tree)
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            _imported.extend((*each, path, node.lineno) for each in _unknown_imports(node, is_own))
        elif node not in harmless and (what := _blind_spot(node)):
            _found.setdefault(path, (getattr(node, "lineno", 0), what))
    _note_uses(tree)
    for name, origin, file, line in _imported:
        if name == "*" or not _uses.get(name, set()) <= _KNOWN_MEMBERS.get(origin, set()):
            _found.setdefault(file, (line, f"the module `{origin.partition('.')[0]}`"))


def check_no_blind_spot() -> None:
    """For a step that has had an unknown integer or an open collection."""
    places = [f"{what} ({os.path.basename(path)}:{line})" for path, (line, what) in _found.items()]
    if Observable.identity_of_immutables:
        places.append("`is` on other values than None, booleans, enums and classes")
    if places and not Step.current.fault:
        raise Fault(
            "exception", f"no integer or collection can be left open in code that uses {places[0]}"
        )


def _blind_spot(node: ast.AST) -> str | None:
    if isinstance(node, _CATCHING):
        return "`try` or `with`"
    if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
        name = node.id if isinstance(node, ast.Name) else node.attr
        is_special = name.startswith("__") and name.endswith("__")
        if is_special and name not in _PLAIN_SPECIAL_NAMES:
            return f"`{name}`"
        if isinstance(node, ast.Name):
            return f"`{name}`" if name in _LOOKING_FUNCTIONS else None
        if name in _OTHER_MODULES and getattr(node.value, "id", "") in _KNOWN_MODULES:
            return f"the module `{name}`"
    return None


def _unknown_imports(
    node: ast.Import | ast.ImportFrom, is_own: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """Each name that it binds to something that may look at an integer, and what that is."""

    def is_known(module: str) -> bool:
        package = module.partition(".")[0]
        return package in _KNOWN_MODULES or is_own(package)

    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.Import):
            if not is_known(alias.name):
                yield name, alias.name
        elif alias.name in _OTHER_MODULES and not node.level:
            yield name, f"{alias.name}."
        elif not (node.level or is_known(module := node.module or "")):
            if alias.name not in _KNOWN_MEMBERS.get(module, ()):
                yield name, f"{module}.{alias.name}"


def _note_uses(tree: ast.Module) -> None:
    """A use of the whole has no member. Any string may be a name for `getattr`."""
    members = {node.value: node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        names = [getattr(node, field, None) for field in ("id", "attr", "value")]
        if isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names if alias.asname]
        for name in names:
            if isinstance(name, str):
                _uses.setdefault(name, set()).add(members.get(cast(ast.expr, node), ""))


def _harmless_names(tree: ast.Module) -> set[ast.AST]:
    """The `type` of each `type(x)`, which rewritten code answers for an unknown integer too, and
    the reads of a function's own variables, which may have names such as `dir`."""
    harmless: set[ast.AST] = set()
    for function in ast.walk(tree):
        if isinstance(function, (ast.FunctionDef, ast.AsyncFunctionDef)):
            nodes = [node for statement in function.body for node in ast.walk(statement)]
            calls = (node.func for node in nodes if isinstance(node, ast.Call))
            harmless.update(name for name in calls if getattr(name, "id", "") == "type")
            local = local_names(function) & _LOOKING_FUNCTIONS
            harmless.update(node for node in nodes if getattr(node, "id", "") in local)
    return harmless
