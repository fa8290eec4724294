from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, Awaitable, Callable, Sequence, cast

from ._bridge import handle_of, id_at, store
from ._id import Id
from ._message import SIDES, Message, checked_port
from ._sequential import waits
from ._step import Step
from ._term import Term
from ._text import text_to_show
from ._unknown import Unknown

FAR_OFF_ROUND = 2**63
LARGEST_ID = 2**53 - 1
_NO_MESSAGES = {Id, int, bool, str, Unknown, Term}


def _signed(number: int) -> int:
    if not -(2**63) <= operator.index(number) < 2**63:
        raise OverflowError("this number must fit in 64 bits")
    return int(number)


class Node:
    """All that a process can know and do during one step."""

    __slots__ = ("_step", "_id")

    def __init__(self, step: Step, own_id: Id) -> None:
        self._step = step
        self._id = own_id

    if TYPE_CHECKING:

        @property
        def id(self) -> Id:
            ...

    else:
        id = property(operator.attrgetter("_id"))  # Several times quicker than a method.

    @property
    def size(self) -> int:
        """The number of processes. An algorithm that reads it is no longer uniform."""
        size = self._step.ask("size")
        return size if size > 0 else cast(int, Unknown(2) if size == 0 else Term(0))

    @property
    def degree(self) -> int:
        """The number of this process's ports, which is 2 on a ring."""
        return 2 if Step.degree is None else Step.degree

    @property
    def ports(self) -> Sequence[int]:
        """LEFT and RIGHT on a ring, and the numbers from 0 on a graph."""
        return SIDES if Step.degree is None else tuple(range(Step.degree))

    def weight(self, port: int) -> int:
        """The weight of the edge at that port."""
        return self._step.ask("weight", checked_port(port, Step.degree))

    def neighbour(self, port: int) -> Id:
        """The id behind that port. No lower bound applies to an algorithm that reads it."""
        handle = self._step.ask("neighbour", checked_port(port, Step.degree))
        return cast(Id, id_at(handle, self._step.ask("reveal", handle)))

    @property
    def round(self) -> int:
        """Synchronous only: the current round, counted from 0."""
        return self._step.ask("round")

    @property
    def input(self) -> int:
        """The integer that the task gives this process."""
        return self._step.ask("input")

    def output(self, value: object) -> None:
        """This process's answer to the task: anything that a field can be. The last one counts."""
        self._step.act("output", 0, store(value, "output"))

    def decide(self, value: object) -> None:
        """An output that is final. It may be repeated, but never changed."""
        self._step.act("output", 1, store(value, "output"))

    def set_timer(self) -> None:
        """Asynchronous only: run `timeout` once all have started and no message is in flight."""
        self._step.act("timer", 1)

    def cancel_timer(self) -> None:
        self._step.act("timer", 0)

    def send(self, port: int, message: object = None, /, **fields: object) -> None:
        """Sends a copy of the keywords, or of one object, dict, tuple or list."""
        if message is None:
            message = Message(**fields)
        elif fields or type(message) in _NO_MESSAGES:
            raise TypeError(
                "send takes the fields as keywords, as in id=node.id, or one object, dict or tuple"
            )
        self._step.act("send", checked_port(port, Step.degree), store(message, "message"))

    def receive(self, port: int, where: Callable[[Any], object] | None = None) -> Awaitable[Any]:
        """In `async def run`: the oldest message from that port for which `where` is true."""
        wait = waits.Receive(checked_port(port, Step.degree), where)
        return waits.wait_for("node.receive()", wait)

    def receive_any(
        self, where: Callable[[Any], object] | None = None
    ) -> Awaitable[tuple[int, Any]]:
        """As `receive`, from any port. It gives the port and the message."""
        return waits.wait_for("node.receive_any()", waits.Receive(None, where))

    def next_round(self) -> Awaitable[list[tuple[int, Any]]]:
        """In `async def run`: waits for the next round, and gives its ports and messages."""
        return waits.wait_for("node.next_round()", waits.NextRound())

    def elect(self) -> None:
        """This process is the leader. A decision may be repeated, but never changed."""
        self._step.act("follow", 0)

    def lose(self) -> None:
        """This process knows that it is not the leader. It may still `follow`."""
        self._step.act("lose")

    def follow(self, leader: Id | int) -> None:
        """This process has learnt the leader's id. Following its own is the same as elect()."""
        if isinstance(leader, Id):
            self._step.act("follow", handle_of(leader))
        elif type(leader) is int and 0 <= leader <= LARGEST_ID:
            self._step.act("follow-number", leader)
        else:
            raise TypeError(f"an id is needed here, or the `.value` of one, not {leader!r}")

    def require(self, condition: object, text: str) -> None:
        """An assertion: if it can be false, the verdict is the violation `property`."""
        if not condition and not self._step.has_failed_requirement:
            self._step.has_failed_requirement = True
            self._step.act("require", 0, text_to_show(text).encode(errors="replace"))

    def coin(self, sides: int) -> int:
        """A number from 0 to sides - 1."""
        return self._step.coin(_signed(sides))

    def alarm(self, round: int) -> None:
        """Synchronous only: run `tick` in that round, which may be this one."""
        waits.check_no_alarm()
        if operator.index(round) < 0:
            raise ValueError(f"alarm({round}): rounds count from 0")
        self._step.act("alarm", min(int(round), FAR_OFF_ROUND))

    def count(self, name: str, amount: int = 1) -> None:
        """Adds to a cost of the algorithm's own, which `--cost name` asks for."""
        if not isinstance(name, str):
            raise TypeError(f"count takes the cost's name first, not {name!r}")
        self._step.act("count", _signed(amount), name.encode(errors="replace"))

    def parameter(self, name: str, default: int) -> int:
        """The value given with `--set name=value`, or else the default."""
        return self._step.ask("parameter", _signed(default), str(name).encode(errors="replace"))


class AnonymousNode(Node):
    __slots__ = ()

    @property
    def id(self) -> Id:
        if not self._step.has_read_own_id:
            self._step.has_read_own_id = True
            self._step.act("own-id")
        return self._id
