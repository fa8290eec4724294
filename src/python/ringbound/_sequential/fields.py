"""A waiting process as plain fields, beside its attributes, and back again.

| `best`, `helper.best` | each live local, under its own name if that is free |
| `@waits` | the `line`, any other `file`, and what it waits `for`. Its label has the whole place |
| `@held` | the ports and messages that are held, if there are any |
"""

from __future__ import annotations

import itertools
import os
from typing import Any, Iterator, NamedTuple

from .._step import Step
from .calls import Coroutine, NextItem
from .frames import Frame, cells_in, values_in
from .keeping import Keeper, assemble
from .waits import Awaitable, NextRound, Turn

WAITS, HELD, HALTED = "@waits", "@held", "@halted"
# What a label says of each variable. Any other letter says which of its names the field has.
_ABSENT, _SELF, _NODE, _FIRST_NAME = "-", "+", "=", "A"


class Waits:
    def __init__(self, label: str, shown: dict[str, Any]) -> None:
        self.label = label
        self.shown = shown


class Stack(NamedTuple):
    frames: list[Frame]  # `run` first, and then each coroutine that the one before awaits.
    awaited: Awaitable

    @staticmethod
    def of(root: Frame) -> Stack:
        frames: list[Any] = [root]
        while isinstance(frames[-1].awaited, Coroutine):
            frames.append(frames[-1].awaited.frame)
        return Stack(frames, frames[-1].awaited)

    def innermost(self) -> tuple[Frame, Any]:
        """It looks into async generators too."""
        if not isinstance(self.awaited, NextItem):
            return self.frames[-1], self.awaited
        return Stack.of(self.awaited.generator.frame).innermost()


def _names_for(frame: Frame, variable: str) -> Iterator[str]:
    yield variable
    yield from (f"{frame.name}.{variable}" + "'" * count for count in itertools.count())


def as_fields(stack: Stack, process: object, keeper: Keeper) -> dict[str, Any]:
    fields: dict[str, Any] = {}

    def is_free(name: str) -> bool:
        is_special = hasattr(getattr(type(process), name, None), "__set__") or name[:2] == "__"
        return not (is_special or name in fields or name in vars(process))

    def letter_for(frame: Frame, variable: str, value: object) -> str:
        if value is process or value is Turn.current.node:
            return _SELF if value is process else _NODE
        count, name = next(x for x in enumerate(_names_for(frame, variable)) if is_free(x[1]))
        fields[name] = value
        return chr(ord(_FIRST_NAME) + count)

    functions = [keeper.parts_of_function(f.function, i) for i, f in enumerate(stack.frames)]
    labels = []
    for depth, (frame, (label, parts)) in enumerate(zip(stack.frames, functions)):
        values, live = dict(frame.values), frame.layout.places[frame.at].live
        for name, value in values_in(cells_in(frame.function)):
            if name in frame.layout.captured and (name in live or (depth, name) in keeper.linked):
                values[name] = value
        letters = "".join(
            letter_for(frame, name, values[name]) if name in values else _ABSENT
            for name in frame.layout.variables
        )
        labels.append(f"{frame.at} {letters} {len(parts)} {label.partition(' ')[2]}")
    label, parts = keeper.parts_of_wait(stack.awaited)
    shown = _shown(*stack.innermost())
    if parts := [*(part for _, each in functions for part in each), *parts]:
        shown["with"] = parts
    fields[WAITS] = Waits("\n".join([*labels, label]), shown)
    return fields


def _shown(frame: Frame, awaited: Any) -> dict[str, Any]:
    path, line = frame.place
    # The line is text, or a proof could take it for a counter and leave it open.
    shown = {"line": str(line)} | ({} if path == Step.path else {"file": os.path.basename(path)})
    if isinstance(awaited, NextRound):
        return shown | {"for": "round"}
    port = "any" if awaited.wanted_port is None else str(awaited.wanted_port)
    return shown | {"for": port} | ({"only": "where"} if awaited.where else {})


def take_frames(process: object) -> Frame:
    """Leaves the process with only its attributes, and returns the frame of `run`."""
    fields, turn = vars(process), Turn.current
    waits = fields.pop(WAITS)
    *labels, last_label = waits.label.split("\n")
    parts = list(waits.shown.get("with", ()))
    frames = []
    for label in labels:
        at, letters, count, function = label.split(" ", 3)
        frame = Frame(assemble(f"function {function}", parts[: int(count)]), {}, int(at))
        del parts[: int(count)]
        cells = cells_in(frame.function)
        for variable, letter in zip(frame.layout.variables, letters):
            if letter == _ABSENT:
                continue
            if letter in (_SELF, _NODE):
                value = process if letter == _SELF else turn.node
            else:
                names = _names_for(frame, variable)
                skipped = ord(letter) - ord(_FIRST_NAME)
                value = fields.pop(next(itertools.islice(names, skipped, None)))
            if variable in frame.layout.captured:
                cells[variable].cell_contents = value
            else:
                frame.values[variable] = value
        frames.append(frame)
    for frame, inner in zip(frames, frames[1:]):
        frame.awaited = Coroutine(inner)
    frames[-1].awaited = assemble(last_label, parts)
    return frames[0]
