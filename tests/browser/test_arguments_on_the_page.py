"""A proof's page states its claim and walks through its argument, whichever proof it is."""

import json
import re
from pathlib import Path

import pytest
from chromium import await_paint, prefer_scheme, resize
from page import in_both_browsers
from selenium.webdriver import Keys
from test_proofs import SHADED
from trace_kinds import PROOFS

RELEASED = Path(__file__).resolve().parent.parent / "cli" / "version_1"
IS_CUT = """[...element.querySelectorAll("td, th")].some((cell) => {
  const inner = cell.getBoundingClientRect();
  const outer = element.closest(".scrolls").getBoundingClientRect();
  return inner.bottom > outer.bottom || inner.right > outer.right;
})"""


def is_shown(page, selector):
    return page.each(selector, "element.checkVisibility({visibilityProperty: true})")


def assert_shows_view(page, view, prefix, names):
    argument = page.trace["argument"]
    execution = argument["executions"][view["execution"]] if "execution" in view else page.trace
    assert page.each(f"#{prefix}ring .face + text") == list(map(str, execution["ring"]["ids"]))
    leaders = [
        e["process"] for e in execution["events"][: view["step"]] if e.get("decision") == "leader"
    ]
    assert page.each(f"#{prefix}ring .node:has(.star)", "+element.dataset.process") == sorted(
        leaders
    )
    for mark in view.get("marks", []):
        kind = f".mark-{names.index(mark['name'])}"
        positions = sorted({at for ends in mark["processes"] for at in range(*ends)})
        shaded = page.driver.execute_script(SHADED, f"#{prefix}ring .arc{kind}", f"#{prefix}ring")
        assert shaded == positions
        events = execution["events"][slice(*mark.get("events", [0]))]
        banded = {event["process"] for event in events} & set(positions)
        assert page.shapes(f"#{prefix}diagram .band{kind}") == len(banded)


def walk_through(page):
    """Returns how many of its parts compare two executions."""
    argument = page.trace["argument"]
    assert page.text("#claim") == "Claim. " + argument["claim"]
    page.click("#part-1")
    for step in argument["steps"]:
        await_paint(page.driver)
        views = step["views"]
        assert page.text("#parts .shown > :first-child") == step["text"].replace("`", "")
        assert is_shown(page, "#parts .shown") == [True]
        assert page.step == views[0]["step"]
        assert any(is_shown(page, "#beside-ring-frame")) == (len(views) == 2)
        for view, prefix in zip(views, ["", "beside-"]):
            assert_shows_view(page, view, prefix, page.each("#parts .shown .key"))
        if len(views) == 2:
            (x, y), (other_x, other_y) = page.centre("#ring"), page.centre("#beside-ring")
            assert x < other_x and abs(y - other_y) < 10
        page.press(".")
    assert page.each("#part-next", "element.disabled") == [True]
    return sum(len(step["views"]) == 2 for step in argument["steps"])


@pytest.mark.parametrize(
    "name, comparisons",
    [
        ("cloned-leader", 1),
        ("missed-quota", 1),
        ("synchronous", 0),
        ("symmetry", 0),
        ("order", 2),
        ("statement-1", 3),
        ("statement-2", 0),
        ("doubled", 1),
    ],
)
def test_each_proof_walks_through_its_argument(cli, show, name, comparisons):
    assert walk_through(show(PROOFS[name].write(cli))) == comparisons


@in_both_browsers
def test_the_pasting_is_read_stepped_and_reloaded(show):
    page = show("adversary hs -n 8")
    assert is_shown(page, "#parts li") == [True] + [False] * 6
    assert walk_through(page) == 1
    page.click("#part-4")
    kept, rejected = page.trace["argument"]["steps"][3]["views"]
    beside = lambda: int(page.text("#beside-step").split()[1])  # noqa: E731
    assert beside() == rejected["step"]
    page.press(Keys.LEFT, Keys.LEFT, Keys.LEFT, "t")
    assert beside() < rejected["step"]
    page.driver.refresh()
    await_paint(page.driver)
    assert (page.step, page.text("#part-buttons [aria-pressed=true]")) == (kept["step"] - 3, "4")
    assert page.each("html", "element.style.colorScheme") == ["dark"]
    page.click("#close-beside")
    assert is_shown(page, "#beside-ring-frame, #event") == [False, True]
    page.click("#all-parts")
    assert all(is_shown(page, "#parts li"))


def test_the_page_shows_a_proof_that_it_has_never_heard_of(show):
    trace = json.loads((RELEASED / "minimal.json").read_text())
    mark = {"name": "<b>7", "processes": [[1, 2]], "edges": [0], "events": [0, 3]}
    views = [{"step": 2, "execution": 0, "marks": [mark]}, {"step": 3, "name": "<i>"}]
    other = {"ring": {"ids": [8, 9, 7], "channels": "fifo"}}
    other["events"] = [{"kind": "start", "process": at, "sends": [], "state": {}} for at in (0, 1)]
    steps = [{"text": "</script> 12", "views": views}]
    page = show({**trace, "argument": {"claim": "42", "steps": steps, "executions": [other]}})
    assert walk_through(page) == 1
    assert page.shapes("#ring .edge") == 1
    assert page.each(".beside .view-name") == [": <i>"] * 2


@pytest.mark.parametrize(
    "name, claim, panel",
    [
        ("adversary", "pastes them together", "#tree .paste"),
        ("adversary-sync", "at least 10 messages", "#classes li"),
        ("symmetry", "symmetry lemma", "#classes li"),
    ],
)
def test_a_released_trace_keeps_its_claim_and_its_panel(show, name, claim, panel):
    page = show(json.loads((RELEASED / f"{name}.json").read_text()))
    assert claim in page.text("#claim") and all(is_shown(page, panel)) and page.each(panel)


def contrast_with_paper(page, selector):
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    (shade,) = page.each(selector, "getComputedStyle(element).fill")
    paper = page.each("section", "getComputedStyle(element).backgroundColor")[0]
    return (luminance(shade) + 0.05) / (luminance(paper) + 0.05)


def test_a_ring_from_the_search_is_told_truly_and_fits_a_projector_in_the_dark(show, driver):
    page = show("adversary hs -n 16")
    words = page.text("#argument")
    assert "a search for a costly ring has put them" in words and "more messages" not in words
    prefer_scheme(driver, "dark")
    page.click("#paste-13")
    for size in (1024, 768), (1280, 800), (390, 844):
        resize(driver, *size)
        for stage in 3, 4:
            page.click(f"#stage-{stage}")
            assert page.each("#trials", IS_CUT) == [False]
        assert page.each("html", "element.scrollWidth <= element.clientWidth") == [True]
    page.press("c")
    for shading in "#ring .arc.line", "#ring .arc.kept", "#diagram .past-region":
        assert contrast_with_paper(page, shading) > 1.6
