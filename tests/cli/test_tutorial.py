"""Follows docs/tutorial.md as a reader would, and runs the examples of docs/interface.md."""

import re

import pytest

# A fenced block, with the paragraph before it.
BLOCK = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)^```(?=\n)", re.S | re.M)
# A command, with its continuation lines, and what it prints.
COMMAND = re.compile(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.M)


def blocks_of(cli, page):
    return BLOCK.findall((cli.root / "docs" / page).read_text())


def run_commands(cli, text):
    for command, shown in COMMAND.findall(text):
        printed = cli.example(command.replace("\n> ", "\n"))
        assert not shown or cli.matches(shown, printed), command + printed


def apply_diff(file, diff):
    old, new = ("".join(re.findall(f"^[{sign}](.*\n)", diff, re.M)) for sign in "-+")
    assert file.read_text().count(old) == 1
    file.write_text(file.read_text().replace(old, new))


def test_the_tutorial(cli):
    for paragraph, language, text in blocks_of(cli, "tutorial.md"):
        if language == "console":
            run_commands(cli, text)
        elif language != "text":
            file = cli.folder / re.findall(r"`(\w+\.py)`", paragraph)[-1]
            apply_diff(file, text) if language == "diff" else file.write_text(text)
    assert "slow.cpp" in (cli.folder / "feedback" / "grades.csv").read_text()


@pytest.mark.parametrize("language, name", [("cpp", "lcr.cpp"), ("python", "lcr.py")])
def test_the_examples_of_the_interface(cli, language, name):
    [text] = [text for _, kind, text in blocks_of(cli, "interface.md") if kind == language]
    report = cli.report("verify", cli.write(name, text), "-n", 6)
    # LCR sends from 2n - 1 to n(n + 1)/2 messages.
    assert (report["messages"]["min"], report["messages"]["max"]) == (11, 21)
