"""`verify` and `merge` from the command line."""

import json
import subprocess

import pytest

from user_files import not_under_sanitizers, python_file

CHEN_FIVE = {"9": 1, "10": 6, "11": 7, "12": 5, "13": 3, "14": 1, "15": 1}


def test_the_report_says_what_it_covers(cli):
    report = cli.report("verify", "lcr", "-n", 5, "--histogram")
    assert report["covers"] == "every set of 5 distinct ids"
    assert report["rings"] == {"covered": 24, "total": 24}
    assert report["messages"]["histogram"] == CHEN_FIVE
    assert report["messages"]["mean_fraction"] == "137/12"  # n H(n)


def test_an_algorithm_that_reads_values_is_covered_only_for_named_sets(cli):
    report = cli.report("verify", "time-slice", "-n", 4)
    assert report["messages"] == {"min": 4, "max": 4}
    assert report["covers"].startswith("only the id sets")
    assert [1, 2, 3, 4] in report["id_sets"] and [5, 6, 7, 8] in report["id_sets"]


def test_coins_leave_the_most_messages_unbounded(cli):
    assert cli.report("verify", "itai-rodeh", "-n", 3)["messages"]["max"] is None


def test_a_count_past_what_json_holds_is_a_string(cli):
    ids = ",".join(str(7 * position % 41) for position in range(1, 41))
    report = cli.report("verify", "franklin", "--ids", ids, "--engine", "symbolic")
    assert report["engine"] == "symbolic"
    assert isinstance(report["states"], str) and int(report["states"]) > 2**53


def test_a_range_has_a_row_for_each_size(cli):
    flags = ["-n", "2..4", "--channels", "unordered"]
    report = cli.report("verify", "peterson", *flags, verdict="violated")
    assert [row["verdict"] for row in report["sizes"]] == ["holds", "violated"]


@pytest.mark.parametrize(
    "flags",
    [
        "lcr -n 7",
        "hs -n 5 --engine explicit",
        "hs -n 5 --engine symbolic",
        "hs -n 3 --unoriented --channels unordered",
        "randomized-lcr -n 3 --set prefixes=2",
        "variable-speeds -n 3",
    ],
)
def test_the_costliest_execution_replays_and_does_not_depend_on_the_threads(cli, flags):
    for threads in 1, 3:
        trace = ["--threads", threads, "--trace", f"{threads}.json"]
        report = cli.report("verify", *flags.split(), *trace)
    assert cli.read_json("1.json") == cli.read_json("3.json")
    assert cli.report("replay", "3.json")["sent"] == report["messages"]["max"]


@pytest.mark.parametrize(
    "flags, kind",
    [
        ("lelann -n 5 --channels unordered", "two-leaders"),
        ("lelann -n 3 --channels unordered --engine symbolic", "two-leaders"),
        ("itai-rodeh -n 3 --set values=1", "livelock"),
        ("lcr -n 6 --max-messages 20", "too-many-messages"),
        ("hs -n 6 --max-messages 67", "too-many-messages"),
        ("peterson -n 5 --winner largest", "wrong-winner"),
        ("hs -n 4 --forbid left", "forbidden"),
        ("time-slice -n 4 --winner largest", "wrong-winner"),
    ],
)
def test_a_counterexample_replays_and_does_not_depend_on_the_threads(cli, flags, kind):
    for threads in 1, 3:
        trace = ["--threads", threads, "--trace", f"{threads}.json"]
        assert cli.violation("verify", *flags.split(), *trace)["kind"] == kind
    assert cli.read_json("1.json") == cli.read_json("3.json")
    replay = cli.report("replay", "3.json", verdict="violated")
    assert replay["legal"] and replay["violation"]["kind"] == kind


def test_a_counterexample_is_told_on_the_terminal(cli):
    # Both start, 2 passes 1 on, and 1 overtakes 2 and wins; then 2 goes round and wins as well.
    text = cli.run("verify", "lelann", "-n", 6, "--channels", "unordered").stdout
    assert "counterexample: 6 events on the ring 2,1" in text
    assert text.count("is elected") == 2


