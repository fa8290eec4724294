"""The page of `play`, with a mouse and with a finger."""

import pytest
from chromium import resize
from page import Page, in_both_browsers
from selenium.webdriver.support.wait import WebDriverWait

# The page's next requests fail, or get no answer, as `window.mishaps` says.
SPOIL_REQUESTS = """
const real = window.fetch;
window.mishaps = [];
window.fetch = (name, options) => {
  const mishap = options.body.includes('"status"') ? undefined : mishaps.shift();
  if (mishap === "late") return new Promise(() => {});
  if (mishap === "answer lost") return real(name, options).then(() => Promise.reject(new Error()));
  return mishap === "lost" ? Promise.reject(new Error()) : real(name, options);
};
"""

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
    def __init__(self, cli, driver, server, downloads):
        self.cli, self.driver, self.server, self.downloads = cli, driver, server, downloads
        driver.get(server.report["url"])
        self.wait_for_game()

    def reload(self):
        self.driver.refresh()
        self.wait_for_game()

    def wait_for_game(self):
        self.wait(lambda: self.each("#branches button"))
        self.wait(lambda: self.each("#targets .place") and self.each("[data-current=true]", "1"))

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
        self.click(selector)
        saved = self.downloads / name
        self.wait(lambda: saved.exists() and [*self.downloads.iterdir()] == [saved])
        self.wait(lambda: saved.stat().st_size)
        saved.rename(self.cli.folder / name)
        return name

    def follow_guide(self, button, words):
        self.click(f"#guide-{button}")
        self.wait(lambda: words in self.text("#guide"))


@pytest.fixture
def play(cli, browser, serve, downloads):
    yield lambda arguments: PlayedPage(cli, browser, serve(arguments), downloads)
    browser.get("about:blank")
    browser.get_log("performance")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


@in_both_browsers
def test_lelann_is_steered_to_two_leaders_and_the_downloads_stand_alone(cli, play):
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
    page.wait(lambda: "The server does not answer" in page.text("#play-notices"))
    page.driver.get(saved.as_uri())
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
    trunk, *ends = page.each("#branches .aside")
    assert trunk.endswith("then 2 branches") and ends == [
        "14 steps · 10 sent · ✓ id 4 leads",
        "11 steps · 7 sent · ✓ id 4 leads",
    ]
    page.click("#branches button:nth-child(2)")
    page.wait_for_step(14)


@in_both_browsers
def test_ids_are_dragged_and_an_edge_is_held(play):
    page = play("lcr --ids 1,3,2,4")
    page.drag(*(page.centre(f'[data-place="{at}"] circle') for at in (0, 3)))
    page.wait(lambda: page.each("#ring .face + text") == list("4321"))
    page.click_slowly('[data-edge="3"] circle')
    page.click("#run")
    page.wait_for_step(4 + 6)
    assert (page.text("#while-open"), page.text("#promised")) == ("6", "3")
    assert page.each("#actions button", "element.disabled") == [True]
    page.reload()
    assert page.step == 10 and page.each(".gate.held", "element.dataset.edge") == ["3"]
    page.click("#seek-worst")
    page.wait(lambda: page.each("#worst") == ["10"])


@in_both_browsers
def test_the_guide_leads_through_both_pastes(play):
    page = play("lcr --ids 4,3,2,1")
    page.click("#run")
    page.wait_for_step(14)
    assert "you have it" not in page.text("#bound")
    page.click_slowly('[data-edge="3"] circle')
    assert "makes no line" in page.text("#guide") and "you have it" not in page.text("#bound")

    page.follow_guide("cut", "2 of 4")
    page.follow_guide("run", "3 of 4")
    page.follow_guide("release-1", "4 of 4")
    # The figures are those of the paste by hand in docs/adversary.md.
    page.follow_guide("run", "edge 1 caused 4 deliveries. That makes 6 deliveries")
    assert "you have it" in page.text("#bound")
    page.follow_guide("other", "4 of 4")
    page.follow_guide("run", "edge 3 caused 2 deliveries, against 4 at edge 1")
    page.follow_guide("close", "the ring is whole")
    rows = page.each("#branches button", "[...element.children].map((part) => part.textContent)")
    parting, ending = rows[-1]
    assert parting.startswith("└ After step 6: Deliver {id: 1} to") and parting.endswith("(id 4)")
    assert ending == "8 steps · 6 sent · not finished, 2 in flight"
    page.press("?")
    assert "Release one of the two edges" in page.text("#help")


