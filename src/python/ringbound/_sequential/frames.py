"""One call of a translated function: where it stands and its variables. Its code calls the rest."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from enum import EnumMeta
from types import CellType, FunctionType
from typing import Any, Iterator, NamedTuple, cast

from .. import _text
from .._set_order import iterated
from .._step import Step
from .waits import Awaitable, Turn, refuse

MAKE_FRAME = "__frame__"
FINISHED = -1
MOST_NESTED = 50


class Place(NamedTuple):
    """The start of a function, or a wait in it."""

    line: int
    live: set[str]
    is_in_try: bool


class Layout(NamedTuple):
    kind: str
    variables: list[str]  # All that may have to be stored.
    captured: set[str]  # Those that nested functions share. They are in the function's closure.
    places: dict[int, Place]  # By block.


# By the file and the name of the function that has the blocks.
layouts: dict[tuple[str, str], Layout] = {}


def cells_in(function: FunctionType) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or ()))


def values_in(cells: dict[str, CellType]) -> Iterator[tuple[str, Any]]:
    for name, cell in cells.items():
        try:
            yield name, cell.cell_contents
        except ValueError:
            pass  # It is unbound.


class Yield(Awaitable):
    """A generator waits for its caller as a coroutine does for a message."""

    def __init__(self, value: object) -> None:
        self.value = value

    def advance(self) -> bool:
        return False


class Found:
    """Gives the attribute that was looked up before a wait."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, name if name == "__class__" else "value")


class Frame:
    def __init__(self, function: FunctionType, values: dict[str, Any], at: int = 0) -> None:
        code = function.__code__
        self.function = function
        self.name = code.co_name.partition("@")[0]
        self.layout = layouts[code.co_filename, code.co_name]
        self.values = values
        self.at = at
        self.awaited: Awaitable | None = None
        self.result: Any = None
        self.is_running = False
        self._turn = Turn.current

    @property
    def place(self) -> tuple[str, int]:
        return self.function.__code__.co_filename, self.layout.places[self.at].line

    def run(self) -> bool:
        """Up to the next wait that lasts. True means that it has returned, with `result`."""
        turn = Turn.current
        if self._turn is not turn:
            text = f"{self.name}() was called outside this step, and all processes would share it"
            Step.current.fail("nondeterministic", text)
        if turn.depth == MOST_NESTED:
            refuse(f"more than {MOST_NESTED} calls wait for each other; use a loop")
        turn.depth += 1
        self.is_running = True
        try:
            self.result = self.function(self)
        except StopIteration as error:
            kind = self.layout.kind.replace("_", " ")
            raise RuntimeError(f"{kind} raised StopIteration") from error
        except NameError:
            try:
                raise self.raise_again(self.caught())
            finally:
                self.has_raised_again()
        finally:
            turn.depth -= 1
            self.is_running = False
        return self.at == FINISHED

    # The rest is for translated code.

    def enter(self, variables: FunctionType) -> int:
        captured = self.layout.captured
        self._cells = {n: cell for n, cell in cells_in(variables).items() if n not in captured}
        for name in self.values.keys() & self._cells.keys():
            self._cells[name].cell_contents = self.values[name]
        at, self.at, self.values = self.at, FINISHED, {}
        return at

    def begin(self, awaited: object) -> None:
        if not isinstance(awaited, Awaitable):
            if hasattr(type(awaited), "__await__") or type(awaited).__name__ == "generator":
                refuse(
                    "only node.receive(), node.receive_any(), node.next_round() and the `async` "
                    "functions of your own files can be awaited; asyncio has no part in this"
                )
            raise TypeError(f"object {type(awaited).__name__} can't be used in 'await' expression")
        if awaited.is_awaited:
            raise RuntimeError("cannot reuse already awaited coroutine")
        awaited.is_awaited = True
        Turn.current.unawaited.pop(awaited, None)
        self.awaited = awaited

    def begin_yield(self, value: object) -> None:
        self.awaited = Yield(value)

    def waits(self, at: int) -> bool:
        awaited: Any = self.awaited
        self.awaited = None
        if awaited.advance():
            self.result = awaited.result
            return False
        live = self.layout.places[at].live
        self.values = {name: value for name, value in values_in(self._cells) if name in live}
        self.at, self.awaited = at, awaited
        return True

    def owner_of(self, owner: object, attribute: object) -> object:
        """Something that will still have this attribute after a wait."""
        is_container = type(owner) in (list, set, frozenset, dict, defaultdict, Counter, str)
        return owner if is_container or owner is Turn.current.node else Found(attribute)

    def iterator_of(self, iterable: Any) -> Any:
        if getattr(type(iterable), "__iter__", None) is EnumMeta.__iter__:
            return iter(tuple(iterable))  # Its own is a generator, which could not be stored.
        return iter(iterated(iterable))

    def takes_from(self, iterator: Any) -> bool:
        try:
            self.result = next(iterator)
        except StopIteration:
            return False
        return True

    def call_special(self, owner: object, name: str, *arguments: object) -> Any:
        return _special_method(owner, name)(*arguments)

    def enter_into(self, manager: object, prefix: str) -> Any:
        _special_method(manager, prefix + "exit")
        return self.call_special(manager, prefix + "enter")

    def exit_from(self, manager: object, prefix: str, error: BaseException | None = None) -> Any:
        details = (None,) * 3 if error is None else (type(error), error, error.__traceback__)
        return self.call_special(manager, prefix + "exit", *details)

    def ends_async_loop(self, error: BaseException) -> bool:
        return isinstance(error, StopAsyncIteration)

    def caught(self) -> BaseException:
        """A captured variable is no local after translation, so Python's error is put right."""
        error: Any = sys.exc_info()[1]
        if type(error) is NameError and "free variable '" in str(error):
            name, entry = str(error).split("'")[1], cast(Any, error.__traceback__)
            while entry.tb_next:
                entry = entry.tb_next
            if entry.tb_frame.f_code is self.function.__code__ and name in self.layout.captured:
                unbound = UnboundLocalError(f"local variable '{name}' has no value here")
                unbound.__context__ = error.__context__
                return unbound.with_traceback(error.__traceback__)
        return cast(BaseException, error)

    def named(self, error: BaseException) -> BaseException:
        """For `except ... as`, after which its text is more than shown."""
        _text.caught(error)
        return error

    def is_caught_by(self, error: BaseException, kinds: Any) -> bool:
        try:
            raise self.raise_again(error)
        except kinds:
            return True
        except BaseException:
            return False
        finally:
            self.has_raised_again()

    def raise_again(self, error: BaseException) -> BaseException:
        self._raised = error, error.__context__, error.__traceback__
        return error

    def has_raised_again(self) -> None:
        error, context, traceback = self._raised
        error.__context__, error.__traceback__ = context, traceback


def _special_method(owner: object, name: str) -> Any:
    """It is looked up in the class, as Python does it."""
    kind = type(owner)
    for base in kind.__mro__:
        if (method := vars(base).get(f"__{name}__")) is not None:
            return method.__get__(owner, kind) if hasattr(method, "__get__") else method
    old_error = "enter" in name or "exit" in name
    error = AttributeError if old_error and sys.version_info < (3, 11) else TypeError
    raise error(f"'{kind.__name__}' object has no __{name}__, which this statement needs")
