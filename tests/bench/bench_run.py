"""Simulation beside the bare loop."""

from functools import partial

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
