"""Makes a snapshot of a class: its text, and what each name in that text stands for at this moment.

The classes and functions of the same module or notebook are defined again from their text. Those of
other modules are imported, and all other values are copied. Nothing else of the module is run.
"""

from __future__ import annotations

import ast
import collections
import dis
import enum
import io
import os
import pickle
import re
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any, Iterator

from .. import _snapshot
from .._snapshot import Snapshot, statements_at
from .errors import UsageError
from .origins import Definition, Origin, definition_of, first_line_of, title_of

_SUPPORT = "_ringbound_snapshot"
_LITERALS = (type(None), bool, int, str, bytes)
_ABSENT = object()
Methods = dict[str, tuple[str, ast.FunctionDef | ast.AsyncFunctionDef]]  # Each with its file.


class _NotYetDefined(Exception):
    """A value needs a definition that is itself waiting for that value."""


class Capture:
    def __init__(self, kind: type) -> None:
        self._module = kind.__module__
        self._pieces: list[tuple[int, str]] = []
        self._numbers: dict[int, int] = {}  # Of the definitions, by id.
        self._begun: set[int] = set()
        self._meanings: dict[str, object] = {}
        self._bound: dict[str, object] = {}  # What the pieces so far have made of each name.
        self._later: list[str] = []  # Names that are read only when a function is called.
        # Each file or cell has its own range of lines. The class's own keeps its numbers.
        self._ranges: dict[str, tuple[int, Origin]] = {}
        self._imported: set[str] = set()
        self._add(f"from ringbound import _snapshot as {_SUPPORT}")
        chosen = self._define(kind)
        self._bind_later_names()
        for name, value in self._meanings.items():
            self._bind(name, value)
        self._pieces.insert(0, (1, "from __future__ import annotations"))
        file = next(iter(self._ranges.values()))[1].file
        folder = os.path.dirname(os.path.abspath(file)) if os.path.isfile(file) else os.getcwd()
        search_path = [os.path.abspath(entry) for entry in sys.path]
        self.snapshot = Snapshot(self._pieces, chosen, folder, search_path)

    def place(self, line: int) -> str:
        """Where that line of the snapshot comes from."""
        offset, origin = [each for each in self._ranges.values() if each[0] < max(line, 1)][-1]
        return f"{title_of(origin)}{line - offset}"

    def _add(self, statement: str) -> None:
        self._pieces.append((1, statement))

    def _offset_of(self, origin: Origin) -> int:
        end = sum(each.text.count("\n") + 1 for _, each in self._ranges.values())
        return self._ranges.setdefault(origin.text, (end, origin))[0]

    def _is_own(self, value: Any) -> bool:
        if not isinstance(value, (type, FunctionType)):
            return False
        module = getattr(value, "__globals__", {}).get("__name__", value.__module__)
        return module in (self._module, "__main__") or _import_of(value) is None

    def _import_of(self, value: Any) -> tuple[str, str] | None:
        """To import the class's own module would run all of it."""
        source = _import_of(value)
        return source if source and source[0] != self._module else None

    def _define(self, value: Any) -> int:
        if id(value) in self._numbers:
            return self._numbers[id(value)]
        if id(value) in self._begun:
            raise _NotYetDefined
        self._begun.add(id(value))
        try:
            expression, methods = self._write_definition(value)
        finally:
            self._begun.remove(id(value))
        number = self._numbers[id(value)] = len(self._numbers)
        self._add(f"{_SUPPORT}.definitions[{number}] = {expression}")
        self._copy_attributes(value, f"{_SUPPORT}.definitions[{number}]", methods)
        self._bind_later_names()
        return number

    def _write_definition(self, value: Any) -> tuple[str, Methods]:
        """Returns an expression for it, and the methods that its text defines."""
        found = definition_of(value)
        if not found:
            return self._call_that_makes(value), {}
        origin, node = found
        line, text = _text_of(origin, node)
        line += self._offset_of(origin)
        scope = collections.ChainMap(_free_variables(value), origin.variables, origin.namespace)
        statement = statements_at(line, text)[0]
        reads = {
            name: is_later
            for name, is_later in sorted(_names_read(statement), key=lambda read: not read[1])
            if name in scope and not name.startswith("__")
        }
        for name in reads:
            self._note_meaning(name, scope[name], value)
            self._import_submodules(name, scope[name], statement)
        self._check_bases(value, scope)
        self._later += [name for name, is_later in reads.items() if is_later]
        early = [name for name, is_later in reads.items() if not is_later]
        # Twice, since the definition of one may take the name of another.
        for name in early * 2:
            self._bind(name, scope[name])
        if isinstance(node, ast.Lambda):
            self._pieces.append((line, f"{_SUPPORT}.definitions[-1] = {text}"))
            return f"{_SUPPORT}.definitions[-1]", {}
        self._pieces.append((line, text))
        self._bound[node.name] = value
        body = node.body if isinstance(node, ast.ClassDef) else []
        methods = (x for x in body if isinstance(x, (ast.FunctionDef, ast.AsyncFunctionDef)))
        return node.name, {method.name: (origin.file, method) for method in methods}

    def _call_that_makes(self, value: Any) -> str:
        name = value.__name__
        is_class = isinstance(value, type)
        if is_class and issubclass(value, enum.Enum):
            members = [(key, member.value) for key, member in value.__members__.items()]
            return f"{self._expression(value.__bases__[0])}({name!r}, {self._expression(members)})"
        if is_class and value.__bases__ == (tuple,) and hasattr(value, "_fields"):
            defaults = self._expression(tuple(value._field_defaults.values()))
            maker = self._expression(collections.namedtuple)
            return f"{maker}({name!r}, {value._fields!r}, defaults={defaults})"
        raise UsageError(
            f"Python has not kept the text of `{name}`; define it with `class` or `def`, in a file "
            "or in a notebook's cell"
        )

    def _note_meaning(self, name: str, value: object, reader: Any) -> None:
        known = self._meanings.setdefault(name, value)
        if known is not value and not (type(value) in _LITERALS and repr(known) == repr(value)):
            raise UsageError(
                f"`{name}` is one thing in {reader.__name__}, and another elsewhere in the "
                "algorithm; rename one of them"
            )

    def _check_bases(self, value: Any, scope: Any) -> None:
        for base in getattr(value, "__bases__", ()):
            now = scope.get(base.__name__, base)
            is_replaced = now is not base and getattr(now, "__module__", "") == base.__module__
            if is_replaced and self._is_own(base):
                raise UsageError(
                    f"{value.__name__} inherits from an earlier {base.__name__}, which has been "
                    f"defined again since; run the definition of {value.__name__} again"
                )

    def _copy_attributes(self, value: Any, owner: str, methods: Methods) -> None:
        """They may have been set since the definition ran, or come from names that have been."""
        if isinstance(value, FunctionType):
            self._copy_defaults(value, owner)
            attributes = {name: part for name, part in vars(value).items() if name[0] != "_"}
        elif issubclass(value, (enum.Enum, tuple)):
            return
        else:
            attributes = {x: part for x, part in vars(value).items() if self._is_set(x, part)}
        for name in sorted(methods.keys() - vars(value).keys()):
            if not name.startswith("__") or name.endswith("__"):
                self._add(f"delattr({owner}, {name!r})")
        for name, part in attributes.items():
            written = next((x for x in methods if _comes_from(part, *methods[x])), None)
            if written is None:
                self._add(f"setattr({owner}, {name!r}, {self._expression(part)})")
            elif written in attributes and written != name and part is attributes[written]:
                self._add(f"setattr({owner}, {name!r}, {owner}.{written})")
            elif written == name and not methods[name][1].decorator_list:
                self._copy_defaults(part, f"{owner}.{name}")
            elif written != name and not name.endswith(written):  # Else it is a private name.
                raise UsageError(f"`{written}` has been moved to `{name}`; write that in the class")

    def _is_set(self, name: str, part: Any) -> bool:
        """Whether the user has set this attribute of a class, and not Python or `dataclass`."""
        if name[:2] == name[-2:] == "__":
            is_function = isinstance(part, FunctionType)
            module = part.__globals__.get("__name__") if is_function else None
            return module in (self._module, "__main__") and definition_of(part) is not None
        is_slot = type(part).__name__ in ("member_descriptor", "getset_descriptor")
        return not is_slot and name not in ("_abc_impl", "_is_protocol")

    def _copy_defaults(self, function: FunctionType, owner: str) -> None:
        for name in ("__defaults__", "__kwdefaults__"):
            if defaults := getattr(function, name):
                self._add(f"{owner}.{name} = {self._expression(defaults)}")

    def _bind_later_names(self) -> None:
        names, self._later = self._later, []
        for name in names:
            try:
                self._bind(name, self._meanings[name])
            except _NotYetDefined:
                self._later.append(name)

    def _bind(self, name: str, value: object) -> None:
        if self._bound.get(name, _ABSENT) is value:
            return
        if isinstance(value, ModuleType):
            statement = f"import {value.__name__} as {name}"
        elif not self._is_own(value) and (source := self._import_of(value)):
            statement = f"from {source[0]} import {source[1]} as {name}"
        else:
            try:
                statement = f"{name} = {self._expression(value)}"
            except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as error:
                raise UsageError(
                    f"the algorithm uses `{name}`, which cannot be copied to the process that "
                    f"runs it: {error}"
                ) from None
        if self._bound.get(name, _ABSENT) is not value:
            self._add(statement)
            self._bound[name] = value

    def _import_submodules(self, name: str, value: object, statement: ast.stmt) -> None:
        if isinstance(value, ModuleType):
            for node in ast.walk(statement):
                if isinstance(node, ast.Attribute):
                    first, _, rest = ast.unparse(node).partition(".")
                    if first == name and f"{value.__name__}.{rest}" in sys.modules:
                        self._import(f"{value.__name__}.{rest}")

    def _import(self, module: str) -> None:
        """In a statement, since the program's guards look at what a file imports."""
        if module not in self._imported and module not in ("builtins", "copyreg", self._module):
            self._imported.add(module)
            self._add(f"import {module} as _ringbound_module")

    def _expression(self, value: Any) -> str:
        if type(value) in _LITERALS:
            return repr(value)
        if self._is_own(value):
            return f"{_SUPPORT}.definitions[{self._define(value)}]"
        capture = self

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: Any) -> object:
                if capture._is_own(part):
                    return capture._define(part)
                source = (
                    (part.__name__, "")
                    if isinstance(part, ModuleType)
                    else capture._import_of(part)
                )
                if source:
                    capture._import(source[0])
                return source

            def reducer_override(self, part: Any) -> Any:
                if hasattr(part, "cache_parameters"):
                    return _snapshot.cached, (part.__wrapped__, part.cache_parameters())
                if isinstance(part, (staticmethod, classmethod)):
                    return type(part), (part.__func__,)
                return NotImplemented

        pickled = io.BytesIO()
        Pickler(pickled).dump(value)
        return f"{_SUPPORT}.restore({pickled.getvalue()!r})"


