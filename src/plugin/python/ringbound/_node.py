from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from ._interface import RIGHT, Id, Message, Port, checked_port

if TYPE_CHECKING:
    from ._step import Step

FAR_OFF_ROUND = 2**63


def _signed(number: int) -> int:
    if not -(2**63) <= operator.index(number) < 2**63:
        raise OverflowError("this number must fit in 64 bits")
    return int(number)


class Node:
    """All that a process can know and do during one step."""

    __slots__ = ("_step",)

    def __init__(self, step: Step) -> None:
        self._step = step

    @property
    def id(self) -> Id:
        return self._step.ids[0]

    @property
    def size(self) -> int:
        """The number of processes. An algorithm that reads it is no longer uniform."""
        return self._step.ask("size")

    @property
    def round(self) -> int:
        """Synchronous only: the current round, counted from 0."""
        return self._step.ask("round")

    def send(self, port: Port, message: object = None, /, **fields: object) -> None:
        """Sends the keywords, or one dataclass, or a message that was received. It is copied."""
        if message is None:
            message = Message(**fields)
        elif fields or not (type(message) is Message or hasattr(message, "__dataclass_fields__")):
            raise TypeError("send takes the fields as keywords, as in id=node.id, or one dataclass")
        self._step.act("send", checked_port(port) is RIGHT, *self._step.store(message, "message"))

    def elect(self) -> None:
        """This process is the leader. A decision may be repeated, but never changed."""
        self._step.act("follow", 0)

    def follow(self, leader: Id) -> None:
        """This process has learnt the leader's id. Following its own is the same as elect()."""
        self._step.act("follow", self._step.handle_of(leader))

    def require(self, condition: object, text: str) -> None:
        """An assertion: if it can be false, the verdict is the violation `property`."""
        if not condition:
            self._step.act("require", str(text).encode(errors="replace").decode())

    def coin(self, sides: int) -> int:
        """A number from 0 to sides - 1."""
        return self._step.ask("coin", _signed(sides))

    def alarm(self, round: int) -> None:
        """Synchronous only: run `tick` in that round, which may be this one."""
        if operator.index(round) < 0:
            raise ValueError(f"alarm({round}): rounds count from 0")
        self._step.act("alarm", min(int(round), FAR_OFF_ROUND))

    def parameter(self, name: str, default: int) -> int:
        """The value given with `--set name=value`, or else the default."""
        return self._step.ask("parameter", _signed(default), str(name))
