"""Simulation beside the bare loop, and what faults and an invariant add to it."""

from functools import partial
from pathlib import Path

from baselines import bare_loop
from harness import in_turn, measure, ringbound, show


def bench_beside_bare_loop():
    for size in 4096, 16384:
        bare, run = in_turn(
            partial(measure, bare_loop(), size),
            partial(ringbound, "run", "lcr", "-n", size, "--order", "decreasing"),
        )
        assert run.report["sent"] == int(bare.output.split()[0])
        ratio = run.seconds / bare.seconds
        figure = f"{run}; {ratio:.1f} times the bare loop's {bare.seconds:.3f} s"
        show(f"`run lcr -n {size} --order decreasing`", figure, "9 times", ratio <= 9)


def show_beside(plain, flags, most):
    """A run with more flags, beside the same run without them."""
    without, run = in_turn(
        partial(ringbound, *plain.split()), partial(ringbound, *plain.split(), *flags.split()), 2
    )
    ratio = run.seconds / without.seconds
    figure = f"{run}; {ratio:.1f} times the {without.seconds:.3f} s without `{flags}`"
    show(f"`{plain} {flags}`", figure, f"{most} times", ratio <= most)


def bench_faults():
    show_beside("run hs -n 100000", "--faults lose=1", 10)
    show_beside("run hs -n 100000 --schedule random", "--faults lose=1", 2)


def bench_invariant():
    Path("leader.py").write_text(
        "def invariant(ring):\n    return sum(p.decision == 'leader' for p in ring) <= 1\n"
    )
    Path("best.py").write_text(
        "def invariant(ring):\n    return all(p.state.best >= p.id for p in ring if p.state)\n"
    )
    for task, size, seconds in (
        ("leader.py", 1000, 0.5),
        ("leader.py", 100_000, 5),
        ("best.py", 1000, 10),
    ):
        run = ringbound("run", "lcr", "-n", size, "--task", task)
        show(f"`run lcr -n {size} --task {task}`", run, f"{seconds} s", run.seconds <= seconds)
