from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        node.send(RIGHT, kind="election", ids=(node.id,))

    def receive(self, node, port, m):
        if m.kind == "election":
            if m.ids[0] == node.id:
                node.send(RIGHT, kind="coordinator", leader=max(m.ids), sender=node.id)
            else:
                node.send(RIGHT, kind="election", ids=m.ids + (node.id,))
        else:
            node.follow(m.leader)
            if m.sender != node.id:
                node.send(RIGHT, m)
