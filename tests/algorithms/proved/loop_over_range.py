from ringbound import LEFT, RIGHT, Algorithm


class Election(Algorithm):
    async def run(self, node):
        best = last = node.id
        for _ in range(node.size - 1):
            node.send(RIGHT, id=last)
            last = (await node.receive(LEFT)).id
            best = max(best, last)
        node.follow(best)
