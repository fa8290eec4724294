"""Finds loops over a collection whose outcome depends only on its largest or its smallest member.

An open collection gives such a loop the members that it keeps. Any other loop ends the step.
"""

from __future__ import annotations

import ast

from ._collection import deciding, toward
from ._flow import Hints
from ._syntax import call_of, dotted_name

_HOOKS = ["__getattr__", "__getattribute__", "__setattr__"]


def note_quantifier(function: ast.expr, items: ast.expr) -> None:
    """For the argument of `all` or `any`, as in `x < bound for x in ids`."""
    if isinstance(function, ast.Name) and isinstance(items, (ast.GeneratorExp, ast.ListComp)):
        loop, *inner_loops = items.generators
        found = _bound_in(items.elt, loop.target)
        if found and not inner_loops and not loop.ifs:
            called = ast.Name(function.id, ast.Load())
            loop.iter = call_of(deciding, called, ast.Constant(found[1]), loop.iter)


def note_loop(loop: ast.For, function: ast.AST) -> None:
    """For `for x in ids: if x > bound: ...`, if nothing reads `x` afterwards."""
    test = loop.body[0]
    if (
        len(loop.body) > 1
        or not isinstance(test, ast.If)
        or test.orelse
        or Hints.looks_at_variables
    ):
        return
    member, found = dotted_name(loop.target), _bound_in(test.test, loop.target)
    inside = {loop.target, *ast.walk(test)}
    if not found or any(dotted_name(x) == member for x in ast.walk(function) if x not in inside):
        return
    bound, is_below = found
    moves_bound = [_assignment(statement) == (bound, member) for statement in test.body]
    if all(moves or _is_final(each, bound) for moves, each in zip(moves_bound, test.body)):
        if not any(moves_bound) or all(isinstance(each, ast.Assign) for each in test.body):
            loop.iter = call_of(toward, ast.Constant(not is_below), loop.iter)


def _bound_in(test: ast.expr, variable: ast.expr) -> tuple[list[str], bool] | None:
    """What the variable is compared with, and whether it is to be below that."""
    if not isinstance(test, ast.Compare) or len(test.ops) > 1 or not isinstance(variable, ast.Name):
        return None
    member, bound = dotted_name(test.left), dotted_name(test.comparators[0])
    is_below = isinstance(test.ops[0], (ast.Lt, ast.LtE))
    is_order = is_below or isinstance(test.ops[0], (ast.Gt, ast.GtE))
    if bound == [variable.id]:
        member, bound, is_below = bound, member, not is_below
    is_fit = is_order and member == [variable.id] and _runs_no_code(bound) and bound[:1] != member
    return (bound, is_below) if is_fit else None


def _runs_no_code(name: list[str]) -> bool:
    return bool(name) and Hints.defined.isdisjoint([*name[1:], *_HOOKS])


def _assignment(statement: ast.stmt) -> tuple[list[str], list[str]] | None:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        return dotted_name(statement.targets[0]), dotted_name(statement.value)
    return None


def _is_final(statement: ast.stmt, bound: list[str]) -> bool:
    """Whether to do it once is the same as to do it many times."""
    has_constant = isinstance(getattr(statement, "value", None), ast.Constant)
    if assignment := _assignment(statement):
        target = assignment[0]
        is_simple = _runs_no_code(target) and target[:-1] in ([], ["self"])
        return has_constant and is_simple and target[-1] not in (*bound, "self")
    if isinstance(statement, ast.Return):
        return has_constant or statement.value is None
    return isinstance(statement, ast.Break)
