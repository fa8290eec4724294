"""`symmetry`, `order` and `adversary --sync`, and the replay of their traces."""

import pytest

from user_files import python_file

COUNTER = {
    "counter.cpp": """
#include <ringbound/algorithm.hpp>
using namespace ringbound;
struct Counter {
  struct Message { RINGBOUND_FIELDS() };
  int ticket = 0;
  RINGBOUND_FIELDS(ticket)
  void start(Node<Message>& node) {
    static int tickets = 0;
    ticket = tickets++;
    if (ticket == 0) node.elect();
  }
  void receive(Node<Message>&, Port, const Message&) {}
};
RINGBOUND_ALGORITHM(Counter)
""",
    "counter.py": """
from ringbound import Algorithm
tickets = 0
class Counter(Algorithm):
    def start(self, node):
        global tickets
        self.ticket = tickets
        tickets += 1
        if self.ticket == 0:
            node.elect()
    def receive(self, node, port, message):
        pass
""",
}

FAILS_ON_A_RISE = """
from ringbound import RIGHT, Algorithm
class Fails(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, message):
        assert message.id >= node.id, "a rise"
"""


def test_symmetry_gives_the_consequence_with_a_trace(cli):
    text = cli.run("symmetry", "lcr", "-n", 6, "--trace", "t.json").stdout
    assert "all 6 are elected in round 1" in text
    trace = cli.read_json("t.json")
    assert trace["ring"]["ids"] == [1] * 6
    assert trace["classes"] == [{"from_round": 0, "of": [0] * 6}]
    assert cli.report("replay", "t.json")["leaders"] == list(range(6))
    assert "correct election" not in cli.run("replay", "t.json").stdout


def test_symmetry_counts_rings(cli):
    # Periods 1, 2 and 7; there are 47,293 weak orders of seven, and all but one are aperiodic.
    assert cli.report("symmetry", "hs", "-n", 14)["rings"] == 1 + 1 + (47293 - 1) // 7
    assert cli.report("symmetry", "hs", "-n", 101)["rings"] == 1
    assert cli.report("symmetry", "hs", "-n", 1)["rings"] == 0


def test_symmetry_of_one_ring(cli):
    report = cli.report("symmetry", "lcr", "--ids", "5,9,2,5,9,2")
    assert report["classes"] == [0, 1, 2, 0, 1, 2]
    assert report["consequence"]["text"] == "2 of 6 are elected in round 3"
    assert cli.report("symmetry", "lcr", "--ids", "1,2,3")["consequence"]["leaders"] == 1
    assert cli.report("symmetry", "hs", "--ids", "1,2,2,1", "--unoriented")["rings"] == 16


def test_coins_break_symmetry(cli):
    found = cli.violation("symmetry", "itai-rodeh", "-n", 4, "--trace", "t.json")
    assert (found["kind"], found["cause"], found["field"]) == ("asymmetry", "coin", "value")
    events = [e for e in cli.read_json("t.json")["events"] if e["round"] == found["round"]]
    values = {event["process"]: event["state"]["value"] for event in events}
    first, second = found["processes"]
    assert values[first] != values[second]
    assert cli.violation("replay", "t.json")["kind"] == "asymmetry"


@pytest.mark.parametrize("name", COUNTER)
def test_a_static_counter_breaks_both_lemmas(cli, name):
    cli.write(name, COUNTER[name])
    found = cli.violation("symmetry", name, "-n", 12, "--trace", "t.json")
    assert (found["kind"], found["cause"]) == ("asymmetry", "hidden-state")
    assert (found["round"], found["processes"], found["field"]) == (0, [0, 1], "ticket")
    assert found["values"] == ["0", "1"]
    assert cli.violation("replay", "t.json", "--algorithm", name)["kind"] == "asymmetry"
    found = cli.violation("order", name, "-n", 6)
    assert (found["kind"], found["cause"]) == ("dissimilar", "hidden-state")


def test_time_slice_parts_when_the_first_slice_comes(cli):
    found = cli.violation("order", "time-slice", "--ids", "30,10,20", "--trace", "t.json")
    assert (found["kind"], found["cause"], found["round"]) == ("dissimilar", "value", 3)
    assert found["stretches"] == [[30, 10, 20], [3, 1, 2]]
    assert cli.violation("replay", "t.json")["kind"] == "dissimilar"
    found = cli.violation("order", "time-slice", "-n", 5)
    assert (found["round"], found["radius"], found["stretches"]) == (5, 0, [[1], [2]])


def test_variable_speeds_parts_in_its_state(cli):
    found = cli.violation("order", "variable-speeds", "-n", 4)
    assert (found["kind"], found["round"], found["field"]) == ("dissimilar", 0, "departure")


