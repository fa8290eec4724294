"""A leader election: every id travels to the right until it meets a larger one.

    ringbound verify FILE -n 6         is it correct on every ring of 6, under every schedule?
    ringbound adversary FILE -n 256    how many messages can it be forced to send?
"""

from ringbound import LEFT, RIGHT, Algorithm, Node


class Election(Algorithm):
    # Every process runs this program. It is ordinary Python, with `await` wherever it waits.
    async def run(self, node: Node) -> None:
        # Ids can be compared, but are no numbers.
        best = node.id
        # The keywords are the message's fields.
        node.send(RIGHT, kind="candidate", id=node.id)
        while True:
            # What a neighbour sends to its right arrives here from the left.
            message = await node.receive(LEFT)
            if message.kind == "elected":
                # Telling the others is optional, but if one follows the leader, all must.
                node.follow(message.id)
                node.send(RIGHT, message)
                return
            if message.id == node.id:
                # It has been all the way round, so no id is larger.
                node.elect()
                node.send(RIGHT, kind="elected", id=node.id)
                # A process that has returned drops whatever reaches it.
                return
            if message.id > best:
                best = message.id
                node.send(RIGHT, message)
