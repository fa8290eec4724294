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
from ._flow import note_hints
from ._hidden_state import user_modules, watch
from ._near_names import names_used_in
from ._rewrite import install_builtins, is_singleton, rewrite
from ._sequential.style import Style
from ._step import Fault, Step, user_files
from ._syntax import dotted_name, names_bound_in, names_in
from ._types import register_types
from ._values import Observable

_LIBRARY_FOLDERS = os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep
_SHOWING_ORDER_OF_FIELDS = "vars __dict__ __getstate__ __reduce__ __reduce_ex__ pickle gc".split()
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.comprehension)


class Modules:
    """The finder of all modules that are files."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._builtins = install_builtins()
        self.style = Style()
        self._running = 0
        self._unwatched: list[ModuleType] = []
        # The operands of each `is`, by file. A module that is not loaded yet has its entry too.
        self._identity_tests: dict[str, list[list[ast.expr]]] = {}
        self._local_names: dict[str, set[str]] = {}  # In any function of a file.
        self.assigned_fields: set[str] = set()
        self.used_names: set[str] = set()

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
        if spec and self._is_users(spec):
            spec.loader = _UserLoader(name, str(spec.origin), self)
        elif spec and name in GUARDS:
            setattr(spec, "loader", _GuardingLoader(spec.loader))
        return spec

    def _is_users(self, spec: ModuleSpec) -> bool:
        if not (spec.origin and isinstance(spec.loader, SourceFileLoader)):
            return False
        # The algorithm's own folder may lie among the installed packages.
        folders = spec.origin.removeprefix(self._folder + os.sep).split(os.sep)
        is_installed = "site-packages" in folders or "dist-packages" in folders
        return not is_installed and not spec.origin.startswith(_LIBRARY_FOLDERS)

    def _is_users_module(self, name: str) -> bool:
        """Whether an import of this name finds a file of the user's, and not a library first."""
        if name in sys.modules or name in sys.builtin_module_names:
            return name in user_modules
        spec = PathFinder.find_spec(name)
        return spec is not None and self._is_users(spec)

    def run(self, module: ModuleType, path: str) -> None:
        source = self._read(path)
        if b"\0" in source:
            raise Fault("compile", "the file is not plain text: it holds a NUL byte")
        self.run_tree(module, path, ast.parse(source, path))

    def run_tree(self, module: ModuleType, path: str, tree: ast.Module) -> None:
        trees = {os.path.abspath(path): tree}
        self._add_neighbours(tree, trees)
        for file_name, each in trees.items():
            self._survey(file_name, each)
            note_blind_spots(file_name, each, self._is_users_module)
            note_hints(each)
        self.style.translate(tree, path, trees.values())
        code = compile(rewrite(tree), path, "exec", dont_inherit=True, optimize=0)
        user_files.add(path)
        user_modules.add(module.__name__)
        vars(module)["__builtins__"] = vars(self._builtins)
        self.style.prepare(code, vars(module), "" if path == Step.path else module.__name__)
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
        self._local_names[path] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Compare):
                operands = [node.left, *node.comparators]
                for index, operator in enumerate(node.ops):
                    if isinstance(operator, (ast.Is, ast.IsNot)):
                        tests.append(operands[index : index + 2])
            elif isinstance(node, _SCOPES):
                for part in ast.iter_child_nodes(node):
                    self._local_names[path] |= names_bound_in(part)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                if dotted_name(node.value) == ["self"]:
                    self.assigned_fields.add(node.attr)
        self.used_names.update(names_used_in(tree))
        names = names_in(tree)
        Observable.order_of_fields |= not names.isdisjoint(_SHOWING_ORDER_OF_FIELDS)
        Observable.identity_of_immutables |= not names.isdisjoint(["is_", "is_not"])

    def _compare_only_singletons(self) -> Iterator[bool]:
        """For each `is`, whether one side is None, a boolean, an enum's member or a class."""
        modules = (sys.modules[name] for name in user_modules if name in sys.modules)
        loaded = {os.path.abspath(module.__file__ or ""): module for module in modules}
        for path, tests in self._identity_tests.items():
            for operands in tests:
                module, local = loaded.get(path), self._local_names[path]
                yield any(is_singleton(x) or _names_singleton(module, local, x) for x in operands)


class _UserLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: Modules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def exec_module(self, module: ModuleType) -> None:
        self._modules.run(module, str(self.path))


class _GuardingLoader:
    """Around a loader of any kind, since the standard library may be a zip file."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self._loader.get_code(module.__name__), vars(module))
        GUARDS[module.__name__](module)


def _imported_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _names_singleton(module: ModuleType | None, local_names: set[str], node: ast.expr) -> bool:
    names = dotted_name(node.func if isinstance(node, ast.Call) else node)
    if not names or names[0] in local_names:
        return False
    value = getattr(module, names[0], getattr(sys.modules["builtins"], names[0], None))
    for name in names[1:]:
        value = getattr(value, name, None)
    return value is type if isinstance(node, ast.Call) else isinstance(value, (enum.Enum, type))
