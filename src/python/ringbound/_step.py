"""One run of one handler: its questions to the engine, its actions and its faults."""

from __future__ import annotations

import sys
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

from . import _bridge

if TYPE_CHECKING:
    from ._bridge import Item

MOST_ACTIONS = 2**16

# The algorithm's file and the modules of the user's own that it has imported.
user_files: set[str] = set()


class Fault(BaseException):
    """Ends a step with this kind of error. It is no Exception, so that few handlers catch it."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.kind = kind
        self.places: list[tuple[str, int]] = []  # Files and lines, if the traceback has none.


class Step:
    current: Step
    path = ""  # The algorithm's file.
    degree: int | None = None  # Of the process that takes it, on a graph.

    # Most steps leave these as they are.
    fault: Fault | None = None
    has_printed = False
    has_failed_requirement = False
    has_read_own_id = False
    seeded_generators: tuple[str, ...] = ()
    has_unknown = False
    has_collection = False
    # Which order sets are gone through in, the largest such set, and where the first one was.
    set_order = 0
    largest_set = 0
    has_set_by_address = False
    set_places: list[tuple[str, int]] = []
    _coins_drawn = 0
    _tests_made = 0

    def __init__(self, is_repeat: bool) -> None:
        self.is_repeat = is_repeat
        self.actions: list[Item] = []
        self._answers: dict[object, int] = {}
        Step.current = self

    def again(self) -> Step:
        """The same step from its beginning: it gets the same answers, and prints nothing."""
        step = Step(True)
        step._answers = self._answers
        return step

    def fail(self, kind: str, text: str) -> NoReturn:
        """The fault is kept as well as raised, in case the handler catches it."""
        self.fault = self.fault or Fault(kind, text)
        raise self.fault

    def less(self, first: int, second: int) -> bool:
        opposite = self._answers.get(("less", second << 32 | first, b""))
        return self.ask("less", first << 32 | second) == 1 if opposite is None else opposite == 0

    def coin(self, sides: int) -> int:
        self._coins_drawn += 1
        return self._answer((self._coins_drawn, sides), "coin", sides, b"")

    def test_unknown(self, other: int) -> bool:
        self._tests_made += 1
        return self._answer(("test", self._tests_made), "test-unknown", other, b"") == 1

    def calculate(self, operation: int, operands: bytes) -> int:
        """Two terms may have one name and yet differ, so an answer is not used twice."""
        self._tests_made += 1
        return self._answer(("test", self._tests_made), "calculate", operation, operands)

    def ask(self, kind: str, number: int = 0, text: bytes = b"") -> int:
        return self._answer((kind, number, text), kind, number, text)

    def act(self, kind: str, number: int = 0, data: bytes = b"") -> None:
        if self is not Step.current or self.fault:
            self._require_running()
        if len(self.actions) >= MOST_ACTIONS and len(self.actions) >= 4 * (Step.degree or 0):
            self.fail(
                "handler-limit",
                f"one step sends more than {len(self.actions)} messages, decisions, alarms and "
                "counts",
            )
        # The tool has nothing to say of the line of a send on any port but the left.
        line = 0 if kind == "send" and number != 0 else line_in_algorithm(sys._getframe(2))
        self.actions.append((kind, line, number, data))

    def _answer(self, key: object, kind: str, number: int, text: bytes) -> int:
        self._require_running()
        if key not in self._answers:
            answer = _bridge.ask((kind, line_in_algorithm(sys._getframe(2)), number, text))
            if answer is None:
                self.fail("abandoned", "the engine has left this step")
            self._answers[key] = answer
        return self._answers[key]

    def _require_running(self) -> None:
        if self is not Step.current:
            Step.current.fail("nondeterministic", "a node or an id was kept from another step")
        if self.fault:
            raise self.fault


def line_in_algorithm(frame: FrameType | None) -> int:
    while frame and frame.f_code.co_filename != Step.path:
        frame = frame.f_back
    return frame.f_lineno or 0 if frame else 0


def places_of(frame: FrameType | None) -> list[tuple[str, int]]:
    """The file and line of this frame and of its callers, outermost first."""
    places = []
    while frame:
        places.append((frame.f_code.co_filename, frame.f_lineno or 0))
        frame = frame.f_back
    return places[::-1]
