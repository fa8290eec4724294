import json
import shlex
import subprocess

import pytest
from chromium import prefer_scheme, resize
from selenium.webdriver import ActionChains, Keys
from test_engine import HANDLER
from visitor import EDITOR, Visitor

CAPTION = "document.getElementById('caption')?.textContent"
STEPS = "document.getElementById('steps')?.textContent"


def downloaded(visitor, downloads, name):
    visitor.wait(name, lambda _: (downloads / name).exists())
    return (downloads / name).read_text()


@pytest.mark.parametrize("browser", ["chromium", "firefox", "webkit"], indirect=True)
def test_a_newcomer_finds_a_bug_mends_it_and_plays(visitor):
    visitor.click("#show-mistake")
    assert "violated (no-leader)" in visitor.answer()
    assert visitor.await_viewer(STEPS) == "10"
    assert visitor.value("document.querySelectorAll('.cm-lintRange-info').length") > 0

    visitor.write(visitor.source().replace("first.id == node.id", "first.id == held"))
    assert visitor.is_shown("#stale")
    assert "holds: a correct election" in visitor.ask("verify")
    visitor.open(visitor.address)
    assert "first.id == held" in visitor.source()

    visitor.ask("play", 3)
    visitor.await_viewer("document.body.dataset.current === 'true'")
    visitor.in_viewer("document.getElementById('run').click()")
    visitor.await_viewer("document.getElementById('holds').textContent.includes('no rule')")


def test_each_button_gives_what_its_command_line_gives(visitor, cli, downloads):
    cli.write("mine.py", visitor.source())
    for command in "verify", "prove", "worst", "expect", "run", "sweep", "adversary":
        text = visitor.ask(command, "4..16" if command == "sweep" else None)
        program, *words = shlex.split(visitor.text("#command-line"))
        assert (program, words[0]) == ("ringbound", command)
        assert text == cli.run(*words, "--threads", 1).stdout
        assert "holds" in visitor.text("#verdict")
        if command == "sweep":
            visitor.wait("document.querySelector('#picture img').naturalWidth")
    visitor.await_viewer("!document.getElementById('pastes').hidden")
    cli.report("view", "trace.json", "-o", "trace.html")
    for name in "trace.json", "trace.html":
        visitor.click(f"[id='download-{name}']")
        assert downloaded(visitor, downloads, name) == (cli.folder / name).read_text()

    visitor.find("#chooser").send_keys(str(cli.folder / "trace.json"))
    visitor.wait("document.getElementById('report').textContent.includes('trace.html')")
    visitor.await_viewer("!document.getElementById('pastes').hidden")


def test_options_and_tasks(visitor, cli):
    declared = json.loads(cli.run("--help", "--json").stdout)["commands"]
    [keys] = [
        {each["key"] for each in one["options"]} for one in declared if one["name"] == "verify"
    ]
    offered = visitor.value("[...document.querySelectorAll('#options [id]')].map(({id}) => id)")
    assert keys - {each[7:] for each in offered} == {"algorithm", "json", "threads", "shard"}

    visitor.click("#more-summary")
    visitor.set("#option-faults", "lose=1")
    assert "violated" in visitor.ask("verify", 3)
    assert "--faults lose=1" in visitor.text("#command-line")
    visitor.set("#command", "symmetry")
    assert "without --faults" in visitor.text("#left-out")

    examples = visitor.value(
        "[...document.getElementById('examples').options].map(({text}) => text)"
    )
    [at] = [at for at, text in enumerate(examples[1:]) if text.startswith("and.py")]
    visitor.set("#examples", str(at))
    assert "holds" in visitor.ask("verify")
    visitor.set("#task", "?tasks/xor.py")
    assert "violated" in visitor.ask("verify")
    visitor.write("inputs = [0]\ndef at_end(ring):\n    return 1 / 0\n")
    visitor.click("[id='tab-and.py']")
    assert "ZeroDivisionError" in visitor.ask("verify")
    assert visitor.text(".cm-line:has(.cm-lintRange-error)").strip() == "return 1 / 0"


def test_graphs_and_proofs(visitor):
    visitor.set("#algorithm", "extinction")
    visitor.set("#graph-kind", "0-1,0-2,1-2,2-3")
    visitor.set("#graph", "0-1,0-2,1-2")
    visitor.click("#draw-graph")
    visitor.answer()
    visitor.wait("document.querySelector('#picture img').naturalWidth")
    assert "holds" in visitor.ask("verify")
    assert "extinction --graph 0-1,0-2,1-2 " in visitor.text("#command-line")
    visitor.set("#proof", "dumbbell")
    assert "holds" in visitor.ask("adversary")
    assert "--proof dumbbell" in visitor.text("#command-line")
    visitor.await_viewer("!document.getElementById('argument').hidden")


