"""An argument says what its executions show, and every reader of a trace shows any argument."""

import json
import xml.etree.ElementTree as ElementTree

import jsonschema
import pytest
from test_replay import edited, refutation
from test_trace_format import SCHEMA, closed, minimal
from trace_kinds import PROOFS, Kind


def text_of(trace):
    argument = trace["argument"]
    return " ".join([argument["claim"], *(step["text"] for step in argument["steps"])])


def views_of(trace):
    """Each with the execution that it shows."""
    argument = trace["argument"]
    for step in argument["steps"]:
        for view in step["views"]:
            yield view, argument["executions"][view["execution"]] if "execution" in view else trace


def marked(trace, name):
    """The positions and the events of the first mark of that name."""
    mark, execution = next(
        (mark, execution)
        for view, execution in views_of(trace)
        for mark in view.get("marks", [])
        if mark["name"] == name
    )
    positions = {position for ends in mark["processes"] for position in range(*ends)}
    return positions, execution["events"][slice(*mark.get("events", [0]))]


def conduct(events, position):
    """What a process does, but for the ids in it."""
    return [
        (event["kind"], [send["port"] for send in event["sends"]], event.get("decision"))
        for event in events
        if event["process"] == position
    ]


# The numbers are those that docs/adversary.md and docs/lemmas.md work out by hand.
SAYS = {
    "pasting": [
        "at least T(4) = 3 messages",
        "2 + 4 = 6 messages",
        "T(4) = 2 + 1 = 3",
        "sends 10 mess",
    ],
    "searched": ["where a search for a costly ring has put them", "T(8) + T(8) = 16"],
    "missed-quota": ["wrong on a ring of 8", "miss the quota of 2", "no process is the leader"],
    "cloned-leader": ["A line of 4 elects", "(4,3,2,1)", "are both leaders"],
    "unfinished": ["breaks a rule on the way", "`too-many-messages`"],
    "synchronous": [
        "at least 10 messages",
        "class has 8 members",
        "2 messages. The algorithm sends 4",
    ],
    "symmetry": ["2 classes of 2 processes", "process 1 (id 9) is elected in round 2", "2 leaders"],
    "asymmetry": ["come to differ", "in round 0", "draws coins"],
    "order": ["Both hold", "Statement 1", "send 20 messages", "Statement 2", "8,1,5", "7,2,6"],
    "statement-1": ["statement 1 fails", "30,10,20", "reads the values of ids"],
    "statement-2": ["statement 2 fails", "in round 4", "reads the values of ids"],
    "doubled": ["a ring of 2 from a ring of 4", "i + 2", "are both leaders"],
}


@pytest.mark.parametrize("name", PROOFS)
def test_each_proof_has_one_argument_in_its_trace_and_its_reports(cli, name):
    kind = PROOFS[name]
    trace = kind.write(cli)
    jsonschema.validate(trace, closed(SCHEMA))
    assert [phrase for phrase in SAYS[name] if phrase not in text_of(trace)] == []
    for view, execution in views_of(trace):
        assert view["step"] <= len(execution["events"])
    untraced = cli.report(*kind.command.split(), verdict=kind.written)
    assert text_of(untraced) == text_of(trace)
    printed = cli.run("inspect", "trace.json").stdout
    assert all(step["text"] in printed for step in trace["argument"]["steps"])
    replayed = kind.replay(cli, trace, kind.written)
    assert replayed["legal"] and set(replayed["unchecked"]) == {"argument"}


@pytest.mark.parametrize("command", ["hs -n 2", "lcr -n 3", "hs -n 11", "itai-rodeh -n 6"])
def test_each_trial_is_marked_where_its_events_are(cli, command):
    trace = Kind(f"adversary {command}").write(cli)
    last = trace["pastes"][-1]
    for name, trial in ("AB", last["kept"]), ("BA", last["rejected"]):
        positions, events = marked(trace, f"reached by trial {name}")
        assert len(events) == trial["delivered"]
        assert positions == {event["process"] for event in events}
    assert events == last["rejected"]["events"]
    assert marked(trace, "line A")[1] == trace["events"][: last["stages"][3]]


def test_a_missed_quota_marks_the_processes_that_hear_nothing(cli):
    trace = PROOFS["missed-quota"].write(cli)
    trials = trace["events"][trace["pastes"][-1]["stages"][3] :]
    unreached = set(range(8)) - {event["process"] for event in trials}
    assert marked(trace, "reached by neither trial")[0] == unreached
    assert min(unreached) < 4 <= max(unreached)


