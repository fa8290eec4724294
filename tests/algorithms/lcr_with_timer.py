"""LCR with a timer that the first message cancels."""

from ringbound import RIGHT, Algorithm


class LcrWithTimer(Algorithm):
    def start(self, node):
        self.largest = node.id
        node.set_timer()
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        node.cancel_timer()
        if message.id > self.largest:
            self.largest = message.id
            node.send(RIGHT, message)
        elif message.id == node.id:
            node.elect()

    def timeout(self, node):
        pass
