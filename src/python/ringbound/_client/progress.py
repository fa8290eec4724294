"""Shows what the program writes to standard error: its progress, and what an algorithm prints."""

from __future__ import annotations

import re
import sys
from typing import Any

ERASE = "\r\x1b[K"
_PROGRESS = re.compile(re.escape(ERASE) + r"(\d+ s: .*? a second)?")


class Progress:
    def __init__(self) -> None:
        self._is_shown = False
        self._display: Any = None

    def write(self, text: str) -> None:
        printed, *rest = _PROGRESS.split(text)
        sys.stderr.write(printed)
        for line, printed in zip(rest[::2], rest[1::2]):
            self._show(line or "")
            sys.stderr.write(printed)

    def close(self) -> None:
        self._show("")

    def _show(self, line: str) -> None:
        if not (line or self._is_shown):
            return
        self._is_shown = bool(line)
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            bundle = {"text/plain": line}
            if self._display:
                self._display.update(bundle, raw=True)
            else:
                self._display = ipython.display.display(bundle, raw=True, display_id=True)
        elif sys.stderr.isatty():
            print(ERASE + line, end="", file=sys.stderr, flush=True)
