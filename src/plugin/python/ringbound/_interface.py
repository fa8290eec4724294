"""Ports, ids, messages and the base class."""

from __future__ import annotations

import enum
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from ._node import Node
    from ._step import Step


class Port(enum.Enum):
    LEFT = "left"
    RIGHT = "right"

    def __str__(self) -> str:
        return self.value


LEFT = Port.LEFT
RIGHT = Port.RIGHT


def opposite(port: Port) -> Port:
    return RIGHT if checked_port(port) is LEFT else LEFT


def checked_port(port: object) -> Port:
    if not isinstance(port, Port):
        raise TypeError(f"{port!r} is no port; use LEFT or RIGHT")
    return port


class Id:
    """A process's identifier. It can be copied and compared, but not made from a number."""

    # The handle is the id's place among those that one step starts with. It says nothing of the
    # number, which stays outside this interpreter until `value` asks for it.
    __slots__ = ("_step", "_handle")
    _step: Step
    _handle: int

    def __init__(self, *arguments: NoReturn) -> None:
        raise TypeError("an id cannot be made; use node.id, or None for an id that is not known")

    @property
    def value(self) -> int:
        """The number behind the id. An algorithm that reads it is no longer comparison-based."""
        return self._step.ask("value", self._step.handle_of(self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Id):
            return self._step.handle_of(self) == self._step.handle_of(other)
        if isinstance(other, int) and other >= 0:
            self._refuse_arithmetic()
        return False

    def __lt__(self, other: Id) -> bool:
        return self._step.less(self, other)

    def __gt__(self, other: Id) -> bool:
        return self._step.less(other, self)

    def __le__(self, other: Id) -> bool:
        return not self._step.less(other, self)

    def __ge__(self, other: Id) -> bool:
        return not self._step.less(self, other)

    def __hash__(self) -> int:
        # Far from the hashes of small integers, which a set would compare with the id.
        return self._step.handle_of(self) - 2**60

    def __repr__(self) -> str:
        return "<id>"

    def __copy__(self) -> Id:
        return self

    def __deepcopy__(self, memo: object) -> Id:
        return self

    def _refuse_arithmetic(self, *operands: object) -> NoReturn:
        raise TypeError("an id is no number: compare it with another id, or read its `value`")


for _operator in "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor".split():
    setattr(Id, f"__{_operator}__", Id._refuse_arithmetic)
    setattr(Id, f"__r{_operator}__", Id._refuse_arithmetic)
for _operator in "neg pos abs invert int float index".split():
    setattr(Id, f"__{_operator}__", Id._refuse_arithmetic)


class Message(SimpleNamespace):
    """What `node.send(port, name=value, ...)` delivers: each keyword is an attribute."""

    def __getattr__(self, name: str) -> Any:
        fields = ", ".join(vars(self)) or "none"
        raise AttributeError(f"the message has no field '{name}'; its fields: {fields}")


class Algorithm:
    """One process. Its instance attributes are its state, and each handler is one atomic step.

    Two more handlers are optional: `wake(self, node)` runs in place of `start` if a message comes
    first, and `tick(self, node)` runs when an alarm is due, in the synchronous model.
    """

    def start(self, node: Node) -> None:
        raise NotImplementedError

    def receive(self, node: Node, port: Port, message: Any) -> None:
        raise NotImplementedError
