"""The controls, worked as a hand works a mouse and a keyboard."""

import pytest
from chromium import resize
from page import in_both_browsers
from selenium.webdriver import Keys

HS = "run hs --ids 3,7,1,5,2"


@in_both_browsers
def test_space_plays_after_a_click_and_presses_after_tab(show):
    page = show(HS)
    page.click_slowly("#forward")
    page.press(Keys.RIGHT, Keys.SPACE)
    assert page.is_playing
    page.click_slowly("#first")
    page.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.SPACE)
    assert (page.step, page.is_playing) == (1, False)


def test_keys_work_after_a_dropdown_and_the_step_box(show):
    page = show(HS)
    page.click('#speed [value="10"]')
    page.press(Keys.RIGHT)
    assert (page.step, page.each("#speed", "element.value")) == (1, ["10"])
    page.find("#step").send_keys(Keys.BACKSPACE, "20", Keys.ENTER)
    page.press(Keys.RIGHT)
    assert page.step == 21
    page.find("#step").send_keys(Keys.BACKSPACE, "5", Keys.ESCAPE)
    page.press(Keys.LEFT)
    assert page.step == 20


@pytest.mark.parametrize("target", ["#paste-62", "#stage-3", "#log > :first-child"])
def test_a_click_is_not_lost_while_it_plays(show, driver, target):
    resize(driver, 1366, 1400)
    page = show("adversary lcr -n 64", "#step=700")
    page.click('#speed [value="10"]')
    page.click("#play")
    page.click_slowly(target, 0.3)
    assert not page.is_playing
