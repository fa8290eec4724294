"""Runs the `sh` examples of each page in a fresh folder, and follows the links between pages."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.S | re.M)
    return [line for block in blocks for line in block.splitlines() if "ringbound " in line]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", filter(examples_of, PAGES), ids=lambda page: page.name)
def test_examples(cli, page):
    path = f"{Path(cli.program).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**cli.environment, "PATH": path, "PARALLEL_HOME": str(cli.folder)}
    for command in examples_of(page):
        result = subprocess.run(
            ["bash", "-c", command.replace("./ringbound", "ringbound")],
            cwd=cli.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        exit_code = re.search(r"# exit (\d)", command)
        assert result.returncode == (int(exit_code[1]) if exit_code else 0), command + result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
