"""Turns each `async def` and each generator of a module into a plain function that makes a frame.

Python cannot copy a coroutine, but a state has to be stored, compared and run again. So

    async def relay(self, node): BODY

becomes

    def relay(self, node):
        def relay@0(frame@): BODY, as blocks
        return __frame__(relay@0, lambda: (self, node))

The variables that nested functions use belong to the outer function, so that all share one cell.
"""

from __future__ import annotations

import ast
from typing import Any

from .._step import Fault
from .._syntax import FUNCTIONS, name_called
from .blocks import AT
from .expressions import needs_statements
from .frames import MAKE_FRAME, Layout, Place, layouts
from .scopes import COMPREHENSIONS, assigned_in_expressions, captured_names
from .scopes import declared_names, locals_of, own_nodes, parameters_of, statements_in
from .statements import Statements
from .syntax import FRAME, Definition, assign, call_frame, call_method, cells_of
from .syntax import declare, define, load, locate, store

# These look at the variables of the function that calls them.
_LOOKING = {"locals", "eval", "exec"}
_LOOKING_WITHOUT_ARGUMENT = {"vars", "dir"}
# These would take a translated function for a plain one.
_TELLING = {"iscoroutinefunction", "isgeneratorfunction", "isasyncgenfunction", "isgenerator"}
# A generator expression that is given to another function is most often used up at once. It is left
# as it is, and refused if it does have to be stored.
_LAZY = {"iter", "enumerate", "zip", "map", "filter", "cycle", "chain", "from_iterable"}


def translate(tree: ast.Module, path: str) -> None:
    """Changes the tree, which Python must have found to be valid."""
    _Translator(path, declared_names(statements_in(tree))).visit(tree)


class _Translator(ast.NodeTransformer):
    def __init__(self, path: str, declared: set[str]) -> None:
        self._path = path
        self._changeable = declared
        self._count = 0

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)

    def visit_FunctionDef(self, function: Any) -> Any:
        if function.name == "__del__":
            raise self._refusal(function, "`__del__`, since a process is rebuilt for each step")
        nodes = list(own_nodes(function.body))
        for node in nodes:
            if isinstance(node, ast.Call) and name_called(node) in _TELLING:
                raise self._refusal(node, f"`{name_called(node)}`")
        outer, own, named = self._changeable, locals_of(function), assigned_in_expressions(nodes)
        is_async = isinstance(function, ast.AsyncFunctionDef)
        yields = any(isinstance(node, ast.Yield) for node in nodes)
        refusal = self._first_refusal(nodes, outer | own) if is_async or yields else None
        if refusal and is_async:
            raise refusal
        is_translated = is_async or (yields and not refusal)
        comprehensions = _Comprehensions(nodes)
        if is_translated:
            _spell_out_super(function, nodes)
            if any(isinstance(node, COMPREHENSIONS) for node in nodes):
                function.body = list(map(comprehensions.visit, function.body))
        self._changeable = outer | own
        self.generic_visit(function)
        for definition in comprehensions.definitions:
            definition.function = self.visit(definition.function)
        self._changeable = outer
        if not is_translated:
            return function
        kind = "generator" if not is_async else "async_generator" if yields else "coroutine"
        return self._translated(function, kind, own, outer | named)

    def visit_AsyncFunctionDef(self, function: Any) -> Any:
        return self.visit_FunctionDef(function)

    def _translated(self, function: Any, kind: str, own: set[str], changeable: set[str]) -> Any:
        captured = captured_names(function) & own
        kinds = (ast.Global, ast.Nonlocal)
        declarations = [node for node in own_nodes(function.body) if isinstance(node, kinds)]
        docstring = function.body[:1] if ast.get_docstring(function, False) is not None else []
        builder = Statements(function.lineno, changeable)
        builder.add([*function.body[len(docstring) :], ast.Return(None)])
        blocks = builder.finished_blocks()
        own |= builder.temporaries
        places = {
            block.number: Place(block.line, block.live & own, bool(block.context.handler))
            for block in blocks
            if block.is_wait or block.number == 0
        }
        stored = captured.union(*(place.live for place in places.values()))
        name = f"{function.name}@{self._count}"
        self._count += 1
        layouts[self._path, name] = Layout(kind, sorted(stored), captured, places)
        body = [
            *declarations,
            *([ast.Nonlocal(sorted(captured))] if captured else []),
            *declare(own - captured),
            assign(AT, call_frame("enter", cells_of(sorted(stored)))),
            ast.While(ast.Constant(True), [block.code() for block in blocks], []),
        ]
        arguments = cells_of(name for name in parameters_of(function) if name in stored)
        plain = ast.FunctionDef(**dict(ast.iter_fields(function)))
        plain.body = [
            *docstring,
            *declare(captured),
            define(ast.FunctionDef, name, FRAME, body),
            ast.Return(ast.Call(load(MAKE_FRAME), [load(name), arguments], [])),
        ]
        return locate(ast.copy_location(plain, function), function.lineno)

    def _first_refusal(self, nodes: list[Any], variables: set[str]) -> Fault | None:
        for node in reversed(nodes):
            if what := _unsupported_name(node, variables) or _unsupported(node):
                return self._refusal(node, what)
        return None

    def _refusal(self, node: Any, what: str) -> Fault:
        fault = Fault("compile", f"an algorithm with `async def run` cannot use {what}")
        fault.places = [(self._path, node.lineno)]
        return fault


