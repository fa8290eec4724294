"""The functions of the Python package, as the build has laid it out beside the program."""

import collections
import dataclasses
import enum
import functools
import importlib
import inspect
import math
import os
import re
import signal
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from random import random as chance

import pytest
from conftest import Cli

PACKAGES = Path(Cli.program).resolve().parent / "python"
sys.path.insert(0, str(PACKAGES))

import ringbound  # noqa: E402
from ringbound import LEFT, RIGHT, Algorithm, UsageError  # noqa: E402

LAPS = 1
Pair = collections.namedtuple("Pair", "id laps")


class Kind(enum.Enum):
    PROBE = 1


@dataclasses.dataclass(frozen=True)
class Probe:
    kind: Kind
    pair: Pair


@functools.cache
def port_for(kind):
    return PORTS[kind]


PORTS = {Kind.PROBE: RIGHT}


def beats(other, own):
    return other > own


class Lcr(Algorithm):
    """The winner's id goes round LAPS times, so the worst case is n(n + 1)/2 + (LAPS - 1)n."""

    is_shy = False

    def start(self, node):
        node.send(port_for(Kind.PROBE), Probe(Kind.PROBE, Pair(node.id, LAPS)))

    def receive(self, node, port, message):
        candidate, laps = message.pair
        if candidate == node.id and laps > 1:
            node.send(RIGHT, Probe(message.kind, Pair(candidate, laps - 1)))
        elif candidate == node.id and not self.is_shy:
            node.elect()
        elif beats(candidate, node.id):
            node.send(RIGHT, message)


class Greedy(Lcr):
    def start(self, node):
        super().start(node)
        node.elect()


@pytest.fixture(autouse=True)
def in_the_folder(cli, monkeypatch):
    monkeypatch.chdir(cli.folder)
    monkeypatch.setenv("XDG_CACHE_HOME", cli.environment["XDG_CACHE_HOME"])


def most(algorithm, n=3):
    return ringbound.verify(algorithm, n=n).check()["messages"]["max"]


def python(cli, text, **options):
    environment = {**cli.environment, "PYTHONPATH": str(PACKAGES)}
    command = [sys.executable, cli.write("script.py", text)]
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, **options)


def test_a_report_has_the_keys_and_the_sentences_of_the_command(cli):
    flags = ["verify", "lcr", "-n", "2..4", "--forbid", "value,size", "--faults", "lose=1"]
    report = ringbound.verify("lcr", n=range(2, 5), forbid={"value", "size"}, faults={"lose": 1})
    assert dict(report) == cli.report(*flags, verdict="violated")
    assert str(report) == cli.run(*flags).stdout and report.verdict == "violated" and not report
    with pytest.raises(AssertionError, match=r"violated \(no-leader\)(?s:.*)is lost on its way"):
        report.check()
    with pytest.raises(AssertionError, match="inconclusive"):
        ringbound.verify("hs", n=4, depth=2).check()


def test_every_flag_is_a_keyword_with_its_help(cli):
    commands = re.findall(r"^  (\w+) +(.*)", cli.run("--help").stdout, re.M)
    for name, summary in commands[:-1]:
        function = getattr(ringbound, name)
        keys = {key.rstrip("_") for key in inspect.signature(function).parameters}
        flags = re.findall(r"^ +(?:-\w, ?)? *--([\w-]+)", cli.run(name, "--help").stdout, re.M)
        assert {flag.replace("-", "_") for flag in flags} - keys == {"help", "json"}
        assert all(text in function.__doc__ for text in [summary, *keys])
    assert commands[-1][0] == "request" and len(commands) > 18


def test_the_package_and_its_users_pass_the_type_checker(cli):
    pytest.importorskip("mypy")
    text = "import ringbound\nringbound.verify('lcr', n=3).check()\nringbound.run('hs', chanels=1)"
    arguments = [sys.executable, "-m", "mypy", "--strict", cli.write("user.py", text)]
    environment = {**os.environ, "MYPYPATH": str(PACKAGES)}
    printed = subprocess.run(arguments, env=environment, capture_output=True, text=True).stdout
    assert 'user.py:3: error: Unexpected keyword argument "chanels"' in printed
    assert "Found 1 error" in printed, printed


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda: ringbound.verify("lcr", n=3, chanels="fifo"), "did you mean `channels`"),
        (lambda: ringbound.verify("lcr", 3), "keywords"),
        (lambda: ringbound.verify(n=3), "`algorithm`"),
        (lambda: ringbound.verify("lcr", n=3, channels="lifo"), "lifo"),
        (lambda: ringbound.verify("lcr", n=math.nan), "nan"),
        (lambda: ringbound.verify("lcr", n=object()), "`n`"),
        (lambda: ringbound.verify("gone.py", n=3), "gone.py"),
        (lambda: ringbound.verify(Lcr(), n=3), "instance"),
        (lambda: ringbound.verify(Probe, n=3), "subclass"),
        (lambda: ringbound.verify(type("Made", (Lcr,), {}), n=3), "text of `Made`"),
        (lambda: ringbound.sweep(["lrc"], n=4), "lrc"),
    ],
)
def test_a_mistake_in_the_call_is_a_usage_error(call, named):
    with pytest.raises(UsageError, match=named):
        call()


