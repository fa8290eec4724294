"""Installing: the Debian package, `cmake --install`, and what ./ringbound does elsewhere."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from user_files import not_under_sanitizers


@not_under_sanitizers
@pytest.mark.skipif("CONDA_PREFIX" in os.environ, reason="its libraries are not Debian's")
def test_the_package_holds_all_that_a_user_needs(cli):
    def output(*command):
        return subprocess.check_output(command, cwd=cli.folder, text=True)

    output("cpack", "--config", Path(cli.program).parent / "CPackConfig.cmake")
    [package] = cli.folder.glob("ringbound_*.deb")
    depends = output("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ("g++", "python3", "libtbb", "libfmt", "libstdc++"))
    output("dpkg-deb", "--extract", package, "root")
    prefix = cli.folder / "root" / "usr"
    for path in (
        "include/ringbound/algorithm.hpp",
        "lib/python3/dist-packages/ringbound/py.typed",
        "share/ringbound/trace.schema.json",
        "share/doc/ringbound/docs/tutorial.md",
    ):
        assert (prefix / path).is_file()
    linked = prefix / "lib/python3/dist-packages/ringbound/bin/ringbound"
    assert linked.resolve() == (prefix / "bin" / "ringbound").resolve()

    cli.program = prefix / "bin" / "ringbound"
    assert cli.report("adversary", "hs", "-n", 16, "--trace", "hs.json")["bound"] == 20
    cli.report("view", "hs.json", "-o", "hs.html")
    for name in "lcr.cpp", "lcr.py":
        file = prefix / "share/doc/ringbound/tests/algorithms" / name
        assert cli.report("verify", file, "-n", 5)["messages"] == {"min": 9, "max": 15}


def test_the_installed_module_is_on_the_path_of_the_prefix_python(cli):
    prefix = cli.folder / "prefix"
    subprocess.run(["python3", "-m", "venv", "--without-pip", prefix], check=True)
    subprocess.run(["cmake", "--install", Path(cli.program).parent, "--prefix", prefix], check=True)
    script = "import ringbound; print(ringbound.Algorithm.__name__, ringbound.__file__)"
    script += "; ringbound.verify('lcr', n=2).check()"
    printed = subprocess.check_output([prefix / "bin/python3", "-c", script], cwd=prefix, text=True)
    assert printed.startswith(f"Algorithm {prefix}/lib/")


def run_script(cli, tools, **variables):
    """Runs a copy of ./ringbound with no build, where these tools are replaced by shell lines."""
    shutil.copy(cli.root / "ringbound", cli.folder)
    shutil.copytree(cli.root / ".ci", cli.folder / ".ci")
    (cli.folder / "bin").mkdir()
    for name, line in tools.items():
        (cli.folder / cli.write(f"bin/{name}", f"#!/bin/sh\n{line}\n")).chmod(0o755)
    cli.program = cli.folder / "ringbound"
    cli.environment.pop("CONDA_PREFIX", None)
    cli.environment.update(variables, PATH=f"{cli.folder}/bin:{os.environ['PATH']}")
    return cli.run("list")


@pytest.mark.parametrize("system, advice", [("Darwin", "docker start"), ("MINGW64_NT-10.0", "wsl")])
def test_on_another_system_the_script_says_what_to_use(cli, system, advice):
    result = run_script(cli, {"uname": f"echo {system}"})
    assert result.returncode == 2 and advice in result.stderr
    assert not (cli.folder / "build").exists()


@pytest.mark.parametrize("variables", [{}, {"CONDA_PREFIX": "/envs/course"}])
def test_packages_are_installed_only_outside_a_conda_environment(cli, variables):
    installs = "echo installing >&2"
    tools = {
        "dpkg-query": "true",
        "apt-get": installs,
        "sudo": installs,
        "cmake": 'echo "$@"; false',
    }
    result = run_script(cli, tools, **variables)
    assert ("installing" in result.stderr) == (not variables)
    assert ("/build-conda-course " in result.stderr) == bool(variables)


def test_cmake_names_every_library_that_is_missing_or_too_old(cli):
    cli.write("fmtConfig.cmake", "")
    cli.write("fmtConfigVersion.cmake", "set(PACKAGE_VERSION 8.1.1)")
    flags = [f"-Dfmt_DIR={cli.folder}", "-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON", "-GNinja"]
    result = subprocess.run(
        ["cmake", "-S", cli.root, "-B", cli.folder / "build", *flags],
        capture_output=True,
        text=True,
    )
    assert result.returncode != 0
    assert "fmt 9.1 or later: found 8.1.1 (Debian: libfmt-dev;" in result.stderr
    assert "TBB 2021.8 or later: not found" in result.stderr
    assert "Boost" not in result.stderr
