"""Answers the engine's requests, one line of JSON each way. No state lasts between requests.

A request is [is_repeat, handler, from_right, id count, ranks, handles, state, message], where the
handles fill the blanks of the two shapes and handle 0 is the process's own id. The replies:

    ["ask", line, name, argument...]    the engine answers with a number, or null to give up
    ["done", printed, [[line, name, argument...]...], shape, handles]
    ["fail", kind, line, text]
    ["stuck", line]                     on SIGALRM, as the interpreter's last words
"""

from __future__ import annotations

import io
import json
import os
import select
import signal
import sys
import time
from types import FrameType
from typing import Any, Callable

from ._interface import LEFT, RIGHT
from ._loader import AlgorithmFile
from ._node import Node
from ._step import Fault, Step, to_json
from ._values import Decoder, Unstorable

CHANNEL = 3
LONGEST_ERROR = 2000


class Output(io.RawIOBase):
    """Takes what handlers print to standard error, once, and within the limits."""

    def __init__(self, most_in_step: int, most_in_all: int) -> None:
        self.is_muted = False
        self._most_in_step = most_in_step
        self._most_in_all = most_in_all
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
        if not self.is_muted:
            self._total += len(data)
            if self._total > self._most_in_all:
                step.fail("handler-limit", f"prints more than {self._most_in_all >> 20} MiB in all")
            try:
                os.write(2, data)
            except OSError:
                pass  # A closed standard error is no fault of the algorithm.
        return len(data)


class Server:
    def __init__(self, path: str, output: Output) -> None:
        Step.path = path
        self._output = output
        self._requests = open(CHANNEL, "rb", closefd=False)
        self._replies = open(CHANNEL, "wb", closefd=False)
        self._watch = select.poll()
        self._watch.register(CHANNEL, select.POLLIN)
        self._clock_skew = 0.0
        self._file: AlgorithmFile

    def serve(self) -> None:
        os.set_inheritable(CHANNEL, False)
        signal.signal(signal.SIGALRM, self._say_where_stuck)
        real_time = time.time
        time.time = lambda: real_time() + self._clock_skew
        self._reply(["ready"])
        self._attempt(Step(0, None, self._exchange), self._load)
        while line := self._next_line():
            is_repeat, handler, from_right, count, ranks, *values = json.loads(line)
            self._output.is_muted = is_repeat
            # A repeat comes within microseconds, which a handler that reads seconds would not see.
            self._clock_skew = int.from_bytes(os.urandom(4), "big") / 999 if is_repeat else 0
            step = Step(count, ranks, self._exchange)
            self._attempt(step, lambda: self._handle(step, handler, from_right, *values))

    def _load(self) -> list[Any]:
        self._file = AlgorithmFile(Step.path)
        return ["loaded", self._file.handlers]

    def _handle(
        self, step: Step, handler: str, from_right: bool, handles: list[int], *shapes: Any
    ) -> list[Any]:
        ids = (step.ids[handle] for handle in handles)
        process, message = [Decoder(ids).decode(shape) for shape in shapes]
        if handler == "new":
            process = self._file.new_process()
        elif handler == "receive":
            process.receive(Node(step), RIGHT if from_right else LEFT, message)
        else:
            getattr(process, handler)(Node(step))
        return ["done", step.printed > 0, step.actions, *step.store(process, "self")]

    def _attempt(self, step: Step, work: Callable[[], list[Any]]) -> None:
        try:
            reply = work()
            if step.fault:
                raise step.fault
        except BaseException as error:
            reply = ["fail", *_describe(step.fault or error)]
        self._reply(reply)

    def _exchange(self, question: list[Any]) -> int | None:
        self._reply(question)
        answer: int | None = json.loads(self._next_line())
        return answer

    def _next_line(self) -> bytes:
        # Most requests come sooner than a sleeping core wakes.
        for _ in range(100):
            if self._watch.poll(0):
                break
            os.sched_yield()
        return self._requests.readline()

    def _reply(self, reply: list[Any]) -> None:
        self._replies.write(to_json(reply).encode() + b"\n")
        self._replies.flush()

    def _say_where_stuck(self, number: int, frame: FrameType | None) -> None:
        while frame and frame.f_code.co_filename != Step.path:
            frame = frame.f_back
        os.write(CHANNEL, f'["stuck",{frame and frame.f_lineno or 0}]\n'.encode())
        os._exit(1)


def _describe(error: BaseException) -> tuple[str, int, str]:
    """The kind of error, its last line in the user's file or 0, and its text."""
    line = 0
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == Step.path:
            line = entry.tb_lineno or 0
        entry = entry.tb_next
    kind, text = "exception", f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, (Fault, Unstorable)):
        kind, text = getattr(error, "kind", kind), str(error)
    elif isinstance(error, SystemExit):
        kind, text = "crash", f"calls exit({error.code or 0}); a handler ends by returning"
    elif isinstance(error, SyntaxError) and error.filename == Step.path:
        kind, line, text = "compile", error.lineno or 0, f"{type(error).__name__}: {error.msg}"
    return kind, line, text[:LONGEST_ERROR].encode(errors="replace").decode()


def main(path: str, most_in_step: str, most_in_all: str) -> None:
    output: Any = Output(int(most_in_step), int(most_in_all))
    sys.stdout = sys.stderr = io.TextIOWrapper(
        output, "utf-8", "backslashreplace", write_through=True
    )
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.argv = [path]
    Server(path, output).serve()
