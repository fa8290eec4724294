"""What the page does with any trace."""

import re

import pytest
from chromium import await_paint, prefer_scheme, resize
from page import in_both_browsers, spelled
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.wait import WebDriverWait

HS = "run hs --ids 3,7,1,5,2"


def hand_made(ids, events, ring=None, **keys):
    return {
        "format": "ringbound-trace",
        "version": 1,
        "algorithm": {"name": "mine.py"},
        "ring": {"ids": ids, "channels": "fifo", **(ring or {})},
        "events": events,
        **keys,
    }


def event(process, received=None, sends=(), state=None):
    cause = {"kind": "start"} if received is None else {"kind": "deliver", "message": received}
    sent = [{"message": number, "port": port, "body": body} for number, port, body in sends]
    return {**cause, "process": process, "sends": sent, "state": state or {}}


def passing_for_ever(**keys):
    events = [
        event(0, sends=[(0, "right", {})]),
        event(1),
        event(1, 0, [(1, "right", {})]),
        event(0, 1, [(2, "right", {})]),
    ]
    return hand_made([1, 2], events, **keys)


def causal_past(events, index):
    senders = {send["message"]: at for at, step in enumerate(events) for send in step["sends"]}
    past, waiting = set(), [index]
    while waiting:
        at = waiting.pop()
        if at not in past:
            past.add(at)
            waiting += [
                early for early in range(at) if events[early]["process"] == events[at]["process"]
            ]
            waiting += [senders[events[at]["message"]]] if "message" in events[at] else []
    return past


