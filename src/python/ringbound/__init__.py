"""Write a distributed algorithm as a subclass of Algorithm, and ask questions about it.

    report = ringbound.verify(Lcr, n=6, channels="unordered")
    report.check()

There is a function for each command, and its keywords are that command's flags.
"""

from typing import TYPE_CHECKING

from ._algorithm import Algorithm
from ._id import Id
from ._message import LEFT, RIGHT, Message, Port, opposite
from ._node import Node

# `from ringbound import *` is for an algorithm's file, and must not replace `list`.
__all__ = ["LEFT", "RIGHT", "Algorithm", "Id", "Message", "Node", "Port", "opposite"]

if TYPE_CHECKING:
    from ._client.game import Game as Game  # noqa: F401
    from ._client.report import Report as Report  # noqa: F401
    from ._client.trace import Trace as Trace  # noqa: F401
    from ._client.errors import UsageError as UsageError  # noqa: F401
    from ._commands import *  # noqa: F401, F403
else:
    # What asks questions is imported on first use, so that an algorithm's file starts without it.
    from ._client import find as __getattr__, names as __dir__  # noqa: F401
