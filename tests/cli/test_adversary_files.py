"""`adversary` and `worst` on users' files: each ending leaves a trace that replays."""

import json

import pytest

TEMPLATE = """
from ringbound import LEFT, RIGHT, Algorithm

class Mine(Algorithm):
    def start(self, node):
        {start}
        node.send(RIGHT, id=node.id, hops=1)

    def receive(self, node, port, message):
        {receive}
        if message.id == node.id:
            node.elect()
        elif message.id > node.id:
            node.send(RIGHT, id=message.id, hops=message.hops + 1)
"""


def write_lcr(cli, start="", receive=""):
    return cli.write("mine.py", TEMPLATE.format(start=start, receive=receive))


def replay(cli):
    return json.loads(cli.run("replay", "t.json", "--algorithm", "mine.py", "--json").stdout)


@pytest.mark.parametrize(
    "start, receive, ending, kind, size",
    [
        ("return", "", "missed-quota", "no-leader", 2),
        ("", "if message.hops == 4: return node.elect()", "cloned-leader", "two-leaders", 10),
        ("", "node.require(message.hops < 4, 'short')", "line", "property", 5),
        ("", "node.require(message.hops < 4, str(node.size))", "line", "property", 20),
        ("if node.id.value % 6 == 0: node.elect()", "", "line", "two-leaders", 11),
        ("", "return node.send(port, id=message.id, hops=1)", "line", "livelock", 2),
        ("", "return node.send(RIGHT, id=message.id, hops=1)", "closing", "livelock", 20),
        ("", "if message.id == node.id: return", "closing", "no-leader", 20),
    ],
)
def test_counterexamples(cli, start, receive, ending, kind, size):
    name = write_lcr(cli, start, receive)
    report = cli.report("adversary", name, "-n", 20, "--trace", "t.json", verdict="violated")
    assert (report["ending"], report["violation"]["kind"]) == (ending, kind)
    assert len(report["ids"]) == size
    # Of a loop in a line, only `replay` can name the message that it starves.
    found, replayed = report["violation"], replay(cli)["violation"]
    for violation in found, replayed:
        violation["message"] = violation["message"].partition("starves")[:2]
    assert replayed == found


def test_a_restless_line_leaves_a_trace_of_how_it_began(cli):
    name = write_lcr(cli, receive="return node.send(port, id=node.id, hops=message.hops + 1)")
    report = cli.report("adversary", name, "-n", 1000, "--trace", "t.json", verdict="inconclusive")
    assert (report["ending"], len(report["ids"])) == ("restless-line", 2)
    assert replay(cli)["verdict"] == "inconclusive"


@pytest.mark.parametrize("command", [["adversary"], ["worst", "--iterations", 10]])
def test_an_error_names_an_event_of_the_trace(cli, command):
    name = write_lcr(cli, receive="1 / (message.hops - 7)")
    error = cli.error(*command, name, "-n", 30, "--trace", "t.json")
    trace = cli.read_json("t.json")
    assert error == trace["error"] == cli.error(*command, name, "-n", 30)
    assert error["event"] == len(trace["events"])
    assert replay(cli)["legal"]


def test_worst_meets_an_error_that_only_another_schedule_shows(cli):
    overtaken = "self.last = message.hops if message.hops > self.last else 1 / 0"
    name = write_lcr(cli, "self.last = 0", overtaken)
    cli.report("adversary", name, "-n", 4)
    options = ["-n", 4, "--channels", "unordered", "--iterations", 2000, "--trace", "t.json"]
    assert cli.error("worst", name, *options)["event"] == len(cli.read_json("t.json")["events"])


def test_worst_writes_its_trace_after_the_time_limit(cli):
    report = cli.report("worst", write_lcr(cli), "-n", 6, "--time-limit", 2, "--trace", "t.json")
    assert replay(cli)["sent"] == report["sent"] == 21


@pytest.mark.parametrize("size", [16, 64, 100])
def test_no_plain_run_sends_more_than_the_adversary_forces(cli, size):
    race = cli.root / "tests" / "algorithms" / "franklin_race.py"
    report = cli.report("adversary", race, "-n", size, "--trace", "t.json")
    runs = {
        order: cli.report("run", race, "-n", size, "--order", order)
        for order in ("increasing", "decreasing", "random", "bit-reversal")
    }
    assert report["forced"] >= max(run["sent"] for run in runs.values())
    trace = cli.read_json("t.json")
    assert (trace["counts"]["sent"], trace["ring"]["ids"]) == (report["forced"], report["ids"])
    cli.report("replay", "t.json", "--algorithm", race)
    cli.report("view", "t.json", "-o", "page.html")
    if size == 64:
        assert (report["ending"], report["ids"]) == ("plain-run", runs[report["order"]]["ids"])
        assert report["bound"] <= report["pasted"]["closed"]["sent"] < report["forced"]
