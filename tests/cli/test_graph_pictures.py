"""`graph`, and the figures of executions on graphs, measured in their SVG."""

import itertools
import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

PETERSEN = "0-1,1-2,2-3,3-4,0-4,0-5,1-6,2-7,3-8,4-9,5-7,7-9,6-9,6-8,5-8"
WEIGHTED = "a-b:4,a-c:1,b-c:2,b-d:5,c-d:8,d-e:3"
EDGE, TREE = "#667085", "#6cc7a1"


class Figure:
    def __init__(self, text):
        self.root = ElementTree.fromstring(text)
        self.centres = [(float(c.get("cx")), float(c.get("cy"))) for c in self.all("circle")]
        self.radius = float(self.all("circle")[0].get("r"))
        self.texts = [text.text or "" for text in self.all("text")]

    def all(self, tag):
        return self.root.findall(f".//{{*}}{tag}")

    def lines(self, colour):
        return [
            [tuple(map(float, point.split(","))) for point in line.get("points").split()]
            for line in self.all("polyline")
            if line.get("stroke") == colour
        ]

    def nearest(self, point):
        return min(range(len(self.centres)), key=lambda at: math.dist(self.centres[at], point))


def drawn(cli, *arguments):
    report = cli.report("graph", *arguments, "--to", "svg")
    return Figure(report["figure"]), report["graph"]["edges"]


def at_the_end(cli, *arguments):
    cli.report("run", *arguments, "--trace", "t.json")
    steps = len(cli.read_json("t.json")["events"])
    return Figure(cli.report("export", "t.json", "--to", "svg", "--at", steps)["figure"])


def points_along(line):
    for (x, y), (u, v) in zip(line, line[1:]):
        yield from ((x + (u - x) * k / 40, y + (v - y) * k / 40) for k in range(41))


def crossings(figure, edges):
    def parts(line, ends):
        (x, y), (u, v) = (figure.centres[node] for node in line)
        sides = [
            (u - x) * (q - y) - (v - y) * (p - x) for p, q in (figure.centres[n] for n in ends)
        ]
        return sides[0] * sides[1] < -1

    return sum(parts(e, f) and parts(f, e) for e, f in itertools.combinations(edges, 2))


@pytest.mark.parametrize(
    "graph",
    ["path -n 13", "ring -n 2", "ring -n 7", "star -n 9", "complete -n 6", "hypercube -n 8"]
    + ["hypercube -n 16", "grid:3x4", "torus:3x3", "torus:4x5", "0-1,0-1,0-1,1-2", PETERSEN]
    + [f"{kind} -n 12 --seed {seed}" for kind in ("trees", "connected") for seed in (1, 2, 3)],
)
def test_nodes_lie_apart_and_each_edge_touches_only_its_ends(cli, graph):
    figure, edges = drawn(cli, *graph.split())
    for one, other in itertools.combinations(figure.centres, 2):
        assert math.dist(one, other) > 3 * figure.radius
    lines = figure.lines(EDGE)
    assert len({tuple(line) for line in lines}) == len(edges)
    for line, ends in zip(lines, edges):
        assert [figure.nearest(line[0]), figure.nearest(line[-1])] == ends
        others = [centre for node, centre in enumerate(figure.centres) if node not in ends]
        for point in points_along(line):
            assert all(math.dist(point, centre) > figure.radius for centre in others)


def test_families_have_their_usual_shapes(cli):
    grid = drawn(cli, "grid:2x3")[0].centres
    assert grid == sorted(grid, key=lambda point: point[::-1])
    assert [len({point[axis] for point in grid}) for axis in (0, 1)] == [3, 2]
    hub, *leaves = drawn(cli, "star", "-n", 7)[0].centres
    assert len({round(math.dist(hub, leaf)) for leaf in leaves}) == 1
    assert len({y for _, y in drawn(cli, "path", "-n", 4)[0].centres}) == 1
    root, *rest = drawn(cli, "0-1,0-2,1-3,1-4,2-5,2-6")[0].centres
    assert root[1] < rest[0][1] == rest[1][1] < rest[2][1] == rest[5][1]


