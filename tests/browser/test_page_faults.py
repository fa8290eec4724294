"""What the page does with faults, timers, inputs and outputs."""

import json

import pytest
from page import in_both_browsers
from selenium.webdriver import Keys


@pytest.fixture
def page(cli, show):
    return show(json.loads((cli.root / "tests/cli/version_2/every_fault.json").read_text()))


@in_both_browsers
def test_each_step_agrees_with_inspect_and_is_told_in_words(page):
    captions = {
        1: "Process 0 (id 1) starts, sends {sum: 5} to the right and sets its timer.",
        5: "Process 1 (id 2) crashes.",
        6: "The message {sum: 5} passes through process 1 (id 2), which has crashed.",
        7: "The message {sum: 5} is lost on its way to process 2 (id 3).",
        8: "Process 0 (id 1) times out, sends {sum: 5} to the right and sets its timer.",
        10: "Process 2 (id 3) receives a duplicate of {sum: 5} from the left, sends {sum: 3}"
        " to the right and outputs 3. The message also stays in its channel.",
        12: "Process 0 (id 1) times out early and sets its timer.",
        14: "Process 0 (id 1) receives {sum: 4} from the left, cancels its timer and outputs"
        " {sure: false, total: 4}.",
    }
    for step, caption in captions.items():
        page.go_to(step)
        page.assert_shows(step)
        assert page.text("#caption") == caption
        assert page.shapes("#ring .loss") == (2 if step == 7 else 0)
    assert [page.count(name) for name in ("sent", "delivered", "lost", "duplicated")] == [
        4,
        4,
        1,
        1,
    ]


def test_the_header_has_the_task_and_nobody_asks_for_a_leader(page):
    assert page.text("#facts") == (
        "anonymous ring of 4 · FIFO channels · capacity 2 · "
        "fault budget crash=1, duplicate=1, early=1, lose=1 · task total.py · "
        "the ids only name the processes"
    )
    assert page.text(".notice.fault strong") == "✗ at-end"
    assert page.text("#leaders") == ""


def test_the_diagram_has_a_cross_and_two_arrows_for_a_duplicate(page):
    assert page.shapes("#diagram .loss") == 2
    assert page.shapes("#diagram .head") == 4
    assert page.shapes("#diagram .lifeline.crashed") == 1
    page.click_at(page.centre("#diagram .loss"))
    assert page.step == 7
    assert page.each("#ring .node.current") == []
    # The send, the start and the crash of p1, the pass through it and the loss.
    assert page.each("#log .aside") == ["1", "2", "5", "6", "7"]
    page.press("s")
    assert page.text(".fate") == "is lost at step 7"
    page.press(Keys.RIGHT * 3)
    assert (
        page.text(".fate") == "is duplicated at step 10, then reaches process 2 (id 3) at step 13"
    )


@pytest.mark.parametrize(
    "command",
    [
        "run hs -n 6 --schedule random --channels unordered --faults lose=1,duplicate=2,crash=2",
        "verify hs -n 4 --capacity 1",
    ],
)
def test_a_written_trace_agrees_with_inspect(show, command):
    page = show(command)
    last = len(page.trace["events"])
    for step in last // 2, last:
        page.go_to(step)
        page.assert_shows(step)
    assert page.count("sent") == page.trace["counts"]["sent"]
    assert page.count("delivered") == page.trace["counts"]["delivered"]


def test_a_deadlock_before_any_step_names_who_waits(show, page):
    violation = {"kind": "deadlock", "message": "process 2 waits", "processes": [2], "event": 0}
    page = show({**page.trace, "events": [], "violation": violation})
    assert page.text(".notice .sentence") == "Process 2 waits."
    assert page.each("#event h3, #event .culprit") == [
        "Waits for room",
        "process 2 (id 3): not started",
    ]
