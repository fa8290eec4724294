"""Users' files: the time to compile, to start and to step."""

import tempfile
from functools import partial

from harness import ROOT, in_turn, ringbound, show

USERS = ROOT / "tests" / "algorithms"


def bench_cpp_start():
    with tempfile.TemporaryDirectory() as cache:
        options = {"environment": {"XDG_CACHE_HOME": cache}}
        first = ringbound("run", USERS / "hs.cpp", "-n", 8, repeats=1, **options)
        cached = ringbound("run", USERS / "hs.cpp", "-n", 8, **options)
    show("`run hs.cpp -n 8`, compiling it", first, "1.5 s", first.seconds <= 1.5)
    show("`run hs.cpp -n 8`, cached", cached, "0.05 s", cached.seconds <= 0.05)


def beside_built_in(command, file, *flags):
    """Returns the work's name, and the measures of the file and of the built-in algorithm."""
    ringbound("run", file, "-n", 2, repeats=1)
    work = f"`{command} {file.name} {' '.join(map(str, flags))}`"
    return work, *in_turn(
        *(partial(ringbound, command, form, *flags) for form in (file, file.stem))
    )


def bench_cpp_steps():
    # The built-in algorithms' own sources, so that only the way of loading differs.
    sources = ROOT / "src" / "algorithms"
    for command, name, *flags in (
        ("run", "lcr", "-n", 16384, "--order", "decreasing"),
        ("adversary", "hs", "-n", 2**18),
        ("verify", "lcr", "-n", 16),
    ):
        work, own, built_in = beside_built_in(command, sources / f"{name}.cpp", *flags)
        ratio = own.seconds / built_in.seconds
        show(work, f"{own}; {ratio:.2f} times the built-in", "1.2 times", ratio <= 1.2)


def bench_python():
    for name, size in (("lcr", 14), ("hs", 6)):
        work, own, built_in = beside_built_in("verify", USERS / f"{name}.py", "-n", size)
        met = own.seconds <= 1.5 * built_in.seconds + 2
        show(work, f"{own}; built-in {built_in.seconds:.3f} s", "1.5 times, plus 2 s", met)


def bench_new_python_steps():
    for command, name, size, target in (
        ("adversary", "lelann_list.py", 256, 2),
        ("run", "hs.py", 10_000, 1),
        ("symmetry", "hs.py", 12, 1),
        ("order", "hs.py", 8, 30),
    ):
        took = ringbound(command, USERS / name, "-n", size)
        show(f"`{command} {name} -n {size}`", took, f"{target} s", took.seconds <= target)


def bench_sequential_style():
    for command, size in ("verify", 18), ("run", 10_000):
        files = (USERS / "peterson_sequential.py", USERS / "peterson.py")
        own, handlers = in_turn(*(partial(ringbound, command, f, "-n", size) for f in files))
        ratio = own.seconds / handlers.seconds
        work = f"`{command} peterson_sequential.py -n {size}`"
        show(work, f"{own}; {ratio:.2f} times the same as handlers", "2 times", ratio <= 2)
