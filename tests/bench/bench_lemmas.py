"""The two lemma checks, the synchronous adversary, and rounds that are skipped."""

from harness import ROOT, ringbound, show


def bench_lemma_checks() -> None:
    for command in "order hs -n 9", "symmetry hs -n 14", "symmetry hs -n 8 --unoriented":
        check = ringbound(*command.split())
        figure = f"{check}, {check.report['rings']:,} rings"
        show(f"`{command}`", figure, "10 s", check.seconds <= 10)


def bench_order_in_python() -> None:
    check = ringbound("order", ROOT / "tests" / "algorithms" / "hs.py", "-n", 8)
    show("`order hs.py -n 8`", check, "2 s", check.seconds <= 2)


def bench_synchronous_adversary() -> None:
    size = 2**20
    adversary = ringbound("adversary", "hs", "-n", size, "--sync")
    run = ringbound("run", "hs", "-n", size, "--order", "bit-reversal")
    assert adversary.report["ids"] == run.report["ids"]
    ratio = adversary.seconds / run.seconds
    figure = f"{adversary}, {ratio:.1f} times `run` on its ring"
    show(f"`adversary hs -n {size} --sync`", figure, "3 times", ratio <= 3)


def bench_idle_rounds() -> None:
    ids = ",".join(str(10**12 + offset) for offset in range(1000))
    run = ringbound("run", "time-slice", "--ids", ids)
    figure = f"{run}, {run.report['rounds']:,} rounds"
    show("`run time-slice` on 1,000 ids from 10^12", figure, "at once", run.seconds <= 0.1)
