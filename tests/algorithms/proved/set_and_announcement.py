from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.seen = {node.id}
        node.send(RIGHT, kind="id", id=node.id)

    def receive(self, node, port, m):
        if m.kind == "leader":
            if m.id != node.id:
                node.follow(m.id)
                node.send(RIGHT, m)
        elif m.id != node.id:
            self.seen.add(m.id)
            node.send(RIGHT, m)
        elif max(self.seen) == node.id:
            node.elect()
            node.send(RIGHT, kind="leader", id=node.id)
