"""Runs a task's file for the tool.

An empty request loads it, and the reply's JSON gives its `digest`, `inputs`, `functions`, and
whether it `takes_symbols`.

Processes, readings and sequences of readings are each sent once, and numbered in that order. A
request is a line with a function's name, the size of the rings, whether to forget all
processes and sequences first, the ranks of the symbols, and the new processes. The rings follow, as
32-bit numbers.

Its reply has the new `readings` and `sequences`, and in `calls` the sequence that each call has
read. The function held on every ring but the last that was tried. Of that one the reply says
whether it `holds`, with the `text` of a failed assertion, or it has an `error` and its `line`.
With `needs_numbers` the rest means nothing.
"""

from __future__ import annotations

import array
import ast
import difflib
import hashlib
import inspect
import itertools
import json
import os
import sys
import time
import traceback
import types
from typing import Any, Iterator

from ._near_names import is_near, names_used_in
from ._syntax import own_nodes
from ._task_readings import NUMBERS, READ
from ._task_ring import CALLS, SIZE, Process
from ._task_symbols import NEEDS_NUMBERS, RANKS, NeedsNumbers, symbol_from

FUNCTIONS = ("invariant", "at_end")
MOST_INPUTS = 65536
# The tool's timeout is for one call, so a reply must not wait for many slow ones.
SECONDS_FOR_A_REPLY = 0.01


class Mistake(Exception):
    def __init__(self, text: str, line: int = 0) -> None:
        super().__init__(text)
        self.line = line


class Task:
    def __init__(self, path: str) -> None:
        self._packaged = "" if os.path.splitext(path)[1] else f"_tasks/{path.replace('-', '_')}.py"
        if self._packaged:
            path = os.path.join(os.path.dirname(__file__), self._packaged)
        self._path = path
        self._module = sys.modules["ringbound_task"] = types.ModuleType("ringbound_task")
        self._only_asserts: set[str] = set()
        self._lines: dict[str, int] = {}
        self.read: list[tuple[int, ...]] = []  # By each call of the last judge().

    def _source(self) -> bytes:
        if self._packaged:  # On the site, the package is in a zip file.
            loader: Any = sys.modules[__name__].__loader__
            return bytes(loader.get_data(self._path))
        with open(self._path, "rb") as file:
            return file.read()

    def load(self) -> dict[str, Any]:
        source = self._source()
        folder = os.path.dirname(os.path.abspath(self._path))
        sys.path.insert(1, folder)
        known = set(sys.modules)
        tree = ast.parse(source, self._path)
        self._only_asserts = set(_functions_that_only_assert(tree))
        self._lines = dict(_lines_of_names(tree))
        self._module.__file__ = self._path
        exec(compile(tree, self._path, "exec", optimize=0), vars(self._module))
        digest = hashlib.sha256(source)
        # type() is the one way to tell a symbol from a number that a symbol cannot notice.
        takes_symbols = not any(getattr(node, "id", "") == "type" for node in ast.walk(tree))
        for name in sorted(set(sys.modules) - known):
            imported = getattr(sys.modules[name], "__file__", None) or ""
            if imported.startswith(folder + os.sep):
                takes_symbols = False
                with open(imported, "rb") as file:
                    digest.update(file.read())
        self._check_names()
        self._check_all_are_called(set(names_used_in(tree)))
        functions = [name for name in FUNCTIONS if hasattr(self._module, name)]
        return {
            "digest": digest.hexdigest(),
            "inputs": self._inputs(),
            "functions": functions,
            "takes_symbols": takes_symbols,
        }

    def _mistake(self, name: str, text: str) -> Mistake:
        return Mistake(text, self._lines.get(name, 0))

    def _check_names(self) -> None:
        defined = vars(self._module)
        for name in ("inputs", *FUNCTIONS):
            for near in [] if name in defined else difflib.get_close_matches(name, defined, 1, 0.8):
                raise self._mistake(near, f"it defines `{near}`; did you mean `{name}`?")
        if not any(name in defined for name in ("inputs", *FUNCTIONS)):
            raise Mistake("a task defines `inputs`, `at_end(ring)` or `invariant(ring)`")
        for name in FUNCTIONS:
            try:
                if name in defined:
                    inspect.signature(defined[name]).bind([])
            except TypeError:
                raise self._mistake(name, f"`{name}` must be a function of the ring") from None

    def _check_all_are_called(self, used_names: set[str]) -> None:
        """A condition that nothing calls would seem to hold."""
        for name, value in vars(self._module).items():
            if not inspect.isfunction(value) or name in FUNCTIONS or name in used_names:
                continue
            is_own = value.__module__ == self._module.__name__
            if (is_own and not name.startswith("_")) or any(is_near(name, f) for f in FUNCTIONS):
                text = (
                    f"nothing calls `{name}`: the tool calls only `at_end(ring)` and "
                    "`invariant(ring)`. Rename it, call it from one of those, or remove it"
                )
                raise self._mistake(name, text)

    def _inputs(self) -> list[int]:
        if not hasattr(self._module, "inputs"):
            return []
        inputs = self._module.inputs
        is_list = isinstance(inputs, (list, tuple, range, set))
        inputs = list(itertools.islice(inputs, MOST_INPUTS + 1)) if is_list else []
        if not 0 < len(inputs) <= MOST_INPUTS:
            text = f"`inputs` must be a list of 1 to {MOST_INPUTS:,} integers, as in [0, 1]"
            raise self._mistake("inputs", text)
        for value in inputs:
            if not isinstance(value, int) or not -(2**63) <= value < 2**63:
                text = f"`inputs` has {value!r}, which is not a 64-bit integer"
                raise self._mistake("inputs", text)
        return sorted(set(map(int, inputs)))

    def judge(self, name: str, rings: Iterator[list[Process]]) -> dict[str, Any]:
        function = getattr(self._module, name)
        only_asserts = name in self._only_asserts
        read = self.read = []
        now = time.monotonic
        end = now() + SECONDS_FOR_A_REPLY
        for ring in rings:
            READ.clear()
            CALLS[0] += 1
            try:
                answer = function(ring)
                holds = (
                    answer is True or answer is None and only_asserts or self._truth(name, answer)
                )
            except AssertionError as failure:
                place = f"{os.path.basename(self._path)}:{self.line_of(failure)}"
                return {"holds": False, "text": f"{str(failure) or 'an assert fails'} ({place})"}
            finally:
                read.append(tuple(READ))
            if not holds or now() > end:
                break
        return {"holds": holds}

    def _truth(self, name: str, answer: Any) -> bool:
        # A forgotten `return` or `all`, or a reason beside the answer, must not pass for True.
        if not hasattr(type(answer), "__int__"):
            text = f"{name} must return True or False, not {type(answer).__name__}"
            raise self._mistake(name, text)
        return bool(answer)

    def line_of(self, error: BaseException) -> int:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno or 0 for frame in frames if frame.filename == self._path]
        return lines[-1] if lines else 0

    def describe(self, error: BaseException) -> dict[str, Any]:
        if isinstance(error, Mistake):
            return {"error": str(error), "line": error.line}
        if isinstance(error, SyntaxError) and error.filename == self._path:
            return {"error": f"SyntaxError: {error.msg}", "line": error.lineno or 0}
        text = str(error)
        if isinstance(error, AttributeError) and isinstance(getattr(error, "obj", None), Process):
            text = getattr(error, "obj").explain_absence(getattr(error, "name"))
        return {"error": f"{type(error).__name__}: {text}"[:2000], "line": self.line_of(error)}


