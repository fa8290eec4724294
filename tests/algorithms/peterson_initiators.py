"""Peterson's election among the initiators, and then a lap that announces the leader."""

from ringbound import RIGHT, Algorithm


class PetersonAmongInitiators(Algorithm):
    def start(self, node):
        self.held = node.id
        self.first = None
        node.send(RIGHT, id=node.id, announces=False)

    def wake(self, node):
        self.held = None
        self.first = None

    def receive(self, node, port, message):
        if message.announces:
            if message.id != node.id:
                node.follow(message.id)
                node.send(RIGHT, id=message.id, announces=True)
        elif self.held is None:
            node.send(RIGHT, id=message.id, announces=False)
        elif self.first is not None:
            self.end_phase(node, message.id)
        elif message.id == self.held:
            node.elect()
            node.send(RIGHT, id=node.id, announces=True)
        else:
            self.first = message.id
            node.send(RIGHT, id=message.id, announces=False)

    def end_phase(self, node, second):
        stays_active = self.first > self.held and self.first > second
        self.held = self.first if stays_active else None
        self.first = None
        if stays_active:
            node.send(RIGHT, id=self.held, announces=False)
