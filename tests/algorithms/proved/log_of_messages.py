from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.history = []
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, m):
        self.history.append((port, m.id))
        if m.id == node.id:
            print(self.history)
            node.elect()
        elif m.id > node.id:
            node.send(RIGHT, m)
