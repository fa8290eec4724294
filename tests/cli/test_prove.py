"""`prove`, as its user sees it."""

import json
from math import floor, log2

import pytest
from elections import FRANKLIN, HEAD, OWNER_WINS, PETERSON, SENDS_THE_LARGER, changed

ELECTION = ["two-leaders", "no-leader", "disagreement", "decision-changed", "livelock", "property"]
# A proof ends as soon as it is found, so on a slow machine this only makes it surer.
PATIENT = ["--search-time", 100]
HASTY = ["--search-time", 1.5]

COUNTING = """
    def start(self, node):
        node.send(RIGHT, id=node.id, hops=1)
    def receive(self, node, port, m):
        if m.id == node.id:
            node.elect()
        elif m.id > node.id:
            FLAW
            node.send(RIGHT, id=m.id, hops=m.hops + 1)
"""


def mine(cli, source, *pairs):
    return cli.write("mine.py", HEAD + changed(source, *pairs))


@pytest.mark.parametrize(
    "name, formula",
    # The worst cases that Peterson (1982) and Franklin (1982) give, without an announcement.
    [
        ("peterson", "2n lg n + n"),
        ("dolev-klawe-rodeh", "2n lg n + n"),
        ("franklin", "2n lg n + 2n"),
        ("tests/algorithms/franklin.py", "2n lg n + 2n"),
        ("lcr", None),
        ("lelann", None),
        ("src/plugin/starters/starter.py", None),
    ],
)
def test_the_whole_election_is_proved(cli, name, formula):
    report = cli.report("prove", cli.root / name if "/" in name else name, *PATIENT)
    assert report["proved"] == ELECTION and report["why"]
    assert formula is None or report["bound"]["formula"] == formula


FORMS = {
    "stale ids": (PETERSON, []),
    "mirrored, smallest wins": (PETERSON, [("RIGHT", "LEFT"), (" > ", " < ")]),
    "the owner wins": (OWNER_WINS, []),
    "sends the larger": (SENDS_THE_LARGER, []),
    "counts its phases": (
        SENDS_THE_LARGER,
        [
            ("self.near = node.id, None", "self.near, self.phase = node.id, None, 0"),
            ("self.near = None\n", "self.near = None\n            self.phase += 1\n"),
        ],
    ),
    "parity": (FRANKLIN, []),
    "woken": (FRANKLIN + "    def wake(self, node):\n        self.start(node)\n", []),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_forms_are_proved_with_a_bound_that_a_run_keeps(cli, form):
    source, pairs = FORMS[form]
    name = mine(cli, source, *pairs)
    bound = cli.report("prove", name, *PATIENT)["bound"]
    size = 16
    allowed = size * (bound["n_lg_n"] * floor(log2(size)) + bound["n"])
    assert cli.report("run", name, "-n", size, "--order", "bit-reversal")["sent"] == allowed


def test_a_phase_counter_that_is_tested_is_not_forgotten(cli):
    source, pairs = FORMS["counts its phases"]
    gives_up = ("node.elect()", "self.phase < 40 and node.elect()")
    report = cli.report(
        "prove", mine(cli, source, *pairs, gives_up), *HASTY, verdict="inconclusive"
    )
    assert report["proved"] == []


def test_safety_alone(cli):
    flags = ["--only", "two-leaders", "--channels", "unordered", *PATIENT]
    report = cli.report("prove", "hs", *flags)
    assert report["proved"] == ["two-leaders"] and report["covers"].endswith("only two-leaders")
    assert cli.violation("prove", "lelann", *flags)["kind"] == "two-leaders"
    circling = mine(cli, COUNTING, ("FLAW", "pass"), ("elif m.id >", "if m.id >="), (" + 1", ""))
    cli.report("prove", circling, *flags)
    assert cli.violation("prove", circling, *PATIENT)["kind"] == "livelock"


def test_a_flaw_on_a_large_ring_comes_with_a_trace(cli):
    name = mine(cli, COUNTING, ("FLAW", "node.require(m.hops < 40, 'a short way')"))
    report = cli.report("prove", name, "--trace", "t.json", *PATIENT, verdict="violated")
    assert report["n"] > 40 and report["proved"] == [] and 3 <= report["checked_up_to"] <= 40
    assert cli.violation("replay", "t.json", "--algorithm", name) == report["violation"]


def test_a_handler_that_really_fails_is_an_error(cli):
    error = cli.error("prove", mine(cli, COUNTING, ("FLAW", "1 // (m.hops - 20)")), *PATIENT)
    assert error["kind"] == "exception" and error["handling"]["body"]["hops"] == 20


def test_a_handler_that_fails_only_in_the_proof_is_a_reason(cli):
    # The id that is announced is the largest, but the proof gives a relay any id.
    name = mine(cli, OWNER_WINS, ("node.follow(m.id)", "assert m.id >= node.id; node.follow(m.id)"))
    report = cli.report("prove", name, "--search-time", 4, verdict="inconclusive")
    assert report["proved"] == [] and report["stopped_by"] == "unproved"
    assert "AssertionError" in report["reason"] or "--search-time" in report["reason"]


@pytest.mark.parametrize("name", ["time-slice", "itai-rodeh", "peterson-fibonacci"])
def test_what_no_method_covers_is_inconclusive(cli, name):
    report = cli.report("prove", name, *HASTY, verdict="inconclusive")
    assert report["reason"] and report["unproved"] and "checked_up_to" in report


@pytest.mark.parametrize(
    "source", [SENDS_THE_LARGER, changed(COUNTING, ("FLAW", "pass"))], ids="ab"
)
def test_what_is_no_plain_election_is_never_proved(cli, source):
    def with_start(line, more=""):
        return mine(
            cli, source + more, ("start(self, node):", f"start(self, node):\n        {line}")
        )

    timed = with_start("node.set_timer()", "    def timeout(self, node):\n        pass\n")
    assert cli.report("prove", timed, *HASTY, verdict="inconclusive")["proved"] == []
    assert "input" in cli.error("prove", with_start("node.input"), *PATIENT)["message"]
    anonymous = cli.violation("prove", with_start("pass"), "--forbid", "id", *PATIENT)
    assert anonymous["kind"] == "forbidden"
    for flag in "--task=t.py", "--faults=lose=1", "--capacity=1":
        assert cli.error("prove", "lcr", flag)["kind"] == "usage"


def test_the_extra_rules_are_proved_or_refuted(cli):
    flags = ["--winner", "largest", "--forbid", "coin,size,value", *PATIENT]
    for name in "franklin", "lcr":
        assert cli.report("prove", name, *flags)["proved"][-2:] == ["wrong-winner", "forbidden"]
    assert cli.violation("prove", "peterson", *flags)["kind"] == "wrong-winner"
    assert cli.violation("prove", "franklin", "--forbid", "left", *PATIENT)["kind"] == "forbidden"
    limited = cli.violation("prove", "peterson", "--max-messages", 5000, *PATIENT)
    assert limited["kind"] == "too-many-messages"
    huge = json.loads(cli.run("prove", "lcr", "--max-messages", 10**12, *HASTY, "--json").stdout)
    assert huge["verdict"] == "inconclusive" and "too-many-messages" in huge["unproved"]
