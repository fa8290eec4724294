"""Every ending of `verify` and `run` says what happened, and so what to do next."""

import pytest

from user_files import PYTHON_LINE, cpp_file, python_file

HEADER = "from ringbound import LEFT, RIGHT, Algorithm\n"

# The largest id goes round for ever, and takes `extra` with it.
CIRCLES = """
class Circles(Algorithm):
    def start(self, node):
        self.laps = []
        node.send(RIGHT, id=node.id, hops=0)

    def receive(self, node, port, m):
        if m.id == node.id:
            node.elect()
        if m.id >= node.id:
            {forward}
"""
GROWING = {
    "hops": "node.send(RIGHT, id=m.id, hops=m.hops + 1)",
    "laps": "self.laps.append(m.id); node.send(RIGHT, m)",
    "channel": "node.send(RIGHT, m); m.id == node.id and node.send(RIGHT, m)",
}

# Two anonymous processes toss until they differ. Only the number of tries has no bound.
TOSSES = """
class Tosses(Algorithm):
    tries = 0

    def start(self, node):
        self.tries += 1
        self.bit = node.coin(2)
        node.send(RIGHT, bit=self.bit)

    def receive(self, node, port, m):
        if m.bit == self.bit:
            self.start(node)
        elif self.bit:
            node.elect()
"""

WAITS_FOR_HEADS = """
class Waits(Algorithm):
    def start(self, node):
        node.alarm(0)

    def receive(self, node, port, m):
        pass

    def tick(self, node):
        node.elect() if node.coin(2) else node.alarm(0)
"""


def circling(cli, what):
    return cli.write("circles.py", HEADER + CIRCLES.format(forward=GROWING[what]))


@pytest.mark.parametrize("command", ["verify", "run"])
@pytest.mark.parametrize("what", GROWING)
def test_what_grows_is_named(cli, command, what):
    report = cli.report(command, circling(cli, what), "-n", 2, verdict="inconclusive")
    assert (report["stopped_by"], report["grows"]) == ("growth", what)
    assert report["covers"].startswith(f"only the first {report['depth']:,} events")


def test_growth_that_needs_rare_coins_is_named(cli):
    name = cli.write("tosses.py", HEADER + TOSSES)
    report = cli.report("verify", name, "-n", 2, "--time-limit", 100, verdict="inconclusive")
    assert (report["stopped_by"], report["grows"]) == ("growth", "tries")
    assert cli.report("run", name, "-n", 2)["leaders"]


@pytest.mark.parametrize("command", ["verify", "run"])
@pytest.mark.parametrize("what", GROWING)
def test_a_limit_on_messages_turns_growth_into_a_violation(cli, command, what):
    violation = cli.violation(command, circling(cli, what), "-n", 3, "--max-messages", 400)
    assert violation["kind"] == "too-many-messages"


def test_a_fault_far_down_an_endless_execution_is_found(cli):
    forward = "node.require(m.hops < 3000, 'late'); " + GROWING["hops"]
    name = cli.write("late.py", HEADER + CIRCLES.format(forward=forward))
    assert cli.violation("verify", name, "--ids", "2,1")["kind"] == "property"


@pytest.mark.parametrize("flags", [[], ["--schedule", "rounds"]])
def test_a_depth_cuts_only_longer_executions(cli, flags):
    # On the ring 3,2,1 LCR has 3 starts and 6 deliveries, and no ring of three has more.
    assert cli.report("verify", "lcr", "-n", 3, "--depth", 9, *flags)["messages"]["max"] == 6
    for command, ring in [("verify", ["-n", 3]), ("run", ["--ids", "3,2,1"])]:
        report = cli.report(command, "lcr", *ring, "--depth", 8, *flags, verdict="inconclusive")
        assert (report["stopped_by"], report["depth"]) == ("depth", 8)


def test_a_violation_counts_only_within_the_depth(cli):
    # Two leaders take two starts, and two deliveries of each id.
    flags = ["lelann", "--ids", "2,1", "--channels", "unordered", "--depth"]
    cli.report("verify", *flags, 5, verdict="inconclusive")
    assert cli.violation("verify", *flags, 6)["kind"] == "two-leaders"


