"""The panels of the adversary and of the lemma checks."""

import pytest
from chromium import resize
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

SHADED = """
const arcs = [...document.querySelectorAll(arguments[0])];
return [...document.querySelectorAll(`${arguments[1]} .node`)].filter((node) => {
  const { e, f } = node.transform.baseVal[0].matrix;
  const isIn = (arc) => [-3, 3].some((dx) => [-3, 3].some((dy) =>
    arc.isPointInFill(new DOMPoint(e + dx, f + dy))));
  return arcs.some(isIn);
}).map((node) => Number(node.dataset.process));
"""


def shaded(page, kind):
    return page.driver.execute_script(SHADED, f"#ring .arc.{kind}", "#ring")


def woken(events):
    return sorted({event["process"] for event in events})


def test_the_tree_has_every_paste_and_a_click_goes_there(show):
    page = show("adversary hs -n 11")
    pastes = page.trace["pastes"]
    assert len(page.each("#tree .paste")) == len(pastes) == 10
    for index, paste in enumerate(pastes):
        gains = paste["kept"]["delivered"], paste["rejected"]["delivered"]
        assert page.each(f"#paste-{index} > *")[1:] == [
            f"e{paste['edge']}",
            f"{gains[0]}",
            f"({gains[1]})",
            f"q{paste['quota']}",
        ]
    for index in (2, 9):
        page.click(f"#paste-{index}")
        page.assert_shows(pastes[index]["stages"][3])
        assert page.each("#tree .current", "element.id") == [f"paste-{index}"]


def test_a_deep_tree_unfolds_down_to_a_pair(show):
    page = show("adversary franklin -n 256")
    while page.text("#paste-title") != "Pasting p0–p1":
        deepest = min(int(name[6:]) for name in page.each("#tree .paste", "element.id"))
        assert page.each("#tree .current", "element.id") != [f"paste-{deepest}"]
        page.click(f"#paste-{deepest}")
    page.assert_shows(2)
    assert page.each("#rejected") == []
    assert "only for n ≤ 64" in page.text("#unrecorded")


def test_the_way_back_from_the_rejected_trial_leads_to_the_same_place(show):
    page = show("adversary hs -n 16")
    page.click("#paste-14")
    page.click("#stage-4")
    assert page.text("#story").endswith("Edge 15, from p15 to p0, stays open.")
    page.press("c", "+", "+")
    place = lambda: (page.step, page.each("#diagram", "element.innerHTML"))  # noqa: E731
    before = place()
    page.click_slowly("#rejected")
    assert place() != before
    page.click_slowly("#rejected")
    assert place() == before
    page.press(Keys.END)
    assert page.text("#paste-title") == "After pasting p0–p15"
    assert str(page.trace["pastes"][14]["kept"]["delivered"]) in page.each("#trials td")


def test_it_steps_stage_by_stage(show):
    page = show("adversary peterson -n 4")
    left, right, whole = (paste["stages"] for paste in page.trace["pastes"])
    names = ["σ1", "σ2", "σ3", "σ4′"]
    stops = [
        *[("p0–p1", *stop) for stop in zip(names, left[1:])],
        *[("p2–p3", *stop) for stop in zip(names, right[1:])],
        *[("p0–p3", *stop) for stop in zip(names[1:], whole[2:])],
    ]

    def stop():
        line = page.text("#paste-title").removeprefix("Pasting ")
        return line, page.text('#paste [aria-pressed="true"]'), page.step

    for before, expected in zip([stops[0], *stops], stops):
        assert page.text("#leap-forward") == ("stage ›" if before[0] == expected[0] else "paste ›")
        page.press("]")
        assert stop() == expected
    for expected in *reversed(stops[-3:-1]), ("p0–p3", "σ1", whole[1]):
        page.press("[")
        assert stop() == expected
    page.open(page.fragment)
    assert stop() == expected
    # The stages of the right half come between these two.
    page.press("]")
    assert stop() == ("p0–p3", "σ2", whole[2])
    page.click("#stage-4")
    page.assert_shows(whole[4])
    # T(4) is 3.
    assert page.count("open in quotas") == 3
    assert page.text("#against-bound").startswith("T(4) = 3")
    page.press(Keys.END)
    assert page.count("open delivered") == page.trace["open"]["delivered"]
    assert page.count("open sent") == page.trace["open"]["sent"]


def test_lines_that_are_not_yet_pasted_lie_apart(show):
    page = show("adversary lcr -n 8")
    page.click("#paste-6")
    x, y = zip(*(page.centre(f'[data-process="{at}"] .face') for at in range(8)))
    apart = [abs(complex(x[at] - x[at - 1], y[at] - y[at - 1])) for at in range(8)]
    assert [at for at in range(8) if apart[at] > 1.3 * min(apart)] == [0, 4]


