"""Follows the value of an expression through a file, to see whether it is only shown to people.

It may pass through other text, local variables and the parameters of the user's functions. Where
it cannot be followed it counts as used, which is never wrong: an id in it then gives its value.
"""

from __future__ import annotations

import ast
from typing import Iterable, Union

from ._text import RETURNED, SHOWN, USED

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]

_MOST_VARIABLES = 32  # That one value is followed through.
_PRINTERS = {"print", "pprint", "pp", "warn"}
_LOGGER_METHODS = {"debug", "info", "warning", "error", "critical", "exception", "log"}
# They do nothing with their arguments but make their result of them.
_BUILDERS = set("str repr ascii format join list tuple sorted map ljust rjust center dumps".split())
_BUILDERS |= {"pformat", "strip", "upper", "lower", "round", "strftime", "isoformat"}
_CARRIERS = (ast.JoinedStr, ast.FormattedValue, ast.BinOp, ast.Tuple, ast.List, ast.Starred)
_CARRIERS_OF_ELEMENTS = (ast.ListComp, ast.GeneratorExp)


def name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


class Flow:
    def __init__(self, trees: Iterable[ast.Module]) -> None:
        self._parents: dict[ast.AST, ast.AST] = {}
        self._functions: dict[str, list[Function]] = {}
        self._followed: set[tuple[ast.AST, str]] = set()
        self._budget = 0
        for tree in trees:
            for node in ast.walk(tree):
                self._parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
                if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                    self._functions.setdefault(node.name, []).append(node)

    def fate_within(self, node: ast.AST) -> int:
        """The fate of the text that is made while this node itself is evaluated."""
        self._budget = _MOST_VARIABLES
        if isinstance(node, ast.Call):
            # These put their argument into the text of their ValueError.
            searches = {"index", "remove"} - self._functions.keys()
            if self._is_printer(node) or name_called(node) in searches:
                return SHOWN
        return self._fate(node)

    def _is_printer(self, call: ast.Call) -> bool:
        name = name_called(call)
        owner = ast.unparse(call.func.value) if isinstance(call.func, ast.Attribute) else ""
        if name in _LOGGER_METHODS and owner in ("logging", "logger"):
            return True
        if name in self._functions:
            return False
        if name == "write":
            return owner.endswith(("stdout", "stderr"))
        return name in _PRINTERS or (name in _LOGGER_METHODS and "log" in owner.lower())

    def _fate(self, node: ast.AST) -> int:
        parent = self._parents[node]
        if isinstance(parent, _CARRIERS):
            return self._fate(parent)
        if isinstance(parent, ast.IfExp):
            return USED if node is parent.test else self._fate(parent)
        if isinstance(parent, _CARRIERS_OF_ELEMENTS):
            return self._fate(parent)
        if isinstance(parent, ast.Attribute) and parent.attr in _BUILDERS:
            call = self._parents[parent]
            return self._fate(call) if getattr(call, "func", None) is parent else USED
        if isinstance(parent, ast.keyword):
            call = self._parents[parent]
            return self._fate_of_argument(call, parent) if isinstance(call, ast.Call) else USED
        if isinstance(parent, ast.Call) and node is not parent.func:
            return self._fate_of_argument(parent, node)
        if isinstance(parent, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            targets = parent.targets if isinstance(parent, ast.Assign) else [parent.target]
            return max(self._fate_of_target(target) for target in targets)
        if isinstance(parent, ast.Raise) or (isinstance(parent, ast.Assert) and node is parent.msg):
            return SHOWN
        return RETURNED if isinstance(parent, ast.Return) else USED

    def _fate_of_argument(self, call: ast.Call, argument: ast.AST) -> int:
        name = name_called(call)
        if self._is_printer(call) or isinstance(self._parents[call], ast.Raise):
            return SHOWN
        if name in self._functions:
            fate = max(self._fate_of_parameter(f, call, argument) for f in self._functions[name])
            return self._fate(call) if fate == RETURNED else fate
        if name == "require":
            is_text = argument in call.args[1:] or getattr(argument, "arg", None) == "text"
            return SHOWN if is_text else USED
        return self._fate(call) if name in _BUILDERS else USED

    def _fate_of_parameter(self, function: Function, call: ast.Call, argument: ast.AST) -> int:
        parameters = function.args
        names = [parameter.arg for parameter in parameters.posonlyargs + parameters.args]
        if isinstance(argument, ast.keyword):
            names += [parameter.arg for parameter in parameters.kwonlyargs]
            names = [name for name in names if name == argument.arg]
        else:
            index = list[ast.AST](call.args).index(argument)
            if any(isinstance(earlier, ast.Starred) for earlier in call.args[: index + 1]):
                return USED
            is_method = isinstance(self._parents[function], ast.ClassDef)
            is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
            names = names[index + (is_method and not is_static) :]
            names += [parameters.vararg.arg] if parameters.vararg else []
        return self._fate_of_variable(function, names[0]) if names else USED

    def _fate_of_target(self, target: ast.expr) -> int:
        scope: ast.AST | None = target
        while scope and not isinstance(scope, (ast.FunctionDef, ast.ClassDef)):
            scope = self._parents.get(scope)
        if not (isinstance(target, ast.Name) and isinstance(scope, ast.FunctionDef)):
            return USED
        return self._fate_of_variable(scope, target.id) if _reads(scope, target.id) else USED

    def _fate_of_variable(self, function: Function, name: str) -> int:
        if (function, name) in self._followed:
            return SHOWN  # Its other uses decide.
        self._budget -= 1
        if self._budget < 0:
            return USED
        for node in ast.walk(function):
            if isinstance(node, (ast.Global, ast.Nonlocal)) and name in node.names:
                return USED
        self._followed.add((function, name))
        fate = max(map(self._fate, _reads(function, name)), default=SHOWN)
        self._followed.remove((function, name))
        return fate


def _reads(function: Function, name: str) -> list[ast.Name]:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return [node for node in names if node.id == name and isinstance(node.ctx, ast.Load)]
