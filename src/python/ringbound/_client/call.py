"""What the functions of `_commands` do."""

from __future__ import annotations

import difflib
import functools
from typing import Any, Callable, Mapping, ParamSpec, TypeVar

from .errors import UsageError
from .game import Game
from .question import Question
from .report import Report

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def command(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Makes arguments that do not fit a UsageError."""
    code, name = function.__code__, function.__name__
    keys = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        __tracebackhide__ = True
        for key in keywords.keys() - keys:
            near = "".join(
                f"; did you mean `{x}`?" for x in difflib.get_close_matches(key, keys, 1)
            )
            raise UsageError(f"`{name}` does not take `{key}`{near}")
        if len(arguments) + len(keywords.keys() & keys[: code.co_argcount]) != code.co_argcount:
            first = f"`{keys[0]}` and then " if code.co_argcount else ""
            raise UsageError(f"`{name}` takes {first}only keywords")
        return function(*arguments, **keywords)

    call.__module__ = "ringbound"
    return call


def ask(name: str, arguments: Mapping[str, object], has_trace: bool = False) -> Report:
    __tracebackhide__ = True
    question = Question(name, arguments)
    # A search that goes by the clock cannot be repeated for its trace, and a sweep takes long.
    kept = {"worst": ("trace", "trace.json"), "sweep": ("plot", "plot.svg")}.get(name)
    files = {kept[0]: question.scratch(kept[1])} if kept and kept[0] not in question.request else {}
    if "trace" in files and "trace_limit" not in question.request:
        question.request["trace_limit"] = Report.TRACE_LIMIT
    data = question.with_places(question.start(**files).report())
    _check_usage(data)
    return Report(data, question, files, has_trace)


def serve(name: str, arguments: Mapping[str, object]) -> Game:
    __tracebackhide__ = True
    question = Question(name, arguments)
    job = question.start()
    data = question.with_places(job.report(keeps_running=True))
    if data["verdict"] != "holds":
        job.close()
    _check_usage(data)
    return Game(data, question, job)


def _check_usage(data: dict[str, Any]) -> None:
    """A file that a student has not handed in is no mistake of the grader's."""
    __tracebackhide__ = True
    error = data.get("error", {})
    if error.get("kind") in ("usage", "file") and "submissions" not in data:
        raise UsageError(error["message"])
