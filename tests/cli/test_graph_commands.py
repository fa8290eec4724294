"""symmetry, worst, sweep and grade on graphs, and the commands that are about rings."""

import csv
import random
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
# Each process keeps all that it has heard, so any difference between two shows in their states.
VIEWS = """from ringbound import Algorithm

class Views(Algorithm):
    def start(self, node):
        self.heard = {first}
        self.count = 0
        self.tell(node)

    def tell(self, node):
        for index, port in enumerate(node.ports):
            node.send(port, heard=(self.heard * 31 + index) % 1000003)

    def receive(self, node, port, message):
        self.heard = (self.heard * 1009 + message.heard) % 1000003
        self.count += 1
        if self.count % node.degree == 0 and self.count < 12 * node.degree:
            self.tell(node)
"""


def views(cli, first="node.degree"):
    cli.write("views.py", VIEWS.format(first=first))
    return "views.py"


def recoloured(graph, colours):
    """The classes by the definition: recolour until nothing changes."""
    links = [{} for _ in colours]
    for (a, b), (at_a, at_b) in zip(graph["edges"], graph["ports"]):
        links[a][at_a], links[b][at_b] = (b, at_b), (a, at_a)
    for _ in links:
        seen = [
            (own, tuple((colours[other], far) for _, (other, far) in sorted(ports.items())))
            for own, ports in zip(colours, links)
        ]
        colours = [list(dict.fromkeys(seen)).index(one) for one in seen]
    return colours


@pytest.mark.parametrize(
    "arguments, classes",
    [
        ("ring -n 6", [0] * 6),
        ("ring -n 6 --ids 1,2,3,1,2,3", [0, 1, 2] * 2),
        ("ring -n 4 --inputs 0,1,0,1", [0, 1] * 2),
        ("ring -n 4 --initiators 0,2", [0, 1] * 2),
        ("ring -n 4 --root 2", [0, 1, 2, 3]),
        ("path -n 2", [0, 0]),
        ("path -n 4", [0, 1, 2, 3]),
        ("path -n 4 --ports any", [0, 1, 1, 0]),
        ("path -n 5 --ports any", [0, 1, 2, 3, 4]),
        ("star -n 4 --ports any", [0, 1, 2, 3]),  # The leaves differ in the far port.
        ("complete -n 4 --ports any", [0] * 4),
        ("connected -n 4 --ports any", [0] * 4),
    ],
)
def test_symmetry_finds_the_classes(cli, arguments, classes):
    arguments = ["--graph", *arguments.split(), "--trace", "t.json"]
    report = cli.report("symmetry", views(cli), *arguments)
    assert report["classes"] == classes
    assert report["election_possible"] == (len(set(classes)) == len(classes))
    cli.report("replay", "t.json", "--algorithm", "views.py")


@pytest.mark.parametrize("seed", range(8))
def test_the_classes_are_those_of_the_definition(cli, seed):
    draw = random.Random(seed)
    period = draw.randint(2, 9)
    ids = [draw.randint(1, 2) for _ in range(period)] * draw.randint(1, 4)
    graph = draw.choice(["ring", "ring", "connected", "path"] if len(ids) < 7 else ["ring", "path"])
    ports = ["--ports", "any"] if graph != "connected" and len(ids) < 11 else []
    arguments = ["--graph", graph, "--ids", ",".join(map(str, ids)), *ports]
    report = cli.report("symmetry", "extinction", *arguments)
    assert report["classes"] == recoloured(report["graph"], ids)
    assert report["consequence"]["leaders"] % report["class_size"] == 0


@pytest.mark.parametrize(
    "first, weights, classes",
    [
        ("1", "1,2,3,4", [0] * 4),
        ("node.weight(node.ports[0])", "1,2,3,4", [0, 1, 2, 3]),
        ("node.weight(node.ports[0])", "5,7,7,5", [0, 1] * 2),
        ("node.input", "1,2,3,4", [0, 1, 2, 3]),
    ],
)
def test_weights_and_a_root_count_only_if_they_are_read(cli, first, weights, classes):
    arguments = ["--graph", "ring", "-n", 4, "--weights", weights, "--trace", "t.json"]
    assert cli.report("symmetry", views(cli, first), *arguments)["classes"] == classes
    cli.report("replay", "t.json", "--algorithm", "views.py")


