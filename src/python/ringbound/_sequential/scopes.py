"""Which names a piece of code binds and reads, by Python's rules of scope."""

from __future__ import annotations

import ast
from typing import Any, Iterable, Iterator

from .._syntax import FUNCTIONS, body_of

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_LEAVES = (ast.Name, ast.Constant)
# Their parts after the first may never be evaluated.
_CONDITIONAL = (ast.BoolOp, ast.IfExp, ast.Compare, ast.Assert)


def children_of(node: ast.AST) -> list[Any]:
    """As ast.iter_child_nodes, which is several times slower, but without `Load` and `Store`."""
    children = []
    for name in node._fields:
        value = getattr(node, name, None)
        if type(value) is list:
            children += [part for part in value if isinstance(part, ast.AST)]
        elif name != "ctx" and isinstance(value, ast.AST):
            children.append(value)
    return children


def _own_children(node: ast.AST) -> list[Any]:
    """Of a definition, only what is evaluated where it stands, such as its default values."""
    children = children_of(node)
    if isinstance(node, _DEFINITIONS):
        body = set(node.body if isinstance(node, ast.ClassDef) else body_of(node))
        return [child for child in children if child not in body]
    return children


def own_nodes(roots: Iterable[ast.AST]) -> Iterator[Any]:
    """All but the bodies of nested functions and classes."""
    pending = list(roots)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, _LEAVES):
            pending += _own_children(node)


def statements_in(node: ast.AST) -> Iterator[Any]:
    """At any depth."""
    for child in children_of(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from statements_in(child)


def parameters_of(function: Any) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter.arg for parameter in every if parameter]


def _name_bound_by(node: Any) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    name: str | None = getattr(node, "name", None) or getattr(node, "rest", None)
    return name


def bound_names(roots: Iterable[ast.AST]) -> set[str]:
    return _bound_among(list(own_nodes(roots)))


def _bound_among(nodes: list[Any]) -> set[str]:
    targets = set(own_nodes(node.target for node in nodes if isinstance(node, ast.comprehension)))
    return {name for node in nodes if node not in targets and (name := _name_bound_by(node))}


def declared_names(nodes: Iterable[ast.AST]) -> set[str]:
    kinds = (ast.Global, ast.Nonlocal)
    return {name for node in nodes if isinstance(node, kinds) for name in node.names}


def assigned_in_expressions(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}


def locals_of(function: Any) -> set[str]:
    nodes = list(own_nodes(body_of(function)))
    return {*parameters_of(function), *_bound_among(nodes)} - declared_names(nodes)


def needed_names(*roots: Any) -> set[str]:
    """The names that must be as they were for this code to do the same. It may give too many."""
    names: set[str] = set()
    for node in roots:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Store):
                names.add(node.id)
        elif isinstance(node, ast.Nonlocal):
            names.update(node.names)
        elif isinstance(node, FUNCTIONS):
            names |= needed_names(*_own_children(node))
            names |= needed_names(*body_of(node)) - locals_of(node)
        elif isinstance(node, COMPREHENSIONS):
            targets = bound_names(loop.target for loop in node.generators)
            names |= needed_names(*children_of(node)) - targets
            names |= needed_names(node.generators[0].iter)
            names |= assigned_in_expressions(own_nodes([node]))
        elif not isinstance(node, ast.Constant):
            names |= needed_names(*children_of(node))
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                names.add(node.target.id)
    return names


def overwritten_names(node: Any) -> set[str]:
    """The names that are certain to be bound anew once a simple statement has run."""
    if isinstance(node, (ast.Name, ast.alias, *_DEFINITIONS)):
        return {name} if (name := _name_bound_by(node)) else set()
    if isinstance(node, (ast.Constant, *COMPREHENSIONS)) or hasattr(node, "cases"):
        return set()
    children = children_of(node)
    if isinstance(node, _CONDITIONAL):
        children = [child for child in children if isinstance(child, ast.expr)][:1]
    return set().union(*map(overwritten_names, children))


def captured_names(function: Any) -> set[str]:
    """What something else may go on using: a nested function, class or generator."""
    kinds = (*_DEFINITIONS, ast.GeneratorExp)
    nested = [node for node in own_nodes(function.body) if isinstance(node, kinds)]
    return needed_names(*nested)
