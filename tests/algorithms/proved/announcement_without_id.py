from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.best, self.leader = node.id, False
        node.send(RIGHT, kind="vote", id=node.id)

    def receive(self, node, port, m):
        if m.kind == "stop":
            if not self.leader:
                node.follow(self.best)
                node.send(RIGHT, kind="stop")
        elif m.id == node.id:
            self.leader = True
            node.elect()
            node.send(RIGHT, kind="stop")
        elif m.id > node.id:
            self.best = max(self.best, m.id)
            node.send(RIGHT, m)
