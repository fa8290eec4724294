"""The server of `play`, asked as its page asks it."""

import http.client
import json
import random
import re
import signal
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

LCR = """from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif node.id < message.id:
            node.send(RIGHT, id=message.id)
"""
ELECT = "node.elect()"
FILES = {
    "lcr.py": LCR,
    # The winner draws two coins, and fails to take office if both are 1.
    "coins.py": LCR.replace(ELECT, f"node.coin(2) + node.coin(3) == 3 or {ELECT}"),
    "throws.py": LCR.replace(ELECT, f"1 // node.coin(2); {ELECT}"),
    "endless.py": LCR.replace(ELECT, "node.send(RIGHT, id=node.id)"),
    "task.py": "def at_end(ring): return False",
}


def eventually(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Player:
    def __init__(self, server):
        self.server = server
        self.address = urlsplit(server.report["url"])
        self.view = {}
        self.nodes = [0]
        self.ask("view")

    def request(self, name, body=None, headers={}, path=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=60)
        method = "GET" if body is None else "POST"
        connection.request(method, (path or self.address.path) + name, body, headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def post(self, verb, **details):
        node = self.nodes[self.view.get("step", 0)]
        place = {key: self.view[key] for key in ("version", "last", "bookmark") if self.view}
        place["node"] = node
        return self.request("ask", json.dumps({"do": verb, **place, **details}))

    def status(self):
        return json.loads(self.post("status")[1])

    def ask(self, verb, **details):
        status, text = self.post(verb, **details)
        assert status == 200, text
        self.view = json.loads(text)
        self.nodes = self.nodes[: self.view["kept"] + 1] + self.view["nodes"]
        return self.view

    def search(self, name):
        found = eventually(lambda: "work" not in self.status()[name] and self.status()[name])
        assert "failure" not in found
        return found

    def labels(self):
        self.ask("view", labels=True)
        return self.search("labels")

    def trace(self):
        return json.loads(self.trace_text())

    def trace_text(self):
        return json.loads(self.post("trace")[1])["text"]

    @property
    def verdict(self):
        return self.view["closing"].get("verdict")


@pytest.fixture
def play(cli, serve):
    for name, text in FILES.items():
        cli.write(name, text)
    (cli.folder / "examples").symlink_to(cli.root / "docs" / "examples")
    return lambda arguments: Player(serve(arguments))


def replay(cli, player, *arguments):
    cli.write("played.json", player.trace_text())
    return json.loads(cli.run("replay", "played.json", *arguments, "--json").stdout)


def test_only_its_own_page_is_served(play):
    player = play("lcr -n 3")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", player.server.report["url"])
    assert play("lcr -n 3").address.path != player.address.path
    own = f"http://{player.address.netloc}"
    run = json.dumps({"do": "run", "version": 1, "node": 0, "last": 0, "held": []})
    for name, body in ("", None), ("ask", run):
        for path in "/", "/" + "0" * 32 + "/", player.address.path[:-2] + "/":
            assert player.request(name, body, path=path)[0] == 403
        for header in {"Origin": "http://example.org"}, {"Origin": "null"}, {"Host": "example.org"}:
            assert player.request(name, body, header)[0] == 403
    assert player.ask("view")["step"] == 0
    assert player.request("ask", run, {"Origin": own})[0] == 200
    assert player.request("lcr.py")[0] == player.request("../lcr.py")[0] == 404
    with open("/proc/net/tcp") as table:
        ends = {line.split()[1] for line in table if line.split()[3] == "0A"}
    port = f":{player.address.port:04X}"
    assert {end for end in ends if end.endswith(port)} == {"0100007F" + port}


def test_slow_idle_and_malformed_connections_hold_nothing_up(play):
    player = play("lcr -n 3")
    head = f"POST {player.address.path}ask HTTP/1.1\r\nHost: {player.address.netloc}\r\n"
    with ExitStack() as stack:

        def connect(text):
            connection = socket.create_connection(("127.0.0.1", player.address.port), 60)
            stack.enter_context(connection).sendall(text.encode())
            return connection

        def status_of(connection):
            return int(stack.enter_context(connection.makefile()).read().split()[1])

        for _ in range(200):
            connect("")
        slow = connect(head[:20])
        for piece in head[20:], 'Content-Length: 16\r\n\r\n{"do": ', '"status"}':
            assert player.status()["version"] == 1
            slow.sendall(piece.encode())
        assert status_of(slow) == 200
        for text, status in [
            ("\0\r\n\r\n", 400),
            (head + "Long: " + "x" * 70_000, 400),
            (head + "Content-Length: -1\r\n\r\n", 400),
            (head.replace("POST", "PUT") + "\r\n", 405),
            (head + "\r\n", 411),
            (head + "Transfer-Encoding: chunked\r\n\r\n", 411),
            (head + f"Content-Length: {2**60}\r\n\r\n", 413),
        ]:
            assert status_of(connect(text)) == status, text[:200]


def test_bad_requests_are_refused_and_change_nothing(play):
    player = play("lcr --ids 2,1")
    assert player.request("ask", " " * 70_000)[0] == 413
    assert player.request("ask", "{}", {"Content-Encoding": "gzip"})[0] == 411
    for body in "", "[]", '{"do": 1}', "[" * 30_000 + "]" * 30_000:
        assert player.request("ask", body)[0] == 400
    start = player.view["actions"][0]
    for verb, details in [
        ("dance", {}),
        ("view", {"node": 7}),
        ("trace", {"bookmark": [0, 7]}),
        ("take", {"action": {**start, "process": 2}}),
        ("take", {"action": {**start, "kind": "deliver"}}),
        ("take", {"action": {**start, "kind": "crash"}}),
        ("line", {"name": "most"}),
        ("run", {"held": [-1]}),
        ("arrange", {"ids": [2, 2]}),
    ]:
        assert player.post(verb, **details)[0] == 400
    assert player.trace()["events"] == []


@pytest.mark.parametrize(
    "arguments",
    [
        "lcr --ids 4,3,2,1 --channels unordered",
        "hs --ids 1,3,2",
        "lelann --ids 1,3,2 --channels unordered",
        "lcr --ids 3,2,1 --faults lose=1,duplicate=1,crash=1",
        "lcr --ids 3,2,1 --faults duplicate=2 --channels unordered",
        "lcr --ids 3,2,1 --max-messages 5 --channels unordered",
        "lelann --ids 1,3,2 --capacity 1",
        "coins.py --ids 2,1",
        "throws.py --ids 2,1",
    ],
)
def test_labels_agree_with_verify_and_with_what_then_happens(cli, play, arguments):
    player = play(arguments)
    verified = json.loads(cli.run("verify", *arguments.split(), "--json").stdout)
    first = player.labels()["prospect"]
    assert first["can_fail"] == (verified["verdict"] != "holds")
    if not first["can_fail"]:
        messages = verified["messages"]
        assert (first["fewest"], first["most"]) == (messages["min"], messages["max"])
    for name in "most", "fewest":
        player.ask("view", node=0)
        player.labels()
        assert player.ask("line", name=name)["sent"] == first[name] and player.verdict
    if first["can_fail"]:
        player.ask("view", node=0)
        player.labels()
        player.ask("line", name="failing")
        assert player.verdict == verified["verdict"]

    chance = random.Random(17)
    for _ in range(3):
        player.ask("undo", node=0)
        promised = first
        while not player.verdict:
            labels = player.labels()
            assert labels["prospect"] == promised
            actions = [dict(action, message=0) for action in player.view["actions"]]
            labelled = [dict(choice["action"], message=0) for choice in labels["choices"]]
            assert {str(one) for one in actions} == {str(one) for one in labelled}
            choice = chance.choice(labels["choices"])
            promised = choice["prospect"]
            player.ask("take", action=choice["action"], coins=list(map(str, choice["coins"])))
        sent = player.view["sent"]
        assert promised == {"most": sent, "fewest": sent, "can_fail": player.verdict != "holds"}


def test_a_livelock_is_labelled_played_and_replayed(cli, play):
    player = play("endless.py --ids 2,1")
    assert player.labels()["prospect"] == {"most": None, "fewest": None, "can_fail": True}
    assert player.ask("line", name="failing")["closing"]["violation"]["kind"] == "livelock"
    report = replay(cli, player, "--algorithm", "endless.py")
    assert report["legal"] and report["violation"]["kind"] == "livelock"


def test_coins_are_picked_one_by_one(cli, play):
    player = play("coins.py --ids 1")
    (action,) = player.ask("take", action=player.view["actions"][0])["actions"]
    assert player.ask("take", action=action)["sides"] == "2"
    assert player.ask("take", action=action, coins=["1"])["sides"] == "3"
    before = player.nodes[-1]
    player.ask("take", action=action, coins=["1", "2"])
    assert player.verdict == "violated" and player.trace()["events"][-1]["coins"] == [1, 2]
    player.ask("take", node=before, action=action, coins=["1", "1"])
    assert [(one["level"], one["coins"]) for one in player.view["stretches"]] == [
        (0, []),
        (1, [1, 2]),
        (1, [1, 1]),
    ]
    assert replay(cli, player, "--algorithm", "coins.py")["verdict"] == "holds"


def test_the_pasting_proof_by_hand(play):
    player = play("lcr --ids 4,3,2,1")
    # Id 4 crosses edge 0 and id 2 crosses edge 2. Then ids 3 and 4 cross edges 1 and 2.
    assert player.ask("run", held=[1, 3])["step"] == 4 + 2
    view = player.ask("run", held=[3])
    assert (view["step"], view["bound"], player.verdict) == (4 + 6, 3, None)
    assert (player.ask("run", held=[])["sent"], player.verdict) == (10, "holds")
    player.ask("worst")
    assert player.search("worst")["most"] == 4 * 5 // 2
    player.ask("arrange", ids=[1, 2, 3, 4])
    player.ask("undo", node=0)
    assert player.ask("run", held=[])["sent"] == 2 * 4 - 1


def test_a_long_search_shows_progress_and_can_be_cancelled(play):
    player = play("hs -n 64")
    player.ask("view", labels=True)
    eventually(lambda: player.status()["labels"]["work"] > 0)
    assert "labels" not in player.ask("take", action=player.view["actions"][0])
    player.ask("view", labels=True)
    player.server.send_signal(signal.SIGINT)
    assert player.server.wait(30) == -signal.SIGINT
    assert player.server.stdout.read() == player.server.stderr.read() == ""


@pytest.mark.parametrize(
    "source",
    [
        "adversary hs -n 8",
        "run lcr -n 4 --faults duplicate=1,crash=1 --channels unordered --seed 3",
        "run lelann --ids 3,1,4,2 --channels unordered --schedule random",
    ],
)
def test_a_trace_can_be_branched_at_any_step(cli, play, source):
    cli.run(*source.split(), "--trace", "trace.json")
    trace = cli.read_json("trace.json")
    player = play(f"{source.split()[1]} --from trace.json")
    assert player.trace()["events"] == trace["events"] and player.verdict == trace["verdict"]
    for action in player.ask("view", node=player.nodes[2])["actions"]:
        player.ask("take", node=player.nodes[2], action=action)
    player.ask("run", held=[])
    assert len(player.view["stretches"]) > 2
    assert player.trace()["events"][:2] == trace["events"][:2] and replay(cli, player)["legal"]


def test_a_cpp_file_is_reloaded(cli, play):
    source = (cli.root / "docs/examples/retransmitting_lcr.cpp").read_text()
    player = play(cli.write("mine.cpp", source) + " --ids 2,1 --faults lose=1")
    view = player.ask("run", held=[0])
    (loss,) = [action for action in view["actions"] if action["kind"] == "lose"]
    player.ask("take", action=loss)
    events = player.ask("run", held=[])["step"]
    assert "timeout" in [event["kind"] for event in player.trace()["events"]]
    cli.write("mine.cpp", "#error on purpose\n")
    assert "on purpose" in eventually(lambda: player.status().get("load_error"))
    cli.write("mine.cpp", source)
    eventually(lambda: "load_error" not in player.status())
    assert player.ask("view")["news"].endswith(f"{events} of {events}.")
    assert replay(cli, player, "--algorithm", "mine.cpp")["verdict"] == "holds"


def edit(cli, player, text):
    version = player.view["version"]
    cli.write("lcr.py", text)
    eventually(lambda: player.status()["version"] > version)
    return player.ask("view")


def with_two_branches(player):
    player.ask("run", held=[])
    player.ask("take", node=0, action=player.ask("view", node=0)["actions"][-1])
    player.ask("run", held=[])
    player.ask("view", node=player.nodes[9])
    return everything(player)


def everything(player):
    stretches = [dict(stretch, node=0) for stretch in player.view["stretches"]]
    return player.view["step"], player.trace()["events"], stretches


def test_steps_come_back_when_a_typo_is_mended(cli, play):
    player = play("lcr.py --ids 4,3,2,1")
    before = with_two_branches(player)
    for old, new, possible in [
        ("node.id < ", "nod.id < ", 4),  # The first delivery fails.
        ("id=node.id", "id=nod.id", 0),
        ("node.id < message.id", "False", 8),
    ]:
        view = edit(cli, player, LCR.replace(old, new))
        assert view["step"] == possible and f"{possible} of 14. The rest come" in view["news"]
    assert edit(cli, player, LCR)["news"].endswith("14 of 14.")
    assert everything(player) == before


def test_steps_come_back_when_ids_are_swapped_back(play):
    player = play("lcr --ids 4,3,2,1")
    before = with_two_branches(player)
    player.ask("arrange", ids=[1, 3, 2, 4])
    swapped = everything(player)
    assert len(swapped[1]) < 14
    player.ask("arrange", ids=[4, 3, 2, 1])
    assert everything(player) == before

    # A branch that is made meanwhile is kept too, beside the old ones.
    player.ask("arrange", ids=[1, 3, 2, 4])
    assert everything(player) == swapped
    player.ask("take", node=0, action=player.ask("view", node=0)["actions"][1])
    stretches = player.ask("arrange", ids=[4, 3, 2, 1])["stretches"]
    assert [stretch["to"] for stretch in stretches] == [0, 14, 14, 1] and player.view["step"] == 1


def test_a_step_that_fails_is_taken_once_the_file_is_mended(cli, play):
    cli.write("lcr.py", LCR.replace(ELECT, "nod.elect()"))
    player = play("lcr.py --ids 2,1")
    view = player.ask("run", held=[])
    assert (view["step"], player.verdict) == (4, "error")
    assert player.trace()["verdict"] == "error" and len(player.trace()["events"]) == 4
    assert (edit(cli, player, LCR)["step"], player.verdict) == (5, "holds")


def test_flags_reach_the_execution(play):
    player = play(
        "lcr.py -n 6 --order decreasing --unoriented --channels unordered --faults lose=1 "
        "--capacity 3 --task task.py --inputs 0,1,0,1,0,1 --set x=2 --forbid coin"
    )
    trace = player.trace()
    assert trace["ring"].pop("swapped")
    assert trace["ring"] == {
        "ids": [6, 5, 4, 3, 2, 1],
        "channels": "unordered",
        "inputs": [0, 1] * 3,
    }
    assert (trace["faults"], trace["capacity"], trace["task"]) == ({"lose": 1}, 3, "task.py")
    assert (trace["algorithm"]["parameters"], trace["rules"]["forbid"]) == ({"x": 2}, ["coin"])
    rings = [play(f"lcr -n 8 --seed {seed}").view["ring"] for seed in (2, 3, 2)]
    assert rings[0] == rings[2] != rings[1]


def test_what_cannot_be_played_is_refused(cli, play):
    cli.report("run", "lcr", "-n", 3, "--trace", "trace.json")
    cli.report("run", "lcr", "-n", 3, "--schedule", "rounds", "--trace", "rounds.json")
    for arguments, cause in [
        ("lcr", "-n"),
        ("lcr -n 257", "256"),
        ("time-slice -n 3", "rounds"),
        ("lcr --from rounds.json", "rounds"),
        ("lcr --from trace.json --faults lose=1", "--faults"),
        ("lcr --from trace.json --unoriented", "--unoriented"),
        ("lcr --from trace.json --task task.py", "--task"),
        (f"lcr -n 3 --port {play('lcr -n 3').address.port}", "--port"),
    ]:
        assert cause in cli.error("play", "--no-browser", *arguments.split())["message"]


def test_the_address_is_opened_and_a_time_limit_ends_the_server(cli, serve):
    cli.write("browser", '#!/bin/sh\necho "$1" > draft; mv draft opened\n')
    (cli.folder / "browser").chmod(0o755)
    cli.environment["BROWSER"] = "./browser"
    assert cli.report("play", "lcr", "-n", 2, "--no-browser", "--time-limit", 0.2)["url"]
    assert not (cli.folder / "opened").exists()
    server = serve("lcr -n 2", opens_browser=True)
    eventually((cli.folder / "opened").exists)
    argument = (cli.folder / "opened").read_text().strip()
    assert server.report["url"].split("/")[-2] not in argument
    page = Path(argument.removeprefix("file://"))
    assert f'url={server.report["url"]}"' in page.read_text()
    assert page.stat().st_mode & 0o777 == 0o600
    server.kill()
    eventually(lambda: not page.exists())
