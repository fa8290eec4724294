"""Chang and Roberts's election among the initiators, with every message sent to the left."""

from ringbound import LEFT, Algorithm


class LeftwardsAmongInitiators(Algorithm):
    def start(self, node):
        self.relays = False
        node.send(LEFT, id=node.id)

    def wake(self, node):
        self.relays = True

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif self.relays or node.id < message.id:
            node.send(LEFT, id=message.id)
