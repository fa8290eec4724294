"""`run` asks an invariant again only after a step that changes what it reads."""

from types import SimpleNamespace

import pytest
from task_files import task

READINGS = [
    "[p.decision for p in ring]",
    "[p.state and p.state.replied for p in ring]",
    "[p.crashed for p in ring]",
    "len(ring[2].incoming)",
    "sorted(m.hops for m in ring[0].incoming)",
    "[len(p.incoming) if p.state and p.state.replied else p.decision for p in ring]",
]


def configurations(trace):
    """After each event of an oriented ring, from the trace alone."""
    size = len(trace["ring"]["ids"])
    ring = [SimpleNamespace(decision=None, state=None, crashed=False) for _ in range(size)]
    in_flight, stopped = {}, set()
    for event in trace["events"]:
        at = event["process"]
        if "message" in event and event["kind"] != "duplicate":
            del in_flight[event["message"]]
        for send in event.get("sends", []):
            receiver = (at + (1 if send["port"] == "right" else -1)) % size
            in_flight[send["message"]] = receiver, SimpleNamespace(**send["body"])
        if "state" in event:
            ring[at].state = SimpleNamespace(**event["state"])
        ring[at].decision = event.get("decision", ring[at].decision)
        ring[at].crashed |= event["kind"] in ("crash", "stop")
        stopped |= {at} if event["kind"] == "stop" else set()
        for position, process in enumerate(ring):
            process.incoming = [
                body for to, body in in_flight.values() if to == position and to not in stopped
            ]
        yield ring


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(
    "flags",
    [
        "--schedule oldest",
        "--faults lose=2,duplicate=2,crash=1,stop=1 --seed 3",
        "--schedule rounds --faults lose=1,stop=1 --seed 2",
    ],
)
def test_it_is_shown_every_value_that_comes_about(cli, reading, flags):
    line = f"print({reading}, file=log); return True"
    logged = task(cli, line, head="log = open('calls', 'w', buffering=1)")
    cli.report("run", "hs", "-n", 9, *flags.split(), *logged, "--only=invariant", "--trace=t.json")
    trace = cli.read_json("t.json")
    assert ("--faults" in flags) == any(event["kind"] == "stop" for event in trace["events"])
    expected = [str(eval(reading, {"ring": ring})) for ring in configurations(trace)]
    calls = (cli.folder / "calls").read_text().splitlines()
    assert list(dict.fromkeys(calls)) == list(dict.fromkeys(expected))


@pytest.mark.parametrize("schedule", ["oldest", "random", "rounds"])
def test_a_large_ring_is_quick_and_its_last_step_is_judged(cli, schedule):
    nobody = task(cli, "return all(p.decision is None for p in ring)")
    question = ["run", "lcr", "-n", 5000, "--schedule", schedule]
    violation = cli.violation(*question, *nobody, "--time-limit", 30)
    assert violation["kind"] == "invariant"
    assert violation["event"] > 2 * 5000
