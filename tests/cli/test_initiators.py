"""--initiators and --ranks. The counts are worked out by hand."""

import pytest

# Only a process that starts by itself is a candidate.
CANDIDATES = """
from ringbound import RIGHT, Algorithm

class Candidates(Algorithm):
    def start(self, node):
        self.runs = True
        node.send(RIGHT, id=node.id)

    def wake(self, node):
        self.runs = False

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif not self.runs or message.id > node.id:
            node.send(RIGHT, id=message.id)
"""

RANK_ZERO = """
from ringbound import RIGHT, Algorithm

class RankZero(Algorithm):
    def start(self, node):
        if node.id.value == 0:
            node.send(RIGHT, hops=1)

    def receive(self, node, port, message):
        node.require(message.hops % node.size == node.id.value, "not in ring order")
        node.elect() if node.id.value == 0 else node.send(RIGHT, hops=message.hops + 1)
"""


@pytest.mark.parametrize("schedule", ["oldest", "random", "rounds"])
def test_one_initiator_sends_one_lap(cli, schedule):
    file = cli.write("candidates.py", CANDIDATES)
    flags = "--ids", "5,1,4,2", "--initiators", 1, "--schedule", schedule, "--trace", "t.json"
    report = cli.report("run", file, *flags)
    assert (report["sent"], report["initiators"], report["cost"]["value"]) == (4, [1], 4)
    trace = cli.read_json("t.json")
    assert [event["process"] for event in trace["events"] if event["kind"] == "start"] == [1]
    assert (trace["version"], trace["ring"]["initiators"]) == (3, [1])
    assert cli.report("replay", "t.json", "--algorithm", file)["legal"]


def test_a_process_without_wake_runs_start_when_it_is_reached(cli):
    # Id 1 wakes id 3, whose message wakes id 2. Each of 1 and 2 makes one hop, and 3 makes three.
    assert cli.report("run", "lcr", "--ids", "1,3,2", "--initiators", 0)["sent"] == 1 + 3 + 2
    time = cli.report("verify", "lcr", "--ids", "1,2,3", "--initiators", 0, "--cost", "time")
    assert time["cost"]["max"] == 2 + 3


@pytest.mark.parametrize("schedule", ["all", "rounds"])
def test_any_is_every_set_but_the_empty_one(cli, schedule):
    file = cli.write("candidates.py", CANDIDATES)
    report = cli.report("verify", file, "-n", 4, "--initiators", "any", "--schedule", schedule)
    assert report["messages"] == {"min": 4, "max": 10} and report["any_initiators"]
    assert cli.report("worst", file, "-n", 4, "--initiators", "any")["sent"] == 10


def test_expect_weighs_the_sets_alike(cli):
    # On the ring 1,2 each process alone sends 2 messages, and both together 3.
    file = cli.write("candidates.py", CANDIDATES)
    flags = "--ids", "1,2", "--initiators", "any", "--schedule", "rounds"
    assert "7/3" in cli.run("expect", file, *flags).stdout


def test_a_process_that_is_never_reached_never_starts(cli):
    file = cli.write("zero.py", RANK_ZERO)
    assert cli.report("verify", file, "-n", "1..5", "--ranks")["verdict"] == "holds"
    report = cli.report(
        "verify", file, "-n", 3, "--ranks", "--initiators", "any", verdict="violated"
    )
    assert report["violation"]["kind"] == "no-leader"
    assert (
        "with the initiators"
        in cli.run("verify", file, "-n", 3, "--ranks", "--initiators", 1).stdout
    )


@pytest.mark.parametrize("command", ["run", "verify"])
def test_a_file_that_counts_on_ranks_is_told_of_them(cli, command):
    file = cli.write("zero.py", RANK_ZERO)
    assert "--ranks" in cli.report(command, file, "-n", 3, verdict="violated")["hint"]
    assert cli.report(command, file, "-n", 3, "--ranks")["ids"] == [0, 1, 2]


def test_grade_passes_both_flags_on(cli):
    file = cli.write("zero.py", RANK_ZERO)
    cli.report("grade", file, "-o", "a", "-n", 16, "--ranks", "--initiators", 0)
    cli.report("grade", file, "-o", "b", "-n", 16, "--ranks", "--initiators", 1, verdict="violated")


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("verify lcr -n 2..4 --initiators 3", "position 3"),
        ("run lcr -n 3 --initiators 1,1", "twice"),
        ("run lcr --ids 1,2 --ranks", "--ranks takes the place"),
        ("run lcr -n 2 --ranks --order random", "--ranks"),
    ],
)
def test_what_does_not_fit_is_refused(cli, flags, cause):
    assert cause in cli.error(*flags.split())["message"]