@pytest.mark.parametrize(
    "planar",
    ["0-3,3-1,1-4,4-2,2-0", WEIGHTED, "0-1,0-2,1-2,2-3,3-4,3-5,4-5"]
    + [
        "0-1,0-2,0-3,0-4,0-5,1-3,3-5,2-5,2-4,1-4",
        "a-b,b-c,d-e,e-f,g-h,h-i,a-d,d-g,b-e,e-h,c-f,f-i",
    ],
)
def test_a_plain_planar_graph_has_no_crossing(cli, planar):
    assert crossings(*drawn(cli, planar)) == 0


def test_a_file_is_shown_with_its_names_ports_and_weights(cli):
    cli.write("my-roads.csv", "from,to,km\nUlm,<b>&,70\nUlm,Bad Tölz,31\n")
    report = cli.report("graph", "my-roads.csv")
    assert (report["n"], report["m"]) == (3, 2)
    assert report["graph"]["names"] == ["Ulm", "<b>&", "Bad Tölz"]
    assert "<b>& (70), Bad Tölz (31)" in cli.run("graph", "my-roads.csv").stdout
    texts = drawn(cli, "my-roads.csv")[0].texts
    assert sorted(texts[:9]) == sorted(["Ulm", "<b>&", "Bad Tölz", "70", "31", "0", "1", "0", "0"])
    cli.report("graph", "my-roads.csv", "-o", "roads.tex")
    assert r"\begin{tikzpicture}" in (cli.folder / "roads.tex").read_text()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("counted.txt", "'counted.txt': line 1: '3 2' is ambiguous"),
        ("counted.txt -o counted.txt", "--to svg"),
        ("star", "-n"),
        ("grid:2x2 -n 5", "has 4"),
        ("grid:2x2 --seed 1", "--seed changes nothing"),
        ("complete -n 4000", "at most 5,000,000 edges"),
        ("path -n 2000 --to svg", "at most 1,024 processes"),
    ],
)
def test_what_cannot_be_shown_is_refused(cli, arguments, cause):
    cli.write("counted.txt", "3 2\n1 2\n2 3\n")
    assert cause in cli.error("graph", *arguments.split())["message"]


def test_a_figure_shows_the_minimum_tree(cli):
    figure = at_the_end(cli, "ghs", "--graph", WEIGHTED)
    owners = {}
    for line in figure.lines(TREE):
        owners.setdefault(line[-1], []).append("abcde"[figure.nearest(line[0])])
    assert sorted("".join(sorted(ends)) for ends in owners.values()) == ["ac", "bc", "bd", "de"]
    assert {"a", "e", "4", "8"} <= set(figure.texts)


@pytest.mark.parametrize(
    "output, parents",
    [("'root' if node.input else 0", 3), ("None if node.input else 0", 3), ("0", 0), ("True", 0)],
)
def test_only_outputs_that_are_ports_make_a_tree(cli, output, parents):
    start = f"    def start(self, node): node.input; node.output({output})\n"
    rest = "    def receive(self, node, port, message): pass\n"
    cli.write("a.py", f"from ringbound import Algorithm\nclass A(Algorithm):\n{start}{rest}")
    cli.write("task.py", "def at_end(graph): return True\n")
    figure = at_the_end(cli, "a.py", "--graph", "star", "-n", 4, "--task", "task.py")
    assert len(figure.all("polygon")) == parents


def test_in_space_and_time_a_message_goes_straight_to_its_receiver(cli):
    cli.report("run", "extinction", "--graph", "star", "-n", 4, "--trace", "t.json")
    text = cli.report("export", "t.json", "--to", "svg")["figure"]
    figure = Figure(text)
    sends = sum(len(event.get("sends", [])) for event in cli.read_json("t.json")["events"])
    assert len(figure.lines("#0072b2") + figure.lines("#c85a00")) == sends
    assert "borders meet" not in text


def test_a_figure_says_in_words_where_a_process_waits(cli):
    echo = Path(__file__).resolve().parents[2] / "docs" / "examples" / "echo.py"
    line = [text.strip() for text in echo.read_text().splitlines()].index(
        "await node.receive(port)"
    )
    cli.report("run", echo, "--graph", "0-1", "--task", "spanning-tree", "--trace", "t.json")
    texts = Figure(cli.report("export", "t.json", "--to", "svg", "--at", 3)["figure"]).texts
    assert {f"waits at line {line + 1}", "has halted"} <= set(texts)
    assert not any("@waits" in text or "@halted" in text for text in texts)