def test_coins_break_the_symmetry_of_a_graph(cli):
    arguments = ["--graph", "complete", "-n", 4, "--ports", "any", "--trace", "t.json"]
    result = cli.run("symmetry", views(cli, "node.coin(9)"), *arguments)
    assert result.returncode == 1
    assert "they drew different coins" in result.stdout
    assert "The graph looks the same from process" in result.stdout
    assert cli.read_json("t.json")["violation"]["kind"] == "asymmetry"


# The most messages are those that a separate model checker has found.
@pytest.mark.parametrize(
    "arguments, most",
    [
        ("extinction --graph grid:2x3 --ports listed --ranks", 41),
        ("extinction --graph connected -n 4 --ports listed", 27),
        ("humblet --graph complete -n 4 --ranks", 23),
        ("ghs --graph connected -n 4 --ports listed", 36),
    ],
)
def test_the_search_alone_comes_close_to_the_worst_case(cli, arguments, most):
    report = cli.report("worst", *arguments.split(), "--iterations", 6000, "--trace", "t.json")
    assert most - 2 <= report["sent"] <= most
    assert not report["exact"]
    cli.report("replay", "t.json")


def test_worst_is_exact_on_a_small_graph(cli):
    arguments = ["--graph", "complete", "-n", 4, "--ranks", "--time-limit", 100]
    report = cli.report("worst", "humblet", *arguments, "--trace", "t.json")
    assert (report["sent"], report["exact"]) == (23, True)
    cli.report("replay", "t.json")


def test_worst_keeps_what_is_given_and_stays_in_its_class(cli):
    given = ["--ports", "listed", "--weights", "4,1,3,2", "--ids", "2,4,1,3", "--iterations", 200]
    report = cli.report("worst", "ghs", "--graph", "0-1,0-2,1-2,2-3", *given)
    assert report["graph"]["ports"] == [[0, 0], [1, 0], [1, 1], [2, 0]]
    assert (report["graph"]["weights"], report["ids"]) == ([4, 1, 3, 2], [2, 4, 1, 3])
    report = cli.report("worst", "extinction", "--graph", "trees", "-n", 12, "--iterations", 500)
    assert len(report["graph"]["edges"]) == 11


def test_worst_tries_the_roots(cli):
    arguments = ["--graph", "0-1,0-2,0-3,3-4,4-5", "--cost", "time", "--schedule", "rounds"]
    arguments += ["--task", "spanning-tree"]
    free, given = (
        cli.report("worst", EXAMPLES / "echo.py", *arguments, "--iterations", 200, *root)
        for root in ([], ["--root", 0])
    )
    assert (free["cost"]["value"], given["cost"]["value"]) == (8, 6)  # Twice the farthest way.


def test_sweep_takes_a_family(cli):
    arguments = ["--graph", "complete", "-n", "4..16", "--max-messages", "2*m", "--plot", "p.svg"]
    arguments += ["--task", "spanning-tree"]
    rows = cli.report("sweep", EXAMPLES / "echo.py", *arguments)["rows"]
    assert [(row["m"], row["sent"]) for row in rows] == [(6, 12), (28, 56), (120, 240)]
    assert {row["proof_bound"] for row in rows} == {None}
    assert "power of two" in cli.error("sweep", "ghs", "--graph", "hypercube", "-n", "6")["message"]


def test_grade_notices_that_its_graph_file_has_changed(cli):
    cli.write("echo.py", (EXAMPLES / "echo.py").read_text())
    arguments = ["echo.py", "--graph", "net.txt", "--task", "spanning-tree", "-o", "out"]
    for edges, verdict in [("a b\nb c\n", "holds"), ("a b\nb c\na c\n", "violated")]:
        cli.write("net.txt", edges)
        cli.run("grade", *arguments, "--max-messages", 4)
        [row] = csv.DictReader((cli.folder / "out/grades.csv").open(encoding="utf-8-sig"))
        assert (row["verdict"], row["prove"]) == (verdict, "")
    page = (cli.folder / "out" / row["page"]).read_text()
    assert "Every execution on graphs of 3" in page and "on a graph of 3" in page