@pytest.mark.parametrize(
    "command",
    [
        "run lcr -n 1",
        "run franklin -n 2",
        "run hs -n 16 --channels unordered --schedule random",
        "run lcr -n 4 --learn-min",
        "run peterson -n 256",
        "run variable-speeds --ids 3,1,4,2",
        "run time-slice --ids 9007199254740990,9007199254740991",
        "adversary hs -n 7",
    ],
)
def test_steps_agree_with_inspect(show, command):
    page = show(command)
    last = len(page.trace["events"])
    page.assert_shows(0)
    for step in sorted({last // 3, last // 2, last - 1}):
        page.go_to(step)
        page.assert_shows(step)
    page.press(Keys.RIGHT)
    page.assert_shows(last)
    assert page.count("sent") == page.trace["counts"]["sent"]
    assert page.text("#leaders").endswith("leads")


def test_swapped_ports_lead_the_other_way(show):
    events = [
        event(1, sends=[(0, "right", {"n": 1}), (1, "left", {"n": 2})]),
        event(0),
        event(0, 0),
    ]
    page = show(hand_made([5, 6, 7], events, ring={"swapped": [1, 2]}), "#step=1")
    page.assert_shows(1)
    page.press(Keys.END)
    assert (
        page.text("#caption")
        == "Process 0 (id 5) receives {n: 1} from the right and sends nothing."
    )


def test_keys_and_buttons_move_and_the_address_keeps_the_step(show):
    page = show(HS)
    page.press(Keys.LEFT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    page.assert_shows(2)
    ActionChains(page.driver).key_down(Keys.SHIFT).send_keys(Keys.RIGHT).key_up(
        Keys.SHIFT
    ).perform()
    assert page.fragment == "#step=12"
    page.driver.refresh()
    await_paint(page.driver)
    page.assert_shows(12)
    for button, step in (
        ("forward", 13),
        ("last", 60),
        ("forward", 60),
        ("back", 59),
        ("first", 0),
    ):
        page.click(f"#{button}")
        assert page.step == step
    page.click_at(page.centre("#scrub"))
    page.assert_shows(30)
    page.press(Keys.RIGHT)
    assert page.step == 31
    page.find("#step").send_keys(Keys.BACKSPACE * 2, "44", Keys.ENTER)
    page.assert_shows(44)
    for fragment, step in (("#step=999", 60), ("#step=-3", 0), ("#step=x&rejected=5", 0)):
        page.open(fragment)
        assert page.step == step


def test_the_address_catches_up_with_a_key_held_down(show):
    page = show(HS)
    page.press(*[Keys.RIGHT] * 45)
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: page.fragment == "#step=45")


def test_playing_runs_to_the_end_and_a_move_pauses_it(show):
    page = show(HS)
    page.press(Keys.SPACE)
    assert page.is_playing
    page.press(Keys.HOME)
    assert not page.is_playing
    page.click('#speed [value="1000"]')
    page.click("#play")
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: not page.is_playing)
    page.assert_shows(60)


@in_both_browsers
def test_clicking_an_event_shows_its_message_state_and_causal_past(show):
    page = show("run lcr --ids 3,1,4,2,5")
    events = page.trace["events"]
    # Process 3 holds id 2, and its first delivery is the id 4 of process 2.
    index = next(at for at, step in enumerate(events) if step["process"] == 3 and "message" in step)
    rows = page.each(
        "#diagram .tick", "[element.textContent, element.getBoundingClientRect().toJSON()]"
    )
    row = dict(rows)[str(index + 1)]
    page.click_at((page.centre('.id[data-column="3"]')[0], row["y"] + row["height"] / 2))
    page.assert_shows(index + 1)
    assert page.text("#received") == "{id: 4}"
    assert page.text("#change .changed") == "best2 → 4"
    assert page.text("#past-size") == "3 events, this one included, at 2 of 5 processes"
    page.click("#to-send")
    assert page.text("#caption") == "Process 2 (id 4) starts and sends {id: 4} to the right."
    page.press("n")
    assert page.text("#caption").startswith("Process 2 (id 4) receives {id: 1} from the left")
    page.click('#ring [data-process="0"]')
    assert page.text("#caption").startswith("Process 0 (id 3)")


def test_the_causal_past_is_that_of_a_plain_search(show):
    page = show("run hs -n 9 --schedule random", "#step=40&past=1")
    for step in range(40, 46):
        past = causal_past(page.trace["events"], step - 1)
        assert page.text("#past-size").startswith(f"{len(past)} event")
        assert page.each("#log .aside") == [str(index + 1) for index in sorted(past)[-12:]]
        page.press(Keys.RIGHT)


@pytest.mark.parametrize("axis", ["steps", "causes"])
def test_a_held_back_message_is_steeper(show, axis):
    page = show("adversary lcr -n 8")
    page.click(f'#axis [value="{axis}"]')

    def drop_of(index):
        page.go_to(index + 1)
        return page.each("#diagram .arrow.current", "element.getBBox().height")[0]

    first, last = page.trace["pastes"][0], page.trace["pastes"][-1]
    page.click("#zoom-all")
    assert drop_of(last["stages"][3]) > 3 * drop_of(first["stages"][3]) > 0


def test_the_diagram_zooms_and_pans(show):
    page = show("run hs -n 16", "#step=100")

    def column_width():
        first, second = page.each("#diagram .id", "Number(element.getAttribute('x'))")[:2]
        return second - first

    whole = column_width()
    page.press("+")
    assert column_width() == pytest.approx(1.5 * whole)
    wheel = ScrollOrigin.from_viewport(*map(round, page.centre("#now")))
    zooming = ActionChains(page.driver).key_down(Keys.CONTROL).scroll_from_origin(wheel, 0, -200)
    zooming.key_up(Keys.CONTROL).perform()
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: column_width() > 2 * whole)
    (x, y), middle = page.centre("#now"), page.centre("#diagram")
    page.drag(middle, (middle[0] + 30, middle[1] - 20))
    assert page.centre("#now") == pytest.approx((x + 30, y - 20), abs=1.5)
    assert page.step == 100
    page.press("0")
    assert column_width() == pytest.approx(whole)
    ActionChains(page.driver).scroll_from_origin(wheel, 0, 200).perform()
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: page.each("html", "scrollY") != [0])
    assert column_width() == pytest.approx(whole)


