"""Text that is made of an id or a counter is free if it is only shown, and a read if it is not."""

import json
import os
import random
import subprocess

import pytest
from text_programs import OTHER_HELPERS, PLAIN_HELPERS, file_of, generate
from user_files import PYTHON_LINE, python_file

PROGRAMS_IN_A_FILE = 250
FILES = int(os.environ.get("RINGBOUND_TEXT_PROGRAMS", 2000)) // PROGRAMS_IN_A_FILE
IDS = [7, 42, 1305]

# All processes take the same steps but for their ids. So if a program uses its text and the tool
# has not seen that, the first one's step is taken for the others'.
EACH_IN_TURN = """
class Mine(Talker):
    def start(self, node): node.send(RIGHT, turn=0)
    def receive(self, node, port, message):
        kept = [message.turn]
        PROGRAMS[message.turn](self, node, node.id, kept)
        node.output(kept)
        if message.turn + 1 < len(PROGRAMS): node.send(RIGHT, turn=message.turn + 1)
"""
# The same steps with integers for ids, and nothing of the tool's.
CONCRETE_RUN = f"""
import json, runpy, sys, types
sys.modules["ringbound"] = types.SimpleNamespace(RIGHT=None, Algorithm=object)
names, outputs = runpy.run_path("mine.py"), []
for id in {IDS}:
    node = types.SimpleNamespace(id=id, output=outputs.append)
    node.send = node.require = lambda *_, **__: None
    for turn in range(len(names["PROGRAMS"])):
        names["Mine"]().receive(node, None, types.SimpleNamespace(turn=turn))
json.dump(outputs, open("concrete.json", "w"))
"""
LCR_THAT_SHOWS = """
class Mine(Talker):
    def start(self, node):
        for program in PROGRAMS: program(self, node, %s, [])
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, message):
        if message.id == node.id: node.elect()
        elif message.id > node.id: node.send(RIGHT, message)
"""


def programs(seed, count, share_of_uses):
    chance = random.Random(seed)
    return [generate(chance, f"program_{k}", share_of_uses) for k in range(count)]


@pytest.mark.parametrize("seed", range(FILES))
def test_generated_handlers_give_the_outputs_of_a_concrete_run(cli, seed):
    tried = programs(seed, PROGRAMS_IN_A_FILE, 0.4)
    cli.write("mine.py", file_of(tried, PLAIN_HELPERS + OTHER_HELPERS, EACH_IN_TURN))
    subprocess.run(["python3", "-c", CONCRETE_RUN], cwd=cli.folder, check=True, capture_output=True)
    concrete = cli.read_json("concrete.json")
    expected = [concrete[k :: len(tried)] for k in range(len(tried))]
    assert sum(outputs.count(outputs[0]) < len(IDS) for outputs in expected) > len(tried) / 3

    task = cli.write("task.py", "def at_end(ring): return True\n")
    flags = "--ids", ",".join(map(str, IDS)), "--task", task, "--step-timeout", 100
    cli.report("run", "mine.py", *flags, "--trace", "t.json")
    found = [[None] * len(IDS) for _ in tried]
    for event in cli.read_json("t.json")["events"][len(IDS) :]:
        if output := event.get("output"):
            found[output[0]][event["process"]] = output
    for program, outputs, wanted in zip(tried, found, expected):
        assert outputs == wanted, program.text


def test_generated_handlers_that_only_show_an_id_read_no_value(cli):
    cli.write("mine.py", file_of(programs(0, 250, 0), PLAIN_HELPERS, LCR_THAT_SHOWS % "node.id"))
    cli.report("verify", "mine.py", "-n", 2, "--forbid", "value", "--step-timeout", 100)


def test_generated_handlers_that_only_show_an_open_integer_are_proved(cli):
    cli.write("mine.py", file_of(programs(1, 100, 0), PLAIN_HELPERS, LCR_THAT_SHOWS % "node.size"))
    cli.report("prove", "mine.py", "--step-timeout", 100)


