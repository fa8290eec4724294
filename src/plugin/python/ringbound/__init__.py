"""Write a leader election for ringbound: subclass Algorithm, and define `start` and `receive`."""

from ._interface import LEFT, RIGHT, Algorithm, Id, Message, Port, opposite
from ._node import Node

__all__ = ["LEFT", "RIGHT", "Algorithm", "Id", "Message", "Node", "Port", "opposite"]
