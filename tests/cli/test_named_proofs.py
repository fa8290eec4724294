"""`adversary --proof`, stops, and the tasks consensus and coordinated-attack."""
import json
from pathlib import Path

import jsonschema
import pytest
from test_trace_format import SCHEMA

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
AND = "--task tasks/and.py"
KITE = "--graph 0-1,0-2,1-2,2-3"
WAITS = """
from ringbound import Algorithm

class Waits(Algorithm):
    async def run(self, node):
        while True:
            node.send(0, input=node.input)
            for _, message in await node.next_round():
                node.decide(min(node.input, message.input))
"""


def words_of(command):
    return [EXAMPLES / word if (EXAMPLES / word).is_file() else word for word in command.split()]


def proved(cli, command, verdict, *flags):
    return cli.report("adversary", *words_of(command), *flags, verdict=verdict)


def files_of(command):
    """The flags that name the files, which a trace never loads."""
    words = words_of(command)
    task = ["--task", words[words.index("--task") + 1]] if "--task" in words else []
    return ["--algorithm", words[0], *task]


# The promises are those of the theorems.
@pytest.mark.parametrize(
    "command, promise",
    [
        ("higham-przytycka --proof one-way -n 100", 518),
        (f"all_inputs_and.py --proof anonymous -n 11 {AND}", 110),
        ("humblet --proof complete -n 128", 386),
        ("humblet --proof complete -n 11 --initiators any", 12),
        ("extinction --proof dumbbell --graph grid:4x4", 48),
        (f"extinction --proof dumbbell {KITE}", 6),
        ("flood-set --proof rounds -n 6 --faults stop=3 --set rounds=4", 4),
    ],
)
def test_a_bound_is_forced_and_its_trace_replays(cli, command, promise):
    report = proved(cli, command, "holds", "--trace", "t.json")
    assert report["forced"] >= report["promise"] == promise
    replayed = cli.report("replay", "t.json", *files_of(command))
    assert replayed["rounds" if "rounds" in command else "sent"] == report["forced"]


@pytest.mark.parametrize(
    "command, kind",
    [
        (f"all_inputs_and.py --proof anonymous -n 7 {AND} --set short=1", "at-end"),
        ("humblet --proof dumbbell --graph complete -n 32", "two-leaders"),
        (f"random_ids.py --proof cover {KITE} --copies 3", "two-leaders"),
        ("generals.py --proof two-generals --set rounds=5", "disagreement"),
        ("generals.py --proof two-generals --deadline 2", "undecided"),
        ("flood-set --proof rounds -n 5 --faults stop=3 --set rounds=3", "disagreement"),
        ("least_input.py --proof flp -n 3", "undecided"),
        ("least_input.py --proof flp -n 3 --set missing=1", "disagreement"),
        ("ben_or.py --proof flp -n 3", "livelock"),
    ],
)
def test_a_counterexample_replays_with_its_argument(cli, command, kind):
    report = proved(cli, command, "violated", "--trace", "t.json")
    assert report["violation"]["kind"] == kind
    trace = cli.read_json("t.json")
    jsonschema.validate(trace, SCHEMA)
    assert cli.report("inspect", "t.json")["argument"]["claim"] == report["argument"]["claim"]
    replayed = cli.report("replay", "t.json", *files_of(command), verdict="violated")
    assert replayed["legal"] and replayed["violation"] == report["violation"]
    if "--copies 3" in command:
        assert len(report["leaders"]) == 3
    if kind == "livelock":
        assert "starves" not in report["violation"]["message"]


def test_the_marked_general_sees_the_same_in_both_executions(cli):
    proved(cli, "generals.py --proof two-generals", "violated", "--trace", "t.json")
    trace = cli.read_json("t.json")
    (views,) = [step["views"] for step in trace["argument"]["steps"] if len(step["views"]) == 2]
    general = views[0]["marks"][0]["processes"][0][0]
    (other,) = trace["argument"]["executions"]
    seen = [
        [
            event["state"]
            for event in one["events"]
            if event["process"] == general and "state" in event
        ]
        for one in (trace, other)
    ]
    assert seen[0] == seen[1] != [] and trace["events"] != other["events"]


@pytest.mark.parametrize(
    "command, reason",
    [
        ("hs --proof one-way -n 8", "sends to the left"),
        ("itai-rodeh --proof one-way -n 8", "number of processes"),
        (f"and.py --proof anonymous -n 5 {AND}", "decide"),
        ("humblet --proof complete -n 12", "power of two"),
        ("ghs --proof dumbbell --graph grid:2x2", "weight"),
        ("extinction --proof dumbbell --graph star -n 4", "tree"),
        (f"extinction --proof cover {KITE}", "reads its id"),
        ("itai-rodeh --proof cover -n 3", "coins"),
        ("flood-set --proof rounds -n 3 --faults stop=2", "at least 4"),
        ("ben_or.py --proof flp -n 3 --set coin=1", "coins"),
    ],
)
def test_a_failed_premise_promises_nothing_and_blames_nobody(cli, command, reason):
    report = proved(cli, command, "inconclusive")
    assert (report["stopped_by"], report["promise"]) == ("premise", None)
    assert reason in report["reason"]


