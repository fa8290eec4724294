from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.candidate, self.ids = True, {node.id}
        node.send(RIGHT, id=node.id)

    def wake(self, node):
        self.candidate = False
        node.lose()

    def receive(self, node, port, m):
        if not self.candidate:
            node.send(RIGHT, m)
        elif m.id != node.id:
            self.ids.add(m.id)
            node.send(RIGHT, m)
        elif node.id == min(self.ids):
            node.elect()
        else:
            node.lose()
