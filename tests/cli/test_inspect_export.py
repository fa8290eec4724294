"""`inspect` and `export`, against values worked out from the trace's JSON."""

import json
import math
import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from trace_kinds import KINDS

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</script><&amp;"\\N\\input{x}$%#_^~\x1b[2J\x9b\x00\uffff\u00e9\U0001f600'


def causes(trace):
    """Each link (cause, effect, messages) of the causal order."""
    last, sent_at = {}, {}
    for index, event in enumerate(trace["events"]):
        if event["process"] in last:
            yield last[event["process"]], index, 0
        if event["kind"] == "deliver":
            yield sent_at[event["message"]], index, 1
        last[event["process"]] = index
        sent_at.update({send["message"]: index for send in event["sends"]})


def figure(cli, *flags):
    result = cli.run("export", "trace.json", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(SVG + "text")]


def graphviz(dot, output):
    result = subprocess.run(["dot", "-T" + output], input=dot, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_the_summary_of_the_worst_ring_for_lcr(cli):
    cli.report("run", "lcr", "--ids", "5,4,3,2,1", "--trace", "trace.json")
    report = cli.report("inspect", "trace.json")
    assert (report["time"], report["leaders"]) == (5, [0])
    assert report["by_process"] == {"sent": [1, 2, 3, 4, 5], "received": [5, 1, 2, 3, 4]}
    assert report["by_edge"] == {"rightward": [1, 2, 3, 4, 5], "leftward": [0] * 5}


def test_leftward_messages_count_on_the_edge_before_their_sender(cli):
    trace = KINDS["run"].write(cli)
    leftward = [0] * 5
    for event in trace["events"]:
        leftward[event["process"] - 1] += sum(send["port"] == "left" for send in event["sends"])
    assert cli.report("inspect", "trace.json")["by_edge"]["leftward"] == leftward


@pytest.mark.parametrize("kind", ["run", "one", "unordered", "adversary", "rounds", "woken"])
def test_time_and_the_graph_follow_the_causal_order(cli, kind):
    trace = KINDS[kind].write(cli)
    chain = [0] * len(trace["events"])
    for cause, effect, messages in causes(trace):
        chain[effect] = max(chain[effect], chain[cause] + messages)
    assert cli.report("inspect", "trace.json")["time"] == max(chain)
    plain = graphviz(figure(cli, "--to", "dot", "--events", "2..30"), "plain")
    edges = [(int(a), int(b)) for a, b in re.findall(r"^edge (\d+) (\d+)", plain, re.M)]
    assert sorted(edges) == sorted((a, b) for a, b, _ in causes(trace) if a >= 2 and b <= 30)


@pytest.mark.parametrize("kind", ["coins", "rounds", "far-rounds", "woken"])
def test_listed_events_are_those_of_the_trace(cli, kind):
    events = KINDS[kind].write(cli)["events"]
    listed = cli.report("inspect", "trace.json", "--events", "..")["events"]
    assert [event.pop("index") for event in listed] == list(range(len(events)))
    assert [{key: event[key] for key in event.keys() - {"delivered"}} for event in listed] == events


def test_events_are_chosen_by_range_and_process(cli):
    events = KINDS["run"].write(cli)["events"]

    def chosen(*flags):
        return [event["index"] for event in cli.report("inspect", "trace.json", *flags)["events"]]

    assert chosen("--events", "3..5") == [3, 4, 5]
    assert chosen("--events", "..1") == [0, 1]
    assert chosen("--events", "58..999") == chosen("--events", "58..") == [58, 59]
    assert chosen("--events", "7") == [7]
    assert chosen("--events", "0", "--process", 1) == []
    assert chosen("--process", 2) == [i for i, event in enumerate(events) if event["process"] == 2]
    table = cli.run("inspect", "trace.json", "--events", "0").stdout
    assert re.search(r"0 +0 +3 +start +#0 left: hops=1 id=3 kind=probe phase=0", table)


def test_a_long_list_is_whole_and_ends_quietly_in_a_closed_pipe(cli):
    cli.report("run", "lelann", "-n", 60, "--trace", "trace.json")
    assert len(cli.report("inspect", "trace.json", "--events", "..")["events"]) == 60 + 60 * 60
    table = cli.run("inspect", "trace.json", "--events", "..").stdout
    assert table.count("from left") == 60 * 60
    with cli.start("inspect", "trace.json", "--events", "..") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_the_configuration_at_each_step(cli):
    trace = KINDS["adversary"].write(cli)
    states, flying = [None] * 7, {}
    for step, event in enumerate([*trace["events"], None]):
        report = cli.report("inspect", "trace.json", "--at", step)
        assert [process["state"] for process in report["processes"]] == states
        assert {flight["message"]: flight["body"] for flight in report["in_flight"]} == flying
        assert (6 in report["open_edges"]) == (step <= trace["open"]["events"])
        if event:
            states[event["process"]] = event["state"]
            flying.pop(event.get("message"), None)
            flying.update({send["message"]: send["body"] for send in event["sends"]})
    assert report == cli.report("inspect", "trace.json", "--at", "end")
    assert [process.get("decision") for process in report["processes"]].count("leader") == 1


def test_an_alarm_waits_until_its_tick(cli):
    KINDS["rounds"].write(cli)
    report = cli.report("inspect", "trace.json", "--at", 5)
    assert report["round"] == 8
    assert [process.get("alarms") for process in report["processes"]] == [[12], [28], None, [20]]


@pytest.mark.parametrize("kind", ["one", "adversary", "sync", "two-leaders", "budget", "truncated"])
def test_a_figure_has_an_arrow_for_each_message(cli, kind):
    trace = KINDS[kind].write(cli)
    svg = figure(cli, "--to", "svg")
    assert len(list(ElementTree.fromstring(svg).iter(SVG + "polygon"))) == trace["counts"]["sent"]
    assert figure(cli, "--to", "tikz").count("-stealth") == trace["counts"]["sent"]
    assert {f"id {id}" for id in trace["ring"]["ids"]} <= set(texts(svg))
    assert "nan" not in svg and "inf" not in svg
    ring = texts(figure(cli, "--to", "svg", "--at", "end"))
    assert set(map(str, trace["ring"]["ids"])) <= set(ring)
    for labels in texts(svg), ring:
        assert ("two-leaders" in " ".join(labels)) == (kind == "two-leaders")


def test_no_message_passes_an_edge_while_it_is_open(cli):
    KINDS["adversary"].write(cli)
    lines = {}
    for line in ElementTree.fromstring(figure(cli, "--to", "svg")).iter(SVG + "polyline"):
        points = [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        lines.setdefault(line.get("stroke"), []).append(points)
    assert len(lines["#e4e7ec"]) == 7
    for (_, wall_y), (wall_end, _) in lines["#e4e7ec"]:
        for points in lines["#0072b2"]:
            for (x0, y0), (x1, y1) in zip(points, points[1:]):
                if y0 < wall_y <= y1:
                    assert x0 + (x1 - x0) * (wall_y - y0) / (y1 - y0) >= wall_end


@pytest.fixture
def hostile(cli):
    trace = KINDS["two-leaders"].write(cli)
    trace["algorithm"]["name"] = trace["violation"]["message"] = trace["stopped_by"] = HOSTILE
    for event in trace["events"]:
        event["state"] = {HOSTILE: HOSTILE}
        for send in event["sends"]:
            send["body"] = {"text": HOSTILE}
    cli.write("trace.json", json.dumps(trace))


def test_text_cannot_drive_the_terminal(cli, hostile):
    views = [[], ["--events", ".."], ["--at", 9]]
    commands = [["inspect", *flags] for flags in views]
    for command, *flags in commands + [["replay"], ["replay", "--algorithm", "lelann"]]:
        result = cli.run(command, "trace.json", *flags)
        shown = result.stdout + result.stderr
        assert "</script>" in shown and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", shown)


@pytest.mark.parametrize("flags", [[], ["--at", "end"]])
def test_text_stays_text_in_figures(cli, hostile, flags):
    start = HOSTILE[: HOSTILE.index("\x1b")]
    assert any(text.startswith(start) for text in texts(figure(cli, "--to", "svg", *flags)))
    tikz = figure(cli, "--to", "tikz", *flags)
    assert tikz.isascii()
    for label in re.findall(r"^\\node\[.*?\] at \(.*?\) \{(.*)\};$", tikz, re.M):
        bare = re.sub(r"\{\\ttfamily\\char\d+\}|\{\}|^\\bfseries ", "", label)
        assert not re.search(r"[\\{}$&#^_~%\x00-\x1f]", bare)
    assert r"{\ttfamily\char92}input{\ttfamily\char123}x" in tikz


def test_text_stays_text_in_the_graph(cli, hostile):
    drawn = texts(graphviz(figure(cli, "--to", "dot"), "svg"))
    assert any(text.startswith(HOSTILE[: HOSTILE.index("\x1b")]) for text in drawn)


def test_a_file_gets_the_format_of_its_ending(cli):
    KINDS["run"].write(cli)
    for name, form in ("a.svg", "svg"), ("a.tex", "tikz"), ("a.dot", "dot"):
        cli.report("export", "trace.json", "-o", name)
        assert (cli.folder / name).read_text() == figure(cli, "--to", form)
    assert cli.report("export", "trace.json", "--to", "dot")["figure"].startswith("digraph")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("inspect --at 61", "only 60 events"),
        ("inspect --events 60..", "has 60 events"),
        ("inspect --events 5..3", "from 5 to"),
        ("inspect --process 5", "from 0 to 4"),
        ("inspect --at 1 --events 1", "does not go with"),
        ("inspect --at 1 --process 1", "does not go with"),
        ("export", "--to svg"),
        ("export --to dot --at 1", "--to svg"),
        ("export --to svg -o trace.json", "overwrite the trace"),
        ("export -o absent/a.svg", "cannot write"),
    ],
)
def test_a_slip_is_named(cli, arguments, cause):
    trace = KINDS["run"].write(cli)
    command, *flags = arguments.split()
    assert cause in cli.error(command, "trace.json", *flags)["message"]
    assert cli.read_json("trace.json") == trace


