"""LCR for a ring with no common left and right: the best id so far goes on by the opposite port."""

from ringbound import RIGHT, Algorithm, opposite


class LcrAcross(Algorithm):
    def start(self, node):
        self.best = node.id
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif message.id > self.best:
            self.best = message.id
            node.send(opposite(port), message)
