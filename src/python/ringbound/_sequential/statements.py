"""Turns compound statements into jumps between blocks, as the language reference explains them."""

from __future__ import annotations

import ast
import copy
from typing import Any, Callable

from .blocks import Block, Cleanup, Handler, Loop, jump
from .expressions import Expressions, last_result, needs_statements
from .scopes import bound_names, needed_names
from .syntax import assign, call_frame, load, store

Emit = Callable[[], None]


class Statements(Expressions):
    def add(self, statements: list[Any]) -> None:
        outer_line = self.line
        for node in statements:
            self.line = getattr(node, "lineno", self.line)
            getattr(self, f"_add_{type(node).__name__}", self._add_simple)(node)
        self.line = outer_line

    def _add_simple(self, node: ast.stmt) -> None:
        self.emit(self.value(node))

    def _add_nothing(self, node: ast.stmt) -> None:
        pass

    _add_Pass = _add_Global = _add_Nonlocal = _add_nothing

    def _add_Assign(self, node: ast.Assign) -> None:
        if not any(map(needs_statements, node.targets)):
            node.value = self.value(node.value)
            return self.emit(node)
        value = self.keep_as("value", self.value(node.value))
        for target in node.targets:
            self.emit(ast.Assign([self.value(target)], load(value)))

    def _add_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._add_Assign(ast.Assign([node.target], node.value))
        elif not isinstance(node.target, ast.Name):
            self._fixed_target(node.target)

    def _add_AugAssign(self, node: ast.AugAssign) -> None:
        if not needs_statements(node):
            return self.emit(node)
        target = self._fixed_target(node.target)
        source = copy.deepcopy(target)
        source.ctx = ast.Load()
        old = self.keep(source)
        self.emit(ast.AugAssign(store(old.id), node.op, self.value(node.value)))
        self.emit(ast.Assign([target], load(old.id)))

    def _fixed_target(self, target: Any) -> Any:
        if not isinstance(target, ast.Name):
            target.value = self.keep(target.value)
        if isinstance(target, ast.Subscript):
            target.slice = self.keep(target.slice)
        return target

    def _add_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.emit(ast.Delete([self.value(target)]))

    def _add_Assert(self, node: ast.Assert) -> None:
        if not needs_statements(node):
            return self.emit(node)
        failure, after = self.new_block(), self.new_block()
        self.branch(node.test, after, failure)
        self.enter(failure)
        self.end_with(ast.Assert(ast.Constant(False), self.value(node.msg)))
        self.enter(after)

    def _add_Raise(self, node: ast.Raise) -> None:
        self.end_with(self.value(node))

    def _add_If(self, node: ast.If) -> None:
        first, second, after = self.new_block(), self.new_block(), self.new_block()
        self.branch(node.test, first, second)
        for block, body in (first, node.body), (second, node.orelse):
            self.enter(block)
            self.add(body)
            self.go_to(after)
        self.enter(after)

    def _add_Match(self, node: Any) -> None:
        subject = self.keep_as("value", self.value(node.subject))
        after = self.new_block()
        for case in node.cases:
            self.line = case.pattern.lineno
            matched, body, rest = self.new_block(), self.new_block(), self.new_block()
            matched.captures = bound_names([case.pattern])
            self.emit(jump(rest))
            alone = type(case)(case.pattern, None, [jump(matched)])
            self.end_with(type(node)(load(subject), [alone]), matched, rest)
            self.enter(matched)
            self.branch(case.guard or ast.Constant(True), body, rest)
            self.enter(body)
            self.add(case.body)
            self.go_to(after)
            self.enter(rest)
        self.go_on_in(after)

    # Loops.

    def _add_While(self, node: ast.While) -> None:
        self._loop(node, lambda body, end: self.branch(node.test, body, end), [])

    def _add_For(self, node: ast.For) -> None:
        iterator = self.keep_as("loop", call_frame("iterator_of", self.value(node.iter)))

        def take(body: Block, end: Block) -> None:
            self.choose(call_frame("takes_from", load(iterator)), body, end)

        self._loop(node, take, [ast.Assign([node.target], last_result())])

    def _add_AsyncFor(self, node: ast.AsyncFor) -> None:
        iterable = self.value(node.iter)
        iterator = self.keep_as("loop", call_frame("call_special", *_special(iterable, "aiter")))
        item = self.new_variable("value")

        def take(body: Block, end: Block) -> None:
            def on_error(error: str) -> None:
                self._raise_again_unless(call_frame("ends_async_loop", load(error)))
                self.go_to(end)

            awaited = call_frame("call_special", *_special(load(iterator), "anext"))
            self._guard(lambda: self.add([assign(item, ast.Await(awaited))]), on_error)
            self.go_to(body)

        self._loop(node, take, [ast.Assign([node.target], load(item))])

    def _loop(self, node: Any, test: Callable[[Block, Block], None], first: list[Any]) -> None:
        loop = Loop(self.new_block(), self.new_block())
        body = self.new_block(self.context._replace(around=(*self.context.around, loop)))
        end = self.new_block()
        self.go_on_in(loop.again)
        test(body, end)
        self.enter(body)
        self.add([*first, *node.body])
        self.go_to(loop.again)
        self.enter(end)
        self.add(node.orelse)
        self.go_on_in(loop.after)

    def _add_Break(self, node: ast.Break | ast.Continue) -> None:
        context = self.context
        for outer in reversed(context.around):
            if isinstance(outer, Loop):
                self.go_to(outer.after if isinstance(node, ast.Break) else outer.again)
                break
            self._clean_up(outer)
        self.enter(self.new_block(context))

    _add_Continue = _add_Break

    def _add_Return(self, node: ast.Return) -> None:
        context = self.context
        cleanups = [outer for outer in context.around if isinstance(outer, Cleanup)]
        value = self.value(node.value)
        if cleanups and value:
            value = load(self.keep_as("value", value))
        for cleanup in reversed(cleanups):
            self._clean_up(cleanup)
        self.end_with(ast.Return(value))
        self.enter(self.new_block(context))

    # Exceptions.

    def _clean_up(self, cleanup: Cleanup) -> None:
        self.go_on_in(self.new_block(cleanup.context))
        cleanup.emit()

    def _guard(
        self, body: Emit, on_error: Callable[[str], None], on_leaving: Emit | None = None
    ) -> None:
        """`on_error` must end its last block. `on_leaving` is for every other way out."""
        outer, error = self.context, self.new_variable("error")
        handler = Handler(self.new_block(outer._replace(handled=error)), error)
        cleanup = Cleanup(on_leaving or (lambda: None), outer)
        around = (*outer.around, cleanup) if on_leaving else outer.around
        self.go_on_in(self.new_block(outer._replace(handler=handler, around=around)))
        body()
        self._clean_up(cleanup)
        rest = self.block
        self.enter(handler.block)
        on_error(error)
        self.enter(rest)

    def _raise_again_unless(self, test: ast.expr) -> None:
        raising, rest = self.new_block(), self.new_block()
        self.branch(test, rest, raising)
        self.enter(raising)
        self.end_with(ast.Raise(None, None))
        self.enter(rest)

    def _finally(self, body: Emit, final: list[ast.stmt]) -> None:
        """Each way out gets a copy of the final statements, so the place tells how to go on."""

        def on_leaving() -> None:
            self.add(copy.deepcopy(final))

        def on_error(error: str) -> None:
            on_leaving()
            self.end_with(ast.Raise(None, None))

        self._guard(body, on_error, on_leaving)

    def _add_Try(self, node: ast.Try) -> None:
        if node.finalbody:
            inner: list[ast.stmt] = [ast.Try(node.body, node.handlers, node.orelse, [])]
            self._finally(lambda: self.add(inner if node.handlers else node.body), node.finalbody)
            return
        after = self.new_block()

        def on_error(error: str) -> None:
            for clause in node.handlers:
                self._add_clause(clause, error, after)
            self.end_with(ast.Raise(None, None))

        self._guard(lambda: self.add(node.body), on_error)
        self.add(node.orelse)
        self.go_on_in(after)

    def _add_clause(self, clause: ast.ExceptHandler, error: str, after: Block) -> None:
        self.line = clause.lineno
        body, rest = self.new_block(), self.new_block()
        fits = call_frame("is_caught_by", load(error), clause.type) if clause.type else None
        self.branch(fits or ast.Constant(True), body, rest)
        self.enter(body)
        if clause.name:
            is_read = clause.name in needed_names(*clause.body)
            self.emit(
                assign(clause.name, call_frame("named", load(error)) if is_read else load(error))
            )
            unbinding = ast.Delete([ast.Name(clause.name, ast.Del())])
            final = [assign(clause.name, ast.Constant(None)), unbinding]
            self._finally(lambda: self.add(clause.body), final)
        else:
            self.add(clause.body)
        self.go_to(after)
        self.enter(rest)

    def _add_With(self, node: ast.With | ast.AsyncWith) -> None:
        item, *others = node.items
        manager = self.keep_as("manager", self.value(item.context_expr))
        prefix = "a" if isinstance(node, ast.AsyncWith) else ""
        after, line = self.new_block(), self.line

        def call(method: str, *arguments: ast.expr) -> Any:
            self.line = line
            made = call_frame(method, load(manager), ast.Constant(prefix), *arguments)
            return ast.Await(made) if prefix else made

        def body() -> None:
            if item.optional_vars:
                self._add_Assign(ast.Assign([item.optional_vars], load(entered)))
            self.add([type(node)(others, node.body)] if others else node.body)

        def on_error(error: str) -> None:
            self._raise_again_unless(call("exit_from", load(error)))
            self.go_to(after)

        entered = self.keep_as("value", self.value(call("enter_into")))
        self._guard(body, on_error, lambda: self._add_simple(ast.Expr(call("exit_from"))))
        self.go_on_in(after)

    _add_AsyncWith = _add_With


def _special(owner: ast.expr, name: str) -> tuple[ast.expr, ast.expr]:
    return owner, ast.Constant(name)
