"""The page that `grade` writes for a student."""

import re
import shutil

import pytest
from chromium import load, prefer_scheme, resize
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

QUICK = ["--verify", "2..3", "--search-time", 0.01, "-o", "out"]
SOURCE = """from ringbound import LEFT, RIGHT, Algorithm
class Mine(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, message):
        RECEIVE
"""


@pytest.fixture
def feedback(cli, driver):
    """Grades one file, opens its page, and returns the page's path."""

    def open_page(*arguments, verdict="violated"):
        [row] = cli.report("grade", *QUICK, *arguments, verdict=verdict)["submissions"]
        load(driver, cli.folder / row["page"])
        return cli.folder / row["page"]

    yield open_page
    driver.switch_to.default_content()
    resize(driver, 1366, 768)
    prefer_scheme(driver, "light")
    assert driver.get_log("browser") == []


def texts(driver, selector):
    return [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]


def notices_in_frame(driver):
    driver.switch_to.frame(driver.find_element(By.TAG_NAME, "iframe"))
    return WebDriverWait(driver, 30).until(lambda _: texts(driver, ".notice .sentence"))


def test_the_counterexample_can_be_stepped_through(cli, driver):
    flags = ["--winner", "smallest", "-n", 4, "-o", "out"]
    report = cli.report("grade", "lcr", *flags, verdict="violated")
    page = (cli.folder / report["submissions"][0]["page"]).rename(cli.folder / "alone.html")
    shutil.rmtree(cli.folder / "out")
    load(driver, page)
    assert driver.find_element(By.CLASS_NAME, "verdict").text.startswith("Failed.")
    driver.switch_to.frame(driver.find_element(By.TAG_NAME, "iframe"))
    try:
        WebDriverWait(driver, 30).until(lambda _: driver.find_element(By.ID, "name").text == "lcr")
        step = driver.find_element(By.CSS_SELECTOR, "input[type=number]")
        last = int(step.get_property("value"))
        driver.find_element(By.ID, "back").click()
        WebDriverWait(driver, 30).until(lambda _: int(step.get_property("value")) == last - 1)
    finally:
        driver.switch_to.default_content()
    assert driver.get_log("browser") == []


def test_what_failed_comes_first(feedback, driver):
    feedback("lcr", "-n", 16, "--max-messages", "4n")
    assert texts(driver, "h2")[:2] == ["What went wrong", "What was checked"]
    results = texts(driver, ".checks b")
    assert results[0] == "failed" and "passed" in results


@pytest.mark.parametrize(
    "receive, verdict, begins",
    [
        ("1 / 0", "error", r"process \d \(id \d\), step \d+ "),
        ("node.send(RIGHT, message)", "violated", r"steps \d+ to \d+ "),
    ],
)
def test_the_terminal_and_the_pages_count_and_name_alike(
    cli, feedback, driver, receive, verdict, begins
):
    cli.write("a.py", SOURCE.replace("RECEIVE", receive))
    feedback("a.py", "-n", 2, verdict=verdict)
    said = re.match(begins, texts(driver, "pre")[0])[0]
    assert notices_in_frame(driver)[0].lower().startswith(said)
    terminal = cli.run("verify", "a.py", "-n", 2)
    assert said in terminal.stdout + terminal.stderr


def test_a_long_counterexample_is_cut_to_a_small_page(feedback, driver):
    page = feedback("lcr", "-n", 2048, "--max-messages", "8*n*lg(n)+n", "--check-time-limit", 20)
    assert page.stat().st_size < 5_000_000
    assert any("the beginning of that execution" in text for text in texts(driver, "p"))
    assert any("cut after" in text for text in notices_in_frame(driver))


@pytest.mark.parametrize("scheme, paper", [("light", "255, 255, 255"), ("dark", "20, 23, 28")])
def test_it_fits_a_phone(cli, feedback, driver, scheme, paper):
    resize(driver, 360, 740)
    prefer_scheme(driver, scheme)
    name = "Averyveryverylongname_1234567_assignsubmission_file.py"
    cli.report("new", name)
    feedback(name, "-n", "8,16", "--max-messages", "6n")
    assert driver.execute_script("return document.documentElement.scrollWidth") <= 360
    body = driver.find_element(By.TAG_NAME, "body")
    assert paper in body.value_of_css_property("background-color")
    assert driver.find_element(By.TAG_NAME, "pre").rect["y"] < 500
    for part in driver.find_elements(By.CSS_SELECTOR, ".checks small, iframe"):
        assert part.rect["width"] > 300


@pytest.mark.parametrize(
    "feature, use",
    [("value", "node.id.value"), ("left", "node.send(LEFT, message)"), ("size", "node.size")],
)
def test_a_forbidden_use_has_its_line(cli, feedback, driver, feature, use):
    cli.write("a.py", SOURCE.replace("RECEIVE", use))
    feedback("a.py", "-n", 2, "--forbid", feature)
    assert re.search(f"a.py:6: .*--forbid {feature}", texts(driver, "pre")[0])
