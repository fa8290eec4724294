from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        self.ids = []
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, m):
        self.ids.append(m.id)
        if m.id != node.id:
            node.send(RIGHT, m)
            return
        print(f"{node.id} has seen {self.ids}, {len(self.ids)} in all")
        node.follow(sorted(self.ids)[-1])
