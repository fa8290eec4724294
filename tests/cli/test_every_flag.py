"""Each flag of each command, on each kind of algorithm, has an effect or is refused by name."""

import json
import re
from dataclasses import dataclass
from typing import Callable

import pytest

# Chang and Roberts. With `--set pause=1` its first step never returns, and with `--set draw=1`
# that step fails and names a coin.
SOURCE = """#include <ringbound/algorithm.hpp>
using namespace ringbound;
struct Mine {
  struct Message { Id id; RINGBOUND_FIELDS(id) };
  Id best;
  RINGBOUND_FIELDS(best)
  void start(Node<Message>& node) {
    while (node.parameter("pause", PAUSE) != 0) {}
    if (node.parameter("draw", 0) != 0) throw std::runtime_error(std::to_string(node.coin(250)));
    if (node.parameter("size", 1) != 0) (void)node.size();
    node.send(Port::right, {best = node.id()});
    START
  }
  void receive(Node<Message>& node, Port, const Message& message) {
    if (message.id == node.id()) node.elect();
    else if (message.id > best) node.send(Port::right, {best = message.id});
  }
  HANDLER
};
RINGBOUND_ALGORITHM(Mine)
"""
KINDS = {
    "asynchronous": {},
    "tick": {"HANDLER": "void tick(Node<Message>&) {}"},
    "wake": {"HANDLER": "void wake(Node<Message>& node) { start(node); }"},
    "coins": {"START": "(void)node.coin(2);"},
}
# The arguments to which a row's own are added. `-n` is left out where a row gives the ring.
ON_ALGORITHMS = {
    "run": "mine.cpp -n 4",
    "adversary": "mine.cpp -n 4",
    "worst": "mine.cpp -n 4 --iterations 2",
    "sweep": "mine.cpp -n 4",
    "verify": "mine.cpp -n 3",
    "prove": "mine.cpp --set size=0 --search-time 60",
    "expect": "mine.cpp -n 3",
    "symmetry": "mine.cpp -n 4",
    "order": "mine.cpp -n 3",
}
ON_TRACES = {
    "replay": "trace.json --algorithm mine.cpp",
    "inspect": "trace.json",
    "view": "trace.json -o page.html",
    "export": "trace.json --to svg",
}
# Their effects have tests of their own, in test_hardship.py and test_pipes.py.
GLOBAL_FLAGS = {"--help", "--json", "--threads", "--time-limit", "--memory-limit"}


@dataclass
class Row:
    arguments: str  # The flag comes first.
    # Judges the JSON report. None: it must differ from the report without the arguments.
    effect: Callable = None
    only: str = ""  # The commands, if not all that have the flag.
    refused: str = ""  # The kinds for which it is a usage error, or "all".
    writes: str = ""  # A file that it must write.
    but: str = ""  # The commands that it is not for.

    @property
    def flag(self):
        return self.arguments.split()[0]

    def is_for(self, command):
        return command in (self.only or command).split() and command not in self.but.split()


def at(*keys):
    def find(report):
        for key in keys[:-1]:
            report = report[key]
        return report == keys[-1]

    return find


def violates(kind):
    return at("violation", "kind", kind)


def holds(report):
    return report["verdict"] == "holds"


