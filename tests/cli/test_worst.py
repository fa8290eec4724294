"""`worst` from the outside."""

import signal
import time
from pathlib import Path

import pytest
import worst_cases as known
from user_files import python_file

KNOWN_WORST = {
    "hs": known.hs,
    "lcr": known.lcr,
    "lelann": lambda n: n * n,
    "peterson": known.peterson,
    "franklin": known.franklin,
    "peterson-fibonacci": known.fibonacci,
}


@pytest.mark.parametrize("name", KNOWN_WORST)
def test_known_worst_cases(cli, name):
    for size in range(2, 9):
        report = cli.report("worst", name, "-n", size, "--iterations", 3000)
        assert report["sent"] == KNOWN_WORST[name](size)
        assert (report["iterations"], report["exact"]) == (3000, False)


@pytest.mark.parametrize(
    "algorithm, size, most",
    [
        ("hs", 4096, 209376),
        ("peterson-fibonacci", 233, 2796),
        ("peterson-fibonacci", 10946, 218920),
        (known.FILES / "fibonacci_mirrored.cpp", 610, known.fibonacci(610)),
        (known.FILES / "hs_tripling.py", 50, known.hs(50, 3)),
    ],
)
def test_true_worst_cases_of_large_rings(cli, algorithm, size, most):
    report = cli.report("worst", algorithm, "-n", size, "--iterations", 2)
    assert report["sent"] == most
    cli.write("ring.txt", " ".join(map(str, report["ids"])))
    assert cli.report("run", algorithm, "--ids", "@ring.txt")["sent"] == most


def test_pivots_come_before_the_adversary_on_a_large_ring(cli):
    # No turn of the search follows. The figure is known.hs(8192), which is slow to work out.
    report = cli.report("worst", "hs", "-n", 8192, "--iterations", 0)
    assert report["first_sent"] <= report["sent"] == 457664


def test_pasted_lines_find_a_costly_schedule(cli):
    race = known.FILES / "franklin_race.py"
    report = cli.report("worst", race, "-n", 32, "--iterations", 300, "--trace", "t.json")
    assert report["schedule_matters"]
    # Franklin's own worst case is 384, and a race can only be blamed for what goes beyond it.
    assert report["sent"] > 1.25 * known.franklin(32)
    assert cli.report("replay", "t.json", "--algorithm", race)["sent"] == report["sent"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["hs", "-n", 5],
        ["lcr", "--ids", "4,3,2,1", "--channels", "unordered"],
        ["franklin", "-n", 4, "--channels", "unordered"],
        ["hs", "-n", 5, "--schedule", "rounds"],
        ["randomized-lcr", "-n", 4, "--set", "prefixes=2"],
        ["hs", "-n", 4, "--cost", "bits"],
        ["peterson", "-n", 5, "--cost", "time"],
        [known.FILES / "franklin_race.py", "-n", 4],
    ],
)
def test_a_small_ring_is_settled_exactly(cli, arguments):
    most = cli.report("verify", *arguments)["cost"]["max"]
    report = cli.report("worst", *arguments, "--time-limit", 100, "--trace", "t.json")
    assert (report["exact"], report["cost"]["value"]) == (True, most)
    own_file = [] if isinstance(arguments[0], str) else ["--algorithm", arguments[0]]
    assert cli.report("replay", "t.json", *own_file)["sent"] == report["sent"]
    assert len(report["leaders"]) == 1


def test_only_an_exact_answer_says_is(cli):
    assert "the worst case is 55 messages" in cli.run("worst", "hs", "-n", 5).stdout
    searched = cli.run("worst", "hs", "-n", 5, "--iterations", 9).stdout
    assert "the worst case is at least 55 messages" in searched
    # Other sets of ids might cost more.
    assert not cli.report("worst", "variable-speeds", "-n", 3, "--time-limit", 100)["exact"]


def test_an_unbounded_cost_is_not_exact(cli):
    report = cli.report("worst", "itai-rodeh", "-n", 2, "--time-limit", 1.5)
    assert (report["exact"], report["unbounded"]) == (False, True)


def test_other_costs_on_larger_rings(cli):
    assert cli.report("worst", "lcr", "-n", 40, "--cost", "time", "--iterations", 50)["cost"] == {
        "name": "time",
        "value": 40,
    }
    # An id has 6 bits on a ring of 40, and is all that a message holds.
    bits = cli.report("worst", "franklin", "-n", 40, "--cost", "bits", "--iterations", 50)
    assert bits["cost"]["value"] == 6 * known.franklin(40)


def test_it_spends_faults(cli):
    for way in ["-n", 3], ["-n", 12, "--iterations", 500]:
        violation = cli.violation("worst", "lcr", *way, "--faults", "lose=1", "--trace", "t.json")
        assert violation["kind"] == "no-leader"
        assert cli.violation("replay", "t.json") == violation


