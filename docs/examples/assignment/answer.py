"""The model answer: Franklin's election, and then one lap that announces the leader.

Of two neighbouring candidates at most one stays, so there are at most lg n + 1 rounds. Each costs
2 n messages, and the announcement n.
"""

from ringbound import LEFT, RIGHT, Algorithm, opposite


class Election(Algorithm):
    async def run(self, node):
        while True:
            node.send(LEFT, kind="candidate", id=node.id)
            node.send(RIGHT, kind="candidate", id=node.id)
            left = await node.receive(LEFT)
            right = await node.receive(RIGHT)
            if left.id == node.id:
                node.elect()
                node.send(RIGHT, kind="elected", id=node.id)
                return
            if left.id > node.id or right.id > node.id:
                break
        while True:
            port, message = await node.receive_any()
            node.send(opposite(port), message)
            if message.kind == "elected":
                node.follow(message.id)
                return
