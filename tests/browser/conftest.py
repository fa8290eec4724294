"""The `show` fixture, which opens a trace's page. Every page must leave the console empty and ask
for nothing but itself."""

import json

import pytest
from chromium import prefer_scheme, resize, start_chromium
from firefox import Firefox, start_firefox
from page import Page


@pytest.fixture(scope="session")
def driver():
    with start_chromium() as started:
        yield started


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def firefox(tmp_path_factory, downloads):
    with start_firefox(tmp_path_factory.mktemp("profile"), downloads) as started:
        yield started


@pytest.fixture
def browser(request, downloads):
    """Chromium, unless the test is marked `in_both_browsers`."""
    if getattr(request, "param", None) == "firefox":
        return request.getfixturevalue("firefox")
    driver = request.getfixturevalue("driver")
    resize(driver, 1366, 768)
    prefer_scheme(driver, "light")
    behaviour = {"behavior": "allow", "downloadPath": str(downloads)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    return driver


def requested_addresses(driver):
    messages = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    return [
        message["params"]["request"]["url"]
        for message in messages
        if message["method"] == "Network.requestWillBeSent"
    ]


@pytest.fixture
def show(cli, browser):
    """Takes a command that writes a trace, or the trace itself."""

    def open_page(source, fragment=""):
        if isinstance(source, dict):
            cli.write("trace.json", json.dumps(source))
        else:
            result = cli.run(*source.split(), "--trace", "trace.json")
            assert result.returncode != 2, result.stderr
        cli.report("view", "trace.json", "-o", "page.html")
        return Page(cli, browser, fragment)

    requested_addresses(browser)
    yield open_page
    browser.execute_script("localStorage.clear()")
    assert browser.get_log("browser") == []
    if not isinstance(browser, Firefox):
        addresses = {url for url in requested_addresses(browser) if not url.startswith("data:")}
        assert addresses == {(cli.folder / "page.html").as_uri()}