def test_it_chooses_the_inputs(cli):
    source = """
from ringbound import RIGHT, Algorithm

class Ones(Algorithm):
    def start(self, node):
        node.output(node.input)
        if node.input == 1:
            node.send(RIGHT, one=True)

    def receive(self, node, port, message):
        pass
"""
    cli.write("task.py", "inputs = [0, 1]\ndef at_end(ring): return True")
    arguments = ["worst", cli.write("ones.py", source), "--task", "task.py"]
    assert cli.report(*arguments, "-n", 9, "--iterations", 300)["inputs"] == [1] * 9
    assert cli.report(*arguments, "--inputs", "0,1,0", "--iterations", 50)["sent"] == 1
    exact = cli.report(*arguments, "-n", 4, "--time-limit", 100)
    assert (exact["exact"], exact["sent"], exact["outputs"]) == (True, 4, [1] * 4)


def test_a_failure_on_a_smaller_ring_is_told_but_is_no_verdict(cli):
    source = (known.FILES / "lcr.py").read_text()
    source = source.replace("node.elect()", "node.require(node.size == 40, 'forty'); node.elect()")
    for command in ["adversary"], ["worst", "--iterations", 0]:
        assert cli.report(*command, cli.write("forty.py", source), "-n", 40)["fails_at"] < 40


def test_it_improves_on_the_adversary(cli):
    arguments = ["higham-przytycka", "-n", 150]
    report = cli.report("worst", *arguments, "--iterations", 5000)
    assert report["first_sent"] == cli.report("adversary", *arguments)["closed"]["sent"]
    assert report["sent"] > report["first_sent"]
    ids = ",".join(map(str, report["ids"]))
    assert cli.report("run", "higham-przytycka", "--ids", ids)["sent"] == report["sent"]


@pytest.mark.parametrize(
    "arguments", [["hs"], ["lcr", "--channels", "unordered"], ["itai-rodeh"], ["variable-speeds"]]
)
def test_threads_change_nothing_and_the_trace_replays(cli, arguments):
    traces = set()
    for threads in 1, 2, 5:
        options = ["--iterations", 701, "--seed", 9, "--threads", threads, "--trace", "t.json"]
        report = cli.report("worst", *arguments, "-n", 11, *options)
        traces.add((cli.folder / "t.json").read_text())
    assert len(traces) == 1
    assert cli.report("replay", "t.json")["sent"] == report["sent"]


def test_the_time_limit_is_its_normal_end(cli):
    report = cli.report("worst", "hs", "-n", 16, "--time-limit", 1, "--trace", "t.json")
    assert "stopped_by" not in report
    assert cli.report("replay", "t.json")["sent"] == report["sent"]


def test_no_execution_within_the_time_limit_is_inconclusive(cli):
    report = cli.report("worst", "lcr", "-n", 10**5, "--time-limit", 0.2, verdict="inconclusive")
    assert report["stopped_by"] == "time"


@pytest.mark.parametrize(
    "arguments, kind",
    [
        (["lelann", "-n", 5, "--channels", "unordered"], "two-leaders"),
        (["hs", "-n", 8, "--max-messages", 88], "too-many-messages"),
        (["hs", "-n", 8, "--forbid", "left"], "forbidden"),
    ],
)
def test_a_violation_on_the_way(cli, arguments, kind):
    violation = cli.violation("worst", *arguments, "--iterations", 3000, "--trace", "t.json")
    assert violation["kind"] == kind
    assert cli.violation("replay", "t.json") == violation


def test_a_violation_that_only_verify_finds(cli):
    arguments = ["worst", "lelann", "-n", 3, "--channels", "unordered", "--trace", "t.json"]
    violation = cli.violation(*arguments)
    assert violation["kind"] == "two-leaders"
    assert cli.violation("replay", "t.json") == violation


def test_a_signal_is_no_normal_end(cli):
    with cli.start("worst", "hs", "-n", 40, "--time-limit", 100, "--trace", "t.json") as process:
        # The search has begun once it has used a fifth of a second.
        while int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) < 20:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=20)[0]
    assert process.returncode == -signal.SIGINT
    assert "messages sent" in output and "inconclusive" in output
    assert not any(cli.folder.iterdir())


@pytest.mark.parametrize(
    "name, largest",
    [
        ("higham-przytycka", 12),
        ("full-information", 6),
        (known.FILES / "lcr_both_ways.cpp", 5),
        (known.FILES / "hs_squaring.cpp", 6),
    ],
)
def test_it_finds_the_most_that_verify_allows(cli, name, largest):
    for row in cli.report("verify", name, "-n", f"2..{largest}")["sizes"]:
        found = cli.report("worst", name, "-n", row["n"], "--iterations", 3000)
        assert found["sent"] == row["messages"]["max"]


def test_the_time_limit_ends_a_slow_step(cli):
    file = python_file(cli, "import time; time.sleep(600)")
    flags = ["-n", 4, "--time-limit", 0.2, "--step-timeout", 600]
    assert cli.report("worst", file, *flags, verdict="inconclusive")["stopped_by"] == "time"


@pytest.mark.parametrize("test, is_exact", [("p.id != 1000", False), ("not p.crashed", True)])
def test_a_task_that_reads_ids_leaves_the_worst_case_open(cli, test, is_exact):
    task = cli.write("task.py", f"def at_end(ring):\n    return all({test} for p in ring)\n")
    report = cli.report("worst", "lcr", "-n", 3, "--task", task, "--time-limit", 2 + 60 * is_exact)
    assert (report["sent"], report["exact"]) == (6, is_exact)
