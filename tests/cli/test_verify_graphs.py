"""`verify` and `expect` on graphs. The counts come from a separate search in Python."""

import pytest

DIAMOND = "0-1,0-2,1-2,1-3,2-3"
# The graph, its processes and its edges; then configurations, fewest and most messages of each.
NAMES = ["../docs/examples/flooding.py", "algorithms/echo_with_handlers.py", "extinction", "ghs"]
FIGURES = [
    ("path", 4, 3, [(23, 3, 3), (26, 6, 6), (266, 14, 15), (159, 16, 16)]),
    ("star", 4, 3, [(35, 3, 3), (72, 6, 6), (642, 11, 16), (205, 14, 16)]),
    ("complete", 3, 3, [(22, 4, 4), (37, 6, 6), (252, 10, 11), (68, 13, 13)]),
    (DIAMOND, 4, 5, [(136, 7, 7), (298, 10, 10), (40247, 19, 23), (347, 18, 20)]),
    ("complete", 4, 6, [(674, 9, 9), (1749, 12, 12), (648288, 21, 27), (633, 20, 22)]),
]

# Each is right but for one choice, which `verify` must find by itself.
PICKY = """
from ringbound import Algorithm

class Picky(Algorithm):
    def start(self, node):
        self.heard = {{}}
        for port in node.ports:
            node.send(port, id=node.id, port=port, degree=node.degree)

    def receive(self, node, port, message):
        self.heard[port] = message
        if len(self.heard) == node.degree:
            heard = [self.heard[port] for port in node.ports]
            node.require(not ({condition}), "that is the one")
"""
CHOICES = {
    "ports": ("node.degree == 3 and [m.degree for m in heard] == [2, 1, 2]", "--ports listed"),
    "ids": ("node.degree == 3 and all(m.id > node.id for m in heard)", "--ids 4,1,2,3"),
    "weights": (
        "node.degree == 3 and any(node.weight(p) == 1 == heard[p].degree for p in node.ports)",
        "--weights 1,2,3,4",
    ),
    "root": ("node.degree == 1 and node.input == 1", "--root 0"),
}
PAW = "0-1,0-2,0-3,1-2"


def counting(count):
    return ",".join(map(str, range(1, count + 1)))


def algorithm(cli, name):
    return cli.root / "tests" / name if "/" in name else name


@pytest.mark.parametrize("graph, size, edges, figures", FIGURES)
def test_the_configurations_and_messages_of_one_network(cli, graph, size, edges, figures):
    flags = ["--graph", graph, "--ids", counting(size), "--weights", counting(edges)]
    flags += ["--ports", "listed", "--root", 0, "--reduction", "none", "--only", "two-leaders"]
    for name, expected in zip(NAMES, figures):
        report = cli.report("verify", algorithm(cli, name), *flags)
        assert (report["states"], *report["messages"].values()) == expected, name


def test_every_connected_graph(cli):
    report = cli.report("verify", "extinction", "--graph", "connected")
    assert [(row["n"], row["graphs"]) for row in report["sizes"]] == [(2, 1), (3, 2), (4, 6)]
    assert report["messages"] == {"min": 9, "max": 27}
    assert "every numbering of the ports" in report["covers"]
    report = cli.report("verify", "ghs", "--graph", "connected", "-n", 4, "--only", "livelock")
    assert report["messages"] == {"min": 14, "max": 36}
    assert "every order of the weights" in report["covers"]


def test_ports_that_matter_are_all_tried(cli):
    question = "verify", "humblet", "--graph", "complete", "--ids", "1,2,3,4"
    assert cli.report(*question, "--ports", "listed")["messages"] == {"min": 17, "max": 19}
    assert cli.report(*question)["messages"] == {"min": 13, "max": 23}


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize("reduction", ["auto", "none"])
def test_a_mistake_that_hides_in_one_choice_is_found(cli, choice, reduction):
    condition, fixing = CHOICES[choice]
    file = cli.write("picky.py", PICKY.format(condition=condition))
    question = "verify", file, "--graph", PAW, "--only", "property", "--reduction", reduction
    cli.report(*question, *fixing.split())
    assert cli.violation(*question, "--trace", "t.json")["kind"] == "property"
    assert cli.violation("replay", "t.json", "--algorithm", file)["kind"] == "property"


def test_the_smallest_failing_graph_is_shown(cli):
    file = cli.write("picky.py", PICKY.format(condition="node.degree == 2"))
    question = "verify", file, "--graph", "connected", "-n", 5, "--only", "property"
    assert len(cli.report(*question, verdict="violated")["graph"]["edges"]) == 2


def test_a_limit_may_use_the_edges_of_each_graph(cli):
    question = "verify", algorithm(cli, NAMES[0]), "--graph", "connected", "-n", 4
    question += "--task", "broadcast", "--max-messages"
    cli.report(*question, "2m-n+1")
    assert cli.violation(*question, "n-1")["kind"] == "too-many-messages"


def test_expect_weighs_the_orders_of_ids_alike(cli):
    question = "extinction", "--graph", "path", "--schedule", "rounds", "--ports", "listed"
    orders = ["1,2,3", "1,3,2", "2,1,3", "2,3,1", "3,1,2", "3,2,1"]
    sent = [cli.report("run", *question, "--ids", ids)["sent"] for ids in orders]
    assert cli.report("expect", *question, "-n", 3)["cost"]["mean"] == pytest.approx(sum(sent) / 6)


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("extinction --graph star -n 10", "--ports listed"),
        ("ghs --graph complete -n 6", "--weights"),
        ("extinction --graph path -n 3 --engine symbolic", "for rings"),
        ("extinction --graph path -n 3 --shard 1/2", "--graph"),
    ],
)
def test_what_cannot_be_tried_is_refused(cli, flags, cause):
    assert cause in cli.error("verify", *flags.split())["message"]