@pytest.mark.parametrize(
    "arguments, why",
    [
        ("lcr -n 4 --faults lose=1", "faults"),
        ("lcr -n 4 --task task.py", "task"),
        ("itai-rodeh -n 4", "size"),
    ],
)
def test_no_bound_is_promised_where_the_proof_does_not_apply(cli, play, arguments, why):
    cli.write("task.py", "def at_end(ring): return True")
    page = play(arguments)
    page.click_slowly('[data-edge="3"] circle')
    page.click("#run")
    page.wait(lambda: page.step > 0)
    assert why in page.text("#bound") and not page.each("#promised")


def test_each_of_two_pages_keeps_and_saves_its_own_execution(cli, driver, play, downloads):
    page = play("lcr --ids 3,2,1")
    page.start(0, 1)
    first = driver.current_window_handle
    driver.switch_to.new_window("window")
    resize(driver, 1366, 768)
    other = PlayedPage(cli, driver, page.server, downloads)
    other.go_to(0)
    other.wait_for_step(0)
    other.start(2)
    other.drag(*(other.centre(f'[data-place="{at}"] circle') for at in (0, 1)))
    other.wait(lambda: other.each("#ring .face + text") == list("231"))
    driver.close()
    driver.switch_to.window(first)
    page.wait(lambda: page.each("#ring .face + text") == list("231"))
    page.go_to(1)
    page.wait_for_step(1)
    events = cli.read_json(page.download("#save-trace", "execution.json"))["events"]
    assert [event["process"] for event in events] == [0, 1] and page.text("#steps") == "2"


def test_a_request_that_fails_or_is_late_is_sent_again(cli, play):
    page = play("lcr --ids 3,2,1")
    page.driver.execute_script(SPOIL_REQUESTS)
    for position, mishap in enumerate(["lost", "answer lost", "late"]):
        page.driver.execute_script("mishaps.push(arguments[0])", mishap)
        page.start(position)
        assert page.text("#play-notices") == "" and len(page.each("#branches button")) == 1
    page.driver.execute_script("mishaps.push(...Array(99).fill('lost'))")
    page.click("#run")
    page.wait(lambda: "does not answer" in page.text("#play-notices"))
    page.driver.execute_script("mishaps.length = 0")
    assert len(cli.read_json(page.download("#save-trace", "execution.json"))["events"]) == 3 + 6
    assert page.text("#play-notices") == "" and page.step == 9


def test_ids_are_dragged_by_a_finger(driver, play):
    resize(driver, 390, 844)
    driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    try:
        page = play("lcr --ids 1,2,3,4")
        page.each("#ring", "element.scrollIntoView({block: 'center'})")
        (x, top), (_, bottom) = (page.centre(f'[data-place="{at}"] circle') for at in (0, 1))
        moves = [("touchMove", bottom + (top - bottom) * part / 5) for part in range(1, 6)]
        for kind, y in ("touchStart", bottom), *moves, ("touchEnd", None):
            points = [] if y is None else [{"x": x, "y": y}]
            driver.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
        page.wait(lambda: page.each("#ring .face + text") == list("2134"))
    finally:
        driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})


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
    cli.write("mine.py", LCR)
    page.wait_for_step(5)


def test_the_source_marks_where_processes_wait(cli, play):
    source = (cli.root / "docs" / "examples" / "franklin.py").read_text() + "# <b>plain</b>\n"
    page = play(cli.write("mine.py", source) + " --ids 1,2,3")
    page.wait(lambda: page.each("#source code") == source.splitlines())
    page.start(0, 1)
    page.deliver(2)
    assert page.text("#source-place") == (
        "process 0 (id 1) waits at line 11 for a message from the left, and holds 1 from the right"
    )
    assert page.each("#source .current > *")[:2] == ["p0 p1", "11"]
    cli.write("mine.py", "# One more line.\n" + source)
    page.wait(lambda: page.each("#source .current th") == ["12"])
    assert (
        "class Franklin"
        not in cli.folder.joinpath(page.download("#save-page", "execution.html")).read_text()
    )


def test_the_help_tells_how_to_play_and_to_paste(play):
    page = play("lcr -n 4")
    page.press("?")
    assert page.each("#help h2")[:2] == ["You are the scheduler", "Paste two lines"]
    assert page.find("#help .play-help").is_displayed()
