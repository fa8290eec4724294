"""The root has the input 1, and outputs "root". Every other process outputs the port that leads to
its parent, and the parents lead to the root."""

from typing import Any


def parent_of(graph: Any, position: int) -> int:
    process = graph[position]
    port = process.output
    is_port = port is not True and port is not False and port in range(len(process.neighbours))
    assert is_port, f"process {position} outputs {port!r}, which is none of its ports"
    return int(process.neighbours[port])


def at_end(graph: Any) -> None:
    rooted = {position for position, process in enumerate(graph) if process.input == 1}
    assert len(rooted) == 1, f"{len(rooted)} processes have the input 1, and a tree has one root"
    for root in rooted:
        assert (
            graph[root].output == "root"
        ), f'process {root} is the root, but has not output "root"'
    for start in range(len(graph)):
        path, at = set(), start
        while at not in rooted:
            assert at not in path, f"the parents of process {start} go round in a cycle"
            path.add(at)
            at = parent_of(graph, at)
        rooted |= path
