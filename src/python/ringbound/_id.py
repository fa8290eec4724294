from __future__ import annotations

from numbers import Real
from typing import NoReturn

from ._bridge import Handle, handle_of, number_of
from ._step import Step
from ._text import is_only_shown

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
        number = _number_to_show(self) if is_only_shown() else self.value
        return "<id>" if number is None else format(number, specification)

    def __repr__(self) -> str:
        return format(self)

    def __int__(self) -> int:
        """For `%d` in text that is only shown."""
        if not is_only_shown():
            refuse_as_number()
        return _number_to_show(self) or 0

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


def _number_to_show(value: Id) -> int | None:
    number = number_of(value)
    return None if Step.current.is_repeat else number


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
