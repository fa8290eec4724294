"""--task, --inputs, --forbid id, --id-set and `run --unoriented`."""

import json
from itertools import product

import pytest
from task_files import CHANG_ROBERTS, OR, RETRY_CPP, RETRY_PY, example, one_line_error, task
from user_files import python_file

EVERY_WAY = [[], ["--reduction", "none"], ["--schedule", "rounds"], ["--inputs", "0,0,0"]]


def test_chang_roberts_has_the_states_that_tlc_counts(cli):
    algorithm = cli.write("cr.py", CHANG_ROBERTS)
    question = ["verify", algorithm, "--ids", "1,2,3", "--channels", "unordered"]
    question += ["--reduction", "none", "--only", "two-leaders"]
    any_subset = cli.write("subset.py", "inputs = [0, 1]\n")
    assert cli.report(*question, "--task", any_subset)["states"] == 137
    each = [",".join(inputs) for inputs in product("01", repeat=3)]
    assert sum(cli.report(*question, "--inputs", inputs)["states"] for inputs in each) == 137


def test_the_smallest_initiator_wins_chang_roberts(cli):
    question = ["verify", cli.write("cr.py", CHANG_ROBERTS), "-n", 3, "--channels", "unordered"]
    won = "[p.id for p in ring if p.decision] == sorted(p.id for p in ring if p.input)"
    cli.report(*question, *task(cli, f"return {won}[:1]", "at_end", "inputs = [0, 1]"))
    largest = task(cli, f"return {won}[-1:]", "at_end", "inputs = [0, 1]")
    assert cli.violation(*question, *largest)["kind"] == "at-end"


@pytest.mark.parametrize(
    "flags, verdict",
    [
        ("verify -n 2 --forbid id --faults lose=1", "holds"),
        ("verify --ids 2,1 --inputs 1,0 --faults lose=2", "violated"),
        ("verify -n 2 --faults early=1,duplicate=1 --channels unordered", "holds"),
        ("run --ids 5,3,4 --inputs 0,1,0 --faults lose=1,early=1 --seed 2", "holds"),
    ],
)
def test_cpp_and_python_agree(cli, flags, verdict):
    command, *flags = [*flags.split(), "--task", cli.write("or.py", OR), "--trace", "trace.json"]
    found = []
    for algorithm in cli.write("retry.py", RETRY_PY), cli.write("retry.cpp", RETRY_CPP):
        report = cli.report(command, algorithm, *flags, "--threads", 1, verdict=verdict)
        found.append([report.get("violation", {}).get("kind")])
        if verdict == "holds":  # How short a counterexample gets depends on the time.
            keys = "states", "messages", "outputs", "observed"
            found[-1] += [cli.read_json("trace.json")["events"], *map(report.get, keys)]
    assert found[0] == found[1]


@pytest.mark.parametrize("command", ["run", "verify"])
def test_reading_an_id_is_forbidden_in_every_language(cli, command):
    peeking = [cli.write("retry.cpp", RETRY_CPP), "--set", "peeks=1"]
    for algorithm in ["lcr"], [python_file(cli)], peeking:
        flags = "-n", 2, "--inputs", "0,1", "--forbid", "id"
        violation = cli.violation(command, *algorithm, *flags)
        assert (violation["kind"], violation["event"]) == ("forbidden", 0)


@pytest.mark.parametrize("command", ["run random", "run rounds", "verify rounds"])
def test_reading_an_id_is_forbidden_under_every_schedule(cli, command):
    command, schedule = command.split()
    violation = cli.violation(command, "lcr", "-n", 2, "--forbid", "id", "--schedule", schedule)
    assert violation["kind"] == "forbidden"


def test_an_anonymous_ring_has_one_arrangement(cli):
    report = cli.report("verify", "itai-rodeh", "-n", 3, "--set", "values=2", "--forbid", "id")
    assert report["rings"] == {"covered": 1, "total": 1}


