"""The explicit search beside Spin: on the same states, and on the same question."""

import os

from baselines import spin
from harness import ROOT, ringbound, show


def bench_same_states():
    for name, ids in ("lcr", "13,12,11,10,9,8,7,6,5,4,3,2,1"), ("hs", "8,3,6,1,7,2,5,4"):
        size = ids.count(",") + 1
        peer, states = spin(name, size, ids, reduces=False, cores=os.cpu_count())
        flags = ["--ids", ids, "--reduction", "none", "--engine", "explicit"]
        own = ringbound("verify", name, *flags)
        # On several cores Spin may store a few states twice.
        assert abs(own.report["states"] - states) <= states / 1000
        work = f"`verify {name} {' '.join(flags)}`"
        ratio = peer.seconds / own.seconds
        figure = f"{own.report['states']:,} states in {own}; Spin {peer}; {ratio:.1f} times faster"
        show(work, figure, "15 times", ratio >= 15)
        each = own.peak_bytes / own.report["states"]
        show("its memory", f"{each:.1f} bytes a state", "24 bytes", each <= 24)


def bench_many_local_states():
    algorithm = ROOT / "tests" / "algorithms" / "lelann_collecting.cpp"
    ringbound("run", algorithm, "-n", 2, repeats=1)
    own = ringbound("verify", algorithm, "-n", 10)
    is_met = own.seconds <= 30 and own.peak_bytes <= 300e6
    show(f"`verify {algorithm.name} -n 10`", own, "30 s, 300 MB", is_met)


def bench_same_question():
    for name, size in ("lcr", 17), ("peterson", 21):
        peer, _ = spin(name, 10)
        own = ringbound("verify", name, "-n", size)
        figure = f"{own}; Spin at n = 10: {peer}"
        show(f"`verify {name} -n {size}`", figure, "Spin's time", own.seconds <= peer.seconds)
    peer, _ = spin("hs", 6)
    own = ringbound("verify", "hs", "-n", 6)
    ratio = peer.seconds / own.seconds
    figure = f"{own}; Spin {peer}; {ratio:.0f} times faster"
    show("`verify hs -n 6`", figure, "30 times", ratio >= 30)
    own = ringbound("verify", "hs", "-n", 16)
    show("`verify hs -n 16`", own, "30 s", own.seconds <= 30)
