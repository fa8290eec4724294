"""`verify` on the styles of algorithm that need a reduction of their own."""

from functools import partial
from pathlib import Path

from harness import ROOT, in_turn, ringbound, show

FILES = ROOT / "tests" / "algorithms"


def verifying(algorithm, size, *flags):
    """A function that measures the command. A file has been compiled by then."""
    if "." in algorithm:
        algorithm = algorithm if Path(algorithm).exists() else FILES / algorithm
        ringbound("run", algorithm, "-n", 2, repeats=1)
    return partial(ringbound, "verify", algorithm, "-n", size, *flags)


def work_of(*arguments):
    algorithm, size, *flags = arguments
    return f"`{' '.join(['verify', algorithm, '-n', str(size), *flags])}`"


def show_time(seconds, *arguments):
    own = verifying(*arguments)()
    show(work_of(*arguments), own, f"{seconds} s", own.seconds <= seconds)


def show_ratio(most, arguments, plain):
    own, peer = in_turn(verifying(*arguments), verifying(*plain), turns=3)
    ratio = own.seconds / peer.seconds
    figure = f"{own}; {ratio:.1f} times {work_of(*plain)}"
    show(work_of(*arguments), figure, f"{most} times", ratio <= most)


def bench_leftwards():
    show_ratio(1.2, ("lcr_leftwards.cpp", 15), ("lcr.cpp", 15))
    Path("lcr_leftwards.py").write_text((FILES / "lcr.py").read_text().replace("RIGHT", "LEFT"))
    show_ratio(1.2, ("lcr_leftwards.py", 15), ("lcr.py", 15))


def bench_initiators():
    for name in "lcr_initiators.cpp", "lcr_leftwards_initiators.py", "peterson_initiators.py":
        show_time(10, name, 12)


def bench_time_with_initiators():
    show_time(10, "lcr_initiators.cpp", 9, "--cost", "time")


def bench_coins():
    show_time(1, "itai-rodeh", 6)


def bench_unoriented():
    show_time(1.5, "hs", 7, "--unoriented")
    show_ratio(4, ("franklin", 9, "--unoriented"), ("franklin", 9))


def bench_learn_min():
    for name, size in ("lcr", 14), ("peterson", 18), ("lcr_initiators.cpp", 11):
        show_ratio(4, (name, size, "--learn-min"), (name, size))


def bench_additions():
    Path("one_leader.py").write_text(
        'def invariant(ring):\n    return sum(p.decision == "leader" for p in ring) <= 1\n'
    )
    Path("largest_wins.py").write_text(
        "def at_end(ring):\n"
        '    return [p.id for p in ring if p.decision == "leader"] == [max(p.id for p in ring)]\n'
    )
    show_time(10, "lcr", 15, "--task", "one_leader.py")
    show_time(10, "lcr", 15, "--task", "largest_wins.py")
    show_time(10, "lcr", 13, "--faults", "lose=1", "--only", "two-leaders")
    show_time(10, "lcr_with_timer.py", 15, "--faults", "early=0")
    show_time(10, "lcr_across.py", 10, "--unoriented")


def bench_two_ways():
    show_time(10, "franklin", 19)
    show_time(10, "hs", 11)
