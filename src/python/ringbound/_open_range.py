"""A `range` with a bound that a proof leaves open. A loop over it tests that bound each time."""

from __future__ import annotations

from typing import Any

from ._step import Step
from ._unknown import Unknown, refuse


class Counting:
    """Stands for the iterator of a range."""

    __slots__ = ("start", "stop", "step")

    def __init__(self, start: Any, stop: Any, step: int) -> None:
        self.start, self.stop, self.step = start, stop, step

    def __iter__(self) -> Counting:
        return self

    def __next__(self) -> Any:
        if not (self.start < self.stop if self.step > 0 else self.start > self.stop):
            raise StopIteration
        item, self.start = self.start, self.start + self.step
        return item


def counting(function: Any, *bounds: Any) -> Any:
    """For a loop with a wait in it, over `range(...)`. Nothing but the loop gets the result."""
    if not (Step.current.has_unknown and function is range and len(bounds) <= 3):
        return function(*bounds)
    if not any(issubclass(type(bound), Unknown) for bound in bounds[:2]):
        return range(*bounds)
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    if type(step) is not int or step == 0 or not all(x.__class__ is int for x in (start, stop)):
        refuse("makes an unusual range of")
    return Counting(start, stop, step)
