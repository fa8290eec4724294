"""Short ways to make the nodes of translated code. Its own names have an @, so none is a user's."""

from __future__ import annotations

import ast
from typing import Any, Iterable

from .scopes import children_of

FRAME = "frame@"


class Definition(ast.expr):
    """A function that is defined in the middle of an expression, for a comprehension."""

    _fields = ("function",)
    function: Any


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([store(name)], value)


def call_method(owner: str, method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(load(owner), method, ast.Load()), list(arguments), [])


def call_frame(method: str, *arguments: ast.expr) -> ast.expr:
    return call_method(FRAME, method, *arguments)


def signature(*names: str) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


def define(kind: Any, name: str, parameter: str, body: list[Any]) -> Any:
    function = kind(name=name, args=signature(parameter), body=body, decorator_list=[])
    function.type_params = []
    return function


def cells_of(names: Iterable[str]) -> ast.expr:
    """A function through whose closure these variables can be read and set, bound or not."""
    return ast.Lambda(signature(), ast.Tuple([load(name) for name in names], ast.Load()))


def declare(names: Iterable[str]) -> list[ast.stmt]:
    """Makes them locals, and leaves them unbound."""
    targets: list[ast.expr] = [store(name) for name in sorted(names)]
    binding = ast.Assign(targets, ast.Constant(None))
    return [ast.If(ast.Constant(False), [binding], [])] if targets else []


def at_line(node: Any, line: int) -> Any:
    if not hasattr(node, "lineno"):
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    return node


def locate(root: Any, line: int) -> Any:
    """Each new node gets the line of the one that it stands in."""
    line = at_line(root, line).lineno
    for child in children_of(root):
        if child._fields or child._attributes:
            locate(child, line)
    return root