ON_GRAPHS = "run worst verify expect symmetry"
ROWS = [
    Row("-n 2", at("n", 2), only="run adversary worst verify expect symmetry order"),
    Row("-n 2", at("rows", 0, "n", 2), only="sweep"),
    Row(
        "--ids 7,9",
        lambda report: sorted(report["ids"]) == [7, 9],
        "run adversary worst verify expect",
    ),
    Row("--ids 7,9,7,9", at("rings", 1), only="symmetry"),
    Row("--ids 7,9,8", at("rings", 1), only="order"),
    Row("--order decreasing", at("ids", [4, 3, 2, 1])),
    Row("--order decreasing --ids 1,2", refused="all"),
    Row("--schedule oldest", lambda report: "rounds" not in report, "run", refused="tick"),
    Row("--schedule random", lambda report: "rounds" not in report, "run", refused="tick"),
    Row("--schedule rounds", at("rounds", 4), only="run worst", refused="wake"),
    Row("--schedule all", lambda report: "rounds" not in report, "worst", refused="tick"),
    Row("--schedule all", at("schedule", "all"), only="verify expect", refused="tick"),
    Row("--schedule rounds", at("schedule", "rounds"), only="verify expect", refused="wake"),
    Row(
        "--channels unordered",
        at("channels", "unordered"),
        only="verify expect prove",
        refused="tick",
    ),
    Row(
        "--channels unordered --trace out.json",
        at("written", "ring", "channels", "unordered"),
        only="run worst",
        refused="tick",
        writes="out.json",
    ),
    Row("--channels unordered --schedule rounds", only="run worst verify expect", refused="all"),
    Row("--unoriented"),
    Row("--reduction none", at("reductions", [])),
    Row("--verbose", lambda report: "engine" in report),
    Row("--engine explicit", at("engine", "explicit")),
    Row("--engine symbolic", at("engine", "symbolic"), refused="tick"),
    Row("--histogram", lambda report: sum(report["messages"]["histogram"].values()) == 2),
    Row("--shard 1/2", at("rings", "covered", 1)),
    Row("--shard 1/2 --ids 1,2", refused="all"),
    Row("--sync", lambda report: "active_rounds" in report, only="adversary", refused="wake"),
    Row("--sync", at("rows", 0, "forced", None), only="sweep"),
    Row("--ranks", lambda report: report["ids"][:3] == [0, 1, 2], but="adversary"),
    Row("--ranks", only="adversary", refused="all"),
    Row("--ranks --ids 1,2", refused="all"),
    Row("--initiators 1", at("initiators", [1]), but="symmetry adversary"),
    Row("--initiators 1", only="symmetry adversary", refused="all"),
    Row("--initiators 9", refused="all"),
    Row("--graph ring", lambda report: "graph" in report, only=ON_GRAPHS),
    Row("--graph ring --ports listed", at("rows", 0, "m", 4), only="sweep"),
    Row("--graph ring", only="prove order adversary", refused="all"),
    Row("--ports listed --graph ring", holds),
    Row("--ports any", refused="all"),
    Row("--weights 5,6,7 --graph ring -n 3 --ports listed", holds),
    Row("--weights 5,6 --graph ring -n 3", refused="all"),
    Row("--root 1 --graph ring --ports listed", holds),
    Row("--root 9 --graph ring", refused="all"),
    Row("--iterations 5", at("iterations", 5)),
    Row("--depth 2", lambda report: report["stopped_by"] == "depth"),
    Row("--budget 1 --trials 2", at("stopped_by", "budget"), only="expect"),
    Row("--budget 1", only="expect", refused="all"),
    Row("--seed 2", only="expect", refused="all"),
    Row("--trials 7", at("trials", 7), only="expect"),
    Row("--trials 7 --schedule all", only="expect", refused="all"),
    Row("--trials 7 --reduction none", only="expect", refused="all"),
    Row("--schedule random --trials 2", at("schedule", "random"), "expect", refused="tick"),
    Row("--schedule random", only="expect", refused="all"),
    Row("--plot out.svg --trials 5", holds, only="expect", writes="out.svg"),
    Row("--budget 1", at("stopped_by", "budget"), but="expect"),
    Row("--trace out.json", holds, writes="out.json", but="prove expect"),
    Row(
        "--trace out.json --winner smallest",
        violates("wrong-winner"),
        "prove expect",
        writes="out.json",
    ),
    Row("--trace-limit 1 --trace out.json --max-messages 1", at("trace", "truncated", True)),
    Row("--search-time 0.000001", at("stopped_by", "unproved")),
    Row("--trace-limit 1M", refused="all"),
    Row("--set never_read=1", lambda report: "never_read" in report["error"]["message"]),
    Row(
        "--step-timeout 0.05 --set pause=1",
        lambda report: "after 0.05 s" in report["error"]["message"],
        only=" ".join(ON_ALGORITHMS),
    ),
    Row(
        "--step-timeout 0.05 --algorithm stuck.cpp",
        lambda report: "after 0.05 s" in report["error"]["message"],
        only="replay",
    ),
    Row("--cost bits", at("cost", "name", "bits")),
    Row("--cost never_counted", refused="all"),
    Row("--learn-min", but="prove"),
    Row("--learn-min --winner largest", violates("wrong-winner"), only="prove"),
    Row("--faults lose=1", at("faults", {"lose": 1}), only="run verify expect"),
    Row("--faults lose=1", at("faults", {"lose": 1}), only="worst sweep", refused="tick"),
    Row("--faults lose=1", only="adversary", refused="all"),
    Row("--faults early=1", refused="all"),
    Row("--capacity 9", at("capacity", 9), refused="tick"),
    Row("--task task.py", violates("at-end"), only="run verify expect worst sweep"),
    Row("--task task.py", only="replay adversary", refused="all"),
    # The pasting takes none of these. test_named_proofs.py has their effects.
    Row("--proof pasting", holds),
    Row("--copies 3", refused="all"),
    Row("--deadline 3", only="adversary", refused="all"),
    Row("--laps 3", refused="all"),
    Row("--inputs 5,6 -n 2", at("inputs", [5, 6]), but="symmetry"),
    Row("--inputs 5,6 -n 3", refused="all"),
    Row("--id-set 7..8", lambda report: sorted(report.get("id_set") or report["ids"]) == [7, 8]),
    Row("--max-id 50 --max-messages M/50", violates("too-many-messages")),
    Row("--everyone decides", violates("undecided"), but="symmetry"),
    Row("--everyone decides --ids 1,2,3", violates("undecided"), only="symmetry"),
    Row("--max-messages 1", violates("too-many-messages")),
    Row(
        "--winner smallest",
        violates("wrong-winner"),
        "run adversary worst sweep verify expect order prove",
    ),
    Row("--winner smallest --ids 1,2,3", violates("wrong-winner"), only="symmetry"),
    Row("--forbid size --set size=1", violates("forbidden")),
    Row(
        "--locate-forbidden --forbid size --set size=1",
        lambda report: "mine.cpp:10: reads the ring's size" in report["error"]["message"],
    ),
    Row("--locate-forbidden", refused="all"),
    Row(
        "--only livelock",
        at("rules", "only", ["livelock"]),
        "run adversary worst sweep verify expect prove",
    ),
    Row("--only asymmetry", at("rules", "only", ["asymmetry"]), only="symmetry"),
    Row("--only dissimilar", at("rules", "only", ["dissimilar"]), only="order"),
    Row("--only property --winner largest", refused="all"),
    Row("--trials 3", lambda report: report["rows"][0]["mean"] > 0, only="sweep"),
    Row("--within 0.1", violates("too-many-messages")),
    Row("--row-time-limit 0.01 --set pause=1", at("stopped_by", "time")),
    Row("--csv out.csv", holds, writes="out.csv"),
    Row("--plot out.svg", holds, writes="out.svg", but="expect"),
    Row("--plot out.png", refused="all"),
    Row("--algorithm hs", violates("illegal-event")),
    Row("--events 1..2"),
    Row("--events 1..2 --at 1", refused="all"),
    Row("--at 1"),
    Row("--at 1 --to dot", only="export", refused="all"),
    Row("--argument 1", refused="all"),  # The trace is of a run, which has none.
    Row("--process 1"),
    Row("--process 1 --at 1", refused="all"),
    Row("--to tikz", lambda report: "tikzpicture" in report["figure"]),
    Row("--output out.txt", holds, writes="out.txt"),
]
COMMANDS = {**ON_ALGORITHMS, **ON_TRACES}
IN_ROUNDS = {"symmetry", "order"}
# A seed shows only in what is drawn, so it has its own test.
SEEDED = {"run", "adversary", "worst", "sweep", "symmetry", "order"}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """One for each kind, so that its file is compiled once."""
    made = {kind: tmp_path_factory.mktemp(kind) for kind in KINDS}
    for kind, folder in made.items():
        text = re.sub("START|HANDLER", lambda word: KINDS[kind].get(word[0], ""), SOURCE)
        (folder / "mine.cpp").write_text(text.replace("PAUSE", "0"))
        (folder / "stuck.cpp").write_text(text.replace("PAUSE", "1"))
    return made


