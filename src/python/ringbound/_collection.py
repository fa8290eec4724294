"""A set or a list of ids, of which a proof for every ring size keeps only a few.

The others are *hidden*. None of them beats the best of those that are kept, and none is among the
`strangers`. As with an unknown integer, a handler must do with it all that it could do with any
real one, or end the step. docs/proof-collections.md has the argument.
"""

from __future__ import annotations

import copy
import sys
from collections.abc import MutableSequence, Sequence
from functools import partial
from typing import Any, Callable, NoReturn

from ._bridge import store
from ._id import Id
from ._step import Step
from ._text import put_off
from ._unknown import StandIn, Unknown

# The rest of a label is the real class and the function that gives the best, as in "set max".
# A list that holds other things than ids is a "log": it can only be added to, and measured.
MARK = "some of "


def refuse(deed: str) -> NoReturn:
    Step.current.fail("exception", f"{deed} a collection that the proof leaves open")


class Collection(StandIn):
    __slots__ = ("_top", "_size", "_members", "_strangers", "_first", "_last", "_logged")
    _kind: type

    def __init__(self, top: Any, size: Any, members: Any, strangers: Any, first: Any = None):
        self._top = top
        self._size = size
        self._members: list[Id] = list(members)
        self._strangers: list[Id] = list(strangers)
        self._first: Id | None = first
        self._last: Id | None = None
        self._logged: list[object] = []
        Step.current.has_unknown = Step.current.has_collection = True

    @property  # type: ignore
    def __class__(self) -> type:
        return self._kind

    def __getattr__(self, name: str) -> NoReturn:
        refuse(f"asks for `{name}` of")

    def __iter__(self) -> NoReturn:
        refuse("goes through")

    def __len__(self) -> NoReturn:
        refuse("needs the length of")

    def __eq__(self, other: object) -> bool:
        if other is not None:
            refuse("compares")
        return False

    def __repr__(self) -> str:
        # With `%`, a tuple of the wrong length would be an error.
        reads = [partial(refuse, "makes text of")]
        if self._kind is tuple or not put_off(list(reads), sys._getframe(1)):
            refuse("makes text of")
        return "<items>"

    def __bool__(self) -> bool:
        return bool(self._members if self._top else self._size)

    def __contains__(self, item: object) -> bool:
        _check_is_no_log(self)
        if _checked(item) in self._members or item == self._first:
            return True
        if not self._members or item in self._strangers or self._top(item, *self._members) == item:
            return False
        if type(self._size) is int and self._size == len(self._members):
            return False
        is_hidden = Step.current.test_unknown(0)
        (self._members if is_hidden else self._strangers).append(_checked(item))
        return is_hidden

    def __copy__(self, memo: object = None) -> Any:
        return _converted(self._kind, self)

    __deepcopy__ = __copy__

    def _add(self, item: object) -> None:
        if issubclass(self._kind, (set, frozenset)):
            if item in self:
                return
        else:
            self._first = self._first if self._members else _checked(item)
            self._last = _checked(item)
        self._members.append(_checked(item))
        self._size = self._size + 1

    def _add_all(self, items: Any) -> Any:
        _check_is_no_log(self, items)
        is_set = issubclass(self._kind, (set, frozenset))
        if not is_open(items):
            if type(items) not in ((list, tuple, set, frozenset) if is_set else (list, tuple)):
                refuse(f"adds a value of type {type(items).__name__} to")
            for item in items:
                self._add(item)
        elif items._members:
            self._first = self._first if self._members or is_set else items._first
            self._last = None if is_set else items._last
            self._strangers = [each for each in self._strangers if each in items._strangers]
            self._members = self._members + items._members
            self._size = Unknown(1) if is_set else self._size + items._size
        return self


class _Sequence(Collection):
    __slots__ = ()

    def __getitem__(self, place: Any) -> Any:
        if type(place) is slice and place == slice(None):
            return copy.copy(self)
        end = {0: self._first, -1: self._last}.get(place) if type(place) is int else None
        return refuse("needs a member in the middle of") if end is None else end

    def __add__(self, other: Any) -> Any:
        return copy.copy(self)._add_all(other) if isinstance(other, self._kind) else NotImplemented


class _Tuple(_Sequence):
    __slots__ = ()
    _kind = tuple


class _List(_Sequence):
    __slots__ = ()
    _kind = list

    def append(self, item: object, /) -> None:
        if self._top and type(item) is Id:
            return self._add(item)
        self._top, self._members, self._first, self._last = None, [], None, None
        self._logged.append(item)
        self._size = self._size + 1

    def extend(self, items: Any, /) -> None:
        self._add_all(items)

    def __iadd__(self, items: Any) -> Any:
        return self._add_all(items)

    def copy(self) -> Any:
        return copy.copy(self)

    def sort(self, *, reverse: bool = False) -> None:
        _check_is_no_log(self)
        best = self._top(self._members, default=None)
        if type(reverse) is not bool:
            refuse("sorts")
        self._first, self._last = (best, None) if reverse == (self._top is max) else (None, best)


class _AnySet(Collection):
    __slots__ = ()

    def __or__(self, other: Any) -> Any:
        return self.union(other) if isinstance(other, (set, frozenset)) else NotImplemented

    def union(self, items: Any, /) -> Any:
        return copy.copy(self)._add_all(items)

    def copy(self) -> Any:
        return copy.copy(self)


