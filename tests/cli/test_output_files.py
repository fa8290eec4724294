"""Where the bytes of --trace, --csv, --plot and -o go."""

import csv
import os
import resource
import signal
import time
from xml.etree import ElementTree

import pytest

from user_files import cpp_file, python_file

SWEEP = ["sweep", "lcr", "-n", "4..8"]


@pytest.mark.parametrize("target", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"])
@pytest.mark.parametrize("mode", ["a", "r+"])
def test_standard_output_is_written_where_the_shell_left_it(cli, target, mode):
    (cli.folder / "link").symlink_to("/dev/stdout")
    with open(cli.folder / cli.write("log", "earlier\n"), mode) as log:
        log.seek(0, os.SEEK_END)
        assert cli.run(*SWEEP, "--csv", target, stdout=log).returncode == 0
    lines = (cli.folder / "log").read_text().splitlines()
    assert lines[0] == "earlier" and lines[1].startswith("algorithm,n,")
    assert lines[-1] == f"csv: {target}"


@pytest.mark.parametrize("folder", ["/dev/fd", f"/proc/{os.getpid()}/fd"])
def test_another_descriptor_is_appended_to(cli, folder):
    with open(cli.folder / cli.write("log", "earlier\n"), "a") as log:
        cli.report(*SWEEP, "--csv", f"{folder}/{log.fileno()}", pass_fds=[log.fileno()])
    assert (cli.folder / "log").read_text().startswith("earlier\nalgorithm,n,")


@pytest.mark.parametrize("number", [0, 3, 9])
def test_a_descriptor_that_was_not_given_for_writing_is_refused(cli, number):
    with open(cli.folder / cli.write("input", "as it was")) as file:
        assert cli.error(*SWEEP, "--csv", f"/dev/fd/{number}", stdin=file)["kind"] == "file"
    assert (cli.folder / "input").read_text() == "as it was"


def test_the_trace_of_a_cpp_file_reaches_standard_output(cli):
    result = cli.run("run", cpp_file(cli), "-n", 3, "--trace", "/dev/stdout")
    assert '"events"' in result.stdout and result.stderr == ""


def test_links_are_followed_to_a_file_that_does_not_exist_yet(cli):
    (cli.folder / "results").mkdir()
    (cli.folder / "latest").symlink_to("results/second")
    (cli.folder / "results/second").symlink_to("rows.csv")
    cli.report(*SWEEP, "--csv", "latest")
    assert (cli.folder / "latest").is_symlink() and (cli.folder / "results/second").is_symlink()
    assert (cli.folder / "results/rows.csv").read_text().startswith("algorithm,n,")


@pytest.mark.parametrize("leads_to", ["link", "no-such-folder/rows.csv"])
def test_a_link_that_leads_nowhere_is_an_error_and_stays(cli, leads_to):
    (cli.folder / "link").symlink_to(leads_to)
    assert cli.error(*SWEEP, "--csv", "link")["kind"] == "file"
    assert os.readlink(cli.folder / "link") == leads_to


def test_two_names_of_one_file_are_refused(cli):
    assert "same file" in cli.error(*SWEEP, "--csv", "out", "--plot", "./out")["message"]


@pytest.mark.parametrize(
    "ending", [signal.SIGHUP, signal.SIGXCPU, signal.SIGUSR1, signal.SIGKILL], ids=lambda s: s.name
)
@pytest.mark.parametrize("from_file", [False, True])
def test_no_signal_leaves_a_draft(cli, ending, from_file):
    algorithm = python_file(cli) if from_file else "lcr"
    cli.write("kept", "as it was")
    before = set(cli.folder.iterdir())
    arguments = ["-n", 100_000, "--order", "decreasing", "--trace", "kept", "--trace-limit", "1M"]

    def as_from_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with cli.start("run", algorithm, *arguments, preexec_fn=as_from_a_terminal) as process:
        time.sleep(0.5)
        process.send_signal(ending)
        try:
            output = process.communicate(timeout=20)[0]
        finally:
            process.kill()
    assert process.returncode == -ending
    assert ("stopped by a signal" in output) == (ending in (signal.SIGHUP, signal.SIGXCPU))
    assert set(cli.folder.iterdir()) == before and (cli.folder / "kept").read_text() == "as it was"


def test_a_hangup_that_nohup_ignores_stays_ignored(cli):
    arguments = ["run", "lcr", "-n", 100_000, "--order", "decreasing", "--time-limit", 0.6]
    nohup = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    with cli.start(*arguments, **nohup) as process:
        time.sleep(0.3)
        process.send_signal(signal.SIGHUP)
        assert "the time limit was reached" in process.communicate(timeout=20)[0]


@pytest.mark.parametrize(
    "name, beginning",
    [("p.svg", "<svg"), ("p.SVG", "<svg"), ("p", "<svg"), ("p.tex", "% Needs"), ("p.tikz", "% N")],
)
def test_a_plot_has_the_format_of_its_ending(cli, name, beginning):
    cli.report(*SWEEP, "--plot", name)
    text = (cli.folder / name).read_text()
    assert text.startswith(beginning) and "u00b2" not in text


@pytest.mark.parametrize("name", ["p.png", "p.pdf", "p.dot"])
def test_a_plot_in_another_format_is_refused(cli, name):
    assert ".svg, .tex or .tikz" in cli.error(*SWEEP, "--plot", name)["message"]
    assert not list(cli.folder.iterdir())


@pytest.mark.parametrize(
    "name, shown",
    [
        (b"m\xfcller.py", r"m\xfcller.py"),
        (b"\xed\xa0\x80\xc0\xaf\xe2\x82.py", r"\xed\xa0\x80\xc0\xaf\xe2\x82.py"),
        ("müller€😀.py".encode(), "müller€😀.py"),
    ],
)
def test_a_file_name_in_any_encoding_gives_valid_files(cli, name, shown):
    algorithm = python_file(cli, name=os.fsdecode(name))
    cli.report("sweep", algorithm, "-n", 4, "--csv", "rows.csv", "--plot", "plot.svg")
    with open(cli.folder / "rows.csv", encoding="utf-8-sig") as rows:
        assert next(csv.DictReader(rows))["algorithm"] == shown
    assert shown in ElementTree.parse(cli.folder / "plot.svg").getroot().itertext()
    assert shown in cli.run("sweep", algorithm, "-n", 4, "--plot", "plot.tex").stdout
    assert (cli.folder / "plot.tex").read_bytes().isascii()
