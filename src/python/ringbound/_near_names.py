"""Finds a function that was meant for the tool, but has another name than the tool calls."""

from __future__ import annotations

import ast
import difflib
import re
from typing import Iterable

_PREFIX = re.compile(r"^(on|upon|when|handle|check)")
_SYNONYMS = {"wake": ("wak", "wok"), "tick": ("alarm", "round"), "timeout": ("timer", "timedout")}


def is_near(name: str, wanted: str) -> bool:
    bare = _PREFIX.sub("", name.lower().replace("_", ""))
    wanted = wanted.replace("_", "")
    if any(stem in bare for stem in (wanted, *_SYNONYMS.get(wanted, ()))):
        return True
    return bool(difflib.get_close_matches(bare, [wanted], 1, 0.75))


def names_used_in(tree: ast.AST) -> Iterable[str]:
    """Those by which the code could call a function, with texts that `getattr` could be given."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.decorator_list:
            yield node.name
