from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.best, self.left = node.id, node.size
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, m):
        self.left -= 1
        if m.id > self.best:
            self.best = m.id
        if self.left > 0:
            node.send(RIGHT, id=self.best)
        else:
            node.follow(self.best)
