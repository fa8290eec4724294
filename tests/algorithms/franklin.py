from ringbound import LEFT, RIGHT, Algorithm, opposite


class Franklin(Algorithm):
    active = True

    def __init__(self):
        self.waiting = {LEFT: [], RIGHT: []}

    def start(self, node):
        node.send(LEFT, id=node.id)
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if not self.active:
            node.send(opposite(port), message)
        elif message.id == node.id:
            node.elect()
        else:
            self.waiting[port].append(message.id)
            if all(self.waiting.values()):
                self.end_phase(node)

    def end_phase(self, node):
        rivals = [queue.pop(0) for queue in self.waiting.values()]
        self.active = all(node.id > rival for rival in rivals)
        if self.active:
            self.start(node)
            return
        for port, queue in self.waiting.items():
            while queue:
                node.send(opposite(port), id=queue.pop(0))
