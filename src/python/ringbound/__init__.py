"""Write a leader election for ringbound: subclass Algorithm, and define `async def run`."""

from ._algorithm import Algorithm
from ._id import Id
from ._message import LEFT, RIGHT, Message, Port, opposite
from ._node import Node

__all__ = ["LEFT", "RIGHT", "Algorithm", "Id", "Message", "Node", "Port", "opposite"]
