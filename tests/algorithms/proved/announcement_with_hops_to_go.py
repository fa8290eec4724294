from ringbound import RIGHT, Algorithm


class Election(Algorithm):
    def start(self, node):
        node.send(RIGHT, kind="probe", id=node.id, hops=0)

    def receive(self, node, port, m):
        if m.kind == "leader":
            node.follow(m.id)
            if m.ttl > 1:
                node.send(RIGHT, kind="leader", id=m.id, ttl=m.ttl - 1)
        elif m.id == node.id:
            node.elect()
            if m.hops > 0:
                node.send(RIGHT, kind="leader", id=node.id, ttl=m.hops)
        elif m.id > node.id:
            node.send(RIGHT, kind="probe", id=m.id, hops=m.hops + 1)
