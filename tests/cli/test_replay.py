"""`replay` believes nothing: each edit of a trace is found, at the event where it was made."""

import copy
import json
import os
import random

import pytest
from trace_kinds import FILES, KINDS, MODEL_KINDS, Kind


def refutation(cli, kind, trace):
    report = kind.replay(cli, trace, "violated")
    assert (report["violation"]["kind"], report["legal"]) == ("illegal-event", False)
    return report["violation"]


def edited(trace, path, value):
    """A copy with that value at the path, or with nothing there for None."""
    place = result = copy.deepcopy(trace)
    for key in path[:-1]:
        place = place[key]
    if value is None:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return result


def leaves(value, path=()):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def another(path, value, size):
    if path[-1] == "process":
        return (value + 1) % size
    if path[-1] == "message":
        return value - 1 if value else 1
    if isinstance(value, bool):
        return not value
    words = {"left": "right", "right": "left", "leader": None, "follower": "leader"}
    words.update(start="tick", tick="start", deliver="start")
    return value + 10**6 if isinstance(value, int) else words.get(value, "other")


@pytest.mark.parametrize(
    "command", ["adversary hs -n 2", "run time-slice -n 3", "run itai-rodeh -n 2 --seed 3"]
)
def test_a_change_to_any_value_of_any_event_is_found_there(cli, command):
    kind = Kind(command)
    trace = kind.write(cli)
    last_message = trace["counts"]["sent"] - 1
    for path, value in leaves(trace["events"], ("events",)):
        if path[2] == "sends" and path[-1] == "message" and value == last_message:
            continue  # Its delivery would dangle, which is an error of the file.
        if path[1:] == (0, "process") and "itai-rodeh" in command:
            continue  # Anonymous processes start alike.
        forged = edited(trace, path, another(path, value, len(trace["ring"]["ids"])))
        assert refutation(cli, kind, forged)["event"] == path[1], path


def test_a_message_may_overtake_only_on_an_unordered_channel(cli):
    trace = KINDS["unordered"].write(cli)
    trace["ring"]["channels"] = "fifo"
    queues = {}
    for index, event in enumerate(trace["events"]):
        if event["kind"] == "deliver":
            queue = next(queue for queue in queues.values() if event["message"] in queue)
            if queue.pop(0) != event["message"]:
                break
        for send in event["sends"]:
            queues.setdefault((event["process"], send["port"]), []).append(send["message"])
    violation = refutation(cli, KINDS["unordered"], trace)
    assert violation["event"] == index and "FIFO" in violation["message"]


def test_a_process_starts_once_and_before_it_receives(cli):
    kind = Kind("run lcr --ids 2,1")
    trace = kind.write(cli)
    first, second, delivery, *rest = trace["events"]
    for events, cause in ([first, delivery, second], "not started"), ([first, first], "already"):
        violation = refutation(cli, kind, {**trace, "events": events})
        assert violation["event"] == 1 and cause in violation["message"]


def test_the_open_edge_is_checked(cli):
    kind = KINDS["adversary"]
    trace = kind.write(cli)
    opened = trace["open"]["events"]
    longer = {**trace, "open": {"edge": trace["open"]["edge"], "events": opened + 1}}
    assert refutation(cli, kind, longer)["event"] == opened
    elsewhere = edited(trace, ("open", "edge"), 0)
    assert refutation(cli, kind, elsewhere)["event"] == trace["pastes"][0]["stages"][3]


