"""node.lose, node.decide and --everyone."""

import json

import jsonschema
import pytest
from user_files import cpp_file, python_file

LOSES = "if message.id > node.id: node.lose()"
# The leader's announcement is a message with its id that comes a second time.
ANNOUNCES = """
if hasattr(message, "won"):
    if message.id != node.id:
        {on_news}
        node.send(RIGHT, message)
    return
if message.id == node.id: node.send(RIGHT, id=node.id, won=True)
"""
MODELS = [
    ("--engine", "explicit"),
    ("--engine", "symbolic"),
    ("--channels", "unordered"),
    ("--schedule", "rounds"),
]


def announcing(cli, on_news, inside=""):
    return python_file(cli, ANNOUNCES.format(on_news=on_news) + inside)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model[1])
def test_everyone_must_decide_or_follow(cli, model):
    question = ("-n", 4, *model, "--everyone")
    assert cli.violation("verify", "lcr", *question, "decides")["kind"] == "undecided"
    losers = python_file(cli, LOSES)
    assert cli.report("verify", losers, *question, "decides")["rules"]["everyone"] == "decides"
    violation = cli.violation("verify", losers, *question, "follows")
    assert (
        violation["kind"] == "undecided" and "has lost but follows nobody" in violation["message"]
    )
    cli.report("verify", announcing(cli, "node.follow(message.id)", LOSES), *question, "follows")


def test_losing_excuses_from_following_only_where_that_is_asked(cli):
    file = announcing(
        cli, "if self.heard > 1: node.follow(message.id)", "self.heard += 1\n" + LOSES
    )
    cli.write(file, (cli.folder / file).read_text() + "    heard = 0\n")
    assert cli.violation("verify", file, "-n", 3)["kind"] == "disagreement"
    cli.report("verify", file, "-n", 3, "--everyone", "decides")


@pytest.mark.parametrize(
    "inside, change",
    [
        ("node.lose()", "from having lost to being the leader"),
        ("if message.id == node.id: node.elect(); node.lose()", "being the leader to having lost"),
        ("node.decide(message.id)", "the value that it has decided"),
        ("node.decide(1); node.output(2)", "the value that it has decided"),
    ],
)
def test_a_decision_cannot_be_changed(cli, inside, change):
    for command in ("run", "verify", "prove"):
        ring = () if command == "prove" else ("--ids", "3,2,1")
        violation = cli.violation(command, python_file(cli, inside), *ring)
        assert violation["kind"] == "decision-changed" and change in violation["message"]


def test_cpp_decides_and_loses_as_python_does(cli):
    inside = "node.output(0); node.decide(7); node.decide(7);"
    files = [
        cpp_file(
            cli,
            f"if (message.id > node.id()) {{ node.lose(); if (best == node.id()) {{ {inside} }} }}",
        ),
        python_file(cli, f"{LOSES}\nif message.id > node.id == self.best: {inside}"),
    ]
    for file in files:
        arguments = ("run", file, "--ids", "3,1,2", "--everyone", "decides", "--trace", "t.json")
        assert cli.report(*arguments)["outputs"] == [None, 7, 7]
        trace = cli.read_json("t.json")
        jsonschema.validate(trace, json.loads((cli.root / "traces/trace.schema.json").read_text()))
        assert trace["version"] == 3
        for key in ("lost", "final"):
            assert [event["process"] for event in trace["events"] if event.get(key)] == [1, 2]
        cli.report("replay", "t.json", "--algorithm", file)
    processes = cli.report("inspect", "t.json", "--at", 8)["processes"]
    assert [process.get("lost", False) for process in processes] == [False, True, True]
    for key in ("lost", "final"):
        events = [{name: one[name] for name in one if name != key} for one in trace["events"]]
        cli.write("forged.json", json.dumps({**trace, "events": events}))
        assert (
            cli.violation("replay", "forged.json", "--algorithm", file)["kind"] == "illegal-event"
        )


def test_a_task_sees_who_has_lost_and_what_is_decided(cli):
    task = """
def at_end(ring):
    return all(p.decision == "leader" or (p.decision, p.output) == ("lost", 1) for p in ring)
"""
    question = ("-n", 3, "--task", cli.write("task.py", task))
    cli.report("verify", python_file(cli, LOSES + "; node.decide(1)"), *question)
    assert (
        cli.violation("verify", python_file(cli, "node.decide(1)"), *question)["kind"] == "at-end"
    )


@pytest.mark.parametrize("command", ["run", "expect", "worst", "adversary", "order"])
def test_every_command_judges_everyone(cli, command):
    question = ("-n", 4, "--everyone", "decides")
    assert cli.violation(command, "lcr", *question)["kind"] == "undecided"
    cli.report(command, python_file(cli, LOSES), *question)


def test_only_names_the_rule_together_with_its_flag(cli):
    question = ("verify", "lcr", "-n", 3, "--only")
    assert "needs --everyone" in cli.error(*question, "undecided")["message"]
    assert "add undecided" in cli.error(*question, "livelock", "--everyone", "decides")["message"]
    assert cli.violation(*question, "undecided", "--everyone", "decides")["kind"] == "undecided"


def test_prove_shows_that_everyone_decides(cli):
    def is_proved(file, everyone):
        return "undecided" in cli.report("prove", file, "--everyone", everyone)["proved"]

    assert is_proved(python_file(cli, LOSES), "decides")
    assert is_proved(announcing(cli, "node.lose()"), "decides")
    assert is_proved(announcing(cli, "node.follow(message.id)"), "follows")
    for file in (python_file(cli, LOSES), "peterson"):
        assert cli.violation("prove", file, "--everyone", "follows")["kind"] == "undecided"
    source = (cli.root / "src/algorithms/franklin.cpp").read_text()
    relays = "relay(node, from_left, Port::right);"
    assert source.count(relays) == 1
    cli.write("franklin.cpp", source.replace(relays, "node.lose();" + relays))
    assert is_proved("franklin.cpp", "decides")


def test_prove_is_not_fooled_by_a_process_that_stays_undecided_on_a_large_ring(cli):
    source = """
from ringbound import RIGHT, Algorithm
class Late(Algorithm):
    def start(self, node): node.send(RIGHT, id=node.id, hops=1)
    def receive(self, node, port, message):
        if message.id == node.id: node.elect()
        elif message.id > node.id:
            if message.hops < 22: node.lose()
            node.send(RIGHT, id=message.id, hops=message.hops + 1)
"""
    violation = cli.violation("prove", cli.write("late.py", source), "--everyone", "decides")
    assert violation["kind"] == "undecided"
