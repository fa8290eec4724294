"""A Python handler means what it means in plain Python, or is refused at the line that does not."""

import json
import random
import sys
import types

import pytest
from user_files import PYTHON_LINE, python_file

HERE = f"mine.py:{PYTHON_LINE}: "


@pytest.mark.parametrize(
    "before, code",
    [
        ("count = 0", "global count; count += 1"),
        ("", "Mine.size = 3"),
        ("table = {'a': ([],)}", "table['a'][0].append(1)"),
        ("def note(seen=[]): seen.append(1)", "note()"),
        ("def f(): pass", "f.calls = 1"),
        ("add = (lambda box: lambda: box.add(1))(set())", "add()"),
        ("import itertools; ticket = itertools.count()", "next(ticket)"),
        ("import random", "if random.random() < 1e-9: return"),
        ("import random", "self.x = random.Random().randrange(1)"),
        ("import secrets", "secrets.token_hex()"),
        ("import os", "os.urandom(1)"),
        ("import uuid", "uuid.uuid4()"),
        ("from time import monotonic", "monotonic()"),
        ("from datetime import datetime", "datetime.now()"),
        ("", "self.x = id(self) * 0"),
        ("", "self.x = hash('a') % 2"),
        ("", "self.x = list({'a', 'b'})"),
        ("", "self.x = hash((1, None)) % 2"),
        ("", "self.x = list({(1, None), (2, None)})"),
        ("", "self.x = [x == 1 for x in {float('nan'), 1}]"),
        ("class Odd(int): __hash__ = object.__hash__", "self.x = [+x for x in {Odd(1), Odd(2)}]"),
        (
            "class Box: __init__ = lambda s, n: setattr(s, 'n', n)",
            "self.x = [b.n for b in {Box(1), Box(2)}]",
        ),
        ("in_order = list", "self.x = in_order({'a', 'b'})"),
        ("import itertools", "self.x = [*itertools.chain({'a', 'b'})]"),
        ("", "self.x = []; self.x += {'a', 'b'}"),
        ("names = {'a', 'b'}", "self.x = f'{names}'"),
        ("import builtins", "builtins.calls = getattr(builtins, 'calls', 0) + 1"),
    ],
)
def test_hidden_state_and_chance_are_caught_by_their_cause(cli, before, code):
    error = cli.error("verify", python_file(cli, code, before), "-n", 2)
    line = 2 if "note" in code or "add" in code else PYTHON_LINE
    assert error["kind"] == "nondeterministic" and f"mine.py:{line}: " in error["message"]


def test_a_function_is_not_judged_by_its_name(cli):
    before = "def extend(names): return names | {'c'}"
    code = "self.x = extend({'a', 'b'}); self.y = dict.fromkeys([1], {'a', 'b'})"
    cli.report("verify", python_file(cli, code, before), "-n", 2)


def test_the_hash_of_a_dataclass_reads_its_id(cli):
    before = "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Note: id: Id"
    code = "node.require(hash(Note(node.id)) == hash((41,)), 'as in plain Python')"
    assert cli.report("run", python_file(cli, code, before), "--ids", 41)["observed"]["value"]


def test_a_write_in_an_imported_module_names_both_lines(cli):
    cli.write("other.py", "seen = []\ndef note():\n    seen.append(1)\n")
    error = cli.error("run", python_file(cli, "import other; other.note()"), "-n", 2)
    assert f"{HERE}in other.py:3: changes `other.seen`" in error["message"]


@pytest.mark.parametrize(
    "code",
    [
        "node.id in {3, 4}",
        "{3: 1}.get(node.id)",
        "3 in {node.id}",
        "(node.id, 1) in {(3, 1)}",
        "{node.id} & {3}",
        "int(str(node.id))",
    ],
)
def test_an_id_that_meets_a_number_is_refused(cli, code):
    message = cli.error("verify", python_file(cli, code), "-n", 2)["message"]
    assert HERE in message and "`.value`" in message


def test_text_for_people_shows_ids_without_reading_them(cli):
    before = "import logging\ndef say(text): print('say', text)"
    code = "text = f'at {node.id:3}'; say(text); logging.warning('log %d', node.id)"
    file = python_file(cli, code, before)
    cli.report("verify", file, "-n", 3, "--forbid", "value")
    said = cli.run("run", file, "--ids", "41,17").stderr
    assert "say at  41" in said and "say at  17" in said and "log 17" in said


def test_a_failed_requirement_gives_its_line_and_the_real_id(cli):
    file = python_file(cli, "node.require(False, f'saw {message.id}')")
    assert f"saw 41 (mine.py:{PYTHON_LINE})" in cli.run("run", file, "--ids", "41,17").stdout


def test_text_that_is_kept_reads_the_id(cli):
    file = python_file(cli, "self.name = f'{node.id}'")
    assert cli.violation("run", file, "-n", 2, "--forbid", "value")["kind"] == "forbidden"


def test_follow_takes_a_number(cli):
    file = python_file(cli, "if message.id >= node.id: node.follow(message.id.value)")
    assert cli.report("run", file, "--ids", "41,17")["leaders"] == [0]


