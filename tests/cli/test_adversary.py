"""`adversary` from the outside: the bound, its strength, its traces and its endings."""

import functools
import json
import os

import pytest
import worst_cases as known

ASYNCHRONOUS = ["lcr", "lelann", "hs", "peterson", "franklin", "peterson-fibonacci"]
WORST = {"lcr": known.lcr, "peterson": known.peterson, "franklin": known.franklin}


@functools.cache
def bound(size):
    half = size // 2
    return 0 if size == 1 else bound(half) + bound(size - half) + (half + 1) // 2


def edges_crossed(trace):
    """For each event, the edge that its message came across, or None."""
    size = len(trace["ring"]["ids"])
    edge_of = {}
    for event in trace["events"]:
        yield edge_of.get(event.get("message"))
        for send in event["sends"]:
            edge_of[send["message"]] = (event["process"] - (send["port"] == "left")) % size


@pytest.mark.parametrize("name", ASYNCHRONOUS)
def test_every_size_meets_the_bound_and_replays(cli, name):
    for size in [*range(1, 20), *range(20, 201, 17 if os.environ.get("RINGBOUND_SANITIZE") else 3)]:
        report = cli.report("adversary", name, "-n", size, "--trace", "t.json")
        assert report["open"]["delivered"] >= report["bound"] == bound(size)
        assert sum(level["quota"] for level in report["levels"]) == bound(size)
        assert sum(level["delivered"] for level in report["levels"]) == report["open"]["delivered"]
        assert sorted(report["ids"]) == list(range(1, size + 1))
        assert cli.report("replay", "t.json")["sent"] == report["closed"]["sent"]
        if name in WORST:
            assert report["closed"]["sent"] == WORST[name](size)
        if name == "hs" and size > 1:
            assert 0.98 * known.hs(size) <= report["closed"]["sent"] <= known.hs(size)


@pytest.mark.parametrize("power", range(2, 15))
def test_known_worst_cases_at_powers_of_two(cli, power):
    size = 2**power
    for name, laps in ("peterson", 2 * power + 1), ("franklin", 2 * power + 2):
        assert cli.report("adversary", name, "-n", size)["closed"]["sent"] == size * laps


@pytest.mark.parametrize("name, size", [("franklin", 10946), ("peterson", 233), ("lcr", 4099)])
def test_known_worst_cases_between_powers_of_two(cli, name, size):
    assert cli.report("adversary", name, "-n", size)["closed"]["sent"] == WORST[name](size)


def test_the_search_does_not_depend_on_luck_or_threads(cli):
    for seed in range(1, 4):
        arguments = ["adversary", "hs", "-n", 1024, "--seed", seed]
        report = cli.report(*arguments)
        assert report["sharing"] == "searched"
        assert report["closed"]["sent"] >= 0.98 * 42616
        assert cli.report(*arguments, "--threads", 1)["ids"] == report["ids"]


@pytest.mark.parametrize("name", ["higham-przytycka", "randomized-lcr", "itai-rodeh"])
def test_it_beats_random_rings(cli, name):
    runs = [cli.report("run", name, "-n", 100, "--order", "random", "--seed", s) for s in range(20)]
    report = cli.report("adversary", name, "-n", 100, "--trace", "t.json")
    assert report["closed"]["sent"] >= max(run["sent"] for run in runs)
    assert cli.report("replay", "t.json")["sent"] == report["closed"]["sent"]


def test_a_plain_run_of_the_search_that_breaks_a_rule_is_reported(cli):
    # With the oldest message first, no id gets past a process that still waits for a greeting.
    source = """
from ringbound import LEFT, RIGHT, Algorithm

class Greeter(Algorithm):
    def start(self, node):
        self.is_greeted = False
        node.send(LEFT, id=node.id, greeted=True)
        node.send(RIGHT, id=node.id, greeted=None)

    def receive(self, node, port, message):
        if port == RIGHT:
            self.is_greeted = True
        elif message.id == node.id:
            node.require(node.size < 40 or not message.greeted, "it overtakes a greeting")
            node.elect()
        elif message.id > node.id:
            greeted = message.greeted is None or message.greeted and self.is_greeted
            node.send(RIGHT, id=message.id, greeted=greeted)
"""
    arguments = ["adversary", cli.write("greeter.py", source), "-n", 40, "--trace", "t.json"]
    report = cli.report(*arguments, verdict="violated")
    assert (report["ending"], report["violation"]["kind"]) == ("search", "property")
    assert cli.violation("replay", "t.json", "--algorithm", "greeter.py") == report["violation"]


