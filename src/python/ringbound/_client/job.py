"""One run of the program on one request."""

from __future__ import annotations

import codecs
import contextlib
import fcntl
import json
import os
import selectors
import signal
import subprocess
import sys
import threading
from typing import IO, Any, cast

from .program import PROGRAM
from .progress import Progress

SECONDS_TO_STOP = 2


def _pass_on(descriptor: int) -> None:
    """A server that nobody listens to would stop once its algorithm had filled the pipe."""
    with open(descriptor, encoding="utf-8", errors="replace") as remarks:
        for line in remarks:
            sys.stderr.write(line)


class Job:
    def __init__(self, request: dict[str, Any], folder: str, environment: dict[str, str]) -> None:
        self._request = json.dumps(request).encode()
        lifeline, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                [PROGRAM, "request", "-", "--text", "--progress"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=environment,
                pass_fds=[lifeline],
            )
            # However this process ends, the kernel then tells the program to stop.
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, self._process.pid)
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGTERM)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        finally:
            os.close(lifeline)

    def report(self, keeps_running: bool = False) -> dict[str, Any]:
        """Waits for it. After any exception, such as an interrupt, no process is left."""
        try:
            with contextlib.closing(Progress()) as progress:
                printed = self._converse(progress, keeps_running)
            if not printed.endswith(b"\n"):
                raise RuntimeError(f"ringbound ended with {self._process.wait()}, and no report")
            if keeps_running:
                remarks = os.dup(self._pipes()[2].fileno())
                threading.Thread(target=_pass_on, args=[remarks], daemon=True).start()
            else:
                self._process.wait()
                self.close()
            return cast("dict[str, Any]", json.loads(printed))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._lifeline >= 0:
            os.close(self._lifeline)
            self._lifeline = -1
            self._process.terminate()
            for pipe in self._pipes():
                with contextlib.suppress(BrokenPipeError):
                    pipe.close()
            try:
                self._process.wait(SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                pass
            finally:
                self._process.kill()
                self._process.wait()

    def _pipes(self) -> list[IO[bytes]]:
        process = self._process
        return [pipe for pipe in (process.stdin, process.stdout, process.stderr) if pipe]

    def _converse(self, progress: Progress, keeps_running: bool) -> bytes:
        question, answer, remarks = self._pipes()
        with contextlib.suppress(BrokenPipeError), question:
            question.write(self._request)
        printed = bytearray()
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with selectors.PollSelector() as selector:
            for pipe in (answer, remarks):
                selector.register(pipe, selectors.EVENT_READ)
            while selector.get_map() and not (keeps_running and printed.endswith(b"\n")):
                for key, _ in selector.select():
                    chunk = os.read(key.fd, 1 << 16)
                    if not chunk:
                        selector.unregister(key.fileobj)
                    elif key.fileobj is answer:
                        printed += chunk
                    else:
                        progress.write(decoder.decode(chunk))
        return bytes(printed)