def test_a_class_is_checked_as_python_has_it_now(monkeypatch):
    assert most(Lcr) == 6
    monkeypatch.setitem(globals(), "LAPS", 3)
    assert most(Lcr) == 6 + 2 * 3
    monkeypatch.setitem(globals(), "beats", lambda other, own: other != own)
    assert ringbound.verify(Lcr, n=2)["violation"]["kind"] == "two-leaders"
    monkeypatch.setattr(Lcr, "is_shy", True)
    assert ringbound.verify(Lcr, n=2)["violation"]["kind"] == "no-leader"
    monkeypatch.setattr(Lcr, "start", lambda self, node: node.elect())
    assert ringbound.verify(Lcr, n=2)["violation"]["kind"] == "two-leaders"


def test_decorated_nested_and_patched_parts_keep_their_meaning():
    def doubled(method):
        @functools.wraps(method)
        def twice(self, node):
            method(self, node)
            node.send(RIGHT, Probe(Kind.PROBE, Pair(node.id, 0)))

        return twice

    class Parts(Lcr):
        class Mood(enum.Enum):
            CALM = 1

        mood = Mood.CALM

        @staticmethod
        def is_extra(message):
            return message.pair.laps == 0

        def start(self, node):
            assert self.mood is Parts.Mood.CALM
            Lcr.start(self, node)

        def receive(self, node, port, message):
            if not self.is_extra(message):
                super().receive(node, port, message)

    assert most(Parts) == 6
    Parts.start = doubled(Parts.start)
    assert most(Parts) == 6 + 3
    Parts.__init__ = lambda self: setattr(self, "is_shy", True)
    assert ringbound.verify(Parts, n=2)["violation"]["kind"] == "no-leader"


def test_a_class_inside_a_function_has_that_functions_variables():
    def with_extra(extra, port):
        class Chatty(Algorithm):
            count = extra

            async def run(self, node, out=port):
                for _ in range(self.count + extra):
                    node.send(out, id=None)
                node.send(out, id=node.id)
                while True:
                    _, message = await node.receive_any()
                    if message.id == node.id:
                        node.elect()
                    elif message.id is not None and beats(message.id, node.id):
                        node.send(out, message)

        return Chatty

    classes = [with_extra(0, RIGHT), with_extra(1, LEFT)]
    report = ringbound.sweep([*classes, "lcr"], n=4)
    assert [(row["algorithm"], row["sent"]) for row in report.rows] == [
        ("Chatty", 10),
        ("Chatty-2", 10 + 2 * 4),
        ("lcr", 10),
    ]
    assert "<table" in report._repr_html_() and "<svg" in report._repr_html_()
    assert "plot" not in report and "plot:" not in str(report)


def test_a_mistake_in_the_class_is_a_report_with_its_line(capsys):
    class Failing(Lcr):
        def start(self, node):
            print("on my way")
            assert LAPS == 0, "no laps"

    line = inspect.getsourcelines(Failing.start)[1] + 2
    report = ringbound.run(Failing, n=2)
    assert report.verdict == "error" and "on my way" in capsys.readouterr().err
    assert f"test_package.py:{line}: AssertionError: no laps" in report["error"]["message"]


def test_the_guards_see_through_a_snapshot():
    seen = []

    class Remembers(Lcr):
        def start(self, node):
            seen.append(1)

    class Gambles(Lcr):
        def start(self, node):
            chance()

    for kind, named in (Remembers, "`seen`"), (Gambles, "random.random()"):
        error = ringbound.verify(kind, n=2)["error"]
        assert error["kind"] == "nondeterministic" and named in error["message"]


def test_a_script_is_not_run_again_and_a_file_may_have_several_classes(cli):
    text = (cli.root / "tests/algorithms/lcr.py").read_text()
    text += "class Shy(ChangRoberts):\n    def receive(self, node, port, message): pass\n"
    cli.write("two.py", "from ringbound import verify\n" + text)
    assert cli.report("verify", "two.py::ChangRoberts", "-n", 3)["messages"]["max"] == 6
    assert cli.violation("verify", "two.py::Shy", "-n", 3)["kind"] == "no-leader"
    assert "ChangRoberts, Shy" in cli.error("verify", "two.py::Other", "-n", 3)["message"]
    cli.write("typo.py", "from ringbound import oposite\n" + text)
    assert "cannot import name" in cli.error("verify", "typo.py::Shy", "-n", 3)["message"]
    text += "import ringbound\nprint('once', ringbound.verify(ChangRoberts, n=3).verdict)"
    assert python(cli, text).communicate()[0] == "once holds\n"
    assert "__main__" in cli.error("verify", "script.py::Shy", "-n", 3)["message"]


def test_a_module_that_was_edited_is_not_answered_from_its_old_text(cli, monkeypatch):
    text = (cli.root / "tests/algorithms/lcr.py").read_text()
    monkeypatch.syspath_prepend(cli.folder)
    cli.write("edited.py", text)
    module = importlib.import_module("edited")
    report = ringbound.verify("edited.py", n=2)
    cli.write("edited.py", text.replace("node.elect()", "pass"))
    with pytest.raises(UsageError, match="has been edited"):
        ringbound.verify(module.ChangRoberts, n=2)
    with pytest.raises(UsageError, match="has changed"):
        report.trace
    assert ringbound.verify(importlib.reload(module).ChangRoberts, n=2).verdict == "violated"


def test_a_trace_is_a_page_and_an_argument_of_other_functions():
    trace = ringbound.verify(Greedy, n=3).trace
    assert trace["violation"]["kind"] == "two-leaders" and "<iframe" in trace._repr_html_()
    assert ringbound.replay(trace, algorithm=Greedy)["violation"]["kind"] == "two-leaders"
    assert len(ringbound.inspect(trace, events="..")["events"]) == len(trace["events"]) == 2
    worst = ringbound.worst("lcr", n=5, iterations=0)
    assert sum(len(event["sends"]) for event in worst.trace["events"]) == worst["sent"] == 15
    assert "trace" not in worst and ringbound.list().trace is None


def test_shards_merge_and_a_game_is_served():
    shards = [ringbound.verify(Lcr, n=4, shard=f"{index}/2") for index in (1, 2)]
    assert ringbound.merge(shards)["messages"]["max"] == 10
    with ringbound.play(Lcr, n=3, no_browser=True) as game:
        assert game["url"].startswith("http://127.0.0.1:")


def test_expect_takes_a_range_of_sizes():
    rows = ringbound.expect("lcr", n="2..5").rows
    harmonic = [sum(Fraction(1, k) for k in range(1, n + 1)) for n in range(2, 6)]
    assert [Fraction(row["cost"]["mean_fraction"]) / row["n"] for row in rows] == harmonic
    report = ringbound.expect("lcr", n="2..4", max_messages=6)
    assert [row["verdict"] for row in report.rows] == ["holds", "holds", "violated"]
    assert (report.verdict, report["n"]) == ("violated", 4)


def test_sweep_takes_a_task(cli):
    examples = cli.root / "docs" / "examples"
    ringbound.sweep(examples / "and.py", n=4, task=examples / "tasks/and.py").check()
    task = cli.write("small.py", "def at_end(ring): return len(ring) < 8")
    rows = ringbound.sweep("lcr", n="4..8", task=task).rows
    assert [row["verdict"] for row in rows] == ["holds", "violated"]
    with pytest.raises(UsageError, match="gone.py"):
        ringbound.sweep("lcr", n=4, task="gone.py")


def test_the_manuals_examples_run(cli):
    page = (cli.root / "docs" / "python.md").read_text()
    with python(cli, "".join(re.findall(r"```python\n(.*?)```", page, re.S))) as process:
        assert process.wait() == 0


def descendants(process):
    tasks = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupt_leaves_no_process(cli, number):
    text = """import ringbound, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
class Stuck(ringbound.Algorithm):
    async def run(self, node):
        open("begun", "w").close()
        time.sleep(100)
try:
    ringbound.sweep([Stuck], n=4, step_timeout=100)
except KeyboardInterrupt:
    print("stopped")
"""
    with python(cli, text) as process:
        while not (cli.folder / "begun").exists() and process.poll() is None:
            time.sleep(0.02)
        started = descendants(process.pid)
        process.send_signal(number)
        assert process.communicate(timeout=30)[0] == (
            "stopped\n" if number == signal.SIGINT else ""
        )
    deadline = time.monotonic() + 10
    while any(map(is_running, started)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert len(started) >= 3 and not any(map(is_running, started))