def test_a_counter_that_is_printed_is_left_open(cli):
    source = wrong_result(cli, "helper_named_send.py").read_text()
    source = source.replace('f"hop {m.hops}"', 'print(f"hop {m.hops}") or "hop"')
    cli.report("prove", cli.write("mine.py", source))


def wrong_result(cli, name):
    return cli.root / "tests" / "cli" / "wrong_results" / name


@pytest.mark.parametrize("name", ["helper_named_send.py", "printed_alias.py"])
def test_a_counter_that_is_used_as_text_is_not_left_open(cli, name):
    file = wrong_result(cli, name)
    assert cli.violation("run", file, "-n", 22, "--order", "decreasing")["kind"] == "two-leaders"
    report = json.loads(cli.run("prove", file, "--only", "two-leaders", "--json").stdout)
    assert report["verdict"] in ("violated", "inconclusive")


def test_an_id_that_a_helper_sends_as_text_is_read(cli):
    question = "verify", wrong_result(cli, "id_text_through_a_helper.py"), "-n", 3
    assert cli.violation(*question, "--forbid", "value")["kind"] == "forbidden"
    assert cli.violation(*question)["kind"] == "no-leader"


def test_a_protocol_of_texts_holds_as_one_that_reads_values(cli):
    question = "verify", wrong_result(cli, "correct_text_protocol.py"), "-n", 3
    assert cli.report(*question)["observed"]["value"]


@pytest.mark.parametrize(
    "before, code",
    [
        ("import sys", "print(f'{node.id}', file=sys.stderr); sys.stdout.write(f'{node.id}')"),
        ("import pprint", "pprint.pprint({'at': [node.id, message]})"),
        ("import logging; logging.basicConfig(level=0)", "logging.info(f'{node.id}: %s', message)"),
        ("", "try: [].index(node.id)\nexcept ValueError: pass"),
        ("", "try: assert False, f'{node.id}'\nexcept AssertionError: pass"),
        ("", "print(vars(self), hash(node.id), id(self))"),
        ("import time", "began = time.time(); print(f'{time.time() - began:.2f}')"),
        ("from datetime import datetime", "print(datetime.now().strftime('%H'), node.id)"),
        ("import random, secrets", "print(round(random.random(), 2), secrets.token_hex())"),
    ],
)
def test_other_ways_to_show_are_free(cli, before, code):
    cli.report("verify", python_file(cli, code, before), "-n", 2, "--forbid", "value")


@pytest.mark.parametrize(
    "code", ["assert False, f'at {node.id}'", "raise ValueError('at %d' % node.id)"]
)
def test_the_text_of_an_uncaught_exception_shows_the_id(cli, code):
    error = cli.error("run", python_file(cli, code), "--ids", 41, "--forbid", "value")
    assert error["kind"] == "exception" and "at 41" in error["message"]


def test_a_logger_names_the_users_function(cli):
    before = "import logging; logging.basicConfig(format='%(funcName)s:%(lineno)d %(message)s')"
    file = python_file(cli, "logging.getLogger('a').error(f'at {node.id}')", before)
    assert f"receive:{PYTHON_LINE} at 41" in cli.run("run", file, "--ids", 41).stderr


@pytest.mark.parametrize(
    "code",
    [
        "text = f'{node.id}'; print(text); self.name = '{text}'.format(**locals())",
        "text = f'{node.id}'; print(text); self.name = eval('text')",
        "print(f'{node.id:c}')",
    ],
)
def test_text_that_is_reached_in_other_ways_reads_the_id(cli, code):
    file = python_file(cli, code)
    assert cli.violation("run", file, "-n", 2, "--forbid", "value")["kind"] == "forbidden"


@pytest.mark.parametrize(
    "code",
    ["self.row = [1, 2]; print(random.shuffle(self.row))", "keep(self, f'{random.random()}')"],
)
def test_chance_that_is_not_only_shown_is_refused(cli, code):
    before = "import random; keep = lambda process, text: setattr(process, 'text', text)"
    error = cli.error("run", python_file(cli, code, before), "-n", 2)
    assert f"mine.py:{PYTHON_LINE}: random." in error["message"]
