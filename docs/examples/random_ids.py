"""Each process draws an id, and only the wave of the largest comes back to where it began."""
from ringbound import Algorithm


class RandomIds(Algorithm):
    def start(self, node):
        self.join(node, node.coin(2**30), parent=None)

    def receive(self, node, port, message):
        if message.wave > self.wave:
            self.join(node, message.wave, parent=port)
        if message.wave == self.wave:
            self.missing -= 1
            if self.missing == 0 and self.parent is None:
                node.elect()
            elif self.missing == 0:
                node.send(self.parent, wave=self.wave)

    def join(self, node, wave, parent):
        self.wave, self.parent, self.missing = wave, parent, node.degree
        for port in node.ports:
            if port != parent:
                node.send(port, wave=wave)
