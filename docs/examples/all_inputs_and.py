"""AND on an anonymous ring: every input visits all the others, or `--set short=` too few."""
from ringbound import RIGHT, Algorithm


class AllInputsAnd(Algorithm):
    def start(self, node):
        self.missing = node.size - 1 - node.parameter("short", 0)
        self.all_ones = node.input == 1
        node.send(RIGHT, input=node.input)

    def receive(self, node, port, message):
        self.all_ones = self.all_ones and message.input == 1
        self.missing -= 1
        if self.missing > 0:
            node.send(RIGHT, message)
        else:
            node.decide(int(self.all_ones))
