"""Adds checks to the user's functions, wherever a step could mean something else than it does in
plain Python. Each check returns what it was given, or ends the step with an error at that line."""

from __future__ import annotations

import ast
import builtins
from typing import Any

from . import _chance, _keys, _set_order, _text
from ._flow import Flow, name_called
from ._id import Id, refuse_as_number
from ._step import Step
from ._values import constant_names

_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
_ITERATING = set("list tuple iter next enumerate zip map filter deque join extend fromkeys".split())
_ITERATING_WITH_KEY = {"min", "max", "sorted"}
_BUILDING = {"set", "frozenset", "dict", "Counter", "fromkeys"}
_NEVER_SETS = (ast.Constant, ast.Tuple, ast.List, ast.ListComp, ast.JoinedStr)


def _same(first: Any, second: Any) -> bool:
    """`is`. Constants and a state's own objects keep their identity, but messages are copies."""
    if first is second:
        return True
    if type(first) is type(second):
        has_constant = id(first) in constant_names or id(second) in constant_names
        if (has_constant or isinstance(first, (int, str, tuple))) and _are_equal(first, second):
            text = "`is` compares two equal values, which may or may not be one object; use =="
            Step.current.fail("exception", text)
    return False


def _are_equal(first: Any, second: Any) -> bool:
    if isinstance(first, tuple):
        return len(first) == len(second) and all(map(_are_equal, first, second))
    return type(first) is type(second) and (first == second) is True


def _not_an_id(value: object) -> object:
    if isinstance(value, Id):
        refuse_as_number()
    return value


_CHECKS: list[Any] = [_same, _not_an_id, _text.enter, _text.leave]
_CHECKS += [_keys.keyed, _keys.meeting, _keys.built, _set_order.iterated, _set_order.popped]


def checked_builtins() -> dict[str, Any]:
    """The built-in names that rewritten code runs with."""
    checks = {f"__{check.__name__}__": check for check in _CHECKS}
    return {**vars(builtins), **checks, "id": _chance.checked_id, "hash": _chance.checked_hash}


def rewrite(tree: ast.Module, flow: Flow) -> ast.Module:
    """Changes the tree, which must be one of those that `flow` was made of."""
    fates = {node: flow.fate_within(node) for node in ast.walk(tree) if _may_make_text(node)}
    _Rewriter(fates).visit(tree)
    return ast.fix_missing_locations(tree)


def _may_make_text(node: Any) -> Any:
    return isinstance(node, (ast.Call, ast.JoinedStr)) or (
        isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)
    )


def _check(check: Any, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(f"__{check.__name__}__", ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[-1])


def _keyed(node: ast.expr) -> ast.expr:
    return node if isinstance(node, _NEVER_SETS) else _check(_keys.keyed, node)


def _iterated(node: ast.expr) -> ast.expr:
    is_exempt = isinstance(node, (*_NEVER_SETS, ast.Starred))
    return node if is_exempt else _check(_set_order.iterated, node)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, fates: dict[Any, int]) -> None:
        self._fates = fates
        self._fate: int | None = _text.USED  # What the running frame has noted, if that is known.
        self._is_in_function = False

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            return self._visit_function(node)
        if not self._is_in_function:
            return self.generic_visit(node)
        outer = self._fate
        fate = self._fate = self._fates.get(node, outer)
        if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
            self._fate = None  # It may run in a frame of its own.
        changed = super().visit(node)
        self._fate = outer
        if fate == outer or fate is None:
            return changed
        entering = _check(_text.enter, ast.copy_location(ast.Constant(fate), node))
        return _check(_text.leave, entering, changed)

    def _visit_function(self, node: Any) -> Any:
        outer = self._is_in_function, self._fate
        self._is_in_function, self._fate = True, _text.USED
        is_lambda = isinstance(node, ast.Lambda)
        node.body = self.visit(node.body) if is_lambda else list(map(self.visit, node.body))
        self._is_in_function, self._fate = outer
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        node.value = self.visit(node.value)  # The specification has to stay an f-string.
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        # The exception may have come from within an expression whose fate is still noted.
        used = ast.copy_location(ast.Constant(_text.USED), node.body[0])
        node.body.insert(0, ast.copy_location(ast.Expr(_check(_text.enter, used)), used))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operator, right = node.ops[-1], node.comparators[-1]
        if isinstance(operator, (ast.In, ast.NotIn)):
            node.comparators[-1] = _keyed(right)
        elif len(node.ops) > 1 or is_singleton(node.left) or is_singleton(right):
            pass
        elif isinstance(operator, (ast.Is, ast.IsNot)):
            same = ast.copy_location(_check(_same, node.left, right), node)
            return same if isinstance(operator, ast.Is) else _negated(same)
        elif not isinstance(right, _NEVER_SETS):
            node.left = _keyed(node.left)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, _SET_OPERATORS) and not isinstance(node.right, _NEVER_SETS):
            node.left = _keyed(node.left)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        target = dotted_name(node.target)
        self.generic_visit(node)
        if target and isinstance(node.op, _SET_OPERATORS):
            container: ast.expr = ast.Name(target[0], ast.Load())
            for attribute in target[1:]:
                container = ast.Attribute(container, attribute, ast.Load())
            node.value = _check(_keys.meeting, container, node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(getattr(node.slice, "value", None), str):
            node.value = _keyed(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = name_called(node)
        if name == "int" and node.args:
            _refuse_id_in_text(node.args[0])
        self.generic_visit(node)
        if name in _ITERATING or (name in _ITERATING_WITH_KEY and node.keywords):
            if name not in _ITERATING_WITH_KEY or len(node.args) == 1:
                count = 1 if name == "next" else len(node.args)
                node.args[:count] = map(_iterated, node.args[:count])
        if isinstance(node.func, ast.Attribute):
            if name == "pop" and not node.args and not node.keywords:
                return _check(_set_order.popped, node.func.value)
            if name in _keys.METHODS_OF_A_KEY or name in _keys.METHODS_OF_KEYS:
                node.func.value = _keyed(node.func.value)
        return _check(_keys.built, node) if name in _BUILDING else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if all(isinstance(target, (ast.Tuple, ast.List)) for target in node.targets):
            node.value = _iterated(node.value)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _iterated(node.value)
        return node

    def _visit_loop(self, node: Any) -> Any:
        self.generic_visit(node)
        node.iter = _iterated(node.iter)
        return node

    def _visit_display(self, node: Any) -> Any:
        self.generic_visit(node)
        return _check(_keys.built, node)

    visit_For = visit_comprehension = _visit_loop
    visit_Set = visit_SetComp = visit_Dict = visit_DictComp = _visit_display


def _negated(node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.UnaryOp(ast.Not(), node), node)


def _refuse_id_in_text(text: ast.expr) -> None:
    """`int(str(id))` is a way round `.value`, which is what its author is looking for."""
    if isinstance(text, ast.Call) and name_called(text) in ("str", "repr", "format") and text.args:
        if not isinstance(text.args[0], ast.Starred):
            text.args[0] = _check(_not_an_id, text.args[0])
    elif isinstance(text, ast.JoinedStr) and len(text.values) == 1:
        if isinstance(part := text.values[0], ast.FormattedValue):
            part.value = _check(_not_an_id, part.value)


def is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (bool, type(None)))


def dotted_name(node: ast.expr) -> list[str]:
    """The parts of `a.b.c`; empty for any other expression."""
    if isinstance(node, ast.Attribute) and (owner := dotted_name(node.value)):
        return [*owner, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []
