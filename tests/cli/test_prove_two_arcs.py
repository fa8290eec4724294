"""`prove` on users' files in which the largest id wins, and on Python's unknown integers."""

from pathlib import Path

import pytest

ALGORITHMS = Path(__file__).parent.parent / "algorithms"

ELECTION = {"two-leaders", "no-leader", "disagreement", "decision-changed", "livelock", "property"}

# Chang and Roberts with a count of hops. The line runs where a message passes a smaller id.
COUNTING = """\
{imports}
from ringbound import RIGHT, Algorithm

class Counting(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id, hops=1)

    def receive(self, node, port, message):
        hops = message.hops
        if message.id == node.id:
            node.elect()
        elif message.id > node.id:
            {line}
            node.send(RIGHT, id=message.id, hops=hops + 1)
"""

WAKING = """\
from ringbound import RIGHT, Algorithm

class Waking(Algorithm):
    def start(self, node):
        self.asleep = False
        node.send(RIGHT, kind=0, id=node.id)

    def wake(self, node):
        self.asleep = True

    def receive(self, node, port, message):
        if message.id == node.id:
            if message.kind == 0:
                node.elect()
                node.send(RIGHT, kind=1, id=node.id)
        elif message.kind == 1:
            node.follow(message.id)
            node.send(RIGHT, message)
        elif message.id > node.id:
            self.asleep = False
            node.send(RIGHT, message)
        elif self.asleep:
            self.start(node)
"""


def counting(cli, line, imports=""):
    text = COUNTING.format(line=line.replace("\n", "\n" + " " * 12), imports=imports)
    return cli.write("counting.py", text)


@pytest.mark.parametrize("name", ["mine.py", "mine.cpp"])
def test_a_starter_file_is_a_correct_election(cli, name):
    cli.run("new", name)
    assert set(cli.report("prove", name, "--channels", "unordered")["proved"]) == ELECTION


@pytest.mark.parametrize(
    "path",
    [ALGORITHMS / "lelann_list.py", *sorted(ALGORITHMS.glob("proved/*.py"))],
    ids=lambda path: path.stem,
)
def test_a_form_that_students_write_is_proved(cli, path):
    assert set(cli.report("prove", path)["proved"]) == ELECTION


def test_chang_and_roberts_with_wake_and_an_announcement(cli):
    assert set(cli.report("prove", cli.write("waking.py", WAKING))["proved"]) == ELECTION


@pytest.mark.parametrize("name", ["hs.py", "hs.cpp"])
def test_hs_never_has_two_leaders(cli, name):
    path = cli.root / "tests" / "algorithms" / name
    flags = ["--only", "two-leaders", "--channels", "unordered", "--search-time", 100]
    assert cli.report("prove", path, *flags)["proved"] == ["two-leaders"]


@pytest.mark.parametrize(
    "line",
    [
        "node.require(isinstance(hops, int) and hops > 0, f'{hops} hops')",
        "node.require(node.size > 1 and hops % node.size >= 0, 'another id has come')",
        "self.far = 1 << hops > 1000",
    ],
)
def test_a_harmless_use_of_a_counter_is_proved(cli, line):
    assert set(cli.report("prove", counting(cli, line), "--search-time", 100)["proved"]) == ELECTION


def test_a_counter_may_be_printed_with_the_help_of_libraries(cli):
    line = "print(time.time(), hops, file=sys.stderr)"
    path = counting(cli, line, "import random, sys, time")
    assert set(cli.report("prove", path)["proved"]) == ELECTION


def test_a_bounded_counter_is_kept_exact_where_that_is_needed(cli):
    path = counting(cli, "hops %= 20\nnode.require(hops in set(range(20)), 'it is small')")
    assert set(cli.report("prove", path, "--search-time", 100)["proved"]) == ELECTION


@pytest.mark.parametrize(
    "test, imports",
    [
        ("hops == 30", ""),
        ("node.size == 30", ""),
        ("type(hops) is int and hops == 30", ""),
        ("[type(x) for x in [hops]] == [int] and hops == 30", ""),
        ("hops.__class__ is int and hops == 30", ""),
        ("(hops // 30, node.id) != (0, node.id)", ""),
        ("hops is LIMIT", "LIMIT = 30"),
        ("(lambda Far: hops is Far)(30)", "class Far: pass"),
        ("type(hops) is Far and hops == 30", "@lambda _: int\nclass Far: pass"),
        ("is_(hops, 30)", "from operator import is_"),
        ("sys.getrefcount(hops) > 99 and hops == 30", "import sys"),
        ("library.modules['operator'].index(hops) == 30", "import sys as library"),
        ("hops in {30}", ""),
        ("hops == 30.0", ""),
        ("f'{hops}' == '30'", ""),
        ("'%s' % (hops,) == '30'", ""),
        ("(30).__eq__(hops) is True", ""),
        ("len(range(hops)) == 30", ""),
        ("hops == Limit.FAR", "import enum\nclass Limit(enum.IntEnum):\n    FAR = 30"),
        (
            "is_far(hops)",
            "def is_far(x):\n    try:\n        return int.bit_length(x) > 4\n"
            "    except TypeError:\n        return False",
        ),
    ],
)
def test_no_way_to_look_at_a_counter_hides_a_second_leader(cli, test, imports):
    path = counting(cli, f"if {test}:\n    node.elect()", imports)
    assert cli.violation("prove", path, "--search-time", 100)["kind"] == "two-leaders"


@pytest.mark.parametrize("line", ["hops % (hops - 30)", "1 << (30 - hops)", "([0] * 30)[hops]"])
def test_no_way_to_compute_with_a_counter_hides_an_exception(cli, line):
    assert cli.error("prove", counting(cli, line), "--search-time", 100)["kind"] == "exception"


def test_a_use_that_cannot_be_followed_is_a_reason_with_its_line(cli):
    path = counting(cli, "self.label = str(hops)[:0]")
    report = cli.report("prove", path, "--search-time", 3, verdict="inconclusive")
    assert report["proved"] == []
    assert "counting.py:13: makes text of an integer" in report["reason"]


def test_an_output_is_beyond_the_proof(cli):
    path = counting(cli, "node.output(message.id)")
    report = cli.report("prove", path, "--search-time", 2, verdict="inconclusive")
    assert report["proved"] == []
