from __future__ import annotations

import sys
from typing import Any

from ._node import Node
from ._step import Step


class Algorithm:
    """One process. Define `async def run(self, node)`, or the handlers `start` and `receive`.

    `run` is the process's whole program. It sends, and waits with `await node.receive(port)`. An
    `async def wake(self, node)` takes its place in a process that a message reaches first.

    With handlers, the instance's attributes are its state, and each handler is one atomic step.
    Three more handlers are optional: `wake(self, node)` runs in place of `start` if a message comes
    first, `tick(self, node)` runs when an alarm is due, in the synchronous model, and
    `timeout(self, node)` runs when the timer fires, in the asynchronous one.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # Python does not remember which cell has defined a class. The program need not know.
        if not Step.path:
            from ._client.origins import note_origin

            note_origin(cls, sys._getframe(1))

    def start(self, node: Node) -> None:
        raise NotImplementedError

    def receive(self, node: Node, port: Any, message: Any) -> None:
        raise NotImplementedError
