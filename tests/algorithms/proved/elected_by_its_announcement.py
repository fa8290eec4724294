from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        node.send(RIGHT, kind="vote", id=node.id)

    def receive(self, node, port, m):
        if m.kind == "vote":
            if m.id == node.id:
                node.send(RIGHT, kind="leader", id=node.id)
            elif m.id > node.id:
                node.send(RIGHT, m)
        else:
            node.follow(m.id)
            if m.id != node.id:
                node.send(RIGHT, m)
