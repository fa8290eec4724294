from __future__ import annotations

import sys
from numbers import Real
from typing import NoReturn

from ._bridge import Handle, handle_of, number_of
from ._step import Step
from ._text import put_off

NO_NUMBER = "an id is no number: compare it with another id, or read its `.value`"


class Id(Handle):
    """A process's identifier. It can be copied and compared, but not made from a number."""

    __slots__ = ()

    def __init__(self, *arguments: NoReturn) -> None:
        raise TypeError("an id cannot be made; use node.id, or None for an id that is not known")

    @property
    def value(self) -> int:
        """The number behind the id. An algorithm that reads it is no longer comparison-based."""
        return Step.current.ask("value", handle_of(self))

    def __format__(self, specification: str) -> str:
        # Only some numbers are characters.
        number = self.value if specification.endswith("c") else number_for_text(self)
        text = format(number or 0, specification)
        return "<id>" if number is None else text

    def __repr__(self) -> str:
        return format(self)

    def __int__(self) -> int:
        """For `%d`, which only `seal` and `logging` are known to be making text with."""
        caller = sys._getframe(1)
        if not (put_off([], caller) or caller.f_globals.get("__name__") == "logging"):
            refuse_as_number()
        return number_for_text(self) or 0

    def __copy__(self) -> Id:
        return self

    def __deepcopy__(self, memo: object) -> Id:
        return self


def refuse_as_number(*operands: object) -> NoReturn:
    """A handler that caught this would go on where a number gives no error, so it is a fault."""
    Step.current.fail("exception", f"TypeError: {NO_NUMBER}")


for _operator in "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor".split():
    setattr(Id, f"__{_operator}__", refuse_as_number)
    setattr(Id, f"__r{_operator}__", refuse_as_number)
for _operator in "neg pos abs invert float index".split():
    setattr(Id, f"__{_operator}__", refuse_as_number)


def number_for_text(value: Id) -> int | None:
    """None if the id stands for many numbers. A read of its value then leaves the step, so no code
    sees what has been written in its place."""
    return number_of(value) if put_off([lambda: value.value], sys._getframe(1)) else value.value


# _bridge calls the rest.


def ask_less(first: int, second: int) -> bool:
    return Step.current.less(first, second)


def refuse_kept_id() -> NoReturn:
    Step.current.fail(
        "nondeterministic",
        "an id from another step was kept in a global or a class attribute; "
        "a process's state belongs in attributes that it sets on `self`",
    )


def check_comparison(other: object, is_equality: bool) -> None:
    """Of an id with something else. If it returns, the two are unequal."""
    if is_equality:
        if isinstance(other, Real) and not other < 0 and other < 2**64:
            refuse_as_number()
        return
    text = f"an id can be compared only with another id, not with {other!r}"
    if isinstance(other, Real):
        Step.current.fail("exception", f"TypeError: {text}; its number is its `.value`")
    raise TypeError(text)