@pytest.mark.parametrize(
    "command, cause",
    [
        ("time-slice --proof one-way -n 4", "rounds"),
        ("lcr --proof one-way -n 4 --ranks", "--ranks"),
        ("lcr --proof one-way -n 4 --max-id 7", "up to 8"),
        ("humblet --proof complete -n 4 --initiators 0", "--initiators"),
        ("lcr -n 4 --graph ring", "dumbbell"),
        ("lcr -n 4 --laps 3", "flp"),
        ("flood-set --proof rounds -n 4", "stop="),
    ],
)
def test_what_a_proof_cannot_honour_is_refused(cli, command, cause):
    assert cause in cli.error("adversary", *command.split())["message"]


def test_the_pasting_names_the_better_proof_which_gives_no_less(cli):
    pasting = proved(cli, "peterson -n 100", "holds")
    assert pasting["other_proofs"] == [{"proof": "one-way", "promise": 518}]
    assert proved(cli, "peterson -n 100 --proof one-way", "holds")["forced"] >= pasting["forced"]
    assert proved(cli, "hs -n 8", "holds")["other_proofs"] == []


def test_paxos_decides_with_one_proposer_and_is_kept_from_it_with_several(cli):
    alone = "paxos.py --graph complete -n 3 --ranks --task consensus --set proposers=1"
    assert len(set(cli.report("run", *words_of(alone))["outputs"])) == 1
    report = proved(
        cli, "paxos.py --proof flp -n 5 --ranks --set proposers=2 --laps 12", "inconclusive"
    )
    assert "12 whole laps" in report["argument"]["steps"][2]["text"]
    assert (report["stopped_by"], report["forced"]) == ("laps", 12) and "outputs" not in report


def test_a_general_who_waits_is_late_only_by_a_deadline(cli):
    command = f"{cli.write('waits.py', WAITS)} --proof two-generals"
    assert proved(cli, command, "inconclusive")["stopped_by"] == "deadline"
    assert proved(cli, command, "violated", "--deadline", 9)["violation"]["kind"] == "undecided"


def test_flood_set_needs_one_round_more_than_there_are_stops(cli):
    # A ring of three is the complete graph.
    flags = "flood-set", "-n", 3, "--faults", "stop=1", "--set"
    cli.report("verify", *flags, "rounds=2")
    assert cli.report("expect", *flags, "rounds=2")["verdict"] == "holds"
    report = cli.report("verify", *flags, "rounds=1", "--trace", "t.json", verdict="violated")
    assert (report["violation"]["kind"], report["counterexample"]["faults"]) == ("disagreement", 1)

    trace = cli.read_json("t.json")
    assert {"stop", "lose"} <= {event["kind"] for event in trace["events"]}
    assert cli.report("replay", "t.json", verdict="violated")["legal"]
    del trace["faults"]
    cli.write("t.json", json.dumps(trace))
    assert cli.violation("replay", "t.json")["kind"] == "illegal-event"


def test_verify_agrees_with_the_bound_on_rounds_under_every_numbering(cli):
    flags = "flood-set", "--graph", "complete", "-n", 4, "--faults", "stop=2", "--set"
    assert "lazy-ports" in cli.report("verify", *flags, "rounds=3")["reductions"]
    assert cli.violation("verify", *flags, "rounds=2")["kind"] == "disagreement"


# Each is right with the ports as they are listed, and wrong under some other numbering.
PORT_READERS = {
    "the order of arrival": (
        "pass",
        "self.heard.append(message.rank)",
        "self.heard == sorted(self.heard)",
    ),
    "the port of a message": ("pass", "node.require(port <= message.rank, 'late')", "True"),
    "the port of a send": (
        "node.send(0, rank=-1)",
        "self.heard.append(message.rank)",
        "node.id.value < 2 or -1 not in self.heard",
    ),
}


@pytest.mark.parametrize("what", PORT_READERS)
def test_lazy_ports_in_rounds_miss_no_numbering(cli, what):
    start, receive, condition = PORT_READERS[what]
    source = f"""
from ringbound import Algorithm

class Reader(Algorithm):
    def start(self, node):
        self.heard = []
        for port in node.ports:
            node.send(port, rank=node.id.value)
        {start}
        node.alarm(1)

    def receive(self, node, port, message):
        {receive}

    def tick(self, node):
        node.require({condition}, "unexpected")
        self.heard = []
"""
    flags = cli.write("reader.py", source), "--graph", "complete", "-n", 3, "--ranks"
    cli.report("verify", *flags, "--only", "property", "--ports", "listed")
    assert cli.violation("verify", *flags, "--only", "property")["kind"] == "property"


def test_a_run_in_rounds_draws_its_faults(cli):
    kinds = set()
    for seed in range(4):
        flags = "--graph", "complete", "-n", 5, "--faults", "stop=3", "--seed", seed
        ran = cli.report("run", "flood-set", *flags, "--trace", "t.json")
        assert cli.report("replay", "t.json")["sent"] == ran["sent"]
        assert cli.report("inspect", "t.json")["costs"] == ran["costs"]
        kinds |= {event["kind"] for event in cli.read_json("t.json")["events"]}
    assert {"stop", "lose"} <= kinds


def test_one_stop_blocks_those_who_wait_for_all(cli):
    flags = *words_of("least_input.py --task consensus"), "-n", 3
    cli.report("verify", *flags)
    assert cli.violation("verify", *flags, "--faults", "stop=1")["kind"] == "undecided"
    assert cli.violation("verify", *flags, "--set", "missing=1")["kind"] == "disagreement"
