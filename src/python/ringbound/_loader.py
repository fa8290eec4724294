"""Runs a user's file, and finds the algorithm in it."""

from __future__ import annotations

import enum
import os
import sys
import types

from . import _bridge
from ._algorithm import Algorithm
from ._load_log import note
from ._modules import Modules
from ._near_names import is_near
from ._sequential.waits import RIGHT_FORM
from ._snapshot import Snapshot, definitions
from ._step import Fault
from ._types import register_type
from ._values import Extension

MODULE_NAME = "ringbound_algorithm"
# In the order of abi::Handler.
SIGNATURES = {
    "start": ["self", "node"],
    "wake": ["self", "node"],
    "receive": ["self", "node", "port", "message"],
    "tick": ["self", "node"],
    "timeout": ["self", "node"],
}
_GENERATOR_OR_COROUTINE = 0x20 | 0x80 | 0x200


class AlgorithmFile:
    def __init__(self, path: str, class_name: str) -> None:
        # Only the name of a snapshot has no extension.
        snapshot = None if "." in path else Snapshot.read(path)
        modules = Modules(snapshot.folder if snapshot else os.path.dirname(os.path.abspath(path)))
        modules.install()
        module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
        module.__file__ = path
        if snapshot:
            sys.path += [folder for folder in snapshot.search_path if folder not in sys.path]
            modules.run_tree(module, path, snapshot.tree())
            self._type: type[Algorithm] = definitions[snapshot.chosen]
        else:
            modules.run(module, path)
            self._type = (
                _named_algorithm(module, class_name) if class_name else _only_algorithm(module)
            )
        if snapshot or class_name:
            chosen = snapshot.pieces if snapshot else class_name
            _bridge.ask(("source", 0, 0, b"::\0" + ascii(chosen).encode()))
        self.resumer = Extension.resumer = modules.style.resumer_for(self._type)
        if self.resumer:
            self.handlers = self.resumer.handlers_of(self._type)
        else:
            self.handlers = [name for name in SIGNATURES if _defines(self._type, name)]
        _check_no_handler_is_misspelt(self._type, modules.used_names)
        self._defaults = _class_defaults(self._type, modules.assigned_fields)
        register_type(self._type)

    def new_process(self) -> Algorithm:
        process = self._type()
        for name in self._defaults:
            setattr(process, name, getattr(process, name))
        return process


def _named_algorithm(module: types.ModuleType, name: str) -> type[Algorithm]:
    found = {
        known: kind
        for known, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Algorithm) and kind is not Algorithm
    }
    if name not in found:
        names = ", ".join(found) or "none"
        raise Fault("usage", f"it has no subclass of Algorithm named `{name}`; it has {names}")
    return found[name]


def _only_algorithm(module: types.ModuleType) -> type[Algorithm]:
    found = {
        kind: None
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Algorithm) and kind.__module__ == MODULE_NAME
    }
    leaves = [kind for kind in found if not any(kind in other.__mro__[1:] for other in found)]
    if not leaves:
        note("no-algorithm")
    if len(leaves) != 1:
        names = " and ".join(kind.__name__ for kind in leaves) or "none"
        advice = f"; choose one, as in {module.__file__}::{leaves[0].__name__}" if leaves else ""
        raise Fault(
            "compile", f"the file must hold one subclass of Algorithm, but has {names}{advice}"
        )
    return leaves[0]


def _defines(kind: type, name: str) -> bool:
    handler = getattr(kind, name, None)
    wanted = f"`def {name}({', '.join(SIGNATURES[name])})`"
    if handler is getattr(Algorithm, name, None) or not callable(handler):
        if hasattr(Algorithm, name):
            raise Fault(
                "compile", f"{kind.__name__} needs {wanted}, or `async def run(self, node)`"
            )
        return False
    if isinstance(handler, types.FunctionType):
        if handler.__code__.co_flags & _GENERATOR_OR_COROUTINE:
            raise Fault(
                "compile",
                f"{wanted} cannot wait: it may use neither `yield` nor `async`. To wait, write "
                f"this in place of `start` and `receive`:{RIGHT_FORM}",
            )
    return True


def _check_no_handler_is_misspelt(kind: type, used_names: set[str]) -> None:
    missing = [name for name in ("wake", "tick", "timeout") if not callable(getattr(kind, name, 0))]
    for name in sorted(set(dir(kind)) - set(dir(Algorithm)) - used_names - set(SIGNATURES)):
        code = getattr(getattr(kind, name, None), "__code__", None)
        # With `getattr(self, "on_" + kind)` the file calls a method that it never names.
        is_composed = "getattr" in used_names and any(
            text and name.startswith(text) and text.endswith("_") for text in used_names
        )
        if code is None or code.co_argcount != 2 or is_composed:
            continue
        for handler in missing:
            if is_near(name, handler):
                raise Fault(
                    "compile",
                    f"nothing calls `{name}`, at line {code.co_firstlineno}. If it is meant as the "
                    f"handler, name it `{handler}`; if not, remove it",
                )


def _class_defaults(kind: type, assigned: set[str]) -> list[str]:
    """The fields whose first value stands in the class, as in `active = True`.

    Every process gets its own, or one that has set the default again would be in another state.
    """
    constant = (type(None), int, str, enum.Enum, tuple, frozenset)
    return [name for name in sorted(assigned) if isinstance(getattr(kind, name, ...), constant)]
