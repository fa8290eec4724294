"""The `show` fixture, which opens a trace's page. Every page must leave the console empty and ask
for nothing but itself."""

import json

import pytest
from chromium import prefer_scheme, resize, start_chromium
from page import Page


@pytest.fixture(scope="session")
def driver():
    with start_chromium() as started:
        yield started


def requested_addresses(driver):
    messages = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    return [
        message["params"]["request"]["url"]
        for message in messages
        if message["method"] == "Network.requestWillBeSent"
    ]


@pytest.fixture
def show(cli, driver):
    """Takes a command that writes a trace, or the trace itself."""

    def open_page(source, fragment=""):
        if isinstance(source, dict):
            cli.write("trace.json", json.dumps(source))
        else:
            result = cli.run(*source.split(), "--trace", "trace.json")
            assert result.returncode != 2, result.stderr
        cli.report("view", "trace.json", "-o", "page.html")
        return Page(cli, driver, fragment)

    resize(driver, 1366, 768)
    prefer_scheme(driver, "light")
    requested_addresses(driver)
    yield open_page
    assert driver.get_log("browser") == []
    addresses = {url for url in requested_addresses(driver) if not url.startswith("data:")}
    assert addresses == {(cli.folder / "page.html").as_uri()}
