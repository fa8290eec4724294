"""Consensus on the least input that is heard, from all but `--set missing=` of the others."""
from ringbound import Algorithm


class LeastInput(Algorithm):
    async def run(self, node):
        for port in node.ports:
            node.send(port, input=node.input)
        least = node.input
        for _ in range(node.degree - node.parameter("missing", 0)):
            _, message = await node.receive_any()
            least = min(least, message.input)
        node.decide(least)
