from ringbound import RIGHT, Algorithm


class ChangRoberts(Algorithm):
    def start(self, node):
        self.pass_on(node, node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif self.best < message.id:
            self.pass_on(node, message.id)

    def pass_on(self, node, candidate):
        self.best = candidate
        node.send(RIGHT, id=candidate)
