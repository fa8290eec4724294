"""Each id travels to the right until it meets a larger one. It is correct, but costly."""

from ringbound import LEFT, RIGHT, Algorithm


class Election(Algorithm):
    async def run(self, node):
        node.send(RIGHT, id=node.id)
        while True:
            message = await node.receive(LEFT)
            if message.id == node.id:
                node.elect()
            elif message.id > node.id:
                node.send(RIGHT, message)
