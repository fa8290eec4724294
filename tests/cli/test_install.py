"""The Debian package, unpacked away from the source and the build."""

import subprocess
from pathlib import Path

from user_files import not_under_sanitizers


@not_under_sanitizers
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

    cli.program = prefix / "bin" / "ringbound"
    assert cli.report("adversary", "hs", "-n", 16, "--trace", "hs.json")["bound"] == 20
    cli.report("view", "hs.json", "-o", "hs.html")
    for name in "lcr.cpp", "lcr.py":
        file = prefix / "share/doc/ringbound/tests/algorithms" / name
        assert cli.report("verify", file, "-n", 5)["messages"] == {"min": 9, "max": 15}