FALSE_CLAIMS = [
    ("run", ("counts", "sent"), 54, "counts.sent is 54, but the events give 55"),
    ("run", ("counts", "delivered"), 0, "counts.delivered"),
    ("run", ("verdict",), "violated", "break no rule"),
    ("run", ("rules",), {"max_messages": 54}, "too-many-messages"),
    ("run", ("ring", "ids", 0), 7, "repeated"),
    ("run", ("ring", "swapped"), [1], "not on its way"),
    ("run", ("algorithm", "name"), "franklin", "event 0"),
    ("run", ("algorithm", "learn_min"), True, "event 0"),
    ("run", ("error",), {"kind": "exception", "process": 0}, "no step is left"),
    ("run", ("lemma",), "order", "runs in rounds"),
    ("adversary", ("open", "delivered"), 1000, "open.delivered"),
    ("adversary", ("bound",), 1000, "short of the bound"),
    ("adversary", ("pastes", 0, "stages", 3), 9, "pasted only at event 9"),
    ("sync", ("active_rounds", 1, "sent"), 9, "active_rounds"),
    ("two-leaders", ("verdict",), "holds", "two-leaders"),
    ("two-leaders", ("violation", "kind"), "no-leader", "not the one"),
    ("two-leaders", ("violation", "event"), 3, "not the one"),
    ("two-leaders", ("violation", "processes"), [0, 1], "not the one"),
    ("wrong-winner", ("rules",), None, "break no rule"),
    ("livelock", ("loop",), None, "break no rule"),
    ("livelock", ("loop",), 1, "do not lead back"),
    ("livelock-in-rounds", ("loop",), 1, "do not lead back"),
    ("budget", ("verdict",), "holds", "before the execution ends"),
    ("truncated", ("truncated",), None, "before the execution ends"),
    ("symmetry", ("lemma",), None, "repeated"),
    ("symmetry", ("classes", 0, "of", 0), 3, "not equivalent"),
    ("symmetry", ("violation",), {"kind": "asymmetry"}, "break no rule"),
    ("asymmetry", ("verdict",), "holds", "asymmetry"),
    ("order", ("violation",), {"kind": "dissimilar", "processes": [0, 1]}, "break no rule"),
    ("dissimilar-coins", ("verdict",), "holds", "dissimilar"),
    ("lemma-rule", ("verdict",), "holds", "too-many-messages"),
    ("symmetry", ("classes", 0, "of"), [0, 1, 2, 3], "not equivalent, but they are"),
    ("symmetry", ("bound",), 4, "no `bound`"),
    ("order", ("classes", 1, "of"), [0, 0, 0, 0], "order-equivalent, but they are not"),
    ("order", ("classes", 1, "of"), [1, 0, 0, 3], "leaves out"),
    ("order", ("classes", 2), None, "classes ends after 2"),
    ("order", ("active_rounds", 5), None, "active_rounds ends after 5"),
    ("order", ("ring", "swapped"), [1], "oriented"),
    ("order", ("pastes",), [dict(first=0, length=2, edge=0, quota=1, stages=[0] * 5)], "rounds"),
    # The bit-reversal ring of 8 has the classes 8 and 2.
    ("sync", ("bound",), 9, "the ring's classes give 10"),
    ("sync", ("active_rounds", 1, "smallest_class"), 1000, "give 2"),
    ("rounds", ("bound",), 4, "reads values"),
    ("run", ("classes",), [{"from_round": 0, "of": [0] * 5}], "runs in rounds"),
    ("run", ("truncated",), True, "no step is left"),
    # T(7) = T(3) + T(4) + 2 = 2 + 3 + 2.
    ("adversary", ("bound",), 6, "give 7"),
    ("adversary", ("pastes", 5), None, "whole ring"),
    ("adversary", ("pastes", 0), None, "halves"),
    ("adversary", ("pastes", 5, "quota"), 3, "give 2"),
    ("adversary", ("pastes", 5, "kept", "sent"), 1000, "kept.sent"),
    ("adversary", ("pastes", 5, "rejected", "arc"), [9, 9], "rejected.arc"),
    ("adversary", ("pastes", 5, "rejected", "events"), [], "does not end"),
    ("dissimilar", ("violation", "cause"), "coin", 'give "value"'),
    ("dissimilar", ("violation", "round"), 99, "give 3"),
    ("dissimilar-rings", ("violation", "stretches", 1), [1, 2, 3], "order-equivalent"),
    ("dissimilar-rings", ("violation", "stretches", 1), [31, 10, 20], "break no rule"),
    ("dissimilar-fields", ("violation", "field"), "other", "violation.field"),
    ("asymmetry", ("violation", "cause"), "hidden-state", 'give "coin"'),
    ("two-leaders", ("violation", "round"), 1, "give none"),
    ("two-leaders", ("verdict",), "inconclusive", "has a violation"),
    ("error", ("error", "event"), 2, "does not"),
    ("budget", ("error",), {"kind": "exception", "process": 0}, "does not"),
    ("lose", ("faults",), None, "event"),
    ("duplicate", ("faults",), {"lose": 1}, "event"),
    ("crash", ("faults",), None, "event"),
    ("early", ("faults",), None, "event"),
    ("timeout", ("faults", "lose"), 1, "event"),
    ("deadlock", ("capacity",), None, "break no rule"),
    ("deadlock", ("verdict",), "holds", "deadlock"),
    ("run", ("capacity",), 1, "event"),
    ("anonymous", ("rules",), None, "break no rule"),
    ("task", ("ring", "inputs", 0), 1, "event 0"),
    ("task", ("events", 0, "output"), None, "event 0"),
    ("timeout", ("verdict",), "holds", "at-end"),
    ("early", ("verdict",), "holds", "invariant"),
]