def test_an_algorithm_that_fails_on_one_ring_of_many(cli):
    inside = "self.seen = getattr(self, 'seen', 0) + 1\nnode.require(self.seen < 7, 'under 7')"
    file = python_file(cli, inside)
    cli.report("verify", file, "-n", 6)
    report = cli.report("verify", file, "-n", 9, verdict="violated")
    assert report["counterexample"]["ids"] == [7, 6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("flags", ["lcr -n 30", "hs -n 14", "hs -n 9 --reduction none"])
def test_the_time_limit_says_what_was_covered(cli, flags):
    report = cli.report("verify", *flags.split(), "--time-limit", 0.3, verdict="inconclusive")
    assert report["stopped_by"] == "time" and "messages" not in report
    assert int(report["rings"]["covered"]) < int(report["rings"]["total"])


@not_under_sanitizers
@pytest.mark.parametrize("flags", [[], ["--channels", "unordered"], ["--engine", "symbolic"]])
def test_channels_that_grow_without_end_are_inconclusive(cli, flags):
    file = python_file(cli, "node.send(RIGHT, message)\nnode.send(RIGHT, message)\nreturn")
    limits = ["--memory-limit", "200M", "--time-limit", 3]
    cli.report("verify", file, "-n", 2, *flags, *limits, verdict="inconclusive")


def shards(cli, count, *flags):
    names = [f"{index}.json" for index in range(1, count + 1)]
    for index, name in enumerate(names, 1):
        cli.write(name, cli.run("verify", *flags, "--shard", f"{index}/{count}", "--json").stdout)
    return names


def test_shards_run_under_gnu_parallel(cli):
    job = f"'{cli.program}' verify lcr -n 5 --histogram --shard {{}}/30 --json > {{}}.json"
    indices = [str(index) for index in range(1, 31)]
    environment = {**cli.environment, "PARALLEL_HOME": str(cli.folder)}
    subprocess.run(["parallel", job, ":::", *indices], cwd=cli.folder, env=environment, check=True)
    merged = cli.report("merge", *(f"{index}.json" for index in reversed(indices)))
    assert merged["messages"]["histogram"] == CHEN_FIVE
    assert merged["covers"] == "every set of 5 distinct ids"


def test_one_shard_does_not_claim_all_rings(cli):
    report = cli.report("verify", "hs", "-n", 5, "--shard", "2/4")
    assert report["covers"].startswith("only 6 of the 24 arrangements")


def test_merge_passes_on_a_violation_or_a_limit(cli):
    names = shards(cli, 3, "lcr", "-n", 6, "--max-messages", 20)
    assert sorted(cli.read_json(name)["verdict"] for name in names).count("violated") == 1
    assert cli.violation("merge", *names)["kind"] == "too-many-messages"
    names = shards(cli, 2, "lcr", "-n", 30, "--time-limit", 0.1)
    assert cli.report("merge", *names, verdict="inconclusive")["stopped_by"] == "time"


def test_merge_refuses_what_is_not_each_shard_once(cli):
    file = python_file(cli)
    first, second, third = shards(cli, 3, file, "-n", 5)

    def refusal(*names):
        return cli.error("merge", *names)["message"]

    def other(*flags):
        return cli.write("other.json", cli.run("verify", *flags, "--json").stdout)

    assert "2/3 is missing" in refusal(first, third)
    assert "3/3 is repeated" in refusal(first, second, third, third)
    assert "`n`" in refusal(first, second, other(file, "-n", 4, "--shard", "3/3"))
    assert "`algorithm`" in refusal(first, second, other("lcr", "-n", 5, "--shard", "3/3"))
    assert "numbers of shards" in refusal(first, second, other(file, "-n", 5, "--shard", "3/4"))
    assert "run it again" in refusal(first, second, other(file, "-n", 5, "--shard", "4/3"))
    python_file(cli, "pass")
    assert "file" in refusal(first, second, other(file, "-n", 5, "--shard", "3/3"))
    assert "other.json" in refusal(first, second, cli.write("other.json", ""))
    edited = {**cli.read_json(third), "rings": {"covered": 1, "total": 8}}
    assert "does not fit" in refusal(first, second, cli.write("other.json", json.dumps(edited)))


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("lcr -n 33", "up to n = 32"),
        ("lcr -n 5..2", "from 5"),
        ("lcr -n 4 --shard 0/2", "--shard"),
        ("lcr -n 4 --shard 2", "I/K"),
        ("lcr -n 2..4 --shard 1/2", "one size"),
        ("lcr --ids 1,2,2", "2"),
        ("time-slice -n 3 --engine symbolic", "rounds"),
        ("lcr -n 3 --set valeus=2", "valeus"),
        ("randomized-lcr -n 3", "--set"),
    ],
)
def test_bad_input(cli, flags, cause):
    error = cli.error("verify", *flags.split())
    assert error["kind"] == "usage" and cause in error["message"]


@pytest.mark.parametrize(
    "right, wrong, kind",
    [
        ("message.id > node.id", "True", "two-leaders"),
        ("reply.id != node.id", "True", "livelock"),
    ],
)
def test_a_common_fault_is_found_at_a_size_that_no_search_could_finish(cli, right, wrong, kind):
    source = (cli.root / "tests" / "algorithms" / "hs.py").read_text()
    file = cli.write("faulty.py", source.replace(right, wrong))
    report = cli.report("verify", file, "-n", 30, verdict="violated")
    assert report["violation"]["kind"] == kind and len(report["counterexample"]["ids"]) == 2
    ring = ",".join(str(7 * position % 31) for position in range(1, 31))
    assert cli.violation("verify", file, "--ids", ring, "--trace", "t.json")["kind"] == kind
    assert cli.report("replay", "t.json", "--algorithm", file, verdict="violated")["legal"]


def test_the_text_names_the_engine_and_the_reductions_only_with_verbose(cli):
    report = cli.report("verify", "lcr", "-n", 4)
    names = [report["engine"], *report["reductions"]]
    plain, verbose = (
        cli.run("verify", "lcr", "-n", 4, *more).stdout for more in ([], ["--verbose"])
    )
    assert all(name in verbose and name not in plain for name in names)
