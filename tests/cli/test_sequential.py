"""`async def run`: it does what a real coroutine does, and every command takes it."""

import json
import os
import subprocess
import sys
import textwrap
import types
from pathlib import Path

import pytest
from waiting_programs import PRELUDE, RealProcess, program, table_of

HERE = Path(__file__).parent
ALGORITHMS = HERE.parent / "algorithms"
EXAMPLES = HERE.parents[1] / "docs" / "examples"
FIRST_LINE = 5  # Of `run`'s body, if `before` has one line.


def sequential_file(cli, body, before="", after=""):
    """`after` has more members of the class."""
    return cli.write(
        "mine.py",
        f"from ringbound import LEFT, RIGHT, Algorithm\n{before}\nclass Mine(Algorithm):\n"
        "    async def run(self, node):\n"
        f"{textwrap.indent(textwrap.dedent(body).strip(), ' ' * 8)}\n"
        f"{textwrap.indent(textwrap.dedent(after), ' ' * 4)}\n",
    )


def events_of(cli, *arguments, verdict="holds"):
    cli.report("run", *arguments, "--trace", "trace.json", verdict=verdict)
    return cli.read_json("trace.json")["events"]


# The meaning.


def test_generated_programs_do_what_real_coroutines_do():
    count = int(os.environ.get("SEQUENTIAL_PROGRAMS", 2000))
    command = ["python3", "-B", HERE / "waiting_campaign.py", "0", str(count)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    totals = json.loads(result.stdout)
    assert totals["refusals"] == [] and totals["steps"] > 4 * count


def test_they_do_so_through_the_tool_and_its_checks(cli, monkeypatch):
    seeds = range(0, 7 * 12, 7)
    source = PRELUDE + "".join(map(program, seeds)) + table_of(seeds)
    # Enough messages for every program to get far.
    source = source.replace("self.call = total\n", "self.call = total; list(upto(node, 12))\n", 1)
    inputs = ",".join(map(str, range(len(seeds))))
    flags = ["-n", len(seeds), "--inputs", inputs, "--schedule", "random", "--only", "property"]
    events = events_of(cli, cli.write("programs.py", source), *flags, "--step-timeout", 60)

    package = types.SimpleNamespace(LEFT="left", RIGHT="right", Algorithm=object)
    monkeypatch.setitem(sys.modules, "ringbound", package)
    exec(source, module := {})
    real = [RealProcess(module["Programs"], index) for index in range(len(seeds))]
    arrivals = {}
    for event in events:
        expected = real[event["process"]].step(arrivals.get(event.get("message")))
        assert [(send["port"], send["body"]["text"]) for send in event["sends"]] == expected
        for send in event["sends"]:
            port = "left" if send["port"] == "right" else "right"
            arrivals[send["message"]] = port, types.SimpleNamespace(**send["body"])
    assert len(events) > 4 * len(seeds)


def test_helpers_may_be_decorated_and_come_from_other_files(cli):
    cli.write(
        "helpers.py",
        """import functools
from ringbound import LEFT
def twice(function):
    @functools.wraps(function)
    async def wrapper(*arguments): return [await function(*arguments) for _ in range(2)]
    return wrapper
@twice
async def take(node): return (await node.receive(LEFT)).x
""",
    )
    body = """
        def factorial(k): return k * factorial(k - 1) if k else 1
        for x in 3, 4: node.send(RIGHT, x=x)
        node.output([*map(factorial, await take(node))])
        await take(node)"""
    file = sequential_file(cli, body, "from helpers import take")
    last = events_of(cli, file, "-n", 1, verdict="violated")[-1]
    assert last["output"] == [6, 24]
    assert last["state"]["@waits"].items() >= {"file": "helpers.py", "line": "8"}.items()


@pytest.mark.parametrize(
    "iterable, items",
    [
        ("'ab'", ["a", "b"]),
        ("{'p': 1, 'q': 2}.items()", [["p", 1], ["q", 2]]),
        ("collections.deque([4, 5])", [4, 5]),
        ("type(LEFT)", ["left", "right"]),
        ("reversed((4, 5))", [5, 4]),
        ("itertools.combinations(range(3), 2)", [[0, 1], [0, 2], [1, 2]]),
        ("(int(x * 2) for x in [0.5, math.e])", [1, 5]),
    ],
)
def test_a_loop_goes_on_after_a_wait(cli, iterable, items):
    body = f"""
        for item in {iterable}:
            node.send(RIGHT, item=item)
            await node.receive(LEFT)
        node.elect()"""
    file = sequential_file(cli, body, "import collections, itertools, math")
    events = events_of(cli, file, "-n", 1)
    assert [send["body"]["item"] for event in events for send in event["sends"]] == items


# The built-in figures.


@pytest.mark.parametrize("name", ["peterson", "franklin"])
@pytest.mark.parametrize(
    "command, keys",
    [
        ("verify -n 6", ["messages"]),
        ("worst -n 6", ["cost", "exact"]),
        ("expect -n 5", ["cost"]),
        ("adversary -n 1024", ["open", "closed", "bound"]),
        ("prove", ["proved", "bound"]),
    ],
)
def test_the_figures_are_those_of_the_built_in_algorithm(cli, name, command, keys):
    verb, *flags = command.split()
    own = cli.report(verb, ALGORITHMS / f"{name}_sequential.py", *flags)
    built_in = cli.report(verb, name, *flags)
    assert [own[key] for key in keys] == [built_in[key] for key in keys]


def test_a_state_is_not_the_history(cli):
    own, by_hand = (
        cli.report("verify", ALGORITHMS / name, "--ids", "3,1,4,2", "--reduction", "none")
        for name in ("peterson_sequential.py", "peterson.py")
    )
    assert own["states"] == by_hand["states"]


def test_a_state_has_the_place_the_live_locals_and_the_held_messages(cli):
    body = """
        self.kept = dead = 1
        kept = live = 2
        node.send(LEFT, x=dead)
        node.send(LEFT, x=3)
        await self.helper(node, live)
        node.output(kept + live)"""
    after = """
        async def helper(self, node, live):
            await node.receive(LEFT, where=lambda message: message.x == live)"""
    file = sequential_file(cli, body, after=after)
    state = events_of(cli, file, "-n", 1, verdict="violated")[-1]["state"]
    assert state.pop("@waits").items() >= {"line": "13", "for": "left", "only": "where"}.items()
    assert state.pop("@held") == [["right", {"x": 1}], ["right", {"x": 3}]]
    assert state == {"kept": 1, "run.kept": 2, "live": 2, "helper.live": 2}


# Waiting.


def test_wake_takes_the_place_of_run(cli):
    after = """
        async def wake(self, node):
            message = await node.receive(LEFT)
            node.send(RIGHT, message)
            node.require(False, "woken")"""
    file = sequential_file(cli, "node.send(RIGHT, id=node.id)", after=after)
    assert "woken" in cli.violation("verify", file, "-n", 2, "--only", "property")["message"]


def test_a_timeout_can_change_what_is_wanted(cli):
    body = """
        self.is_ready = False
        node.send(RIGHT)
        node.set_timer()
        await node.receive(LEFT, where=lambda message: self.is_ready)
        node.elect()"""
    file = sequential_file(cli, body, after="def timeout(self, node): self.is_ready = True")
    events = events_of(cli, file, "-n", 1)
    assert [event["kind"] for event in events if "decision" in event] == ["timeout"]


def test_next_round_gives_that_round_alone(cli):
    body = """
        node.send(RIGHT, x=1)
        node.send(RIGHT, x=2)
        first = await node.receive(LEFT)
        node.send(LEFT, x=3)
        node.send(RIGHT, x=4)
        arrived = [(str(port), message.x) for port, message in await node.next_round()]
        node.output([first.x, arrived, node.round, (await node.receive(LEFT)).x])
        node.elect()"""
    output = events_of(cli, sequential_file(cli, body), "-n", 1)[-1]["output"]
    assert output == [1, [["left", 4], ["right", 3]], 2, 2]


def test_a_helper_named_next_round_leaves_the_algorithm_asynchronous(cli):
    after = """
        async def next_round(self): pass
        async def unused(self, node): await node.next_round()"""
    file = sequential_file(cli, "await self.next_round()\nnode.elect()", after=after)
    assert "round" not in events_of(cli, file, "-n", 1)[0]


def test_cole_vishkin_colours_in_seven_rounds(cli):
    task = EXAMPLES / "tasks" / "colouring.py"
    ids = f"{2**53 - 1},0,{2**52},77,76,1"
    events = events_of(cli, EXAMPLES / "cole_vishkin_rounds.py", "--ids", ids, "--task", task)
    assert {event["round"] for event in events if "output" in event} == {7}


# Tasks and reports.

HOLDS_TWO = """
    node.send(LEFT, x=1)
    node.send(LEFT, x=2)
    node.send(RIGHT, x=3)
    await node.receive(LEFT, where=lambda message: False)"""


def test_a_task_sees_held_messages_first(cli):
    task = """
def invariant(ring):
    seen = [m.x for m in ring[0].incoming]
    assert len(ring[0].incoming) == len(seen) and sorted(seen) == [1, 2, 3]
    assert seen != [1, 3, 2], "one is held"
"""
    flags = ["-n", 1, "--task", cli.write("task.py", task), "--only", "invariant"]
    message = cli.violation("verify", sequential_file(cli, HOLDS_TWO), *flags)["message"]
    assert "one is held" in message


def test_a_capacity_is_refused_once_a_message_is_held(cli):
    cli.report("verify", ALGORITHMS / "peterson_sequential.py", "-n", 3, "--capacity", 3)
    error = cli.error("verify", ALGORITHMS / "franklin_sequential.py", "-n", 3, "--capacity", 3)
    assert error["kind"] == "usage" and "--capacity" in error["message"]


def test_a_bad_end_says_who_waits_where(cli):
    text = cli.run("verify", ALGORITHMS / "waits_first.py", "-n", 2).stdout
    assert "(id 1) waits at line 10 for a message from the right" in text
    assert "{message={id=2}}" in text and "@" not in text
    text = cli.run("run", sequential_file(cli, HOLDS_TWO), "-n", 1).stdout
    assert (
        "waits at line 8 for a message from the left that meets its condition, "
        "and holds 1 from the left and 2 from the right"
    ) in text


def test_it_says_so_of_everyone_and_for_every_rule_on_the_end(cli):
    file = sequential_file(cli, "node.follow(1) if node.id.value < 3 else await node.receive_any()")
    report = cli.report("run", file, "-n", 100, verdict="violated")
    assert report["violation"]["kind"] == "disagreement"
    assert [(each["line"], each["for"]) for each in report["waiting"]] == [(5, "any")] * 98
    assert "each of 66 more waits at line 5" in cli.run("run", file, "-n", 100).stdout


# Mistakes. `# here` marks the line that the error must name.

MISTAKES = [
    ("node.receive(LEFT)  # here\nnode.elect()", "never awaited"),
    ("m = node.receive(LEFT)  # here\nnode.send(RIGHT, id=m.id)", "never awaited"),
    ("port, m = node.receive_any()  # here", "never awaited"),
    ("while True:\n node.receive(LEFT)  # here", "never awaited"),
    ("m = node.receive(LEFT)  # here\nawait self.wait(node)\nprint(m)", "never awaited"),
    ("self.wait(node)  # here", "wait() is never awaited"),
    ("await node.send(RIGHT)  # here", "'await' expression"),
    ("import asyncio\nawait asyncio.sleep(0)  # here", "asyncio has no part"),
    ("node.alarm(3)  # here", "next_round"),
    ("await getattr(node, 'next_round')()  # here", "makes an algorithm synchronous"),
    ("print(locals())  # here", "cannot use `locals`"),
    ("f = lambda x=await self.wait(node): x  # here", "in this position"),
    ("await self.run(node)  # here", "more than 50 calls"),
    ("for x in itertools.islice([1, 2], 2):\n await node.receive(LEFT)  # here", "list(...)"),
    ("f = open(__file__)\nawait node.receive(LEFT)  # here\nf.close()", "`f` is needed after"),
    ("d = {1: 1, 2: 2}\nfor k in d:  # here\n await self.wait(node); d[3] = d.pop(1)", "a copy"),
    ("def g():\n try: yield 1  # here\n finally: pass\nnext(g())", "is dropped"),
    ("await self.wait(node)\nx = (1 +\n 1 // 0)  # here", "ZeroDivisionError"),
    ("try:\n 1 // 0  # here\nfinally:\n await self.wait(node)", "ZeroDivisionError"),
    ("await self.wait(node)\nSHARED.append(1)  # here", "changes `SHARED`"),
    ("for x in ITERATOR:  # here\n await self.wait(node)", "`ITERATOR`"),
    ("for x in {'a', 'b'}:  # here\n await self.wait(node); node.output(x)", "order of a set"),
    ("await self.wait(node)\nx = random.random()  # here\nnode.output(x < 1)", "random number"),
    ("x = node.id + await self.wait(node)  # here", "an id is no number"),
    ("x = {node.id: 1}.get(await self.wait(node))  # here", "an id is no number"),
]
WAIT = "async def wait(self, node):\n node.send(RIGHT)\n await node.receive(LEFT)\n return 1"


@pytest.mark.parametrize("body, words", MISTAKES)
def test_a_mistake_is_named_with_its_line(cli, body, words):
    before = "import itertools, random; SHARED = []; ITERATOR = iter([1, 2])"
    message = cli.error("run", sequential_file(cli, body, before, WAIT), "-n", 1)["message"]
    line = FIRST_LINE + body[: body.index("# here")].count("\n")
    assert words in message and f"mine.py:{line}:" in message


@pytest.mark.parametrize(
    "members, words",
    [
        ("def run(self, node): node.receive(LEFT)", "mine.py:3: `run` must be an `async def`"),
        ("def start(self, node): node.receive(LEFT)\n def receive(*a): pass", "cannot wait"),
        ("async def start(self, node): pass\n def receive(*a): pass", "cannot wait"),
        ("async def run(self, node): pass\n def wake(self, node): pass", "`wake` must be"),
    ],
)
def test_the_wrong_form_is_shown_the_right_one(cli, members, words):
    text = f"from ringbound import *\nclass Mine(Algorithm):\n {members}\n"
    message = cli.error("run", cli.write("mine.py", text), "-n", 1)["message"]
    assert words in message and "async def run(self, node):" in message


def test_run_and_handlers_do_not_mix(cli):
    file = sequential_file(cli, "pass", after="def receive(self, node, port, message): pass")
    assert "takes the place of `receive`" in cli.error("run", file, "-n", 1)["message"]


@pytest.mark.parametrize(
    "body, reads_value",
    [
        ("print(f'{node.id}')\nawait self.wait(node)\ntext = f'{node.id}'\nprint(text)", False),
        ("print(f'got {await self.wait(node)}', node.id)\nassert True, f'{node.id}'", False),
        ("text = f'{node.id}'\nawait self.wait(node)\nnode.count(text[:0] + 'x')", True),
        ("try: raise KeyError(f'{node.id}')\nexcept KeyError as e: len(e.args[0])", True),
        ("try: raise KeyError(f'{node.id}')\nexcept KeyError: await self.wait(node)", True),
    ],
)
def test_text_reads_an_id_unless_it_is_only_shown(cli, body, reads_value):
    file = sequential_file(cli, body + "\nnode.elect()", after=WAIT)
    verdict = "violated" if reads_value else "holds"
    cli.report("verify", file, "-n", 1, "--forbid", "value", verdict=verdict)
