"""`expect`, against published fractions, formulas and brute force."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]
COIN_AND_COUNTER = ROOT / "tests/algorithms/coin_and_counter.cpp"
UNIQUE_VALUE = ROOT / "tests/algorithms/unique_value.cpp"
ONE_DRAW = ROOT / "docs/examples/one_draw.py"
# The expected rounds of the PRISM benchmark suite's asynchronous election, from n = 2 on.
ROUNDS = "2 10/3 30/7 1586/315 1226/217 108494/17577 73962022/11161395 11759734/1673225"
ROUNDS += " 34111872058/4617097065"

# One process tosses until it has had LUCK heads in a row, and counts its tosses.
STREAK = """#include <ringbound/algorithm.hpp>
using namespace ringbound;
struct Streak {
  struct Message { RINGBOUND_FIELDS() };
  std::int64_t heads = 0;
  std::int64_t tosses = 0;
  RINGBOUND_FIELDS(heads, tosses)
  void start(Node<Message>& node) { node.send(Port::right, {}); }
  void receive(Node<Message>& node, Port, const Message&) {
    tosses += node.parameter("grows", 0);
    heads = node.coin(node.parameter("sides", 2)) == 0 ? heads + 1 : 0;
    if (heads == node.parameter("luck", 1)) node.elect();
    else node.send(Port::right, {});
  }
};
RINGBOUND_ALGORITHM(Streak)
"""


def harmonic(size):
    return sum(Fraction(1, k) for k in range(1, size + 1))


def exact(report, key):
    fraction = Fraction(report[f"{key}_fraction"])
    assert report[key] == pytest.approx(float(fraction), rel=1e-14)
    return fraction


@pytest.mark.parametrize("size, rounds", list(enumerate(ROUNDS.split(), 2)))
def test_coin_and_counter(cli, size, rounds):
    cost = cli.report("expect", COIN_AND_COUNTER, "-n", size)["cost"]
    assert {exact(cost, key) for key in ("min", "max", "mean")} == {2 * size * Fraction(rounds)}


@pytest.mark.parametrize(
    "size, values, rounds",
    [(3, 2, "4/3"), (3, 5, "25/24"), (4, 4, "32/27"), (5, 4, "256/225"), (6, 6, "1296/1225")],
)
def test_unique_value(cli, size, values, rounds):
    flags = ["-n", size, "--set", f"K={values}", "--cost", "rounds"]
    cost = cli.report("expect", UNIQUE_VALUE, *flags)["cost"]
    assert exact(cost, "max") == size * Fraction(rounds)
    again = 1 - 1 / Fraction(rounds)
    for repeats, row in enumerate(cost["distribution"][:4]):
        chance = pytest.approx(float(again**repeats * (1 - again)), rel=1e-9)
        assert row == {"value": size * (repeats + 1), "probability": chance}


def lcr_messages(keys):
    """Each key travels until it meets a larger one, or comes home."""
    laps = [keys[first + 1 :] + keys[: first + 1] for first in range(len(keys))]
    return sum(next(hop for hop, key in enumerate(lap, 1) if key >= lap[-1]) for lap in laps)


def test_randomized_lcr_is_a_brute_force_over_its_coins(cli):
    ids = [2, 5, 1, 4, 3]
    rings = [list(zip(coins, ids)) for coins in itertools.product(range(3), repeat=len(ids))]
    report = cli.report("expect", "randomized-lcr", "--ids", "2,5,1,4,3", "--set", "prefixes=3")
    costs = Counter(map(lcr_messages, rings))
    assert exact(report["cost"], "max") == Fraction(sum(map(lcr_messages, rings)), len(rings))
    assert {row["value"]: row["probability"] for row in report["cost"]["distribution"]} == {
        cost: pytest.approx(count / len(rings)) for cost, count in costs.items()
    }
    winners = Counter(ring.index(max(ring)) for ring in rings)
    for position, wins in enumerate(report["wins"]):
        assert exact(wins, "min") == exact(wins, "max") == Fraction(winners[position], len(rings))


@pytest.mark.parametrize(
    "flags", ["lcr", "lcr --reduction none", "randomized-lcr --set prefixes=2"]
)
def test_the_mean_over_all_rings_is_n_times_harmonic_n(cli, flags):
    assert exact(cli.report("expect", *flags.split(), "-n", 5)["cost"], "mean") == 5 * harmonic(5)


def test_a_rare_way_out_costs_no_digits(cli):
    flags = ["-n", 1, "--set", "sides=10", "--set", "luck=8"]
    cost = cli.report("expect", cli.write("streak.cpp", STREAK), *flags)["cost"]
    assert exact(cost, "max") == sum(10**heads for heads in range(1, 9))


def test_a_monte_carlo_election_fails_when_the_largest_number_is_drawn_twice(cli):
    flags = [ONE_DRAW, "-n", 3, "--set", "numbers=4"]
    report = cli.report("expect", *flags, "--trace", "t.json", verdict="violated")
    draws = list(itertools.product(range(4), repeat=3))
    failure = Fraction(sum(draw.count(max(draw)) > 1 for draw in draws), len(draws))
    assert exact(report, "failure") == failure
    assert report["violation"]["kind"] == "two-leaders"
    assert cli.violation("replay", "t.json", "--algorithm", ONE_DRAW)["kind"] == "two-leaders"
    sampled = cli.report("expect", *flags, "--trials", 3000, verdict="violated")
    assert sampled["failure"] == pytest.approx(float(failure), abs=0.04)
    assert abs(sampled["cost"]["mean"] - report["cost"]["max"]) < 2 * sampled["cost"]["error"]
    assert cli.violation("run", *flags, "--seed", sampled["failing_seed"]) == sampled["violation"]


def test_where_a_field_grows_the_explored_part_gives_bounds(cli):
    flags = [cli.write("streak.cpp", STREAK), "-n", 1, "--set", "grows=1", "--set", "luck=2"]
    report = cli.report("expect", *flags, verdict="inconclusive")
    assert (report["stopped_by"], report["grows"]) == ("growth", "tosses")
    assert report["failure"] == 0 < report["failure_at_most"] < 1e-9
    assert report["cost"]["is_lower_bound"] and 6 - 1e-6 < report["cost"]["max"] <= 6 + 1e-12
    assert "exactly one with probability at least 0.999999999" in cli.run("expect", *flags).stdout


def test_the_inputs_of_a_task_are_tried_as_rings_are(cli):
    cli.write("task.py", "inputs = [1, 4]\ndef at_end(ring): return ring[0].output == 0")
    source = """from ringbound import *
