"""How fast a page of 100,000 events opens and steps, in Chromium without a GPU."""

import sys
import time
from pathlib import Path

from harness import ROOT, ringbound, show

sys.path.append(str(ROOT / "tests" / "browser"))

TRACES = [
    "run lcr -n 446 --order decreasing",
    "run lcr -n 33334 --order increasing",
    "adversary hs -n 2800",
    "adversary hs -n 2800 --sync",
]

# The milliseconds from each key to the end of the frame that shows it, after jumps all over.
STEPPING = """
const done = arguments[0];
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const timed = async (target, event) => {
  const began = performance.now();
  target.dispatchEvent(event);
  await painted();
  return performance.now() - began;
};
(async () => {
  const scrub = document.getElementById("scrub");
  const times = [];
  for (const part of [0.99, 0.01, 0.5, 0.25, 0.75]) {
    scrub.value = Math.round(part * scrub.max);
    times.push(await timed(scrub, new Event("input")));
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "c", "ArrowLeft", "c"]) {
      times.push(await timed(window, new KeyboardEvent("keydown", { key })));
    }
  }
  done(times);
})();
"""


def bench_page():
    from chromium import load, start_chromium

    with start_chromium(logs=False) as driver:
        for command in TRACES:
            ringbound(*command.split(), "--trace", "trace.json", repeats=1)
            writing = ringbound("view", "trace.json", "-o", "page.html")
            work = f"`{command}`, {writing.report['page']['events']:,} events"
            show(f"`view` of {work}", writing)
            began = time.perf_counter()
            load(driver, Path("page.html"))
            opening = time.perf_counter() - began
            show("its page opens", f"{opening:.2f} s", "2 s", opening <= 2)
            times = sorted(driver.execute_async_script(STEPPING))
            figure = f"median {times[len(times) // 2]:.0f} ms, slowest {times[-1]:.0f} ms"
            show("a step or a jump", figure, "100 ms", times[-1] <= 100)
