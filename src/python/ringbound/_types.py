"""The classes whose instances can be stored, and the labels that name them in a shape."""

from __future__ import annotations

import collections
import enum
import functools
from types import MemberDescriptorType, SimpleNamespace
from typing import Any, Collection

from ._message import Message, Port

_BUILT_IN: list[type] = [list, tuple, set, frozenset, dict, Message, Port, SimpleNamespace]
_BUILT_IN += [collections.deque, collections.OrderedDict, collections.Counter]
# A class with only these bases besides the user's own keeps all that it has in attributes.
_PLAIN_BASES = {"object", "ABC", "Generic", "Protocol", "SimpleNamespace", "Message", "Algorithm"}
FACTORIES = {f"defaultdict of {kind.__name__}": kind for kind in (int, bool, list, set, dict)}

types: dict[str, Any] = {}
labels: dict[type, str] = {}


class Unstorable(TypeError):
    def __init__(self, cause: str) -> None:
        super().__init__()
        self.cause = cause
        self.field = ""

    def __str__(self) -> str:
        return f"{self.field} cannot be stored: {self.cause}"


def register_types(user_modules: Collection[str]) -> None:
    """Labels each class that can be stored, in a way that a fresh interpreter would repeat."""
    classes: list[type] = [object]
    seen = set(classes)
    for parent in classes:
        children = [child for child in type.__subclasses__(parent) if child not in seen]
        seen.update(children)
        classes += children
    for kind in [*_BUILT_IN, *(kind for kind in classes if _can_be_stored(kind, user_modules))]:
        register_type(kind)


def register_type(kind: type) -> None:
    if kind not in labels:
        label = kind.__name__
        while label in types:
            label += "'"
        labels[kind] = label
        types[label] = kind


def _can_be_stored(kind: type, user_modules: Collection[str]) -> bool:
    if issubclass(kind, tuple):
        return hasattr(kind, "_make")
    if issubclass(kind, enum.Enum):
        return True
    if issubclass(kind, (list, dict, set, frozenset, collections.deque, int, str)):
        return False
    if vars(kind).get("__module__") in user_modules and all(
        base.__module__ in user_modules or base.__name__ in _PLAIN_BASES for base in kind.__mro__
    ):
        return True
    return any("__dataclass_fields__" in vars(base) for base in kind.__mro__)


def label_of(value: Any) -> str:
    kind = type(value)
    if kind is collections.deque and value.maxlen is not None:
        return f"deque of {value.maxlen}"
    if kind is collections.defaultdict and value.default_factory in FACTORIES.values():
        return f"defaultdict of {value.default_factory.__name__}"
    if kind not in labels:
        raise Unstorable(
            f"it holds a value of type {kind.__name__}; use ids, integers, booleans, strings, "
            "None, tuples, lists, sets and dicts, or enums and classes defined outside handlers"
        )
    return labels[kind]


@functools.lru_cache(maxsize=None)
def is_immutable(kind: type) -> bool:
    """Whether nothing but `is` can tell two equal values of this class apart."""
    parameters = getattr(kind, "__dataclass_params__", None)
    is_frozen = bool(parameters and parameters.frozen and parameters.eq)
    return is_frozen or issubclass(kind, (int, str, tuple, frozenset))


@functools.lru_cache(maxsize=None)
def slots_of(kind: type) -> list[str]:
    members = (item for base in kind.__mro__[:-1] for item in vars(base).items())
    return [
        name
        for name, member in members
        if isinstance(member, MemberDescriptorType) and name != "__dict__"
    ]


def attributes_of(value: Any) -> dict[str, Any]:
    found: dict[str, Any] = getattr(value, "__dict__", {})
    if slots := slots_of(value.__class__):
        return {**found, **{name: getattr(value, name) for name in slots if hasattr(value, name)}}
    return found
