from ringbound import LEFT, Algorithm


class Election(Algorithm):
    def __init__(self):
        self.seen = set()

    def start(self, node):
        self.seen.add(node.id)
        node.send(LEFT, id=node.id)

    def receive(self, node, port, m):
        if m.id in self.seen:
            if min(self.seen) == node.id:
                node.elect()
            else:
                node.follow(min(self.seen))
        else:
            self.seen |= {m.id}
            node.send(LEFT, m)
