"""The cache of compiled files, `new`, and files as people save them."""

import json
import os
import shutil
import stat

import pytest
from user_files import cpp_file, python_file

DECREASING = ("--ids", "4,3,2,1")


@pytest.fixture
def compilations(cli):
    """Gives the test its own cache, and a compiler that counts its runs."""
    script = cli.folder / cli.write("counting", '#!/bin/sh\necho >> "$0.log"\nexec c++ "$@"\n')
    script.chmod(stat.S_IRWXU)
    cli.environment.update(CXX=str(script), XDG_CACHE_HOME=str(cli.folder / "my cache"))
    return lambda: len((cli.folder / "counting.log").read_text())


def test_a_file_is_compiled_again_only_if_it_or_its_includes_change(cli, compilations):
    def sent(folder, extra):
        (cli.folder / folder).mkdir(exist_ok=True)
        cli.write(f"{folder}/my extra.hpp", f"constexpr int extra = {extra};")
        inside = "for (int i = 0; message.id == node.id() && i < extra; ++i) std::abort();"
        file = cpp_file(cli, inside, '#include "my extra.hpp"', name=f"{folder}/mine.cpp")
        return cli.run("run", file, *DECREASING)

    assert sent("ann", 0).returncode == 0 and compilations() == 1
    assert sent("ann", 0).returncode == 0 and compilations() == 1
    assert sent("b b", 0).returncode == 0 and compilations() == 1
    assert "b b/mine.cpp:12" in sent("b b", 1).stderr and compilations() == 2
    assert "ann/mine.cpp:12" in sent("ann", 1).stderr and compilations() == 2
    cli.report("run", cpp_file(cli, name="ann/mine.cpp"), *DECREASING)
    assert compilations() == 3


def test_runs_share_an_empty_cache_and_mend_a_damaged_one(cli, compilations):
    files = [cpp_file(cli), python_file(cli)] * 2
    for run in [cli.start("run", file, *DECREASING) for file in files]:
        with run:
            assert "messages sent: 10" in run.communicate()[0]
    [library] = (cli.folder / "my cache" / "ringbound").glob("*.so")
    library.write_bytes(b"")
    assert cli.report("run", files[0], *DECREASING)["sent"] == 10


def test_the_program_needs_nothing_beside_it_and_no_cache_folder(cli):
    cli.program = shutil.copy(cli.program, cli.folder / "alone")
    scratch = cli.folder / "scratch"
    scratch.mkdir()
    cli.environment.update(XDG_CACHE_HOME=os.devnull, TMPDIR=str(scratch))
    for file in (cpp_file(cli), python_file(cli)):
        assert cli.report("run", file, *DECREASING)["sent"] == 10
    assert list(scratch.iterdir()) == []


def test_a_missing_compiler_or_interpreter_is_named(cli):
    cli.environment.update(CXX="no-such-compiler", PATH=str(cli.folder))
    assert "cannot run 'no-such-compiler'" in cli.error("run", cpp_file(cli), "-n", 3)["message"]
    assert "cannot run 'python3'" in cli.error("run", python_file(cli), "-n", 3)["message"]


@pytest.mark.parametrize("write", [cpp_file, python_file])
def test_a_file_from_windows(cli, write):
    name = write(cli)
    file = (cli.folder / name).rename(cli.folder / name.upper())
    text = file.read_text()
    file.write_text(text.replace("\n", "\r\n"), "utf-8-sig")
    assert cli.report("run", file, *DECREASING)["sent"] == 10
    file.write_text(text, "utf-16")
    assert "save it as UTF-8" in cli.error("run", file, *DECREASING)["message"]


def test_a_python_file_imports_its_neighbours_and_may_have_any_name(cli):
    cli.write("helper.py", "def check(node): node.require(False, 'from the helper')")
    file = python_file(cli, "helper.check(node)", "import helper, enum", name="enum.py")
    assert "from the helper" in cli.violation("run", file, "-n", 2)["message"]
    assert not (cli.folder / "__pycache__").exists()


@pytest.mark.parametrize("file", ["mine.cpp", "mine.py"])
def test_new_writes_a_correct_election_and_never_overwrites(cli, file):
    cli.report("new", file)
    # LCR's n(n+1)/2 at worst, and one lap to announce the leader.
    assert cli.report("verify", file, "-n", 5)["messages"]["max"] == 15 + 5
    cli.write(file, "my work")
    assert cli.error("new", file)["kind"] == "file"
    assert (cli.folder / file).read_text() == "my work"


def test_new_refuses_other_names_and_links(cli):
    assert cli.error("new", "mine.txt")["kind"] == "usage"
    assert cli.error("new", "nowhere/mine.py")["kind"] == "file"
    (cli.folder / "link.py").symlink_to("target.py")
    assert cli.error("new", "link.py")["kind"] == "file"
    assert not (cli.folder / "target.py").exists()


@pytest.mark.parametrize(
    "write, line",
    [
        (python_file, "print('x' * 9999, node.id)"),
        (cpp_file, "std::puts(std::string(9999, 'x').c_str());"),
    ],
    ids=["py", "cpp"],
)
def test_printing_does_not_end_a_search_and_one_run_shows_it_all(cli, write, line):
    file = write(cli, line, before="#include <cstdio>" if write is cpp_file else "")
    searched = cli.run("worst", file, "-n", 32, "--iterations", 50, "--json")
    assert json.loads(searched.stdout)["sent"] == 32 * 33 // 2
    assert 200_000 < len(searched.stderr) < 270_000
    assert searched.stderr.count("the rest is not shown") == 1
    assert cli.run("run", file, "-n", 10, "--order", "decreasing").stderr.count("x" * 9999) == 55
