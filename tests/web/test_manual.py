"""Every question of the manual's `sh` examples about a Python file, here and natively."""

import re
import shlex

import pytest
from site_engine import ROOT
from twin import Twin, same_python  # noqa: F401


def questions_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.S | re.M)
    lines = re.findall(r"^(?:\./)?ringbound (.*\.py\b[^|>\n]*)", "".join(blocks), re.M)
    return [shlex.split(line, comments=True) for line in lines]


PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if questions_of(page)]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_site_gives_the_native_reports(cli, engine, same_python, page):  # noqa: F811
    (cli.folder / "examples").symlink_to(ROOT / "docs" / "examples")
    twin = Twin(cli, engine, same_python)
    for words in questions_of(page):
        if words[0] == "new":
            cli.report(*words)
        elif twin.is_for_site(words):
            twin.compare([*words, "--json"], {})
    assert not twin.faults, "\n".join(twin.faults)
