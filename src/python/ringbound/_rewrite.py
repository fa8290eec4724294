"""Adds checks to the user's functions, wherever a step could mean something else than it does in
plain Python. Each check returns what it was given, or ends the step with an error at that line."""

from __future__ import annotations

import ast
import builtins
import sys
from types import ModuleType
from typing import Any

from . import _chance, _collection, _extremes, _flow, _keys, _open_range, _set_order
from ._id import Id, refuse_as_number
from ._sequential.syntax import FRAME
from ._step import Step
from ._syntax import call_of, dotted_name, name_called, names_bound_in
from ._values import constant_names

_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
# Unless the file gives these names a meaning of its own, their calls need no look at the function.
_BLIND_TO_ORDER = set("send follow require opposite len isinstance range append add get".split())
_BLIND_WITHOUT_KEY = {"min", "max", "sorted"}
_BUILDING = {"set", "frozenset", "dict", "Counter", "fromkeys"}
_NEVER_SETS = (ast.Constant, ast.Tuple, ast.List, ast.ListComp, ast.JoinedStr)
_DISPLAYS = (ast.List, ast.Tuple, ast.Set)
_NEVER_OPEN = (*_NEVER_SETS, ast.GeneratorExp, ast.Starred)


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


def _summarizing(function: Any) -> Any:
    if not Step.current.has_collection:
        return function
    plain = function.function if type(function) is _set_order.Iterating else function
    return _collection.summarizing(plain, function)


_CHECKS: list[Any] = [_same, _not_an_id, _keys.keyed, _keys.meeting, _keys.built, *_flow.CHECKS]
_CHECKS += [_set_order.iterated, _set_order.popped, _set_order.callee]
_CHECKS += [_summarizing, _collection.toward, _collection.deciding, _open_range.counting]
_CHECKS += [_collection.competing, _collection.as_operand, _collection.as_items, _collection.united]


def install_builtins() -> ModuleType:
    """The built-in names that rewritten code runs with. They are also what it gets from `import
    builtins`, so it can rebind them, but not for this package or the standard library."""
    module = sys.modules["builtins"] = ModuleType("builtins")
    vars(module).update(vars(builtins), id=_chance.checked_id, hash=_chance.checked_hash)
    vars(module).update({f"__{check.__name__}__": check for check in _CHECKS})
    return module


def rewrite(tree: ast.Module) -> ast.Module:
    """Changes the tree in place."""
    flow = _flow.Flow(tree)
    _Rewriter({name.lstrip(".") for name in names_bound_in(tree)}).visit(tree)
    flow.visit(tree)
    return ast.fix_missing_locations(tree)


def _keyed(node: ast.expr) -> ast.expr:
    return node if isinstance(node, _NEVER_SETS) else call_of(_keys.keyed, node)


