"""The part of this package that is written in C++. Its source is in the folder `bridge`."""

from typing import Any, Callable, NoReturn

# A kind, a line of the user's file, a number and some bytes.
Item = tuple[str, int, int, bytes]

class Handle:
    """Compares and hashes as an id of the step that is running."""

    def __lt__(self, other: Handle) -> bool: ...
    def __le__(self, other: Handle) -> bool: ...
    def __gt__(self, other: Handle) -> bool: ...
    def __ge__(self, other: Handle) -> bool: ...

def serve(key: int, answer: Callable[[bytes], bytes], /) -> NoReturn:
    """Answers each request that comes through the memory that the tool shares."""

def ask(item: Item, /) -> int | None:
    """Sends a question or a notice, and returns the tool's answer."""

def begin(request: bytes, /) -> tuple[bool, bool, str, int, int]:
    """Begins a step, and returns is_repeat, is_anonymous, handler, port and degree or -1."""

def pack(items: list[Item], /) -> bytes:
    """The reply that ends a step."""

def arguments() -> tuple[Any, Any, Any]:
    """The step's own id, its process and its message, all made afresh."""

def store(value: object, name: str, /) -> bytes:
    """The pattern of `self`, a `message` or an `output`."""

def observe(identity_of_immutables: bool, order_of_fields: bool, /) -> None:
    """Says what patterns must keep."""

def handle_of(id: Handle, /) -> int: ...
def id_at(handle: int, number: int, /) -> Any:
    """The step's id with that handle. The next handle is given to a new id with that number."""

def number_of(id: Handle, /) -> int | None:
    """For text that only people read. It does not count as reading the id."""

def has_hashed_an_id() -> bool: ...
