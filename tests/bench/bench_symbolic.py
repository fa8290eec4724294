"""The symbolic search on large rings and beside Spin, and the choice between the engines."""

import json
import random
import subprocess

from baselines import spin
from harness import PROGRAM, ringbound, show


def random_ring(size, seed):
    return ",".join(map(str, random.Random(seed).sample(range(1, size + 1), size)))


def show_large(work, *flags):
    own = ringbound("verify", *flags, "--engine", "symbolic")
    figure = f"{own}, {int(own.report['states']):.2g} states"
    show(work, figure, "30 s, 4 GB", own.seconds <= 30 and own.peak_bytes <= 4 * 2**30)


def bench_large_rings():
    for name, size in ("hs", 20), ("franklin", 128):
        for seed in 101, 102, 103:
            work = f"`verify {name}`, a random ring of {size} (seed {seed})"
            show_large(work, name, "--ids", random_ring(size, seed))
    for name, size in ("hs", 9), ("franklin", 13):
        show_large(f"`verify {name} -n {size}`", name, "-n", size)


def bench_beside_spin():
    ids = "10,3,6,1,7,9,2,5,8,4"
    peer, _ = spin("hs", 10, ids)
    own = ringbound("verify", "hs", "--ids", ids)
    ratio = peer.seconds / own.seconds
    figure = f"{own}; Spin with reduction {peer}; {ratio:,.0f} times faster"
    show(f"`verify hs --ids {ids}`", figure, "200 times", ratio >= 200)


QUESTIONS = {
    "lcr -n 11": None,
    "peterson -n 14": None,
    "hs -n 4": None,
    "hs -n 7": None,
    "franklin -n 6": None,
    "franklin -n 11": None,
    "hs -n 5 --unoriented": None,
    "hs -n 6 --channels unordered": None,
    "lcr -n 8 --channels unordered": None,
    "hs -n 6 --learn-min": None,
    "randomized-lcr -n 5 --set prefixes=3": None,
    "randomized-lcr -n 6 --set prefixes=2 --channels unordered": None,
    "itai-rodeh -n 5": None,
    "itai-rodeh -n 4 --set values=2 --channels unordered": None,
    "lcr": 200,
    "hs": 12,
    "franklin": 40,
    "lcr --reduction none": 20,
}


def seconds_to_decide(flags, limit):
    """Infinite if the engine cannot decide within the limit."""
    command = [PROGRAM, "verify", *flags, "--time-limit", str(limit), "--json"]
    verdict = json.loads(subprocess.run(command, capture_output=True).stdout)["verdict"]
    return ringbound("verify", *flags).seconds if verdict == "holds" else float("inf")


def bench_choice_of_engine():
    for question, size in QUESTIONS.items():
        flags = question.split() + (["--ids", random_ring(size, 7)] if size else [])
        auto = ringbound("verify", *flags)
        explicit, symbolic = (
            seconds_to_decide([*flags, "--engine", engine], 1 + 2 * auto.seconds)
            for engine in ("explicit", "symbolic")
        )
        ratio = auto.seconds / min(explicit, symbolic)
        work = f"`verify {question}`" + (f", a random ring of {size}" if size else "")
        figure = f"{auto.report['engine']} in {auto.seconds:.3f} s; {ratio:.1f} times the better"
        show(work, figure, "2 times", ratio <= 2)
