"""Starts the program. It forks and takes over signals, which must not happen in a notebook."""

from __future__ import annotations

import os
import signal
import sys

PROGRAM = os.path.join(os.path.dirname(os.path.dirname(__file__)), "bin", "ringbound")


def environment() -> dict[str, str]:
    """Files then run in this Python, with its packages."""
    return {**os.environ, "RINGBOUND_PYTHON": sys.executable}


def main() -> None:
    """The command `ringbound` of the wheel."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(PROGRAM, ["ringbound", *sys.argv[1:]], environment())
