"""Every command, through each kind of algorithm, at a size and at ten times that size.

A row is set against the growth of its work, which is a key of the report or else n. The time may
grow three times as fast, which allows for caches and a logarithm, and the memory as fast.
"""

import functools
import operator

from harness import ROOT, ringbound, show

FILES = ROOT / "tests" / "algorithms"
KINDS = {"{}": "{}", "{}.cpp": f"{FILES}/{{}}.cpp", "{}.py": f"{FILES}/{{}}.py"}

# The command, the key of its work, and the smaller size for a compiled and for a Python algorithm.
SIMULATIONS = [
    ("run hs -n {}", "sent", 30_000, 1000),
    ("run franklin -n {} --schedule random", "sent", 30_000, 1000),
    ("run hs -n {} --schedule rounds", "sent", 30_000, 1000),
    ("run hs -n {} --learn-min", "sent", 30_000, 1000),
    ("adversary franklin -n {}", "closed.sent", 30_000, 1000),
    ("adversary hs -n {} --sync", "sent", 30_000, 1000),
    ("worst hs -n {} --iterations 100", "sent", 300, 30),
]
# For these the two sizes are about a factor of ten apart in work.
SEARCHES = [
    ("verify lcr -n {}", "states", 13, 15),
    ("verify franklin -n {} --engine explicit", "states", 7, 8),
    ("verify hs -n {}", "rings.total", 7, 8),
    ("symmetry hs -n {}", "rings", 10, 12),
    ("order hs -n {}", "rings", 7, 8),
]
READERS = ["replay", "inspect", "inspect --at end", "view -o page.html"]


def show_growth(work, small, large, growth):
    time = large.seconds / small.seconds
    met = time <= 3 * growth and large.peak_bytes <= growth * small.peak_bytes
    show(work, f"{small}; {large}", f"{growth:.0f} times the work", met)


def show_pair(command, key, sizes, kind):
    verb, name, *flags = command.split()
    algorithm = KINDS[kind].format(name)
    ringbound("run", algorithm, "-n", 2, repeats=1)
    pair = [ringbound(verb, algorithm, *(flag.format(size) for flag in flags)) for size in sizes]
    less, more = (functools.reduce(operator.getitem, key.split("."), run.report) for run in pair)
    work = f"`{' '.join([verb, kind.format(name), *flags]).format('N')}`"
    show_growth(f"{work}, N = {sizes[0]:,} and {sizes[1]:,}", *pair, more / less)


def bench_simulations():
    for command, key, compiled, python in SIMULATIONS:
        for kind in KINDS:
            size = python if kind.endswith(".py") else compiled
            show_pair(command, key, (size, 10 * size), kind)


def bench_searches():
    for command, key, *sizes in SEARCHES:
        for kind in KINDS:
            show_pair(command, key, sizes, kind)


def bench_traces():
    for size in 1500, 15_000:
        ringbound("adversary", "franklin", "-n", size, "--trace", f"{size}.json", repeats=1)
    for command in [*READERS, "export --to svg --events 0..999 -o figure.svg"]:
        verb, *flags = command.split()
        pair = [ringbound(verb, f"{size}.json", *flags) for size in (1500, 15_000)]
        show_growth(f"`{command}`, of `adversary franklin` at 1,500 and 15,000", *pair, 13)


def bench_sweep_and_merge():
    pair = [ringbound("sweep", "hs", "peterson", "-n", f"5..{size}") for size in (5120, 51_200)]
    show_growth("`sweep hs peterson -n 5..N`, N = 5,120 and 51,200", *pair, 10)
    pair = []
    for count in 20, 200:
        names = [f"shard-{index}.json" for index in range(1, count + 1)]
        for index, name in enumerate(names, 1):
            shard = ringbound("verify", "lcr", "-n", 9, "--shard", f"{index}/{count}", repeats=1)
            with open(name, "w") as file:
                file.write(shard.output)
        pair.append(ringbound("merge", *names))
    show_growth("`merge` of 20 and 200 shards", *pair, 10)
    show("`list`", ringbound("list"))
