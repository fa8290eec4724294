"""Keeps functools.cache from carrying anything but constants from one step to the next."""

from __future__ import annotations

import contextlib
import enum
import functools
from typing import Any, Callable, Iterator

from ._algorithm import Algorithm
from ._hidden_state import watch
from ._id import Id
from ._node import Node
from ._step import Step, user_files
from ._types import attributes_of, is_immutable
from ._values import constant_names

_real_lru_cache: Any = functools.lru_cache
# The caches that hold something of the step that is running, such as an id. The next clears them.
tied_to_step: set[Any] = set()


def guard_caches() -> None:
    setattr(functools, "lru_cache", _lru_cache)  # functools.cache calls it too.


def _lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize, typed)


def _cached(function: Callable[..., Any], maxsize: int | None, typed: bool) -> Any:
    if getattr(getattr(function, "__code__", None), "co_filename", None) not in user_files:
        return _real_lru_cache(maxsize, typed)(function)

    @functools.wraps(function)
    def compute(*arguments: Any, **keywords: Any) -> Any:
        processes = [x for x in (*arguments, *keywords.values()) if isinstance(x, Algorithm)]
        is_outermost = processes and "__getattribute__" not in vars(Algorithm)
        with _fields_refused(function, processes) if is_outermost else contextlib.nullcontext():
            result = function(*arguments, **keywords)
        if not _outlives_step((*arguments, *keywords.values())):
            tied_to_step.add(cache)
        elif type(result) not in (int, str):
            watch.add(result, f"what {function.__name__}() has cached")
        return result

    cache = _real_lru_cache(maxsize, typed)(compute)
    return cache


@contextlib.contextmanager
def _fields_refused(function: Callable[..., Any], processes: list[Any]) -> Iterator[None]:
    """Plain Python would go on giving the result that it cached before a field changed."""
    fields = {id(process): {*attributes_of(process), "__dict__"} for process in processes}

    def read(process: Algorithm, name: str) -> Any:
        if name in fields.get(id(process), ()):
            Step.current.fail(
                "nondeterministic",
                f"{function.__name__}() is cached but reads the field `{name}`, so its result "
                "would go stale; pass the field's value as an argument",
            )
        return object.__getattribute__(process, name)

    setattr(Algorithm, "__getattribute__", read)
    try:
        yield
    finally:
        delattr(Algorithm, "__getattribute__")


def _outlives_step(key: Any) -> bool:
    if isinstance(key, (int, float, str, enum.Enum, type(None))) or id(key) in constant_names:
        return True
    if isinstance(key, (Id, Node)) or not is_immutable(key.__class__):
        return False
    parts = key if isinstance(key, (tuple, frozenset)) else attributes_of(key).values()
    return all(map(_outlives_step, parts))
