"""Text that is made of an id, a counter or the clock, for as long as it may be only shown.

Making such text is a *read*: it asks for the id's value, or ends the step. The read is put off
while the text is `Sealed`, and made as soon as it is opened. A printer drops the reads instead.
docs/python-text.md has the argument.
"""

from __future__ import annotations

import operator
import sys
from types import FrameType
from typing import Any, Callable, Iterable, Mapping, Sequence

from ._step import user_files

Read = Callable[[], object]

# Called by `seal`, the code of these modules does nothing with text but pass it on.
_PASSING_MODULES = set(
    """collections dataclasses enum reprlib logging pprint random secrets uuid datetime
    ringbound._id ringbound._unknown ringbound._chance ringbound._collection""".split()
)
_TEXT_METHODS = {"__repr__", "__str__", "__format__"}


class Sealed:
    """A value with its reads. The user's code meets one only by looking into a frame or at an
    exception that it has not named, and then each use opens it."""

    __slots__ = ("value", "reads")

    def __init__(self, value: Any, reads: list[Read]) -> None:
        self.value = value
        self.reads = reads

    def __str__(self) -> str:
        return str(self.value if put_off(self.reads, sys._getframe(1)) else opened(self))

    def __repr__(self) -> str:
        return repr(self.value if put_off(self.reads, sys._getframe(1)) else opened(self))

    def __getattr__(self, name: str) -> Any:
        return getattr(opened(self), name)

    @property  # type: ignore
    def __class__(self) -> type:
        return type(opened(self))


def _opening(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: operation(*map(opened, operands))


for _name in "eq ne lt le gt ge add mul mod contains getitem".split():
    setattr(Sealed, f"__{_name}__", _opening(getattr(operator, _name)))
_CONVERSIONS: list[Any] = [len, iter, hash, bool, int, float, format]
for _function in _CONVERSIONS:
    setattr(Sealed, f"__{_function.__name__}__", _opening(_function))
setattr(Sealed, "__radd__", _opening(lambda right, left: left + right))


def opened(value: Any) -> Any:
    if type(value) is not Sealed:
        return value
    for read in value.reads:
        read()
    return value.value


def inside(value: Any) -> Any:
    return value.value if type(value) is Sealed else value


def reads_of(values: Iterable[Any]) -> list[Read]:
    found = (read for value in values if type(value) is Sealed for read in value.reads)
    return list(dict.fromkeys(found))


def seal(
    function: Any,
    arguments: Sequence[Any],
    keywords: Mapping[str, Any],
    reads: list[Read],
    expected: Any = (),
) -> Any:
    """Calls a function that is known to do nothing with text but make its result of it, or show
    it. The reads that it puts off are added to those given. After an `expected` exception they
    are the caller's to make."""
    try:
        value = function(*arguments, **keywords)
    except expected:
        raise
    except BaseException:
        opened(Sealed(None, reads))  # The exception may hold the text, or be caused by it.
        raise
    return Sealed(value, reads) if reads else value


def sealed_call(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    reads = reads_of((*arguments, *keywords.values()))
    if not reads:
        return seal(function, arguments, keywords, reads)
    keywords = {name: inside(value) for name, value in keywords.items()}
    return seal(function, list(map(inside, arguments)), keywords, reads)


def text_to_show(value: object) -> str:
    return str(inside(sealed_call(str, value)))


def put_off(reads: list[Read], frame: FrameType | None) -> bool:
    """Hands the reads to `seal`, if nothing between it and this frame could keep the text."""
    while frame and frame.f_code is not seal.__code__:
        if not _passes_text_on(frame):
            return False
        frame = frame.f_back
    if frame:
        frame.f_locals["reads"].extend(reads)
    return frame is not None


def _passes_text_on(frame: FrameType) -> bool:
    code = frame.f_code
    if (code.co_filename, code.co_name) == ("<string>", "__repr__") and frame.f_back:
        # A dataclass's method is compiled in the user's module, and called by a library's wrapper.
        return frame.f_back.f_globals.get("__name__") in ("dataclasses", "reprlib")
    return (
        code.co_filename not in user_files and frame.f_globals.get("__name__") in _PASSING_MODULES
    )


# The rewritten code calls the rest.


def returned(value: Any) -> Any:
    """A result stays sealed if `seal` has called this very function, or has asked for a text."""
    if type(value) is not Sealed:
        return value
    frame = sys._getframe(1)
    caller = frame.f_back
    may_pass = type(value.value) is str and frame.f_code.co_name in _TEXT_METHODS
    if not may_pass and caller and caller.f_code is seal.__code__:
        may_pass = getattr(caller.f_locals["function"], "__code__", None) is frame.f_code
    return value.value if may_pass and put_off(value.reads, caller) else opened(value)


def yielded(value: Any) -> Any:
    """An item of a generator expression stays sealed if `seal` is making a list of them."""
    if type(value) is not Sealed:
        return value
    caller = sys._getframe(2)
    is_listed = caller.f_code is seal.__code__ and caller.f_locals["function"] is list
    return value.value if is_listed and put_off(value.reads, caller) else opened(value)


def gathered(items: Any) -> Any:
    """Seals a new list or tuple as a whole, in place of its items."""
    if type(items) not in (list, tuple) or Sealed not in map(type, items):
        return items
    return Sealed(type(items)(map(inside, items)), reads_of(items))


def caught(error: BaseException) -> None:
    if Sealed in map(type, error.args):
        error.args = tuple(map(opened, error.args))
