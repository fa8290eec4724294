"""--max-messages as a formula in n. On decreasing ids, lcr sends n(n+1)/2 messages."""

import pytest

LCR_AT_WORST = "n(n+1)/2"


def rules(cli, formula, size=8):
    result = cli.run("run", "lcr", "-n", size, "--max-messages", formula, "--trace", "t.json")
    assert result.returncode in (0, 1), result.stderr
    return cli.read_json("t.json")["rules"]


@pytest.mark.parametrize(
    "formula, size, value",
    [
        ("3*n*lg(n)", 8, 72),
        ("3n lg n", 8, 72),
        ("3nlgn", 5, 34),
        ("3 N log2(N)", 8, 72),
        ("3*n*ln(n)/ln(2)", 8, 72),
        ("n*ceil(ln(n)/ln(5))", 125, 375),
        ("floor(ln(n)/ln(10))", 1000, 3),
        ("2n⌈lg n⌉ + n", 5, 35),
        ("n*floor(lg n)", 7, 14),
        ("n^2", 8, 64),
        ("n**2 - n", 8, 56),
        ("2n²", 8, 128),
        ("n lg lg n", 16, 32),
        ("n^2 lg n", 8, 192),
        ("n*sqrt(n)", 9, 27),
        ("max(n, 10) + min(n, 3)", 8, 13),
        ("0.1*n*3", 10, 3),
        ("2^10", 8, 1024),
        ("1e3", 8, 1000),
        ("n - n", 8, 0),
    ],
)
def test_a_trace_holds_the_value_for_its_ring(cli, formula, size, value):
    assert rules(cli, formula, size) == {"max_messages": value}


@pytest.mark.parametrize(
    "formula, cause",
    [
        ("n log n", "base of `log`"),
        ("lg n^2", "write it as lg(n)"),
        ("n^2/2n", "divides by"),
        ("n2", "needs a sign"),
        ("O(n)", "not a number or a formula"),
        ("n = 3", "not a number or a formula"),
        ("3*(n", "bracket"),
        ("n +", "not a whole formula"),
        ("lg 2n", "write it as lg(n)"),
        (" ", "not a whole formula"),
        ("1,000", "comma"),
        ("min(n^2,1,000)", "comma between two digits"),
        ("max(2,5*n)", "comma between two digits"),
        ("2.5", "whole number"),
        ("7 - n", "negative (-1) at n = 8"),
        ("1 - 2", "negative (-1)"),
        ("n/(n-8)", "infinite at n = 8"),
        ("sqrt(3-n)", "no value at n = 8"),
    ],
)
def test_what_is_unclear_or_gives_no_count_is_refused(cli, formula, cause):
    error = cli.error("run", "lcr", "-n", 8, "--max-messages", formula)
    assert error["kind"] == "usage" and cause in error["message"]


@pytest.mark.parametrize(
    "command",
    [
        "run --order decreasing -n 6",
        "verify -n 2..6",
        "verify -n 5 --engine symbolic --reduction none",
        "verify -n 5 --schedule rounds",
        "worst -n 12 --iterations 0",
        "adversary -n 12",
        "expect -n 4",
        "expect -n 3 --trials 200",
        "order -n 4",
        "sweep -n 4..16",
    ],
)
def test_each_command_draws_the_line_at_the_exact_count(cli, command):
    name, *flags = command.split()
    cli.report(name, "lcr", *flags, "--max-messages", LCR_AT_WORST)
    violation = cli.violation(name, "lcr", *flags, "--max-messages", LCR_AT_WORST + " - 1")
    assert violation["kind"] == "too-many-messages"


def test_a_smaller_counterexample_passes_the_limit_of_its_own_ring(cli):
    # 3n allows 15 on a ring of 5, which is enough, and 18 on a ring of 6, which is not.
    flags = ["-n", 8, "--max-messages", "3n", "--trace", "t.json"]
    report = cli.report("verify", "lcr", *flags, verdict="violated")
    assert report["rules"] == {"max_messages_formula": "3n", "max_messages": 24}
    trace = cli.read_json("t.json")
    assert 6 <= len(trace["ring"]["ids"]) == trace["rules"]["max_messages"] / 3
    assert cli.violation("replay", "t.json")["kind"] == "too-many-messages"


def test_a_sweep_judges_each_row_by_its_size(cli):
    report = cli.report("sweep", "lcr", "-n", "4,5,6", "--max-messages", "3n", verdict="violated")
    assert [row["verdict"] for row in report["rows"]] == ["holds", "holds", "violated"]
    assert "n = 4" in cli.error("sweep", "lcr", "-n", "4,8", "--max-messages", "n - 5")["message"]


def test_a_doubled_ring_has_its_own_limit(cli):
    guess = cli.root / "docs" / "examples" / "guess.py"
    flags = ["-n", 3, "--forbid", "id", "--max-messages", "100n", "--trace", "t.json"]
    assert cli.violation("adversary", guess, *flags)["kind"] == "two-leaders"
    assert cli.read_json("t.json")["rules"]["max_messages"] == 600


@pytest.mark.parametrize("formula", ["2*n*lg(n)+n", "2n ceil(lg n) + 3n + 1", "3n^2"])
def test_prove_accepts_what_its_bound_implies(cli, formula):
    report = cli.report("prove", "peterson", "--max-messages", formula, "--search-time", 60)
    assert "too-many-messages" in report["proved"]


@pytest.mark.parametrize("formula", ["2n lg n + n - 1", "3n lg n", "min(3n^2, 10^15)", "99999n"])
def test_prove_accepts_nothing_that_some_ring_passes(cli, formula):
    result = cli.run("prove", "peterson", "--max-messages", formula, "--search-time", 0.5)
    assert result.returncode in (1, 3)
