"""Each long command under a signal and too little memory, and each writer on a full disk."""

import json
import os
import resource
import signal
import time

import pytest

from user_files import not_under_sanitizers

LONG = [
    "run lcr -n 1000000 --order decreasing --trace kept --trace-limit 1M",
    "adversary lcr -n 1000000 --trace kept",
    "adversary lelann -n 1000000 --sync --trace kept --trace-limit 1M",
    "worst hs -n 256 --trace kept --trace-limit 1M",
    "verify lcr -n 30 --trace kept",
    "verify hs -n 28 --trace kept",
    "verify hs -n 12 --reduction none --engine explicit --trace kept",
    "symmetry hs -n 24 --trace kept",
    "order hs -n 13 --trace kept",
    "sweep lcr -n 1000000 --csv kept",
]
WRITERS = [
    "run lcr -n 200 --trace kept",
    "adversary hs -n 64 --trace kept",
    "verify hs -n 6 --trace kept",
    "view trace.json -o kept",
    "export trace.json --to svg -o kept",
    "sweep lcr hs -n 4..64 --plot kept",
]
# Each at the limit that it states.
LARGEST = [
    "run hs -n 16777216",
    "adversary hs -n 16777216",
    "adversary hs -n 16777216 --sync",
    "worst hs -n 16777216",
    "verify hs -n 32 --engine explicit --reduction none",
    "verify hs --reduction none --ids "
    + ",".join(str(400 * position % 1031) for position in range(1024)),
]


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def files(cli):
    return {path.name: path.read_bytes() for path in cli.folder.iterdir()}


@pytest.mark.parametrize("command", LONG)
def test_ctrl_c_reports_and_then_kills(cli, command):
    cli.write("kept", "as it was")
    with cli.start(*command.split(), "--json") as process:
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        try:
            report = json.loads(process.communicate(timeout=20)[0])
        finally:
            process.kill()
    assert process.returncode == -signal.SIGINT
    assert (report["verdict"], report["stopped_by"]) == ("inconclusive", "signal")
    assert files(cli) == {"kept": b"as it was"}


@pytest.mark.parametrize("command", WRITERS)
def test_a_failed_write_leaves_the_old_file_whole(cli, command):
    cli.report("run", "hs", "-n", 8, "--trace", "trace.json")
    cli.write("kept", "as it was")
    before = files(cli)
    error = cli.error(*command.split(), **limited(resource.RLIMIT_FSIZE, 1000))
    assert error["kind"] == "file" and "File too large" in error["message"]
    assert files(cli) == before


def test_a_report_that_cannot_be_written_is_an_error(cli):
    with open("/dev/full", "w") as full:
        result = cli.run("run", "lcr", "-n", 5, stdout=full)
    assert result.returncode == 2 and "No space left" in result.stderr


def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(cli):
    reading, writing = os.pipe()
    os.close(reading)
    result = cli.run("run", "lcr", "-n", 5, "--max-messages", 1, stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, "")


@not_under_sanitizers
@pytest.mark.parametrize("command", LARGEST, ids=lambda command: command[:40])
@pytest.mark.parametrize("by_flag", [False, True])
def test_too_little_memory_is_inconclusive(cli, command, by_flag):
    flags = ["--threads", 2, *(["--memory-limit", "100M"] if by_flag else [])]
    options = {} if by_flag else limited(resource.RLIMIT_AS, 400 << 20)
    report = cli.report(*command.split(), *flags, verdict="inconclusive", **options)
    assert report["stopped_by"] == "memory"


@not_under_sanitizers
@pytest.mark.parametrize("stack", [128 << 20, 1 << 30], ids=["a worker", "the first"])
def test_a_thread_that_cannot_be_started_gives_a_report(cli, stack):
    def leave_room_for_few_stacks():
        resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))
        resource.setrlimit(resource.RLIMIT_AS, (700 << 20, 700 << 20))

    arguments = ["verify", "hs", "-n", 12, "--threads", 64, "--time-limit", 20]
    error = cli.error(*arguments, preexec_fn=leave_room_for_few_stacks)
    assert "cannot start a thread" in error["message"]


@not_under_sanitizers
@pytest.mark.parametrize("command", LARGEST[:4] + ["sweep hs --sync -n 16777216"])
def test_a_ring_of_millions_stops_soon_after_the_time_limit(cli, command):
    before = os.times()
    arguments = [*command.split(), "--threads", 1, "--time-limit", 0.1]
    assert cli.report(*arguments, verdict="inconclusive")["stopped_by"] in ("time", "memory")
    # In CPU time, which a busy machine does not stretch.
    assert os.times().children_user - before.children_user < 1
