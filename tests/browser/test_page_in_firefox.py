"""One pass over the page in a second browser."""

from firefox import start_firefox
from selenium.webdriver import Keys


def test_the_page_works_in_firefox(cli, tmp_path_factory):
    cli.report("adversary", "hs", "-n", 16, "--trace", "hs.json")
    cli.report("view", "hs.json", "-o", "hs.html")
    cli.report("view", cli.root / "tests/cli/version_2/every_fault.json", "-o", "faults.html")
    stages = cli.read_json("hs.json")["pastes"][-1]["stages"]
    with start_firefox(tmp_path_factory.mktemp("profile")) as firefox:

        def place():
            step = int(firefox.evaluate("document.getElementById('step').value"))
            return step, firefox.evaluate("document.getElementById('play').ariaPressed") == "true"

        firefox.load(cli.folder / "hs.html")
        firefox.click_slowly("#forward")
        firefox.press(Keys.RIGHT)
        assert place() == (2, False)
        firefox.click_slowly("#forward")
        firefox.press(" ")
        assert place()[1]
        firefox.click_slowly("#paste-14", 400)
        assert place() == (stages[3], False)

        firefox.click_slowly("#stage-4")
        firefox.click_slowly("#rejected")
        assert firefox.text("#event-index") == "in the rejected trial"
        firefox.click_slowly("#rejected", 400)
        assert place() == (stages[4], False)

        firefox.click_slowly("#step")
        firefox.press(Keys.END, *[Keys.BACKSPACE] * 3, "7", Keys.ENTER, Keys.RIGHT)
        assert place() == (8, False)
        firefox.press("?")
        firefox.click_slowly("#close-help")
        assert firefox.evaluate("document.querySelector(':popover-open')") is None

        firefox.load(cli.folder / "faults.html")
        firefox.click_slowly("#diagram .loss")
        assert firefox.text("#caption") == "The message {sum: 5} is lost on its way to p2 (id 3)."
