"""What a translated function returns in place of a coroutine or a generator of Python's own."""

from __future__ import annotations

import sys
from types import AsyncGeneratorType, FunctionType, GeneratorType
from typing import Any

from .._step import places_of
from .frames import FINISHED, Frame, Yield, cells_in, values_in
from .waits import Awaitable, Turn, refuse


class Coroutine(Awaitable):
    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def advance(self) -> bool:
        has_returned = self.frame.run()
        self.result = self.frame.result
        return has_returned


class _Answer(Awaitable):
    """What a `yield` gives or raises when its generator goes on."""

    def __init__(self, result: object, error: BaseException | None) -> None:
        self.result, self._error = result, error

    def advance(self) -> bool:
        if self._error is not None:
            raise self._error
        return True


class Suspended:
    """A generator of either kind."""

    _native: type

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._note_place()

    def _answer(self, result: object, error: BaseException | None) -> None:
        if self.frame.is_running or self.frame.awaited:
            raise ValueError("generator already executing")
        if self.frame.at > 0:
            self.frame.awaited = _Answer(result, error)
        elif error is not None:
            self.frame.at = FINISHED
            raise error
        elif self.frame.at == 0 and result is not None:
            raise TypeError("can't send non-None value to a just-started generator")

    def _run(self) -> Yield | None:
        frame = self.frame
        frame.result = None
        try:
            if frame.at == FINISHED or frame.run() or not isinstance(frame.awaited, Yield):
                return None
        finally:
            self._note_place()
        yielded, frame.awaited = frame.awaited, None
        return yielded

    def _note_place(self) -> None:
        """Python would run its `finally` when it is dropped, at a moment that is not known here."""
        frame = self.frame
        Turn.current.unfinished.pop(frame, None)
        if frame.at != FINISHED and frame.layout.places[frame.at].is_in_try:
            Turn.current.unfinished[frame] = None

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._native, name):
            refuse(f"an algorithm with `async def run` cannot use a generator's `{name}`")
        raise AttributeError(f"'{self._native.__name__}' object has no attribute '{name}'")


class Generator(Suspended):
    _native = GeneratorType

    def __iter__(self) -> Generator:
        return self

    def __next__(self) -> Any:
        return self._resume(None, None)

    def send(self, value: object) -> Any:
        return self._resume(value, None)

    def throw(self, error: Any, value: Any = None, traceback: object = None) -> Any:
        if isinstance(error, type):
            error = value if isinstance(value, error) else error(*[value][value is None :])
        return self._resume(None, error)

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")

    def _resume(self, result: object, error: BaseException | None) -> Any:
        self._answer(result, error)
        if yielded := self._run():
            return yielded.value
        raise StopIteration(*[self.frame.result][self.frame.result is None :])


class AsyncGenerator(Suspended):
    _native = AsyncGeneratorType

    def __aiter__(self) -> AsyncGenerator:
        return self

    def __anext__(self) -> NextItem:
        return NextItem(self, False)


class NextItem(Awaitable):
    def __init__(self, generator: AsyncGenerator, has_begun: bool) -> None:
        self.generator = generator
        self.has_begun = has_begun

    def advance(self) -> bool:
        if not self.has_begun:
            self.generator._answer(None, None)
            self.has_begun = True
        try:
            yielded = self.generator._run()
        except StopAsyncIteration as error:
            raise RuntimeError("async generator raised StopAsyncIteration") from error
        if self.generator.frame.at == FINISHED:
            raise StopAsyncIteration
        self.result = yielded and yielded.value
        return yielded is not None


KINDS: dict[str, Any] = {
    "coroutine": Coroutine,
    "generator": Generator,
    "async_generator": AsyncGenerator,
}


def make_frame(function: FunctionType, arguments: FunctionType) -> object:
    frame = Frame(function, dict(values_in(cells_in(arguments))))
    for name in frame.layout.captured:
        frame.values.pop(name, None)
    call = KINDS[frame.layout.kind](frame)
    if isinstance(call, Coroutine):
        call.expect_await(f"{frame.name}()", places_of(sys._getframe(1))[:-1])
    return call