def _import_of(value: Any) -> tuple[str, str] | None:
    """The module that offers this very value, and its name there."""
    if type(value) in (*_LITERALS, tuple, list, dict):
        return None
    name = value.name if isinstance(value, enum.Enum) else getattr(value, "__name__", None)
    owner = getattr(value, "__self__", None)
    module = getattr(value, "__module__", None) or type(owner).__module__
    if isinstance(name, str) and isinstance(module, str):
        for candidate in ("ringbound", module.lstrip("_"), module):
            found = sys.modules.get(candidate)
            is_importable = getattr(found, "__spec__", None) and candidate != "__main__"
            if is_importable and vars(found).get(name, _ABSENT) is value:
                return candidate, name
    return None


def _text_of(origin: Origin, node: Definition) -> tuple[int, str]:
    """A function goes without its decorators, since what they have made of it is copied too."""
    if isinstance(node, ast.Lambda):
        return node.lineno, f"({ast.get_source_segment(origin.text, node)})"
    first = first_line_of(node) if isinstance(node, ast.ClassDef) else node.lineno
    return first, "\n".join(re.split("\r\n?|\n", origin.text)[first - 1 : node.end_lineno])


def _functions_in(value: Any) -> Iterator[FunctionType]:
    if isinstance(value, FunctionType):
        yield value
    for name in ("__func__", "fget", "fset", "func", "__wrapped__"):
        if not isinstance(value, type) and callable(inner := getattr(value, name, None)):
            yield from _functions_in(inner)


