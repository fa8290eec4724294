"""One run of one handler: its ids, its questions to the engine and its actions."""

from __future__ import annotations

import json
import sys
from typing import Any, Callable, NoReturn

from ._interface import Id
from ._values import Encoder

MOST_ACTIONS = 2**16

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Fault(BaseException):
    """Ends a step with this kind of error. It is no Exception, so that few handlers catch it."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.kind = kind


class Step:
    current: Step
    path = ""  # The algorithm's file.

    def __init__(
        self, count: int, ranks: list[int] | None, exchange: Callable[[list[Any]], int | None]
    ) -> None:
        """`ranks` gives the order of the ids, if it is settled."""
        self.ids = [self._new_id(handle) for handle in range(count)]
        self.actions: list[list[Any]] = []
        self.printed = 0
        self.fault: Fault | None = None
        self._ranks = ranks
        self._exchange = exchange
        self._order: dict[tuple[int, int], bool] = {}
        Step.current = self

    def _new_id(self, handle: int) -> Id:
        made = object.__new__(Id)
        made._step = self
        made._handle = handle
        return made

    def fail(self, kind: str, text: str) -> NoReturn:
        """The fault is kept as well as raised, in case the handler catches it."""
        self.fault = self.fault or Fault(kind, text)
        raise self.fault

    def handle_of(self, value: object) -> int:
        if not isinstance(value, Id):
            raise TypeError(f"an id is needed here, not {value!r}")
        if value._step is not Step.current:
            Step.current.fail(
                "nondeterministic",
                "an id from another step was kept in a global or a class attribute; "
                "a process's state belongs in attributes that it sets on `self`",
            )
        return value._handle

    def less(self, first: object, second: object) -> bool:
        if not (isinstance(first, Id) and isinstance(second, Id)):
            other = second if isinstance(first, Id) else first
            raise TypeError(f"an id can be compared only with another id, not with {other!r}")
        pair = self.handle_of(first), self.handle_of(second)
        if self._ranks is not None:
            return self._ranks[pair[0]] < self._ranks[pair[1]]
        if first is second:
            return False
        if pair not in self._order:
            self._order[pair] = self.ask("less", *pair) == 1
            self._order[pair[1], pair[0]] = not self._order[pair]
        return self._order[pair]

    def ask(self, *question: object) -> int:
        self._require_running()
        answer = self._exchange(["ask", self._line(), *question])
        if answer is None:
            self.fail("abandoned", "the engine has left this step")
        return answer

    def act(self, *action: object) -> None:
        self._require_running()
        if len(self.actions) == MOST_ACTIONS:
            self.fail(
                "handler-limit",
                f"one step sends more than {MOST_ACTIONS} messages, decisions and alarms",
            )
        self.actions.append([self._line(), *action])

    def store(self, value: object, name: str) -> tuple[str, list[int]]:
        """The value's shape, and the handles of the ids in it."""
        encoder = Encoder(self.handle_of)
        return to_json(encoder.encode_whole(value, name)), encoder.handles

    def _require_running(self) -> None:
        if self is not Step.current:
            Step.current.fail("nondeterministic", "a node or an id was kept from another step")
        if self.fault:
            raise self.fault

    def _line(self) -> int:
        frame: Any = sys._getframe(2)
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        return frame.f_lineno or 0 if frame else 0