@pytest.mark.parametrize("name, path, value, cause", FALSE_CLAIMS)
def test_a_false_claim_is_refuted(cli, name, path, value, cause):
    forged = edited(KINDS[name].write(cli), path, value)
    assert cause in refutation(cli, KINDS[name], forged)["message"]


@pytest.mark.parametrize(
    "name, kind, other",
    [
        ("timeout", "timeout", "early"),
        ("early", "early", "timeout"),
        ("crash", "pass", "deliver"),
        ("duplicate", "duplicate", "deliver"),
        ("lose", "lose", "pass"),
    ],
)
def test_a_fault_cannot_pass_for_a_plain_step(cli, name, kind, other):
    trace = KINDS[name].write(cli)
    index = [event["kind"] for event in trace["events"]].index(kind)
    forged = edited(trace, ("events", index, "kind"), other)
    cli.write("forged.json", json.dumps(forged))
    report = json.loads(cli.run("replay", "forged.json", *KINDS[name].algorithm, "--json").stdout)
    assert report["error"]["kind"] == "file" if "error" in report else not report["legal"]


@pytest.mark.parametrize("name", [*MODEL_KINDS, "run"])
def test_an_older_reader_is_warned_off_what_it_would_misread(cli, name):
    assert KINDS[name].write(cli)["version"] == (2 if name in MODEL_KINDS else 1)


def test_a_trace_never_loads_its_task(cli):
    KINDS["task"].write(cli)
    assert "--task FILE" in cli.error("replay", "trace.json", "--algorithm", "retry.py")["message"]


OTHER_WORDS = [
    ["holds", "violated", "error", "inconclusive"],
    ["two-leaders", "no-leader", "livelock", "property", "asymmetry", "dissimilar"],
    ["coin", "value", "hidden-state"],
    ["budget", "round", "time"],
    ["exception", "crash"],
    ["symmetry", "order"],
    ["largest", "smallest"],
    ["fifo", "unordered"],
    ["left", "right"],
    ["start", "deliver", "tick"],
    ["timeout", "early", "lose", "duplicate", "crash", "pass"],
    ["invariant", "at-end", "deadlock"],
    ["leader", "follower"],
]
# A large number changes every leaf of the lists too. Python takes long to start, so it gets fewer.
LEAVES_FOR_A_KEY = int(os.environ.get("RINGBOUND_LEAVES", 3))


