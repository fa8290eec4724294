"""What a Python process may remember, and what it can do with its node and its ids."""

import math
import random

import pytest
from user_files import python_file

TYPES = """
import collections, copy, dataclasses, enum, typing
class Mood(enum.Enum): CALM = 1; KEEN = 2
class Sides(enum.Flag): ONE = 1; TWO = 2
class Pair(typing.NamedTuple): id: Id; count: int
@dataclasses.dataclass
class Note: id: Id; tags: list
@dataclasses.dataclass(frozen=True, slots=True)
class Fixed: id: Id
def values(id):
    return [
        None, True, -3, 2**70, "é\\n", LEFT, Mood.KEEN, Sides.ONE | Sides.TWO, (id, [1]),
        {id, 1, "a", None, (2, id)}, frozenset([Fixed(id)]), {id: 1}, {"b": 1, "a": 2},
        Pair(id, 2), Note(id, ["x"]), collections.deque([1], 4), collections.Counter([id]),
        collections.defaultdict(list, {1: [id]}), collections.OrderedDict(z=1),
    ]
"""


def test_every_kind_of_value_comes_back_as_it_was(cli):
    check = """
for kept, made in zip(self.kept, values(node.id), strict=True):
    node.require(kept == made and type(kept) is type(made), f"{kept} is not {made}")
node.require(self.kept[15].maxlen == 4 and copy.deepcopy(self.kept[17])[5] == [], "details")
"""
    file = python_file(cli, check, TYPES, start="self.kept = values(node.id)")
    cli.report("run", file, "--ids", 7, "--trace", "t.json")
    assert cli.read_json("t.json")["events"][0]["state"]["kept"] == [
        *(None, True, -3, str(2**70), "é\n", "left", "KEEN", "3", [7, [1]]),
        *([[2, 7], 7, None, 1, "a"], [{"id": 7}], [[7, 1]], {"b": 1, "a": 2}),
        *([7, 2], {"id": 7, "tags": ["x"]}, [1], [[7, 1]], [[1, [7]]], {"z": 1}),
    ]


def test_one_list_in_two_fields_stays_one_list(cli):
    check = "self.b[0].append(1)\nnode.require(self.a is self.b[0] and self.c is not self.a, 'one')"
    start = "self.a = [[node.id]]; self.b = [self.a, self.a[0]]; self.c = [[node.id]]"
    cli.report("verify", python_file(cli, check, start=start), "-n", 3)


def test_a_state_of_megabytes_comes_back_whole(cli):
    start = "self.kept = [('x' * 1000, node.id, i) for i in range(1500)]"
    check = "node.require(self.kept == [('x' * 1000, node.id, i) for i in range(1500)], 'whole')"
    cli.report("run", python_file(cli, check, start=start), "-n", 2)


@pytest.mark.parametrize("idle, n", [(0, 600), (40_000, 12)])
def test_a_step_is_remembered_only_with_all_its_comparisons(cli, idle, n):
    """After so many idle comparisons, the one that decides is no longer listed."""
    inside = f"for _ in range({idle}): self.best < node.id"
    file = python_file(cli, inside)
    ids = random.Random(n).sample(range(1, n + 1), n)
    ring = ",".join(map(str, ids))
    # Each id travels up to the first larger one.
    sent = sum(
        next(hops for hops in range(1, n + 1) if ids[(place + hops) % n] >= ids[place])
        for place in range(n)
    )
    assert cli.report("run", file, "--ids", ring)["sent"] == sent


def test_a_set_of_objects_may_be_sorted_by_other_comparisons_each_time(cli):
    before = "class Seen:\n    def __init__(self, id): self.id = id"
    file = python_file(cli, "self.seen.add(Seen(message.id))", before, start="self.seen = set()")
    assert cli.report("run", file, "-n", 20, "--order", "decreasing")["sent"] == 210


def test_a_message_is_copied_when_it_is_sent(cli):
    start = "self.list = [1]; node.send(RIGHT, id=node.id, list=self.list); self.list.append(2)"
    check = "node.require(getattr(message, 'list', [1]) == [1], 'copied')"
    cli.report("run", python_file(cli, check, start=start), "-n", 2)


