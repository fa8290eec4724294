"""A trace of a million events: written, replayed and inspected, as it is and with sorted keys."""

import subprocess
from pathlib import Path

from harness import Measure, ringbound, show

MEMORY = 200 * 2**20


def show_within(work: str, measure: Measure, seconds: float) -> None:
    met = measure.seconds <= seconds and measure.peak_bytes < MEMORY
    show(work, str(measure), f"{seconds} s, 200 MB", met)


def bench_million_events() -> None:
    for name, size in ("lcr", 1413), ("peterson", 32768), ("hs", 20000):
        written = ringbound("adversary", name, "-n", size, "--trace", "trace.json")
        events = written.report["trace"]["events"]
        megabytes = Path("trace.json").stat().st_size / 2**20
        what = f"`adversary {name} -n {size} --trace`: {events:,} events, {megabytes:.0f} MB"
        show_within(what, written, 3)
        show_within("`replay` of it", ringbound("replay", "trace.json"), 6)
        show("`inspect` of it", str(ringbound("inspect", "trace.json")))


def bench_sorted_keys() -> None:
    ringbound("adversary", "peterson", "-n", 32768, "--trace", "trace.json", repeats=1)
    with open("sorted.json", "w") as file:
        subprocess.run(["jq", "-S", ".", "trace.json"], stdout=file, check=True)
    megabytes = Path("sorted.json").stat().st_size / 2**20
    work = f"`replay` of a million events after `jq -S`, {megabytes:.0f} MB"
    show_within(work, ringbound("replay", "sorted.json"), 6)
