"""The site in Chromium, beside one native thread."""

import subprocess
import sys
import time

from harness import ROOT, ringbound, show

sys.path += [str(ROOT / "tests" / "browser"), str(ROOT / "tests" / "web")]

from chromium import start_chromium  # noqa: E402
from visitor import Visitor, serve  # noqa: E402

STARTER_SIZE = 15


def seconds_of(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def bench_in_chromium():
    subprocess.run([ROOT / "src/web/build", "site"], check=True, stdout=sys.stderr)
    ringbound("new", "mine.py", repeats=1)
    with serve("site") as server, start_chromium(logs=False) as driver:
        visitor = Visitor(driver, f"http://127.0.0.1:{server.server_port}/")
        editor = visitor.value("performance.now()") / 1000
        visitor.await_engine()
        engine = visitor.value("performance.now()") / 1000
        figure = f"the editor after {editor:.1f} s, and the engine after {engine:.1f} s"
        show("the site's first visit", figure, "5 s", engine <= 5)

        for command, algorithm, size in [
            ("verify", "hs", 15),
            ("verify", "mine.py", STARTER_SIZE),
            ("adversary", "hs", 65536),
        ]:
            visitor.set("#algorithm", algorithm)
            visitor.await_engine()
            assert "holds" in visitor.ask(command, size)
            site = float(visitor.text("#progress").split()[0])
            visitor.await_engine()
            native = ringbound(command, algorithm, "-n", size, "--threads", 1).seconds
            figure = f"{site:.1f} s; {site / native:.2f} times one native thread's {native:.1f} s"
            work = f"`{command} {algorithm} -n {size}` on the site"
            show(work, figure, "2 times", site <= 2 * native)

        visitor.set("#size-verify", "20")
        visitor.click("#ask-verify")
        time.sleep(1)
        visitor.click("#cancel")
        after = seconds_of(visitor.await_engine)
        show("the site's engine after Cancel", f"{after:.1f} s", "3 s", after <= 3)
