"""Commands that write each kind of trace, and the faulty algorithms that some of them need."""

import json
from dataclasses import dataclass

from task_files import ONE_MESSAGE, OR, RETRY_PY

HEAD = "from ringbound import LEFT, RIGHT, Algorithm\n\nclass Faulty(Algorithm):\n"
SEND = "    def start(self, node):\n        node.send(RIGHT, id=node.id)\n"
RECEIVE = "    def receive(self, node, port, message):\n"
FILES = {
    "circling.py": HEAD + SEND + RECEIVE + "        node.send(RIGHT, id=message.id)\n",
    "silent.py": HEAD + SEND + RECEIVE + "        pass\n",
    "failing.py": HEAD + SEND + RECEIVE + "        raise ValueError('boom')\n",
    "large_ids.py": HEAD + SEND + RECEIVE + "        node.require(node.id.value <= 3, 'small')\n",
    "dividing.py": HEAD + SEND + RECEIVE + "        1 / (node.id.value - 5)\n",
    "failing_at_once.py": HEAD + SEND + "        1 / 0\n" + RECEIVE + "        pass\n",
    "tossing.py": HEAD + SEND + RECEIVE + "        self.sum = node.coin(2) + node.id.value\n",
    # LCR, but a larger id elects the third process that it reaches.
    "hasty.py": HEAD
    + "    def start(self, node):\n        node.send(RIGHT, id=node.id, hops=1)\n"
    + RECEIVE
    + "        if message.id == node.id or (message.id > node.id and message.hops == 3):\n"
    + "            node.elect()\n        elif message.id > node.id:\n"
    + "            node.send(RIGHT, id=message.id, hops=message.hops + 1)\n",
    "lucky.py": HEAD
    + "    def start(self, node):\n        node.send(RIGHT, luck=node.coin(2))\n"
    + RECEIVE
    + "        if message.luck == 1:\n            node.elect()\n",
    "retry.py": RETRY_PY,
    "or.py": OR,
    "one_message.py": ONE_MESSAGE,
    "ticking.py": HEAD
    + "    def start(self, node):\n        node.alarm(0)\n"
    + "    def tick(self, node):\n        node.alarm(0)\n"
    + RECEIVE
    + "        pass\n",
    "waking.py": HEAD
    + SEND
    + "    def wake(self, node):\n        self.woken = True\n"
    + RECEIVE
    + "        node.require(not hasattr(self, 'woken'), 'a process is woken')\n",
}


@dataclass
class Kind:
    command: str
    written: str = "holds"
    replayed: str = ""  # Where that is another verdict.

    @property
    def algorithm(self):
        """The flags that name the files, which a trace never loads."""
        words = self.command.split()
        task = ["--task", words[words.index("--task") + 1]] if "--task" in words else []
        return (["--algorithm", words[1]] if words[1] in FILES else []) + task

    def write(self, cli, name="trace.json"):
        for file in self.algorithm[1::2]:
            cli.write(file, FILES[file])
        cli.report(*self.command.split(), "--trace", name, verdict=self.written)
        return cli.read_json(name)

    def replay(self, cli, trace, verdict):
        cli.write("edited.json", json.dumps(trace))
        return cli.report("replay", "edited.json", *self.algorithm, verdict=verdict)


