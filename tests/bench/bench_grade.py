"""`grade` on a class of Python files. CLASS_SIZE=10 tries a smaller one than 100."""

import os
import resource
from pathlib import Path

from harness import ROOT, ringbound, show

ALGORITHMS = ROOT / "tests" / "algorithms"
LE_LANN = """from ringbound import RIGHT, Algorithm


class LeLann(Algorithm):
    def start(self, node):
        self.largest = node.id
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id != node.id:
            self.largest = max(self.largest, message.id)
            node.send(RIGHT, message)
        elif self.largest == node.id:
            node.elect()
"""


def kinds_of_work():
    """Ten submissions and their verdicts under a limit of 8 n lg n + n."""
    hs, franklin, lcr = [
        (ALGORITHMS / f"{name}.py").read_text() for name in ("hs", "franklin", "lcr")
    ]
    return [
        (hs, "holds"),
        (franklin, "holds"),
        (lcr, "violated"),
        ((ALGORITHMS / "peterson_mirrored.py").read_text(), "holds"),
        (lcr.replace("message.id == node.id", "message.id >= node.id"), "violated"),
        ((ALGORITHMS / "hs_tripling.py").read_text(), "holds"),
        (LE_LANN, "violated"),
        (hs, "holds"),
        (lcr.replace("self.best < message.id", "self.best.value < message.id.value"), "violated"),
        (franklin.replace("def receive(", "def receive"), "error"),
    ]


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bench_class():
    size = int(os.environ.get("CLASS_SIZE", 100))
    kinds = kinds_of_work()
    expected = {}
    for number in range(size):
        text, verdict = kinds[number % len(kinds)]
        if number == 50:
            text, verdict = text.replace("node.elect()", "while True: pass"), "error"
        file = Path("class", f"student{number:03}", "main.py")
        file.parent.mkdir(parents=True)
        file.write_text(f"# Student {number}\n{text}")
        expected[str(file)] = verdict
    flags = ["--max-messages", "8*n*lg(n)+n", "--forbid", "value,size", "-o", "feedback"]
    before = cpu_seconds()
    first = ringbound("grade", "class", *flags, exit_code=1, repeats=1)
    each = (cpu_seconds() - before) / size
    verdicts = {row["file"]: row["verdict"] for row in first.report["submissions"]}
    assert verdicts == expected, verdicts
    figure = f"{first.seconds:.0f} s; {each:.1f} s of CPU time a file"
    show(f"`grade` on {size} Python files", figure, "75 s for 100", first.seconds <= 0.75 * size)
    again = ringbound("grade", "class", *flags, exit_code=1)
    assert all(row["reused"] for row in again.report["submissions"])
    show("the same again", f"{again.seconds:.2f} s")


def bench_values():
    lcr = (ALGORITHMS / "lcr.py").read_text()
    Path("compares.py").write_text(lcr)
    Path("reads.py").write_text(lcr.replace("best < message.id", "best.value < message.id.value"))
    compares, reads = (
        ringbound("grade", f"{name}.py", "-o", name, repeats=1).seconds
        for name in ("compares", "reads")
    )
    show("`grade` on LCR that reads id values", f"{reads:.1f} s; {compares:.1f} s if it does not")
