from __future__ import annotations

import html
from typing import Any

from .job import Job
from .question import Question
from .report import Report

# A game goes on when the call's result is dropped, and so must the snapshot of its class.
_running: list[Game] = []


class Game(Report):
    """The report of `play`. Its server runs until `close`, or until this Python ends."""

    __module__ = "ringbound"

    def __init__(self, data: dict[str, Any], question: Question, job: Job) -> None:
        super().__init__(data, question, {}, False)
        self._job = job
        _running.append(self)

    def close(self) -> None:
        """Stops the server."""
        self._job.close()
        _running[:] = [game for game in _running if game is not self]

    def __enter__(self) -> Game:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _repr_html_(self) -> str:
        if "url" not in self:
            return super()._repr_html_()
        return f'<a href="{html.escape(self["url"])}" target="_blank">Open the game</a>'
