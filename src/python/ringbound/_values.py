"""What _bridge needs to know of Python's classes, to take values apart and put them together."""

from __future__ import annotations

import collections
import enum
from itertools import chain
from types import SimpleNamespace
from typing import Any, cast

from . import _collection
from ._id import Id
from ._message import Port
from ._term import Term
from ._types import FACTORIES, Unstorable, attributes_of, is_immutable, label_of, labels, slots_of
from ._types import types
from ._unknown import Unknown, least_of

__all__ = ["Unstorable", "attributes_of", "least_of"]

_OTHER, _UNKNOWN, _MEMBER, _RECORD, _RECORD_WITH_SLOTS, _TERM = range(6)
_CONTAINERS = (list, tuple, dict, set, frozenset, collections.deque)
_SORTED_AS_THEY_ARE = ({Id}, {int}, {str})

# What the user's modules made when loaded: by key, and each one's key and name by address.
constants: dict[str, Any] = {}
constant_names: dict[int, tuple[str, str]] = {}


class Observable:
    """What the user's code could notice. The rest is left out of shapes, to make fewer states."""

    identity_of_immutables = False
    order_of_fields = False


class Extension:
    """The sequential style stores more kinds of values, under labels that begin with an @."""

    resumer: Any = None


def classify(kind: Any) -> tuple[int, bool, str]:
    """Its sort, whether it is immutable, and its label if it is a record that can be stored."""
    if kind is Term:
        return _TERM, True, ""
    if kind is Unknown or enum.Enum in kind.__mro__:
        return _UNKNOWN if kind is Unknown else _MEMBER, True, ""
    if issubclass(kind, _collection.Collection):
        return _OTHER, is_immutable(kind._kind), ""
    is_frozen = is_immutable(kind)
    if not {*_CONTAINERS, int, str}.isdisjoint(kind.__mro__):
        return _OTHER, is_frozen, ""
    has_only_dict = kind.__dictoffset__ != 0 and not slots_of(kind)
    return _RECORD if has_only_dict else _RECORD_WITH_SLOTS, is_frozen, labels.get(kind, "")


def is_copied_into_messages(constant: object) -> bool:
    """A message holds a copy of what can be changed, unless the copy would not be equal."""
    kind: Any = type(constant)
    return not is_immutable(kind) and kind.__eq__ is not object.__eq__


def take_apart(value: Any) -> tuple[bool, str, tuple[Any, ...]]:
    """Whether a container has keys and values, its label, and its parts."""
    if _collection.is_open(value):
        return True, *_collection.parts_of(value)
    if Extension.resumer and id(value) not in constant_names:
        if found := Extension.resumer.take_apart(value):
            return cast(tuple[bool, str, tuple[Any, ...]], found)
    label = label_of(value)
    if isinstance(value, dict):
        return True, label, tuple(chain.from_iterable(value.items()))
    if isinstance(value, (set, frozenset)):
        is_plain = set(map(type, value)) in _SORTED_AS_THEY_ARE
        value = sorted(value, key=None if is_plain else _set_order)
    return False, label, tuple(value)


def assemble(has_keys: bool, label: str, parts: list[Any]) -> Any:
    if label[0] == "@":
        return Extension.resumer.assemble(has_keys, label, parts)
    if label.startswith(_collection.MARK):
        return _collection.assembled(label, parts)
    if has_keys:
        pairs = dict(zip(parts[::2], parts[1::2]))
        if label in FACTORIES:
            return collections.defaultdict(FACTORIES[label], pairs)
        return types[label](pairs)
    if label.startswith("deque of "):
        return collections.deque(parts, int(label.split()[-1]))
    return getattr(types[label], "_make", types[label])(parts)


def spell(value: Any) -> tuple[str, str, int]:
    """The label, the text and the bits of an enum's member or a large integer."""
    if type(value) is int:
        return "int", str(value), value.bit_length()
    text = str(value.value) if isinstance(value, enum.Flag) else value.name
    text = text.lower() if isinstance(value, Port) else text
    # A member that has no number of its own is numbered by its place, from 0.
    kind: Any = type(value)
    number = value.value if isinstance(value.value, int) else list(kind).index(value)
    return label_of(value), text, max(number.bit_length(), 1)


def spelled(label: str, text: str) -> Any:
    if label == "int":
        return int(text)
    kind = types[label]
    if kind is Port:
        return Port[text.upper()]
    return kind(int(text)) if issubclass(kind, enum.Flag) else kind[text]


def recipe_of(label: str) -> tuple[type, Any, list[int]]:
    """A record's class, what makes an empty one, and each attribute's place among the others."""
    name, *places = label.split(":")
    kind = types[name]
    new = SimpleNamespace.__new__ if issubclass(kind, SimpleNamespace) else object.__new__
    return kind, new, list(map(int, places))


def _set_order(value: Any) -> tuple[str, Any]:
    """Equal sets must have one shape. Ids are compared, so the order tells no more than `<`."""
    if value is None or type(value) in (Id, bool, int, str):
        return type(value).__name__, value
    if id(value) in constant_names and value.__class__.__eq__ is object.__eq__:
        return "constant", constant_names[id(value)]
    label = "." + label_of(value)
    if isinstance(value, enum.Enum):
        return label, value.value if isinstance(value, enum.Flag) else value.name
    if isinstance(value, (set, frozenset)):
        return label, sorted(map(_set_order, value))
    if isinstance(value, dict):
        value = value.items()
    elif not isinstance(value, _CONTAINERS):
        value = sorted(attributes_of(value).items())
    return label, list(map(_set_order, value))
