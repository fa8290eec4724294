"""Spin on the tuned Promela models in peers/, and the bare loop. Compiling them is not timed."""

import functools
import re
import shutil
import subprocess
from pathlib import Path

from harness import HERE, measure

# The fastest flags found that keep the search exact.
PAN_FLAGS = "-O2 -w -DSAFETY -DNOFAIR -DNOBOUNDCHECK -DNOCOMP -DMURMUR -DVECTORSZ=1024".split()
# On one ring, Spin also stores the states of its own set-up.
SET_UP_STATES = 3


def spin(model, size, ids=None, reduces=True, cores=1):
    """Returns the measure and the states, on the ring `ids` or else on all rings."""
    shutil.copytree(HERE / "peers", ".", dirs_exist_ok=True)
    rings = f"-DIDS={ids}" if ids else "-DALL"
    capacity = size if model.endswith("lcr") else 5
    generate = ["spin", f"-DN={size}", f"-DCAP={capacity}", rings, "-a", f"{model}.pml"]
    subprocess.run(generate, check=True, stdout=subprocess.DEVNULL)
    search, states = run_pan(reduces, cores)
    return search, states - (SET_UP_STATES if ids else 0)


def spin_on_text(model, cores):
    """The same for the text of a model, with no reduction."""
    Path("model.pml").write_text(model)
    subprocess.run(["spin", "-a", "model.pml"], check=True, stdout=subprocess.DEVNULL)
    return run_pan(False, cores)


def run_pan(reduces, cores):
    flags = PAN_FLAGS + ([] if reduces else ["-DNOREDUCE", "-DXUSAFE"])
    if cores > 1:
        flags += [f"-DNCORE={cores}", "-DVMAX=640", "-DMEMLIM=3000"]
    subprocess.run(["gcc", *flags, "-o", "pan", "pan.c"], check=True)
    huge_pages = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
    search = measure("./pan", "-n", "-w22", "-m10000", environment=huge_pages)
    if "errors: 0" not in search.output or re.search("not completed|too small", search.output):
        raise RuntimeError(search.output)
    states = float(re.findall(r"(\S+) states, stored", search.output)[-1])
    return search, round(states)


@functools.cache
def bare_loop():
    """Returns the program, which takes n and prints its messages."""
    source = HERE / "peers" / "lcr_bare.cpp"
    subprocess.run(["g++", "-O3", "-march=native", source, "-o", "lcr_bare"], check=True)
    return "./lcr_bare"
