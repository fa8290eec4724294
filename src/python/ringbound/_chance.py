"""Refuses a call for chance or for the time, at the line that makes it."""

from __future__ import annotations

import functools
import sys
from types import FrameType, ModuleType
from typing import Any, Callable

from ._id import Id, number_for_text
from ._printers import note_originals
from ._set_order import has_fixed_hash, hashed_parts
from ._step import Fault, Step, places_of, user_files
from ._text import put_off

_CHANCE = "draws a random number; use node.coin(k), whose outcomes can all be tried"
_TIME = "reads the clock; a process has none, but for node.round in the synchronous model"
_ACCIDENT = "gives another number in each run of Python"
_SECRETS = "choice randbelow randbits token_bytes token_hex token_urlsafe"

# These use the clock or chance for purposes of their own.
_LIBRARIES = set("importlib logging subprocess threading queue concurrent tempfile".split())

# The guarded functions. Their results may be shown.
sources: set[Any] = set()


def _check_call(name: str, deed: str) -> None:
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_filename not in user_files:
        module = str(frame.f_globals.get("__name__")).partition(".")[0]
        if module in _LIBRARIES or module.startswith("_frozen_importlib"):
            return
        frame = frame.f_back
    fault = Fault("nondeterministic", f"{name}() {deed}")
    fault.places = places_of(frame)

    def refuse() -> None:
        Step.current.fault = Step.current.fault or fault
        raise Step.current.fault

    if frame and not put_off([refuse], sys._getframe()):
        refuse()


def _guard(
    owner: Any, names: str, deed: str, is_harmless: Callable[..., bool] | None = None
) -> None:
    def guarded(name: str, function: Any) -> Any:
        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if not (is_harmless and is_harmless(*arguments, **keywords)):
                _check_call(name, deed)
            return function(*arguments, **keywords)

        sources.add(call)
        return call

    for name in names.split():
        if hasattr(owner, name):
            setattr(owner, name, guarded(f"{owner.__name__}.{name}", getattr(owner, name)))


def _guard_time(time: ModuleType) -> None:
    for clock in "time monotonic perf_counter process_time thread_time clock_gettime".split():
        _guard(time, f"{clock} {clock}_ns", _TIME)
    _guard(time, "localtime gmtime ctime asctime", _TIME, lambda when=None: when is not None)
    _guard(time, "strftime", _TIME, lambda form, when=None: when is not None)


def _guard_os(os: ModuleType) -> None:
    _guard(os, "urandom getrandom", _CHANCE)
    _guard(os, "times", _TIME)
    _guard(os, "getpid getppid", _ACCIDENT)


def _guard_generator(module: Any, names: list[str]) -> None:
    """After a seed, the rest of that step's numbers are a function of the seed."""

    def note_seed(*arguments: object, **keywords: object) -> bool:
        given = [*arguments, *keywords.values(), None]
        others = tuple(name for name in Step.current.seeded_generators if name != module.__name__)
        Step.current.seeded_generators = others if given[0] is None else (*others, module.__name__)
        return given[0] is not None

    draws = " ".join(name for name in names if name.islower() and name != "seed")
    _guard(
        module, draws, _CHANCE, lambda *_, **__: module.__name__ in Step.current.seeded_generators
    )
    _guard(module, "seed", _CHANCE, note_seed)


def _guard_random(random: Any) -> None:
    _guard_generator(random, random.__all__)
    _guard(random.Random, "seed", _CHANCE, lambda self, a=None, version=2: a is not None)
    _guard(random.SystemRandom, "random getrandbits randbytes", _CHANCE)


def _guard_datetime(module: Any) -> None:
    # These classes cannot be changed, so subclasses take their places.
    for name in ("date", "datetime"):
        original = getattr(module, name)
        guarded = type(name, (original,), {"__module__": "datetime", "__slots__": ()})
        _guard(guarded, "now utcnow today", _TIME)
        setattr(module, name, guarded)


# What to do to each of these modules once it is imported.
GUARDS: dict[str, Callable[[Any], None]] = {
    "time": _guard_time,
    "os": _guard_os,
    "random": _guard_random,
    "datetime": _guard_datetime,
    "logging": note_originals,
    "pprint": note_originals,
    "secrets": lambda secrets: _guard(secrets, _SECRETS, _CHANCE),
    "uuid": lambda uuid: _guard(uuid, "uuid1 uuid4", _CHANCE),
    "numpy.random": lambda random: _guard_generator(random, random.mtrand.__all__),
}


def checked_id(value: object) -> int:
    _check_call("id", f"{_ACCIDENT}; a process's id is node.id")
    return id(value)


def checked_hash(value: object) -> int:
    if sys._getframe(1).f_code.co_name == "__hash__":
        return hash(value)
    if not has_fixed_hash(value):
        _check_call("hash", _ACCIDENT)
    return hash(_with_numbers(value))


def _with_numbers(value: object) -> object:
    if (parts := hashed_parts(value)) is not None:
        return (tuple if isinstance(parts, tuple) else frozenset)(map(_with_numbers, parts))
    return number_for_text(value) or 0 if type(value) is Id else value
