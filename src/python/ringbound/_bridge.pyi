"""The part of this package that is written in C++. Its source is in the folder `bridge`."""

from typing import Any

# A kind, a line of the user's file, a number and some bytes.
Item = tuple[str, int, int, bytes]

class Handle:
    """Compares and hashes as an id of the step that is running."""

    def __lt__(self, other: Handle) -> bool: ...
    def __le__(self, other: Handle) -> bool: ...
    def __gt__(self, other: Handle) -> bool: ...
    def __ge__(self, other: Handle) -> bool: ...

def connect(key: int, /) -> None:
    """Opens the memory that the tool shares."""

def ask(item: Item, /) -> int | None:
    """Sends a question or a notice, and returns the tool's answer."""

def reply(items: list[Item], /) -> tuple[bool, bool, str, bool]:
    """Ends a step, and returns the next: is_repeat, is_anonymous, handler and from_right."""

def arguments() -> tuple[Any, Any, Any]:
    """The step's own id, its process and its message, all made afresh."""

def store(value: object, name: str, /) -> bytes:
    """The pattern of `self`, a `message` or an `output`."""

def observe(identity_of_immutables: bool, order_of_fields: bool, /) -> None:
    """Says what patterns must keep."""

def handle_of(id: Handle, /) -> int: ...
def number_of(id: Handle, /) -> int | None:
    """For text that only people read. It does not count as reading the id."""

def has_hashed_an_id() -> bool: ...
def still_hold(listed: list[object], /) -> bool:
    """Whether dicts hold the very objects that follow each in the list, up to the list itself."""
