"""Loads the user's modules: reports their bytes, adds the checks and watches what they define."""

from __future__ import annotations

import ast
import enum
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Iterator

from . import _bridge
from ._blind_spots import note_blind_spots
from ._caches import guard_caches
from ._chance import GUARDS
from ._flow import Flow
from ._hidden_state import user_modules, watch
from ._rewrite import checked_builtins, dotted_name, is_singleton, rewrite
from ._step import Fault, Step, user_files
from ._types import register_types
from ._values import Observable

_LIBRARY_FOLDERS = os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep


class Modules:
    """The finder of all modules that are files."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._running = 0
        self._unwatched: list[ModuleType] = []
        # The operands of each `is`, by file. A module that is not loaded yet has its entry too.
        self._identity_tests: dict[str, list[list[ast.expr]]] = {}
        self.assigned_fields: set[str] = set()

    def install(self) -> None:
        # Last, so that a neighbour named like a standard module does not replace it.
        sys.path.append(self._folder)
        sys.dont_write_bytecode = True
        finder: Any = self
        sys.meta_path.insert(list[Any](sys.meta_path).index(PathFinder), finder)
        guard_caches()
        for name in GUARDS.keys() & sys.modules.keys():
            GUARDS[name](sys.modules[name])

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if not (spec and spec.origin and isinstance(spec.loader, SourceFileLoader)):
            return None
        is_installed = "site-packages" in spec.origin or "dist-packages" in spec.origin
        is_library = is_installed or spec.origin.startswith(_LIBRARY_FOLDERS)
        if not is_library:
            spec.loader = _UserLoader(name, spec.origin, self)
        elif name in GUARDS:
            spec.loader = _GuardingLoader(name, spec.origin)
        return spec

    def run(self, module: ModuleType, path: str) -> None:
        source = self._read(path)
        if b"\0" in source:
            raise Fault("compile", "the file is not plain text: it holds a NUL byte")
        trees = {os.path.abspath(path): ast.parse(source, path)}
        tree = trees[os.path.abspath(path)]
        self._add_neighbours(tree, trees)
        for file_name, each in trees.items():
            self._survey(file_name, each)
            note_blind_spots(file_name, each, self._folder)
        code = compile(
            rewrite(tree, Flow(trees.values())), path, "exec", dont_inherit=True, optimize=0
        )
        user_files.add(path)
        user_modules.add(module.__name__)
        vars(module)["__builtins__"] = checked_builtins()
        self._running += 1
        try:
            exec(code, vars(module))
        finally:
            self._running -= 1
        self._unwatched.append(module)
        if self._running == 0:
            self._finish_loading()

    def _read(self, path: str) -> bytes:
        with open(path, "rb") as file:
            source = file.read()
        name = os.path.relpath(path, self._folder)
        if path == Step.path or name.startswith(os.pardir):
            # The name of a folder elsewhere is no part of the algorithm.
            name = "" if path == Step.path else f"{len(user_files)}:{os.path.basename(path)}"
        _bridge.ask(("source", 0, 0, ascii(name).encode() + b"\0" + source))
        return source

    def _finish_loading(self) -> None:
        register_types(user_modules)
        while self._unwatched:
            module = self._unwatched.pop()
            name = "" if module.__file__ == Step.path else module.__name__
            watch.add(module, name, key=f"{name}#")
        if not Observable.identity_of_immutables:
            Observable.identity_of_immutables = not all(self._compare_only_singletons())
        _bridge.observe(Observable.identity_of_immutables, Observable.order_of_fields)

    def _add_neighbours(self, tree: ast.Module, trees: dict[str, ast.Module]) -> None:
        """Parses the files that may be imported, now or in a handler. It runs none of them.

        They count as source even if no step gets to import them, so that all shards agree.
        """
        for name in _imported_names(tree):
            stem = os.path.join(self._folder, *name.split("."))
            for path in (stem + ".py", os.path.join(stem, "__init__.py")):
                if path not in trees and os.path.isfile(path):
                    try:
                        trees[path] = ast.parse(self._read(path), path)
                    except (OSError, SyntaxError, ValueError):
                        continue  # The import will say so, if it is reached.
                    self._add_neighbours(trees[path], trees)

    def _survey(self, path: str, tree: ast.Module) -> None:
        tests = self._identity_tests[path] = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Compare):
                operands = [node.left, *node.comparators]
                for index, operator in enumerate(node.ops):
                    if isinstance(operator, (ast.Is, ast.IsNot)):
                        tests.append(operands[index : index + 2])
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                if dotted_name(node.value) == ["self"]:
                    self.assigned_fields.add(node.attr)
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            if name in ("vars", "__dict__"):
                Observable.order_of_fields = True
            elif name in ("is_", "is_not"):
                Observable.identity_of_immutables = True

    def _compare_only_singletons(self) -> Iterator[bool]:
        """For each `is`, whether one side is None, a boolean, an enum's member or a class."""
        modules = (sys.modules[name] for name in user_modules if name in sys.modules)
        loaded = {os.path.abspath(module.__file__ or ""): module for module in modules}
        for path, tests in self._identity_tests.items():
            for operands in tests:
                yield any(
                    is_singleton(x) or _names_singleton(loaded.get(path), x) for x in operands
                )


class _UserLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: Modules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def exec_module(self, module: ModuleType) -> None:
        self._modules.run(module, str(self.path))


class _GuardingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        GUARDS[self.name](module)


def _imported_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _names_singleton(module: ModuleType | None, node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return dotted_name(node.func) == ["type"]
    value: object = module
    for name in dotted_name(node):
        value = getattr(value, name, None)
    return isinstance(value, (enum.Enum, type))