def test_the_adversary_doubles_an_anonymous_ring(cli):
    guess = example(cli, "guess.py")
    violation = cli.violation("adversary", guess, "-n", 3, "--forbid", "id", "--trace", "t.json")
    first, second = sorted(violation["processes"])
    assert (violation["kind"], second - first) == ("two-leaders", 3)
    trace = cli.read_json("t.json")
    assert len(trace["ring"]["ids"]) == 6
    coins = {event["process"]: event["coins"] for event in trace["events"] if event.get("coins")}
    assert all(coins[position] == coins[position + 3] for position in range(3))
    replayed = cli.report("replay", "t.json", "--algorithm", guess, verdict="violated")
    assert replayed["legal"] and replayed["violation"]["kind"] == "two-leaders"
    assert cli.violation("adversary", "lcr", "-n", 3, "--forbid", "id")["kind"] == "forbidden"


def test_an_id_set_is_arranged_and_no_other(cli):
    ranks = python_file(cli, start="node.require(node.id.value < node.size, 'a rank')")
    assert cli.violation("verify", ranks, "-n", 4)["kind"] == "property"
    for flags in [], ["--reduction", "none"]:
        report = cli.report("verify", ranks, "--id-set", "0..3", *flags)
        # LCR sends from 2n - 1 to n(n + 1)/2.
        assert (report["rings"]["covered"], report["messages"]) == (6, {"min": 7, "max": 10})
    report = cli.report(
        "verify", "lelann", "--id-set", "7,30,2", "--channels", "unordered", verdict="violated"
    )
    assert sorted(report["counterexample"]["ids"]) == [2, 7, 30]
    cli.report("run", ranks, "--id-set", "0..9", "--trace", "t.json")
    assert sorted(cli.read_json("t.json")["ring"]["ids"]) == list(range(10))


def test_run_swaps_ports_by_its_seed(cli):
    patterns = set()
    for seed in range(4):
        cli.report("run", "hs", "-n", 12, "--unoriented", "--seed", seed, "--trace", "t.json")
        patterns.add(tuple(cli.read_json("t.json")["ring"]["swapped"]))
        assert cli.report("replay", "t.json")["legal"]
    assert len(patterns) == 4


@pytest.mark.parametrize("flags", EVERY_WAY, ids=" ".join)
def test_a_task_that_reads_ids_is_tried_on_larger_ids(cli, flags):
    question = "verify", "lcr", "-n", 3, *flags
    small = task(cli, "return all(p.id <= 3 for p in ring)", "at_end")
    assert cli.violation(*question, *small)["kind"] == "at-end"
    report = cli.report(*question, *task(cli, "return all(p.id for p in ring)", "at_end"))
    assert "only the id sets" in report["covers"]


@pytest.mark.parametrize("flags", EVERY_WAY, ids=" ".join)
@pytest.mark.parametrize("position", range(3))
def test_a_task_is_asked_about_every_rotation(cli, position, flags):
    flags = *flags, *task(cli, f"return ring[{position}].decision is None", "at_end")
    report = cli.report("verify", "lcr", "-n", 3, *flags, verdict="violated")
    ids = report["counterexample"]["ids"]
    assert ids[position] == max(ids)


def test_an_invariant_is_called_once_for_each_thing_that_it_reads(cli):
    line = "print([p.decision for p in ring], len(ring[0].incoming), file=log); return True"
    flags = task(cli, line, head="log = open('calls', 'w', buffering=1)")
    report = cli.report("verify", "hs", "-n", 3, *flags)
    calls = (cli.folder / "calls").read_text().splitlines()
    assert 4 < len(calls) == len(set(calls)) < report["states"] / 10


def test_calls_that_are_made_together_are_each_made_once(cli):
    line = "print([len(p.incoming) for p in ring], file=log); return True"
    flags = task(cli, line, head="log = open('calls', 'w', buffering=1)")
    report = cli.report("verify", "lcr", "--ids", "9,8,7,6,5,4,3,2,1", *flags)
    calls = (cli.folder / "calls").read_text().splitlines()
    assert 1000 < len(calls) == len(set(calls)) < report["states"]


