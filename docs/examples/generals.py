"""Two generals attack if both want to, and a message has come in each of `--set rounds=` rounds."""
from ringbound import Algorithm


class General(Algorithm):
    async def run(self, node):
        attack = node.input == 1
        for _ in range(node.parameter("rounds", 3)):
            node.send(0, attack=attack)
            arrived = await node.next_round()
            attack = attack and any(message.attack for _, message in arrived)
        node.decide(attack)
