"""Expected costs and the most time."""

from functools import partial

from harness import ROOT, in_turn, ringbound, show


def bench_exact_expectation():
    file = ROOT / "tests/algorithms/coin_and_counter.cpp"
    for size, allowed in (7, 0.4), (13, 60):
        own = ringbound("expect", file, "-n", size)
        met = own.seconds <= allowed and own.peak_bytes < 2e9
        show(f"`expect coin_and_counter.cpp -n {size}`", own, f"{allowed:.2f} s, 2 GB", met)


def bench_trial_beside_run():
    flags = ["lcr", "--ids", ",".join(map(str, range(4096, 0, -1)))]
    run, trials = in_turn(
        partial(ringbound, "run", *flags),
        partial(ringbound, "expect", *flags, "--trials", 10, "--threads", 1),
    )
    ratio = trials.seconds / 10 / run.seconds
    show("a trial of `lcr` at n = 4,096", f"{ratio:.2f} times a run", "1.2 times", ratio <= 1.2)


def bench_most_time():
    own = ringbound("verify", "hs", "-n", 7, "--cost", "time")
    show("`verify hs -n 7 --cost time`", own, "30 s", own.seconds <= 30)
