"""What is particular to the site's engine. twin.py compares the rest with the native program."""

import gzip
import json

import pytest
from site_engine import SITE
from twin import differences

HANDLER = """
from ringbound import Algorithm

class Mine(Algorithm):
    def start(self, node):
        {}

    def receive(self, node, port, message):
        pass
"""


def ask_about(engine, statement, *flags):
    files = {"mine.py": HANDLER.format(statement).encode()}
    return engine(["verify", "mine.py", "-n", "2", *flags], files).report


def test_the_first_download_is_at_most_8_megabytes():
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in SITE.iterdir()) <= 8_000_000


@pytest.mark.parametrize(
    "line",
    [
        "adversary hs -n 1024",
        "adversary time-slice -n 64 --sync",
        "run hs -n 70000",
        "run lcr --ids 4294967297,1,9007199254740991,4294967298 --seed 18446744073709551615",
        "verify hs -n 6",
        "verify lcr -n 4 --faults lose=1",
        "verify itai-rodeh -n 3 --depth 12",
        "worst hs -n 5",
        "worst franklin -n 24 --iterations 200",
        "expect itai-rodeh -n 3",
        "expect hs -n 40 --trials 50",
        "prove peterson",
        "symmetry itai-rodeh -n 4",
        "order full-information -n 4",
        "sweep lcr hs -n 4..32",
        "run ghs --graph grid:2x3",
        "verify extinction --graph connected -n 3",
        "adversary humblet --proof complete -n 32",
        "adversary peterson --proof one-way -n 100",
        "adversary flood-set --proof rounds -n 6 --faults stop=3 --set rounds=3",
    ],
)
def test_built_in_algorithms_get_the_native_report(cli, engine, line):
    words = [*line.split(), "--threads", "1"]
    native = json.loads(cli.run(*words, "--json").stdout)
    assert list(differences(native, engine(words).report)) == []


def test_a_difference_is_noticed():
    assert not list(differences({"a": [1.0], "seconds": 1}, {"a": [1 + 1e-13], "seconds": 2}))
    for other in {"a": [1 + 1e-11]}, {"a": [1]}, {"a": []}, {}, {"a": [1.0], "b": 0}:
        assert list(differences({"a": [1.0]}, other))


@pytest.mark.parametrize(
    "statement",
    [
        "import datetime; datetime.datetime.now()",
        "import time; time.time()",
        "import random; random.random()",
        "import uuid; uuid.uuid4()",
        "import secrets; secrets.randbelow(2)",
        "import os; os.urandom(1)",
    ],
)
def test_the_guards_on_the_clock_and_on_chance_are_there(engine, statement):
    error = ask_about(engine, statement)["error"]
    assert error["kind"] == "nondeterministic" and "mine.py:6:" in error["message"]


@pytest.mark.parametrize("module", ["js", "pyodide", "pyodide_js", "_pyodide_core"])
def test_python_has_no_way_to_javascript(engine, module):
    assert "ModuleNotFoundError" in ask_about(engine, f"import {module}")["error"]["message"]


def test_a_question_leaves_nothing_behind_for_the_next(engine):
    ask_about(engine, "import sys; sys.left = open('left', 'w')")
    statement = "import os, sys; assert os.listdir() == ['mine.py'] and not hasattr(sys, 'left')"
    assert ask_about(engine, statement)["violation"]["kind"] == "no-leader"


@pytest.mark.parametrize(
    "statement, place", [("while True: pass", "mine.py:6:"), ("sum(range(10**18))", "mine.py:")]
)
def test_a_handler_that_never_returns_is_an_error(engine, statement, place):
    error = ask_about(engine, statement, "--step-timeout", "0.3")["error"]
    assert error["kind"] == "handler-limit"
    assert f"{place} has not returned after 0.3 s" in error["message"]


@pytest.mark.parametrize("statement", ["self.start(node)", "f = lambda x: list(map(f, [x])); f(0)"])
def test_endless_recursion_fits_the_browsers_stack(engine, statement):
    assert "mine.py:6: RecursionError" in ask_about(engine, statement)["error"]["message"]


def test_a_handler_that_takes_all_memory_is_inconclusive(engine):
    statement = "kept = [bytearray(10**8) for _ in range(10**4)]"
    report = ask_about(engine, statement, "--step-timeout", "60")
    assert (report["verdict"], report["stopped_by"]) == ("inconclusive", "memory")


@pytest.mark.parametrize(
    "line",
    ["run hs -n 16777216", "verify hs -n 9 --engine explicit --reduction none --memory-limit 40M"],
)
def test_a_search_that_fills_the_memory_is_inconclusive(engine, line):
    report = engine(line.split()).report
    assert (report["verdict"], report["stopped_by"]) == ("inconclusive", "memory")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("verify mine.cpp -n 3", "C++ files need a compiler"),
        ("grade mine.py -o feedback", "install ringbound to grade"),
        ("verify hs -n 3 --threads 2", "the browser has one thread"),
        ("verify hs -n 3 --memory-limit 3G", "this browser has 2048 MiB"),
    ],
)
def test_what_the_browser_cannot_do_is_refused(engine, line, cause):
    error = engine(line.split(), {"mine.cpp": b"", "mine.py": b""}).report["error"]
    assert error["kind"] == "usage" and cause in error["message"]
