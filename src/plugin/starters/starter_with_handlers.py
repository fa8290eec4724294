"""A leader election: every id travels to the right until it meets a larger one.

    ringbound verify FILE -n 6         is it correct on every ring of 6, under every schedule?
    ringbound adversary FILE -n 256    how many messages can it be forced to send?
"""

from ringbound import RIGHT, Algorithm, Message, Node, Port


# Every process is an instance of this class, and its attributes are all that it remembers. They
# may hold ids, integers, booleans, strings, None, enums, dataclasses and the usual containers.
class Election(Algorithm):
    # Runs once, before any message arrives.
    def start(self, node: Node) -> None:
        # Ids can be compared, but are no numbers.
        self.best = node.id
        # The keywords are the message's fields. There is a port LEFT too.
        node.send(RIGHT, kind="candidate", id=node.id)

    # Runs for each message. A handler never waits: it notes what it has to, and returns.
    def receive(self, node: Node, port: Port, message: Message) -> None:
        if message.kind == "candidate":
            if message.id == node.id:
                # It has been all the way round, so no id is larger.
                node.elect()
                node.send(RIGHT, kind="elected", id=node.id)
            elif message.id > self.best:
                self.best = message.id
                node.send(RIGHT, message)
        elif message.id != node.id:
            # Telling the others is optional, but if one follows the leader, all must.
            node.follow(message.id)
            node.send(RIGHT, message)
