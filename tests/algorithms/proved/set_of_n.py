from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.seen = {node.id}
        if node.size == 1:
            node.elect()
        else:
            node.send(RIGHT, id=node.id)

    def receive(self, node, port, m):
        self.seen.add(m.id)
        if len(self.seen) == node.size:
            node.follow(max(self.seen))
        else:
            node.send(RIGHT, m)
