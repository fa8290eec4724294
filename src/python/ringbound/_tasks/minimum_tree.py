"""Every process outputs the list of its ports whose edges are in a minimum spanning tree."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

Edge = tuple[int, int, int]  # Its weight, and its ends with the smaller first.


def edges_at(graph: Any, position: int, ports: Iterable[int]) -> list[Edge]:
    process = graph[position]
    ends = ((process.weights[port], process.neighbours[port]) for port in ports)
    return [(weight, min(position, other), max(position, other)) for weight, other in ends]


def lightest_forest(size: int, edges: Iterable[Edge]) -> list[Edge]:
    """Kruskal's algorithm."""
    parents = list(range(size))

    def root_of(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    forest = []
    for edge in sorted(edges):
        first, second = root_of(edge[1]), root_of(edge[2])
        if first != second:
            parents[first] = second
            forest.append(edge)
    return forest


def at_end(graph: Any) -> None:
    every_edge: list[Edge] = []
    named: list[Counter[Edge]] = [Counter(), Counter()]  # By its first end, and by its second.
    for position, process in enumerate(graph):
        ports, chosen = range(len(process.neighbours)), process.output
        is_ports = isinstance(chosen, tuple) and all(port in ports for port in chosen)
        assert is_ports, f"process {position} outputs {chosen!r}, which is no list of its ports"
        every_edge += edges_at(graph, position, ports)
        for edge in edges_at(graph, position, set(chosen)):
            named[position != edge[1]][edge] += 1

    for _, first, second in (named[0] - named[1]) + (named[1] - named[0]):
        raise AssertionError(
            f"only one of processes {first} and {second} has their edge in the tree"
        )
    tree = list(named[0].elements())
    forest = lightest_forest(len(graph), tree)
    assert len(forest) == len(tree), "the chosen edges contain a cycle"
    assert len(tree) == len(graph) - 1, f"the chosen edges leave {len(graph) - len(tree)} parts"
    total = sum(weight for weight, _, _ in tree)
    least = sum(weight for weight, _, _ in lightest_forest(len(graph), every_edge))
    assert total == least, f"the tree weighs {total}, and the lightest weighs {least}"
