"""The proofs of `adversary --proof`, at the sizes of their targets."""

from pathlib import Path

from harness import ringbound, show

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def bench_proofs() -> None:
    for algorithm, flags, exit_code, seconds in [
        ("humblet", "complete -n 1024", 0, 2),
        (EXAMPLES / "generals.py", "two-generals --set rounds=1000", 1, 2),
        ("flood-set", "rounds -n 30 --faults stop=10 --set rounds=11", 0, 5),
        ("flood-set", "rounds -n 30 --faults stop=10 --set rounds=10", 1, 5),
        (EXAMPLES / "paxos.py", "flp -n 5 --ranks --set proposers=2", 3, 5),
    ]:
        done = ringbound("adversary", algorithm, "--proof", *flags.split(), exit_code=exit_code)
        work = f"`adversary {Path(algorithm).name} --proof {flags}`"
        show(work, str(done), f"{seconds} s", done.seconds <= seconds)


def bench_memory_on_complete_graphs() -> None:
    small, large = (
        ringbound("adversary", "humblet", "--proof", "complete", "-n", size)
        for size in (2048, 16384)
    )
    ratio = large.peak_bytes / small.peak_bytes
    work = "`adversary humblet --proof complete`, n = 16,384 against 2,048"
    show(work, f"{ratio:.1f} times the memory", "16 times", ratio <= 16)
