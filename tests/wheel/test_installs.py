"""What tests/wheel/run has installed: from the wheel, from a folder and from a git URL."""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import networkx
import pytest

import ringbound

ROOT = Path(__file__).resolve().parents[2]
INSTALLS = Path(os.environ["RINGBOUND_INSTALLS"])
LCR = ROOT / "tests" / "algorithms" / "lcr"
each_install = pytest.mark.parametrize("install", ["wheel", "folder", "git"])


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")


def run(install, program, *arguments):
    command = [INSTALLS / install / "bin" / program, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout


def report(install, *arguments):
    return json.loads(run(install, "ringbound", *arguments, "--json"))


@each_install
def test_the_command_attacks_an_algorithm_and_shows_the_proof(install):
    attack = report(install, "adversary", "hs", "-n", 16, "--trace", "hs.json")
    assert attack["verdict"] == "holds" and attack["bound"] == 20
    assert report(install, "view", "hs.json", "-o", "hs.html")["verdict"] == "holds"


@each_install
def test_a_class_is_verified(install):
    question = "print(ringbound.verify(ChangRoberts, n=5).check()['messages']['max'])"
    Path("mine.py").write_text(f"import ringbound\n{LCR.with_suffix('.py').read_text()}{question}")
    assert run(install, "python", "mine.py") == "15\n"


@each_install
def test_a_cpp_file_runs_throws_and_prints(install):
    text = LCR.with_suffix(".cpp").read_text()
    assert report(install, "verify", LCR.with_suffix(".cpp"), "-n", 5)["messages"]["max"] == 15
    failure = 'std::cout << "printed"; throw std::runtime_error("my own words");'
    Path("throws.cpp").write_text("#include <iostream>\n" + text.replace("node.elect();", failure))
    line = text[: text.index("node.elect()")].count("\n") + 2
    error = report(install, "run", "throws.cpp", "-n", 3)["error"]
    assert re.search(rf"throws.cpp:{line}: .*my own words", error["message"])


def test_a_file_has_the_packages_of_the_environment():
    check = f"import sys, networkx\nassert sys.prefix == {str(INSTALLS / 'wheel')!r}\n"
    Path("mine.py").write_text(check + LCR.with_suffix(".py").read_text())
    assert report("wheel", "verify", "mine.py", "-n", 2)["verdict"] == "holds"
    ringbound.verify("mine.py", n=2).check()


def test_a_graph_of_networkx_keeps_its_names_weights_and_parallel_edges():
    grid = ringbound.graph(networkx.grid_2d_graph(2, 3))["graph"]
    assert grid["edges"] == ringbound.graph("grid:2x3")["graph"]["edges"]
    assert grid["names"][1] == "(0, 1)"
    weighted = networkx.MultiGraph([(2, 1, {"weight": 7.0}), (1, 2, {"weight": 3})])
    shown = ringbound.graph(weighted)["graph"]
    assert shown["edges"] == [[0, 1], [0, 1]] and sorted(shown["weights"]) == [3, 7]
    assert ringbound.run("extinction", graph=networkx.petersen_graph()).check()["leaders"]
    for graph, cause in (networkx.DiGraph([(0, 1)]), "way"), (networkx.empty_graph(2), "connected"):
        with pytest.raises(ringbound.UsageError, match=cause):
            ringbound.run("extinction", graph=graph)


def test_the_wheel_is_small_and_runs_on_the_glibc_of_its_tag():
    [wheel] = (INSTALLS / "dist").iterdir()
    assert wheel.name.endswith("manylinux_2_28_x86_64.whl") and wheel.stat().st_size <= 8e6
    names = zipfile.ZipFile(wheel).namelist()
    assert "ringbound/py.typed" in names and not re.search("libssl|libcrypto", " ".join(names))
    tools = Path(os.environ["RINGBOUND_WHEEL_TOOLS"], "tools")
    old = tools / "x86_64-conda-linux-gnu" / "sysroot" / "lib64"
    Path("libgcc_s.so.1").symlink_to(tools / "lib" / "libgcc_s.so.1")
    program = Path(ringbound.__file__).with_name("bin") / "ringbound"
    loader = [old / "ld-2.28.so", "--inhibit-cache", "--library-path", f"{old}:."]
    libraries = re.findall(
        r"=> (\S+)", subprocess.check_output([*loader, "--list", program], text=True)
    )
    assert all(path.startswith((str(old), str(INSTALLS), ".")) for path in libraries), libraries
    question = ["verify", "lcr", "-n", "6", "--max-messages", "n(n+1)/2"]
    subprocess.run([*loader, program, *question], env={"LD_BIND_NOW": "1"}, check=True)


def test_a_failed_check_prints_the_counterexample_under_pytest():
    test = "def test_it():\n    ringbound.verify(ChangRoberts, n=3).check()\n"
    wrong = LCR.with_suffix(".py").read_text().replace("message.id ==", "message.id >=")
    Path("test_mine.py").write_text(f"import ringbound\n{wrong}{test}")
    printed = run("wheel", "python", "-m", "pytest", "test_mine.py")
    assert "violated (two-leaders)" in printed and printed.count("is elected") >= 2
