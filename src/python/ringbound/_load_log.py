"""Tells `grade` which files a user's code reads or looks for: see plugin/load_log.hpp."""

from __future__ import annotations

import errno
import os
import sys
from typing import Any, Sequence

_LOG = os.environ.get("RINGBOUND_LOAD_LOG")
# The interpreter stands for its library, and the program for this package.
_OWN_FOLDERS = os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__))
_noted: set[tuple[str, str]] = set()


def note(name: str, text: str = "") -> None:
    if _LOG and (name, text) not in _noted:
        _noted.add((name, text))
        log = os.open(_LOG, os.O_WRONLY | os.O_APPEND)
        os.write(log, os.fsencode(f"{name}\0{text}\0"))
        os.close(log)


def note_failure(error: BaseException) -> None:
    """Of an error that has ended a step, or the loading."""
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        note("lacking", f"the module `{error.name}`, which is neither installed nor handed in")
    elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        note("lacking", "room on the disk")


def watch_files() -> None:
    if _LOG:
        note("sought", sys.executable)
        finder: Any = _Searches
        sys.meta_path.insert(0, finder)
        sys.addaudithook(_note_opening)


def _note_path(path: str, is_opened: bool) -> None:
    path = os.path.join(os.getcwd(), path)
    is_own = f"{path}/".startswith(tuple(f"{folder}/" for folder in _OWN_FOLDERS))
    if not is_own or "-packages/" in path:
        note("read" if is_opened and os.path.isfile(path) else "sought", path)


def _note_opening(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        path = os.fsdecode(arguments[0])
        folder, name = os.path.split(path)
        if os.path.basename(folder) == "__pycache__":
            path = os.path.join(os.path.dirname(folder), name.partition(".")[0] + ".py")
        if arguments[2] & os.O_ACCMODE != os.O_WRONLY:
            _note_path(path, True)


class _Searches:
    """It finds nothing. A module that is added later may take the place of one, or of none."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> None:
        for folder in path or sys.path:
            stem = os.path.join(str(folder), name.rpartition(".")[2])
            _note_path(stem, False)
            _note_path(stem + ".py", False)
