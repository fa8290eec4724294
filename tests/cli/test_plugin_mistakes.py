"""Every mistake in a user's file gives exit code 2, and says where it is."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from user_files import CPP_LINE, PYTHON_LINE, cpp_file, not_under_sanitizers, python_file

# AddressSanitizer loses track of the stack when a signal's handler leaves a user's code.
pytestmark = not_under_sanitizers

MISTAKES = Path(__file__).parent.parent / "algorithms" / "mistakes.cpp"
# The three starts are events 0 to 2; then process 1 gets the first message.
RING = ("--ids", "3,1,2")
FIRST_DELIVERY = {"process": 1, "event": 3}


def mistake(cli, label):
    """The arguments that pick this mistake of mistakes.cpp, and its line."""
    shutil.copy(MISTAKES, cli.folder)
    for number, line in enumerate(MISTAKES.read_text().splitlines(), 1):
        if line.endswith(f"  // {label}"):
            return ("mistakes.cpp", "--set", "mistake=" + re.search(r"\d+", line)[0]), number
    raise KeyError(label)


def place_of(label, line):
    """A g++ later than 12 may let the failed checks of several lines share one call."""
    if label == "index" and int(subprocess.getoutput("c++ -dumpversion").split(".")[0]) > 12:
        return "mistakes.cpp:"
    return f"mistakes.cpp:{line}: "


def timeout_for(words):
    return "--step-timeout", 0.2 if "--step-timeout" in words else 60


def check_failed_step(cli, arguments, kind, place, words):
    error = cli.error("run", *arguments, *RING, *timeout_for(words), "--trace", "t.json")
    assert error["kind"] == kind
    assert error.items() >= FIRST_DELIVERY.items()
    assert place in error["message"] and words in error["message"]
    trace = cli.read_json("t.json")
    assert [event["kind"] for event in trace["events"]] == ["start"] * 3
    assert trace["error"] == error


CPP_FAULTS = pytest.mark.parametrize(
    "label, kind, words",
    [
        ("throw", "exception", "std::runtime_error: my own words"),
        ("at", "exception", "std::out_of_range"),
        ("throw-int", "exception", "of type int"),
        ("null", "crash", "Segmentation fault"),
        ("abort", "crash", "Aborted"),
        ("assert", "crash", "Aborted"),
        ("index", "crash", "check of an index"),
        ("exit", "crash", "exit(0)"),
        ("_exit", "crash", "exit(0)"),
        ("loop", "handler-limit", "--step-timeout"),
        ("allocating-loop", "handler-limit", "--step-timeout"),
        ("sleep", "handler-limit", "--step-timeout"),
        ("sends", "handler-limit", "sends more than"),
        ("cout", "handler-limit", "prints more than 1 MiB"),
        ("printf", "handler-limit", "prints more than 1 MiB"),
        ("port", "exception", "neither left nor right"),
        ("coin", "exception", "coin(0)"),
        ("unset", "exception", "unset id"),
    ],
)


@CPP_FAULTS
def test_a_cpp_handler_fails(cli, label, kind, words):
    arguments, line = mistake(cli, label)
    check_failed_step(cli, arguments, kind, place_of(label, line), words)


@CPP_FAULTS
def test_a_cpp_handler_fails_late_in_a_long_run(cli, label, kind, words):
    """By then steps are no longer repeated, and take a faster way through the guard."""
    arguments, line = mistake(cli, label)
    late = ("--set", "after=150", "-n", 200, "--order", "decreasing")
    error = cli.error("run", *arguments, *late, *timeout_for(words))
    assert error["kind"] == kind and error["event"] > 10_000
    assert place_of(label, line) in error["message"] and words in error["message"]


@pytest.mark.parametrize(
    "label, kind, words",
    [("recursion", "crash", "recursion"), ("empty-loop", "handler-limit", "--step-timeout")],
)
def test_a_cpp_step_fails_at_no_one_line(cli, label, kind, words):
    check_failed_step(cli, mistake(cli, label)[0], kind, "mistakes.cpp:", words)


@pytest.mark.parametrize(
    "code, kind, words",
    [
        ("raise ValueError('my own words')", "exception", "ValueError: my own words"),
        ("self.missing", "exception", "'missing'"),
        ("message.hops", "exception", "no field 'hops'; its fields: id"),
        ("self.receive(node, port, message)", "exception", "RecursionError"),
        ("input()", "exception", "EOFError"),
        ("exit(0)", "crash", "exit(0)"),
        ("while True: pass", "handler-limit", "--step-timeout"),
        ("time.sleep(100)", "handler-limit", "--step-timeout"),
        ("while True: node.send(RIGHT)", "handler-limit", "sends more than"),
        ("while True: print('on and on' * 9)", "handler-limit", "prints more than 1 MiB"),
        ("node.send('right', id=node.id)", "exception", "'right' is no port"),
        ("node.send(RIGHT, node.id)", "exception", "as keywords"),
        ("node.send(RIGHT, share=0.5)", "exception", "message.share cannot be stored"),
        ("node.coin(0)", "exception", "coin(0)"),
        ("node.round", "exception", "synchronous"),
        ("node.follow(None)", "exception", "an id is needed"),
        ("node.id + 1", "exception", "an id is no number"),
        ("int(node.id)", "exception", "an id is no number"),
        ("node.id == 1", "exception", "an id is no number"),
        ("0 < node.id", "exception", "only with another id, not with 0"),
        ("max(node.id, None)", "exception", "only with another id, not with None"),
        ("Id(3)", "exception", "cannot be made"),
    ],
)
def test_a_python_handler_fails(cli, code, kind, words):
    file = python_file(cli, code, before="import time")
    check_failed_step(cli, [file], kind, f"mine.py:{PYTHON_LINE}: ", words)


@pytest.mark.parametrize(
    "code, kind, words",
    [
        ("os._exit(0)", "crash", "exited with code 0"),
        ("os.abort()", "crash", "Aborted"),
        ("self.later = [lambda: 1]", "exception", "self.later cannot be stored"),
        ("self.node = node", "exception", "self.node cannot be stored"),
        ("self.loop = []; self.loop.append(self.loop)", "exception", "holds itself"),
        ("try: node.coin(0)\nexcept: pass", "exception", "coin(0)"),
    ],
)
def test_a_python_step_fails_at_no_one_line(cli, code, kind, words):
    check_failed_step(cli, [python_file(cli, code, before="import os")], kind, "mine.py", words)


@pytest.mark.parametrize("command", ["run", "verify", "adversary"])
@pytest.mark.parametrize("label", ["random", "clock", "seeded-by-time"])
def test_a_cpp_handler_is_no_function(cli, command, label):
    arguments, _ = mistake(cli, label)
    assert cli.error(command, *arguments, "-n", 4)["kind"] == "nondeterministic"


@pytest.mark.parametrize("command", ["run", "verify"])
@pytest.mark.parametrize(
    "before, code",
    [
        ("steps = []", "steps.append(0); self.note = len(steps)"),
        ("import random", "self.note = random.random() < 0.5"),
        ("from time import time", "self.note = int(time()) % 2"),
        ("seen = set()", "seen.add(message.id); self.note = max(seen)"),
        ("over = set()", "over.add(message.id == node.id); self.note = True in over"),
    ],
)
def test_a_python_handler_is_no_function(cli, command, before, code):
    error = cli.error(command, python_file(cli, code, before), "-n", 4)
    assert error["kind"] == "nondeterministic" and "mine.py" in error["message"]


def test_a_global_that_one_step_writes_and_another_reads(cli):
    file = cpp_file(
        cli,
        "over |= message.id == node.id(); note = over;",
        before="bool over;",
        fields="bool note; RINGBOUND_FIELDS(best, note)",
    )
    assert cli.error("verify", file, "-n", 4)["kind"] == "nondeterministic"


def test_a_large_ring_does_not_use_up_the_repeats_on_its_starts(cli):
    arguments, _ = mistake(cli, "random")
    error = cli.error("run", *arguments, "-n", 5000, "--order", "increasing")
    assert error["kind"] == "nondeterministic"


def test_a_warning_that_is_printed_once_is_no_fault(cli):
    cli.report("run", python_file(cli, "warnings.warn('old')", "import warnings"), "-n", 3)


def test_processes_that_number_themselves(cli):
    file = cpp_file(cli, before="int made;", fields="int me = made++; RINGBOUND_FIELDS(best, me)")
    assert cli.error("run", file, "-n", 4)["kind"] == "nondeterministic"


def test_syntax_errors(cli):
    error = cli.error("run", cpp_file(cli, "int = 3;"), "-n", 3)
    assert error["kind"] == "compile" and f"\nmine.cpp:{CPP_LINE}:" in error["message"]
    error = cli.error("run", python_file(cli, "if = 3"), "-n", 3)
    assert error["kind"] == "compile" and f"mine.py:{PYTHON_LINE}: Syntax" in error["message"]


HEAD = "from ringbound import Algorithm\n"
START = "    def start(self, node): pass\n"
RECEIVE = "    def receive(self, node, port, message): pass\n"


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "one subclass of Algorithm, but has none"),
        (HEAD + "class A(Algorithm): pass\nclass B(Algorithm): pass\n", "but has A and B"),
        (HEAD + "class A(Algorithm):\n" + START, "needs `def receive(self, node, port, message)`"),
        (HEAD + "class A(Algorithm):\n" + START + RECEIVE.replace("pass", "yield"), "cannot wait"),
        (HEAD + "class A(Algorithm):\n" + START + RECEIVE.replace("port, ", ""), "positional"),
        ("import no_such_module\n", "mine.py:1: ModuleNotFoundError"),
        ("exit(0)\n", "mine.py:1: calls exit(0)"),
    ],
)
def test_a_python_file_holds_no_algorithm(cli, text, words):
    text = text.replace("node): pass", "node): import ringbound; node.send(ringbound.LEFT)")
    assert words in cli.error("run", cli.write("mine.py", text), "-n", 3)["message"]


def test_a_cpp_file_holds_no_algorithm(cli):
    assert "RINGBOUND_ALGORITHM" in cli.error("run", cli.write("a.cpp", ""), "-n", 3)["message"]
    error = cli.error("run", cpp_file(cli, "helper(1);", "void helper(int);"), "-n", 3)
    assert error["kind"] == "compile" and "helper(int) is used but not" in error["message"]


def test_files_that_cannot_be_read(cli):
    assert cli.error("run", "missing.py", "-n", 3)["kind"] == "file"
    assert cli.error("run", cli.write("mine.java", ""), "-n", 3)["kind"] == "usage"


@pytest.mark.parametrize(
    "initialiser, kind",
    [
        ("(std::abort(), 0)", "crash"),
        ("[] { for (;;) std::fflush(stdout); return 0; }()", "handler-limit"),
    ],
)
def test_a_static_initialiser_fails(cli, initialiser, kind):
    file = cpp_file(cli, before=f"int early = {initialiser};")
    error = cli.error("run", file, "-n", 3, "--step-timeout", 0.2)
    # A loop is stopped at any instruction, and some of an initialiser's belong to the last line.
    place = "mine.cpp:3: " if kind == "crash" else "mine.cpp:"
    assert error["kind"] == kind and place in error["message"]


def test_statics_are_made_once_and_their_destructors_change_nothing(cli):
    before = "struct Odd { int made = 0; Odd() { ++made; } ~Odd() { std::abort(); } } odd;"
    cli.report("run", cpp_file(cli, 'node.require(odd.made == 1, "made");', before), "-n", 3)


@pytest.mark.parametrize("label, kind", [("killed", "crash"), ("deaf", "handler-limit")])
def test_the_supervisor_reports_a_wreck(cli, label, kind):
    arguments, _ = mistake(cli, label)
    error = cli.error("run", *arguments, *RING, "--step-timeout", 0.2)
    assert error["kind"] == kind and error["message"].startswith("mistakes.cpp: ")


def test_a_sweep_goes_on_after_a_crash(cli):
    crashing = cpp_file(cli, "std::abort();"), python_file(cli, "os._exit(0)", "import os")
    good = MISTAKES.with_name("lcr.cpp")
    result = cli.run("sweep", *crashing, good, "-n", "16..16")
    assert result.returncode == 2
    assert "mine.cpp:12" in result.stdout + result.stderr
    assert str(16 * 17 // 2) in result.stdout


def test_printing_spoils_no_report_and_is_not_repeated(cli):
    arguments, _ = mistake(cli, "chatter")
    chatty = python_file(cli, "print('{said once}'); os.write(1, b'raw')", "import os")
    for algorithm in (arguments, [chatty]):
        result = cli.run("run", *algorithm, "--ids", "4,3,2,1", "--json")
        assert result.returncode == 0 and "said" not in result.stdout and "raw" not in result.stdout
        assert result.stderr.count("{said once}\n") == 4 * 5 // 2


def test_printing_with_standard_error_closed(cli):
    arguments, _ = mistake(cli, "chatter")
    for algorithm in (arguments, [python_file(cli, "print('said')")]):
        cli.report("run", *algorithm, *RING, "--trace", "t.json", preexec_fn=lambda: os.close(2))
        assert cli.read_json("t.json")["verdict"] == "holds"


def test_standard_input_is_empty(cli):
    arguments, _ = mistake(cli, "input")
    reader = python_file(cli, "node.require(sys.stdin.read() == '', 'no input')", "import sys")
    for algorithm in (arguments, [reader]):
        with MISTAKES.open() as text:
            cli.report("run", *algorithm, *RING, stdin=text)


def test_the_time_limit_covers_a_stuck_handler(cli):
    arguments, _ = mistake(cli, "loop")
    for algorithm in (arguments, [python_file(cli, "while True: pass")]):
        limits = ("--time-limit", 0.3, "--step-timeout", 1000)
        report = cli.report("run", *algorithm, *RING, *limits, verdict="inconclusive")
        assert report["stopped_by"] == "time"


def test_the_memory_limit_covers_a_handler(cli):
    arguments, _ = mistake(cli, "memory")
    hog = python_file(cli, "kept = []\nwhile True: kept.append(b'x' * 2**20)")
    for algorithm in (arguments, [hog]):
        limits = ("--memory-limit", "100M", "--step-timeout", 2)
        report = cli.report("run", *algorithm, *RING, *limits, verdict="inconclusive")
        assert report["stopped_by"] == "memory"


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link.parent.name] if link.readlink() == folder else []
        except OSError:
            pass  # It has ended.
    return found


def test_no_child_of_a_handler_is_left(cli):
    arguments, _ = mistake(cli, "fork")
    cli.report("run", *arguments, "-n", 1)
    parent = python_file(cli, before="import subprocess; subprocess.Popen(['sleep', '60'])")
    cli.report("run", parent, "-n", 1)
    assert processes_in(cli.folder) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("language", ["cpp", "python"])
def test_a_signal_ends_a_stuck_handler_and_every_process(cli, language, number):
    algorithm, _ = mistake(cli, "announced-loop")
    if language == "python":
        algorithm = [python_file(cli, "print('stuck')\nwhile True: pass")]
    with cli.start("run", *algorithm, *RING, "--step-timeout", 60, stdout=subprocess.PIPE) as run:
        assert run.stderr.readline() == "stuck\n"
        run.send_signal(number)
        assert run.wait(30) == -number
        deadline = time.monotonic() + 10
        while processes_in(cli.folder) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert processes_in(cli.folder) == []
        assert ("inconclusive" in run.stdout.read()) == (number != signal.SIGKILL)