STILL_TRUE = {
    ("coins", "ring.ids"),  # The algorithm is anonymous.
    *((name, "ring.ids") for name in ("timeout", "early", "task")),
    ("dissimilar-rings", "violation.stretches"),  # A larger largest id differs in the same way.
    ("dissimilar-fields", "violation.stretches"),
    ("copy-fails", "lemma"),  # A symmetry check of that ring fails at the same step.
    ("error", "error.process"),  # Every process has a message that it fails on.
}


def key_of(path):
    return ".".join(part for part in path if isinstance(part, str))


def mutation(path, value, choice):
    if path[-1] == "max_messages" or path[0] == "faults":
        return 0
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + (1000 if key_of(path) == "ring.ids" or "coins" in path else 1)
    words = next((words for words in OTHER_WORDS if value in words), ["other"])
    return choice([word for word in words if word != value])


def stays_true(trace, path, value):
    """A change to what the trace is of, which its events fit as well as before."""
    if key_of(path) == "ring.ids":
        steps = [event for event in trace["events"] if event["process"] == path[-1]]
        return all(
            leaf != value for _, leaf in leaves([[e["sends"], e.get("state")] for e in steps])
        )
    return value == "fifo" or key_of(path) in ("version", "algorithm.parameters.prefixes")


@pytest.mark.parametrize("name", KINDS)
def test_any_changed_leaf_is_rejected_or_named_as_unchecked(cli, name):
    kind, generator, by_key = KINDS[name], random.Random(name), {}
    trace = kind.write(cli)
    for path, value in leaves(trace):
        if (name, key_of(path)) not in STILL_TRUE and not stays_true(trace, path, value):
            by_key.setdefault(key_of(path), []).append((path, value))
    passed, most = [], LEAVES_FOR_A_KEY // 3 if kind.algorithm else LEAVES_FOR_A_KEY
    for key, places in by_key.items():
        for path, value in generator.sample(places, min(len(places), most)):
            forged = edited(trace, path, mutation(path, value, generator.choice))
            cli.write("forged.json", json.dumps(forged))
            report = json.loads(cli.run("replay", "forged.json", *kind.algorithm, "--json").stdout)
            if report["verdict"] == "error":
                assert report["error"]["kind"] in ("file", "usage")
            elif report["legal"] and not any(
                f"{key}.".startswith(f"{unchecked}.") for unchecked in report["unchecked"]
            ):
                passed.append((path, value))
    assert not passed


UNCHECKED = {
    "budget": {"stopped_by", "verdict"},
    "truncated": {"bound", "open", "pastes.kept", "verdict"},
    "sync-truncated": {"active_rounds", "bound", "classes.from_round", "verdict"},
    "error": {"error.message"},
    "copy-fails": {"error.message"},
    "symmetry-fails": {"error.message"},
}


@pytest.mark.parametrize("name", KINDS)
def test_little_of_a_genuine_trace_is_left_unchecked(cli, name):
    kind = KINDS[name]
    trace = kind.write(cli)
    report = kind.replay(cli, trace, kind.replayed or kind.written)
    assert set(report["unchecked"]) == UNCHECKED.get(name, set()) | (set(trace) & {"argument"})
    text = cli.run("replay", "edited.json", *kind.algorithm).stdout
    assert all(f"unchecked: `{key}`" in text for key in report["unchecked"])


def test_a_rejected_trial_is_run_again_where_its_events_are_left_out(cli):
    kind = Kind("adversary hs -n 65")
    trace = kind.write(cli)
    assert "events" not in trace["pastes"][-1]["rejected"]
    assert kind.replay(cli, trace, "holds")["unchecked"].keys() == {"argument"}
    trace["pastes"][-1]["rejected"]["sent"] += 1
    assert "pastes[63].rejected.sent" in refutation(cli, kind, trace)["message"]
    kind = Kind("adversary itai-rodeh -n 65")
    unchecked = kind.replay(cli, kind.write(cli), "holds")["unchecked"]
    assert set(unchecked) <= {"argument", "pastes.rejected"}


