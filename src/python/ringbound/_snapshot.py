"""A class of another Python process, with all that it needs. _client/capture.py makes them."""

from __future__ import annotations

import ast
import functools
import importlib
import io
import marshal
import os
from typing import Any

VARIABLE = "RINGBOUND_SNAPSHOTS"

# The classes and functions that the pieces have defined, by number. A name may be bound again.
definitions: dict[int, Any] = {}


class Snapshot:
    def __init__(
        self, pieces: list[tuple[int, str]], chosen: int, folder: str, search_path: list[str]
    ) -> None:
        self.pieces = pieces  # Statements in the order to run, each with its first line's number.
        self.chosen = chosen
        self.folder = folder
        self.search_path = search_path

    def to_bytes(self) -> bytes:
        return marshal.dumps(vars(self))

    @staticmethod
    def read(name: str) -> Snapshot:
        with open(os.path.join(os.environ[VARIABLE], name), "rb") as file:
            return Snapshot(**marshal.load(file))

    def tree(self) -> ast.Module:
        body = [each for line, text in self.pieces for each in statements_at(line, text)]
        return ast.Module(body, [])


def statements_at(line: int, text: str) -> list[ast.stmt]:
    """The text may be indented."""
    if not text[0].isspace():
        return ast.increment_lineno(ast.parse(text), line - 1).body
    block: Any = ast.increment_lineno(ast.parse(f"if True:\n{text}"), line - 2).body[0]
    return list(block.body)


def cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def restore(pickled: bytes) -> Any:
    """A value that may refer to the definitions."""
    import pickle

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, reference: int | tuple[str, str]) -> Any:
            if isinstance(reference, int):
                return definitions[reference]
            module = importlib.import_module(reference[0])
            return getattr(module, reference[1]) if reference[1] else module

    return Unpickler(io.BytesIO(pickled)).load()
