from __future__ import annotations

import functools
import html
import os
from typing import Any, Iterator, Literal, Mapping, cast

from .question import Question
from .trace import Trace

Verdict = Literal["holds", "violated", "error", "inconclusive"]


class Report(Mapping[str, Any]):
    """The answer to a question: the keys of `--json`, and as `str` the terminal's sentences."""

    __module__ = "ringbound"
    TRACE_LIMIT = "64M"

    def __init__(
        self, data: dict[str, Any], question: Question, files: dict[str, str], has_trace: bool
    ) -> None:
        """`files` are those that were written for the report's own use, by their keys."""
        lines = data.pop("text").splitlines(keepends=True)
        self._text = "".join(x for x in lines if not x.startswith(tuple(f"{k}: " for k in files)))
        self._data = {key: value for key, value in data.items() if key not in files}
        self._question = question
        self._files = {key: question.request.get(key) for key in ("trace", "plot")} | files
        self._has_trace = has_trace
        self._has_written_trace = "trace" in data

    @property
    def verdict(self) -> Verdict:
        """Only `holds` says that no rule is broken, in all that the report covers."""
        return cast(Verdict, self["verdict"])

    def check(self) -> Report:
        """Returns the report if it holds. Otherwise raises an AssertionError with its sentences."""
        __tracebackhide__ = True
        if self.verdict != "holds":
            raise AssertionError(f"{self._text.rstrip().splitlines()[-1]}\n\n{self}")
        return self

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For a data frame: a sweep's rows, a class's submissions, or a report for each size."""
        for key in ("rows", "submissions", "sizes", "algorithms"):
            if key in self:
                return list(self[key])
        return [dict(self)]

    @functools.cached_property
    def trace(self) -> Trace | None:
        """The counterexample, or the execution that the report is about. None if there is none.

        Unless the call had `trace=`, the question is asked again to record it.
        """
        if not self._has_trace:
            return None
        path, is_written = self._files["trace"], self._has_written_trace
        if path is None:
            self._question.check_files_are_unchanged()
            path = self._question.scratch("trace.json")
            again = self._question.start(trace=path, trace_limit=self.TRACE_LIMIT).report()
            is_written = "trace" in again
        return (
            Trace(os.path.join(self._question.folder, path), self._question) if is_written else None
        )

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __bool__(self) -> bool:
        """So that `assert verify(...)` cannot pass with a counterexample."""
        return self.verdict == "holds"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        page = f'<pre style="white-space: pre; overflow-x: auto">{html.escape(repr(self))}</pre>'
        if self["command"] == "sweep" and "rows" in self:
            # The sentences begin with the same table.
            sentences = html.escape(repr(self).partition("\n\n")[2])
            page = f'{_table_of(self.rows)}<pre style="white-space: pre-wrap">{sentences}</pre>'
        plot = os.path.join(self._question.folder, str(self._files["plot"]))
        if plot.endswith(".svg") and os.path.isfile(plot):
            with open(plot, encoding="utf-8") as file:
                picture = file.read()
            page += picture[picture.index("<svg") :]
        return page


def _table_of(rows: list[dict[str, Any]]) -> str:
    def cell(value: object) -> str:
        if isinstance(value, dict):
            value = value["kind"]
        if isinstance(value, (int, float)):
            return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
        return "" if value is None else html.escape(str(value))

    keys = list({key: None for row in rows for key, value in row.items() if value is not None})
    head = "".join(f"<th>{key}</th>" for key in keys)
    body = ("".join(f"<td>{cell(row.get(key))}</td>" for key in keys) for row in rows)
    lines = "".join(f"<tr>{line}</tr>" for line in body)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>"
