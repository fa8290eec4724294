"""`prove` on elections that count their phases, move their ids, or send probes that turn back."""

import pytest
from elections import FRANKLIN, HEAD, NUMBERED_PHASES, OWNER_WINS, PROBES, SEES_ITS_OWN_ID, changed

RECEIVE = "    def receive(self, node, port, m):\n"
ANNOUNCES = [
    ("node.elect()", 'node.elect()\n            node.send(RIGHT, kind="won", id=node.id)'),
    (
        RECEIVE,
        RECEIVE + '        if m.kind == "won":\n'
        "            if m.id != node.id:\n"
        "                node.follow(m.id)\n"
        "                node.send(RIGHT, m)\n"
        "            return\n",
    ),
]
WITH_A_KIND = [("id=self.held", 'kind="id", id=self.held'), ("id=max", 'kind="id", id=max')]
KEYED = [("(self.phase + 1) % 2", "self.phase + 1")]
COUNTS_DOWN = [
    ("phase=self.phase, hops=1", "hops=1 << self.phase"),
    ("m.hops < 2**m.phase", "m.hops > 1"),
    ("m.hops == 2**m.phase", "m.hops == 1"),
    ("phase=m.phase, hops=m.hops + 1", "hops=m.hops - 1"),
]
BOTH_COME_ROUND = [
    ("self.phase, self.replies = 0, 0", "self.phase, self.replies, self.round = 0, 0, 0"),
    ("node.elect()", "self.round += 1\n            self.round == 2 and node.elect()"),
]

CORRECT = {
    "sees its own id": (SEES_ITS_OWN_ID, []),
    "sees its own id, and says so": (SEES_ITS_OWN_ID, WITH_A_KIND + ANNOUNCES),
    "numbered phases": (NUMBERED_PHASES, []),
    "a relay notes the latest phase": (
        NUMBERED_PHASES,
        [
            (
                "not self.active:",
                "not self.active:\n            self.phase = max(self.phase, m.phase)",
            )
        ],
    ),
    "a relay expects each kind in turn": (
        OWNER_WINS,
        [
            ("self.near = node.id, None", "self.near, self.last = node.id, None, 2"),
            (RECEIVE, RECEIVE + "        assert m.kind != self.last\n        self.last = m.kind\n"),
        ],
    ),
    "the phase is a key": (FRANKLIN, KEYED),
    "probes": (PROBES, []),
    "probes, and all stop once told": (
        PROBES,
        [
            *ANNOUNCES,
            (
                "self.phase, self.replies = 0, 0",
                "self.phase, self.replies, self.done = 0, 0, False",
            ),
            ("node.follow(m.id)", "node.follow(m.id); self.done = True"),
            (RECEIVE, RECEIVE + "        if self.done: return\n"),
        ],
    ),
    "probes count down, smallest wins": (PROBES, [*COUNTS_DOWN, ("m.id > ", "m.id < ")]),
    "probes reach one hop more": (PROBES, [("2**m.phase", "m.phase + 1")]),
    "both probes come round": (PROBES, BOTH_COME_ROUND),
    "probes are counted": (
        PROBES,
        [
            ("self.phase, self.replies = 0, 0", "self.phase, self.replies, self.got = 0, 0, 0"),
            (RECEIVE, RECEIVE + "        self.got += 1\n"),
        ],
    ),
}

# Each is right on every ring that the search for a counterexample can try.
WRONG = {
    "a late phase ends early": (
        NUMBERED_PHASES,
        [("len(rivals) == 2", "len(rivals) == 2 or self.phase == 1000")],
        "no-leader",
    ),
    "a late phase is in a set": (
        FRANKLIN,
        [*KEYED, ("node.id > max(rivals)", "node.id > max(rivals) and self.phase not in {40}")],
        "no-leader",
    ),
    "a relay drops a late phase": (
        NUMBERED_PHASES,
        [("not self.active:", "not self.active:\n            if m.phase == 90: return")],
        "no-leader",
    ),
    "the reach stops growing": (
        PROBES,
        [("self.phase + 1,", "min(self.phase + 1, 20),")],
        "livelock",
    ),
    "a probe is lost far away": (
        PROBES,
        [("m.hops < 2**m.phase", "10**6 != m.hops < 2**m.phase")],
        "no-leader",
    ),
}


@pytest.mark.parametrize("form", CORRECT)
def test_it_is_proved(cli, form):
    source, pairs = CORRECT[form]
    cli.report("prove", cli.write("mine.py", HEAD + changed(source, *pairs)))


@pytest.mark.parametrize("form", WRONG)
def test_a_flaw_on_a_huge_ring_is_not_proved_away(cli, form):
    source, pairs, kind = WRONG[form]
    name = cli.write("mine.py", HEAD + changed(source, *pairs))
    report = cli.report("prove", name, "--search-time", 1, verdict="inconclusive")
    assert kind in report["unproved"]
    method = "by probes" if source == PROBES else "shrinking-ring"
    assert "--search-time" not in report["reason"].partition(method)[2].partition("; the ")[0]


def test_the_bound_is_that_of_the_paper(cli):
    # Peterson (1982) counts 2n in each phase, and n in the last.
    name = cli.write("mine.py", HEAD + SEES_ITS_OWN_ID)
    report = cli.report("prove", name, "--winner", "largest")
    assert report["bound"]["formula"] == "2n lg n + n"


def test_hs_is_proved_on_unordered_channels_too(cli):
    report = cli.report("prove", "hs", "--channels", "unordered", "--winner", "largest")
    assert "GrowingInt" in report["why"][-1]
