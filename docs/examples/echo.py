"""Chang's echo: a wave goes out from the root, and a process answers its parent when it has heard
from every other neighbour. It sends 2m messages. Check it with --task spanning-tree."""

from ringbound import Algorithm


class Echo(Algorithm):
    async def run(self, node):
        parent = None
        if node.input != 1:
            parent, _ = await node.receive_any()
        node.output("root" if parent is None else parent)
        others = [port for port in node.ports if port != parent]
        for port in others:
            node.send(port)
        for port in others:
            await node.receive(port)
        if parent is not None:
            node.send(parent)