def _cells_of(function: FunctionType) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        try:
            yield name, cell.cell_contents
        except ValueError:
            continue  # It has no value yet.


def _free_variables(value: Any) -> dict[str, Any]:
    if isinstance(value, FunctionType):
        return dict(_cells_of(value))
    methods = (method for part in vars(value).values() for method in _functions_in(part))
    own = (method for method in methods if method.__qualname__.startswith(value.__qualname__))
    return dict(
        cell for method in own if not hasattr(method, "__wrapped__") for cell in _cells_of(method)
    )


def _comes_from(part: Any, file: str, method: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Whether it is that method of the class's text, or what its decorators have made of it."""
    functions = [part]
    if method.decorator_list:
        functions = list(_functions_in(part))
        functions += [cell for function in functions for _, cell in _cells_of(function)]
    codes = (function.__code__ for function in functions if isinstance(function, FunctionType))
    return any((x.co_filename, x.co_firstlineno) == (file, first_line_of(method)) for x in codes)


def _names_read(statement: ast.stmt) -> Iterator[tuple[str, bool]]:
    """The globals, each with whether it is read only when a function is called."""

    def names_in(code: CodeType) -> Iterator[tuple[str, bool]]:
        stored = set()
        for instruction in dis.get_instructions(code):
            if instruction.opname == "STORE_NAME":
                stored.add(instruction.argval)
            elif instruction.opname == "LOAD_NAME" and instruction.argval not in stored:
                yield instruction.argval, False
            elif instruction.opname.startswith("LOAD_") and "GLOBAL" in instruction.opname:
                yield instruction.argval, True
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from names_in(constant)

    try:
        code = compile(ast.Module([statement], []), "", "exec", dont_inherit=True)
    except SyntaxError as error:
        raise UsageError(
            f"the algorithm assigns to a variable of the function around it ({error.msg}); a "
            "process's state belongs in attributes that it sets on `self`"
        ) from None
    return names_in(code)
