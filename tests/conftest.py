"""The `cli` fixture, which runs the built program in a fresh folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXIT_CODES = {"holds": 0, "violated": 1, "error": 2, "inconclusive": 3}

# The tests start Python thousands of times, and a version manager's launcher would double that.
PYTHON_FOLDER = os.path.dirname(sys.executable)
if "CONDA_PREFIX" not in os.environ and PYTHON_FOLDER != os.path.dirname(shutil.which("python3")):
    os.environ["PATH"] = PYTHON_FOLDER + os.pathsep + os.environ["PATH"]


class Cli:
    root = ROOT
    program = os.environ.get("RINGBOUND", str(ROOT / "build" / "ringbound"))

    def __init__(self, folder, cache):
        self.folder = folder
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}

    def start(self, *arguments, **options):
        defaults = {
            "cwd": self.folder,
            "env": self.environment,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "text": True,
        }
        return subprocess.Popen([self.program, *map(str, arguments)], **{**defaults, **options})

    def run(self, *arguments, timeout=120, **options):
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=timeout)
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def report(self, *arguments, verdict="holds", **options):
        """The --json report, after checking the verdict and its exit code."""
        result = self.run(*arguments, "--json", **options)
        assert result.returncode == EXIT_CODES[verdict], result.stdout[:2000] + result.stderr
        report = json.loads(result.stdout)
        assert report["verdict"] == verdict
        return report

    def violation(self, *arguments, **options):
        return self.report(*arguments, verdict="violated", **options)["violation"]

    def error(self, *arguments, **options):
        return self.report(*arguments, verdict="error", **options)["error"]

    def example(self, command):
        """Runs a shell line of the manual, checks its `# exit N`, and returns what it prints."""
        path = f"{Path(self.program).parent}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env={**self.environment, "PATH": path, "PARALLEL_HOME": str(self.folder)},
            capture_output=True,
            text=True,
        )
        exit_code = re.search(r"# exit (\d)", command)
        assert result.returncode == (int(exit_code[1]) if exit_code else 0), command + result.stderr
        return result.stdout

    @staticmethod
    def matches(shown, printed):
        """Whether the manual shows this output. `...` stands for any lines, or for part of one."""
        pattern = "".join(
            r"(?:.*\n)*" if line.strip() == "..." else ".*".join(map(re.escape, line.split("...")))
            for line in shown.splitlines(keepends=True)
        )
        return re.fullmatch(pattern, printed) is not None

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def read_json(self, name):
        return json.loads((self.folder / name).read_text())


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def cli(tmp_path, cache):
    return Cli(tmp_path, cache)


@pytest.fixture
def serve(cli):
    """Starts `ringbound play`, and returns its process, whose `report` has the address."""
    started = []

    def start(arguments, opens_browser=False):
        flags = ["--json"] if opens_browser else ["--json", "--no-browser"]
        server = cli.start("play", *arguments.split(), *flags)
        started.append(server)
        server.report = json.loads(server.stdout.readline())
        assert server.report["verdict"] == "holds", server.report
        return server

    yield start
    for server in started:
        server.terminate()
        server.communicate(timeout=30)
