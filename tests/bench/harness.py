"""What the benchmarks share: timing a command, and printing a figure beside its target.

A module bench_AREA.py defines functions bench_NAME(), which tests/bench/run calls in a scratch
folder.
"""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = os.environ.get("RINGBOUND", str(ROOT / "build" / "ringbound"))
missed = []


@dataclass
class Measure:
    seconds: float
    peak_bytes: int
    output: str

    @property
    def report(self):
        return json.loads(self.output)

    def __str__(self):
        return f"{self.seconds:.3f} s, {self.peak_bytes / 2**20:.0f} MB"


def measure_once(command, exit_code, environment):
    with tempfile.NamedTemporaryFile("r") as usage:
        began = time.perf_counter()
        result = subprocess.run(
            ["/usr/bin/time", "-qf%M", "-o", usage.name, *map(str, command)],
            capture_output=True,
            text=True,
            env={**os.environ, **environment},
        )
        seconds = time.perf_counter() - began
        if result.returncode != exit_code:
            raise RuntimeError(f"{command} exited {result.returncode}: {result.stderr}")
        return Measure(seconds, 1024 * int(usage.read()), result.stdout)


def measure(*command, exit_code=0, repeats=3, environment=None):
    """The fastest of `repeats` runs. A command that takes over two seconds runs once."""
    runs = [measure_once(command, exit_code, environment or {})]
    while len(runs) < repeats and runs[0].seconds < 2:
        runs.append(measure_once(command, exit_code, environment or {}))
    return min(runs, key=lambda run: run.seconds)


def ringbound(*arguments, **options):
    return measure(PROGRAM, *arguments, "--json", **options)


def in_turn(first, second, turns=5):
    """The fastest measure of each of two functions. Taking turns gives both the same drift."""
    runs = [(first(repeats=1), second(repeats=1)) for _ in range(turns)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs)]


def show(work, figure, target="", met=True):
    """Prints one row of a Markdown table."""
    print(f"| {work} | {figure} | {target}{'' if met else ' **missed**'} |", flush=True)
    if not met:
        missed.append(work)