@pytest.mark.parametrize("name, size", [("hs", 13), ("franklin", 32), ("itai-rodeh", 7)])
def test_the_stages_of_each_paste(cli, name, size):
    report = cli.report("adversary", name, "-n", size, "--trace", "t.json")
    trace = cli.read_json("t.json")
    crossed = list(edges_crossed(trace))
    assert trace["open"] == report["open"]
    assert crossed.index(size - 1) == trace["open"]["events"]
    assert trace["ring"]["ids"] == report["ids"]
    assert sorted(paste["edge"] for paste in trace["pastes"]) == list(range(size - 1))
    for paste in trace["pastes"]:
        stages, edge = paste["stages"], paste["edge"]
        left = set(range(paste["first"], edge + 1))
        right = set(range(edge + 1, paste["first"] + paste["length"]))
        steppers = [
            {event["process"] for event in trace["events"][start:end]}
            for start, end in zip(stages, stages[1:])
        ]
        assert steppers[:2] == [left, right]
        assert steppers[2] | steppers[3] <= left | right
        assert edge not in crossed[: stages[3]]
        assert stages[4] - stages[3] == min(paste["quota"], paste["kept"]["delivered"])

        rejected = paste["rejected"]
        woken = {event["process"] for event in rejected["events"]}
        assert len(rejected["events"]) == rejected["delivered"]
        assert rejected["arc"] == [len(woken & right), len(woken & left)]
        sent_before = sum(len(event["sends"]) for event in trace["events"][: stages[3]])
        numbers = [send["message"] for event in rejected["events"] for send in event["sends"]]
        assert numbers == list(range(sent_before, sent_before + rejected["sent"]))


def test_rejected_events_are_kept_only_for_small_rings(cli):
    for size, is_kept in (64, True), (65, False):
        cli.report("adversary", "peterson", "-n", size, "--trace", "t.json")
        assert ("events" in cli.read_json("t.json")["pastes"][0]["rejected"]) == is_kept


def test_a_cut_trace_leaves_out_later_pastes(cli):
    cli.report("adversary", "hs", "-n", 4096, "--trace", "t.json", "--trace-limit", "100K")
    assert (cli.folder / "t.json").stat().st_size < 150_000
    assert cli.read_json("t.json")["truncated"]


def test_given_leaves(cli):
    report = cli.report("adversary", "lcr", "--ids", "10 20 30 40")
    assert report["ids"] == [40, 30, 20, 10]
    assert report["sharing"] == "given"


def test_no_bound_applies_to_an_algorithm_that_reads_the_size(cli):
    assert cli.report("adversary", "itai-rodeh", "-n", 20, "--trace", "t.json")["bound"] is None
    assert "bound" not in cli.read_json("t.json")
    assert "No bound is claimed" in cli.run("adversary", "itai-rodeh", "-n", 20).stdout
    cli.report("replay", "t.json")


@pytest.mark.parametrize(
    "name, rule, kind, size",
    [
        ("lcr", ["--max-messages", 2000], "too-many-messages", 100),
        ("lcr", ["--max-messages", 5049], "too-many-messages", 100),
        ("lcr", ["--winner", "smallest"], "wrong-winner", 50),
        ("hs", ["--forbid", "left"], "forbidden", 1),
        ("itai-rodeh", ["--forbid", "size"], "forbidden", 100),
    ],
)
def test_extra_rules(cli, name, rule, kind, size):
    arguments = ["adversary", name, "-n", 100, *rule, "--trace", "t.json"]
    report = cli.report(*arguments, verdict="violated")
    assert (report["violation"]["kind"], len(report["ids"])) == (kind, size)
    assert cli.violation("replay", "t.json") == report["violation"]


def test_a_spent_budget_says_what_was_forced(cli):
    arguments = ["adversary", "lcr", "-n", 1000, "--budget", 5000]
    report = cli.report(*arguments, verdict="inconclusive")
    assert (report["stopped_by"], report["closed"]) == ("budget", None)
    assert 4000 < report["open"]["delivered"] < 5000
    cli.report(*arguments, "--trace", "t.json", verdict="inconclusive")
    assert cli.read_json("t.json")["open"] == report["open"]
    assert json.loads(cli.run("replay", "t.json", "--json").stdout)["verdict"] == "inconclusive"


def test_the_time_limit(cli):
    arguments = ["adversary", "lcr", "-n", 10**5, "--time-limit", 0.2]
    assert cli.report(*arguments, verdict="inconclusive")["stopped_by"] == "time"


def test_an_algorithm_in_rounds_needs_sync(cli):
    assert "--sync" in cli.error("adversary", "time-slice", "-n", 8)["message"]
    assert cli.report("adversary", "time-slice", "-n", 8, "--sync")["sent"] == 8