@pytest.fixture(params=KINDS)
def kind(request, cli, folders):
    cli.folder = folders[request.param]
    cli.write("task.py", "def at_end(ring): return False")
    return request.param


def flags_of(cli, command):
    text = cli.run(command, "--help").stdout
    return set(re.findall(r"^ {2,10}(?:-\w, *)?(-[-\w]+)", text, re.MULTILINE)) - GLOBAL_FLAGS


def report_of(cli, command, kind, extra=""):
    arguments = COMMANDS[command]
    if re.search("--ids|--id-set|--inputs|(^| )-n", extra):
        arguments = re.sub(r"-n \d", "", arguments)
    if kind == "tick" and command in ("adversary", "sweep"):
        arguments += " --sync"
    return json.loads(cli.run(command, *arguments.split(), *extra.split(), "--json").stdout)


def is_honoured(cli, row, report, plain):
    if row.writes:
        text = (cli.folder / row.writes).read_text()
        (cli.folder / row.writes).unlink()
        report["written"] = json.loads(text) if row.writes.endswith(".json") else text
    if row.effect:
        return row.effect(report)
    return report["verdict"] != "error" and report != plain


def is_refused(row, report):
    names = ["`wake`", *(word for word in row.arguments.split() if word[0] == "-")]
    error = report.get("error", {})
    return error.get("kind") == "usage" and any(name in error["message"] for name in names)


