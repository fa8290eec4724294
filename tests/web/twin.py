"""A plugin for pytest. Whenever a command-line test or the tutorial asks about a Python
file, the site's engine is asked too, and must give the same report and the same trace."""

import json
import math
import os
import shlex
from pathlib import Path

import pytest
from site_engine import TOOLS, start_engine

NOT_FOR_THE_SITE = {"grade", "merge", "new", "play", "request"}
# With these, how far a search gets depends on the machine.
LIMITS = {
    "--time-limit",
    "--memory-limit",
    "--search-time",
    "--row-time-limit",
    "--threads",
    "--shard",
}
TIMES = {"seconds"}
LARGEST_FILE = 1 << 20

# Parts of the names of tests whose reports may differ. Even there, the site must never say `holds`
# where the native program finds a fault.
UNLIKE = {
    "__hash__ = object.__hash__",  # The addresses of objects choose which guard fires.
    "RecursionError",  # The site's limit comes sooner, and has other words.
}

compared = []


def differences(native, site, place=""):
    if isinstance(native, dict) and isinstance(site, dict):
        for key in sorted({*native, *site} - TIMES):
            yield from differences(native.get(key), site.get(key), f"{place}/{key}")
    elif isinstance(native, list) and isinstance(site, list) and len(native) == len(site):
        for index, pair in enumerate(zip(native, site)):
            yield from differences(*pair, f"{place}/{index}")
    elif isinstance(native, float) and isinstance(site, float):
        if not math.isclose(native, site, rel_tol=1e-12, abs_tol=1e-12):
            yield f"{place}: {native!r} natively, and {site!r} on the site"
    elif native != site or type(native) is not type(site):
        yield f"{place}: {native!r:.400} natively, and {site!r:.400} on the site"


def files_for(folder, words):
    paths = [
        Path(place, name) for place, _, names in os.walk(folder, followlinks=True) for name in names
    ]
    files = {str(path.relative_to(folder)): path for path in paths}
    named = [word.partition("::")[0] for word in words]
    files |= {word: Path(word) for word in named if word.startswith("/")}
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if path.is_file() and path.stat().st_size <= LARGEST_FILE
    }


class Twin:
    def __init__(self, cli, engine, python, is_unlike=False):
        cli.environment["PATH"] = f"{python}{os.pathsep}{os.environ['PATH']}"
        self.folder, self.engine, self.is_unlike = cli.folder, engine, is_unlike
        self.native_run, self.native_example = cli.run, cli.example
        self.faults = []

    @staticmethod
    def is_for_site(words):
        return (
            any(word.partition("::")[0].endswith(".py") for word in words)
            and words[0] not in NOT_FOR_THE_SITE
            and not any(word.endswith(".cpp") for word in words)
        )

    def run(self, *arguments, **options):
        words = list(map(str, arguments))
        if any(word.endswith(".cpp") for word in words):
            pytest.skip("C++")
        if not self.is_for_site(words) or set(options) - {"timeout"}:
            return self.native_run(*arguments, **options)
        if "--json" in words:
            return self.compare(words, options)
        self.compare([*words, "--json"], options)
        return self.native_run(*arguments, **options)

    def example(self, command):
        if ".cpp" in command:
            pytest.skip("C++")
        words = shlex.split(command, comments=True)
        if words[0] == "ringbound" and self.is_for_site(words[1:]) and not {"|", ">"} & {*words}:
            self.compare([*words[1:], "--json"], {})
        return self.native_example(command)

    def compare(self, words, options):
        files = files_for(self.folder, words)
        threads = [] if "--threads" in words else ["--threads", "1"]
        result = self.native_run(*words, *threads, **options)
        native = json.loads(result.stdout)
        trace = (native.get("trace") or {}).get("file") if "--trace" in words else None
        files.pop(trace, None)
        site = self.engine([*words, "--threads", "1"], files, self.folder)
        if self.is_unlike or LIMITS & {*words} or native.get("out_of_time"):
            is_wrong = site.report["verdict"] == "holds" and native["verdict"] in (
                "violated",
                "error",
            )
            found = [f"only the site says `holds`: {native}"] if is_wrong else []
        else:
            found = list(differences(native, site.report))
            if trace and not found and trace in site.written:
                kept = json.loads((self.folder / trace).read_text())
                found = list(differences(kept, json.loads(site.written[trace]), trace))
            compared.append(native["verdict"])
        self.faults += [f"{shlex.join(words)}: {each}" for each in found[:5]]
        return result


@pytest.fixture(scope="session")
def site_engine():
    with start_engine() as answer:
        yield answer


@pytest.fixture(scope="session")
def same_python(tmp_path_factory):
    """A folder whose python3 has the site's version, and so words its errors in the same way."""
    folder = tmp_path_factory.mktemp("python")
    (folder / "python3").symlink_to(TOOLS / "python3")
    return folder


@pytest.fixture(autouse=True)
def twin(request, cli, site_engine, same_python):
    made = Twin(cli, site_engine, same_python, any(part in request.node.name for part in UNLIKE))
    cli.run, cli.example = made.run, made.example
    yield
    assert not made.faults, "\n".join(made.faults)


def pytest_terminal_summary(terminalreporter):
    counts = ", ".join(f"{compared.count(each)} {each}" for each in sorted(set(compared)))
    terminalreporter.write_line(f"compared {len(compared)} reports with the site's: {counts}")


def pytest_sessionfinish(session):
    if not compared:
        session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED
