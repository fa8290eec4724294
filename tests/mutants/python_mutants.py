"""Mutants of elections whose proofs need what only Python has: keys, collections and an open n.

One statement is changed: always, only for some order of ids, or only once an integer is large.
"""

import ast
import copy
import random
import re
import sys
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

import elections  # noqa: E402

PROVED = Path(__file__).resolve().parents[1] / "algorithms" / "proved"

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
BODIES = {
    "counts_to_n": COUNTS_TO_N,
    "travels_n_hops": TRAVELS_N_HOPS,
    "sees_its_own_id": elections.SEES_ITS_OWN_ID,
    "numbered_phases": elections.NUMBERED_PHASES,
    "keyed_phases": KEYED,
    "probes": elections.PROBES,
}
SEEDS = {name: elections.HEAD + body for name, body in BODIES.items()}
SEEDS |= {path.stem: path.read_text() for path in sorted(PROVED.glob("*.py"))}

Function = ast.FunctionDef | ast.AsyncFunctionDef
FIRST_FUNCTIONS = "__init__", "start", "wake"
COMPARISONS = ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE
REPLACEMENTS = {
    "LEFT": ["RIGHT"],
    "RIGHT": ["LEFT"],
    "port": ["opposite(port)"],
    "opposite(port)": ["port", "RIGHT"],
    "max": ["min"],
    "min": ["max"],
    "node.size": ["node.size - 1", "node.size + 1"],
    "self.best": ["node.id", "m.id"],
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


def measures_in(source: str) -> list[str]:
    """Expressions for the integers that grow in it."""
    counters = re.findall(r"(self\.\w+) [-+]=? 1", source)
    counters += [f"getattr(m, '{name}', 0)" for name in re.findall(r"m\.(\w+) [-+] 1", source)]
    counters += [f"len({it})" for it in re.findall(r"(self\.\w+)\.(?:add|append)\(", source)]
    return sorted({*counters, *re.findall(r"node\.size", source)})


def condition(chance: random.Random, function: Function, measures: list[str]) -> ast.expr | None:
    has_message = function.name == "receive"
    conditions = ["m.id < node.id", "m.id > node.id"] if has_message else []
    for measure in measures * 2:
        if function.name not in FIRST_FUNCTIONS and (has_message or "(m," not in measure):
            most = 6 if "phase" in measure else chance.choice([6, 50])
            test = chance.choice(["== {}", ">= {}", "in {{{}}}"]).format(chance.randint(1, most))
            conditions.append(f"{measure} {test}")
    return parsed(chance.choice(conditions)) if conditions and chance.random() < 0.75 else None


def mutant_of(source: str, chance: random.Random) -> str:
    tree = ast.parse(source)
    changes: list[tuple[Function, ast.AST, ast.AST]] = []
    for function in (node for node in ast.walk(tree) if isinstance(node, Function)):
        for node in ast.walk(function):
            if isinstance(node, ast.expr):
                changes += [(function, node, new) for new in changed_expressions(node)]
            elif isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign)):
                twice = ast.If(ast.Constant(True), [node, copy.deepcopy(node)], [])
                changes += [(function, node, new) for new in (ast.Pass(), twice)]
    function, old, new = chance.choice(changes)
    if test := condition(chance, function, measures_in(source)):
        is_value = isinstance(old, ast.expr)
        new = ast.IfExp(test, new, old) if is_value else ast.If(test, [new], [old])
    return ast.unparse(Replacer(old, new).visit(tree)) + "\n"


def python_mutants(count: int) -> list[tuple[str, str]]:
    """So many different ones, each with its name."""
    chance = random.Random(0)
    names: dict[str, str] = {}
    while len(names) < count:
        name, source = chance.choice(list(SEEDS.items()))
        names.setdefault(mutant_of(source, chance), f"{name}.py {len(names)}")
    return [(name, source) for source, name in names.items()]
