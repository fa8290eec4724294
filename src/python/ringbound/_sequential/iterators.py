"""Takes Python's iterators apart, and puts them together so that they go on as they would have.

One that is in the middle of a list or a dict stays tied to that very object, and sees its changes.
Taking an iterator apart may use it up.
"""

from __future__ import annotations

import collections
import gc
import itertools
import operator
from typing import Any, Callable, Iterator

from .._open_range import Counting, counting
from .._types import Unstorable
from .waits import refuse

_MOST_DRAINED = 10_000
_VIEWS = ("keys", "values", "items")
_OF_DICT: dict[type, str] = {type(iter(getattr({}, view)())): view for view in _VIEWS}
_DICT_VIEWS: dict[type, str] = {type(getattr({}, view)()): view for view in _VIEWS}
_OF_RANGE = {type(iter(range(0))), type(iter(range(2**64)))}
_OF_SEQUENCE = {type(iter(sequence)) for sequence in ([], (), "", "\xff", b"")}
_OF_LIST_BACKWARDS: Any = type(reversed([]))
_OF_SET: Any = type(iter(set()))
_OF_DEQUE: Any = type(iter(collections.deque()))
_WRAPPERS: dict[str, Any] = {k.__name__: k for k in (enumerate, zip, map, filter, reversed)}
# They have read all their input, and what is left to give is finite.
_DRAINED = {itertools.product, itertools.permutations, itertools.combinations}

Parts = tuple[str, list[Any]]


class _KeyIterator:
    """Goes through a set or a dict in the order that it had."""

    def __init__(self, view: str, container: Any, keys: list[Any], index: int) -> None:
        self.view, self.container, self.keys, self.index = view, container, keys, index

    def __iter__(self) -> _KeyIterator:
        return self

    def __next__(self) -> Any:
        if self.container is None:
            raise StopIteration
        if len(self.container) != len(self.keys):
            kind = "Set" if self.view == "set" else "dictionary"
            raise RuntimeError(f"{kind} changed size during iteration")
        _check_keys(self.container, self.keys)
        if self.index >= len(self.keys):
            self.container = None
            raise StopIteration
        key = self.keys[self.index]
        self.index += 1
        if self.view in ("keys", "set"):
            return key
        return self.container[key] if self.view == "values" else (key, self.container[key])


class _Cycle:
    def __init__(self, first_lap: Iterator[Any] | None, seen: list[Any]) -> None:
        self.first_lap, self.seen = first_lap, seen

    def __iter__(self) -> _Cycle:
        return self

    def __next__(self) -> Any:
        for item in self.first_lap or ():
            break
        else:
            self.first_lap = None
            if not self.seen:
                raise StopIteration
            item = self.seen.pop(0)
        self.seen.append(item)
        return item


class _Chain:
    def __init__(self, sources: Any = None, active: Any = None) -> None:
        self.sources = iter(()) if sources is None else sources
        self.active = iter(()) if active is None else active

    def __iter__(self) -> _Chain:
        return self

    def __next__(self) -> Any:
        while True:
            for item in self.active:
                return item
            self.active = iter(next(self.sources))


def _check_keys(container: Any, keys: list[Any]) -> None:
    arrange: Any = list if isinstance(container, dict) else set
    if arrange(container) != arrange(keys):
        refuse("a loop goes through a dict or a set whose keys have changed; go through a copy")


def parts_of_iterator(value: Any) -> Parts | None:
    kind: Any = type(value)
    if kind in _DICT_VIEWS:
        return f"view {_DICT_VIEWS[kind]}", gc.get_referents(value)
    if kind in _OF_RANGE:
        _, (whole,), index = (*value.__reduce__(), None)[:3]
        rest = whole[index or 0 :] or range(0)
        return "range_iterator", [rest.start, rest.stop, rest.step]
    if kind is Counting:
        return "range_iterator", [value.start, value.stop, value.step]
    if kind in _OF_SEQUENCE or kind is _OF_LIST_BACKWARDS or kind is reversed:
        _, (sequence,), index = (*value.__reduce__(), 0)[:3]
        return "forwards" if kind in _OF_SEQUENCE else "backwards", [sequence, index]
    if kind in _WRAPPERS.values():
        _, arguments, *strict = value.__reduce__()
        return f"{kind.__name__} {int(any(strict))}", list(arguments)
    if kind in _OF_DICT or kind is _OF_SET:
        return parts_of_iterator(_key_iterator(value))
    if kind is _KeyIterator:
        if value.container is None:
            return "forwards", [(), 0]
        return f"keys {value.view}", [value.container, value.keys, value.index]
    if kind is _OF_DEQUE:
        _, (queue, index) = value.__reduce__()
        _rest_of(value)
        return "deque", [queue, index]
    return _parts_of_itertools(value, kind)