def test_order_traces_the_classes_of_each_radius(cli):
    cli.report("order", "lcr", "--ids", "1,5,3,7,2,6,4,8", "--trace", "t.json")
    trace = cli.read_json("t.json")
    assert trace["bound"] == 10
    first, second, third = trace["classes"]
    assert first == {"from_round": 0, "radius": 0, "of": [0] * 8}
    assert (second["from_round"], second["radius"]) == (1, 1)
    assert second["of"][:4] == second["of"][4:] and len(set(second["of"])) == 4
    assert len(set(third["of"])) == 8
    assert trace["active_rounds"][1] == {"index": 2, "round": 1, "smallest_class": 2, "sent": 4}
    cli.report("replay", "t.json")


@pytest.mark.parametrize(
    "arguments",
    [
        ("order", "hs", "-n", 7),
        ("order", "lcr", "-n", 8, "--max-messages", 35),
        ("symmetry", "peterson", "-n", 8, "--unoriented"),
    ],
)
def test_threads_change_nothing(cli, arguments):
    outcomes = []
    for threads in 1, 4:
        result = cli.run(*arguments, "--json", "--threads", threads, "--trace", "t.json")
        outcomes.append((result.stdout, cli.read_json("t.json")))
    assert outcomes[0] == outcomes[1]


def test_extra_rules_are_judged(cli):
    report = cli.report(
        "order", "lcr", "-n", 8, "--max-messages", 35, "--trace", "t.json", verdict="violated"
    )
    assert report["ids"] == [1, 8, 7, 6, 5, 4, 3, 2]
    assert cli.violation("replay", "t.json")["kind"] == "too-many-messages"
    found = cli.violation("symmetry", "hs", "-n", 4, "--forbid", "left", "--trace", "t.json")
    assert found["kind"] == cli.violation("replay", "t.json")["kind"] == "forbidden"


def passing_on(cli, start="pass", receive="pass"):
    """All pass on what they get, twice, and nobody is elected unless the lines say so."""
    text = f"""
from ringbound import RIGHT, Algorithm
class Passes(Algorithm):
    def start(self, node):
        node.send(RIGHT, hops=1)
        {start}
    def receive(self, node, port, message):
        {receive}
        if message.hops < 3:
            node.send(RIGHT, hops=message.hops + 1)
"""
    return cli.write("passes.py", text)


def replays_as(cli, file, violation):
    replayed = cli.report("replay", "t.json", "--algorithm", file, verdict="violated")
    return replayed["legal"] and replayed["violation"] == violation


@pytest.mark.parametrize(
    "condition, ids",
    [("node.id.value != 7", [5, 6, 7, 8]), ("node.id.value != 11", [2, 5, 8, 11])],
)
@pytest.mark.parametrize("start", ["pass", "node.elect()"])
def test_order_reports_a_requirement_that_fails_on_a_copy(cli, start, condition, ids):
    file = passing_on(cli, start, f"node.require({condition}, 'unlucky')")
    report = cli.report("order", file, "-n", 4, "--trace", "t.json", verdict="violated")
    assert (report["violation"]["kind"], report["ids"]) == ("property", ids)
    assert cli.read_json("t.json")["ring"]["ids"] == ids
    assert replays_as(cli, file, report["violation"])


@pytest.mark.parametrize("command", ["order", "symmetry"])
@pytest.mark.parametrize(
    "receive, flags, kind",
    [
        ("node.size", ["--forbid", "size"], "forbidden"),
        ("pass", ["--max-messages", 8], "too-many-messages"),
        ("node.require(message.hops < 3, 'short')", [], "property"),
        ("node.require(message.hops < 2, 'short')", ["--budget", 7], "property"),
        ("pass", ["--winner", "largest"], "wrong-winner"),
    ],
)
def test_a_rule_is_judged_after_the_election_has_gone_wrong(cli, command, receive, flags, kind):
    file = passing_on(cli, "node.elect()", receive)
    found = cli.violation(command, file, "--ids", "1,2,3", *flags, "--trace", "t.json")
    assert found["kind"] == kind and replays_as(cli, file, found)


@pytest.mark.parametrize("command", ["order", "symmetry"])
def test_an_execution_that_repeats_passes_any_message_limit(cli, command):
    file = passing_on(cli, receive="return node.send(RIGHT, hops=1)")
    cli.report(command, file, "-n", 2)
    assert cli.violation(command, file, "-n", 2, "--max-messages", 500)["event"] == 500