def test_a_search_that_has_covered_nothing_says_so(cli):
    flags = ["-n", 14, "--reduction", "none", "--engine", "explicit", "--time-limit", 0.2]
    report = cli.report("verify", "hs", *flags, verdict="inconclusive")
    assert report["covers"].startswith("nothing")


@pytest.mark.parametrize("flags", [[], ["--max-messages", 5]])
def test_a_cycle_of_ticks_need_not_send(cli, flags):
    name = cli.write("waits.py", HEADER + WAITS_FOR_HEADS)
    assert cli.report("verify", name, "-n", 1, *flags)["messages"] == {"min": 0, "max": 0}


def test_in_rounds_the_limit_on_coins_is_for_one_step(cli):
    report = cli.report("verify", "itai-rodeh", "-n", 3, "--schedule", "rounds", "--set=values=13")
    assert report["messages"] == {"min": 5, "max": None}


@pytest.mark.parametrize("engine", ["auto", "explicit", "symbolic"])
def test_an_easy_fault_is_found_on_a_large_ring_by_any_engine(cli, engine):
    flags = ["-n", 14, "--channels", "unordered", "--engine", engine, "--time-limit", 100]
    report = cli.report("verify", "peterson", *flags, verdict="violated")
    assert len(report["counterexample"]["ids"]) <= 3


def test_a_range_stops_at_the_first_size_that_fails(cli):
    name = python_file(cli, "node.require(node.size != 3, 'three')")
    report = cli.report("verify", name, "-n", "2..20", verdict="violated")
    assert [row["verdict"] for row in report["sizes"]] == ["holds", "violated"]
    assert f"mine.py:{PYTHON_LINE}" in report["violation"]["message"]


@pytest.mark.parametrize("language", ["python", "c++"])
def test_a_failing_handler_gets_a_counterexample(cli, language):
    if language == "python":
        name = python_file(cli, "assert not message.id < node.id")
    else:
        name = cpp_file(cli, 'if (message.id < node.id()) throw std::runtime_error("smaller");')
    report = cli.report("verify", name, "-n", 7, "--trace", "error.json", verdict="error")
    # Both start, and the larger gets the smaller's id.
    assert report["counterexample"]["ids"] == [2, 1]
    assert report["counterexample"]["events"] == 3
    trace = cli.read_json("error.json")
    assert len(trace["events"]) == 2
    for error in (report["error"], trace["error"]):
        assert (error["process"], error["event"]) == (0, 2)
        assert error["handling"] == {"message": 1, "port": "left", "body": {"id": 1}}
    assert (
        "gets {id=1} from the left, and its handler fails" in cli.run("verify", name, "-n7").stderr
    )


@pytest.mark.parametrize("command", ["verify", "run"])
def test_without_a_leader_the_last_fields_are_shown(cli, command):
    name = python_file(cli, "if message.id == node.id: return")
    report = cli.report(command, name, "--ids", "1,3,2", verdict="violated")
    assert report["last_fields"] == [{"best": 3}] * 3
    assert (
        "process 0 (id 1) ends with the fields {best=3}"
        in cli.run(command, name, "--ids=1,3,2").stdout
    )


def test_a_message_that_overtakes_is_marked_with_all_that_it_passes(cli):
    start = "node.send(RIGHT, id=node.id, mark=1); node.send(RIGHT, id=node.id, mark=2)"
    inside = "node.require(hasattr(self, 'heard') or getattr(message, 'mark', 0) != 2, 'early')"
    name = python_file(cli, inside + "\nself.heard = True", start=start)
    flags = ["verify", name, "-n", 1, "--channels", "unordered"]
    overtakes = cli.report(*flags, verdict="violated")["counterexample"]["overtakes"]
    assert overtakes == [{"event": 1, "message": 2, "overtaken": [0, 1]}]
    assert "which overtakes {id=1} and {id=1 mark=1}" in cli.run(*flags).stdout
