"""Messages, and the ports that they pass through."""

from __future__ import annotations

import enum
from types import SimpleNamespace
from typing import Any


class Port(enum.IntEnum):
    """A ring's ports. On a graph a port is a plain number, and these equal the first two."""

    LEFT = 0
    RIGHT = 1

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def __bool__(self) -> bool:
        """So that `if self.port:` tells a port from None."""
        return True


LEFT = Port.LEFT
RIGHT = Port.RIGHT
SIDES = (LEFT, RIGHT)


def opposite(port: int) -> Any:
    other = 1 - checked_port(port, None)
    return SIDES[other] if type(port) is Port else other


def checked_port(port: Any, degree: int | None) -> int:
    """The port as a process with that degree calls it. A ring's has the degree None."""
    if type(port) is not Port and type(port) is not int or not 0 <= port < (degree or 2):
        advice = "use LEFT or RIGHT" if degree is None else f"use 0 to {degree - 1}"
        raise TypeError(f"{port!r} is no port; {advice}")
    if degree == 0:
        raise TypeError(f"{port!r} is no port; this process has none")
    return SIDES[port] if degree is None else int(port)


class Message(SimpleNamespace):
    """What `node.send(port, name=value, ...)` delivers: each keyword is an attribute."""

    def __getattr__(self, name: str) -> Any:
        fields = ", ".join(vars(self)) or "none"
        raise AttributeError(f"the message has no field '{name}'; its fields: {fields}")
