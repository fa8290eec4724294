"""Finds the expressions whose text may be on its way to a printer, and makes them keep it sealed.

Such an expression is *followed*. Its value goes only to another followed one, to a variable whose
reads are all followed, or to a statement that opens it or drops it. Names say only where following
is worth its time: the text of an expression that is not followed counts as used.
"""

from __future__ import annotations

import ast
import collections
from typing import Any, Sequence

from . import _text, _text_uses
from ._syntax import FUNCTIONS, Function, body_of, call_of, local_names, name_called, names_in
from ._syntax import own_nodes, parameters_of

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Mod: "mod"}
# These may make text of an argument, and show it.
_SHOWING = set(
    "print pprint pp debug info warning warn error exception critical log index remove".split()
)
_MAKING = set("str repr ascii format pformat hash time datetime random secrets uuid os".split())
_NEVER_SHOWING = set(
    """send follow output count alarm coin parameter opposite append appendleft add extend update
    discard pop popleft get len max min range isinstance super set dict any all sum abs""".split()
)
_LOOKING_AT_VARIABLES = {"locals", "eval", "exec", "f_locals", "getargvalues"}

CHECKS: list[Any] = [_text.opened, _text.returned, _text.yielded, _text.gathered, _text.caught]
CHECKS += [_text_uses.formatted, _text_uses.joined, _text_uses.combined, _text_uses.attribute]
CHECKS += [_text_uses.spread, _text_uses.exception, _text_uses.prepared, _text_uses.accepting]


class Hints:
    """What the names in all the user's files suggest."""

    defined: set[str] = set()
    makes_text = False
    looks_at_variables = False


def note_hints(tree: ast.Module) -> None:
    names = names_in(tree)
    Hints.makes_text |= not _MAKING.isdisjoint(names)
    Hints.looks_at_variables |= not _LOOKING_AT_VARIABLES.isdisjoint(names)
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            Hints.defined.add(node.name)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            Hints.makes_text |= node.func.id == "id"
            Hints.looks_at_variables |= node.func.id == "vars" and not node.args
        elif isinstance(node, ast.JoinedStr) or "%" in str(getattr(node, "value", "")):
            Hints.makes_text = True


