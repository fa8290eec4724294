"""Faults beside Spin, and what an invariant costs."""

import os

from baselines import spin
from harness import ROOT, ringbound, show

EXAMPLES = ROOT / "docs" / "examples"


def bench_one_lost_message():
    ids = "11,10,9,8,7,6,5,4,3,2,1"
    peer, states = spin("retransmitting_lcr", 11, ids, reduces=False, cores=os.cpu_count())
    flags = ["--ids", ids, "--faults", "lose=1"]
    ringbound("run", EXAMPLES / "retransmitting_lcr.cpp", "-n", 2, repeats=1)
    own = ringbound("verify", EXAMPLES / "retransmitting_lcr.cpp", *flags)
    assert abs(own.report["states"] - states) <= states / 1000, (own.report["states"], states)
    ratio = peer.seconds / own.seconds
    figure = f"{own.report['states']:,} states in {own}; Spin {peer}; {ratio:.1f} times faster"
    show(f"`verify retransmitting_lcr.cpp {' '.join(flags)}`", figure, "10 times", ratio >= 10)


def bench_invariant():
    with open("few.py", "w") as task:
        task.write(
            "def invariant(ring):\n"
            "    leaders = sum(p.decision == 'leader' for p in ring)\n"
            "    return leaders + sum(len(p.incoming) for p in ring) <= len(ring)\n"
        )
    with open("own.py", "w") as task:
        task.write(
            "def invariant(ring):\n" "    return all(m.id > 0 for p in ring for m in p.incoming)\n"
        )
    lcr = ["lcr", "--ids", "12,11,10,9,8,7,6,5,4,3,2,1", "--task"]
    token = [EXAMPLES / "lelann_token_with_bit.py", "--ids", "1,2,3,4", "--only", "invariant"]
    for name, arguments in [
        ("lengths of channels", [*lcr, "few.py"]),
        ("ids in messages", [*lcr, "own.py"]),
        (
            "token",
            [*token, "--task", EXAMPLES / "tasks" / "one_token.py", "--faults=early=3,lose=1"],
        ),
    ]:
        own = ringbound("verify", *arguments)
        each = own.seconds * 1e6 / own.report["states"]
        figure = f"{own.report['states']:,} states in {own}; {each:.1f} s for a million"
        show(f"`verify` with an invariant ({name})", figure, "10 s", each <= 10)
