"""Runs one handler on a state and a message, and checks that it was a function of those."""

from __future__ import annotations

import contextlib
import sys
from types import FrameType
from typing import TYPE_CHECKING, Any, Callable

from . import _bridge
from ._blind_spots import check_no_blind_spot
from ._caches import tied_to_step
from ._hidden_state import ADVICE, has_iterators, watch
from ._loader import SIGNATURES, AlgorithmFile
from ._message import SIDES
from ._node import Node
from ._set_order import DEPENDS_ON_ORDER, other_orders
from ._step import Fault, Step, places_of, user_files

if TYPE_CHECKING:
    from ._bridge import Item

Request = tuple[str, int, type[Node]]

# `symmetry` and `order` get this many steps to show what a global does. After that it is refused.
MOST_STEPS_WITH_WRITES = 10_000


class Handlers:
    def __init__(self, path: str, class_name: str) -> None:
        self._file = AlgorithmFile(path, class_name)
        self.defined = sum(1 << list(SIGNATURES).index(name) for name in self._file.handlers)
        self._steps_with_writes = 0
        if has_iterators():
            _bridge.ask(("wrote", 0, 0, b""))

    def run(self, handler: str, port: int, node: type[Node]) -> list[Item]:
        """Returns the last reply of the current step."""
        step = Step.current
        try:
            reply = self._call(handler, port, node)
        except Exception:
            # It may be what has led to the exception.
            if not step.fault and (name := watch.change()) is not None:
                self._note_write(name, step, (handler, port, node))
            raise
        if not step.fault and (name := watch.change()) is not None:
            self._note_write(name, step, (handler, port, node))
        if step.largest_set and watch.is_on and not step.fault:
            self._check_set_order(step, (handler, port, node), reply)
        return reply

    def _call(self, handler: str, port: int, node: type[Node]) -> list[Item]:
        step = Step.current
        while tied_to_step:
            tied_to_step.pop().cache_clear()
        own_id, process, message = _bridge.arguments()
        arrival = (
            (SIDES[port] if Step.degree is None else port, message) if handler == "receive" else ()
        )
        if handler == "new":
            stored = _stored(self._file.new_process())
        elif self._file.resumer:
            stored = self._file.resumer.step(process, node(step, own_id), handler, arrival, _stored)
        else:
            getattr(process, handler)(node(step, own_id), *arrival)
            stored = _stored(process)
        if step.has_unknown:
            check_no_blind_spot()
        return [*step.actions, ("done", 0, step.has_printed, stored)]

    def _note_write(self, name: str, step: Step, request: Request) -> None:
        if not watch.is_on:
            if self._steps_with_writes == 0:
                _bridge.ask(("wrote", 0, 0, b""))
            self._steps_with_writes += 1
            watch.is_on = self._steps_with_writes == MOST_STEPS_WITH_WRITES
            watch.accept()
            return
        step.fault = Fault("nondeterministic", f"changes `{name}`, {ADVICE}")
        watch.undo()
        step.again()
        step.fault.places = _places_of_change(lambda: self._call(*request))
        watch.undo()
        raise step.fault

    def _check_set_order(self, step: Step, request: Request, reply: list[Item]) -> None:
        for order in other_orders(step):
            step.again().set_order = order
            try:
                is_same = _effect(self._call(*request)) == _effect(reply)
            except Exception:
                is_same = False
            if not is_same:
                step.fault = Fault("nondeterministic", DEPENDS_ON_ORDER)
                step.fault.places = step.set_places
                raise step.fault


def _stored(process: object) -> bytes:
    return _bridge.store(process, "self")


def _effect(reply: list[Item]) -> list[object]:
    """What a step did. Of its actions' order, only that of the sends on one port counts."""
    actions = [(kind, n, b"" if kind == "require" else data) for kind, _, n, data in reply[:-1]]
    return [*sorted(actions, key=_place_of), reply[-1][3]]


def _place_of(action: tuple[str, int, bytes]) -> tuple[object, ...]:
    """The last output and the last word on the timer count, so those keep their order too."""
    return action[:1] if action[0] in ("output", "timer") else action[:2]


def _places_of_change(call: Callable[[], object]) -> list[tuple[str, int]]:
    """Runs a step again, and looks for the change after every line."""
    last: list[tuple[str, int]] = []

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal last
        if frame.f_code.co_filename not in user_files:
            return None
        if watch.change() is not None:
            raise Fault("abandoned", "the line is found")
        last = places_of(frame.f_back if event == "return" else frame)
        return trace

    sys.settrace(trace)
    with contextlib.suppress(BaseException):
        call()
    sys.settrace(None)
    return last