def test_one_bad_configuration_among_many_is_found(cli):
    # All have started, and the ids 9 to 2 wait together just before the smallest.
    line = "return [m.id for m in ring[8].incoming] != [2, 3, 4, 5, 6, 7, 8, 9]"
    flags = ["--ids", "9,8,7,6,5,4,3,2,1", *task(cli, line)]
    assert cli.violation("verify", "lcr", *flags)["kind"] == "invariant"


def test_a_cache_in_the_task_hides_nothing_that_it_reads(cli):
    head = "import functools; waiting = functools.cache(lambda p: len(p.incoming))"
    flags = task(cli, "return waiting(ring[1]) * waiting(ring[3]) < 2", head=head)
    assert cli.violation("verify", "lcr", "--ids", "4,3,2,1", *flags)["kind"] == "invariant"


def test_a_task_sees_each_value_as_it_is(cli):
    value = r"""(-(2**62), 'a"b\\:', "é\n[", (), (None, True))"""
    cli.write(
        "a.py",
        "from ringbound import Algorithm\nclass A(Algorithm):\n"
        f"    def start(self, node): node.output({value})\n"
        "    def receive(self, node, port, message): pass\n",
    )
    flags = task(cli, f"return any(p.output == {value} for p in ring)")
    cli.report("verify", "a.py", "-n", 2, "--only", "invariant", *flags)


def test_the_timeout_is_for_one_call(cli):
    line = "time.sleep(0.004); return sum(len(p.incoming) for p in ring) < 9"
    flags = [*task(cli, line, head="import time"), "--step-timeout", 1]
    cli.report("verify", "lcr", "--ids", "5,4,3,2,1", *flags)


def test_a_failed_assert_gives_its_text_and_place(cli):
    flags = task(cli, "assert not any(p.decision for p in ring), 'too soon'")
    violation = cli.violation("run", "lcr", "-n", 3, *flags)
    assert violation["kind"] == "invariant" and "too soon (task.py:3)" in violation["message"]


WRONG_ANSWERS = [
    ("return (", "SyntaxError"),
    ("return 1 / 0", "ZeroDivisionError"),
    ("return ring[0].colour", "no `colour`"),
    ("return all(p.state.nothing for p in ring if p.state)", "no field `nothing`"),
    ("raise SystemExit(0)", "SystemExit"),
]
NO_TRUTH_VALUES = [
    "ring[0].input == 1",
    "return (False for p in ring)",
    "return [False for p in ring]",
    "return False, 'why'",
    "return 'two tokens'",
    "return {False}",
    "return ring[0].incoming",
]


@pytest.mark.parametrize("command", ["run", "verify", "verify --schedule rounds"])
@pytest.mark.parametrize("body, cause", WRONG_ANSWERS)
def test_a_mistake_is_the_tasks_with_its_line(cli, command, body, cause):
    command, *flags = command.split()
    error = cli.error(command, "lcr", "-n", 2, *flags, *task(cli, body))
    assert error["kind"] == "task" and "process" not in error
    assert "task.py:3" in error["message"] and cause in error["message"]


@pytest.mark.parametrize("body", NO_TRUTH_VALUES)
def test_only_a_truth_value_is_an_answer(cli, body):
    error = cli.error("verify", "lcr", "-n", 2, *task(cli, body, "at_end"))
    assert error["kind"] == "task"
    assert "task.py:2" in error["message"] and "True or False" in error["message"]


