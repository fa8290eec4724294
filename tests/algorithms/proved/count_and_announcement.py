from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.n, self.beaten, self.count = node.size, False, 0
        node.send(RIGHT, kind="id", id=node.id)

    def receive(self, node, port, m):
        if m.kind == "done":
            if m.id != node.id:
                node.follow(m.id)
                node.send(RIGHT, m)
            return
        self.count += 1
        self.beaten = self.beaten or m.id > node.id
        if self.count < self.n:
            node.send(RIGHT, m)
        elif not self.beaten:
            node.elect()
            node.send(RIGHT, kind="done", id=node.id)
