"""Decides, by the objects that would get it, whether a call only shows its text to people."""

from __future__ import annotations

import io
import sys
from types import FunctionType, MethodType, ModuleType
from typing import Any

_LOG_FUNCTIONS = {"debug", "info", "warning", "warn", "error", "exception", "critical", "log"}
_LOGGING_PARTS = {"builtins", "_io", "_thread", "logging"}

# The buffers that lead to the terminal. Nothing can be read back from them.
terminals: list[Any] = [stream.buffer for stream in (sys.__stdout__, sys.__stderr__) if stream]

# For each module, its functions and its classes' attributes as they were when it was imported.
_originals: dict[str, tuple[dict[str, Any], list[Any], list[dict[str, Any]]]] = {}


def note_originals(module: ModuleType) -> None:
    functions = {name: value for name, value in vars(module).items() if callable(value)}
    classes = [vars(value) for value in functions.values() if isinstance(value, type)]
    _originals[module.__name__] = functions, classes, [dict(each) for each in classes]


def is_original(function: Any, module: str) -> bool:
    """Whether this is a function of the module, and nothing in the module has been replaced."""
    if module not in _originals or type(function) is not FunctionType:
        return False
    functions, classes, copies = _originals[module]
    names = function.__globals__
    return (
        names.get("__name__") == module and functions.items() <= names.items() and classes == copies
    )


def is_terminal(stream: Any) -> bool:
    if type(stream) is not io.TextIOWrapper or "write" in vars(stream):
        return False
    return any(stream.buffer is known and "write" not in vars(known) for known in terminals)


def only_logs(function: Any) -> bool:
    """Whether this is a logger's function or method, whose records reach only the terminal."""
    owner = function.__self__ if type(function) is MethodType else None
    function = function if owner is None else function.__func__
    if not (is_original(function, "logging") and function.__name__ in _LOG_FUNCTIONS):
        return False
    logging: Any = sys.modules["logging"]
    logger = logging.root if owner is None else owner
    handlers = [logging.lastResort] if logging.lastResort else []
    while logger is not None:
        if not _is_plain(logger, logging.Logger, logging.RootLogger):
            return False
        handlers += logger.handlers
        logger = logger.parent if logger.propagate else None
    # A record that cannot be formatted is described on standard error.
    return is_terminal(sys.stderr) and all(_only_writes(each, logging) for each in handlers)


def _only_writes(handler: Any, logging: Any) -> bool:
    if type(handler) is logging.NullHandler:
        return _is_plain(handler, logging.NullHandler)
    return (
        _is_plain(handler, logging.StreamHandler, logging._StderrHandler)
        and is_terminal(handler.stream)
        and _is_plain(handler.formatter or logging._defaultFormatter, logging.Formatter)
    )


def _is_plain(part: Any, *classes: type) -> bool:
    """It is of one of these very classes, and has no filter and nothing of the user's."""
    if type(part) not in classes or vars(part).get("filters"):
        return False
    values = vars(part).values()
    return not any(map(callable, values)) and _LOGGING_PARTS.issuperset(
        kind.__module__ for kind in set(map(type, values))
    )