@pytest.mark.parametrize(
    "source, cause",
    [
        ("", "a task defines"),
        ("inputs = [0]\ndef invarient(ring): return False", "task.py:2: it defines `invarient`"),
        ("inputs = [0]\ndef atend(ring): return False", "did you mean `at_end`"),
        ("\ninputs = []", "task.py:2: `inputs` must be"),
        ("inputs = '01'", "`inputs` must be"),
        ("inputs = [0, 0.5]", "0.5"),
        ("inputs = [2**63]", "64-bit"),
        ("inputs = range(10**30)", "`inputs` must be"),
        ("\nat_end = True", "task.py:2: `at_end` must be a function"),
        ("\ndef at_end(): return True", "task.py:2: `at_end` must be a function"),
        ("async def at_end(ring): return False", "True or False"),
        ("import nothing_of_the_kind", "task.py:1: ModuleNotFoundError"),
        ("import os\ndef at_end(ring): os._exit(0)", "python3"),
        ("def at_end(ring):\n    while True: pass", "--step-timeout"),
    ],
)
def test_a_faulty_task_is_named(cli, source, cause):
    flags = "--task", cli.write("task.py", source + "\n"), "--step-timeout", 1
    error = cli.error("verify", "lcr", "-n", 2, *flags)
    assert error["kind"] == "task" and "task.py" in error["message"] and cause in error["message"]


def test_a_failing_handler_is_not_blamed_on_the_task(cli):
    error = cli.error("verify", python_file(cli, "1 / 0"), "-n", 2, *task(cli, "return True"))
    assert error["kind"] == "exception" and "mine.py" in error["message"]


def test_a_task_may_print_and_be_saved_on_windows(cli):
    source = "\ufeffdef at_end(ring):\r\n    print('é')\r\n    assert False, 'née'\r\n"
    (cli.folder / "task.py").write_bytes(source.encode())
    violation = cli.violation("verify", "lcr", "-n", 2, "--task", "task.py")
    assert "née (task.py:3)" in violation["message"]


def shards(cli, *flags):
    for index in 1, 2:
        result = cli.run("verify", *flags, "--shard", f"{index}/2", "--json")
        cli.write(f"{index}.json", result.stdout)
    return "merge", "1.json", "2.json"


@pytest.mark.parametrize("inputs", [[], ["--inputs", "0,1,0,0"]])
def test_shards_of_a_task_with_faults_merge_to_the_whole(cli, inputs):
    question = [cli.write("cr.py", CHANG_ROBERTS), "-n", 4, *inputs, "--faults", "lose=1"]
    question += task(
        cli, "return sum(p.decision == 'leader' for p in ring) < 2", "at_end", "inputs = [0, 1]"
    )
    whole, merged = cli.report("verify", *question), cli.report(*shards(cli, *question))
    for key in "messages", "rings", "covers", "faults", "task":
        assert merged[key] == whole[key]


@pytest.mark.parametrize("change", ["task", "import", "--faults=lose=2", "--capacity=9"])
def test_shards_of_other_questions_are_not_merged(cli, change):
    cli.write("helper.py", "ANSWER = True\n")
    flags = task(cli, "return ANSWER", "at_end", "from helper import ANSWER")
    question = "lcr", "-n", 3, *flags
    merge = shards(cli, *question, "--faults=lose=1")
    cli.report(*merge)
    if change == "task":
        task(cli, "return True", "at_end")
    elif change == "import":
        cli.write("helper.py", "ANSWER = 1 < 2\n")
    other = [change] if "faults" in change else ["--faults=lose=1", *[change] * ("=" in change)]
    cli.write("2.json", json.dumps(cli.report("verify", *question, *other, "--shard", "2/2")))
    assert "2.json" in cli.error(*merge)["message"]


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("verify -n 2 --task missing.py", "missing.py"),
        ("verify -n 2 --task notes.txt", "not a .py file"),
        ("verify -n 2 --task=", "--task"),
        ("verify -n 3 --inputs 0,1", "has 2, but the ring has 3"),
        ("run -n 3 --inputs 0,1", "has 2, but the ring has 3"),
        ("run -n 2 --inputs 0,x", "--inputs"),
        ("run -n 1 --inputs 9223372036854775808", "--inputs"),
        ("verify --id-set 5..2", "--id-set"),
        ("verify --id-set 1,2,1", "--id-set"),
        ("verify --id-set ,", "--id-set"),
        ("verify --id-set 0..2 -n 4", "--id-set"),
        ("run --id-set 0..2 --ids 0,1,2", "--id-set"),
        ("verify --id-set 0..99", "up to"),
        ("verify -n 2 --only invariant", "needs a --task"),
        ("verify -n 3 --forbid id --shard 1/2", "--shard"),
        ("run -n 3 --forbid id --learn-min", "--learn-min"),
        ("adversary -n 3 --task task.py", "--task"),
    ],
)
def test_a_bad_flag_gets_one_clear_line(cli, flags, cause):
    command, *flags = flags.split()
    assert cause in one_line_error(cli, command, "lcr", *flags)


