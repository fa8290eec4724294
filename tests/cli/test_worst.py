"""`worst` from the outside."""

import signal
import time

import pytest

KNOWN_WORST = {
    "hs": lambda n: [10, 23, 32, 55, 68, 78, 89][n - 2],
    "lcr": lambda n: n * (n + 1) // 2,
    "lelann": lambda n: n * n,
    "peterson": lambda n: 2 * n * (n.bit_length() - 1) + n,
    "franklin": lambda n: 2 * n * (n.bit_length() - 1) + 2 * n,
}


@pytest.mark.parametrize("name", KNOWN_WORST)
def test_known_worst_cases(cli, name):
    for size in range(2, 9):
        report = cli.report("worst", name, "-n", size, "--iterations", 3000)
        assert report["sent"] == KNOWN_WORST[name](size)
        assert report["iterations"] == 3000


def test_it_improves_on_the_adversary(cli):
    report = cli.report("worst", "hs", "-n", 64, "--iterations", 2000)
    assert report["first_sent"] == cli.report("adversary", "hs", "-n", 64)["closed"]["sent"]
    assert report["sent"] > 1.1 * report["first_sent"]
    ids = ",".join(map(str, report["ids"]))
    assert cli.report("run", "hs", "--ids", ids)["sent"] == report["sent"]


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


def test_a_signal_is_no_normal_end(cli):
    with cli.start("worst", "hs", "-n", 8, "--time-limit", 100, "--trace", "t.json") as process:
        while not any(cli.folder.iterdir()):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=20)[0]
    assert process.returncode == -signal.SIGINT
    assert "messages sent" in output and "inconclusive" in output
    assert not any(cli.folder.iterdir())


@pytest.mark.parametrize(
    "name",
    ["lcr", "lelann", "hs", "peterson", "franklin", "peterson-fibonacci", "full-information"],
)
def test_it_finds_the_most_that_verify_allows(cli, name):
    for row in cli.report("verify", name, "-n", "2..8")["sizes"]:
        found = cli.report("worst", name, "-n", row["n"], "--iterations", 3000)
        assert found["sent"] == row["messages"]["max"]
