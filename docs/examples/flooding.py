"""Flooding: the root tells its neighbours, and each process passes on the first copy that it gets.
It sends 2m - n + 1 messages. Check it with --task broadcast."""

from ringbound import Algorithm


class Flooding(Algorithm):
    async def run(self, node):
        source = None
        if node.input != 1:
            source, _ = await node.receive_any()
        node.output(True)
        for port in node.ports:
            if port != source:
                node.send(port)