def test_an_assignment_finds_its_graph_beside_it(cli):
    (cli.folder / "course").mkdir()
    cli.write("course/net.txt", "a b\nb c\na c\n")
    check = 'name = "{0}"\npoints = {1}\ncommand = "{0}"\ngraph = "net.txt"\nmax_messages = "{2}"\n'
    checks = [check.format("verify", 3, "2*m"), check.format("worst", 4, "2*m-1")]
    text = "".join(f'[[check]]\ntask = "spanning-tree"\n{one}' for one in checks)
    cli.write("course/a.toml", text)
    cli.write("echo.py", (EXAMPLES / "echo.py").read_text())
    cli.run("grade", "echo.py", "--assignment", "course/a.toml", "--gradescope", "results.json")
    assert [test["score"] for test in cli.read_json("results.json")["tests"]] == [3, 0]


# The first process of a path of 3 sends to the second, which does one thing by a port's number.
BY_NUMBER = """from ringbound import Algorithm

class ByNumber(Algorithm):
    def start(self, node):
        self.heard = None
        if node.id.value == 0:
            node.send(node.ports[0])

    def receive(self, node, port, message):
        node.require(node.id.value != 2, "it has reached the last")
        if node.degree == 2:
            {}
"""


@pytest.mark.parametrize(
    "deed, condition",
    [
        ("node.send(node.ports[0])", None),
        ("node.output(list(node.ports).index(port))", "graph[1].output == 0"),
        ("self.heard = list(node.ports).index(port)", "graph[1].state.heard == 0"),
    ],
)
def test_lazy_ports_keep_a_mistake_of_one_numbering(cli, deed, condition):
    cli.write("mine.py", BY_NUMBER.format(deed))
    cli.write("task.py", f"def at_end(graph): return {condition}")
    arguments = ["verify", "mine.py", "--graph", "path", "-n", 3, "--ranks"]
    arguments += ["--task", "task.py"] if condition else ["--only", "property"]
    cli.report(*arguments, "--ports", "listed")
    cli.report(*arguments, verdict="violated")


def test_a_task_that_goes_by_position_is_not_reduced_away(cli):
    cli.write("first.py", "def at_end(graph): return graph[0].decision == 'leader'")
    arguments = ["--graph", "connected", "-n", 2, "--task", "first.py"]
    assert cli.violation("verify", "extinction", *arguments)["kind"] == "at-end"
    arguments = ["--graph", "complete", "-n", 4, "--task", "first.py"]
    assert cli.violation("verify", "extinction", *arguments)["kind"] == "at-end"


OUTPUTS_A_PORT = """from ringbound import Algorithm

class Mine(Algorithm):
    def start(self, node):
        if node.input:
            node.send(0)

    def receive(self, node, port, message):
        node.output(int(port))
"""


def test_a_task_makes_only_the_numberings_count_that_it_can_tell_apart(cli):
    question = "verify", "extinction", "--graph", "star", "--ids", "1,2,3,4"
    task = cli.write("one.py", "def at_end(graph): return graph[3].decision == 'leader'")
    assert cli.report(*question, "--task", task)["states"] == cli.report(*question)["states"]
    task = cli.write("port.py", "def at_end(graph): return graph[0].output == 0")
    question = "verify", cli.write("mine.py", OUTPUTS_A_PORT), "--graph", "star", "-n", 3
    cli.report(*question, "--root", 1, "--task", task, "--ports", "listed")
    assert cli.violation(*question, "--root", 1, "--task", task)["kind"] == "at-end"


@pytest.mark.parametrize("command", ["prove", "order", "adversary"])
def test_a_command_about_rings_says_so(cli, command):
    assert "is about rings" in cli.error(command, "lcr", "--graph", "grid:2x3")["message"]