def test_the_page_outlives_any_handler_and_cancel(visitor):
    starter = visitor.source()
    visitor.write(HANDLER.format("print('<b>hello</b>'); node.sned()"))
    assert "mine.py:6" in visitor.ask("verify")
    assert "node.sned()" in visitor.text(".cm-line:has(.cm-lintRange-error)")
    assert visitor.text("#printed").startswith("<b>hello</b>")

    visitor.write(HANDLER.format("f = lambda x: list(map(f, [x])); f(0)"))
    assert "mine.py:6: RecursionError" in visitor.ask("verify")
    visitor.set("#option-step_timeout", "0.5")
    visitor.write(HANDLER.format("sum(range(10**18))"))
    assert "has not returned after 0.5 s" in visitor.ask("verify")
    visitor.set("#option-step_timeout", "60")
    visitor.write(HANDLER.format("kept = [bytearray(10**8) for _ in range(10**4)]"))
    assert "memory" in visitor.ask("verify")

    visitor.set("#algorithm", "hs")
    visitor.set("#size-verify", "13")
    visitor.click("#ask-verify")
    visitor.wait("/\\d [a-z ]+s$/.test(document.getElementById('progress').textContent)")
    visitor.click("#cancel")
    assert "cancelled" in visitor.answer()
    visitor.set("#algorithm", "mine.py")
    visitor.write(starter)
    assert "holds" in visitor.ask("verify")


def test_a_game_gives_labels_and_follows_the_editor(visitor):
    visitor.ask("play", 3)
    visitor.await_viewer("document.body.dataset.current === 'true'")
    visitor.in_viewer("document.getElementById('labels').click()")
    visitor.await_viewer("/\\d/.test(document.getElementById('outlook').textContent)")
    visitor.write(visitor.source() + "# edited\n")
    visitor.await_viewer("document.getElementById('news').textContent.includes('reloaded')")


def test_files_are_opened_saved_renamed_and_deleted(visitor, tmp_path, downloads):
    starter = visitor.source()
    for name, data in {"mine.py": b"# another\r\n", "mine.cpp": b"", "old.py": b"\xff\xfe"}.items():
        (tmp_path / name).write_bytes(data)
    for name, cause in {"mine.cpp": "need a compiler", "old.py": "not text in UTF-8"}.items():
        visitor.find("#chooser").send_keys(str(tmp_path / name))
        visitor.wait(f"document.getElementById('notice').textContent.includes('{cause}')")
    visitor.find("#chooser").send_keys(str(tmp_path / "mine.py"))
    visitor.wait("document.getElementById('tab-mine_2.py')")

    visitor.click("#rename-file")
    visitor.find("#dialog-input").send_keys("mine.py\n")
    assert "already" in visitor.text("#dialog-fault")
    visitor.set("#dialog-input", "Zoë 2.py")
    visitor.click("#dialog-yes")
    visitor.wait("document.getElementById('tab-Zoë 2.py')")
    assert "'Zoë 2.py'" in visitor.text("#command-line")
    visitor.click("#save-file")
    assert downloaded(visitor, downloads, "Zoë 2.py") == "# another\n"

    visitor.open(visitor.address)
    assert visitor.files() == ["Zoë 2.py", "mine.py"]
    visitor.click("#delete-file")
    visitor.click("#dialog-yes")
    visitor.wait("document.getElementById('tab-mine.py')")
    assert (visitor.files(), visitor.source()) == (["mine.py"], starter)


def test_two_tabs_lose_nothing(visitor, browser):
    first = browser.current_window_handle
    browser.switch_to.new_window("tab")
    visitor.open(visitor.address)
    visitor.write("# second\n")
    visitor.new_file("other.py", "# other\n")
    browser.close()
    browser.switch_to.window(first)
    visitor.wait("document.querySelector('#algorithm [value=\"other.py\"]')")
    assert visitor.source() == "# second\n"

    # A tab that was asleep has not heard of a change. No tab hears of its own.
    visitor.driver.execute_script(
        f"""const key = Object.keys(localStorage).find((each) => each.endsWith("file mine.py"));
        localStorage.setItem(key, "# unheard");
        {EDITOR}.cmTile.view.dispatch({{ changes: {{ from: 2, to: 8, insert: "first" }} }});"""
    )
    assert (visitor.source(), "kept as mine_2.py" in visitor.text("#notice")) == ("# first\n", True)
    visitor.set("#algorithm", "mine_2.py")
    assert visitor.source() == "# unheard"