class Flow(ast.NodeTransformer):
    """It is made of a tree before the other checks are added, and visits it afterwards. Those that
    come between two followed expressions return a sealed value as they get it."""

    def __init__(self, tree: ast.Module) -> None:
        functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
        self._variables = {function: _variables_of(function) for function in functions}
        while self._follow_all():
            pass

    def _follow_all(self) -> bool:
        """Returns whether a variable has turned out to have a read that is not followed."""
        self._followed: set[ast.AST] = set()
        # What an expression's value is passed through, innermost first.
        self._wrappers: dict[ast.AST, list[Any]] = collections.defaultdict(list)
        self._raised: set[ast.AST] = set()
        self._returning: set[Function] = set()
        self._reads: set[ast.AST] = set()
        for function, variables in self._variables.items():
            self._reads.update(*variables.values())
            if function.args.vararg:
                for read in variables.get(function.args.vararg.arg, []):
                    self._wrappers[read].append(_text.gathered)
        for function in self._variables:
            self._function = function
            if isinstance(function, ast.Lambda):
                self._follow_result(function.body)
            for node in own_nodes(body_of(function)):
                self._follow_from(node)
        lost = [
            (variables, name)
            for variables in self._variables.values()
            for name, reads in variables.items()
            if not self._followed.issuperset(reads)
        ]
        for variables, name in lost:
            del variables[name]
        return bool(lost)

    def _follow_from(self, node: ast.AST) -> None:
        if isinstance(node, ast.Return) and node.value:
            self._follow_result(node.value)
        elif isinstance(node, ast.Assert) and node.msg:
            self._follow(node.msg)
        elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            if not node.exc.keywords and self._follow_each(node.exc.args):
                self._followed.add(node.exc)
                self._raised.add(node.exc)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if all(getattr(x, "id", "") in self._variables[self._function] for x in targets):
                self._follow(node.value)
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
            if getattr(node.target, "id", "") in self._variables[self._function]:
                self._follow(node.value)
                self._followed.add(node)
        elif isinstance(node, ast.Expr):
            is_awaited = isinstance(node.value, ast.Await)
            call = getattr(node.value, "value") if is_awaited else node.value
            if isinstance(call, ast.Call) and self._may_show(call):
                # It may be a printer under another name.
                is_unknown = name_called(call) not in {*Hints.defined, "require"}
                self._follow_call(call, is_unknown, is_awaited)
        elif isinstance(node, ast.Call) and node not in self._followed:
            if name_called(node) in _SHOWING or name_called(node) == "require":
                self._follow_call(node, False, True)
        elif isinstance(node, ast.BinOp) and node not in self._followed:
            # `%d` takes an id only where it is known to be making text.
            if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", 0), str):
                self._followed.add(node)
                self._wrappers[node].append(_text.opened)

    def _follow_call(self, call: ast.Call, may_print: bool, is_used: bool) -> None:
        has_values = any(not isinstance(x, ast.Constant) for x in [*call.args, *call.keywords])
        may_print = has_values and (may_print or name_called(call) in _SHOWING)
        if self._follow_each(self._parts_of(call)) or may_print:
            self._followed.add(call)
            if is_used:
                self._wrappers[call].append(_text.opened)

    def _follow_result(self, value: ast.expr) -> None:
        if self._follow(value):
            self._wrappers[value].append(_text.returned)
            self._returning.add(self._function)

    def _follow_each(self, nodes: Sequence[ast.expr]) -> bool:
        return any([self._follow(node) for node in nodes])

    def _follow(self, node: ast.expr) -> bool:
        """Returns whether its value may be sealed."""
        if self._follow_each(self._parts_of(node)) or self._may_make_text(node):
            self._followed.add(node)
            if isinstance(node, (ast.List, ast.Tuple, ast.ListComp)):
                self._wrappers[node].append(_text.gathered)
            elif isinstance(node, ast.GeneratorExp):
                self._wrappers[node.elt].append(_text.yielded)
        return node in self._followed

    def _parts_of(self, node: ast.expr) -> Sequence[ast.expr]:
        """Those that the expression can take sealed."""
        if isinstance(node, ast.JoinedStr):
            return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
            return [node.left, node.right]
        if isinstance(node, ast.IfExp):
            return [node.body, node.orelse]
        if isinstance(node, (ast.List, ast.Tuple)):
            return node.elts
        if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
            return [node.elt]
        if isinstance(node, ast.Starred):
            return [node.value]
        if isinstance(node, ast.Attribute) and node.attr in _text_uses.METHODS:
            return [node.value]
        if isinstance(node, ast.Call) and self._may_show(node):
            method = [node.func] if name_called(node) in _text_uses.METHODS else []
            return [*method, *node.args, *(each.value for each in node.keywords if each.arg)]
        return []

    def _may_make_text(self, node: ast.expr) -> bool:
        if not Hints.makes_text:
            return False
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            return not any(type(getattr(x, "value", "")) is int for x in (node.left, node.right))
        if isinstance(node, ast.Attribute):  # A property, unless Python would change its name.
            return node.attr in Hints.defined and not node.attr.startswith("__")
        if isinstance(node, ast.Call):
            # Following the result of a recursion would double its depth.
            is_recursion = name_called(node) == getattr(self._function, "name", None)
            return self._may_show(node) and not is_recursion
        return isinstance(node, ast.JoinedStr) or node in self._reads

    def _may_show(self, call: ast.Call) -> bool:
        if getattr(self._function, "name", "") == "__hash__":
            return False  # Its `hash` must see who calls it.
        return name_called(call) not in _NEVER_SHOWING or name_called(call) in Hints.defined

    def visit(self, node: ast.AST) -> Any:
        changed: Any = super().visit(node)
        if node in self._followed:
            changed = self._keeping_the_seal(node)
        for wrapper in self._wrappers.get(node, []):
            changed = call_of(wrapper, changed)
        return changed

    def _keeping_the_seal(self, node: Any) -> Any:
        def constant(value: object) -> Any:
            return _constant(value, node)

        if isinstance(node, ast.JoinedStr):
            return call_of(_text_uses.joined, constant(""), *map(_field, node.values))
        if isinstance(node, ast.BinOp):
            name = constant(_OPERATORS[type(node.op)])
            return _at(node, call_of(_text_uses.combined, name, node.left, node.right))
        if isinstance(node, ast.AugAssign):
            old = call_of(
                _text.gathered, _at(node, ast.Name(getattr(node.target, "id"), ast.Load()))
            )
            new = _at(node, call_of(_text_uses.combined, constant("iadd"), old, node.value))
            return _at(node, ast.Assign([node.target], new))
        if isinstance(node, ast.Attribute):
            return call_of(_text_uses.attribute, node.value, constant(node.attr))
        if isinstance(node, ast.Call):
            prepare = _text_uses.exception if node in self._raised else _text_uses.prepared
            call = _at(node, call_of(prepare, node.func, *node.args))
            call.keywords = node.keywords
            return _at(node, ast.Call(call, [], []))
        if isinstance(node, ast.Starred):
            node.value = call_of(_text_uses.spread, node.value)
        return node

    def _visit_function(self, node: Any) -> Any:
        self.generic_visit(node)
        accepted = tuple(name for name in parameters_of(node) if name in self._variables[node])
        if not Hints.makes_text or not (accepted or node in self._returning):
            return node
        facts = (_constant(fact, node) for fact in (accepted, node in self._returning))
        decorator = call_of(_text_uses.accepting, *facts)
        if isinstance(node, ast.Lambda):
            return _at(node, ast.Call(decorator, [node], []))
        node.decorator_list.append(decorator)
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = _visit_function

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        is_read = any(getattr(part, "id", "") == node.name for part in ast.walk(node))
        self.generic_visit(node)
        if node.name and is_read:
            error = _at(node, ast.Name(node.name, ast.Load()))
            node.body.insert(0, _at(node, ast.Expr(call_of(_text.caught, error))))
        return node


def _at(place: ast.AST, node: Any) -> Any:
    return ast.copy_location(node, place)


def _constant(value: Any, place: ast.AST) -> Any:
    return _at(place, ast.Constant(value))


def _field(part: ast.expr) -> ast.expr:
    if not isinstance(part, ast.FormattedValue):
        return part
    conversion, specification = _constant(part.conversion, part), _constant("", part)
    return call_of(_text_uses.formatted, part.value, conversion, part.format_spec or specification)


def _variables_of(function: Function) -> dict[str, list[ast.AST]]:
    """The local variables that might hold a sealed value, with every read of their names."""
    names = set() if Hints.looks_at_variables else local_names(function)
    reads: dict[str, list[ast.AST]] = {name: [] for name in parameters_of(function)}
    for node in (node for part in body_of(function) for node in ast.walk(part)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            reads.setdefault(node.id, []).append(node)
        elif isinstance(node, ast.AugAssign) and not isinstance(node.op, ast.Add):
            names.discard(getattr(node.target, "id", ""))
        elif isinstance(
            node, FUNCTIONS
        ):  # A closure may be stored, with the variables that it has.
            names -= {getattr(part, "id", "") for part in ast.walk(node)}
    return {name: reads[name] for name in names & reads.keys()}
