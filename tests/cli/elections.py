"""Elections with phases, in the forms in which people write them."""

HEAD = "from ringbound import LEFT, RIGHT, Algorithm, opposite\nclass Mine(Algorithm):\n"

# Its fields keep stale ids, and the winner announces its own id.
PETERSON = """
    def start(self, node):
        self.me, self.held, self.near, self.far, self.mode = node.id, node.id, None, None, "near"
        node.send(RIGHT, kind="id", id=self.held)
    def receive(self, node, port, m):
        if m.kind == "won":
            if m.id != self.me:
                node.follow(m.id)
                node.send(RIGHT, m)
        elif self.mode == "relay":
            node.send(RIGHT, m)
        elif self.mode == "near":
            self.near = m.id
            if self.near == self.held:
                node.elect()
                node.send(RIGHT, kind="won", id=self.me)
            else:
                self.mode = "far"
                node.send(RIGHT, kind="id", id=self.near)
        else:
            self.far = m.id
            if self.near > self.held and self.near > self.far:
                self.held, self.mode = self.near, "near"
                node.send(RIGHT, kind="id", id=self.held)
            else:
                self.mode = "relay"
"""

# The last active process announces the id that it holds, whose owner is the leader.
OWNER_WINS = """
    def start(self, node):
        self.held, self.near = node.id, None
        node.send(RIGHT, kind=1, id=self.held)
    def receive(self, node, port, m):
        if m.kind == 3:
            node.follow(m.id)
        if self.held is None:
            node.send(RIGHT, m)
        elif m.kind == 1:
            self.near = m.id
            node.send(RIGHT, kind=3 if m.id == self.held else 2, id=m.id)
        elif m.kind == 2:
            self.held = self.near if self.near > max(self.held, m.id) else None
            if self.held is not None:
                node.send(RIGHT, kind=1, id=self.held)
"""

# The second message is the larger of two ids.
SENDS_THE_LARGER = """
    def start(self, node):
        self.held, self.near = node.id, None
        node.send(RIGHT, id=self.held)
    def receive(self, node, port, m):
        if self.held is None:
            node.send(RIGHT, m)
        elif self.near is not None:
            self.held = self.near if self.near >= max(self.held, m.id) else None
            self.near = None
            if self.held is not None:
                node.send(RIGHT, id=self.held)
        elif m.id == self.held:
            node.elect()
        else:
            self.near = m.id
            node.send(RIGHT, id=max(self.held, m.id))
"""

# Every process looks for its own id, and early messages are told apart by the phase's parity.
FRANKLIN = """
    def start(self, node):
        self.active, self.won, self.phase, self.got = True, False, 0, {}
        self.offer(node)
    def offer(self, node):
        for port in LEFT, RIGHT:
            node.send(port, kind="id", id=node.id, phase=self.phase)
    def receive(self, node, port, m):
        if m.id == node.id:
            if not self.won:
                self.won = True
                node.elect()
                node.send(opposite(port), kind="won", id=node.id, phase=0)
        elif not self.active:
            if m.kind == "won":
                node.follow(m.id)
            node.send(opposite(port), m)
        else:
            self.got[m.phase, port] = m.id
            if (self.phase, LEFT) in self.got and (self.phase, RIGHT) in self.got:
                self.end_phase(node)
    def end_phase(self, node):
        rivals = self.got.pop((self.phase, LEFT)), self.got.pop((self.phase, RIGHT))
        self.active = node.id > max(rivals)
        self.phase = (self.phase + 1) % 2
        if self.active:
            self.offer(node)
            return
        for (phase, port), id in self.got.items():
            node.send(opposite(port), kind="id", id=id, phase=phase)
        self.got = {}
"""

# Whoever sees its own id wins, though another process may hold that id by then.
SEES_ITS_OWN_ID = """
    def start(self, node):
        self.held, self.near = node.id, None
        node.send(RIGHT, id=self.held)
    def receive(self, node, port, m):
        if m.id == node.id:
            node.elect()
        elif self.held is None:
            node.send(RIGHT, m)
        elif self.near is None:
            self.near = m.id
            node.send(RIGHT, id=max(self.held, m.id))
        else:
            self.held = self.near if self.near >= max(self.held, m.id) else None
            self.near = None
            if self.held is not None:
                node.send(RIGHT, id=self.held)
"""

# Franklin's, in which a message waits for the phase that it names.
NUMBERED_PHASES = """
    def start(self, node):
        self.phase, self.waiting, self.active = 1, [], True
        self.offer(node)
    def offer(self, node):
        for port in LEFT, RIGHT:
            node.send(port, id=node.id, phase=self.phase)
    def receive(self, node, port, m):
        if m.id == node.id:
            node.elect()
        elif not self.active:
            node.send(opposite(port), m)
        else:
            self.waiting.append((port, m))
            rivals = [kept.id for _, kept in self.waiting if kept.phase <= self.phase]
            if len(rivals) == 2:
                self.waiting = [pair for pair in self.waiting if pair[1].phase > self.phase]
                self.end_phase(node, rivals)
    def end_phase(self, node, rivals):
        self.active = node.id > max(rivals)
        self.phase += 1
        if self.active:
            self.offer(node)
            return
        for port, m in self.waiting:
            node.send(opposite(port), m)
"""

# Hirschberg and Sinclair's, with hops that count up.
PROBES = """
    def start(self, node):
        self.phase, self.replies = 0, 0
        self.probe(node)
    def probe(self, node):
        for port in LEFT, RIGHT:
            node.send(port, kind="out", id=node.id, phase=self.phase, hops=1)
    def receive(self, node, port, m):
        if m.kind == "back" and m.id != node.id:
            node.send(opposite(port), m)
        elif m.kind == "back":
            self.replies += 1
            if self.replies == 2:
                self.phase, self.replies = self.phase + 1, 0
                self.probe(node)
        elif m.id == node.id:
            node.elect()
        elif m.id > node.id and m.hops < 2**m.phase:
            node.send(opposite(port), kind="out", id=m.id, phase=m.phase, hops=m.hops + 1)
        elif m.id > node.id and m.hops == 2**m.phase:
            node.send(port, kind="back", id=m.id)
"""


def changed(source, *pairs):
    for old, new in pairs:
        assert old in source
        source = source.replace(old, new)
    return source