def test_the_fingerprint_covers_a_late_import(cli):
    file = python_file(cli, "import other")
    prints = []
    for text in ("A = 1", "A = 2", "A = 1"):
        cli.write("other.py", text)
        report = cli.run("verify", file, "-n", 3, "--shard", "1/2", "--json").stdout
        prints.append(json.loads(report)["fingerprint"])
    assert prints[0] == prints[2] != prints[1]


PROGRAM = """
import dataclasses, functools
from ringbound import RIGHT, Algorithm
WORD, BIG, PAIR, MARK, ROWS = "two words", 10**20, (1, "a"), object(), [1, 2]
@dataclasses.dataclass(frozen=True)
class Frozen: x: int
class Plain:
    def __init__(self, z, a): self.z = z; self.a = a
@functools.cache
def larger(a, b): return max(a, b)
class Mine(Algorithm):
    def start(self, node):
        self.a = {}
        self.b = {}
        node.send(RIGHT, {})
    def receive(self, node, port, m):
        if isinstance(m, list):
            return
        {}
        node.send(RIGHT, [{}])
        if larger(node.id, {}) == node.id:
            node.elect()
"""
VALUES = "WORD BIG PAIR MARK ROWS Frozen(1) Plain(1,2) [1] (node.id,2) f'p{node.id}'".split()
MESSAGES = [
    ("z=node.id, a=MARK", "m.z", "list(vars(m)), m.a is MARK"),
    ("{'z': node.id, 'a': WORD}", "m['z']", "list(m), m['a'] is WORD"),
    ("(node.id, BIG)", "m[0]", "m[1] is BIG, '%s' % m[0]"),
    ("Plain(node.id, PAIR)", "m.z", "list(vars(m)), m.a is PAIR, str(m.z) < '5'"),
]
CHANGES = ["pass", "self.a = self.b", "if self.a == [1]: self.a.append(2)"]
TESTS = [f"self.a is {name}" for name in VALUES[:5]]
TESTS += ["self.a is self.b", "self.a == self.b", "self.b == [1]", "self.a == 'p12'"]


def generate(chance):
    first = chance.choice(VALUES)
    message, sender, reading = chance.choice(MESSAGES)
    tests = ", ".join([reading, *chance.sample(TESTS, 5)])
    second = chance.choice(["self.a", "self.a", chance.choice([v for v in VALUES if v != first])])
    return PROGRAM.format(first, second, message, chance.choice(CHANGES), tests, sender)


def run_plainly(text, ids, monkeypatch):
    """Ids are integers, and no process or message is ever taken apart."""
    plain = types.SimpleNamespace(RIGHT="right", Algorithm=object)
    monkeypatch.setitem(sys.modules, "ringbound", plain)
    names = {"__name__": "builtins"}
    exec(text, names)
    processes, queue, leaders = [names["Mine"]() for _ in ids], [], []

    def node(at):
        def send(port, message=None, **fields):
            queue.append(((at + 1) % len(ids), message or types.SimpleNamespace(**fields)))

        return types.SimpleNamespace(id=ids[at], send=send, elect=lambda: leaders.append(at))

    for at, process in enumerate(processes):
        process.start(node(at))
    for at, message in queue:
        processes[at].receive(node(at), "left", message)
    return [message for _, message in queue[len(ids) :]], leaders


def lists_in(value):
    """The messages of a trace that are lists with a truth value at their end."""
    if isinstance(value, list) and value and isinstance(value[-1], bool):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [found for part in parts for found in lists_in(part)]


@pytest.mark.parametrize("seed", range(30))
def test_generated_handlers_do_what_they_do_in_a_plain_loop(cli, monkeypatch, seed):
    chance = random.Random(seed)
    text = generate(chance)
    ids = sorted(chance.sample([3, 7, 12, 40], 3), reverse=True)
    sends, leaders = run_plainly(text, ids, monkeypatch)
    ring = ",".join(map(str, ids))
    report = cli.report("run", cli.write("mine.py", text), "--ids", ring, "--trace", "t.json")
    assert report["leaders"] == leaders
    assert lists_in(cli.read_json("t.json")["events"]) == sends


def test_order_refuses_a_global_that_goes_on_changing_with_no_effect_yet(cli):
    file = python_file(cli, "global calls; calls += 1", "calls = 0")
    error = cli.error("order", file, "-n", 3)
    assert error["kind"] == "nondeterministic" and HERE in error["message"]


CACHED_METHODS = """import functools
class Base(Algorithm):
    def held(self): return self.best
    @functools.cache
    def stale(self): return self.held()
    @functools.cache
    def stale_by_name(self): return (lambda process: getattr(process, "be" + "st"))(self)
    @functools.cache
    def fib(self, k): return k if k < 2 else self.fib(k - 1) + self.fib(k - 2)
Algorithm = Base"""


def test_a_cached_method_may_not_read_a_field(cli):
    pure = python_file(cli, "node.require(self.fib(10) == 55, 'fib')", CACHED_METHODS)
    cli.report("verify", pure, "-n", 2)
    for code in "self.stale()", "self.stale_by_name()":
        error = cli.error("verify", python_file(cli, code, CACHED_METHODS), "-n", 2)
        assert error["kind"] == "nondeterministic" and "reads the field `best`" in error["message"]
