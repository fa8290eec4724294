"""Le Lann's election: each process collects every id, and the largest wins."""

from ringbound import RIGHT, Algorithm


class Collector(Algorithm):
    def start(self, node):
        self.others = []
        node.send(RIGHT, owner=node.id)

    def receive(self, node, port, message):
        if message.owner == node.id:
            if all(other < node.id for other in self.others):
                node.elect()
            return
        self.others.append(message.owner)
        node.send(RIGHT, message)
