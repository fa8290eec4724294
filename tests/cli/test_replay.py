"""`replay` believes nothing: each edit of a trace is found, at the event where it was made."""

import copy

import pytest
from trace_kinds import FILES, KINDS, Kind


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
]


@pytest.mark.parametrize("name, path, value, cause", FALSE_CLAIMS)
def test_a_false_claim_is_refuted(cli, name, path, value, cause):
    forged = edited(KINDS[name].write(cli), path, value)
    assert cause in refutation(cli, KINDS[name], forged)["message"]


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
