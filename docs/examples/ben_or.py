"""Ben-Or's consensus for one stop, with its coin stuck at 0 unless `--set coin=1`.

Channels are FIFO, so the k-th message on a port belongs to the k-th phase, and needs no number.
"""
from ringbound import Algorithm

UNSURE = 2


class BenOr(Algorithm):
    def start(self, node):
        self.queues = [[] for _ in node.ports]
        self.too_late = [0 for _ in node.ports]
        self.proposing = False
        self.vote(node, node.input)

    def receive(self, node, port, message):
        if self.too_late[port] > 0:
            self.too_late[port] -= 1
        else:
            self.queues[port].append(message.value)
        while sum(1 for queue in self.queues if queue) >= max(node.degree - 1, 1):
            self.end_phase(node)

    def end_phase(self, node):
        votes = [self.value]
        for port, queue in enumerate(self.queues):
            if queue:
                votes.append(queue.pop(0))
            else:
                self.too_late[port] += 1

        self.proposing = not self.proposing
        value = min(votes)
        if self.proposing:
            majorities = [bit for bit in (0, 1) if 2 * votes.count(bit) > node.size]
            value = majorities[0] if majorities else UNSURE
        elif value == UNSURE:
            value = node.coin(2) if node.parameter("coin", 0) else 0
        elif votes.count(value) >= 2:
            node.decide(value)
        self.vote(node, value)

    def vote(self, node, value):
        self.value = value
        for port in node.ports:
            node.send(port, value=value)