def test_where_ids_repeat_a_failed_requirement_is_counted_and_twins_may_win(cli):
    file = passing_on(cli, receive="node.require(False, 'no twins')")
    assert cli.report("symmetry", file, "-n", 4)["failed_requirements"] == 2
    assert "no twins" in cli.run("symmetry", file, "-n", 4).stdout
    assert cli.violation("symmetry", file, "-n", 4, "--max-messages", 11)["event"] == 11
    cli.report("symmetry", "lcr", "--ids", "1,2,1,2", "--winner", "largest")
    found = cli.violation("symmetry", "lcr", "--ids", "1,2,1,2", "--winner", "smallest")
    assert found["kind"] == "wrong-winner"


def test_a_failing_handler_names_its_ring(cli):
    error = cli.error("symmetry", cli.write("fails.py", FAILS_ON_A_RISE), "-n", 4)
    assert error["kind"] == "exception"
    assert "on the ring 1,2,1,2" in error["message"]


@pytest.mark.parametrize("command, size", [("symmetry", 24), ("order", 13)])
def test_limits_are_inconclusive(cli, command, size):
    for flag, value, cause in ("--time-limit", 0.2, "time"), ("--budget", 5, "budget"):
        report = cli.report(command, "hs", "-n", size, flag, value, verdict="inconclusive")
        assert report["stopped_by"] == cause
        assert "every" not in report["covers"]


def test_a_ring_too_large_for_the_memory_is_not_begun(cli):
    arguments = "symmetry", "lcr", "-n", 16777213, "--memory-limit", "1G", "--trace", "t.json"
    assert cli.report(*arguments, verdict="inconclusive")["stopped_by"] == "memory"
    assert not (cli.folder / "t.json").exists()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("symmetry", "hs", "-n", 26), "pattern of 13"),
        (("symmetry", "hs", "-n", 20, "--unoriented"), "pattern of 10"),
        (("symmetry", "hs", "--ids", "1 " * 31, "--unoriented"), "at most 30"),
        (("symmetry", "hs", "-n", 4, "--set", "typo=1"), "typo"),
        (("order", "hs", "-n", 14), "up to n = 13"),
        (("order", "hs", "--ids", "1,2,1"), "repeated"),
        (("order", "hs"), "-n"),
    ],
)
def test_bad_input(cli, arguments, cause):
    error = cli.error(*arguments)
    assert error["kind"] == "usage" and cause in error["message"]


@pytest.mark.parametrize("size, bound", [(16, 24), (100, 193)])
def test_synchronous_adversary(cli, size, bound):
    report = cli.report("adversary", "hs", "-n", size, "--sync", "--trace", "t.json")
    assert report["bound"] == cli.read_json("t.json")["bound"] == bound
    assert all(row["sent"] >= row["smallest_class"] for row in report["active_rounds"])
    assert sum(row["sent"] for row in report["active_rounds"]) == report["sent"]
    assert cli.report("replay", "t.json")["sent"] == report["sent"]
    ids = ",".join(map(str, report["ids"]))
    assert cli.report("run", "hs", "--ids", ids, "--schedule", "rounds")["sent"] == report["sent"]
    assert cli.report("adversary", "hs", "--ids", ids, "--sync")["bound"] == bound


@pytest.mark.parametrize("name, why", [("time-slice", "values"), ("itai-rodeh", "coins")])
def test_no_bound_applies(cli, name, why):
    report = cli.report("adversary", name, "-n", 32, "--sync", "--trace", "t.json")
    assert report["bound"] is None and report["ring_bound"] == 56
    assert why in report["no_bound_because"]
    assert "bound" not in cli.read_json("t.json")
    cli.report("replay", "t.json")


def test_a_round_out_of_reach_is_inconclusive(cli):
    report = cli.report("run", "variable-speeds", "--ids", "64,65", verdict="inconclusive")
    assert report["stopped_by"] == "round"
    assert cli.report("run", "variable-speeds", "--ids", "60,65")["rounds"] == str(2**61)


def test_order_sees_a_late_counter_in_python(cli):
    file = python_file(cli, "global calls\ncalls += 1\nself.odd = calls == 5001", "calls = 0")
    assert cli.violation("order", file, "-n", 8, "--threads", 1)["cause"] == "hidden-state"


def test_order_sees_a_late_iterator_in_python(cli):
    head = "import itertools\ncalls = itertools.count()"
    file = python_file(cli, "self.odd = calls.__next__() == 5001", head)
    assert cli.violation("order", file, "-n", 8, "--threads", 1)["cause"] == "hidden-state"


def test_order_remembers_python_steps_and_still_sees_a_rare_value(cli):
    hs = (cli.root / "tests" / "algorithms" / "hs.py").read_text()
    assert cli.report("order", cli.write("hs.py", hs), "-n", 7)["rings"] == 720
    reads = "        self.replies += 1\n        self.odd = reply.phase == 2 and node.id.value % 2\n"
    odd = cli.write("odd.py", hs.replace("        self.replies += 1\n", reads))
    assert cli.violation("order", odd, "-n", 7)["cause"] == "value"
