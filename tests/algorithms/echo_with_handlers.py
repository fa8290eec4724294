"""Echo, whose state is its parent and the number of messages that it has had."""

from ringbound import Algorithm


class Echo(Algorithm):
    def start(self, node):
        self.count, self.parent = 0, None
        for port in node.ports if node.input else []:
            node.send(port)

    def receive(self, node, port, message):
        self.count += 1
        if self.count == 1 and not node.input:
            self.parent = port
            for other in node.ports:
                if other != port:
                    node.send(other)
        if self.count == node.degree and not node.input:
            node.send(self.parent)