def test_a_link_waits_for_a_click_and_replaces_nothing(visitor):
    shared = HANDLER.format("import os; print('ran among', os.listdir()); import secret")
    visitor.write(shared)
    visitor.set("#size-run", "2")
    visitor.set("#option-task", "secret.py")
    visitor.click("#share")
    link = visitor.wait("document.getElementById('dialog-input').value")
    visitor.click("#dialog-no")
    visitor.write("# my own\n")
    visitor.new_file("secret.py", "print('the secret')\n")

    visitor.open(link)
    visitor.await_engine()
    assert visitor.source() == shared and not visitor.is_shown("#answer")
    assert "run mine.py -n 2 --task secret.py" in visitor.text("#command-line")
    visitor.click("#ask-linked")
    assert "cannot read 'secret.py'" in visitor.answer()

    visitor.click("#keep-linked")
    assert visitor.files() == ["mine.py", "mine_2.py", "secret.py"]
    assert "No module named 'secret'" in visitor.ask("run")
    assert "ran among ['mine_2.py']" in visitor.text("#printed")
    visitor.click("[id='helper-secret.py']")
    visitor.ask("run")
    assert "the secret" in visitor.text("#printed")
    visitor.set("#algorithm", "mine.py")
    assert visitor.source() == "# my own\n"

    visitor.open(link[:-9])
    assert "damaged" in visitor.text("#notice") and visitor.source() == "# my own\n"


@pytest.mark.parametrize("frame", ["body > iframe", "#picture iframe"])
def test_the_frames_reach_neither_the_storage_nor_the_host(visitor, browser, server, frame):
    visitor.ask("run")
    visitor.await_viewer(STEPS)
    browser.switch_to.frame(visitor.find(frame))
    outcomes = browser.execute_async_script(
        """const [address, done] = arguments;
        const tries = (url) => Promise.all([
          () => indexedDB.open("any"),
          () => caches.keys(),
          () => fetch(url, { mode: "no-cors", credentials: "include" }),
          () => localStorage,
          () => document.cookie,
          () => parent.document,
        ].map((one) => Promise.resolve().then(one).then(() => "allowed", () => "rejected")));
        if (document.getElementById("steps")) {
          tries(address).then(done);
        } else {
          const script = new Blob([`(${tries})("${address}").then(postMessage)`]);
          const worker = new Worker(URL.createObjectURL(script));
          worker.onmessage = async ({ data }) => done([...data, ...(await tries(address))]);
        }""",
        server.address + "asked",
    )
    browser.switch_to.default_content()
    assert set(outcomes) == {"rejected"}
    assert not any("asked" in path for path in server.paths)


def test_it_downloads_each_part_once_and_then_works_offline(visitor, server):
    visitor.wait("navigator.serviceWorker.controller !== null")
    parts = [path for path in server.paths if path.endswith(".bin")]
    assert len(parts) == len(set(parts)) == 5
    server.shutdown()
    server.server_close()
    visitor.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    visitor.open(visitor.address + "index.html?from=a-course")
    assert "holds" in visitor.ask("verify")


def test_by_keyboard_on_a_dark_tablet(visitor, browser):
    resize(browser, 768, 1024)
    prefer_scheme(browser, "dark")
    assert visitor.value("getComputedStyle(document.body).backgroundColor") == "rgb(16, 19, 24)"

    def tab_to(element):
        for _ in range(40):
            ActionChains(browser).send_keys(Keys.TAB).perform()
            if visitor.value(f"document.activeElement === {element}"):
                return
        raise AssertionError(f"Tab does not reach {element}")

    tab_to(EDITOR)
    ActionChains(browser).send_keys("# typed\n", Keys.ESCAPE).perform()
    tab_to("document.getElementById('size-verify')")
    ActionChains(browser).send_keys("3\n").perform()
    assert "every set of 3 distinct ids" in visitor.answer()
    assert visitor.source().startswith("# typed\n")
    assert visitor.value("document.documentElement.scrollWidth <= innerWidth")
    assert visitor.value(
        "document.getElementById('verdict').getBoundingClientRect().bottom < innerHeight"
    )


def test_an_assignment_gives_the_points_of_grade(browser, server, cli):
    folder = cli.root / "docs" / "examples" / "assignment"
    site, assignment = server.root / "assigned", folder / "election.toml"
    subprocess.run([cli.root / "src/web/build", site, "--assignment", assignment], check=True)
    visitor = Visitor(browser, f"http://127.0.0.1:{server.server_port}/assigned/")
    assert visitor.source() == (folder / "starter.py").read_text()
    [script] = site.glob("site-*.js")
    answer = (folder / "answer.py").read_text()
    assert answer.splitlines()[0].strip('"') not in script.read_text()

    cli.run("new", "slow.py")
    for text in (cli.folder / "slow.py").read_text(), answer:
        graded = cli.run("grade", cli.write("mine.py", text), "--assignment", assignment, "--json")
        points = json.loads(graded.stdout)["submissions"][0]["points"]
        visitor.write(text)
        visitor.click("#check-work")
        visitor.answer()
        assert visitor.text("#points") == f"{points} of 10 points"
        assert (points == 10) == (text == answer)
