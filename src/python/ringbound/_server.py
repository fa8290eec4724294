"""Answers the tool's requests, which interpreted/wire.hpp describes. It keeps no state."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import TYPE_CHECKING, Any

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

LONGEST_ERROR = 2000
LONGEST_LINE = 4096
_LOAD = False, False, "", 0, -1


class Output(io.RawIOBase):
    """Hands what a handler prints to the tool, a line at a time."""

    line = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        Step.current.has_printed = True
        if not Step.current.is_repeat:
            self.line += data
            if b"\n" in self.line or len(self.line) > LONGEST_LINE:
                self.send()
        return len(data)

    def send(self) -> None:
        line, self.line = self.line, b""
        _bridge.ask(("print", line_in_algorithm(sys._getframe()), 0, line))


class Server:
    _handlers: Handlers

    def __init__(self, path: str, settings: str) -> None:
        self._path = path
        hidden_state, _, self._class_name = settings.partition(" ")
        watch.is_on = hidden_state == "refuse"
        self._output: Any = Output()
        terminals.append(self._output)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._output, "utf-8", "backslashreplace", write_through=True
        )
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)

    def answer(self, request: bytes) -> bytes:
        is_repeat, is_anonymous, handler, port, degree = (
            _bridge.begin(request) if request else _LOAD
        )
        Step.degree = None if degree < 0 else degree
        step = Step(is_repeat)
        try:
            node = AnonymousNode if is_anonymous else Node
            reply = self._handlers.run(handler, port, node) if request else self._load()
            if step.fault:
                raise step.fault
        except BaseException as error:
            sends = [action for action in step.actions if action[0] == "send"]
            reply = [*{send[2]: send for send in sends}.values(), _failure(step.fault or error)]
        if self._output.line:
            self._output.send()
        return _bridge.pack(reply)

    def _load(self) -> list[Item]:
        self._handlers = Handlers(self._path, self._class_name)
        gc.freeze()  # What the file has made stays, so the collector need not look at it again.
        return [("loaded", 0, self._handlers.defined, b"")]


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
