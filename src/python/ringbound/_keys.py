"""Catches an id that meets a number in a set or among the keys of a dict.

Their hashes differ, so Python would never compare the two, and would take them for unequal. The
rewritten code reaches sets and dicts through `keyed`, which compares a key that is not found with
every key that is there, as a list would.
"""

from __future__ import annotations

import operator
from collections.abc import ItemsView, Iterator, KeysView
from typing import Any, Callable, Iterable

from ._bridge import has_hashed_an_id
from ._collection import is_open
from ._id import Id, refuse_as_number
from ._text import Sealed

_HASHED: tuple[type, ...] = (set, frozenset, dict, type({}.keys()), type({}.items()))
_NEVER_NUMBERS = {Id, str, type(None)}
_COMMON_AND_NOT_HASHED = {*_NEVER_NUMBERS, int, bool, list, tuple, Sealed}

METHODS_OF_A_KEY = set("get pop setdefault add remove discard move_to_end __contains__".split())
METHODS_OF_KEYS = set(
    """union intersection difference symmetric_difference isdisjoint issubset issuperset subtract
    update intersection_update difference_update symmetric_difference_update""".split()
)


def keyed(value: Any) -> Any:
    is_hashed = type(value) not in _COMMON_AND_NOT_HASHED and isinstance(value, _HASHED)
    return _Checked(value) if is_hashed else value


def meeting(container: Any, other: Any) -> Any:
    """Returns `other`, which an operator is about to combine with the container."""
    if isinstance(container, _HASHED) and isinstance(other, _HASHED):
        _check_keys(container, other)
    return other


def built(container: Any) -> Any:
    """A new set or dict may hold both ids and numbers, if their values show that they differ."""
    if has_hashed_an_id() and issubclass(type(container), _HASHED):
        if {Id, int} <= set(map(type, container)):
            keys: Any = container
            if any(type(key) is Id and key.value in keys for key in keys):
                refuse_as_number()
    return container


def _check_keys(container: Any, keys: Iterable[Any]) -> None:
    if is_open(container):
        return  # It takes nothing but ids.
    if isinstance(container, dict):
        container = KeysView(container)
    for key in keys:
        try:
            if key in container or not has_hashed_an_id():
                continue
        except TypeError:
            return  # It has no hash, which the operation itself will say.
        if isinstance(container, ItemsView) or not (
            type(key) in _NEVER_NUMBERS and _NEVER_NUMBERS.issuperset(map(type, container))
        ):
            operator.contains(list(container), key)


class _Checked:
    __slots__ = ("_container",)

    def __init__(self, container: Any) -> None:
        self._container = container

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._container, name)

        def checked(*arguments: Any, **keywords: Any) -> Any:
            if name in METHODS_OF_A_KEY:
                _check_keys(self._container, arguments[:1])
            else:
                arguments = tuple(list(x) if isinstance(x, Iterator) else x for x in arguments)
                for keys in arguments:
                    _check_keys(self._container, keys)
            return method(*arguments, **keywords)

        return checked


def _of_a_key(operation: Callable[..., Any]) -> Callable[..., Any]:
    def checked(self: _Checked, key: object, *value: object) -> Any:
        _check_keys(self._container, [key])
        return operation(self._container, key, *value)

    return checked


def _of_two_containers(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, other: operation(self._container, meeting(self._container, other))


for _name in "contains getitem setitem delitem".split():
    setattr(_Checked, f"__{_name}__", _of_a_key(getattr(operator, _name)))
for _name in "and or xor sub eq ne lt le gt ge".split():
    setattr(_Checked, f"__{_name}__", _of_two_containers(getattr(operator, f"__{_name}__")))