def _lines_of_names(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for statement in tree.body:
        if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield statement.name, statement.lineno
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    yield node.id, statement.lineno


def _functions_that_only_assert(tree: ast.Module) -> Iterator[str]:
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            # If it says True anywhere, then None comes from a `return` that was forgotten.
            answers = any(map(_may_return_true, own_nodes(function.body)))
            if not answers and any(isinstance(node, ast.Assert) for node in ast.walk(function)):
                yield function.name


def _may_return_true(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Return) else None
    return value is not None and not (isinstance(value, ast.Constant) and not value.value)


class Server:
    def __init__(self, path: str, settings: str) -> None:
        self._task = Task(path)
        self._decode = json.JSONDecoder(parse_float=symbol_from).decode
        self._processes: list[Process] = []
        self._sequences: dict[tuple[int, ...], int] = {}

    def answer(self, request: bytes) -> bytes:
        readings_sent = len(NUMBERS)
        NEEDS_NUMBERS[0] = False
        try:
            reply = self._judge(request) if request else self._task.load()
        except BaseException as error:
            reply = self._describe(error)
        if NEEDS_NUMBERS[0]:
            reply = {"needs_numbers": True}
        sequences, sequences_sent = self._sequences, len(self._sequences)
        reply["calls"] = [sequences.setdefault(read, len(sequences)) for read in self._task.read]
        reply["readings"] = _added(NUMBERS, readings_sent)
        reply["sequences"] = _added(sequences, sequences_sent)
        return json.dumps(reply, ensure_ascii=False).encode(errors="replace")

    def _describe(self, error: BaseException) -> dict[str, Any]:
        try:
            return self._task.describe(error)
        except NeedsNumbers:  # Its text has an id.
            return {}

    def _judge(self, request: bytes) -> dict[str, Any]:
        line, _, numbers = request.partition(b"\n")
        name, length, forgets, ranks, described = line.split(b" ", 4)
        RANKS[:] = json.loads(ranks)
        if int(forgets):
            self._processes.clear()
            self._sequences.clear()
        self._processes.extend(itertools.starmap(Process, self._decode(described.decode())))
        row = list(map(self._processes.__getitem__, array.array("I", numbers)))
        size = SIZE[0] = int(length)
        rings = (row[first : first + size] for first in range(0, len(row), size))
        return self._task.judge(name.decode(), rings)


def _added(table: dict[Any, int], old_length: int) -> list[Any]:
    return list(itertools.islice(reversed(table), len(table) - old_length))[::-1]
