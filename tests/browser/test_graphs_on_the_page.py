"""Executions on graphs, on the page and in `play`."""

import math
from pathlib import Path

from chromium import await_paint, resize
from page import in_both_browsers, spelled
from test_playing import play  # noqa: F401

ECHO = Path(__file__).resolve().parents[2] / "docs" / "examples" / "echo.py"
WEIGHTED = "a-b:4,a-c:1,b-c:2,b-d:5,c-d:8,d-e:3"
# For each process, the ports with the bodies that are on their way to them.
ARRIVING = """[...element.children].map((row) =>
  [...row.querySelectorAll("span, code")].map((one) => one.textContent))"""
ON_THE_TREE = """
const tree = document.querySelector("#ring .tree");
return [...document.querySelectorAll("#ring .weight text")]
  .filter(({x, y}) => tree.isPointInStroke(new DOMPoint(x.baseVal[0].value, y.baseVal[0].value)))
  .map((text) => Number(text.textContent));
"""


def assert_channels_agree_with_inspect(page, step):
    page.go_to(step)
    snapshot = page.cli.report("inspect", "trace.json", "--at", step)
    expected = [{} for _ in snapshot["processes"]]
    for flight in snapshot["in_flight"]:
        expected[flight["to"]].setdefault(flight["port"], []).append(spelled(flight["body"]))
    assert page.each("#configuration td.channel", ARRIVING) == [
        [[f"port {port}: ", *ports[port]] for port in sorted(ports)] for ports in expected
    ]
    assert page.count("in flight") == len(snapshot["in_flight"]) == page.shapes("#ring .token")


@in_both_browsers
def test_ghs_shows_names_ports_weights_and_its_tree(show):
    page = show(f"run ghs --graph {WEIGHTED} --schedule random")
    assert page.each("#pictures h2", "element.innerText")[0] == "Graph"
    assert page.text("#facts").startswith("graph of 5 with 6 edges")
    assert {"a", "b", "c", "d", "e"} <= set(page.each("#ring .position"))
    assert page.each("#ring .weight") == ["4", "1", "2", "5", "8", "3"]
    graph = page.trace["graph"]
    ports = page.each("#ring .port", "[+element.dataset.end, +element.textContent]")
    assert [port for _, port in sorted(ports)] == sum(graph["ports"], [])
    for end, (near, far) in enumerate(e[::way] for e in graph["edges"] for way in (1, -1)):
        label = page.centre(f'#ring [data-end="{end}"]')
        centres = [page.centre(f'#ring [data-process="{at}"] .face') for at in (near, far)]
        assert math.dist(label, centres[0]) < math.dist(label, centres[1])
    assert page.shapes("#ring .tree") == 0
    for step in (4, 13):
        assert_channels_agree_with_inspect(page, step)
    page.click("#last")
    assert sorted(page.driver.execute_script(ON_THE_TREE)) == [1, 2, 3, 5]
    assert " on port " in page.text("#caption")


def test_weights_that_are_only_read_are_shown(show):
    assert show("run ghs --graph path -n 4").each("#ring .weight") == ["1", "2", "3"]
    assert show("run extinction --graph path -n 4").each("#ring .weight") == []


def test_parents_are_arrows_and_messages_never_leave_the_diagram(cli, show):
    cli.write("echo.py", ECHO.read_text())
    page = show("run echo.py --graph complete -n 4 --task spanning-tree", "#step=99")
    assert page.shapes("#ring .tree-tip") == 3
    assert page.shapes("#diagram .arrow") == 12


def test_a_crowded_graph_has_a_close_up_that_follows_the_steps(show, driver):
    page = show("run extinction --graph grid:16x16 --order decreasing", "#step=100")
    process = page.trace["events"][99]["process"]
    near = {at for ends in page.trace["graph"]["edges"] if process in ends for at in ends}
    assert set(page.each("#ring .node", "+element.dataset.process")) == near
    assert page.shapes("#ring .dot") == 256
    resize(driver, 390, 800)
    await_paint(driver)
    assert driver.execute_script("return document.documentElement.scrollWidth") <= 390


def test_names_stay_text(cli, show):
    cli.write("names.csv", "from,to\n</script><img src=x>,007\n007,$&\n")
    page = show("run extinction --graph names.csv", "#step=1")
    assert page.each("#configuration td.process") == ["</script><img src=x>", "p007", "$&"]
    assert page.each("img") == []


@in_both_browsers
def test_a_graph_is_played(cli, play):  # noqa: F811
    page = play("extinction --graph 0-1,0-2,0-3,2-3 --ids 1,2,3,4")
    assert page.each("#guide", "element.hidden") == [True]
    page.start(3, 0)
    assert "Deliver {wave: 4} from p3 to process 0 (id 1)" in page.each("#actions button")
    page.deliver(0)
    assert "receives {wave: 4} from p3 on port 2" in page.text("#caption")
    page.click_slowly('[data-edge="0"] circle', 0)
    page.click("#run")
    page.wait(lambda: page.step > 5 and page.each("[data-current=true]", "1"))
    assert page.text("#leaders") == "no leader"
    page.click_slowly('[data-edge="0"] circle', 0)
    page.click("#run")
    page.wait(lambda: "process 3 (id 4) leads" in page.text("#leaders"))
    cli.report("replay", page.download("#save-trace", "execution.json"))


def test_labels_and_the_worst_case_are_found_on_a_graph(play):  # noqa: F811
    page = play("ghs --graph star -n 4")
    page.start(1, 0)
    page.click("#labels")
    page.wait(lambda: page.each("#line-most"))
    assert (page.text("#line-fewest"), page.text("#line-most")) == ("Fewest: 14", "Most: 16")
    assert page.each("#targets .gate text") == ["1", "2", "3"]
    page.click("#line-most")
    page.wait(lambda: page.count("sent") == 16)
    page.click("#seek-worst")
    page.wait(lambda: page.each("#worst") == ["16"])


def test_messages_to_a_process_that_has_stopped_vanish(show):
    page = show("adversary flood-set --proof rounds -n 4 --faults stop=2 --set rounds=2")
    stops = [at for at, event in enumerate(page.trace["events"]) if event["kind"] == "stop"]
    for step in [stops[0] + 1, stops[-1] + 3]:
        snapshot = page.cli.report("inspect", "trace.json", "--at", step)
        page.go_to(step)
        assert page.count("in flight") == len(snapshot["in_flight"]) == page.shapes("#ring .token")
    assert page.each("#configuration td.status").count("stopped") == 2
    page.go_to(stops[0] + 1)
    assert page.text("#caption").endswith("stops for good.")
