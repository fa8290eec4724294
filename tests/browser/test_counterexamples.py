"""What a reader needs to see why an execution went wrong."""

import pytest
from chromium import resize
from page import in_both_browsers
from selenium.webdriver import Keys
from test_page import event, hand_made

FAILS_AT_40 = """from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        self.best = node.id
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if node.id.value == 40:
            raise ValueError("no")
"""


def steps_of(page, kind):
    return [at + 1 for at, one in enumerate(page.trace["events"]) if one["kind"] == kind]


def is_within(page, selector, frame):
    inner, outer = (
        page.each(one, "element.getBoundingClientRect().toJSON()")[0] for one in (selector, frame)
    )
    return all(
        outer[low] <= inner[low] and inner[high] <= outer[high]
        for low, high in (("left", "right"), ("top", "bottom"))
    )


@in_both_browsers
def test_a_crash_is_a_cause(show):
    page = show("verify lcr -n 4 --faults crash=1")
    (crash,), last = steps_of(page, "crash"), page.step
    assert page.text("#causes").endswith(f"(id 2) crashes at step {crash}.")
    assert page.each("#diagram .crash", "element.matches('.done')") == [True]
    assert str(crash) in page.each("#log .aside")
    mark = page.each("#marks .cause", "parseFloat(element.style.left)")
    assert mark == [pytest.approx(100 * crash / last, abs=0.01)]
    page.click("#causes button")
    page.assert_shows(crash)


def test_an_old_loss_is_listed_and_found_at_the_edge_that_closes_the_ring(show):
    page = show("run peterson -n 30 --faults lose=1 --seed 7")
    (loss,) = steps_of(page, "lose")
    assert page.trace["events"][loss - 1]["process"] == 0 and page.step > loss + 100
    assert "is lost on its way to" in page.text("#causes")
    assert str(loss) in page.each("#log .aside")
    page.click("#causes button")
    page.press("1")
    assert page.step == loss and is_within(page, "#diagram .loss", "#diagram")


def test_the_process_that_fails_is_in_sight_and_the_table_stays_where_it_is_turned(cli, show):
    cli.write("fails.py", FAILS_AT_40)
    cli.error(*"run fails.py -n 100 --schedule random --trace failed.json".split())
    page = show(cli.read_json("failed.json"))
    failing, last = page.trace["error"]["process"], page.trace["events"][-1]["process"]
    assert abs(failing - last) > 16
    assert page.each("#diagram .id.fault") == page.each("#ring .culprit .face + text") == ["40"]
    assert is_within(page, "#diagram .failure", "#diagram")
    assert page.each("#configuration .culprit .id") == ["40"]
    assert "(id 40)" in page.each("#event p")[0]
    assert page.text(".culprit-fields").endswith("{best: 40}")
    assert page.text("#whose").endswith(f"(id {page.trace['ring']['ids'][last]})")

    page.click("#page-forward")
    turned_to = page.each("#configuration td.id")
    for _ in range(3):
        page.press(Keys.LEFT)
        assert page.each("#configuration td.id") == turned_to
    page.click("#page-follows")
    for _ in range(3):
        assert len(page.each("#configuration .current")) == 1
        page.press(Keys.LEFT)


@pytest.mark.parametrize("ring", ["verify -n 4", "run --ids 1,2,3,4,5,6 --inputs 0,1,1,0,1,1"])
def test_every_process_shows_its_input_and_output(cli, show, ring):
    (cli.folder / "examples").symlink_to(cli.root / "docs" / "examples")
    page = show(f"{ring} examples/and.py --task examples/tasks/xor.py", "#step=999")
    for size in (1366, 768), (1024, 768), (360, 700):
        resize(page.driver, *size)
        page.go_to(999)
        labels = " ".join(page.each("#ring .position")).split()
        assert labels.count("in") == labels.count("out") == len(page.trace["ring"]["ids"])


def test_fields_belong_to_their_step_and_unfold(show):
    long = "word " * 2000 + "end"
    events = [
        {**event(0, sends=[(0, "right", {})], state={"log": "early"}), "decision": "leader"},
        event(0, 0, [(1, "right", {})], state={"log": long}),
        event(0, 1, state={"log": long}),
    ]
    message = "after this step the task's invariant is false"
    violation = {"kind": "invariant", "message": message, "processes": [0], "event": 2}
    page = show(hand_made([5], events, violation=violation))
    early, late = page.each(".culprit-fields")
    assert early == "after step 1: {log: early}" and late.startswith('after step 3: {log: "word')

    assert len(page.find("#configuration td.field").text) == 80
    page.click("#configuration summary")
    page.press(Keys.LEFT)
    assert page.find("#configuration td.field").text.endswith('word end"')
    assert page.text(".notice .sentence") == "After step 3 the task's invariant is false."


@in_both_browsers
def test_the_step_box_keeps_the_focus_under_the_arrow_keys(show):
    page = show("run lcr -n 4")
    page.click("#step")
    page.press(Keys.UP, Keys.UP, Keys.UP, Keys.DOWN)
    page.assert_shows(2)
    assert page.each("#step", "element === document.activeElement") == [True]


def test_controls_are_large_enough_for_a_finger(show, driver):
    resize(driver, 360, 700)
    page = show("run peterson -n 30 --faults lose=1 --seed 7")
    heights = page.each("button, select, input", "element.getBoundingClientRect().height")
    assert min(filter(None, heights)) >= 44
    assert page.each("html", "element.scrollWidth - element.clientWidth") == [0]


def test_a_bad_end_says_who_still_waits_and_shows_locals_by_name(cli, show):
    page = show(f"verify {cli.root / 'tests' / 'algorithms' / 'waits_first.py'} -n 2")
    page.go_to(4)
    assert page.each("#still-waiting ~ p.place")[:2] == [
        "process 0 (id 2) waits at line 14 for a message from the left",
        "process 1 (id 1) waits at line 10 for a message from the right",
    ]
    assert page.each("#configuration th.field") == ["message"]


GIVING_UP = """from ringbound import RIGHT, Algorithm

class GivingUp(Algorithm):
    async def run(self, node):
        node.send(RIGHT, id=node.id)
        message = await node.receive_any()
        if message[1].id > node.id:
            node.lose()
        else:
            node.elect()
        node.decide("done")
"""


def test_a_process_that_has_lost_or_decided_says_so(cli, show):
    cli.write("giving_up.py", GIVING_UP)
    page = show("run giving_up.py --ids 1,2 --everyone decides", "#step=4")
    assert page.each("#configuration td.status") == ["has lost", "leader"]
    assert page.each("#configuration td.output") == ["done", "done"]
    assert page.each("#ring .lost .sign") == ["↓"]
    assert page.text("#caption").endswith("decides done and loses.")
