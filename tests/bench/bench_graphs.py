"""Searches and runs on graphs, and Spin on the same configurations."""

import os
from pathlib import Path

from baselines import spin_on_text
from harness import ROOT, ringbound, show

GRID = [(0, 1), (0, 3), (1, 2), (1, 4), (2, 5), (3, 4), (4, 5)]


def extinction_in_promela(edges):
    """Process i has the id i + 1. A wave of 0 is one that has not started."""
    arcs = sorted(edges + [(second, first) for first, second in edges])
    size = arcs[-1][0] + 1
    lines = [f"byte wave[{size}], parent[{size}], heard[{size}], leaders, got;"]
    lines += [f"chan from{a}to{b} = [{size}] of {{ byte }};" for a, b in arcs]
    lines.append("active proctype scheduler() { end: do")
    for own in range(size):
        others = [b for a, b in arcs if a == own]
        wave, parent, heard = (f"{name}[{own}]" for name in ("wave", "parent", "heard"))
        sends = {other: f"from{own}to{other} ! {wave}" for other in others}
        echo = " ".join(f":: {parent} == {other + 1} -> {sends[other]}" for other in others)
        start = "; ".join([f"{wave} = {own + 1}", *sends.values()])
        lines.append(f":: d_step {{ {wave} == 0 -> {start} }}")
        for sender in others:
            join = [f"{wave} = got", f"{parent} = {sender + 1}", f"{heard} = 0"]
            join += [sends[other] for other in others if other != sender]
            lines += [
                f":: d_step {{ {wave} > 0 && nempty(from{sender}to{own}) ->",
                f"  from{sender}to{own} ? got;",
                f"  if :: got > {wave} -> {'; '.join(join)} :: else fi;",
                f"  {heard} = {heard} + (got == {wave});",
                f"  if :: got == {wave} && {heard} == {len(others)} ->",
                f"    if {echo} :: else -> assert(leaders == 0); leaders = 1 fi",
                "  :: else fi; got = 0 }",
            ]
    return "\n".join([*lines, ":: timeout && leaders == 0 -> assert(false)", "od }", ""])


def bench_same_states_on_a_grid():
    peer, states = spin_on_text(extinction_in_promela(GRID), os.cpu_count())
    flags = "--graph grid:2x3 --ids 1,2,3,4,5,6 --ports listed --reduction none"
    own = ringbound("verify", "extinction", *flags.split())
    # On several cores Spin may store a few states twice.
    assert abs(own.report["states"] - states) <= states / 1000
    ratio = peer.seconds / own.seconds
    figure = f"{own.report['states']:,} states in {own}; Spin {peer}; {ratio:.1f} times faster"
    show(f"`verify extinction {flags}`", figure, "10 times", ratio >= 10)
    each = own.peak_bytes / own.report["states"]
    show("its memory", f"{each:.1f} bytes a state", "40 bytes", each <= 40)


def bench_every_graph():
    for name, size, seconds in ("extinction", 4, 2), ("extinction", 5, 120), ("ghs", 4, 60):
        own = ringbound("verify", name, "--graph", "connected", "-n", size)
        work = f"`verify {name} --graph connected -n {size}`"
        show(work, own, f"{seconds} s", own.seconds <= seconds)


def bench_echo_on_a_large_graph():
    echo = ROOT / "docs" / "examples" / "echo.py"
    runs = []
    for size in 125_000, 500_000:
        edges = (f"{node} {(node + step) % size}\n" for node in range(size) for step in (1, 708))
        Path("graph.txt").write_text("".join(edges))
        runs.append(ringbound("run", echo, "--graph", "graph.txt", "--only", "livelock"))
        assert runs[-1].report["sent"] == 4 * size
    work = "`run echo.py --graph FILE`, with a million edges"
    show(work, runs[1], "5 s", runs[1].seconds <= 5)
    ratio = runs[1].seconds / runs[0].seconds
    show("the same, against a quarter of the edges", f"{ratio:.1f} times", "6 times", ratio <= 6)
