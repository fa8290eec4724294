"""Compares each step of generated programs with that of a real coroutine, in one process.

    python3 waiting_campaign.py FIRST_SEED COUNT

It uses the package's own translator and handlers. Only the bridge, which is C++, has a stand-in:
between any two steps a process is taken apart and rebuilt here, by the same rules.
"""

import ast
import builtins
import gc
import json
import random
import sys
import types
import warnings
from pathlib import Path
from unittest import mock

from waiting_programs import PRELUDE, RealProcess, program

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src" / "python"))
sys.modules["ringbound._bridge"] = mock.Mock(Handle=type("Handle", (), {}))

from ringbound import LEFT, RIGHT, Message, Node  # noqa: E402
from ringbound._sequential.process import Resumer  # noqa: E402
from ringbound._sequential.style import Style  # noqa: E402
from ringbound._step import Fault, Step  # noqa: E402

ROUNDS = 8


class Engine:
    """A step, as far as the programs need one."""

    def __init__(self):
        self.round, self.sent, self.alarms = 0, [], set()

    def ask(self, kind):
        return self.round if kind == "round" else 0

    def act(self, kind, due):
        self.alarms.add(due)


class SendingNode(Node):
    __slots__ = ()

    def send(self, port, v, text):
        self._step.sent.append((str(port), text))


def frozen(process, resumer, constants):
    """A function that makes the process again, and shares no object with this one."""
    met = {}

    def freeze(value):
        if isinstance(value, (int, str, type(None), type(LEFT))) or id(value) in constants:
            return lambda made: value
        if id(value) not in met:
            met[id(value)] = value, lambda made: made[id(process)]
            if found := resumer.take_apart(value):
                has_keys, label, parts = found
                met[id(value)] = value, maker(parts, lambda p: resumer.assemble(has_keys, label, p))
            elif type(value) in (list, tuple, set):
                met[id(value)] = value, maker(value, type(value))
            elif type(value) is dict:
                met[id(value)] = value, maker(list(value.items()), dict)
            else:
                assert id(type(value)) in constants or type(value) is Message, value
                met[id(value)] = value, record(value)
        key, make = id(value), met[id(value)][1]
        return lambda made: made[key] if key in made else made.setdefault(key, make(made))

    def maker(parts, assemble):
        makers = [freeze(part) for part in parts]
        return lambda made: assemble([make(made) for make in makers])

    def record(value):
        fields, kind, key = maker(list(vars(value).items()), dict), type(value), id(value)

        def make(made):
            made[key] = kind.__new__(kind)
            vars(made[key]).update(fields(made))
            return made[key]

        return make

    make = freeze(process)
    return lambda: make({})


def load(source, path, namespace, style=None):
    tree = ast.parse(source)
    if style:
        style.translate(tree, path, [tree])
    code = compile(tree, path, "exec")
    if style:
        style.prepare(code, namespace, path)
    exec(code, namespace)


def compare(seed, real_module, module, constants):
    """Returns the number of steps, and the text of any refusal."""
    chance, engine, resumer = random.Random(seed), Engine(), Resumer(has_rounds=True)
    real = RealProcess(real_module["Programs"], 0)
    rebuild, steps, python_says = module["Programs"], 0, []

    def step(handler, port=None):
        nonlocal rebuild, steps
        value, engine.sent, real.is_due = chance.randrange(5), [], handler == "tick"
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RuntimeWarning)
            expected = real.step(port and (port, types.SimpleNamespace(v=value)))
        python_says.extend(str(warning.message) for warning in caught)
        node, arrival = SendingNode(engine, None), (port, Message(v=value))
        Step.current.fault = None
        rebuild = resumer.step(
            rebuild(), node, handler, arrival, lambda x: frozen(x, resumer, constants)
        )
        assert engine.sent == expected, f"step {steps}: {engine.sent}, and not {expected}"
        steps += 1

    try:
        step("start")
        for engine.round in range(1, ROUNDS + 1):
            real.round = engine.round
            for port in [LEFT] * chance.randrange(3) + [RIGHT] * chance.randrange(3):
                if real._coroutine:
                    step("receive", port)
            if engine.round in engine.alarms:
                step("tick")
    except Fault as refusal:
        # An exception can come between a call and its `await`, and Python then complains too.
        if not all("never awaited" in text for text in (str(refusal), "".join(python_says))):
            return steps, str(refusal)
    return steps, None


def main(first, count):
    gc.set_threshold(200_000)  # Or a third of the time goes on looking at syntax trees.
    warnings.simplefilter("ignore")
    sys.unraisablehook = lambda details: None  # Real coroutines are dropped in the middle.
    Step.current = mock.Mock(fault=None)
    style = Style()
    real_module, module = {}, {"__name__": "programs", "__builtins__": dict(vars(builtins))}
    load(PRELUDE, "real", real_module)
    load(PRELUDE, "prelude", module, style)
    classes = [value for value in module.values() if isinstance(value, type)]
    constants = {id(x) for owner in [module, *map(vars, classes)] for x in owner.values()}
    totals = {"programs": count, "steps": 0, "refusals": []}
    for seed in range(first, first + count):
        source = program(seed, has_rounds=seed % 4 == 0) + f"PROGRAMS = [program_{seed}]"
        try:
            load(source, "real", real_module)
            load(source, "program", module, style)
            steps, refusal = compare(seed, real_module, module, constants)
        except BaseException:
            print(f"seed {seed}:\n{source}", file=sys.stderr)
            raise
        totals["steps"] += steps
        totals["refusals"] += [refusal] if refusal else []
    print(json.dumps(totals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
