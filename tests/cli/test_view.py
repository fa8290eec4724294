"""`view` as a command. tests/browser has the page itself."""

import json

import pytest


@pytest.fixture
def trace(cli):
    cli.report("adversary", "hs", "-n", 6, "--trace", "hs.json")
    return cli.read_json("hs.json")


def page_of(cli, name):
    report = cli.report("view", name, "-o", "page.html")
    page = (cli.folder / "page.html").read_bytes()
    assert report["page"]["bytes"] == len(page)
    return page


def test_a_trace_that_was_saved_again_gives_the_same_page(cli, trace):
    text = json.dumps(trace, indent=4, sort_keys=True).replace("\n", "\r\n")
    (cli.folder / "saved.json").write_bytes(text.encode("utf-8-sig"))
    assert page_of(cli, "saved.json") == page_of(cli, "hs.json")


@pytest.mark.parametrize(
    "arguments, kind, cause",
    [
        (["hs.json"], "usage", "-o page.html"),
        (["hs.json", "-o", "./hs.json"], "usage", "overwrite the trace"),
        (["hs.json", "-o", "no/page.html"], "file", "no/page.html"),
        (["missing.json", "-o", "page.html"], "file", "missing.json"),
        (["cut.json", "-o", "page.html"], "file", "cut.json"),
    ],
)
def test_a_slip_is_named_and_nothing_is_lost(cli, trace, arguments, kind, cause):
    cli.write("cut.json", json.dumps(trace)[:-99])
    cli.write("page.html", "an earlier page")
    error = cli.error("view", *arguments)
    assert error["kind"] == kind and cause in error["message"]
    assert (cli.folder / "page.html").read_text() == "an earlier page"
    assert cli.read_json("hs.json") == trace


def assert_refused(cli, excess):
    message = cli.error("view", "large.json", "-o", "page.html")["message"]
    assert excess in message and "--trace-limit" in message and "inspect" in message
    assert not list(cli.folder.glob("*page.html*"))


def test_too_many_events_are_refused_with_a_remedy(cli):
    tick = '{"kind":"tick","process":0,"round":0,"sends":[],"state":0},'
    cli.write("large.json", '{"events":[' + tick * 1_000_001)
    assert_refused(cli, "more than 1000000 events")


def test_too_many_processes_are_refused_with_a_remedy(cli):
    cli.report(
        "run",
        "lcr",
        "-n",
        300_001,
        "--order",
        "increasing",
        "--trace",
        "large.json",
        "--trace-limit",
        "1M",
    )
    assert_refused(cli, "more than 300000 processes")
