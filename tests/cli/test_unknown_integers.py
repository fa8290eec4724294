"""Python's unknown integer against real ones: it may do more than they do, but never less.

The search for a proof and its checker both compute with this class, so neither tests it.
"""

import itertools
import operator
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

# In place of the module that talks to the tool.
bridge = sys.modules["ringbound._bridge"] = Mock(Handle=object)
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src" / "python"))

from ringbound._step import Fault, Step  # noqa: E402
from ringbound._unknown import Unknown, least_of  # noqa: E402

BOUNDS = [None, 0, 1, 2, 3]
NUMBERS = [*range(-4, 7), 30, True, False]
ARITHMETIC = "add sub mul floordiv mod pow lshift rshift and_ or_ xor truediv".split()


def results(function, *bounds):
    """All that the function gives for operands that are numbers, or unknown if in a list."""
    found = []
    for answer in (0, 1):
        bridge.ask = lambda question: answer
        Step(False)
        found.append(function(*(Unknown(x[0]) if type(x) is list else x for x in bounds)))
    return found


def instances(operand):
    if type(operand) is not list:
        return [operand]
    return [x for x in NUMBERS if type(x) is int and (operand[0] is None or x >= operand[0])]


def covers(result, real):
    if type(result) is not Unknown:
        return type(result) is type(real) and result == real
    return type(real) is int and (least_of(result) is None or real >= least_of(result))


def check(function, *operands):
    """Returns whether the operation was followed, and not given up."""
    try:
        found = results(function, *operands)
    except (Fault, ZeroDivisionError):
        return False
    for reals in itertools.product(*map(instances, operands)):
        assert any(covers(result, function(*reals)) for result in found), (operands, reals)
    return True


@pytest.mark.parametrize("name", ARITHMETIC + "eq ne lt le gt ge".split())
def test_an_operator_covers_every_real_result(name):
    unknowns = [[bound] for bound in BOUNDS]
    pairs = itertools.product(unknowns + NUMBERS + [2.5, 30.0, 30 + 0j], repeat=2)
    followed = [check(getattr(operator, name), *pair) for pair in pairs if list in map(type, pair)]
    assert any(followed) == (name != "truediv")


@pytest.mark.parametrize(
    "function",
    [abs, bool, operator.neg, operator.pos, operator.invert]
    + [lambda x: isinstance(x, int), lambda x: x == "3", lambda x: max(x, 2)],
)
def test_a_function_of_one_covers_every_real_result(function):
    for bound in BOUNDS:
        assert check(function, [bound])


def test_two_results_are_never_taken_for_one():
    assert set(results(lambda x: (x % 30, 0) == (x, 0), [3])) == {True, False}


@pytest.mark.parametrize(
    "use",
    [int, float, hash, range, round, chr]
    + [lambda x: [0] * x, lambda x: [0][x], lambda x: x.real, lambda x: f"{x:c}"],
)
def test_a_use_that_needs_the_value_ends_the_step(use):
    with pytest.raises(Fault):
        results(use, [3])
    assert Step.current.fault
