"""What a verdict covers by default: early timers, large ids, and means over all rings."""

import itertools
from fractions import Fraction
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "wrong_results"
TIMEOUT = CASES / "wins_on_timeout.py"
THOUSAND = CASES / "thousand_is_infinity.py"


def example(cli, name):
    return cli.root / "docs" / "examples" / name


def test_a_timer_may_fire_early_unless_the_faults_say_how_often(cli):
    flags = ["-n", 3, "--max-messages", 3]
    report = cli.report("verify", TIMEOUT, *flags, "--trace", "t.json", verdict="violated")
    assert report["violation"]["kind"] == "two-leaders" and report["timers"] == {"early": 2}
    assert "early" in [event["kind"] for event in cli.read_json("t.json")["events"]]
    assert cli.violation("replay", "t.json", "--algorithm", TIMEOUT)["kind"] == "two-leaders"
    assert cli.violation("verify", TIMEOUT, "-n", 2, "--faults", "lose=0")["kind"] == "two-leaders"
    assert cli.report("verify", TIMEOUT, *flags, "--faults", "early=0")["timers"] == {"early": 0}


def test_early_timers_change_no_cost_and_break_no_limit(cli):
    question = ["verify", example(cli, "retransmitting_lcr.cpp"), "-n", 3, "--max-messages", 6]
    report = cli.report(*question)
    assert report["messages"] == {"min": 5, "max": 6}  # Those of LCR.
    assert "2 timers fire early" in report["covers"]
    assert cli.violation(*question, "--faults", "early=1")["kind"] == "too-many-messages"


@pytest.mark.parametrize("command", ["run", "expect", "expect --trials 2", "worst --iterations 1"])
def test_every_report_says_what_it_assumed_of_timers(cli, command):
    question = [*command.split(), TIMEOUT, "-n", 3]
    assert "no timer fires early" in cli.report(*question)["covers"]
    assert "no timer fires early" in cli.run(*question).stdout
    assert cli.violation(*question, "--forbid", "timer")["kind"] == "forbidden"


def test_large_ids_are_tried_up_to_the_largest_that_is_allowed(cli):
    report = cli.report("verify", THOUSAND, "-n", 4, verdict="violated")
    assert report["violation"]["kind"] == "no-leader" and "--max-id" in report["hint"]
    assert len(report["counterexample"]["ids"]) == 2
    assert max(map(max, cli.report("verify", THOUSAND, "-n", 4, "--max-id", 999)["id_sets"])) == 999
    assert cli.violation("verify", THOUSAND, "-n", 2, "--max-id", 1001)["kind"] == "no-leader"
    assert cli.report("verify", THOUSAND, "--id-set", "1..3")["id_sets"] == [[1, 2, 3]]


@pytest.mark.parametrize("bit", ["(self.colour ^ left)", "((z := self.colour ^ left) & -z)"])
@pytest.mark.parametrize("phases", [2, 3, 4])
def test_cole_vishkin_needs_four_phases_for_ids_of_16_bits(cli, bit, phases):
    source = example(cli, "cole_vishkin.py").read_text()
    for old, new in [
        ("PHASES = 4", f"PHASES = {phases}"),
        ("PHASES = 7", f"PHASES = {phases + 3}"),
        ("9 - self.phase", f"{phases + 5} - self.phase"),
        ("(self.colour ^ left)", bit),
    ]:
        assert old in source
        source = source.replace(old, new)
    task = example(cli, "tasks/colouring.py")
    verdict = "holds" if phases == 4 else "violated"
    cli.report("verify", cli.write("cv.py", source), "-n", 3, "--task", task, verdict=verdict)


def test_an_id_set_that_takes_too_long_is_left_out(cli):
    report = cli.report("verify", "variable-speeds", "-n", 3)
    assert report["id_sets"] == [[1, 2, 3], [4, 5, 6], [2, 5, 8]]
    assert [65533, 65534, 65535] in report["id_sets_left_out"]
    for index in (1, 2):
        shard = cli.run("verify", "variable-speeds", "-n", 3, "--shard", f"{index}/2", "--json")
        cli.write(f"{index}.json", shard.stdout)
    merged = cli.report("merge", "1.json", "2.json")
    assert all(merged[key] == report[key] for key in ("id_sets", "id_sets_left_out", "covers"))