def test_too_much_for_a_figure_is_refused_and_a_part_is_drawn(cli):
    cli.report("run", "lcr", "-n", 1100, "--trace", "trace.json")
    cli.write("kept.svg", "before")
    assert "--events FROM..TO" in cli.error("export", "trace.json", "-o", "kept.svg")["message"]
    assert "1,024" in cli.error("export", "trace.json", "--to", "svg", "--at", 1)["message"]
    assert (cli.folder / "kept.svg").read_text() == "before"
    lanes = [
        text for text in texts(figure(cli, "--to", "svg", "--events", "0..4")) if text[0] == "p"
    ]
    assert lanes == [f"p{position}" for position in range(6)]


def size_of(svg):
    root = ElementTree.fromstring(svg)
    return float(root.get("width")), float(root.get("height"))


def test_a_figure_fits_a_slide_and_has_the_labels_of_the_page(cli):
    cli.report("adversary", "hs", "-n", 8, "--trace", "trace.json")
    for flags in [], ["--events", "0..30"], ["--at", 40]:
        svg = figure(cli, "--to", "svg", *flags)
        width, height = size_of(svg)
        assert width <= 960 and height <= 540
        assert width >= 0.7 * float(ElementTree.fromstring(svg).get("viewBox").split()[2])
        assert ("probe 8 h=1 p=0" if flags else "6") in texts(svg)


