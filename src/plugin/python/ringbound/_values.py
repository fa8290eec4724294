"""States and messages as shapes: JSON in which every id is left blank.

None, booleans, strings and 64-bit integers stand for themselves. All else is a list that starts
with its form and a label, which together tell apart all that a handler could:

    ["id", ""]                        the next of the ids that go with the shape
    ["word", type, text]              an enum's member, or a larger integer
    ["list", type, item...]
    ["pairs", type, key, value...]
    ["record", type, name, value...]
    ["same", number, shape]           one more reference to an object that came earlier
"""

from __future__ import annotations

import collections
import enum
import functools
from typing import Any, Callable, Iterable, Iterator

from ._interface import Id, Message, Port

DEEPEST = 64

_BUILT_IN: list[type] = [list, tuple, set, frozenset, dict, Message, Port]
_BUILT_IN += [collections.deque, collections.OrderedDict, collections.Counter]
_FACTORIES = {f"defaultdict of {kind.__name__}": kind for kind in (int, bool, list, set, dict)}

_types: dict[str, Any] = {}
_labels: dict[type, str] = {}


class Unstorable(TypeError):
    def __init__(self, cause: str) -> None:
        super().__init__()
        self.cause = cause
        self.field = ""

    def __str__(self) -> str:
        return f"{self.field} cannot be stored: {self.cause}"


def register_types(algorithm: type) -> None:
    """Names each type that can be stored, in a way that a fresh interpreter would repeat."""
    classes: list[type] = [object]
    seen = set(classes)
    for parent in classes:
        children = [child for child in type.__subclasses__(parent) if child not in seen]
        seen.update(children)
        classes += children
    for kind in [*_BUILT_IN, algorithm, *filter(_is_plain_data, classes)]:
        label = kind.__name__
        while label in _types:
            label += "'"
        if _labels.setdefault(kind, label) == label:
            _types[label] = kind


def _is_plain_data(kind: type) -> bool:
    if issubclass(kind, tuple):
        return hasattr(kind, "_make")
    is_container = issubclass(kind, (list, dict, set, frozenset, collections.deque, int, str))
    return issubclass(kind, enum.Enum) or (
        not is_container and any("__dataclass_fields__" in vars(base) for base in kind.__mro__)
    )


@functools.lru_cache(maxsize=None)
def _slots_of(kind: type) -> list[str]:
    members = (item for base in kind.__mro__[:-1] for item in vars(base).items())
    return [
        name
        for name, member in members
        if type(member).__name__ == "member_descriptor" and name != "__dict__"
    ]


def _attributes(value: Any) -> list[tuple[str, Any]]:
    """By name, since the order in which they were first set is no part of a state."""
    found = dict(getattr(value, "__dict__", ()))
    for name in _slots_of(value.__class__):
        if hasattr(value, name):
            found[name] = getattr(value, name)
    return sorted(found.items())


class Encoder:
    def __init__(self, handle_of: Callable[[Id], int]) -> None:
        self.handles: list[int] = []
        self._handle_of = handle_of
        self._mutables: dict[int, int] = {}
        self._depth = 0

    def encode_whole(self, value: object, name: str) -> Any:
        try:
            return self._encode(value)
        except Unstorable as error:
            error.field = name + error.field
            raise

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if kind is Id:
            self.handles.append(self._handle_of(value))
            return ["id", ""]
        if value is None or kind is bool:
            return value
        if kind is int:
            return value if abs(value) < 2**63 else ["word", "int", str(value)]
        if kind is str:
            value.encode()  # Refuses half a surrogate pair, which no trace can hold.
            return value
        if isinstance(value, enum.Enum):
            text = str(value.value) if isinstance(value, (Port, enum.Flag)) else value.name
            return ["word", _label_of(value), text]
        if self._depth == DEEPEST:
            raise Unstorable(f"it holds itself, or is nested more than {DEEPEST} deep")
        self._depth += 1
        shape = self._encode_shared(value) if _is_mutable(value) else self._encode_parts(value)
        self._depth -= 1
        return shape

    def _encode_shared(self, value: Any) -> Any:
        if id(value) in self._mutables:
            return ["same", str(self._mutables[id(value)]), self._encode_parts(value)]
        shape = self._encode_parts(value)
        self._mutables[id(value)] = len(self._mutables)
        return shape

    def _encode_parts(self, value: Any) -> list[Any]:
        label = _label_of(value)
        if isinstance(value, dict):
            return ["pairs", label, *(self._encode(x) for pair in value.items() for x in pair)]
        if isinstance(value, (set, frozenset)):
            return ["list", label, *map(self._encode, sorted(value, key=_set_order))]
        if isinstance(value, (list, tuple, collections.deque)):
            return ["list", label, *map(self._encode, value)]
        shape = ["record", label]
        for name, field in _attributes(value):
            try:
                shape += name, self._encode(field)
            except Unstorable as error:
                error.field = f".{name}"
                raise
        return shape


