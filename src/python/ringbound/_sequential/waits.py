"""What a process can wait for, and what all its waiting code shares during one step."""

from __future__ import annotations

import sys
import typing
from types import CellType
from typing import Any, Callable, NoReturn

from .._step import Fault, Step, places_of

# More than any program means to put off, so the loop that makes them lacks an `await`.
_MOST_UNAWAITED = 1000

RIGHT_FORM = """
    async def run(self, node):
        node.send(RIGHT, id=node.id)
        message = await node.receive(LEFT)"""


def refuse(text: str, places: list[tuple[str, int]] | None = None) -> NoReturn:
    fault = Step.current.fault = Step.current.fault or Fault("exception", text)
    fault.places = fault.places or places or []
    raise fault


class Turn:
    """It begins before a process is rebuilt, and ends when the process has been stored."""

    current: Turn

    def __init__(self) -> None:
        self.node: Any = None
        self.handler = ""
        self.may_wait = False
        self.has_rounds = False
        self.held: list[tuple[Any, Any]] = []  # Ports and messages, in order of arrival.
        self.turned_down = 0  # The first so many are known not to end the wait.
        self.depth = 0
        self.cells: dict[tuple[int, str], CellType] = {}  # By the frame's depth and the name.
        self.unawaited: dict[Awaitable, None] = {}
        self.unfinished: dict[Any, None] = {}  # Frames of generators that stand inside a `try`.
        Turn.current = self

    def refuse_forgotten(self, forgotten: Awaitable) -> NoReturn:
        refuse(
            f"{forgotten.call} is never awaited, so it does nothing; put `await` before it, in an "
            "`async def`, as in `message = await node.receive(LEFT)`",
            forgotten.made_at,
        )


Turn()


class Awaitable:
    call = ""
    made_at: list[tuple[str, int]] = []
    result: Any = None
    is_awaited = False

    def expect_await(self, call: str, made_at: list[tuple[str, int]]) -> None:
        self.call, self.made_at = call, made_at
        unawaited = Turn.current.unawaited
        unawaited[self] = None
        if len(unawaited) > _MOST_UNAWAITED:
            Turn.current.refuse_forgotten(self)

    def advance(self) -> bool:
        """Goes as far as it can in this step. True means that the result is there."""
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        if self in Turn.current.unawaited and not name.startswith("__"):
            if name not in ("send", "throw", "close"):
                Turn.current.refuse_forgotten(self)
        if name in ("send", "throw", "close", "__await__") or name.startswith("cr_"):
            refuse(f"a coroutine can only be awaited here; it has no `{name}`")
        raise AttributeError(f"'coroutine' object has no attribute '{name}'")


class Receive(Awaitable):
    def __init__(self, port: Any, where: Callable[[Any], object] | None) -> None:
        """With no port, any will do."""
        if not (where is None or callable(where)):
            raise TypeError("`where` is a function, as in where=lambda message: message.phase == 2")
        self.wanted_port = port
        self.where = where
        self.has_waited = False

    def advance(self) -> bool:
        held = Turn.current.held
        for index in range(Turn.current.turned_down if self.has_waited else 0, len(held)):
            port, message = held[index]
            if self.wanted_port is None or port == self.wanted_port:
                if self.where is None or self.where(message):
                    del held[index]
                    self.result = (port, message) if self.wanted_port is None else message
                    return True
        self.has_waited = True
        return False


class NextRound(Awaitable):
    """An alarm ends it. The messages of that round come first, and are held until then."""

    def __init__(self) -> None:
        self.earlier: int | None = None  # How many held messages came before that round.
        self.open_round: int | None = None  # The round before, if more may arrive in it.

    def advance(self) -> bool:
        turn = Turn.current
        if self.earlier is None:
            if not turn.has_rounds:
                refuse("write `await node.next_round()`, which makes an algorithm synchronous")
            now = turn.node.round
            turn.node._step.act("alarm", now + 1)
            self.earlier = len(turn.held)
            self.open_round = now if now > 0 and turn.handler != "tick" else None
        elif turn.handler == "tick":
            self.result = turn.held[self.earlier :]
            del turn.held[self.earlier :]
            return True
        elif turn.node.round == self.open_round:
            self.earlier = len(turn.held)
        return False


def check_no_alarm() -> None:
    if Turn.current.handler:
        refuse("`async def run` has no `tick` for an alarm to run; use `await node.next_round()`")


def wait_for(call: str, awaitable: Awaitable) -> typing.Awaitable[Any]:
    if not Turn.current.may_wait:
        refuse(
            f"a handler cannot wait, so it cannot call {call}; a message comes to `receive` as its "
            f"argument. To wait for one, write this in place of `start` and `receive`:{RIGHT_FORM}"
        )
    awaitable.expect_await(call, places_of(sys._getframe(1)))
    return typing.cast(typing.Awaitable[Any], awaitable)