@in_both_browsers
def test_a_counterexample_opens_at_its_violation(show):
    page = show("run lelann --ids 3,1,4,2 --channels unordered --schedule random --seed 1")
    violation = page.trace["violation"]
    page.assert_shows(violation["event"] + 1)
    assert (
        page.text(".notice.fault .sentence")
        == "Process 1 (id 1) and process 2 (id 4) are both leaders."
    )
    assert (
        page.each("#ring .node.culprit", "Number(element.dataset.process)")
        == violation["processes"]
    )
    first, second = [at + 1 for at, one in enumerate(page.trace["events"]) if "decision" in one]
    assert page.each("#event .culprit") == [
        f"process 1 (id 1): leader since step {first}",
        f"process 2 (id 4): leader since step {second}",
    ]
    assert page.text("#holds") == ""
    assert page.text("#overtaking").startswith("It overtakes {id: 3}")
    page.press(Keys.HOME)
    assert page.each("#ring .culprit") == []
    page.click("#to-fault")
    assert page.step == violation["event"] + 1


def test_a_livelock_plays_round_its_loop(show):
    violation = {"kind": "livelock", "message": "events 2 to 3 repeat", "event": "3"}
    page = show(passing_for_ever(violation=violation, loop="2"))
    page.assert_shows(4)
    assert page.text(".notice .sentence") == "Steps 3 to 4 repeat."
    assert page.text(".notice .aside") == "loop: steps 3 to 4"
    assert page.text(".barrier-name") == "from here it repeats for ever"
    page.driver.execute_script(
        "window.seen = [];"
        "new MutationObserver(() => seen.push(Number(document.getElementById('step').value)))"
        ".observe(document.getElementById('caption'), {childList: true})"
    )
    page.click('#speed [value="100"]')
    page.click("#play")
    seen = lambda: page.driver.execute_script("return seen")  # noqa: E731
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: seen().count(4) > 2)
    assert min(seen()) == 2


@pytest.mark.parametrize("events", [[], [event(0)]])
def test_a_failed_handler_is_named(show, events):
    error = {"kind": "exception", "message": "mine.py:7: KeyError", "process": 1}
    page = show(hand_made([1, 2], events, verdict="error", error=error, loop=None))
    page.assert_shows(len(events))
    assert page.text(".notice.fault .sentence") == "mine.py:7: KeyError."
    assert page.each("#ring .node.culprit", "element.dataset.process") == ["1"]


def test_the_message_that_makes_a_handler_fail_is_marked(show):
    error = {
        "kind": "exception",
        "message": "process 1, event 2 (receive): KeyError",
        "process": 1,
        "event": 2,
        "handling": {"message": 0},
    }
    events = [event(0, sends=[(0, "right", {"n": 4})]), event(1)]
    page = show(hand_made([5, 6], events, verdict="error", error=error))
    assert page.text(".notice .sentence") == "Process 1, step 3 (receive): KeyError."
    assert page.text("#failing") == "process 1 (id 6) is given {n: 4}, sent at step 1"
    assert page.shapes("#diagram .arrow.failing") == page.shapes("#ring .token.failing") == 1
    assert page.each("#now.culprit") == []


def test_a_leader_at_fault_leads_to_its_election(show):
    events = [{**event(0, sends=[(0, "right", {})]), "decision": "leader"}, event(0, 0)]
    violation = {"kind": "wrong-winner", "processes": [0], "event": 1}
    page = show(hand_made([5], events, violation=violation))
    page.click("#to-culprit-0")
    assert page.step == 1


