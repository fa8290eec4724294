"""The package in a real Jupyter kernel."""

import os
import signal
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "election.ipynb"
IMPORTS = "import dataclasses, enum, ringbound\nfrom ringbound import RIGHT, Algorithm"
LCR = """class Lcr(Algorithm):
    def start(self, node):
        for _ in range(Settings().copies):
            node.send(RIGHT, kind=Kind.NOISE)
        node.send(RIGHT, kind=Kind.PROBE, id=node.id)

    def receive(self, node, port, message):
        if message.kind is Kind.PROBE and message.id == node.id:
            win(node)
        elif message.kind is Kind.PROBE and message.id > node.id:
            node.send(RIGHT, message)
"""
HELPERS = "class Kind(enum.Enum):\n    PROBE = 1\n    NOISE = 2\ndef win(node):\n    node.elect()"
SETTINGS = "@dataclasses.dataclass\nclass Settings:\n    copies: int = {}"
MOST = "print(ringbound.verify(Lcr, n=3).check()['messages']['max'])"


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def notebook_of(*cells):
    return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))


def printed_by(*cells):
    notebook = NotebookClient(notebook_of(*cells), allow_errors=True).execute()
    outputs = (output for cell in notebook.cells for output in cell.outputs)
    return [(x.get("text") or x.evalue).strip() for x in outputs if "data" not in x]


def test_the_example_goes_from_a_counterexample_to_a_plot():
    notebook = NotebookClient(nbformat.read(EXAMPLE, 4)).execute()
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    results = [x.data["text/html"] for x in outputs if x.output_type == "execute_result"]
    violated, page, holds, table, sweep = results
    assert "violated (two-leaders)" in violated and "<iframe" in page and "holds: " in holds
    assert "147/10" in table  # 6 H(6)
    assert "<td>8,256</td>" in sweep and "<svg" in sweep


def test_an_edited_cell_is_never_answered_from_its_old_text():
    printed = printed_by(
        *(IMPORTS, HELPERS, SETTINGS.format(0), LCR, MOST),
        *(SETTINGS.format(1), MOST, SETTINGS.format(0), MOST),
        *("%time pass\n" + LCR.replace("range(", "range(2 + "), MOST),
        *("def win(node):\n    1 / 0", "print(ringbound.verify(Lcr, n=2)['error']['message'])"),
        *("class Child(Lcr):\n    pass", LCR, "ringbound.verify(Child, n=2)"),
    )
    figures = [text for text in printed if text.isdigit()]
    assert figures == ["6", "9", "6", "12"]
    assert "cell 12, line 2: ZeroDivisionError" in printed[-2]
    assert "run the definition of Child again" in printed[-1]


def test_long_work_shows_progress_and_an_interrupt_leaves_no_process():
    children = "print(open(f'/proc/self/task/{os.getpid()}/children').read() or 'none')"
    cells = "import os, ringbound", "ringbound.verify('hs', n=28, threads=1)", children
    shown = []

    class Impatient(NotebookClient):
        def process_message(self, message, *arguments):
            if message["msg_type"] == "display_data":
                shown.append(message["content"]["data"]["text/plain"])
                os.kill(self.km.provisioner.pid, signal.SIGINT)
            return super().process_message(message, *arguments)

    _, stopped, after = (
        Impatient(notebook_of(*cells), allow_errors=True, timeout=60).execute().cells
    )
    assert shown[0].endswith(" a second") and stopped.outputs[-1].ename == "KeyboardInterrupt"
    assert after.outputs[0].text == "none\n"
