"""Catches a step that depends on the order of a set of strings, which Python leaves to chance.

The rewritten code passes what it iterates over through `iterated`. A step that has gone through
such a set is run again with the set in other orders, and must do the same.
"""

from __future__ import annotations

import sys
from typing import Any, Iterator

from ._hidden_state import check_iterator
from ._id import Id
from ._step import Step, places_of

MOST_ORDERS = 8
_REVERSED = -1

DEPENDS_ON_ORDER = (
    "the step depends on the order of a set, which Python leaves to chance; "
    "use sorted(...), or a list"
)


def other_orders(step: Step) -> Iterator[int]:
    """Each member comes first in one of them."""
    yield from range(1, min(step.largest_set, MOST_ORDERS))
    if step.largest_set > 2:
        yield _REVERSED


def iterated(value: Any) -> Any:
    if not isinstance(value, (set, frozenset)):
        check_iterator(value)
        return value
    step = Step.current
    if len(value) < 2 or all(map(has_fixed_hash, value)):
        return value
    step.largest_set = max(step.largest_set, len(value))
    step.set_places = step.set_places or places_of(sys._getframe(1))
    if step.set_order == 0:
        return value
    members = list(value)
    if step.set_order == _REVERSED:
        return members[::-1]
    first = step.set_order % len(members)
    return members[first:] + members[:first]


def popped(container: Any) -> Any:
    members = iterated(container)
    if members is container:
        return container.pop()
    container.remove(members[0])
    return members[0]


def has_fixed_hash(value: object) -> bool:
    if isinstance(value, (tuple, frozenset)):
        return all(map(has_fixed_hash, value))
    if hasattr(value, "__dataclass_fields__") and type(value).__hash__ is not object.__hash__:
        return all(has_fixed_hash(getattr(value, name)) for name in value.__dataclass_fields__)
    return value is None or isinstance(value, (Id, int, float))