@pytest.mark.parametrize("name, rounds", [("order", 0), ("order", 2), ("mirror", 1)])
def test_a_lemma_holds_only_of_a_whole_execution(cli, name, rounds):
    trace = KINDS[name].write(cli)
    trace["events"] = [event for event in trace["events"] if event["round"] < rounds]
    for key in "counts", "classes", "active_rounds", "bound":
        trace.pop(key, None)
    assert "before the execution ends" in refutation(cli, KINDS[name], trace)["message"]


def test_a_rule_broken_among_several_leaders_is_reported_though_the_lemma_holds(cli):
    kind = Kind("symmetry lcr --ids 1,2,1,2")
    report = kind.replay(cli, {**kind.write(cli), "rules": {"winner": "smallest"}}, "violated")
    assert report["legal"] and report["violation"]["kind"] == "wrong-winner"


def test_rings_that_differ_where_coins_are_drawn_are_taken_at_the_word_of_the_trace(cli):
    kind = Kind("order tossing.py -n 1", "violated")
    report = kind.replay(cli, kind.write(cli), "violated")
    assert report["rests_on_another_ring"] and set(report["unchecked"]) == {"argument", "violation"}


@pytest.mark.parametrize("command", ["order", "symmetry"])
def test_a_round_without_end_replays(cli, command):
    kind = Kind(f"{command} ticking.py -n 2", "violated")
    report = kind.replay(cli, kind.write(cli), "violated")
    assert (report["violation"]["kind"], list(report["unchecked"])) == ("livelock", ["argument"])


@pytest.mark.parametrize("file", ["failing.py", "failing_at_once.py"])
def test_a_failed_symmetry_check_need_not_name_its_lemma(cli, file):
    kind = Kind(f"symmetry {file} -n 2", "error")
    assert kind.replay(cli, edited(kind.write(cli), ("lemma",), None), "inconclusive")["legal"]


def test_a_trace_that_stops_early_never_holds(cli):
    kind = KINDS["run"]
    trace = kind.write(cli)
    del trace["events"][-1], trace["counts"]
    assert refutation(cli, kind, trace)["event"] == len(trace["events"])
    cut = kind.replay(cli, {**trace, "truncated": True}, "inconclusive")
    assert cut["stopped_by"] == "truncated"
    del trace["verdict"]
    assert kind.replay(cli, trace, "inconclusive")["stopped_by"] == "unfinished"


def test_a_violation_is_found_where_the_trace_claims_nothing(cli):
    kind = KINDS["two-leaders"]
    trace = kind.write(cli)
    claimed = trace.pop("violation")
    del trace["verdict"]
    assert kind.replay(cli, trace, "violated")["violation"] == claimed
    assert "the trace is legal" in cli.run("replay", "edited.json").stdout


def test_no_event_follows_the_last_round(cli):
    kind = KINDS["rounds"]
    trace = kind.write(cli)
    trace["events"].append(trace["events"][-1])
    assert refutation(cli, kind, trace)["event"] == len(trace["events"]) - 1


def test_a_trace_never_loads_code(cli):
    KINDS["no-leader"].write(cli)
    cli.write("silent.py", FILES["silent.py"] + f"open({str(cli.folder / 'ran')!r}, 'w')\n")
    assert "--algorithm FILE" in cli.error("replay", "trace.json")["message"]
    cli.report("inspect", "trace.json")
    assert not (cli.folder / "ran").exists()
    assert cli.violation("replay", "trace.json", "--algorithm", "silent.py")["kind"] == "no-leader"
    assert (cli.folder / "ran").exists()


def test_a_step_that_now_fails_is_illegal(cli):
    KINDS["no-leader"].write(cli)
    file = cli.write("failing.py", FILES["failing.py"])
    violation = cli.violation("replay", "trace.json", "--algorithm", file)
    assert violation["event"] == 3 and "boom" in violation["message"]
