"""The functions that send requests to the program, which runs in a process of its own."""

from __future__ import annotations

import importlib
import sys
from typing import Any, NoReturn

from .._step import Step

# A file that the program runs may import these too, and its copy of the package has no `_commands`.
COMMANDS = """adversary assignment expect export grade graph inspect list merge new order play prove
    replay run sweep symmetry verify view worst""".split()
_CLASSES = {"Game": "game", "Report": "report", "Trace": "trace", "UsageError": "errors"}


def find(name: str) -> Any:
    """An attribute of the package that it has not imported yet."""
    if name in _CLASSES:
        return getattr(importlib.import_module(f"{__name__}.{_CLASSES[name]}"), name)
    if name in COMMANDS:
        # The build writes that module, from the program's declaration of its options.
        return (
            _refuse_nested_question
            if Step.path
            else getattr(importlib.import_module("ringbound._commands"), name)
        )
    raise AttributeError(f"module 'ringbound' has no attribute '{name}'")


def names() -> list[str]:
    return [*sys.modules["ringbound"].__all__, *_CLASSES, *COMMANDS]


def _refuse_nested_question(*arguments: object, **keywords: object) -> NoReturn:
    raise RuntimeError(
        "a file that ringbound is running cannot call ringbound's functions; put the call under "
        '`if __name__ == "__main__":`, or pass the class in place of the file'
    )