LOSES_AT_ONCE = """from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif message.id > node.id:
            node.lose()
            node.send(RIGHT, message)
"""


@pytest.mark.parametrize(
    "condition, verdict",
    [
        # Process 2 can lose to id 3 before process 1 has heard of id 4.
        ("ring[1].decision or not ring[2].decision", "violated"),
        # The leader's id has been past all the others.
        ("all(p.decision for p in ring) or not ring[0].decision", "holds"),
        ("len(ring[2].incoming) < 2", "violated"),
    ],
)
def test_an_invariant_sees_every_order_on_a_one_way_ring(cli, condition, verdict):
    task = cli.write("task.py", f"def invariant(ring): return bool({condition})")
    question = cli.write("lcr.py", LOSES_AT_ONCE), "--ids", "4,3,2,1", "--task", task
    report = cli.report("verify", *question, verdict=verdict)
    assert ("one-schedule" in report["reductions"]) == (verdict == "holds")


LEADERS = "[p.id for p in ring if p.decision == 'leader']"


def test_a_task_that_only_compares_ids_covers_all_ids(cli):
    wins = task(cli, f"return {LEADERS} == [max(p.id for p in ring)]", "at_end")
    report = cli.report("verify", "lcr", "-n", 9, *wins)
    assert "lazy-order" in report["reductions"] and "id_sets" not in report
    assert report["messages"] == {"min": 2 * 9 - 1, "max": 9 * 10 // 2}
    smallest = task(cli, f"return {LEADERS} == [min(p.id for p in ring)]", "at_end")
    assert cli.violation("verify", "lcr", "-n", 9, *smallest)["kind"] == "at-end"


def test_a_task_that_fails_on_one_arrangement_is_violated(cli):
    order = "sorted(range(len(ring)), key=lambda position: ring[position].id)"
    rare = task(cli, f"return {order} != [3, 0, 5, 1, 6, 2, 4]", "at_end")
    report = cli.report("verify", "lcr", "-n", 7, *rare, verdict="violated")
    assert report["counterexample"]["ids"] == [2, 4, 6, 1, 7, 3, 5]


@pytest.mark.parametrize(
    "is_fine",
    [
        "id != 2",
        "id + 1 != 3",
        "id not in {2}",
        "hash(id) != 2",
        "f'{id}' != '2'",
        "'%d' % id != '2'",
        "repr([id]) != '[2]'",
        "not (id and isinstance(id, int))",
        "type(id) is not int",
        "'ab..'[min(id, 3)] != '.'",
        "unless_it_fails(lambda: id - 2)",
    ],
)
def test_a_task_that_uses_the_value_of_an_id_gets_numbers(cli, is_fine):
    head = """
def unless_it_fails(function):
    try:
        return function() != 0
    except BaseException:
        return True
"""
    head = head if "unless" in is_fine else ""
    body = f"return all({is_fine} for id in [p.id for p in ring])"
    assert cli.violation("verify", "lcr", "-n", 3, *task(cli, body, "at_end", head))
