"""The built-in algorithms and tasks for graphs, and the two examples."""

import math
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
OUTPUTS = """from ringbound import Algorithm

class Given(Algorithm):
    def start(self, node):
        node.output({}[node.id.value - 1])

    def receive(self, node, port, message):
        pass
"""


def random_run(cli, algorithm, graph, size, seed, *flags):
    arguments = ["--graph", graph, "-n", size, "--schedule", "random", "--seed", seed]
    cli.report("run", algorithm, *arguments, *flags, "--trace", "t.json")
    trace = cli.read_json("t.json")
    sent = sum(len(event.get("sends", [])) for event in trace["events"])
    return trace, sent, len(trace["graph"]["edges"])


def prims_tree(edges, weights):
    reached, tree = {0}, set()
    while leaving := [k for k, (a, b) in enumerate(edges) if (a in reached) != (b in reached)]:
        lightest = min(leaving, key=weights.__getitem__)
        tree.add(lightest)
        reached.update(edges[lightest])
    return tree


def test_list_says_what_network_each_needs(cli):
    needs = {entry["name"]: entry["network"] for entry in cli.report("list")["algorithms"]}
    names = ["lcr", "extinction", "ghs", "humblet"]
    assert [needs[name] for name in names] == ["ring", "connected", "connected", "complete"]


@pytest.mark.parametrize("size, seed", [(1, 1), (2, 1), (9, 2), (30, 3), (60, 4)])
def test_ghs_finds_prims_tree_within_its_bound(cli, size, seed):
    count = cli.report("graph", "connected", "-n", size, "--seed", seed)["m"]
    weights = [k * 7919 % 1009 for k in range(count)]
    flags = ["--weights", ",".join(map(str, weights))] if weights else []
    trace, sent, _ = random_run(cli, "ghs", "connected", size, seed, *flags)
    graph = trace["graph"]
    outputs = {event["process"]: event["output"] for event in trace["events"] if "output" in event}
    named = {(process, port) for process, ports in outputs.items() for port in ports}
    tree = prims_tree(graph["edges"], weights)
    assert named == {end for k in tree for end in zip(graph["edges"][k], graph["ports"][k])}
    assert sent <= 5 * size * math.log2(size) + 2 * count
    assert trace["task"] == "minimum-tree"
    cli.report("replay", "t.json")


@pytest.mark.parametrize("size, seed", [(1, 1), (2, 1), (40, 2)])
def test_extinction_elects_the_largest_id(cli, size, seed):
    trace, sent, count = random_run(cli, "extinction", "connected", size, seed)
    leaders = [event["process"] for event in trace["events"] if event.get("decision") == "leader"]
    assert {trace["ring"]["ids"][leader] for leader in leaders} == {size}
    assert 2 * count <= sent <= 2 * count * size


@pytest.mark.parametrize("size", [1, 2, 5, 128])
def test_humblet_tells_everyone_with_few_messages(cli, size):
    flags = ["--everyone", "follows", "--ports", "any"]
    _, sent, _ = random_run(cli, "humblet", "complete", size, 7, *flags)
    # At most n/k candidates reach the size k, and an attack costs at most 4 messages.
    assert sent <= 4 * sum(size // k for k in range(1, size // 2 + 1)) + size - 1


def test_flooding_and_echo_send_what_the_books_say(cli):
    _, sent, count = random_run(
        cli, EXAMPLES / "flooding.py", "connected", 25, 3, "--task", "broadcast"
    )
    assert sent == 2 * count - 25 + 1
    _, sent, count = random_run(
        cli, EXAMPLES / "echo.py", "connected", 25, 3, "--task", "spanning-tree"
    )
    assert sent == 2 * count


# On a triangle 0, 1, 2 with a tail from 2 to 3. Its edges weigh 1, 2, 3 and 4.
@pytest.mark.parametrize(
    "task, outputs, fault",
    [
        ("broadcast", [True] * 4, None),
        ("broadcast", [True, True, 1, True], "process 2 has not output True"),
        ("spanning-tree", ["root", 1, 0, 0], None),
        ("spanning-tree", ["root", 1, 1, 0], "cycle"),
        ("spanning-tree", ["root", 0, 0, 1], "none of its ports"),
        ("spanning-tree", ["root", 0, True, 0], "none of its ports"),
        ("spanning-tree", ["root", "root", 0, 0], "none of its ports"),
        ("spanning-tree", [0, 0, 0, 0], "is the root"),
        ("minimum-tree", [[1, 0], [0], [0, 2], [0]], None),
        ("minimum-tree", [[0], [0, 1], [1, 2], [0]], "weighs 8, and the lightest weighs 7"),
        ("minimum-tree", [[0, 1], [0], [0, 2], []], "only one of processes 2 and 3"),
        ("minimum-tree", [[0, 1], [0, 1], [0, 1], []], "cycle"),
        ("minimum-tree", [[0, 1], [0], [0], []], "2 parts"),
        ("minimum-tree", [[0, 1], 0, [0, 2], [0]], "no list of its ports"),
    ],
)
def test_a_task_accepts_only_a_right_answer(cli, task, outputs, fault):
    cli.write("given.py", OUTPUTS.format(outputs))
    command = ["run", "given.py", "--graph", "0-1,0-2,1-2,2-3", "--ids", "1,2,3,4", "--task", task]
    if fault is None:
        cli.report(*command)
    else:
        assert fault in cli.violation(*command)["message"]


# An independent checker's figures, with the ids 1 to n by position and listed ports.
@pytest.mark.parametrize(
    "algorithm, graph, states, messages",
    [
        ("extinction", "path -n 4", 266, (14, 15)),
        ("extinction", "0-1,0-2,1-2,1-3,2-3", 40247, (19, 23)),
        ("ghs", "star -n 4 --weights 1,2,3", 205, (14, 16)),
        ("ghs", "complete -n 4 --weights 1,2,3,4,5,6", 633, (20, 22)),
        ("ghs", "grid:2x3 --weights 1,2,3,4,5,6,7", 4671, (28, 30)),
        ("humblet", "complete -n 4", 3232, (17, 19)),
    ],
)
def test_every_schedule_gives_the_known_figures(cli, algorithm, graph, states, messages):
    ids = "1,2,3,4,5,6" if "grid" in graph else "1,2,3,4"
    flags = ["--ids", ids, "--ports", "listed", "--reduction", "none"]
    report = cli.report("verify", algorithm, "--graph", *graph.split(), *flags)
    assert (report["messages"]["min"], report["messages"]["max"]) == messages
    assert report["states"] == states


NOTES_THE_ENDS = """
def at_end(ring):
    with open("ends.txt", "a") as file:
        print([process.output for process in ring], file=file)
    return True
"""


# The counts are those of Kirchhoff's theorem.
@pytest.mark.parametrize(
    "graph, trees", [("complete -n 4", 16), ("grid:2x3", 15), ("0-1,0-2,1-2,1-3,2-3", 8)]
)
def test_echo_can_end_in_every_spanning_tree(cli, graph, trees):
    flags = ["--ports", "listed", "--root", 0, "--task", cli.write("ends.py", NOTES_THE_ENDS)]
    cli.report("verify", EXAMPLES / "echo.py", "--graph", *graph.split(), *flags)
    assert len(set((cli.folder / "ends.txt").read_text().splitlines())) == trees