KINDS = {
    "run": Kind("run hs --ids 3,7,1,5,2"),
    "one": Kind("run franklin -n 1"),
    "unordered": Kind("run hs -n 6 --channels unordered --schedule random"),
    "coins": Kind("run itai-rodeh -n 4 --schedule random"),
    "learn-min": Kind("run randomized-lcr -n 4 --learn-min --set prefixes=3 --max-messages 99"),
    "rounds": Kind("run time-slice --ids 3,7,2,5"),
    "far-rounds": Kind("run variable-speeds --ids 55,56"),
    "adversary": Kind("adversary peterson -n 7"),
    "sync": Kind("adversary franklin -n 8 --sync"),
    "symmetry": Kind("symmetry lcr -n 4"),
    "order": Kind("order peterson -n 4"),
    "asymmetry": Kind("symmetry itai-rodeh -n 3", "violated"),
    "dissimilar": Kind("order time-slice -n 3", "violated"),
    "dissimilar-coins": Kind("order randomized-lcr -n 5", "violated"),
    "dissimilar-rings": Kind("order time-slice --ids 30,10,20", "violated"),
    "dissimilar-fields": Kind("order variable-speeds -n 3", "violated"),
    "mirror": Kind("symmetry franklin --ids 1,2,1,2"),
    "repeating": Kind("symmetry circling.py -n 2"),
    "copy-breaks-rule": Kind("order large_ids.py -n 3", "violated"),
    "copy-fails": Kind("order dividing.py -n 3", "error", "inconclusive"),
    "symmetry-fails": Kind("symmetry failing.py -n 2", "error", "inconclusive"),
    "adversary-both-ways": Kind("adversary hs -n 4"),
    "adversary-coins": Kind("adversary randomized-lcr -n 4"),
    "sync-truncated": Kind("adversary hs -n 8 --sync --trace-limit 3K", replayed="inconclusive"),
    "lemma-rule": Kind("order lcr -n 4 --max-messages 5", "violated"),
    "two-leaders": Kind("run lelann -n 5 --channels unordered --schedule random", "violated"),
    "no-leader": Kind("run silent.py -n 3", "violated"),
    "missed-quota": Kind("adversary silent.py -n 16", "violated"),
    "wrong-winner": Kind("run lcr -n 3 --winner smallest", "violated"),
    "forbidden": Kind("run hs -n 3 --forbid left", "violated"),
    "woken": Kind("run waking.py -n 6 --schedule random", "violated"),
    "livelock": Kind("run circling.py -n 3", "violated"),
    "livelock-in-rounds": Kind("run circling.py -n 3 --schedule rounds", "violated"),
    "budget": Kind("run hs -n 8 --budget 20", "inconclusive"),
    "saturated": Kind("run variable-speeds --ids 70,71", "inconclusive"),
    "truncated": Kind("adversary hs -n 16 --trace-limit 4K", replayed="inconclusive"),
    "error": Kind("run failing.py -n 3", "error", "inconclusive"),
}

# Those that have version 2.
MODEL_KINDS = {
    "lose": Kind("verify lcr --ids 2,1 --faults lose=1", "violated"),
    "duplicate": Kind("verify peterson --ids 2,1,3 --faults duplicate=1", "violated"),
    "crash": Kind("verify lelann --ids 2,1 --faults crash=1 --only livelock", "violated"),
    "deadlock": Kind("run hs -n 3 --capacity 1", "violated"),
    "anonymous": Kind("run lcr -n 2 --forbid id", "violated"),
    "timeout": Kind("verify retry.py --ids 2,1 --task or.py --faults lose=2", "violated"),
    "early": Kind(
        "verify retry.py -n 1 --task one_message.py --only invariant --faults early=1", "violated"
    ),
    "task": Kind("run retry.py -n 3 --task or.py --inputs 0,1,0"),
}
KINDS.update(MODEL_KINDS)

# One for each way in which an argument can go.
PROOFS = {
    "pasting": Kind("adversary lcr --ids 4,3,2,1"),
    "searched": Kind("adversary hs -n 16"),
    "missed-quota": Kind("adversary silent.py -n 16", "violated"),
    "cloned-leader": Kind("adversary hasty.py --ids 8,7,6,5,4,3,2,1", "violated"),
    "unfinished": Kind("adversary lcr -n 8 --max-messages 12", "violated"),
    "synchronous": Kind("adversary lcr -n 8 --sync"),
    "symmetry": Kind("symmetry lcr --ids 5,9,5,9"),
    "asymmetry": Kind("symmetry itai-rodeh -n 3", "violated"),
    "order": Kind("order lcr --ids 1,5,3,7,2,6,4,8"),
    "statement-1": Kind("order time-slice --ids 30,10,20", "violated"),
    "statement-2": Kind("order time-slice -n 4", "violated"),
    "doubled": Kind("adversary lucky.py -n 2 --forbid id --seed 2", "violated"),
}
