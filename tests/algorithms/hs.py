from dataclasses import dataclass, replace

from ringbound import LEFT, RIGHT, Algorithm, Id, opposite


@dataclass
class Probe:
    id: Id
    phase: int
    hops: int = 1


@dataclass
class Reply:
    id: Id
    phase: int


class Hs(Algorithm):
    def start(self, node):
        self.begin_phase(node, 0)

    def receive(self, node, port, message):
        if isinstance(message, Reply):
            self.receive_reply(node, port, message)
        elif message.id == node.id:
            node.elect()
        elif message.id > node.id:
            if message.hops < 2**message.phase:
                node.send(opposite(port), replace(message, hops=message.hops + 1))
            else:
                node.send(port, Reply(message.id, message.phase))

    def receive_reply(self, node, port, reply):
        if reply.id != node.id:
            node.send(opposite(port), reply)
            return
        self.replies += 1
        if self.replies == 2:
            self.begin_phase(node, reply.phase + 1)

    def begin_phase(self, node, phase):
        self.replies = 0
        for port in (LEFT, RIGHT):
            node.send(port, Probe(node.id, phase))
