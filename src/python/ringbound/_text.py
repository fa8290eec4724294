"""Whether the text that is being made is only shown to people, so that no step depends on it.

_flow.py works out the fate of each expression's value, and the rewritten code notes it here for as
long as the expression is evaluated. Text whose fate is not known counts as used.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import TypeVar

from ._step import Step, user_files

SHOWN, RETURNED, USED = range(3)

# All the text that these modules make is for people.
_SHOWING_MODULES = {"logging", "warnings", "ringbound._node", "ringbound._message"}

Value = TypeVar("Value")


def enter(fate: int) -> int:
    fates, frame = Step.current.fates, sys._getframe(1)
    outer = fates.get(frame, USED)
    fates[frame] = fate
    return outer


def leave(outer: int, value: Value) -> Value:
    Step.current.fates[sys._getframe(1)] = outer
    return value


def is_only_shown() -> bool:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_code.co_filename in user_files:
            fate = Step.current.fates.get(frame, USED)
            if fate != RETURNED:
                return fate == SHOWN
        elif frame.f_globals.get("__name__") in _SHOWING_MODULES:
            return True
        frame = frame.f_back
    return True
