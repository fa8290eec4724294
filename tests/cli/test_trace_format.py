"""The schema, the samples, traces of earlier releases, and what the reader takes and refuses."""

import json
import shlex
import subprocess
from pathlib import Path

import jsonschema
import pytest
from trace_kinds import KINDS

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent.parent / "traces"
SCHEMA = json.loads((SAMPLES / "trace.schema.json").read_text())
READERS = [["replay"], ["inspect"], ["export", "--to", "dot"], ["view", "-o", "page.html"]]


def closed(schema):
    """The schema with no room for keys that it does not describe."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: closed(part) for key, part in schema.items()}
    if schema.get("type") == "object" and "kind" not in schema.get("required", []):
        result.setdefault("additionalProperties", False)
    return result


def minimal():
    return json.loads((HERE / "version_1" / "minimal.json").read_text())


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_trace_satisfies_the_schema_and_replays(cli, kind):
    trace = KINDS[kind].write(cli)
    jsonschema.validate(trace, closed(SCHEMA))
    report = KINDS[kind].replay(cli, trace, KINDS[kind].replayed or KINDS[kind].written)
    assert report["legal"]
    assert report["events"] == len(trace["events"])
    for key in "kind", "event", "processes":
        assert report.get("violation", {}).get(key) == trace.get("violation", {}).get(key)
    assert report.get("loop") == trace.get("loop")
    assert cli.report("inspect", "trace.json")["counts"] == trace["counts"]


def test_the_samples_are_what_their_commands_write(cli):
    lines = (SAMPLES / "README.md").read_text().splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("ringbound ")]
    names = {command[-1] for command in commands}
    assert names == {path.name for path in SAMPLES.glob("*.json")} - {"trace.schema.json"}
    for command in commands:
        cli.run(*command)
        assert (cli.folder / command[-1]).read_text() == (SAMPLES / command[-1]).read_text()


@pytest.mark.parametrize("path", sorted(HERE.glob("version_1/*.json")), ids=lambda path: path.stem)
def test_frozen_traces_of_version_1_still_open(cli, path):
    trace = json.loads(path.read_text())
    jsonschema.validate(trace, SCHEMA)
    assert cli.report("replay", path, verdict=trace.get("verdict", "holds"))["legal"]
    for command, *flags in READERS[1:]:
        cli.report(command, path, *flags)


def with_unknown_keys(text):
    trace = json.loads(text)
    for part in trace, trace["ring"], trace["events"][0], trace["events"][0]["sends"][0]:
        part["note"] = {"events": [1], "state": [{"body": 0.5}]}
    return json.dumps(trace)


RESAVED = {
    "indented": lambda text: json.dumps(json.loads(text), indent="\t"),
    "compact": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True),
    "reversed": lambda text: json.dumps(
        json.loads(text, object_pairs_hook=lambda p: dict(p[::-1]))
    ),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "exponent": lambda text: text.replace('"hops": 1', '"hops": 1e+0'),
    "unknown keys": with_unknown_keys,
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_resaved_trace_reads_the_same(cli, way):
    cli.report("adversary", "hs", "-n", 5, "--learn-min", "--trace", "clean.json")
    text = (cli.folder / "clean.json").read_text()
    assert RESAVED[way](text) != text
    (cli.folder / "resaved.json").write_bytes(RESAVED[way](text).encode())
    views = [["inspect", "--events", ".."], ["inspect", "--at", 30], ["export", "--to", "svg"]]
    for command, *flags in READERS[:3] + views:
        clean, resaved = (cli.run(command, name, *flags) for name in ("clean.json", "resaved.json"))
        assert (resaved.returncode, resaved.stdout) == (0, clean.stdout)


def test_a_trace_may_come_from_a_pipe_with_its_events_first(cli):
    text = json.dumps(minimal(), sort_keys=True)
    with cli.start("replay", "/dev/stdin", "--json", stdin=subprocess.PIPE) as process:
        assert json.loads(process.communicate(text)[0])["verdict"] == "holds"


def changed(**keys):
    return json.dumps({**minimal(), **keys})


def with_event(index, **keys):
    trace = minimal()
    trace["events"][index].update(keys)
    return json.dumps(trace)


REFUSED = {
    "is empty": "",
    "cut off after 200 bytes": changed()[:200],
    "not JSON": "lcr 2 1\n",
    "line 2": changed() + "\n{}",
    "which is a JSON object": "[1]",
    "not a ringbound trace": changed(format="chrome-trace", events=[7]),
    "looks like a report": '{"command": "run", "verdict": "holds"}',
    "version 4": json.dumps({**minimal(), "version": 4, "events": [{}]}, sort_keys=True),
    "nested more than 256": changed()[:-1] + ', "x": ' + "[" * 100_000,
    "256 deep": with_event(0, state="@").replace('"@"', '{"a":' * 300 + "1" + "}" * 300),
    "`events` twice": changed()[:-1] + ', "events": []}',
    "events must be a list": changed(events={}),
    "events[1] must be an object": changed(events=[minimal()["events"][0], 5]),
    "events[1].kind must be one of": with_event(1, kind="jump"),
    "events[2].process must be a whole number": with_event(2, process=-1),
    "events[3].sends[0].port is missing": with_event(3, sends=[{"message": 3}]),
    "event 1 is at process 2": with_event(1, process=2),
    "message 99, which no event sends": with_event(3, message=99),
    "ring.ids must have from 1": changed(ring={"ids": [], "channels": "fifo"}),
    "ring.ids[0] must be": changed(ring={"ids": [2**53, 1], "channels": "fifo"}),
    "open.edge must be": changed(open={"edge": 2, "events": 3}),
    "parameters.a\\x0ab must": changed(algorithm={"name": "lcr", "parameters": {"a\nb": []}}),
    "one class for each": changed(classes=[{"from_round": 0, "of": [0]}]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_in_one_line(cli, cause):
    cli.write("bad.json", REFUSED[cause])
    for command, *flags in READERS:
        result = cli.run(command, "bad.json", *flags)
        assert (result.returncode, result.stdout) == (2, "")
        assert result.stderr.startswith("ringbound: cannot read 'bad.json': ")
        assert cause in result.stderr and result.stderr.count("\n") == 1


INCOHERENT = {
    "not on its way": with_event(4, message=1),
    "message 2 comes next": with_event(2, sends=[{"message": 7, "port": "right", "body": {}}]),
    "open.events refers to event 6": changed(open={"edge": 1, "events": 6}),
    "loop refers to event 5": changed(loop=5),
    "round of event 2": with_event(2, round=1),
}


@pytest.mark.parametrize("cause", INCOHERENT)
def test_events_that_do_not_fit_together_are_not_shown(cli, cause):
    assert cause in cli.error("inspect", cli.write("bad.json", INCOHERENT[cause]))["message"]
    assert cli.violation("replay", "bad.json")["kind"] == "illegal-event"


def test_a_missing_file_and_a_folder_are_named(cli):
    assert "No such file" in cli.error("replay", "absent.json")["message"]
    assert "directory" in cli.error("replay", ".")["message"]


def test_an_unknown_algorithm_is_named_in_one_line(cli):
    file = cli.write("bad.json", changed(algorithm={"name": "lcr\0\nmore"}))
    assert "unknown algorithm 'lcr\\x00\\x0amore'" in cli.error("replay", file)["message"]
