"""Catches a step that depends on the order of a set, where Python leaves that to chance: the hash
of a string is drawn for each run, and that of None or of a plain object is an address.

The rewritten code passes what it iterates over through `iterated`. A step that has gone through
such a set is run again with the set in other orders, and must do the same.
"""

from __future__ import annotations

import collections
import functools
import itertools
import sys
from types import BuiltinMethodType
from typing import Any, Iterator

from ._hidden_state import check_iterator
from ._id import Id
from ._step import Step, places_of, user_files
from ._unknown import type_of

MOST_ORDERS = 8
_REVERSED = -1

DEPENDS_ON_ORDER = (
    "the step depends on the order of a set, which Python leaves to chance; "
    "use sorted(...), or a list"
)

# For each function that goes through some of its arguments in their order: which those are.
_FIRST, _SECOND, _ALL = range(1), range(1, 2), range(sys.maxsize)
_FUNCTIONS: list[tuple[range, list[Any]]] = [
    (_FIRST, [list, tuple, iter, next, enumerate, sum, dict, str, repr, sorted]),
    (_FIRST, [collections.deque, collections.Counter, collections.OrderedDict]),
    (_FIRST, [itertools.accumulate]),
    (_SECOND, [functools.reduce]),
    (_ALL, [zip, map, filter, min, max]),
]
_ITERATED = {id(each): _ALL for name, each in vars(itertools).items() if name[0] != "_"}
_ITERATED |= {id(each): which for which, functions in _FUNCTIONS for each in functions}
del _ITERATED[id(itertools.repeat)]
_ITERATING_METHODS = {"join", "extend", "extendleft", "fromkeys", "from_iterable"}


def other_orders(step: Step) -> Iterator[int]:
    """Each member comes first in one of them."""
    yield from range(1, min(step.largest_set, MOST_ORDERS))
    if step.largest_set > 2:
        yield _REVERSED
    # New objects lie elsewhere in each run, which may undo the turn that their set is given.
    if step.has_set_by_address:
        yield from (1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 0)


def iterated(value: Any) -> Any:
    if not issubclass(type(value), (set, frozenset)):  # `isinstance` would open sealed text.
        check_iterator(value)
        return value
    step = Step.current
    if len(value) < 2 or all(map(has_fixed_hash, value)):
        return value
    step.largest_set = max(step.largest_set, len(value))
    step.has_set_by_address = step.has_set_by_address or any(map(_hashes_by_address, value))
    step.set_places = step.set_places or places_of(sys._getframe(1))
    if step.set_order == 0:
        return value
    members = list(value)
    if step.set_order == _REVERSED:
        return members[::-1]
    first = step.set_order % len(members)
    return members[first:] + members[:first]


class Iterating:
    """Stands for a function that goes through its arguments."""

    __slots__ = ("function", "_which")

    def __init__(self, function: Any, which: range) -> None:
        self.function = function
        self._which = which

    def in_order(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(arguments) > 1 and (self.function is min or self.function is max):
            return arguments
        return tuple([iterated(x) if k in self._which else x for k, x in enumerate(arguments)])

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*self.in_order(arguments), **keywords)


def callee(function: Any) -> Any:
    """What to call in place of a function, by whatever name the code knows it."""
    if id(function) in _ITERATED:
        return Iterating(function, _ITERATED[id(function)])
    if type(function) is BuiltinMethodType and function.__name__ in _ITERATING_METHODS:
        return Iterating(function, _FIRST)
    return type_of if function is type else function


def popped(container: Any) -> Any:
    members = iterated(container)
    if members is container:
        return container.pop()
    container.remove(members[0])
    return members[0]


def has_fixed_hash(value: Any) -> bool:
    if (parts := hashed_parts(value)) is not None:
        return all(map(has_fixed_hash, parts))
    method: Any = type(value).__hash__
    # That of a NaN is its address too.
    return method in (Id.__hash__, int.__hash__) or (method is float.__hash__ and value == value)


def _hashes_by_address(value: Any) -> bool:
    if (parts := hashed_parts(value)) is not None:
        return any(map(_hashes_by_address, parts))
    method: Any = type(value).__hash__
    is_nan = method is float.__hash__ and value != value
    return is_nan or (method is object.__hash__ and value is not None)


def hashed_parts(value: Any) -> Any:
    """The tuple or frozenset whose hash is the value's, or None."""
    method: Any = type(value).__hash__
    if method is tuple.__hash__ or method is frozenset.__hash__:
        return value
    code = getattr(method, "__code__", None)
    fields = getattr(type(value), "__dataclass_fields__", None)
    if not (fields is not None and code and code.co_filename not in user_files):
        return None
    return tuple(getattr(value, name) for name in fields if name in code.co_names)
