"""An integer that a proof for every ring size leaves open.

Whatever a handler does with one, it must do all that it could do with any integer in its place, or
end the step. _blind_spots.py looks for the code that could get round that.
"""

from __future__ import annotations

import operator
import sys
from typing import Any, Callable, NoReturn, Optional

from ._step import Step
from ._text import put_off

Bound = Optional[int]

# A lower bound is kept only from 0 to this, so that there are few kinds of unknown integer.
LARGEST_BOUND = 3


class StandIn:
    """It passes for a value of the class that its `__class__` gives."""

    __slots__ = ()


class Unknown(StandIn):
    """Any integer that is at least `least`, or any at all if that is None."""

    __slots__ = ("_least",)

    def __init__(self, least: Bound) -> None:
        self._least = None if least is None or least < 0 else min(least, LARGEST_BOUND)
        Step.current.has_unknown = True

    @property  # type: ignore
    def __class__(self) -> type:
        """What `isinstance` and `match` go by."""
        return int

    def __getattr__(self, name: str) -> NoReturn:
        refuse(f"asks for `{name}` of")

    def __bool__(self) -> bool:
        return bool(operator.ne(self, 0))

    def __neg__(self) -> Unknown:
        return Unknown(None)

    def __invert__(self) -> Unknown:
        return Unknown(None)

    def __abs__(self) -> Unknown:
        return Unknown(self._least or 0)

    def __pos__(self, memo: object = None) -> Unknown:
        return self

    __copy__ = __deepcopy__ = __pos__

    def __format__(self, specification: str) -> str:
        # Any integer can be written in these ways, but only some as a character or a float.
        is_total = not specification.endswith(tuple("ceEfFgG%"))
        if not (is_total and put_off([_refuse_text], sys._getframe(1))):
            _refuse_text()
        format(0, specification)
        return "<number>"

    def __int__(self) -> int:
        """For `%d` in text that is only shown."""
        if not put_off([_needs_value], sys._getframe(1)):
            _needs_value()
        return 0

    def __repr__(self) -> str:
        return format(self)

    def __hash__(self) -> NoReturn:
        refuse("puts into a set, or looks up,")


def refuse(deed: str) -> NoReturn:
    Step.current.fail("exception", f"{deed} an integer that the proof leaves open")


def _refuse_text() -> NoReturn:
    refuse("makes text of")


def type_of(*arguments: Any, **keywords: Any) -> Any:
    """Stands for `type`, which asks no object."""
    if len(arguments) == 3:  # A new class belongs to the caller's module.
        module = {"__module__": sys._getframe(1).f_globals.get("__name__")}
        arguments = (*arguments[:2], {**module, **arguments[2]})
    kind = type(*arguments, **keywords)
    return arguments[0].__class__ if len(arguments) == 1 and issubclass(kind, StandIn) else kind


def least_of(number: Any) -> Bound:
    if type(number) not in (int, bool, Unknown):
        refuse(f"combines a value of type {type(number).__name__} with")
    least: Bound = number._least if type(number) is Unknown else int(number)
    return least


def _is_at_least(number: Any, bound: int) -> bool:
    least = least_of(number)
    return least is not None and least >= bound


def _comparison(compare: Callable[[int, int], bool]) -> Callable[[Unknown, Any], Any]:
    def method(self: Unknown, other: Any) -> Any:
        if not isinstance(other, (int, float, complex)):
            return NotImplemented
        known = least_of(other)
        if isinstance(other, Unknown) or known is None:
            return Step.current.test_unknown(0)
        if self._least is not None and self._least >= known:
            if compare(self._least, known) == compare(self._least + 1, known):
                return compare(self._least, known)
        return Step.current.test_unknown(min(abs(known), 2**62))

    return method


# Each of these gives a lower bound of the result, once it is sure that there is an integer result.


def _add(first: Any, second: Any) -> Bound:
    left, right = least_of(first), least_of(second)
    return None if left is None or right is None else left + right


def _sub(first: Any, second: Any) -> Bound:
    return None if type(second) is Unknown else _add(first, -second)


def _mul(first: Any, second: Any) -> Bound:
    left, right = least_of(first), least_of(second)
    return None if left is None or right is None or min(left, right) < 0 else left * right


def _mod(first: Any, second: Any) -> Bound:
    if type(second) is Unknown and not _is_at_least(second, 1):
        refuse("may divide by zero, in")
    if least_of(second) == 0:
        raise ZeroDivisionError("integer division or modulo by zero")
    return 0 if _is_at_least(second, 1) else None


def _floordiv(first: Any, second: Any) -> Bound:
    return 0 if _mod(first, second) == 0 and _is_at_least(first, 0) else None


def _rshift(first: Any, second: Any) -> Bound:
    if not _is_at_least(second, 0):
        refuse("may have a negative shift or exponent, with")
    return 0 if _is_at_least(first, 0) else None


def _pow(first: Any, second: Any) -> Bound:
    least = _rshift(first, second)
    return 1 if _is_at_least(first, 1) else least


def _bitwise(first: Any, second: Any) -> Bound:
    return 0 if _is_at_least(first, 0) and _is_at_least(second, 0) else None


def _define_arithmetic(name: str, bound: Callable[[Any, Any], Bound]) -> None:
    def result(first: Any, second: Any) -> Unknown:
        least_of(first), least_of(second)  # Both must be integers.
        return Unknown(bound(first, second))

    setattr(Unknown, f"__{name}__", result)
    setattr(Unknown, f"__r{name}__", lambda self, other: result(other, self))


def _needs_value(*operands: object) -> NoReturn:
    refuse("needs the value of")


_BOUNDS = {"add": _add, "sub": _sub, "mul": _mul, "mod": _mod, "floordiv": _floordiv}
_BOUNDS |= {"pow": _pow, "lshift": _pow, "rshift": _rshift}
_BOUNDS |= {"and": _bitwise, "or": _bitwise, "xor": _bitwise}
for _name, _bound in _BOUNDS.items():
    _define_arithmetic(_name, _bound)
for _name in "eq ne lt le gt ge".split():
    setattr(Unknown, f"__{_name}__", _comparison(getattr(operator, _name)))
for _name in "index float round trunc truediv rtruediv divmod rdivmod".split():
    setattr(Unknown, f"__{_name}__", _needs_value)