class _FrozenSet(_AnySet):
    __slots__ = ()
    _kind = frozenset


class _Set(_AnySet):
    __slots__ = ()
    _kind = set

    def add(self, item: object, /) -> None:
        self._add(item)

    def update(self, items: Any, /) -> None:
        self._add_all(items)

    def __ior__(self, other: Any) -> Any:
        return self._add_all(other) if isinstance(other, (set, frozenset)) else NotImplemented


# `match` would otherwise pass over them without asking.
Sequence.register(_Tuple)
MutableSequence.register(_List)

_CLASSES: dict[str, Any] = {x._kind.__name__: x for x in (_Tuple, _List, _FrozenSet, _Set)}


def is_open(value: object) -> bool:
    return issubclass(type(value), Collection)


def _checked(item: Any) -> Id:
    if type(item) is not Id:
        refuse(f"combines a value of type {type(item).__name__} with")
    return item


def _check_is_no_log(*values: Any) -> None:
    if any(is_open(value) and not value._top for value in values):
        refuse("looks into")


def _converted(kind: type, old: Collection) -> Any:
    _check_is_no_log(old)
    new = _CLASSES[kind.__name__](old._top, old._size, old._members, old._strangers)
    if issubclass(kind, (list, tuple)):
        new._first, new._last = old._first, old._last
    elif issubclass(old._kind, (list, tuple)):
        new._size = Unknown(1) if old._members else 0
    return new


def parts_of(value: Collection) -> tuple[str, tuple[Any, ...]]:
    """Its label, keys and values, as interpreted/collection_shapes.cpp has them."""
    store(value._logged, "a member")  # Only to see that it can be.
    parts = "size", value._size, "first", value._first, "some", tuple(value._members), "not", ()
    return f"{MARK}{value._kind.__name__} {value._top.__name__ if value._top else 'log'}", parts


def assembled(label: str, parts: list[Any]) -> Any:
    kind, top = label.removeprefix(MARK).split()
    size, first, members, strangers = parts[1::2]
    return _CLASSES[kind]({"max": max, "min": min}.get(top), size, members, strangers, first)


# The rewritten code calls the rest, for the built-in functions that would go through a collection.


def _extreme(function: Any, ids: Collection, **keywords: Any) -> Any:
    if function is not ids._top or "key" in keywords:
        refuse(f"needs the {function.__name__} of")
    return function(ids._members, **keywords)


def _sorted(function: Any, ids: Collection, **keywords: Any) -> Any:
    result = _converted(list, ids)
    result.sort(**keywords)
    return result


_SUMMARIES: dict[Any, Callable[..., Any]] = {max: _extreme, min: _extreme, sorted: _sorted}
_SUMMARIES |= {len: lambda function, ids: ids._size}
_SUMMARIES |= dict.fromkeys([list, tuple, set, frozenset], _converted)
SUMMARIZING = {function.__name__ for function in _SUMMARIES}


def summarizing(plain: Any, checked: Any) -> Any:
    """What to call with one argument in place of `checked`, which stands for `plain`."""
    if not any(plain is each for each in _SUMMARIES):
        return checked
    return lambda value, /, **keywords: (
        _SUMMARIES[plain](plain, value, **keywords)
        if is_open(value)
        else checked(value, **keywords)
    )


def toward(is_largest: bool, values: Any) -> Any:
    """For a use that depends only on the largest of the values, or only on the smallest."""
    is_kept = is_open(values) and values._top is (max if is_largest else min)
    return list(values._members) if is_kept else values


def deciding(function: Any, is_below: bool, values: Any) -> Any:
    """For `all` or `any` of "the member is below, or above, one value"."""
    is_known = function is all or function is any
    return toward(is_below == (function is all), values) if is_known else values


def competing(function: Any, values: Any) -> Any:
    """For `*values` among the arguments of `max` or `min`."""
    return toward(function is max, values) if function is max or function is min else values


class _Part:
    """An open collection on its way into a new one, as in `[x, *ids]` or `[x] + ids`."""

    def __init__(self, ids: Collection) -> None:
        self.ids = ids

    def __hash__(self) -> int:
        return 0  # So that a set has the same order each time.

    def __radd__(self, items: Any) -> Any:
        is_alike = type(items) is self.ids._kind and type(items) in (list, tuple)
        return united(type(items)([*items, self])) if is_alike else NotImplemented

    def __ror__(self, items: Any) -> Any:
        is_alike = type(items) is set and isinstance(self.ids, (set, frozenset))
        return united({*items, self}) if is_alike else NotImplemented


def as_operand(values: Any) -> Any:
    """To the right of a list, a tuple or a set that is written out."""
    return _Part(values) if is_open(values) else values


def as_items(values: Any) -> Any:
    """For `*values` in a list, a tuple or a set, which `united` then gets."""
    return [_Part(values)] if is_open(values) else values


def united(items: Any) -> Any:
    if not Step.current.has_collection or type(items) not in (list, tuple, set):
        return items
    parts = [item.ids for item in items if type(item) is _Part]
    if not parts:
        return items
    _check_is_no_log(*parts)
    whole = _CLASSES[type(items).__name__](parts[0]._top, 0, [], parts[0]._strangers)
    for item in items:
        whole._add_all(item.ids if type(item) is _Part else [item])
    return whole