def test_trials_are_shaded_and_the_rejected_one_plays(show):
    page = show("adversary hs -n 16")
    index, paste = [(at, one) for at, one in enumerate(page.trace["pastes"]) if one["length"] == 8][
        1
    ]
    parent = page.trace["pastes"][-1]
    # The kept trial goes on, past its quota, in the third stage of the next paste up.
    trial = page.trace["events"][paste["stages"][3] : parent["stages"][3]]
    page.click(f"#paste-{index}")
    assert shaded(page, "kept") == [at for at in woken(trial) if at >= paste["first"]]
    rejected = paste["rejected"]["events"]
    assert shaded(page, "rejected") == woken(rejected)

    page.click('#speed [value="1000"]')
    page.click("#rejected")
    last = paste["stages"][3] - paste["stages"][0] + len(rejected)
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: page.step == last)
    page.open(f"#step={last}&rejected={index}")
    assert page.each("#ring .face + text") == [str(id) for id in page.trace["ring"]["ids"][8:]]
    assert [at + 8 for at in shaded(page, "rejected")] == woken(rejected)
    # The trial ends quiet: what is still in flight waits at the one gap.
    assert page.shapes("#ring .gap") == 2
    assert page.shapes("#ring .token:not(.waiting)") == 0 < page.shapes("#ring .token.waiting")
    for event in reversed(rejected[-4:]):
        assert page.text("#caption").startswith(f"Process {event['process']} ")
        page.press(Keys.LEFT)
    page.press("r")
    page.assert_shows(paste["stages"][3])


@pytest.mark.parametrize(
    "command",
    [
        "symmetry hs --ids 1,2,1,2,1,2",
        "order hs --ids 1,5,3,7,2,6,4,8",
        "adversary hs -n 16 --sync",
    ],
)
def test_classes_have_a_label_and_a_colour(show, command):
    page = show(command, "#step=0")
    page.press("]")
    for _ in range(2):
        page.press("]")
        page.assert_shows(page.step)
        labels = page.each("#configuration td.class")
        colours = page.each("#ring .face", "getComputedStyle(element).fill")
        assert len(set(labels)) == len(set(colours)) == len(set(zip(labels, colours))) > 1
        named = " ".join(f"p{at} {name}" for at, name in enumerate(labels))
        assert " ".join(page.each("#ring .position")) == named


def test_each_active_round_is_set_against_its_class_size(show):
    page = show("adversary hs -n 8 --sync")
    rows = page.trace["active_rounds"]
    for row in rows[:4]:
        page.press("]")
        story = page.text("#round-story")
        assert f"round {row['index']} (round {row['round']}) has {row['sent']} message" in story
        assert f"smallest class {row['smallest_class']} member" in story
    # The bit-reversal ring of 8 has the bound 10.
    assert story.endswith("bound of 10.")
    x, y = page.centre("#rounds .column.current")
    page.press(Keys.HOME)
    page.click_at((x, y))
    assert page.text("#round-story") == story


def test_a_paste_may_leave_out_its_trials(show):
    trace = show("adversary lcr -n 2").trace
    del trace["pastes"][0]["kept"], trace["pastes"][0]["rejected"]
    page = show(trace)
    page.click("#paste-0")
    page.assert_shows(2)
    assert page.text("#paste-0 b") == "–"


def test_a_lemma_that_holds_is_not_called_an_election(show):
    page = show("symmetry lcr --ids 1,2,1,2", "#step=999")
    assert page.text("#holds") == "the symmetry lemma holds here"
    assert "2 leaders: the lemma holds, and the election fails." in page.text("#parts")
    assert page.text("#leaders") == "★ process 1 (id 2) and process 3 (id 2) lead"


def test_a_page_says_where_its_bound_does_not_apply(show):
    assert "lower bound does not apply" in show("adversary time-slice -n 8 --sync").text("#claim")


def test_a_counterexample_of_the_adversary_shows_all_its_lines(show):
    page = show("adversary lcr -n 8 --max-messages 12")
    assert page.step == page.trace["violation"]["event"] + 1
    assert len(page.each("#tree .paste")) == len(page.trace["pastes"]) > 0


def test_a_trace_that_makes_no_sense_gets_a_message(show, driver):
    trace = show("adversary lcr -n 2").trace
    del trace["pastes"][0]["kept"]["arc"]
    page = show(trace, "#step=2")
    assert "cannot show the trace" in page.find("body").text
    assert driver.get_log("browser") != []


def test_a_large_construction_has_whole_cells(show, driver):
    resize(driver, 1024, 768)
    page = show("adversary franklin -n 1024")
    for paste in page.trace["pastes"][-1], page.trace["pastes"][-9]:
        page.go_to(paste["stages"][3])
        cut = "[...element.children].some((part) => part.offsetWidth > 0 && ((inner, outer) => "
        cut += "inner.left < outer.left || inner.right > outer.right)"
        cut += "(part.getBoundingClientRect(), element.getBoundingClientRect()))"
        assert set(page.each("#tree .paste", cut)) == {False}


def test_a_long_arrow_is_drawn_only_where_it_is_in_sight(show):
    page = show("adversary lcr -n 64", "#step=500")
    page.click('#axis [value="steps"]')
    page.press("1")
    # Dashes cost time by the pixel.
    assert 0 < page.each("#diagram .arrow.flying", "element.getBBox().height")[0] < 768