def test_overtaking_names_every_message_and_is_marked(show):
    sends = [(number, "right", {"n": number}) for number in range(3)]
    events = [event(0, sends=sends), event(1), event(1, 2), event(1, 0), event(1, 1)]
    page = show(hand_made([5, 6], events, ring={"channels": "unordered"}), "#step=3")
    assert page.each("#overtaking code") == ["{n: 0}", "{n: 1}"]
    assert page.each("#log button:has(.overtaking)", "element.id") == ["log-2"]
    assert page.shapes("#diagram .arrow.overtaking") == 1


def test_a_truncated_trace_says_so(show):
    page = show("adversary hs -n 16 --trace-limit 8K")
    last = len(page.trace["events"])
    assert f"cut after {last} steps" in page.text(".notice.caution")
    page.press(Keys.END, "[", "]", "]")
    page.assert_shows(last)
    woken = {one["process"] for one in page.trace["events"]}
    edges = page.each("#configuration td:last-child")
    assert {edges[at] for at in range(16) if at not in woken} == {"gap"}


def test_nobody_is_blamed_before_the_cut(show):
    page = show("run lelann -n 5 --channels unordered --schedule random --trace-limit 1K")
    assert page.trace["violation"]["event"] > page.step == len(page.trace["events"])
    assert page.each(".culprit") == []


def test_values_of_different_types_look_different(show):
    state = {"a": 7, "b": "7", "c": None, "d": "none", "e": "x\ny", "f": "probe"}
    page = show(hand_made([1], [event(0, state=state)]), "#step=1")
    assert page.each("#change td") == ["7", '"7"', "none", '"none"', '"x\\ny"', "probe"]


def test_long_text_is_folded(show):
    long = "word " * 300
    violation = {"kind": "property", "message": long, "event": 0}
    page = show(hand_made([1], [event(0, state={"log": long})], violation=violation))
    for panel in "#change", ".notice":
        assert len(page.find(panel).text) < 300
        page.click(f"{panel} summary")
        assert len(page.find(panel).text) > 1400


@in_both_browsers
def test_strings_stay_text(show):
    markup = "</script><!--<img src=x>\"'&amp;"
    events = [event(0, sends=[(0, "right", {markup: markup})]), event(0, 0, state={markup: markup})]
    trace = hand_made([1], events, violation={"kind": "property", "message": markup, "event": 1})
    trace["algorithm"] = {"name": f"{markup}\x1b[1m\u202eé", "parameters": {markup: 1}}
    page = show(trace)
    page.assert_shows(2)
    assert page.text("#name") == f"{markup}\\u001b[1m\\u202eé"
    assert page.text("#facts").endswith(f"{markup} = 1")
    assert page.text(".notice .sentence") == f"{markup}."
    assert page.text("#change") == markup + spelled(markup)
    assert page.text("#received") == spelled({markup: markup})
    assert page.each("img") == []


def test_the_theme_follows_the_system_and_can_be_switched(show):
    page = show(HS)

    def brightness(name):
        return int(re.findall(r"\d+", page.find("body").value_of_css_property(name))[1])

    assert brightness("background-color") > 200 > 60 > brightness("color")
    prefer_scheme(page.driver, "dark")
    assert brightness("color") > 200 > 60 > brightness("background-color")
    page.press("t")
    assert brightness("background-color") > 200
    page.press("?")
    assert page.find("#help").is_displayed()
    page.click_slowly("#close-help")
    assert not page.find("#help").is_displayed()


def test_a_narrow_window_needs_no_sideways_scrolling(show, driver):
    resize(driver, 360, 700)
    page = show("adversary hs -n 16", "#step=100")
    assert page.each("html", "element.scrollWidth - element.clientWidth") == [0]
    page.click("#forward")
    page.assert_shows(101)


def test_a_long_trace_shows_any_step(show):
    page = show("run lcr -n 446 --order decreasing", "#step=77777")
    assert len(page.trace["events"]) > 100_000
    page.press(Keys.LEFT)
    page.assert_shows(77776)
    page.click("#page-back")
    page.assert_shows(77776)
    page.press("0")
    assert "zoom in for all" in page.text("#thinning")
