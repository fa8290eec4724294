"""Headless Firefox, driven through WebDriver BiDi, which needs no driver program. It has as much of
Selenium's interface as the tests of the main path use."""

import itertools
import json
import re
import subprocess
from contextlib import closing, contextmanager

import websocket
from chromium import await_paint, program
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.command import Command


class Element:
    def __init__(self, firefox, selector):
        self.firefox, self.selector = firefox, selector

    def evaluate(self, expression):
        script = f"const element = document.querySelector(arguments[0]); return {expression}"
        return self.firefox.execute_script(script, self.selector)

    def get_property(self, name):
        return self.evaluate(f"element.{name}")

    def click(self):
        self.evaluate("element.scrollIntoView({block: 'nearest'})")
        box = self.evaluate("element.getBoundingClientRect()")
        actions = ActionChains(self.firefox, duration=0)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.numbers = itertools.count()
        self.errors = []
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.in_tab("browsingContext.setViewport", viewport={"width": 1366, "height": 768})
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv()))["type"] == "event":
            self.errors.append({"source": "javascript", "message": answer["params"]["text"]})
        assert answer["type"] == "success", answer
        return answer["result"]

    def in_tab(self, method, **params):
        return self.call(method, context=self.context, **params)

    def get(self, url):
        self.in_tab("browsingContext.navigate", url=url, wait="complete")

    def refresh(self):
        self.in_tab("browsingContext.reload", wait="complete")

    def get_log(self, name):
        errors, self.errors = (self.errors, []) if name == "browser" else ([], self.errors)
        return errors

    def evaluate(self, promise):
        answer = self.call(
            "script.evaluate",
            expression=f"{promise}.then((value) => JSON.stringify(value ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def execute_script(self, script, *arguments):
        return self.evaluate(f"(async function () {{ {script} }})(...{json.dumps(arguments)})")

    def execute_async_script(self, script):
        return self.evaluate(f"new Promise(function () {{ {script} }})")

    def find_element(self, _, selector):
        return Element(self, selector)

    def execute(self, command, params):
        assert command == Command.W3C_ACTIONS
        # Selenium writes null for what it leaves out.
        sources = json.loads(
            json.dumps(params["actions"]),
            object_hook=lambda old: {key: old[key] for key in old if old[key] is not None},
        )
        self.in_tab("input.performActions", actions=sources)
        await_paint(self)


@contextmanager
def start_firefox(profile, downloads):
    settings = {"dir": str(downloads), "folderList": 2, "alwaysOpenPanel": False}
    lines = [
        f'user_pref("browser.download.{key}", {json.dumps(settings[key])});' for key in settings
    ]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr"), "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcements = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            address = next(filter(None, announcements))[0] + "/session"
            socket = websocket.create_connection(
                address, timeout=120, suppress_origin=True, http_no_proxy=["127.0.0.1"]
            )
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()