def test_every_flag_has_a_row(cli):
    for command in re.findall(r"^  (\w+) ", cli.run("--help").stdout, re.MULTILINE):
        tested = {row.flag for row in ROWS if command in COMMANDS and row.is_for(command)}
        tested |= {"--seed"} if command in SEEDED else set()
        # `play` does not end by itself, so test_play.py goes through its flags.
        # test_grade.py does so for `grade`, whose reports are of whole files.
        # test_sequential.py has the one flag of `new`, and test_package.py those of `request`.
        # test_graph_pictures.py has those of `graph`.
        if command not in ("play", "grade", "new", "request", "graph"):
            assert flags_of(cli, command) - tested == set(), command


@pytest.mark.parametrize("command", COMMANDS)
def test_each_flag_is_honoured_or_refused(cli, command, kind):
    if (command, kind) == ("prove", "tick"):
        return  # No proof covers rounds: see test_prove.py.
    if kind == "wake" and command in IN_ROUNDS:
        return  # See test_causes.py.
    if command in ON_TRACES:
        cli.report("run", "mine.cpp", "-n", 4, "--trace", "trace.json")
    plain = report_of(cli, command, kind)
    assert plain["verdict"] == "holds", plain
    flags = flags_of(cli, command)
    ignored = []
    for row in ROWS:
        if row.flag in flags and row.is_for(command):
            report = report_of(cli, command, kind, row.arguments)
            must_refuse = {"all", kind} & set(row.refused.split())
            try:
                fits = (
                    is_refused(row, report) if must_refuse else is_honoured(cli, row, report, plain)
                )
            except (KeyError, FileNotFoundError):
                fits = False
            if not fits:
                ignored.append(f"{row.arguments}: {report}")
    assert not ignored, "\n".join(ignored)


@pytest.mark.parametrize("command", sorted(SEEDED))
def test_the_seed_decides_the_coins(cli, command, kind):
    if kind == "wake" and command in IN_ROUNDS:
        return
    errors = [
        report_of(cli, command, kind, f"--set draw=1 --seed {seed}")["error"]
        for seed in (5, 6, 7, 5)
    ]
    assert errors[0] == errors[3] and not errors[0] == errors[1] == errors[2]


@pytest.mark.parametrize(
    "arguments",
    [
        "run lcr --ids 3,1,2 --seed 2",
        "run lcr -n 3 --order decreasing --seed 2",
        "adversary lcr --ids 3,1,2 --seed 2",
        "adversary lcr -n 4 --sync --seed 2",
        "expect lcr --ids 3,1,2 --trials 3 --seed 2",
        "symmetry lcr -n 4 --seed 2",
        "run lcr -n 3 --step-timeout 2",
        "verify lcr -n 3 --step-timeout 2",
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(cli, arguments):
    *rest, flag, value = arguments.split()
    assert cli.error(*rest, flag, value)["message"].startswith(flag)
    cli.report(*rest)


@pytest.mark.parametrize(
    "arguments",
    [
        "run lcr -n 3",
        "run lcr --ids 3,1,2 --schedule random",
        "run hs --ids 3,1,2 --unoriented",
        "run itai-rodeh --ids 3,1,2",
        "adversary itai-rodeh --ids 3,1,2",
        "expect itai-rodeh --ids 3,1,2 --trials 3",
    ],
)
def test_a_seed_is_taken_where_something_is_drawn(cli, arguments):
    cli.report(*arguments.split(), "--seed", 2)
