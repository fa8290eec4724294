"""The handlers of an algorithm that has `async def run`: each resumes it until it has to wait."""

from __future__ import annotations

from typing import Any, Callable

from .._node import Node
from .._types import Unstorable, attributes_of
from .calls import Coroutine
from .fields import HALTED, HELD, WAITS, Stack, Waits, as_fields, take_frames
from .frames import Frame
from .keeping import Keeper, assemble
from .waits import RIGHT_FORM, Turn, refuse

MARK = "@"  # The labels of values that are taken apart here begin with it.

Store = Callable[[Any], Any]


class Resumer:
    def __init__(self, has_rounds: bool) -> None:
        self._has_rounds = has_rounds
        self._keeper: Keeper | None = None
        self._begin_turn()

    def handlers_of(self, kind: type) -> list[str]:
        own = [name for name in ("wake", "timeout") if callable(getattr(kind, name, None))]
        return ["start", "receive", *own, *["tick"] * self._has_rounds]

    def _begin_turn(self) -> None:
        # A local may refer to the node, and is rebuilt before the step's node is made.
        turn = Turn()
        turn.node, turn.has_rounds = object.__new__(Node), self._has_rounds

    def step(self, process: Any, node: Any, handler: str, arrival: Any, store: Store) -> Any:
        """Returns what `store` makes of the process after the step."""
        turn = Turn.current
        turn.node.__class__ = type(node)
        for name, value in attributes_of(node).items():
            setattr(turn.node, name, value)
        turn.handler = handler
        try:
            return self._store(process, self._resume(process, handler, arrival), store)
        except TypeError as error:
            for forgotten in reversed(turn.unawaited):
                if type(forgotten).__name__ in str(error):
                    turn.refuse_forgotten(forgotten)
            raise
        finally:
            self._keeper = None
            self._begin_turn()

    def _resume(self, process: Any, handler: str, arrival: Any) -> Frame | None:
        """Returns the frame of `run`, unless it has returned."""
        turn = Turn.current
        if vars(process).pop(HALTED, False):
            return None
        if WAITS not in vars(process):
            turn.may_wait = True
            root = _first_frame(process, "wake" if handler == "wake" else "run")
        else:
            turn.held = vars(process).pop(HELD, [])
            root = take_frames(process)
            if handler == "timeout":
                process.timeout(turn.node)  # It may change what a `where` says of any message.
            else:
                turn.turned_down = len(turn.held)
                turn.held += [arrival] if handler == "receive" else []
            turn.may_wait = True
        return None if root.run() else root

    def _store(self, process: Any, root: Frame | None, store: Store) -> Any:
        turn, attributes = Turn.current, dict(vars(process))
        stack = Stack.of(root) if root else None
        keeper = self._keeper = Keeper(stack.frames if stack else [])
        links = -1
        # A variable that is dead in its own frame is still needed if a closure that is kept has it.
        while links != len(keeper.linked):
            vars(process).clear()
            vars(process).update(attributes)
            fields = as_fields(stack, process, keeper) if stack else {HALTED: True}
            vars(process).update(fields, **({HELD: turn.held} if stack and turn.held else {}))
            links = len(keeper.linked)
            try:
                stored = store(process)
            except Unstorable as error:
                name = error.field.partition(".")[2]
                if not stack or name not in fields:
                    raise
                text = f"{_in_words(name)} is needed after this wait, but cannot be stored: "
                text += error.cause
                refuse(text, [frame.place for frame in stack.frames])
        _check_nothing_is_dropped(keeper.kept if stack else set())
        return stored

    def take_apart(self, value: Any) -> tuple[bool, str, tuple[Any, ...]] | None:
        """As _values.take_apart. A message can hold none of these values."""
        if isinstance(value, Waits):
            parts = tuple(part for pair in value.shown.items() for part in pair)
            return True, MARK + value.label, parts
        found = self._keeper.parts_of(value) if self._keeper else None
        return found and (False, MARK + found[0], tuple(found[1]))

    def assemble(self, has_keys: bool, label: str, parts: list[Any]) -> Any:
        if has_keys:
            return Waits(label[1:], dict(zip(parts[::2], parts[1::2])))
        return assemble(label[1:], parts)


def _in_words(field: str) -> str:
    role, _, line = field.rpartition(".")[2].rstrip("'").partition("@")
    if not line:
        return f"`{field}`"
    return f"the {role} of line {line}" if role else "something that it waits with"


def _first_frame(process: Any, name: str) -> Frame:
    call = getattr(process, name)(Turn.current.node)
    if not isinstance(call, Coroutine):
        refuse(f"`{name}` must be an `async def` in your own files, as in:{RIGHT_FORM}")
    call.is_awaited = True
    Turn.current.unawaited.pop(call, None)
    return call.frame


def _check_nothing_is_dropped(kept: set[object]) -> None:
    turn = Turn.current
    for awaitable in turn.unawaited:
        if awaitable not in kept:
            turn.refuse_forgotten(awaitable)
    for frame in turn.unfinished:
        if frame not in kept:
            refuse(
                f"the generator {frame.name}() is dropped while it stands inside `try` or `with`; "
                "let it run to its end",
                [frame.place],
            )
