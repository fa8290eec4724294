"""Mutants of elections whose proofs need what only Python has: keys, collections and an open n.

One statement is changed: always, only for some order of ids, or only once an integer is large.
"""

import ast
import copy
import random
import sys
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

import elections  # noqa: E402

COLLECTS = """
    def start(self, node):
        self.ids = {node.id}
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, m):
        if m.id != node.id:
            self.ids.add(m.id)
            node.send(RIGHT, m)
        else:
            node.follow(max(self.ids))
"""

COUNTS_TO_N = """
    def start(self, node):
        self.best, self.heard = node.id, 0
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, m):
        self.heard += 1
        self.best = max(self.best, m.id)
        if self.heard < node.size:
            node.send(RIGHT, m)
        else:
            node.follow(self.best)
"""

TRAVELS_N_HOPS = """
    def start(self, node):
        node.send(RIGHT, id=node.id, hops=1)
    def receive(self, node, port, m):
        if m.hops == node.size:
            node.elect()
        elif m.id > node.id:
            node.send(RIGHT, id=m.id, hops=m.hops + 1)
"""

KEYED = elections.changed(elections.FRANKLIN, ("(self.phase + 1) % 2", "self.phase + 1"))
PHASES, HOPS = ("self.phase", 6), ("m.hops", 50)

# Each with the integers that grow in it, and how far they do on a ring of 100.
SEEDS = {
    "collects.py": (COLLECTS, [("len(self.ids)", 50), ("node.size", 90)]),
    "counts-to-n.py": (COUNTS_TO_N, [("self.heard", 50), ("node.size", 90)]),
    "travels-n-hops.py": (TRAVELS_N_HOPS, [HOPS, ("node.size", 90)]),
    "sees-its-own-id.py": (elections.SEES_ITS_OWN_ID, []),
    "numbered-phases.py": (elections.NUMBERED_PHASES, [PHASES, ("m.phase", 6)]),
    "keyed-phases.py": (KEYED, [PHASES, ("m.phase", 6)]),
    "probes.py": (elections.PROBES, [PHASES, HOPS]),
}

COMPARISONS = ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE
REPLACEMENTS = {
    "LEFT": ["RIGHT"],
    "RIGHT": ["LEFT"],
    "port": ["opposite(port)"],
    "opposite(port)": ["port", "RIGHT"],
    "max": ["min"],
    "m.id": ["node.id"],
    "node.id": ["m.id"],
    "self.held": ["node.id", "self.near"],
    "self.near": ["m.id", "self.held"],
}


def parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def changed_expressions(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    yield from map(parsed, REPLACEMENTS.get(ast.unparse(node), []))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (-1, 1))
    if isinstance(node, ast.Compare):
        yield from map(ast.Constant, (False, True))
        if isinstance(node.ops[0], COMPARISONS):
            for other in COMPARISONS:
                if not isinstance(node.ops[0], other):
                    yield ast.Compare(node.left, [other()], node.comparators)


class Replacer(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def condition(chance: random.Random, function: ast.FunctionDef, measures: list) -> ast.expr | None:
    has_message = function.name == "receive"
    conditions = ["m.id < node.id", "m.id > node.id"] if has_message else []
    for measure, most in measures * 2:
        if function.name != "start" and (has_message or not measure.startswith("m.")):
            test = chance.choice(["== {}", ">= {}", "in {{{}}}"]).format(chance.randint(1, most))
            conditions.append(f"{measure} {test}")
    return parsed(chance.choice(conditions)) if conditions and chance.random() < 0.75 else None


def mutant_of(source: str, measures: list, chance: random.Random) -> str:
    tree = ast.parse(elections.HEAD + source)
    changes: list[tuple[ast.FunctionDef, ast.AST, ast.AST]] = []
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for node in ast.walk(function):
            if isinstance(node, ast.expr):
                changes += [(function, node, new) for new in changed_expressions(node)]
            elif isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign)):
                twice = ast.If(ast.Constant(True), [node, copy.deepcopy(node)], [])
                changes += [(function, node, new) for new in (ast.Pass(), twice)]
    function, old, new = chance.choice(changes)
    if test := condition(chance, function, measures):
        is_value = isinstance(old, ast.expr)
        new = ast.IfExp(test, new, old) if is_value else ast.If(test, [new], [old])
    return ast.unparse(Replacer(old, new).visit(tree)) + "\n"


def python_mutants(count: int) -> list[tuple[str, str]]:
    """So many different ones, each with its name."""
    chance = random.Random(0)
    names: dict[str, str] = {}
    while len(names) < count:
        name, (source, measures) = chance.choice(list(SEEDS.items()))
        names.setdefault(mutant_of(source, measures, chance), f"{name} {len(names)}")
    return [(name, source) for source, name in names.items()]