@pytest.mark.parametrize("size, flags", [(8, []), (20, []), (8, ["--at", 20]), (20, ["--at", 40])])
def test_a_figure_shows_the_kinds_of_messages_with_or_without_labels(cli, size, flags):
    cli.report("run", "hs", "-n", size, "--trace", "trace.json")
    root = ElementTree.fromstring(figure(cli, "--to", "svg", *flags))
    labels = [(label.text, label.get("fill")) for label in root.iter(SVG + "text")]
    key = {colour: text for text, colour in labels if text in ("probe", "reply")}
    assert sorted(key.values()) == ["probe", "reply"]
    shown = Counter()
    if not flags:
        sends = [send for event in cli.read_json("trace.json")["events"] for send in event["sends"]]
        bodies = [send["body"] for send in sends]
        shown.update(key.get(head.get("fill")) for head in root.iter(SVG + "polygon"))
    else:
        bodies = [one["body"] for one in cli.report("inspect", "trace.json", *flags)["in_flight"]]
        for text, colour in labels:
            if colour in key and text != key[colour]:
                shown[key[colour]] += int(text) if size > 16 else text.startswith(key[colour])
    assert shown == Counter(body["kind"] for body in bodies)


def test_no_message_is_written_across_a_process(cli):
    cli.report("adversary", "hs", "-n", 8, "--trace", "trace.json")
    for step in range(10, 90, 10):
        root = ElementTree.fromstring(figure(cli, "--to", "svg", "--at", step))
        discs = [
            [float(c.get(key)) for key in ("cx", "cy", "r")] for c in root.iter(SVG + "circle")
        ]
        for label in root.iter(SVG + "text"):
            if label.text.startswith(("probe", "reply")):
                # The letters of 12-pixel Helvetica are about 6 wide.
                x, y, half = float(label.get("x")), float(label.get("y")) - 4, 3 * len(label.text)
                for cx, cy, radius in discs:
                    assert math.hypot(max(abs(x - cx) - half, 0), y - cy) > radius


def test_a_huge_figure_is_scaled_for_svg_and_refused_for_tikz(cli):
    cli.report("run", "lcr", "-n", 1024, "--trace", "trace.json")
    flags = ["--events", "0..4999"]
    assert max(size_of(figure(cli, "--to", "svg", *flags))) <= 4096
    assert "pdfLaTeX" in cli.error("export", "trace.json", "--to", "tikz", *flags)["message"]
