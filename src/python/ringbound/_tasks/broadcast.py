"""The root has the input 1. In the end every process has heard from it, and has output True."""

from typing import Any


def at_end(graph: Any) -> None:
    for position, process in enumerate(graph):
        assert process.output is True, f"process {position} has not output True"