class Guess(Algorithm):
    def start(self, node):
        node.count("work", node.input)
        node.output(node.coin(node.input))
    def receive(self, node, port, message): pass
"""
    flags = [cli.write("guess.py", source), "-n", 3, "--task", "task.py", "--cost", "work"]
    report = cli.report("expect", *flags, verdict="violated")
    assert exact(report, "failure") == Fraction(3, 4)
    assert [exact(report["cost"], key) for key in ("min", "mean", "max")] == [3, 7.5, 12]
    assert cli.report("expect", *flags, "--inputs", "1,4,4")["cost"]["mean"] == 9


def test_the_scheduler_spends_faults(cli):
    report = cli.report("expect", "lcr", "--ids", "2,1", "--faults", "lose=1", verdict="violated")
    assert report["failure"] == 1
    assert (report["cost"]["min"], report["cost"]["max"]) == (2, 3)
    assert (report["wins"][0]["min"], report["wins"][0]["max"]) == (0, 1)


def test_a_sampled_interval_holds_n_times_harmonic_n(cli):
    flags = ["randomized-lcr", "-n", 1024, "--trials", 400]
    reports = [cli.report("expect", *flags, "--threads", threads) for threads in (1, 3)]
    cost = reports[0]["cost"]
    assert cost == reports[1]["cost"] != cli.report("expect", *flags, "--seed", 2)["cost"]
    assert abs(cost["mean"] - 1024 * harmonic(1024)) < cost["error"] < 100
    rows = cost["distribution"]
    variance = sum(row["probability"] * (row["value"] - cost["mean"]) ** 2 for row in rows)
    assert cost["error"] == pytest.approx(1.96593 * math.sqrt(variance / 399), rel=1e-5)


def test_the_bars_of_a_plot_are_as_high_as_the_probabilities(cli):
    rows = cli.report("expect", "lcr", "-n", 5, "--plot", "p.svg")["cost"]["distribution"]
    bars = [
        [float(point.split(",")[1]) for point in shape.get("points").split()]
        for shape in ElementTree.parse(cli.folder / "p.svg").iter()
        if shape.get("stroke") == "#0072b2"
    ]
    heights = [bottom - top for bottom, top in bars if bottom > top]
    shares = [height / sum(heights) for height in heights]
    assert shares == pytest.approx([row["probability"] for row in rows], abs=1e-3)


@pytest.mark.parametrize(
    "flags, advice",
    [
        ("lcr -n 3 --trials 0", "give at least 1"),
        ("randomized-lcr -n 4", "--trials"),
        ("lcr -n 100", "--trials"),
        ("hs -n 4 --cost time --plot p.svg", "--trials"),
    ],
)
def test_what_cannot_be_answered_gets_one_line(cli, flags, advice):
    result = cli.run("expect", *flags.split())
    assert result.returncode == 2 and not result.stdout
    assert result.stderr.count("\n") == 1 and advice in result.stderr


def rounds_of_lcr_across(ids, swapped):
    """The messages in rounds, where a process takes its own left port first."""
    size, best = len(ids), list(ids)
    flying = [(position, -1 if swapped[position] else 1, ids[position]) for position in range(size)]
    sent = 0
    while flying:
        sent += len(flying)
        arriving = [((position + way) % size, way, id) for position, way, id in flying]
        arriving.sort(key=lambda message: (message[1] == 1) == swapped[message[0]])
        flying = []
        for position, way, id in arriving:
            if id > best[position]:
                best[position] = id
                flying.append((position, way, id))
    return sent


def test_each_orientation_counts_as_one_ring(cli):
    costs = [
        rounds_of_lcr_across(ids, swapped)
        for ids in itertools.permutations(range(4))
        for swapped in itertools.product([False, True], repeat=4)
    ]
    question = [ROOT / "tests/algorithms/lcr_across.py", "-n", 4, "--unoriented"]
    cost = cli.report("expect", *question, "--schedule", "rounds")["cost"]
    assert exact(cost, "mean") == Fraction(sum(costs), len(costs))
    assert (exact(cost, "min"), exact(cost, "max")) == (min(costs), max(costs))
    sampled = cli.report("expect", *question, "--schedule", "rounds", "--trials", 4000)["cost"]
    assert sampled["mean"] == pytest.approx(sum(costs) / len(costs), rel=0.01)
