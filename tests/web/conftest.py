"""The `visit` fixture. Each test has a server, and so an origin and a storage, of its own."""

import glob

import pytest
from chromium import prefer_scheme, program, resize, start_chromium
from firefox import start_firefox
from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options
from site_engine import SITE, start_engine
from visitor import Visitor, serve


@pytest.fixture(scope="session")
def engine():
    with start_engine() as answer:
        yield answer


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as started:
        yield started


@pytest.fixture
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


def start_webkit():
    options = Options()
    [options.binary_location, *_] = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(program("WebKitWebDriver"), options=options)
    driver.set_window_size(1280, 900)
    return driver


@pytest.fixture
def browser(request, tmp_path_factory, downloads):
    name = getattr(request, "param", "chromium")
    if name != "chromium":
        profile = tmp_path_factory.mktemp("profile")
        with start_firefox(profile, downloads) if name == "firefox" else start_webkit() as driver:
            yield driver
        return
    driver = request.getfixturevalue("chromium")
    resize(driver, 1366, 768)
    prefer_scheme(driver, "light")
    behaviour = {"behavior": "allow", "downloadPath": str(downloads)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    yield driver
    errors = [entry for entry in driver.get_log("browser") if entry["source"] == "javascript"]
    driver.get("about:blank")
    assert errors == []


@pytest.fixture
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "a course").mkdir()
    (root / "a course" / "ringbound").symlink_to(SITE)
    with serve(root) as started:
        started.root = root
        started.address = f"http://127.0.0.1:{started.server_port}/a%20course/ringbound/"
        yield started


@pytest.fixture
def visitor(browser, server):
    return Visitor(browser, server.address)
