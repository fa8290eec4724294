"""The page of `play`, with a mouse."""

import pytest
from chromium import resize
from page import Page
from selenium.webdriver.support.wait import WebDriverWait

LCR = """from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        self.mood = "calm"
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif node.id < message.id:
            node.send(RIGHT, id=message.id)
"""


class PlayedPage(Page):
    def __init__(self, cli, driver, server):
        self.cli, self.driver, self.server = cli, driver, server
        driver.get(server.report["url"])
        self.wait(lambda: self.each("#targets .place"))
        self.wait_for_step(self.step)

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def wait_for_step(self, step):
        self.wait(lambda: self.each("[data-current=true]", "1") and self.step == step)

    def take(self, selector):
        step = self.step
        self.click_slowly(selector, 0)
        self.wait_for_step(step + 1)

    def start(self, *positions):
        for position in positions:
            self.take(f'[data-place="{position}"] circle')

    def deliver(self, *messages):
        for message in messages:
            self.take(f'[data-message="{message}"] circle')

    def download(self, selector, name):
        behaviour = {"behavior": "allow", "downloadPath": str(self.cli.folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.click(selector)
        self.wait((self.cli.folder / name).exists)
        return name


@pytest.fixture
def play(cli, driver, serve):
    resize(driver, 1366, 768)
    yield lambda arguments: PlayedPage(cli, driver, serve(arguments))
    driver.get("about:blank")
    driver.get_log("performance")
    assert [entry for entry in driver.get_log("browser") if entry["source"] != "network"] == []


def test_lelann_is_steered_to_two_leaders_and_the_downloads_stand_alone(cli, driver, play):
    page = play("lelann --ids 1,2 --channels unordered")
    page.start(0, 1)
    # p1 passes id 1 back, and it overtakes id 2. So p0 has seen no other id when its own returns.
    page.deliver(0, 2)
    assert page.text("#leaders") == "★ process 0 (id 1) leads"
    page.deliver(1, 3)
    assert "two-leaders" in page.text("#notices") and page.each("#actions button") == []

    report = cli.report(
        "replay", page.download("#save-trace", "execution.json"), verdict="violated"
    )
    assert report["legal"] and report["violation"]["kind"] == "two-leaders"
    saved = cli.folder / page.download("#save-page", "execution.html")
    secret = page.server.report["url"].split("/")[-2]
    assert secret not in saved.read_text()
    page.server.terminate()
    page.wait(lambda: "The server has gone" in page.text("#play-notices"))
    driver.get(saved.as_uri())
    assert page.step == 6 and "two-leaders" in page.text("#notices") and not page.each("#player")


@pytest.mark.parametrize("pick, messages", [(max, 10), (min, 7)])
def test_following_the_labels_and_going_against_them(play, pick, messages):
    page = play("lcr --ids 4,3,2,1 --channels unordered")
    page.click("#labels")
    while page.each("#actions button"):
        most = page.wait(lambda: page.each("#actions .most", "Number(element.textContent)"))
        fewest = page.each("#actions .fewest", "Number(element.textContent)")
        labels = list(zip(most, fewest))
        page.take(f"#actions button:nth-child({labels.index(pick(labels)) + 1})")
    assert page.count("sent") == messages and "breaks no rule" in page.text("#holds")


def test_a_line_is_played_out_undone_and_kept_as_a_branch(play):
    page = play("lcr --ids 4,3,2,1 --channels unordered")
    page.click("#labels")
    for name, messages in ("most", 10), ("fewest", 7):
        page.wait(lambda: page.each(f"#line-{name}"))
        page.click(f"#line-{name}")
        page.wait_for_step(4 + messages)
        page.press("u")
        page.wait_for_step(0)
    ends = page.each("#branches .aside")
    assert ends[1:] == ["14 steps · 10 sent · ✓ ended", "11 steps · 7 sent · ✓ ended"]
    page.click("#branches button:nth-child(2)")
    page.wait_for_step(14)


def test_ids_are_dragged_and_an_edge_is_held(play):
    page = play("lcr --ids 1,3,2,4")
    page.drag(*(page.centre(f'[data-place="{at}"] circle') for at in (0, 3)))
    page.wait(lambda: page.each("#ring .face + text") == list("4321"))
    page.click_slowly('[data-edge="3"] circle')
    page.click("#run")
    page.wait_for_step(4 + 6)
    assert (page.text("#while-open"), page.text("#promised")) == ("6", "3")
    assert page.each("#actions button", "element.disabled") == [True]
    page.click("#seek-worst")
    page.wait(lambda: page.each("#worst") == ["10"])


def test_a_coin_is_picked_and_a_fault_is_spent(cli, play):
    cli.write("coin.py", LCR.replace('"calm"', "node.coin(3)"))
    page = play("coin.py --ids 2,1 --faults lose=1")
    page.click_slowly('[data-place="0"] circle')
    page.wait(lambda: page.each("#coin-2"))
    page.take("#coin-2")
    page.click_slowly('[data-message="0"] circle')
    assert page.each("#chooser .action") == ["Lose {id: 2} on its way to process 1 (id 1)"]
    page.take("#chooser .action")
    assert page.count("lost") == 1 and "draws 2" in page.text("#log")


def test_an_edit_to_the_file_shows(cli, play):
    page = play(cli.write("mine.py", LCR) + " --ids 2,1")
    page.click("#run")
    page.wait_for_step(5)
    cli.write("mine.py", LCR + "  oops(")
    page.wait(lambda: "mine.py:13" in page.text("#play-notices"))
    assert "calm" in page.text("#configuration")
    # Now nothing is passed on, so the last delivery is no longer possible.
    cli.write("mine.py", LCR.replace("calm", "eager").replace("node.id < message.id", "False"))
    page.wait(lambda: "eager" in page.text("#configuration"))
    assert page.step == 4 and "4 of 5" in page.text("#news") and not page.text("#play-notices")
