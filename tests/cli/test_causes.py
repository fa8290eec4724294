"""A report names the cause of an execution without end, and claims only what it has seen."""

from pathlib import Path

import pytest
from user_files import cpp_file, python_file

CASES = Path(__file__).parent / "wrong_results"
PING_PONG = """
from ringbound import LEFT, RIGHT, Algorithm
class Bouncing(Algorithm):
    def start(self, node):
        for port in {ports}: node.send(port)
    def receive(self, node, port, message): node.send({onward})
"""
WAKE = "    def wake(self, node): self.start(node)\n"


def livelock(cli, source, *question):
    file = cli.write("loop.py", source)
    violation = cli.violation("verify", file, *question, "--trace", "t.json")
    assert violation["kind"] == "livelock"
    assert cli.violation("replay", "t.json", "--algorithm", file)["message"] == violation["message"]
    return violation["message"]


def test_a_livelock_says_what_it_starves(cli):
    assert "starves" not in livelock(
        cli, PING_PONG.format(ports="[RIGHT]", onward="RIGHT"), "-n", 1
    )
    both_ways = PING_PONG.format(ports="[LEFT, RIGHT]", onward="RIGHT if port is LEFT else LEFT")
    assert "starves message" in livelock(cli, both_ways, "-n", 1)
    back = PING_PONG.format(ports="[RIGHT]", onward="port")
    assert "which never starts" in livelock(cli, back, "--ids", "1,2,3")
    timers = PING_PONG.format(ports="[]", onward="port").replace(
        "for port in []: node.send(port)", "node.set_timer()"
    )
    timers += "    def timeout(self, node): node.set_timer()\n"
    assert "starves" not in livelock(cli, timers, "-n", 1)
    assert "whose timer never fires" in livelock(cli, timers, "--ids", "1,2")


@pytest.mark.parametrize("command", ["run", "verify"])
def test_rounds_without_end_are_named(cli, command):
    report = cli.report(command, CASES / "ticks_for_ever.py", "-n", 2, verdict="inconclusive")
    assert report["stopped_by"] == "growth" and report["grows"] == "round number"


@pytest.mark.parametrize(
    "question",
    [
        "run -n 3 --schedule rounds",
        "verify -n 3 --schedule rounds",
        "expect -n 3 --schedule rounds",
        "adversary -n 4 --sync",
        "symmetry -n 4",
        "order -n 4",
    ],
)
def test_wake_is_refused_in_rounds(cli, question):
    file = python_file(cli)
    cli.write(file, (cli.folder / file).read_text() + WAKE)
    command, *flags = question.split()
    error = cli.error(command, file, *flags)
    assert error["kind"] == "usage" and "defines `wake`" in error["message"]


@pytest.mark.parametrize(
    "command", ["run -n 3", "verify -n 3", "worst -n 4", "expect -n 3", "prove"]
)
def test_wake_is_refused_beside_tick(cli, command):
    file = python_file(cli)
    cli.write(file, (cli.folder / file).read_text() + WAKE + "    def tick(self, node): pass\n")
    name, *flags = command.split()
    assert "defines `wake`" in cli.error(name, file, *flags)["message"]


def test_a_send_to_the_left_is_seen_though_its_handler_then_fails(cli):
    files = [
        python_file(cli, "node.send(LEFT, id=node.id); 1 / 0"),
        cpp_file(cli, "node.send(Port::left, message); throw 1;"),
    ]
    for file in files:
        assert cli.report("verify", file, "-n", 3, verdict="error")["observed"]["left"]


def test_a_search_that_is_cut_short_does_not_say_what_the_algorithm_never_does(cli):
    file = python_file(cli, "if message.id == node.id: node.send(LEFT, id=node.id)")
    for command in ("run", "verify"):
        printed = cli.run(command, file, "-n", 5, "--depth", 3).stdout
        assert "sends only to the right" not in printed and "never reads" not in printed
