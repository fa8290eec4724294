"""The ring as a task sees it. Every value that the task reads is noted, so that the tool need not
call it again for a ring that agrees on those.

One object serves every call that has its process, so nothing here can be changed."""

from __future__ import annotations

import enum
import operator
from collections.abc import Sequence
from typing import Any, Callable, NoReturn, Tuple

from ._task_readings import READ, reading_number
from ._task_symbols import Symbol

CALLS = [0]
SIZE = [0]  # Of the networks of the running request.


class Text(str):
    """An enum's member arrives as its name, and still equals that member."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not str and isinstance(other, enum.Enum):
            return self.lower() == other.name.lower()
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Side(Text):
    """A ring's port. It equals 0 or 1 too, so that a task for graphs serves on a ring."""

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def __index__(self) -> int:
        return _SIDES.index(str(self))

    def __eq__(self, other: object) -> bool:
        return self.__index__() == other if type(other) is int else super().__eq__(other)

    __hash__ = str.__hash__


_SIDES = ("left", "right")


class Items(Tuple[Any, ...]):
    """A list, a tuple or a set of the algorithm's. It equals a list with the same items too."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (set, frozenset)):
            return set(self) == other
        return isinstance(other, (list, tuple)) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class Record:
    """A message or a struct. Its fields are read as `m.kind` or as `m["kind"]`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update((name, plain(value)) for name, value in fields.items())

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise AttributeError(f"a task cannot change `{name}`")

    __delattr__ = __setattr__

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __contains__(self, name: str) -> bool:
        return name in vars(self)

    def __eq__(self, other: object) -> bool:
        return vars(self) == (vars(other) if isinstance(other, (Record, State, Message)) else other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return repr(vars(self))


def plain(value: Any) -> Any:
    if type(value) is Symbol:
        return value
    if isinstance(value, dict):
        return Record(value)
    if isinstance(value, list):
        return Items(map(plain, value))
    if isinstance(value, str):
        return Side(value) if value in _SIDES else Text(value)
    return value


def _reader(name: str) -> Callable[[_Part], Any]:
    def read(self: _Part) -> Any:
        try:
            number, value = self._known[name]
        except KeyError:
            number, value = self._known[name] = self._look_up(name)
        READ[number] = None
        return value

    return read


class _Part:
    __slots__ = ("_position", "_data", "_known")

    def __init__(self, position: int, data: Any) -> None:
        self._position = position
        self._data = data
        self._known: dict[str, tuple[int, Any]] = {}

    def _look_up(self, name: str) -> tuple[int, Any]:
        """The number of the reading, and the attribute's value."""
        raise NotImplementedError

    def _note(self, aspect: str, field: str = "") -> int:
        number = reading_number(self._position, aspect, field)
        READ[number] = None
        return number


class _Fields(_Part):
    """A part whose attributes the algorithm names."""

    __slots__ = ()

    def _whole(self) -> Any:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        if name == "__dict__":
            return vars(self._whole())
        read = _reader(name)
        value = read(self)
        # A property is several times quicker than this method.
        if not name.startswith("__") and not hasattr(type(self), name):
            setattr(type(self), name, property(read))
        return value


class State(_Fields):
    __slots__ = ()

    def _look_up(self, name: str) -> tuple[int, Any]:
        number = self._note("field", name)
        if name not in self._data:
            raise AttributeError(f"process {self._position} has no field `{name}`")
        return number, plain(self._data[name])

    def _whole(self) -> Any:
        self._note("state")
        return plain(self._data)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def __contains__(self, name: str) -> bool:
        return hasattr(self, name)

    def __eq__(self, other: object) -> bool:
        return other is not None and bool(self._whole() == other)

    def __hash__(self) -> int:
        return hash(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())


class Incoming(Sequence):  # type: ignore[type-arg]
    __slots__ = ("_number", "_length", "_messages")

    def __init__(self, position: int, bodies: list[Any]) -> None:
        self._number = reading_number(position, "incoming_count")
        self._length = len(bodies)
        self._messages = [Message(position, body) for body in bodies]

    def __len__(self) -> int:
        READ[self._number] = None
        return self._length

    def __getitem__(self, index: Any) -> Any:
        READ[self._number] = None
        return self._messages[index]

    def __iter__(self) -> Any:
        READ[self._number] = None
        return iter(self._messages)

    def __add__(self, other: Any) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Any) -> list[Any]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


class Message(_Fields):
    """A task that looks only at a message's kind need not read the id in it."""

    __slots__ = ()

    def _look_up(self, name: str) -> tuple[int, Any]:
        number = self._note("incoming_field", name)
        if not isinstance(self._data, dict) or name not in self._data:
            raise AttributeError(f"a message has no field `{name}`")
        return number, plain(self._data[name])

    def _whole(self) -> Any:
        self._note("incoming")
        return plain(self._data)

    def __getitem__(self, key: Any) -> Any:
        return getattr(self, key) if isinstance(key, str) else self._whole()[key]

    def __contains__(self, item: Any) -> bool:
        return item in self._whole()

    def __eq__(self, other: object) -> bool:
        return bool(self._whole() == (other._whole() if type(other) is Message else other))

    def __hash__(self) -> int:
        return hash(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())


class Process(_Part):
    __slots__ = ("_incoming",)

    def __init__(self, position: int, data: dict[str, Any]) -> None:
        super().__init__(position, data)
        self._incoming = Incoming(position, data["incoming"])

    # With a __getattr__, all of these would be slower.
    id = property(_reader("id"))
    input = property(_reader("input"))
    output = property(_reader("output"))
    decision = property(_reader("decision"))
    state = property(_reader("state"))
    incoming = property(operator.attrgetter("_incoming"))
    swapped = property(_reader("swapped"))
    crashed = property(_reader("crashed"))

    @property
    def neighbours(self) -> Any:
        """Their positions, by port."""
        return self._by_port("neighbours", lambda edge, end: (edge + end) % SIZE[0])

    @property
    def weights(self) -> Any:
        """By port. A ring's edges weigh 1, 2 and so on, in lexicographic order."""
        return self._by_port("weights", lambda edge, _: {SIZE[0] - 1: 2, 0: 1}.get(edge, edge + 2))

    def _by_port(self, name: str, on_ring: Callable[[int, int], int]) -> Any:
        """`on_ring` is given an edge, and the end of it that is not this process."""
        if (listed := _reader(name)(self)) is not None:
            return listed
        sides = on_ring((self._position - 1) % SIZE[0], 0), on_ring(self._position, 1)
        return Items(sides[::-1] if self.swapped else sides)

    def explain_absence(self, name: str) -> str:
        return f"a process has {', '.join(self._data)}, but no `{name}`"

    def _look_up(self, name: str) -> tuple[int, Any]:
        value = self._data[name]
        if name == "state":
            return self._note("started"), None if value is None else State(self._position, value)
        return self._note(name), value if name == "decision" else plain(value)

    def __hash__(self) -> int:
        """It differs from call to call, or a cache in the task would hide what it reads."""
        return hash((self._position, CALLS[0]))

    def __repr__(self) -> str:
        return f"process {self._position}"
