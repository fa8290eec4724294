from __future__ import annotations

import functools
import html
import json
import os
import shutil
from typing import Any

from .errors import UsageError
from .question import Question


class Trace(os.PathLike[str]):
    """A recorded execution, which a notebook shows as the page to step through.

    It is the path of its file, and has that file's keys, such as `trace["events"]`.
    """

    __module__ = "ringbound"

    def __init__(self, path: str | os.PathLike[str], keeper: object = None) -> None:
        """The file may be a temporary one, which lasts as long as `keeper` does."""
        self._path = os.path.abspath(path)
        self._keeper = keeper

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page if the name ends in .html, and otherwise the trace."""
        if os.fspath(path).endswith(".html"):
            with open(path, "w", encoding="utf-8") as file:
                file.write(self.page)
        else:
            shutil.copyfile(self, path)

    @functools.cached_property
    def page(self) -> str:
        """The HTML that `ringbound view` writes."""
        question = Question("view", {"trace": self._path})
        path = question.scratch("page.html")
        report = question.start(output=path).report()
        if report["verdict"] != "holds":
            raise UsageError(report["text"].strip())
        with open(path, encoding="utf-8") as file:
            return file.read()

    @functools.cached_property
    def _data(self) -> Any:
        with open(self, "rb") as file:
            return json.load(file)

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __fspath__(self) -> str:
        return self._path

    def __repr__(self) -> str:
        return f"Trace({self._path!r})"

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="An execution" srcdoc="{html.escape(self.page)}" '
            'style="width: 100%; height: 44rem; border: 1px solid #8c959f"></iframe>'
        )
