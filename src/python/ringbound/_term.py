"""An integer such as "the phase plus 1", for which a proof answers every operation and test.

In all else it is an unknown integer: any other use ends the step.
"""

from __future__ import annotations

import struct
from typing import Any

from ._step import Step
from ._unknown import Unknown, refuse

# As abi::Operation numbers them.
_ARITHMETIC = "add sub mul floordiv mod pow lshift rshift and or xor".split()
_IS_EQUAL, _IS_LESS, _HASH = range(len(_ARITHMETIC), len(_ARITHMETIC) + 3)


class Term(Unknown):
    __slots__ = ("_name",)

    def __init__(self, name: int) -> None:
        super().__init__(None)
        self._name = name

    def __neg__(self) -> Any:
        return _calculate(_ARITHMETIC.index("sub"), 0, self)

    def __invert__(self) -> Any:
        return _calculate(_ARITHMETIC.index("sub"), -1, self)

    def __abs__(self) -> Any:
        return -self if _calculate(_IS_LESS, self, 0) else self

    def __hash__(self) -> Any:
        return _calculate(_HASH, self, 0)


def _packed(number: Any) -> int:
    if type(number) is Term:
        return 2 * number._name + 1
    if type(number) not in (int, bool):
        refuse(f"combines a value of type {type(number).__name__} with")
    if abs(number) >> 60:
        refuse("combines a huge number with")
    return 2 * int(number)


def _calculate(operation: int, first: Any, second: Any) -> Any:
    operands = struct.pack("=qq", _packed(first), _packed(second))
    result = Step.current.calculate(operation, operands)
    return Term(result >> 1) if result & 1 else result >> 1


def _define_arithmetic(name: str, operation: int) -> None:
    setattr(Term, f"__{name}__", lambda self, other: _calculate(operation, self, other))
    setattr(Term, f"__r{name}__", lambda self, other: _calculate(operation, other, self))


def _define_test(name: str, operation: int, is_turned: bool, answer: int) -> None:
    def method(self: Term, other: Any) -> Any:
        if not isinstance(other, (int, float, complex)):
            return NotImplemented
        first, second = (other, self) if is_turned else (self, other)
        return _calculate(operation, first, second) == answer

    setattr(Term, f"__{name}__", method)


for _operation, _name in enumerate(_ARITHMETIC):
    _define_arithmetic(_name, _operation)
_define_test("eq", _IS_EQUAL, False, 1)
_define_test("ne", _IS_EQUAL, False, 0)
_define_test("lt", _IS_LESS, False, 1)
_define_test("ge", _IS_LESS, False, 0)
_define_test("gt", _IS_LESS, True, 1)
_define_test("le", _IS_LESS, True, 0)
