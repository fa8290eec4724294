"""What the passes over a user's file have in common."""

from __future__ import annotations

import ast
from typing import Any, Iterable, Iterator, Sequence, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def call_of(check: Any, *arguments: ast.expr) -> ast.Call:
    """A call of one of the functions that rewritten code has among its built-in names."""
    call = ast.Call(ast.Name(f"__{check.__name__}__", ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[-1])


def name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def dotted_name(node: ast.AST) -> list[str]:
    """The parts of `a.b.c`; empty for any other expression."""
    if isinstance(node, ast.Attribute) and (owner := dotted_name(node.value)):
        return [*owner, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []


def names_in(tree: ast.AST) -> set[str]:
    """The variables, attributes and modules that the code mentions, and its strings, any of which
    `getattr` could take for a name."""
    fields = ("id", "attr", "module", "value")
    found = [getattr(node, field, None) for node in ast.walk(tree) for field in fields]
    found += (node.name for node in ast.walk(tree) if isinstance(node, ast.alias))
    return {name for name in found if isinstance(name, str)}


def names_bound_in(tree: ast.AST) -> set[str]:
    """The variables that the code gives a value to in any way, and with a dot the attributes."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            found.add(getattr(node, "id", "") or "." + getattr(node, "attr", ""))
        elif not isinstance(node, ast.keyword):
            found.update(getattr(node, field, "") for field in ("name", "asname", "arg", "rest"))
    return {name for name in found if isinstance(name, str)}


def body_of(function: Function) -> Sequence[ast.AST]:
    if isinstance(function, ast.Lambda):
        return [function.body]
    return function.body


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Each before its parts, and none from within a function or a class."""
    for node in nodes:
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield node
            yield from own_nodes(ast.iter_child_nodes(node))


def parameters_of(function: Function) -> list[str]:
    """All but the one that takes the other keywords."""
    given = function.args
    parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg]
    return [parameter.arg for parameter in parameters if parameter]


def local_names(function: Function) -> set[str]:
    """Its parameters and the variables that it assigns, if no other function can assign them."""
    names = set(parameters_of(function))
    in_comprehensions: set[ast.AST] = set()
    for node in own_nodes(body_of(function)):
        if isinstance(node, ast.comprehension):
            in_comprehensions.update(ast.walk(node.target))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.update([] if node in in_comprehensions else [node.id])
    for node in ast.walk(function):
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            names.difference_update(node.names)
    return names
