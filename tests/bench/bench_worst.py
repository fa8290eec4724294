"""How close `adversary` and `worst` come to the true worst case, with their default flags."""

import functools
import json
import math
import subprocess
import sys

from harness import PROGRAM, ROOT, ringbound, show

sys.path.append(str(ROOT / "tests"))
import worst_cases as known  # noqa: E402

BUILT_IN = (
    "lcr lelann hs peterson dolev-klawe-rodeh franklin peterson-fibonacci higham-przytycka".split()
)
TRIPLING = known.FILES / "hs_tripling.py"


def once(*arguments, **options):
    return ringbound(*arguments, repeats=1, **options)


def name_of(algorithm):
    return getattr(algorithm, "name", algorithm)


def forced(algorithm, size):
    return once("adversary", algorithm, "-n", size).report["closed"]["sent"]


def bench_adversary_on_hs() -> None:
    for algorithm, factor in ("hs", 2), (known.FILES / "hs.py", 2), (TRIPLING, 3):
        run = ringbound("adversary", algorithm, "-n", 1024)
        sent, most = run.report["closed"]["sent"], known.hs(1024, factor)
        work = f"`adversary {name_of(algorithm)} -n 1024`"
        met = sent >= 0.98 * most and run.seconds <= 2
        show(work, f"{sent:,} messages, {run}", f"98% of {most:,}, in 2 s", met)
    sizes = range(2, 2000, 37)
    share = min(forced("hs", size) / known.hs(size) for size in sizes)
    work = f"`adversary hs`, {len(sizes)} sizes up to 2,000"
    show(work, f"at least {share:.1%} of the worst case", "98%", share >= 0.98)


def bench_adversary_is_exact() -> None:
    near_powers = {2**power + step for power in range(6, 15) for step in (-1, 0, 1)}
    sizes = sorted({*range(1, 40), *near_powers, *range(100, 20001, 995), 10946})
    for algorithm, most, tried in [
        ("lcr", known.lcr, [*sizes[:60:3], 4097, 20000]),
        ("peterson", known.peterson, sizes),
        ("franklin", known.franklin, sizes),
        (known.FILES / "peterson_mirrored.py", known.peterson, [233, 1025, 3000]),
    ]:
        short = [size for size in tried if forced(algorithm, size) != most(size)]
        work = f"`adversary {name_of(algorithm)}`, {len(tried)} sizes up to {max(tried):,}"
        show(work, f"short at {short}" if short else "exact", "the exact worst case", not short)


def bench_worst_on_large_rings() -> None:
    for algorithm, size, target in [
        ("hs", 1024, 42616),
        ("hs", 2500, known.hs(2500)),
        ("hs", 4096, 209376),
        ("hs", 32768, math.ceil(0.98 * 2143104)),
        (known.FILES / "hs.py", 4096, 209376),
        (known.FILES / "hs.py", 32768, math.ceil(0.98 * 2143104)),
        (TRIPLING, 1024, known.hs(1024, 3)),
        ("peterson-fibonacci", 233, 2796),
        ("peterson-fibonacci", 5000, known.fibonacci(5000)),
        ("peterson-fibonacci", 10946, 218920),
        (known.FILES / "fibonacci_mirrored.cpp", 10946, 218920),
        (known.FILES / "franklin_race.py", 256, 9792),
    ]:
        report = once("worst", algorithm, "-n", size).report
        work = f"`worst {name_of(algorithm)} -n {size}`"
        met = report["sent"] >= target and not report["exact"]
        show(work, f"at least {report['sent']:,} messages", f"{target:,}", met)


def bench_sweep_finds_a_quadratic_algorithm() -> None:
    run = once("sweep", known.FILES / "downhill.py", "-n", "4..128", "--within", 3, exit_code=1)
    sent = run.report["rows"][-1]["sent"]
    figure = f"{run.report['verdict']}, with {sent:,} messages at n = 128; {run}"
    show("`sweep downhill.py -n 4..128 --within 3`", figure, "violated")


def most_by_verify(algorithm, size):
    """None if it takes more than a few seconds."""
    command = [PROGRAM, "verify", algorithm, "-n", str(size), "--time-limit", "3", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, text=True).stdout)
    return report["messages"]["max"] if report["verdict"] == "holds" else None


def bench_search_beside_verify() -> None:
    for algorithm in BUILT_IN + known.UNUSUAL:
        search = functools.partial(once, "worst", algorithm, "--iterations")
        size, short = 1, []
        while size < 32 and (most := most_by_verify(algorithm, size + 1)):
            size += 1
            # The second is about what the default time allows. Few sizes need it.
            found = (search(tries, "-n", size).report["sent"] for tries in (10_000, 300_000))
            short += [] if most in found else [size]
        work = f"`worst {name_of(algorithm)} --iterations 300000`, n = 2 to {size}"
        show(work, f"short at {short}" if short else "equal", "the most of `verify`", not short)


def bench_adversary_beside_random_rings() -> None:
    for algorithm in BUILT_IN + ["randomized-lcr", "itai-rodeh"] + known.UNUSUAL:
        run = functools.partial(once, "run", algorithm, "--order", "random")
        ratios = [
            forced(algorithm, size)
            / max(run("-n", size, "--seed", seed).report["sent"] for seed in range(1, 21))
            for size in (100, 1000)
        ]
        figure = f"{ratios[0]:.2f} and {ratios[1]:.2f} times the best of 20 random rings"
        show(f"`adversary {name_of(algorithm)}`, n = 100 and 1,000", figure, "1", min(ratios) >= 1)
