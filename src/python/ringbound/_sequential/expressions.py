"""Takes the waits out of expressions, and keeps Python's order of evaluation.

In `f(a(), await b, c())`, the value of `a()` goes into a variable, then comes the wait, and
`f(value@1, value@1', c())` is left.
"""

from __future__ import annotations

import ast
import copy
from typing import Any

from .blocks import Block, Builder
from .scopes import own_nodes
from .syntax import FRAME, Definition, assign, call_frame, load

_STATEMENTS_INSIDE = (ast.Await, ast.Yield, Definition)


def needs_statements(node: Any) -> bool:
    return any(isinstance(part, _STATEMENTS_INSIDE) for part in own_nodes([node]))


def last_result() -> ast.expr:
    return ast.Attribute(load(FRAME), "result", ast.Load())


class Expressions(Builder):
    def __init__(self, line: int, changeable: set[str]) -> None:
        """`changeable` has the names that may be bound anew in the middle of an expression."""
        super().__init__(line)
        self._changeable = changeable

    def value(self, node: Any) -> Any:
        """Emits all up to the last wait, and returns the rest, which must be evaluated next."""
        if node is None or not needs_statements(node):
            return node
        return getattr(self, f"_value_of_{type(node).__name__}", self._value_of_parts)(node)

    def keep(self, node: Any) -> Any:
        """Evaluates it now. The result stands for that value, whatever happens afterwards."""
        return self._kept(self.value(node))

    def keep_as(self, role: str, node: ast.expr) -> str:
        name = self.new_variable(role)
        self.emit(assign(name, node))
        return name

    def wait(self, beginning: ast.expr, line: int) -> ast.expr:
        outer_line, self.line = self.line, line
        self.emit(ast.Expr(beginning))
        self.go_on_in(self.new_block())
        self.block.is_wait = True
        waits = call_frame("waits", ast.Constant(self.block.number))
        self.emit(ast.If(waits, [ast.Return(None)], []))
        self.line = outer_line
        return load(self.keep_as("value", last_result()))

    def branch(self, test: Any, yes: Block, no: Block) -> None:
        """As in Python, no value is asked for its truth twice."""
        if isinstance(test, ast.Constant):
            self.go_to(yes if test.value else no)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            self.branch(test.operand, no, yes)
        elif isinstance(test, ast.BoolOp):
            for operand in test.values[:-1]:
                rest = self.new_block()
                self.branch(operand, *((rest, no) if isinstance(test.op, ast.And) else (yes, rest)))
                self.enter(rest)
            self.branch(test.values[-1], yes, no)
        elif isinstance(test, ast.IfExp):
            first, second = self.new_block(), self.new_block()
            self.branch(test.test, first, second)
            for block, operand in (first, test.body), (second, test.orelse):
                self.enter(block)
                self.branch(operand, yes, no)
        elif _is_chain_with_waits(test):
            self.branch(self._as_conjunction(test), yes, no)
        else:
            self.choose(self.value(test), yes, no)

    def _kept(self, node: Any) -> Any:
        if node is None or isinstance(node, ast.Constant):
            return node
        if isinstance(node, ast.Name) and node.id not in self._changeable:
            self.emit(ast.Expr(copy.copy(node)))  # It may be unbound.
            return node
        if isinstance(node, ast.Starred):
            return ast.Starred(self._kept(ast.List([node], ast.Load())), ast.Load())
        if isinstance(node, ast.FormattedValue):
            return ast.FormattedValue(self._kept(ast.JoinedStr([node])), -1, None)
        if isinstance(node, ast.Slice):
            return ast.Slice(*map(self._kept, (node.lower, node.upper, node.step)))
        if isinstance(node, ast.Tuple):
            return ast.Tuple([self._kept(part) for part in node.elts], ast.Load())
        return load(self.keep_as("value", node))

    def _in_order(self, parts: list[Any], keepers: dict[int, Any]) -> list[Any]:
        """`keepers` has, by index, what stands in for `keep`."""
        last = max(index for index, part in enumerate(parts) if part and needs_statements(part))
        kept = [keepers.get(index, self.keep)(part) for index, part in enumerate(parts[:last])]
        return [*kept, self.value(parts[last]), *parts[last + 1 :]]

    def _value_of_parts(self, node: Any) -> Any:
        """For a node that evaluates each of its operands once, in the order of its fields."""
        fields = [(name, value) for name, value in ast.iter_fields(node) if _holds_operands(value)]
        lists = [value if isinstance(value, list) else [value] for _, value in fields]
        parts = iter(self._in_order([part for each in lists for part in each], {}))
        for name, value in fields:
            is_list = isinstance(value, list)
            setattr(node, name, [next(parts) for _ in value] if is_list else next(parts))
        return node

    def _value_of_Await(self, node: ast.Await) -> ast.expr:
        line = getattr(node, "lineno", self.line)
        return self.wait(call_frame("begin", self.value(node.value)), line)

    def _value_of_Yield(self, node: ast.Yield) -> ast.expr:
        value = self.value(node.value) or ast.Constant(None)
        return self.wait(call_frame("begin_yield", value), self.line)

    def _value_of_Definition(self, node: Definition) -> ast.expr:
        node.function.name = self.new_variable("comprehension")
        self.emit(node.function)
        return load(node.function.name)

    def _value_of_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        self.emit(assign(node.target.id, self.value(node.value)))
        return load(node.target.id)

    def _value_of_Call(self, node: ast.Call) -> ast.expr:
        count = len(node.args)
        keepers: dict[int, Any] = {0: self._keep_callee}
        if count == 1 and isinstance(node.args[0], ast.Starred):
            # Python unpacks a lone `*arguments` only when it makes the call.
            keepers[1] = lambda starred: ast.Starred(self.keep(starred.value), ast.Load())
        for index, keyword in enumerate(node.keywords, count + 1):
            keepers[index] = self.keep if keyword.arg else self._keep_mapping
        parts = [node.func, *node.args, *(keyword.value for keyword in node.keywords)]
        node.func, *rest = self._in_order(parts, keepers)
        node.args = rest[:count]
        for keyword, value in zip(node.keywords, rest[count:]):
            keyword.value = value
        return node

    def _keep_callee(self, callee: Any) -> Any:
        """The call of a method stays one, for the checks that are added to such calls later."""
        if not isinstance(callee, ast.Attribute) or callee.attr == "__class__":
            return self.keep(callee)
        owner = callee.value = self.keep(callee.value)
        found = self.keep_as("value", call_frame("owner_of", copy.deepcopy(owner), callee))
        return ast.Attribute(load(found), callee.attr, ast.Load())

    def _keep_mapping(self, mapping: ast.expr) -> Any:
        return self._kept(ast.Dict([None], [self.value(mapping)]))

    def _value_of_Dict(self, node: ast.Dict) -> ast.expr:
        keepers = {2 * index + 1: self._keep_mapping for index, k in enumerate(node.keys) if not k}
        parts = self._in_order([x for pair in zip(node.keys, node.values) for x in pair], keepers)
        node.keys, node.values = parts[::2], parts[1::2]
        return node

    def _value_of_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        result, after = self.new_variable("value"), self.new_block()
        for operand in node.values[:-1]:
            self.emit(assign(result, self.value(operand)))
            rest = self.new_block()
            ways = (rest, after) if isinstance(node.op, ast.And) else (after, rest)
            self.choose(load(result), *ways)
            self.enter(rest)
        self.emit(assign(result, self.value(node.values[-1])))
        self.go_on_in(after)
        return load(result)

    def _value_of_IfExp(self, node: ast.IfExp) -> ast.expr:
        result = self.new_variable("value")
        first, second, after = self.new_block(), self.new_block(), self.new_block()
        self.branch(node.test, first, second)
        for block, operand in (first, node.body), (second, node.orelse):
            self.enter(block)
            self.emit(assign(result, self.value(operand)))
            self.go_to(after)
        self.enter(after)
        return load(result)

    def _value_of_Compare(self, node: ast.Compare) -> Any:
        if _is_chain_with_waits(node):
            return self.value(self._as_conjunction(node))
        return self._value_of_parts(node)

    def _as_conjunction(self, chain: ast.Compare) -> ast.expr:
        """`a < b < c` is `a < (x := b) and x < c`."""
        links: list[ast.expr] = []
        left = chain.left
        for operator, right in zip(chain.ops, chain.comparators):
            name = self.new_variable("value")
            named = ast.NamedExpr(ast.Name(name, ast.Store()), right)
            links.append(ast.Compare(left, [operator], [named]))
            left = load(name)
        return ast.BoolOp(ast.And(), links)


def _is_chain_with_waits(node: Any) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) > 1 and needs_statements(node)


def _holds_operands(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, ast.expr)
