"""Plain questions beside another build of ringbound, which $EARLIER names."""

import os
from functools import partial

from harness import PROGRAM, ROOT, in_turn, measure, show

QUESTIONS = """
run lcr -n 8
run lcr -n 16384 --order decreasing
run {built_in}/lcr.cpp -n 8192 --order decreasing
run hs -n 300000
run franklin -n 300000 --schedule random
run hs -n 300000 --schedule rounds
run hs -n 100000 --learn-min
run {files}/hs.py -n 10000
adversary hs -n 262144
adversary peterson -n 262144
adversary hs -n 262144 --sync
adversary {files}/hs.py -n 1024
verify lcr --ids 13,12,11,10,9,8,7,6,5,4,3,2,1 --reduction none --engine explicit
verify hs --ids 8,3,6,1,7,2,5,4 --reduction none --engine explicit
verify lcr -n 16
verify peterson -n 20
verify hs -n 6
verify hs -n 8
verify franklin -n 12
verify franklin -n 8 --engine explicit
verify hs -n 6 --channels unordered
verify {files}/lcr.py -n 14
verify {files}/hs.py -n 6
order hs -n 8
symmetry hs -n 12
adversary franklin -n 15000 --trace trace.json
replay trace.json
inspect trace.json
view trace.json -o page.html
"""


def bench_beside_earlier_build():
    if "EARLIER" not in os.environ:
        return
    folders = {"files": ROOT / "tests" / "algorithms", "built_in": ROOT / "src" / "algorithms"}
    for question in QUESTIONS.strip().splitlines():
        words = [word.format(**folders) for word in question.split()]
        # In this order, the trace that both read is one that the earlier build wrote.
        now, earlier = in_turn(
            *(
                partial(measure, each, *words, "--json")
                for each in (PROGRAM, os.environ["EARLIER"])
            ),
            turns=3,
        )
        ratio = now.seconds / earlier.seconds
        work = "`" + question.replace("{files}/", "").replace("{built_in}/", "") + "`"
        figure = f"{now.seconds:.3f} s; {ratio:.2f} times the earlier {earlier.seconds:.3f} s"
        show(work, figure, "1.1 times", ratio <= 1.1)
