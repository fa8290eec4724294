"""The site as a visitor meets it, on a plain file server."""

import functools
import http.server
import threading
import time
from contextlib import contextmanager

from firefox import Firefox
from selenium.webdriver.common.by import By

PATIENCE = 60
EDITOR = "document.querySelector('.cm-content')"


@contextmanager
def serve(folder):
    """Gives the server, whose `paths` are all that it was asked for."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.paths.append(self.path)

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.paths = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        self.open(address)

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.wait("!document.body.classList.contains('loading')")

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def wait(self, expression, read=None):
        end = time.monotonic() + PATIENCE
        while not (value := (read or self.value)(expression)):
            assert (
                time.monotonic() < end
            ), f"{expression}\n{self.text('#engine')}\n{self.text('#asking')}"
            time.sleep(0.1)
        return value

    def text(self, selector):
        return self.value("document.querySelector(arguments[0]).innerText", selector)

    def is_shown(self, selector):
        return self.value("document.querySelector(arguments[0]).offsetHeight > 0", selector)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def set(self, selector, value):
        self.driver.execute_script(
            """const control = document.querySelector(arguments[0]);
            control.value = arguments[1];
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));""",
            selector,
            value,
        )

    def files(self):
        return self.value(
            "[...document.querySelector('#algorithm optgroup').children].map((one) => one.value)"
        )

    def source(self):
        """All of it, of which the editor draws only what is in view."""
        return self.value(f"{EDITOR}.cmTile.view.state.doc.toString()")

    def write(self, text):
        self.driver.execute_script(
            f"""const {{ view }} = {EDITOR}.cmTile;
            const changes = {{ from: 0, to: view.state.doc.length, insert: arguments[0] }};
            view.dispatch({{ changes }});""",
            text,
        )

    def new_file(self, name, text):
        self.click("#new-file")
        self.set("#dialog-input", name)
        self.click("#dialog-yes")
        self.wait(f"document.getElementById('tab-{name}')")
        self.write(text)

    def await_engine(self):
        self.wait("document.getElementById('engine').dataset.state === 'ready'")

    def answer(self):
        self.wait("document.getElementById('answer').dataset.state === 'done'")
        return self.text("#report")

    def ask(self, command, n=None):
        if n is not None:
            self.set(f"#size-{command}", str(n))
        self.click(f"#ask-{command}")
        return self.answer()

    def in_viewer(self, expression):
        driver = self.driver
        if isinstance(driver, Firefox):
            [tab] = driver.call("browsingContext.getTree", root=driver.context)["contexts"]
            target = {"context": tab["children"][-1]["context"]}
            answer = driver.call(
                "script.evaluate", expression=expression, target=target, awaitPromise=True
            )
            return answer.get("result", {}).get("value")
        driver.switch_to.frame(self.find("#picture iframe"))
        try:
            return self.value(expression)
        finally:
            driver.switch_to.default_content()

    def await_viewer(self, expression):
        return self.wait(expression, self.in_viewer)
