"""A function as numbered blocks of simple statements, so that it can be entered at any wait.

    at@ = frame@.enter(...)
    while True:
        if at@ == 0:
            node.send(RIGHT, id=best)
            frame@.begin(node.receive(LEFT))
            at@ = 1
        if at@ == 1:
            if frame@.waits(1):
                return
            ...
"""

from __future__ import annotations

import ast
from typing import Callable, NamedTuple

from .scopes import needed_names, overwritten_names
from .syntax import assign, at_line, call_frame, load

AT = "at@"


class Handler(NamedTuple):
    block: Block
    variable: str  # It gets the exception.


class Loop(NamedTuple):
    again: Block
    after: Block


class Cleanup(NamedTuple):
    """What a `finally` or a `with` does when a jump leaves it."""

    emit: Callable[[], None]
    context: Context


class Context(NamedTuple):
    handler: Handler | None = None
    handled: str | None = None  # The variable of the exception that is being handled.
    around: tuple[Loop | Cleanup, ...] = ()


class Block:
    def __init__(self, number: int, context: Context, line: int) -> None:
        self.number = number
        self.context = context
        self.line = line
        self.body: list[ast.stmt] = []
        self.next: Block | None = None  # If the body does not choose one itself.
        self.successors: list[Block] = []
        self.captures: set[str] = set()  # What a pattern has bound on the way here.
        self.is_wait = False
        self.live: set[str] = set()

    def code(self) -> ast.stmt:
        body = self.body
        handler, handled, _ = self.context
        if body and handled:
            # Python's own `except` gives a bare `raise` and `__context__` their meaning.
            raising = ast.Raise(call_frame("raise_again", load(handled)), None)
            handling = [ast.Expr(call_frame("has_raised_again")), *body]
            body = [ast.Try([raising], [ast.ExceptHandler(None, None, handling)], [], [])]
        if self.next:
            body = [*body, jump(self.next)]
        if self.body and handler:
            catching = [assign(handler.variable, call_frame("caught")), jump(handler.block)]
            body = [ast.Try(body, [ast.ExceptHandler(None, None, catching)], [], [])]
        is_here = ast.Compare(load(AT), [ast.Eq()], [ast.Constant(self.number)])
        statement: ast.stmt = at_line(ast.If(is_here, body, []), self.line)
        return statement


def jump(block: Block) -> ast.stmt:
    return assign(AT, ast.Constant(block.number))


class Builder:
    """Adds statements to the current block."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.context = Context()
        self.temporaries: set[str] = set()
        self._count = 0
        self._first = self.block = self.new_block()

    def new_block(self, context: Context | None = None) -> Block:
        self._count += 1
        return Block(self._count - 1, context or self.context, self.line)

    def new_variable(self, role: str) -> str:
        name = f"{role}@{self.line}"
        while name in self.temporaries:
            name += "'"
        self.temporaries.add(name)
        return name

    def emit(self, statement: ast.stmt) -> None:
        self.block.body.append(at_line(statement, self.line))

    def enter(self, block: Block) -> None:
        self.block, self.context = block, block.context

    def end_with(self, statement: ast.stmt, *successors: Block) -> None:
        self.emit(statement)
        self.block.successors += successors
        self.block = self.new_block()

    def go_to(self, block: Block) -> None:
        self.block.next = block
        self.block.successors.append(block)
        self.block = self.new_block()

    def go_on_in(self, block: Block) -> None:
        self.go_to(block)
        self.enter(block)

    def choose(self, test: ast.expr, yes: Block, no: Block) -> None:
        choice = ast.IfExp(test, ast.Constant(yes.number), ast.Constant(no.number))
        self.end_with(assign(AT, choice), yes, no)

    def finished_blocks(self) -> list[Block]:
        """Those that can be reached, each with the variables that are live at its start."""
        blocks, seen = [self._first], {self._first}
        for block in blocks:
            handler = block.context.handler if block.body else None
            following = [*block.successors, *([handler.block] if handler else [])]
            blocks += [each for each in dict.fromkeys(following) if each not in seen]
            seen.update(following)
        blocks.sort(key=lambda block: block.number)
        _find_live_variables(blocks)
        return blocks


def _find_live_variables(blocks: list[Block]) -> None:
    """A variable is live if some path, perhaps by an exception, needs it before it is set."""
    overwritten: dict[Block, set[str]] = {}
    for block in blocks:
        done = overwritten[block] = set(block.captures)
        for statement in block.body:
            block.live |= needed_names(statement) - done
            done |= overwritten_names(statement)
        if block.body and block.context.handled:
            block.live.add(block.context.handled)
    has_grown = True
    while has_grown:
        has_grown = False
        for block in reversed(blocks):
            size = len(block.live)
            for successor in block.successors:
                block.live |= successor.live - overwritten[block]
            if block.body and (handler := block.context.handler):
                block.live |= handler.block.live - {handler.variable} - block.captures
            has_grown = has_grown or len(block.live) > size
