"""`list`, `run`, help, and the bad input that all commands share."""

import re

import pytest


def test_every_listed_algorithm_elects(cli):
    entries = cli.report("list")["algorithms"]
    names = [entry["name"] for entry in entries if entry["network"] == "ring"]
    assert len(names) >= 13
    for name in names:
        assert len(cli.report("run", name, "-n", 7)["leaders"]) == 1


@pytest.mark.parametrize(
    "order, ids",
    [("increasing", [1, 2, 3, 4]), ("decreasing", [4, 3, 2, 1]), ("bit-reversal", [1, 3, 2, 4])],
)
def test_orders(cli, order, ids):
    report = cli.report("run", "lcr", "-n", 4, "--order", order)
    assert report["ids"] == ids and report["leaders"] == [ids.index(4)]


def test_the_seed_alone_decides_a_random_run(cli):
    def trace(seed):
        cli.report("run", "hs", "-n", 9, "--schedule", "random", "--seed", seed, "--trace", "t")
        return cli.read_json("t")

    assert trace(5) == trace(5) != trace(6)


def test_ids_take_commas_or_spaces(cli):
    for words in ["3,7,1,5,2"], ["3 7 1 5 2"], ["3,", "7,", "1", "5", "2"]:
        assert cli.report("run", "hs", "--ids", *words)["sent"] == 55


def test_each_command_has_an_example_in_its_help(cli):
    commands = re.findall(r"^  ([a-z]+)  ", cli.run("--help").stdout, re.M)
    assert len(commands) == 20
    for command in commands:
        assert f"ringbound {command}" in cli.run(command, "--help").stdout.split("Example")[1]


@pytest.mark.parametrize(
    "command, cause",
    [
        ("run petersen -n 4", "'peterson'"),
        ("verfy lcr -n 4", "'verfy'"),
        ("run lcr", "-n"),
        ("run lcr -n 0", "'0'"),
        ("adversary lcr -n -3", "'-3'"),
        ("adversary lcr -n 99999999999", "16777216"),
        ("run lcr --ids 4,9,4", "4"),
        ("run lcr --ids 9007199254740992", "9007199254740992"),
        ("run lcr --ids @absent", "absent"),
        ("run lcr -n 3 --ids 1,2", "-n"),
        ("run lcr -n 3 --order sorted", "sorted"),
        ("run lcr -n 3 --memory-limit lots", "lots"),
        ("run lcr -n 3 --time-limit -1", "-1"),
        ("run lcr -n 3 --forbid vaule", "value, size"),
        ("adversary lcr -n 1000000 --trace absent/t.json", "absent/t.json"),
        ("verify hs -n 20 --trace .", "directory"),
    ],
)
def test_bad_input_gets_one_line_at_once(cli, command, cause):
    result = cli.run(*command.split(), timeout=5)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
