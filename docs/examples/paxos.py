"""Paxos for one value. Every process is an acceptor, and the first `--set proposers=` propose.

A proposer that is turned down tries again with a higher ballot. Run it with --ranks.
"""
from ringbound import Algorithm

NO_BALLOT = -1


class Paxos(Algorithm):
    def start(self, node):
        self.promised = self.voted_in = self.ballot = NO_BALLOT
        self.vote = None
        self.phase = "idle"
        if node.id.value < node.parameter("proposers", node.size):
            self.prepare(node)

    def receive(self, node, port, message):
        if message.kind == "chosen":
            self.phase = "done"
            node.decide(message.value)
        elif message.kind in ("prepare", "accept"):
            self.answer(node, port, message)
        elif message.kind == "refused":
            self.promised = max(self.promised, message.promised)
            if message.ballot == self.ballot and self.phase in ("prepare", "accept"):
                self.prepare(node)
        elif message.ballot == self.ballot and message.request == self.phase:
            self.count_answer(node, message)

    def answer(self, node, port, request):
        if request.ballot < self.promised:
            node.send(port, kind="refused", ballot=request.ballot, promised=self.promised)
            return
        self.promised = request.ballot
        if request.kind == "accept":
            self.voted_in, self.vote = request.ballot, request.value
        node.send(
            port,
            kind="granted",
            request=request.kind,
            ballot=request.ballot,
            voted_in=self.voted_in,
            vote=self.vote,
        )

    def prepare(self, node):
        self.promised = self.ballot = (self.promised // node.size + 1) * node.size + node.id.value
        self.latest = self.voted_in
        self.value = node.input if self.vote is None else self.vote
        self.ask_all(node, "prepare")

    def count_answer(self, node, answer):
        if self.phase == "prepare" and answer.voted_in > self.latest:
            self.latest, self.value = answer.voted_in, answer.vote
        self.granted += 1
        if 2 * self.granted <= node.size:
            return
        if self.phase == "accept":
            self.ask_all(node, "chosen")
            node.decide(self.value)
        elif self.promised > self.ballot:
            self.prepare(node)
        else:
            self.voted_in, self.vote = self.ballot, self.value
            self.ask_all(node, "accept")

    def ask_all(self, node, kind):
        self.phase, self.granted = kind, 1
        for port in node.ports:
            node.send(port, kind=kind, ballot=self.ballot, value=self.value)
