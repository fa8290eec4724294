"""A trace's page as a reader meets it, and its comparison with `inspect --at`."""

import json
import re

import pytest
from chromium import await_paint, load
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

READ_TABLE = """
const headings = [...document.querySelectorAll("#configuration th")].map((th) => th.textContent);
return [...document.querySelectorAll("#configuration tbody tr")].map((row) =>
  Object.fromEntries([...row.cells].map((cell, at) => [
    headings[at],
    cell.matches(".channel") ? [...cell.children].map((one) => one.textContent) : cell.textContent,
  ])));
"""


def spelled(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {spelled(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(spelled, value)) + "]"
    if isinstance(value, str):
        is_bare = re.fullmatch(r"[A-Za-z_]\w*|-?\d{16,}", value) and value != "none"
        return value if is_bare else json.dumps(value)
    return "none" if value is None else json.dumps(value)


def status_of(process, has_task):
    if process.get("crashed"):
        return "crashed"
    if process.get("decision") == "follower":
        return f"follows {process['leader']}"
    undecided = "started" if has_task else "undecided"
    return process.get("decision", undecided if process["started"] else "not started")


def expected_row(snapshot, process, has_task):
    position = process["process"]
    row = {"id": str(process["id"]), "status": status_of(process, has_task)}
    row.update({name: spelled(value) for name, value in (process["state"] or {}).items()})
    for port in ("left", "right"):
        row[f"on the way to port {port}"] = [
            spelled(flight["body"])
            for flight in snapshot["in_flight"]
            if (flight["to"], flight["port"]) == (position, port)
        ]
    if "class" in process:
        row["class"] = chr(ord("A") + process["class"])
    return row


class Page:
    def __init__(self, cli, driver, fragment):
        self.cli = cli
        self.driver = driver
        self.trace = cli.read_json("trace.json")
        self.open(fragment)

    def open(self, fragment):
        load(self.driver, self.cli.folder / "page.html", fragment)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="element.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(element => {expression})"
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        (text,) = self.each(selector)
        return text

    def count(self, name):
        return int(self.text(f'[data-count="{name}"]').replace(",", ""))

    def shapes(self, selector):
        """How many shapes there are in the matching paths."""
        return "".join(self.each(selector, "element.getAttribute('d')")).count("M")

    def centre(self, selector):
        (box,) = self.each(selector, "element.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @property
    def step(self):
        return int(self.find("#step").get_property("value"))

    @property
    def fragment(self):
        return self.driver.execute_script("return location.hash")

    def go_to(self, step):
        self.driver.execute_script("location.hash = arguments[0]", f"step={step}")
        await_paint(self.driver)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def click(self, selector):
        self.find(selector).click()

    def click_slowly(self, selector, seconds=0.1):
        """As a hand does, with the button held for a moment."""
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*map(round, self.centre(selector)))
        pointer.pointer_down().pause(seconds).pointer_up()
        actions.perform()

    @property
    def is_playing(self):
        return self.each("#play", "element.ariaPressed") == ["true"]

    def drag(self, start, end):
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*map(round, start)).pointer_down()
        pointer.move_to_location(*map(round, end)).pointer_up()
        actions.perform()

    def click_at(self, point):
        self.drag(point, point)

    def assert_shows(self, step):
        """The counts, the table and the ring all agree with `inspect --at`."""
        assert self.step == step
        snapshot = self.cli.report("inspect", "trace.json", "--at", step)
        assert self.count("in flight") == len(snapshot["in_flight"])
        if "round" in snapshot:
            assert self.count("round") == int(snapshot["round"])
        self.assert_table_shows(snapshot)
        if len(snapshot["processes"]) <= 16:
            self.assert_ring_shows(snapshot)

    def assert_table_shows(self, snapshot):
        rows = self.driver.execute_script(READ_TABLE)
        assert len(rows) == min(len(snapshot["processes"]), 16)
        for row in rows:
            position = int(row["process"].strip("p ✗"))
            process = snapshot["processes"][position]
            expected = expected_row(snapshot, process, "task" in self.trace)
            assert {key: row.get(key) for key in expected} == expected
            for key in "input", "output":
                assert row.get(key, "") == (spelled(process[key]) if key in process else "")
            assert (row.get("timer") == "set") == process.get("timer", False)
            assert row.get("alarms", "") == ", ".join(map(str, process.get("alarms", [])))
            assert (row.get("next edge") == "gap") == (position in snapshot["open_edges"])

    def assert_ring_shows(self, snapshot):
        processes, gaps = snapshot["processes"], snapshot["open_edges"]
        ids = [str(process["id"]) for process in processes]
        assert self.each("#ring .face + text") == [
            id if len(id) < 7 else f"…{id[-4:]}" for id in ids
        ]
        assert self.each("#ring .node:has(.star)", "Number(element.dataset.process)") == [
            process["process"] for process in processes if process.get("decision") == "leader"
        ]
        for selector, key in (".crashed", "crashed"), (":has(.timer)", "timer"):
            assert self.each(f"#ring .node{selector}", "Number(element.dataset.process)") == [
                process["process"] for process in processes if process.get(key)
            ]
        assert self.shapes("#ring .gap") == 2 * len(gaps)
        # A crowded channel shows only its first few.
        for selector, is_waiting in ((".token.waiting", True), (".token:not(.waiting)", False)):
            channels = [
                (flight["to"], flight["port"])
                for flight in snapshot["in_flight"]
                if (flight["edge"] in gaps) == is_waiting
            ]
            assert len(set(channels)) <= self.shapes(f"#ring {selector}") <= len(channels)
