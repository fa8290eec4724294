"""peterson_sequential.py, turned into handlers by hand."""

from ringbound import RIGHT, Algorithm


class Peterson(Algorithm):
    def start(self, node):
        self.held, self.first = node.id, None
        node.send(RIGHT, id=self.held)

    def receive(self, node, port, message):
        if self.held is None:
            node.send(RIGHT, id=message.id)
        elif self.first is None and message.id == self.held:
            node.elect()
        elif self.first is None:
            self.first = message.id
            node.send(RIGHT, id=self.first)
        elif self.first < self.held or self.first < message.id:
            self.held = self.first = None
        else:
            self.held, self.first = self.first, None
            node.send(RIGHT, id=self.held)
