"""Answers the tool's requests, which interpreted/wire.hpp describes. It keeps no state."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from . import _bridge
from ._handler import Handlers
from ._hidden_state import watch
from ._load_log import note_failure
from ._node import AnonymousNode, Node
from ._printers import terminals
from ._step import Fault, Step, line_in_algorithm, user_files
from ._text import text_to_show
from ._types import Unstorable

if TYPE_CHECKING:
    from ._bridge import Item

LAST_WORDS = 3  # A descriptor.
LONGEST_ERROR = 2000


class Output(io.RawIOBase):
    """Takes what handlers print to standard error, once, and within the limits."""

    def __init__(self, most_in_step: int, most_in_all: int, mutes: bool) -> None:
        self._most_in_step = most_in_step
        self._most_in_all = most_in_all
        self._mutes = mutes
        self._total = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        step = Step.current
        step.printed += len(data)
        if step.printed > self._most_in_step:
            step.fail("handler-limit", f"one step prints more than {self._most_in_step >> 20} MiB")
        if step.is_repeat or (self._mutes and self._total > self._most_in_all):
            return len(data)
        self._total += len(data)
        if self._total > self._most_in_all:
            if not self._mutes:
                step.fail("handler-limit", f"prints more than {self._most_in_all >> 20} MiB in all")
            _bridge.ask(("muted", 0, 0, b""))
        else:
            try:
                os.write(2, data)
            except OSError:
                pass  # A closed standard error is no fault of the algorithm.
        return len(data)


def _serve() -> NoReturn:
    _bridge.ask(("ready", 0, 0, b""))
    step = Step(False)
    try:
        handlers = Handlers(Step.path)
        reply = [_failure(step.fault) if step.fault else ("loaded", 0, handlers.defined, b"")]
    except BaseException as error:
        reply = [_failure(step.fault or error)]
    gc.freeze()  # What the file has made stays, so the collector need not look at it again.
    while True:
        is_repeat, is_anonymous, handler, from_right = _bridge.reply(reply)
        step = Step(is_repeat)
        try:
            reply = handlers.run(handler, from_right, AnonymousNode if is_anonymous else Node)
            if step.fault:
                raise step.fault
        except BaseException as error:
            sends = [action for action in step.actions if action[0] == "send"]
            reply = [*{send[2]: send for send in sends}.values(), _failure(step.fault or error)]


def _say_where_stuck(number: int, frame: FrameType | None) -> None:
    os.write(LAST_WORDS, f"stuck at {line_in_algorithm(frame)}\n".encode())
    os._exit(1)


def _text_of(error: BaseException) -> str:
    try:
        return text_to_show(error)
    except BaseException:
        return ""  # Its own __str__ has failed.


def _failure(error: BaseException) -> Item:
    """It names the error's last line in the user's file, or 0."""
    note_failure(error)
    places = []
    entry = error.__traceback__
    while entry:
        places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0))
        entry = entry.tb_next
    if isinstance(error, Fault) and error.places:
        places = error.places
    places = [place for place in places if place[0] in user_files]
    line = dict(places).get(Step.path, 0)
    kind, text = "exception", f"{type(error).__name__}: {_text_of(error)}".rstrip(": ")
    if isinstance(error, (Fault, Unstorable)):
        kind, text = getattr(error, "kind", kind), str(error)
    elif isinstance(error, SystemExit):
        kind, text = "crash", f"calls exit({error.code or 0}); a handler ends by returning"
    elif isinstance(error, SyntaxError) and error.filename == Step.path:
        kind, line, text = "compile", error.lineno or 0, f"{type(error).__name__}: {error.msg}"
    if places and places[-1][0] != Step.path:
        text = f"in {os.path.basename(places[-1][0])}:{places[-1][1]}: {text}"
    return "fail", line, 0, f"{kind}\0{text[:LONGEST_ERROR]}".encode(errors="replace")


def main(
    path: str, key: str, most_in_step: str, most_in_all: str, beyond: str, hidden_state: str
) -> None:
    watch.is_on = hidden_state == "refuse"
    output: Any = Output(int(most_in_step), int(most_in_all), beyond == "mute")
    terminals.append(output)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        output, "utf-8", "backslashreplace", write_through=True
    )
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.argv = [path]
    Step.path = path
    os.set_inheritable(LAST_WORDS, False)
    signal.signal(signal.SIGALRM, _say_where_stuck)
    _bridge.connect(int(key))
    _serve()
