"""Messages, and the ports that they pass through."""

from __future__ import annotations

import enum
from types import SimpleNamespace
from typing import Any


class Port(enum.Enum):
    LEFT = "left"
    RIGHT = "right"

    def __str__(self) -> str:
        return self.value


LEFT = Port.LEFT
RIGHT = Port.RIGHT


def opposite(port: Port) -> Port:
    return LEFT if checked_port(port) is RIGHT else RIGHT


def checked_port(port: object) -> Port:
    if type(port) is not Port:
        raise TypeError(f"{port!r} is no port; use LEFT or RIGHT")
    return port


class Message(SimpleNamespace):
    """What `node.send(port, name=value, ...)` delivers: each keyword is an attribute."""

    def __getattr__(self, name: str) -> Any:
        fields = ", ".join(vars(self)) or "none"
        raise AttributeError(f"the message has no field '{name}'; its fields: {fields}")