def _iterated(node: ast.expr) -> ast.expr:
    is_exempt = isinstance(node, (*_NEVER_SETS, ast.Starred))
    return node if is_exempt else call_of(_set_order.iterated, node)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, bound_names: set[str]) -> None:
        self._blind = _BLIND_TO_ORDER - bound_names
        self._blind_without_key = _BLIND_WITHOUT_KEY - bound_names
        self._is_in_function = False
        self._outermost: ast.AST = ast.Pass()

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            return self._visit_function(node)
        return super().visit(node) if self._is_in_function else self.generic_visit(node)

    def _visit_function(self, node: Any) -> Any:
        if self._is_in_function:
            node.args.defaults = list(map(self.visit, node.args.defaults))
            node.args.kw_defaults = [each and self.visit(each) for each in node.args.kw_defaults]
        else:
            self._outermost = node
        outer, self._is_in_function = self._is_in_function, True
        is_lambda = isinstance(node, ast.Lambda)
        node.body = self.visit(node.body) if is_lambda else list(map(self.visit, node.body))
        self._is_in_function = outer
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        node.value = _iterated(node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operator, right = node.ops[-1], node.comparators[-1]
        if isinstance(operator, (ast.In, ast.NotIn)):
            node.comparators[-1] = _keyed(right)
        elif len(node.ops) > 1 or is_singleton(node.left) or is_singleton(right):
            pass
        elif isinstance(operator, (ast.Is, ast.IsNot)):
            same = ast.copy_location(call_of(_same, node.left, right), node)
            return same if isinstance(operator, ast.Is) else _negated(same)
        elif not isinstance(right, _NEVER_SETS):
            node.left = _keyed(node.left)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_joined = isinstance(node.left, _DISPLAYS) and isinstance(node.op, (ast.Add, ast.BitOr))
        is_joined = is_joined and not _starred_in(getattr(node.left, "elts"))
        self.generic_visit(node)
        if is_joined and not isinstance(node.right, _NEVER_OPEN):
            node.right = call_of(_collection.as_operand, node.right)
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
            node.value = call_of(_keys.meeting, container, node.value)
        elif isinstance(node.op, ast.Add):
            node.value = _iterated(node.value)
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
        if dotted_name(node.func) == [FRAME, "iterator_of"]:  # A loop with a wait in it.
            _note_range(node.args[0])
        if dotted_name(node.func) in (["max"], ["min"]) and not node.keywords:
            for starred in _starred_in(node.args):
                called = ast.Name(name, ast.Load())
                starred.value = call_of(_collection.competing, called, starred.value)
        if name in ("all", "any") and len(node.args) == 1:
            _extremes.note_quantifier(node.func, node.args[0])
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute):
            if name == "pop" and not node.args and not node.keywords:
                return call_of(_set_order.popped, node.func.value)
            if name in _keys.METHODS_OF_A_KEY or name in _keys.METHODS_OF_KEYS:
                node.func.value = _keyed(node.func.value)
        is_blind = name in self._blind or (name in self._blind_without_key and not node.keywords)
        if not is_blind and not all(isinstance(each, _NEVER_SETS) for each in node.args):
            node.func = call_of(_set_order.callee, node.func)
        if (
            name in _collection.SUMMARIZING
            and len(node.args) == 1
            and not isinstance(node.args[0], _NEVER_OPEN)
        ):
            node.func = call_of(_summarizing, node.func)
        return call_of(_keys.built, node) if name in _BUILDING else node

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

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.AST:
        node.value = _iterated(self.visit(node.value))
        return node

    def _visit_loop(self, node: Any) -> Any:
        if isinstance(node, ast.For):
            _extremes.note_loop(node, self._outermost)
        self.generic_visit(node)
        node.iter = _iterated(node.iter)
        return node

    def _visit_display(self, node: Any) -> Any:
        self.generic_visit(node)
        return call_of(_keys.built, node)

    def _visit_items(self, node: Any) -> Any:
        spread = [] if isinstance(getattr(node, "ctx", 0), ast.Store) else _starred_in(node.elts)
        for starred in spread:
            starred.value = call_of(_collection.as_items, starred.value)
        new = self._visit_display(node) if isinstance(node, ast.Set) else self.generic_visit(node)
        return call_of(_collection.united, new) if spread else new

    visit_List = visit_Tuple = visit_Set = _visit_items
    visit_For = visit_comprehension = _visit_loop
    visit_SetComp = visit_Dict = visit_DictComp = _visit_display


def _negated(node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.UnaryOp(ast.Not(), node), node)


def _starred_in(nodes: list[ast.expr]) -> list[ast.Starred]:
    return [node for node in nodes if isinstance(node, ast.Starred)]


def _note_range(call: ast.expr) -> None:
    if isinstance(call, ast.Call) and dotted_name(call.func) == ["range"] and not call.keywords:
        call.args.insert(0, call.func)
        call.func = call_of(_open_range.counting, call).func


def _refuse_id_in_text(text: ast.expr) -> None:
    """`int(str(id))` is a way round `.value`, which is what its author is looking for."""
    if isinstance(text, ast.Call) and name_called(text) in ("str", "repr", "format") and text.args:
        if not isinstance(text.args[0], ast.Starred):
            text.args[0] = call_of(_not_an_id, text.args[0])
    elif isinstance(text, ast.JoinedStr) and len(text.values) == 1:
        if isinstance(part := text.values[0], ast.FormattedValue):
            part.value = call_of(_not_an_id, part.value)


def is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (bool, type(None)))
