"""Notices a change to anything that outlives a step: globals, class attributes, default arguments,
closures and all that they hold.

Every such object is found when its module has been loaded, and compared with a copy after each
step. The same walk lists the constants that a field can refer to.
"""

from __future__ import annotations

import array
import collections
import copy
import enum
import functools
import sys
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, Callable, Iterable

from ._id import Id
from ._step import Step, user_files
from ._types import attributes_of, slots_of
from ._values import constant_names, constants

ADVICE = (
    "which all processes share; a process's state belongs in attributes that it sets on `self`, "
    "and a cache in functools.cache"
)

_SEQUENCES = (list, collections.deque, bytearray, array.array)
# The instances of other libraries' classes, such as loggers, may change as they like.
_CONTAINER_MODULES = {"types", "collections", "queue", "argparse", "ringbound._message"}

user_modules: set[str] = set()
_iterators: dict[int, str] = {}


class Watch:
    is_on = True

    def __init__(self) -> None:
        self._seen: dict[int, object] = {}
        # One comparison of `_live` with `_copies` checks nearly everything, at the speed of C.
        self._live: list[Any] = []
        self._copies: list[Any] = []
        self._owners: list[tuple[str, Any]] = []
        self._probes: list[list[Any]] = []  # A name, a function, and what it gave.

    def add(self, root: object, name: str, key: str | None = None) -> None:
        """With a key, all that the root holds is listed as constants too."""
        pending = collections.deque([(name, root)])
        count = 0
        while pending:
            name, value = pending.popleft()
            if value is None or type(value) in (bool, float, Id) or id(value) in self._seen:
                continue
            self._seen[id(value)] = value
            if key is not None:
                count += 1
                constants[f"{key}{count}"] = value
                constant_names[id(value)] = f"{key}{count}", name
            if type(value) not in (int, str):
                pending += self._watch(name, value)

    def change(self) -> str | None:
        """The name of something that is not as it was."""
        for name, probe, before in self._probes:
            if probe() != before:
                return str(name)
        try:
            if self._live == self._copies:
                return None
        except BaseException:
            pass  # A new value has refused the comparison.
        for (name, owner), live, before in zip(self._owners, self._live, self._copies):
            if found := _difference(name, owner, live, before):
                return found
        self._copy_all()
        return None

    def undo(self) -> None:
        """Puts back what can be put back, and takes the rest as it is now."""
        for (name, owner), live, before in zip(self._owners, self._live, self._copies):
            if _difference(name, owner, live, before):
                _restore(owner, live, before)
        self.accept()

    def accept(self) -> None:
        self._copy_all()
        for entry in self._probes:
            entry[2] = entry[1]()

    def _watch(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        """Yields the value's parts, with their names."""
        if isinstance(value, (dict, set, CellType, *_SEQUENCES)):
            self._keep(name, None, value)
        elif isinstance(value, Iterator) and not hasattr(value, "write"):
            _iterators[id(value)] = name
        elif type(value).__module__ == "random" and type(value).__name__ == "Random":
            self._probe(name, getattr(value, "getstate"))
        elif type(value).__module__ == "numpy" and hasattr(value, "tobytes"):
            self._probe(name, value.tobytes)
        yield from ((name, part) for part in _parts_of(value))
        if not _is_users(value):
            return
        if isinstance(value, FunctionType):
            yield from ((f"a default argument of {name}", part) for part in _defaults_of(value))
            yield from zip(value.__code__.co_freevars, value.__closure__ or ())
        if hasattr(value, "__dict__"):
            self._keep(name, value, vars(value))
        attributes = vars(value) if isinstance(value, _WITHOUT_SLOTS) else attributes_of(value)
        if not isinstance(value, _WITHOUT_SLOTS) and slots_of(value.__class__):
            self._probe(name, lambda: list(map(id, attributes_of(value).values())))
        for attribute, part in list(attributes.items()):
            if not _is_pythons_own(value, attribute) or callable(part):
                yield _joined(name, attribute), part

    def _keep(self, name: str, owner: object, live: object) -> None:
        self._owners.append((name, owner))
        self._live.append(live)
        self._copies.append(_copy(live))

    def _copy_all(self) -> None:
        self._copies = list(map(_copy, self._live))

    def _probe(self, name: str, probe: Callable[[], object]) -> None:
        self._probes.append([name, probe, probe()])


watch = Watch()
_WITHOUT_SLOTS = (type, ModuleType, FunctionType)


def check_iterator(value: object) -> None:
    """An iterator cannot be copied, so it is caught where it is used."""
    if id(value) in _iterators and watch.is_on:
        Step.current.fail("nondeterministic", f"uses up `{_iterators[id(value)]}`, {ADVICE}")


def has_iterators() -> bool:
    """Whether something outlives a step whose change the watch cannot see."""
    return bool(_iterators)


def _is_users(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in user_modules or value is sys.modules["builtins"]
    if isinstance(value, FunctionType):
        return value.__code__.co_filename in user_files
    if isinstance(value, type):
        return value.__module__ in user_modules or value.__module__ == "ringbound._algorithm"
    return type(value).__module__ in user_modules or type(value).__module__ in _CONTAINER_MODULES


def _parts_of(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, (list, tuple, set, frozenset, collections.deque)):
        return value
    if isinstance(value, CellType):
        return _contents(value)
    if isinstance(value, CodeType):
        return value.co_consts
    if isinstance(value, type):
        return value.__bases__
    if isinstance(value, FunctionType) and _is_users(value):
        return [value.__code__]
    if isinstance(value, (staticmethod, classmethod)):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, (functools.partial, functools.cached_property)):
        return [value.func, getattr(value, "args", None), getattr(value, "keywords", None)]
    if isinstance(value, (MethodType, type(len), type([].__len__))):
        return [getattr(value, part, None) for part in ("__self__", "__func__")]
    if isinstance(value, FunctionType):
        # A dataclass's __init__ holds its defaults, and a decorator the function that it wraps.
        is_generated = value.__code__.co_filename.startswith("<string")
        return [vars(value).get("__wrapped__"), *(_defaults_of(value) if is_generated else ())]
    return [value.__wrapped__] if isinstance(value, functools._lru_cache_wrapper) else []


def _defaults_of(function: FunctionType) -> list[Any]:
    return [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]


def _contents(cell: CellType) -> list[Any]:
    try:
        return [cell.cell_contents]
    except ValueError:
        return []


def _is_pythons_own(owner: object, name: str) -> bool:
    """Such as `__warningregistry__`, or the combinations that an enum.Flag has seen."""
    is_of_enum = isinstance(owner, (enum.Enum, enum.EnumMeta)) and name[:1] == name[-1:] == "_"
    return is_of_enum or name[:2] == name[-2:] == "__"


def _joined(name: str, attribute: str) -> str:
    return f"{name}.{attribute}" if name else attribute


def _copy(live: Any) -> Any:
    if isinstance(live, CellType):
        return CellType(*_contents(live))
    if isinstance(live, collections.OrderedDict):
        return collections.OrderedDict(live)
    if isinstance(live, (list, set)):
        return list(live) if isinstance(live, list) else set(live)
    return copy.copy(live) if isinstance(live, _SEQUENCES) else dict(live)


def _difference(name: str, owner: object, live: Any, before: Any) -> str | None:
    """Goes by identity, so that no `__eq__` runs."""
    if owner is not None:
        for attribute in [*live, *before]:
            now = live.get(attribute, ...)
            is_import = isinstance(now, ModuleType)
            if now is not before.get(attribute, ...) and not is_import:
                if not _is_pythons_own(owner, attribute):
                    return _joined(name, attribute)
        return None
    if isinstance(live, (bytearray, array.array)):
        return None if live == before else name
    arrange: Any = set if isinstance(live, set) else list
    now, then = (arrange(map(id, _parts_of(container))) for container in (live, before))
    return None if now == then else name


def _restore(owner: object, live: Any, before: Any) -> None:
    if isinstance(owner, type):
        for attribute in set(live) - set(before):
            delattr(owner, attribute)
        for attribute, value in before.items():
            if live.get(attribute, ...) is not value:
                setattr(owner, attribute, value)
    elif isinstance(live, CellType):
        for value in _contents(before):
            live.cell_contents = value
    elif isinstance(live, (dict, set)):
        live.clear()
        live.update(before)
    else:
        while live:
            live.pop()
        live.extend(before)