def test_costs_are_those_of_all_id_sets_that_are_covered(cli):
    # The smallest id v is elected in round n v, and its lap takes n rounds.
    report = cli.report("verify", "time-slice", "-n", 2, "--cost", "time", "--max-id", 100)
    assert report["cost"]["max"] == 2 * 99 + 2


@pytest.mark.parametrize(
    "command", ["run", "verify", "expect", "adversary", "worst --iterations 20", "order", "prove"]
)
def test_no_command_tries_an_id_above_the_largest(cli, command):
    source = THOUSAND.read_text().replace(
        "me = node.id.value", "me = [0, 1, 2, 3, 4][node.id.value]"
    )
    size = [] if command == "prove" else ["-n", 4]
    question = [*command.split(), cli.write("a.py", source), *size, "--max-id"]
    cli.report(*question, 4, verdict="holds" if size else "inconclusive")
    assert not size or "--max-id is 3" in cli.error(*question, 3)["message"]


def test_a_formula_may_use_the_largest_id(cli):
    question = ["verify", "lcr", "-n", 4, "--max-messages", "MAX(n lg M, 1)"]
    assert cli.report(*question, "--max-id", 8)["rules"]["max_messages"] == 12
    assert cli.violation(*question, "--max-id", 4)["kind"] == "too-many-messages"
    assert "--max-id" in cli.error(*question)["message"]


def test_each_id_set_counts_alike_in_the_mean(cli):
    hashed = CASES / "hashed_lcr.py"
    for flags in ([], ["--reduction", "none"]):  # n H(n)
        assert cli.report("expect", hashed, "-n", 5, *flags)["cost"]["mean_fraction"] == "137/12"
    messages = cli.report("verify", hashed, "-n", 5, "--max-id", 22, "--histogram")["messages"]
    lcr = cli.report("verify", "lcr", "-n", 5, "--histogram")["messages"]
    assert messages == lcr and lcr["mean_fraction"] == "137/12"


@pytest.mark.parametrize("inputs", [(1, 1, 0, 0), (0, 1, 1, 1)])
def test_given_inputs_make_every_rotation_count(cli, inputs):
    def hops(ids, start):
        stops = (
            k for k in range(1, 5) if inputs[(start + k) % 4] * ids[(start + k) % 4] >= ids[start]
        )
        return next(stops)

    rings = list(itertools.permutations(range(1, 5)))
    mean = Fraction(sum(hops(ids, p) for ids in rings for p in range(4) if inputs[p]), len(rings))
    question = [CASES / "volunteers.py", "--inputs", ",".join(map(str, inputs))]
    for flags in ([], ["--reduction", "none"]):
        report = cli.report("verify", *question, "--histogram", *flags)
        assert Fraction(report["messages"]["mean_fraction"]) == mean
        assert report["rings"] == {"covered": 24, "total": 24}
    assert Fraction(cli.report("expect", *question)["cost"]["mean_fraction"]) == mean


@pytest.mark.parametrize(
    "command", ["run", "verify", "expect", "expect --trials 5", "worst --iterations 20"]
)
def test_every_command_names_an_anonymous_ring_alike(cli, command):
    cli.write("task.py", "def at_end(ring): return [p.id for p in ring] == [4, 3, 2, 1]")
    flags = ["--inputs", "1,0,1,1", "--forbid", "id", "--task", "task.py"]
    cli.report(*command.split(), example(cli, "and.py"), *flags)


def test_the_interval_of_a_few_trials_holds_the_mean(cli):
    costs = [
        cli.report("expect", "itai-rodeh", "-n", 3, "--trials", 10, "--seed", seed)["cost"]
        for seed in range(200)
    ]
    assert sum(abs(cost["mean"] - 163 / 16) <= (cost["error"] or 0) for cost in costs) >= 186


def test_trials_that_all_cost_the_same_give_no_interval(cli):
    question = ["expect", "lelann", "-n", 3, "--trials", 5]
    assert cli.report(*question)["cost"]["error"] is None
    assert "±" not in cli.run(*question).stdout