def _is_mutable(value: object) -> bool:
    parameters = getattr(type(value), "__dataclass_params__", None)
    return not (isinstance(value, (tuple, frozenset)) or (parameters and parameters.frozen))


def _label_of(value: Any) -> str:
    kind = type(value)
    if kind is collections.deque and value.maxlen is not None:
        return f"deque of {value.maxlen}"
    if kind is collections.defaultdict and value.default_factory in _FACTORIES.values():
        return f"defaultdict of {value.default_factory.__name__}"
    if kind not in _labels:
        raise Unstorable(
            f"it holds a value of type {kind.__name__}; use ids, integers, booleans, strings, "
            "None, tuples, lists, sets and dicts, or enums and dataclasses defined outside handlers"
        )
    return _labels[kind]


def _set_order(value: Any) -> tuple[str, Any]:
    """Equal sets must have one shape. Ids are compared, so the order tells no more than `<`."""
    if value is None or type(value) in (Id, bool, int, str):
        return type(value).__name__, value
    label = "." + _label_of(value)
    if isinstance(value, enum.Enum):
        return label, value.value if isinstance(value, enum.Flag) else value.name
    if isinstance(value, frozenset):
        return label, sorted(map(_set_order, value))
    return label, list(map(_set_order, value if isinstance(value, tuple) else _attributes(value)))


class Decoder:
    def __init__(self, ids: Iterator[Id]) -> None:
        self._ids = ids
        self._mutables: list[Any] = []
        self._is_in_copy = False

    def decode(self, shape: Any) -> Any:
        if type(shape) is not list:
            return shape
        form, label = shape[:2]
        if form == "id":
            return next(self._ids)
        if form == "word":
            return _word(label, shape[2])
        if form == "same":
            was_in_copy, self._is_in_copy = self._is_in_copy, True
            self.decode(shape[2])  # Only to pass over its ids.
            self._is_in_copy = was_in_copy
            return self._mutables[int(label)]
        value = _assemble(form, label, [self.decode(part) for part in shape[2:]])
        if not self._is_in_copy and _is_mutable(value):
            self._mutables.append(value)
        return value


def _word(label: str, text: str) -> Any:
    if label == "int":
        return int(text)
    kind = _types[label]
    if kind is Port:
        return Port(text)
    return kind(int(text)) if issubclass(kind, enum.Flag) else kind[text]


def _assemble(form: str, label: str, parts: list[Any]) -> Any:
    if form == "list":
        if label.startswith("deque of "):
            return collections.deque(parts, int(label.split()[-1]))
        return getattr(_types[label], "_make", _types[label])(parts)
    pairs: Iterable[tuple[Any, Any]] = zip(parts[::2], parts[1::2])
    if label in _FACTORIES:
        return collections.defaultdict(_FACTORIES[label], pairs)
    kind = _types[label]
    if form == "pairs" or kind is Message:
        return kind(dict(pairs)) if form == "pairs" else Message(**dict(pairs))
    record = object.__new__(kind)
    for name, field in pairs:
        object.__setattr__(record, name, field)
    return record