@pytest.mark.parametrize(
    "first, second, are_equal",
    [
        ("self.x = 1; self.y = 2", "self.y = 2; self.x = 1", True),
        ("self.x = {0, 8, node.id}", "self.x = {node.id, 8, 0}", True),
        ("self.x = (1,)", "self.x = [1]", False),
        ("self.x = 1", "self.x = True", False),
        ("self.x = 'left'", "self.x = LEFT", False),
        ("self.x = {1: 0, 2: 0}", "self.x = {2: 0, 1: 0}", False),
    ],
)
def test_states_are_equal_where_no_handler_could_tell_them_apart(cli, first, second, are_equal):
    file = python_file(cli, start=f"if node.coin(2): {first}\nelse: {second}")
    # One process: not started, then started and elected for each different state.
    report = cli.report("verify", file, "--ids", 1, "--reduction", "none")
    assert report["states"] == (3 if are_equal else 5)


COLLECTOR = """
from ringbound import RIGHT, Algorithm

class Collector(Algorithm):
    def start(self, node):
        self.seen = {node.id}
        self.counts = {node.id: 0}
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        self.counts[message.id] = self.counts.get(message.id, 0) + 1
        if message.id in self.seen:
            node.require(sorted(self.seen)[-1] == max(self.counts), "two ways to the largest")
            node.follow(WINNER)
        else:
            self.seen.add(message.id)
            node.send(RIGHT, message)
"""


def test_ids_work_in_sets_and_dicts(cli):
    file = cli.write("mine.py", COLLECTOR.replace("WINNER", "max(self.seen)"))
    report = cli.report("verify", file, "-n", 4, "--winner", "largest", "--forbid", "value")
    assert report["messages"]["min"] == report["messages"]["max"] == 4 * 4


def test_neither_a_set_nor_the_hash_that_it_uses_shows_an_id(cli):
    spy = "print([sorted(self.seen).index(id) for id in self.seen], node.id.__hash__()) or "
    file = cli.write("mine.py", COLLECTOR.replace("WINNER", spy + "max(self.seen)"))
    seen = {cli.run("run", file, "--ids", ids).stderr for ids in ("2,4,1,3", "17,900,8,64")}
    assert len(seen) == 1 and seen.pop().count("\n") == 4


def test_size_value_coins_and_parameters(cli):
    start = "self.saw = [node.size, node.id.value, node.coin(1), node.parameter('k', -1)]"
    file = python_file(cli, start=start)
    for flags, k in (((), -1), (("--set", "k=-9"), -9)):
        cli.report("run", file, "--ids", "40,2", "--trace", "t.json", *flags)
        assert cli.read_json("t.json")["events"][0]["state"]["saw"] == [2, 40, 0, k]
    assert cli.violation("run", file, "-n", 2, "--forbid", "value")["kind"] == "forbidden"


def test_rounds_and_alarms(cli):
    text = """
from ringbound import RIGHT, Algorithm

class Slices(Algorithm):
    beaten = False

    def start(self, node):
        node.alarm(node.size * 2**node.id.value)

    def tick(self, node):
        if not self.beaten:
            node.elect()
            node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        self.beaten = True
        if message.id != node.id:
            node.follow(message.id)
            node.send(RIGHT, message)
"""
    file = cli.write("mine.py", text)
    report = cli.report("run", file, "--ids", "9,4,7")
    assert (report["leaders"], report["sent"], report["rounds"]) == ([1], 3, 3 * 2**4 + 3)
    assert cli.report("run", file, "--ids", "900", verdict="inconclusive")["stopped_by"] == "round"


def test_initiators(cli):
    text = """
from ringbound import RIGHT, Algorithm

class Sleepy(Algorithm):
    def start(self, node):
        self.best = node.id
        node.send(RIGHT, id=node.id)

    def wake(self, node):
        self.best = None

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif self.best is None or message.id > self.best:
            self.best = message.id
            node.send(RIGHT, message)
"""
    messages = cli.report("verify", cli.write("mine.py", text), "-n", 4)["messages"]
    assert (messages["min"], messages["max"]) == (4, math.comb(5, 2))
