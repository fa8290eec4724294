"""--faults, timers and --capacity."""

import pytest
from task_files import example, one_line_error, task
from user_files import python_file

FAULTS = "lose", "duplicate", "crash", "early"


def counterexample(cli, *question):
    """The kind of violation, and the faults of its trace."""
    violation = cli.violation("verify", *question, "--trace", "t.json")
    kinds = [event["kind"] for event in cli.read_json("t.json")["events"]]
    return violation["kind"], [kind for kind in kinds if kind in FAULTS]


def token(cli, name, faults):
    flags = "--task", example(cli, "tasks/one_token.py"), "--only", "invariant"
    return example(cli, name), "-n", 3, *flags, "--faults", faults


def test_le_lanns_token_is_doubled_only_by_early_timers(cli):
    cli.report("verify", *token(cli, "lelann_token.py", "early=0,lose=2"))
    kind, faults = counterexample(cli, *token(cli, "lelann_token.py", "early=3"))
    assert (kind, set(faults)) == ("invariant", {"early"})


def test_an_election_bit_keeps_the_token_single(cli):
    cli.report("verify", *token(cli, "lelann_token_with_bit.py", "early=2,lose=2"))
    doubled = counterexample(cli, *token(cli, "lelann_token_with_bit.py", "duplicate=1"))
    assert doubled == ("invariant", ["duplicate"])


def test_a_counterexample_spends_no_needless_fault_and_tells_it(cli):
    question = "lcr", "-n", 3, "--faults", "lose=3,duplicate=2"
    assert counterexample(cli, *question) == ("no-leader", ["lose"])
    assert "the message {id=2} is lost" in cli.run("verify", *question).stdout


def test_two_retries_survive_two_losses_and_not_three(cli):
    question = example(cli, "retransmitting_lcr.cpp"), "-n", 2, "--faults"
    cli.report("verify", *question, "lose=2")
    assert counterexample(cli, *question, "lose=4") == ("no-leader", ["lose"] * 3)


def test_the_id_of_a_crashed_process_circles_for_ever(cli):
    assert counterexample(cli, "lelann", "-n", 2, "--faults", "crash=1", "--only", "livelock") == (
        "livelock",
        ["crash"],
    )


def test_the_last_process_cannot_crash(cli):
    assert cli.report("verify", "lcr", "-n", 1, "--faults", "crash=1")["messages"]["max"] == 1


def test_a_task_sees_who_has_crashed(cli):
    flags = "--faults", "crash=3", "--only", "invariant"
    two = task(cli, "return sum(p.crashed for p in ring) < 2")
    assert counterexample(cli, "lcr", "-n", 3, *flags, *two) == ("invariant", ["crash"] * 2)
    cli.report("verify", "lcr", "-n", 2, *flags, *two)


def test_a_duplicate_is_no_send(cli):
    # The one process elects itself on each copy, and passes nothing on.
    report = cli.report("verify", "lcr", "-n", 1, "--faults", "duplicate=3")
    assert report["messages"] == {"min": 1, "max": 1}


@pytest.mark.parametrize("command, size", [("run", 3), ("verify", 4)])
def test_hs_deadlocks_on_one_slot(cli, command, size):
    flags = "hs", "-n", size, "--capacity"
    assert cli.violation(command, *flags, 1, "--trace", "t.json")["kind"] == "deadlock"
    replayed = cli.report("replay", "t.json", verdict="violated")
    assert replayed["legal"] and replayed["violation"]["kind"] == "deadlock"
    assert cli.report(command, *flags, 20)["cost"] == cli.report(command, *flags[:-1])["cost"]


@pytest.mark.parametrize("command", ["run", "verify"])
def test_a_deadlock_may_come_before_any_step(cli, command):
    twice = python_file(cli, start="node.send(RIGHT, id=node.id)")
    violation = cli.violation(command, twice, "-n", 2, "--capacity", 1, "--trace", "t.json")
    assert violation["kind"] == "deadlock" and cli.read_json("t.json")["events"] == []
    replayed = cli.report("replay", "t.json", "--algorithm", twice, verdict="violated")
    assert replayed["legal"] and replayed["violation"]["kind"] == "deadlock"


def test_run_keeps_to_its_budget(cli):
    spent = set()
    for seed in range(12):
        flags = "--faults", "lose=1,duplicate=2", "--seed", seed, "--only", "two-leaders"
        cli.report("run", "lcr", "-n", 8, *flags, "--trace", "t.json")
        kinds = [event["kind"] for event in cli.read_json("t.json")["events"]]
        spent.add((kinds.count("lose"), kinds.count("duplicate")))
    assert tuple(map(max, zip(*spent))) == (1, 2)


def test_a_timer_needs_its_handler(cli):
    error = cli.error("run", python_file(cli, start="node.set_timer()"), "-n", 2)
    assert "`timeout`" in error["message"]


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("verify --faults lose", "lose=1"),
        ("verify --faults loose=1", "loose"),
        ("verify --faults lose=-1", "--faults"),
        ("verify --faults lose=60001", "60"),
        ("verify --faults lose=1,lose=2", "twice"),
        ("verify --faults ,", "--faults"),
        ("verify --faults early=1", "`timeout`"),
        ("verify --capacity 0", "--capacity"),
        ("run --capacity one", "--capacity"),
        ("verify --only deadlock", "--capacity"),
        ("verify --faults lose=1 --engine symbolic", "--engine explicit"),
        ("verify --faults duplicate=1 --schedule rounds", "asynchronous"),
        ("worst --faults lose=1 --schedule rounds", "`verify`"),
        ("run --faults crash=1 --schedule rounds", "asynchronous"),
        ("run --capacity 1 --schedule rounds", "asynchronous"),
        ("verify --capacity 1 --schedule rounds", "asynchronous"),
        ("run --faults lose=1 --schedule oldest", "--faults"),
        ("adversary --faults lose=1", "--faults"),
    ],
)
def test_a_bad_flag_gets_one_clear_line(cli, flags, cause):
    command, *flags = flags.split()
    assert cause in one_line_error(cli, command, "lcr", "-n", 3, *flags)


@pytest.mark.parametrize("schedule", ["oldest", "random"])
def test_a_timer_at_every_process_of_a_large_ring_fires(cli, schedule):
    alarmed = cli.write(
        "alarmed.py",
        """from ringbound import RIGHT, Algorithm
class Alarmed(Algorithm):
    def start(self, node): node.set_timer()
    def timeout(self, node): node.send(RIGHT)
    def receive(self, node, port, message): pass
""",
    )
    question = ["-n", 50_000, "--schedule", schedule, "--only", "two-leaders", "--time-limit", 30]
    assert cli.report("run", alarmed, *question)["sent"] == 50_000
