"""What a call from Python costs, on a question that is next to no work."""

import sys
import timeit
from pathlib import Path

from harness import PROGRAM, ROOT, show


def bench_calls():
    sys.path += [str(Path(PROGRAM).resolve().parent / "python"), str(ROOT / "tests" / "algorithms")]
    import ringbound
    from lcr import ChangRoberts
    from franklin_sequential import Franklin

    for name, algorithm, most in [
        ("a built-in algorithm", "lcr", 0.02),
        ("a class with handlers", ChangRoberts, 0.15),
        ("a class that waits", Franklin, 0.15),
    ]:
        times = timeit.repeat(lambda: ringbound.verify(algorithm, n=2).check(), number=1, repeat=9)
        median = sorted(times)[4]
        figure, target = f"{1000 * median:.0f} ms", f"{1000 * most:.0f} ms"
        show(f"`ringbound.verify` of {name}, n = 2", figure, target, median <= most)