def _unsupported_name(node: Any, variables: set[str]) -> str | None:
    is_bare_call = isinstance(node, ast.Call) and not node.args
    name = getattr(node.func if is_bare_call else node, "id", "")
    if name in variables:
        is_private = name.startswith("__") and not name.endswith("__")
        return f"a variable named `{name}`; take away an underscore" if is_private else None
    is_looking = name in (_LOOKING_WITHOUT_ARGUMENT if is_bare_call else _LOOKING)
    return f"`{name}` in a function that waits" if is_looking else None


def _unsupported(node: Any) -> str | None:
    if isinstance(node, ast.YieldFrom):
        return "`yield from`"
    if type(node).__name__ == "TryStar":
        return "`except*` in a function that waits"
    parts: list[Any] = []
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)) or type(node).__name__ == "TemplateStr":
        parts = [node]
    elif isinstance(node, (ast.Tuple, ast.List)) and not isinstance(node.ctx, ast.Load):
        parts = node.elts
    elif isinstance(node, ast.FormattedValue) and node.format_spec:
        parts = [node.format_spec]
    elif isinstance(node, COMPREHENSIONS):
        inside = set(own_nodes([node])) - {node, *own_nodes([node.generators[0].iter])}
        parts = [part for part in inside if isinstance(part, ast.GeneratorExp)]
    if any(map(_waits, parts)):
        return "`await` in this position; put its result into a variable first"
    return None


def _waits(node: ast.AST) -> bool:
    is_async = (getattr(part, "is_async", False) for part in own_nodes([node]))
    return needs_statements(node) or any(is_async)


def _spell_out_super(function: Any, nodes: list[Any]) -> None:
    """`super()` would take the frame for `self`."""
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super" and not node.args:
            node.args = [load("__class__"), *map(load, parameters_of(function)[:1])]


class _Comprehensions(ast.NodeTransformer):
    """Makes a function of each comprehension that waits, and of each that may outlast a wait."""

    def __init__(self, nodes: list[Any]) -> None:
        self.definitions: list[Definition] = []
        self._globals = declared_names(node for node in nodes if isinstance(node, ast.Global))
        self._used_at_once: set[ast.AST] = set()
        self._awaited: set[ast.AST] = set()

    def visit(self, node: Any) -> Any:
        if isinstance(node, (ast.Name, ast.Constant, ast.ClassDef, *FUNCTIONS)):
            return node
        if isinstance(node, ast.Await):
            self._awaited.add(node.value)
        elif isinstance(node, ast.Call) and node not in self._awaited:
            if getattr(node.func, "attr", getattr(node.func, "id", "")) not in _LAZY:
                self._used_at_once.update(node.args)
        elif isinstance(node, (ast.Tuple, ast.List)) and not isinstance(node.ctx, ast.Load):
            return node
        elif isinstance(node, ast.FormattedValue):
            node.value = self.visit(node.value)
            return node
        if not isinstance(node, COMPREHENSIONS):
            return self.generic_visit(node)
        first = node.generators[0]
        iterable, first.iter = self.visit(first.iter), load("items@")
        is_lazy = isinstance(node, ast.GeneratorExp)
        if not (_waits(node) or needs_statements(iterable)):
            if not is_lazy or node in self._used_at_once:
                first.iter = iterable
                return node
        is_async = _waits(node)
        kind = ast.AsyncFunctionDef if is_async else ast.FunctionDef
        function = define(kind, "comprehension", "items@", self._loops(node))
        if is_lazy and not first.is_async:
            iterable = call_frame("iterator_of", iterable)
        self.definitions.append(Definition(ast.copy_location(function, node)))
        made = ast.Call(self.definitions[-1], [iterable], [])
        return ast.copy_location(ast.Await(made) if is_async and not is_lazy else made, node)

    def _loops(self, node: Any) -> list[Any]:
        result = "result@"
        first: list[Any] = []
        inner: list[Any]
        if isinstance(node, ast.GeneratorExp):
            inner = [ast.Expr(ast.Yield(node.elt))]
        elif isinstance(node, ast.DictComp):
            first = [assign(result, ast.Dict([], []))]
            place = ast.Subscript(load(result), load("key@"), ast.Store())
            inner = [ast.Assign([store("key@")], node.key), ast.Assign([place], node.value)]
        else:
            is_list = isinstance(node, ast.ListComp)
            first = [assign(result, ast.List([], ast.Load()) if is_list else ast.Set([]))]
            adding = call_method(result, "append" if is_list else "add", load("item@"))
            inner = [assign("item@", node.elt), ast.Expr(adding)]
        for loop in reversed(node.generators):
            for condition in reversed(loop.ifs):
                inner = [ast.If(condition, inner, [])]
            kind = ast.AsyncFor if loop.is_async else ast.For
            inner = [kind(loop.target, loop.iter, inner, [])]
        declarations = [
            (ast.Global if name in self._globals else ast.Nonlocal)([name])
            for name in sorted(assigned_in_expressions(own_nodes(inner)))
        ]
        return [*declarations, *first, *inner, *([ast.Return(load(result))] if first else [])]
