"""One pass over a proof's page in the second browser."""

import pytest
from selenium.webdriver import Keys


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_the_page_works_in_firefox(show):
    page = show("adversary hs -n 16")
    stages = page.trace["pastes"][-1]["stages"]
    page.click_slowly("#forward")
    page.press(" ")
    assert page.is_playing
    page.click_slowly("#paste-14", 0.4)
    assert (page.step, page.is_playing) == (stages[3], False)

    page.click_slowly("#stage-4")
    page.click_slowly("#rejected")
    assert page.text("#event-index") == "in the rejected trial"
    page.click_slowly("#rejected", 0.4)
    assert page.step == stages[4]

    page.click_slowly("#step")
    page.press(Keys.END, *[Keys.BACKSPACE] * 3, "7", Keys.ENTER, Keys.RIGHT)
    assert page.step == 8
    page.press("?")
    page.click_slowly("#close-help")
    assert page.each(":popover-open") == []