def _parts_of_itertools(value: Any, kind: Any) -> Parts | None:
    """From Python 3.14 on, these do not say what they hold, but the garbage collector can."""
    if kind is itertools.count:
        return "count", [next(value), gc.get_referents(value)[-1]]
    if kind is itertools.repeat:
        return "repeat", [gc.get_referents(value)[-1], operator.length_hint(value, 2**62)]
    if kind is itertools.cycle:
        *before, seen = (part for part in gc.get_referents(value) if part is not kind)
        if before:
            return "cycle", [before[0], seen]
        return "cycle", [None, list(itertools.islice(value, len(seen)))]
    if kind is _Cycle:
        return "cycle", [value.first_lap, value.seen]
    if kind is itertools.chain:
        return "chain", [part for part in gc.get_referents(value) if part is not kind]
    if kind is _Chain:
        return "chain", [value.sources, value.active]
    if kind in _DRAINED:
        rest = tuple(itertools.islice(value, _MOST_DRAINED))
        return ("forwards", [rest, 0]) if len(rest) < _MOST_DRAINED else None
    return None


def _rest_of(iterator: Iterator[Any]) -> list[Any]:
    try:
        return list(iterator)
    except RuntimeError:
        raise Unstorable("it goes through something that has changed; go through a copy") from None


def _key_iterator(value: Any) -> _KeyIterator:
    containers = [part for part in gc.get_referents(value) if not isinstance(part, tuple)]
    if not containers:
        return _KeyIterator("keys", None, [], 0)
    view, container = _OF_DICT.get(type(value), "set"), containers[0]
    expected, rest = operator.length_hint(value), _rest_of(value)
    iterator = _KeyIterator(view, container, list(container), len(container) - len(rest))
    again = list(_KeyIterator(view, container, iterator.keys, iterator.index))
    if len(rest) != expected or rest != again:
        raise Unstorable("it goes through a dict or a set that has changed; go through a copy")
    return iterator


def _at_index(iterator_of: Callable[[Any], Any], sequence: Any, index: int) -> Any:
    """A list may have shrunk below the index, and may grow again before the next item is due."""
    missing = operator.index(index) + 1 - len(sequence) if isinstance(sequence, list) else 0
    if missing > 0:
        sequence += [None] * missing
    iterator = iterator_of(sequence)
    iterator.__setstate__(operator.index(index))
    if missing > 0:
        del sequence[-missing:]
    return iterator


def _wrapper(kind: Any, is_strict: str, *arguments: Any) -> Any:
    return kind(*arguments, strict=True) if is_strict == "1" else kind(*arguments)


# Each takes the rest of the label's words, and then the parts.
MAKERS: dict[str, Callable[..., Any]] = {
    "view": lambda view, mapping: getattr(dict, view)(mapping),
    "range_iterator": lambda *bounds: iter(counting(range, *bounds)),
    "forwards": lambda *parts: _at_index(iter, *parts),
    "backwards": lambda *parts: _at_index(reversed, *parts),
    "keys": _KeyIterator,
    "deque": _OF_DEQUE,
    "count": itertools.count,
    "repeat": lambda item, times: itertools.repeat(item, *[times][times == 2**62 :]),
    "cycle": _Cycle,
    "chain": _Chain,
    **{name: lambda *rest, kind=kind: _wrapper(kind, *rest) for name, kind in _WRAPPERS.items()},
}