def test_a_quota_is_missed_under_a_formula_too(cli):
    kind = Kind("adversary silent.py -n 16 --max-messages 8n", "violated")
    assert kind.write(cli)["violation"]["kind"] == "no-leader"


def test_a_cloned_line_takes_the_steps_of_its_original(cli):
    trace = PROOFS["cloned-leader"].write(cli)
    (line, first), (copy, second) = marked(trace, "the line"), marked(trace, "its copy")
    assert first + second == trace["events"]
    assert [conduct(first, at) for at in sorted(line)] == [
        conduct(second, at) for at in sorted(copy)
    ]


@pytest.mark.parametrize(
    "name, alike", [("order", True), ("doubled", True), ("statement-1", False)]
)
def test_the_second_execution_is_the_one_that_is_compared(cli, name, alike):
    trace = PROOFS[name].write(cli)
    (other,) = trace["argument"]["executions"]
    size = len(other["ring"]["ids"])
    assert other["ring"]["ids"] != trace["ring"]["ids"]
    assert alike == all(
        conduct(trace["events"], at) == conduct(other["events"], at % size)
        for at in range(len(trace["ring"]["ids"]))
    )


def test_replay_runs_the_second_execution_too(cli):
    kind = PROOFS["pasting"]
    trace = kind.write(cli)
    other = ("argument", "executions", 0)
    for path, value in (("events", 2, "state"), {"x": 1}), (("open", "edge"), 3):
        message = refutation(cli, kind, edited(trace, other + path, value))["message"]
        assert message.startswith("in argument.executions[0], ")


def test_a_cut_trace_keeps_its_sentences_and_drops_the_second_execution(cli):
    trace = Kind("adversary hs -n 16 --trace-limit 4K").write(cli)
    assert "executions" not in trace["argument"] and "T(16)" in text_of(trace)
    cli.report("export", "trace.json", "--argument", 4, "--to", "svg")


def with_argument(view, **keys):
    """A proof that the program has never heard of."""
    trace = minimal()
    other = {"ring": trace["ring"], "events": trace["events"][:2]}
    step = {"text": "Look <here>\x1b.", "views": [view, {"step": 2, "execution": 0}]}
    argument = {"claim": "Anything goes.", "steps": [step], "executions": [other], **keys}
    return json.dumps({**trace, "argument": argument})


def test_any_argument_is_shown(cli):
    mark = {"name": "this one", "processes": [[1, 2]], "edges": [0], "events": [0, 3]}
    file = cli.write("any.json", with_argument({"step": 3, "marks": [mark]}))
    printed = cli.run("inspect", file).stdout
    assert "Anything goes." in printed and "1. Look <here>\\x1b." in printed
    figure = cli.report("export", file, "--argument", 1, "--to", "svg")["figure"]
    labels = " ".join(ElementTree.fromstring(figure).itertext())
    assert "Look <here>" in labels and "In green: this one." in labels
    assert "events 0 to 2" in labels or "steps 1 to 3" in labels
    assert "after 2 of 2" in labels
    assert "Anything goes." in cli.report("export", file, "--to", "tikz")["figure"]
    assert "has 1 part" in cli.error("export", file, "--argument", 2, "--to", "svg")["message"]
    for flags in ["--to", "dot"], ["--to", "svg", "--at", 1]:
        assert "--argument" in cli.error("export", file, "--argument", 1, *flags)["message"]


BAD = {
    "views[0].execution must be an index": with_argument({"step": 0, "execution": 1}),
    "processes[0][1] must be": with_argument(
        {"step": 0, "marks": [dict(name="", processes=[[0, 3]])]}
    ),
    "edges[0] must be": with_argument({"step": 0, "marks": [dict(name="", edges=[2])]}),
    "executions[0] is no execution: ring is missing": with_argument({"step": 0}, executions=[{}]),
    "argument.claim must be a string": with_argument({"step": 0}, claim=7),
}


@pytest.mark.parametrize("cause", BAD)
def test_an_argument_that_points_at_nothing_is_refused(cli, cause):
    assert cause in cli.error("inspect", cli.write("bad.json", BAD[cause]))["message"]
