"""An id whose value the tool has left open, as a task sees it.

It can be compared with another, and each comparison is noted like any other reading. Whatever else
a number could do is noted too, and the tool then starts again with numbers."""

from __future__ import annotations

from typing import Any, Callable, NoReturn

from ._task_readings import READ, reading_number

MOST_SYMBOLS = 32
# The order by which the running request's comparisons are answered.
RANKS: list[int] = []
NEEDS_NUMBERS = [False]


class NeedsNumbers(BaseException):
    pass


def _need_numbers(*_: Any) -> NoReturn:
    NEEDS_NUMBERS[0] = True  # The task may catch what is raised.
    raise NeedsNumbers


def _less(first: Any, second: Any) -> bool:
    if type(first) is not Symbol or type(second) is not Symbol or not RANKS:
        _need_numbers()
    if first is second:
        return False
    one, other = _position_of(first), _position_of(second)
    pair = one * MOST_SYMBOLS + other if one < other else other * MOST_SYMBOLS + one
    READ[reading_number(pair, "comparison")] = None
    return RANKS[one] < RANKS[other]


class Symbol:
    """There is one for each position."""

    __slots__ = ("position",)

    def __eq__(self, other: object) -> bool:
        if type(other) is not Symbol and type(other) is not str and other is not None:
            _need_numbers()
        return self is other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return _less(self, other)

    def __gt__(self, other: Any) -> bool:
        return _less(other, self)

    def __le__(self, other: Any) -> bool:
        return not _less(other, self)

    def __ge__(self, other: Any) -> bool:
        return not _less(self, other)


_position_of: Callable[[Symbol], int] = vars(Symbol)["position"].__get__
SYMBOLS = [Symbol() for _ in range(MOST_SYMBOLS)]
for _position, _symbol in enumerate(SYMBOLS):
    setattr(_symbol, "position", _position)

# isinstance() reaches __getattribute__ too.
_OPERATIONS = set(vars(int)) - {"__new__", *vars(Symbol)}
for _name in *_OPERATIONS, "__getattribute__", "__hash__", "__str__":
    setattr(Symbol, _name, _need_numbers)
Symbol.__name__ = "int"  # For the text of an error that a number would cause too.


def symbol_from(text: str) -> Symbol:
    """The tool writes the symbol of position 3 as 3.0."""
    return SYMBOLS[int(float(text))]
