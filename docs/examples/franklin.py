"""Franklin's election: a process stays active while its id beats the nearest active two."""

from ringbound import LEFT, RIGHT, Algorithm, opposite


class Franklin(Algorithm):
    async def run(self, node):
        while True:
            node.send(LEFT, id=node.id)
            node.send(RIGHT, id=node.id)
            left = await node.receive(LEFT)
            right = await node.receive(RIGHT)
            if left.id == node.id:
                node.elect()
                return
            if left.id > node.id or right.id > node.id:
                break
        while True:
            port, message = await node.receive_any()
            node.send(opposite(port), message)
