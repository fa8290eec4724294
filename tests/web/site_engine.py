"""The engine of the site in RINGBOUND_SITE, under Node."""

import base64
import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
SITE = Path(os.environ.get("RINGBOUND_SITE", ROOT / "build-web" / "site"))
TOOLS = ROOT / "build-web" / "tools" / "bin"


@contextmanager
def start_engine():
    """Gives a function that answers a command line, with these files in this folder."""
    command = [TOOLS / "node", Path(__file__).with_name("engine.js"), SITE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def answer(words, files={}, folder="/work"):
            files = {name: base64.b64encode(data).decode() for name, data in files.items()}
            order = {"words": list(words), "folder": str(folder), "files": files}
            node.stdin.write(json.dumps(order).encode() + b"\n")
            node.stdin.flush()
            reply = json.loads(node.stdout.readline())
            report = json.loads(reply["json"])
            return SimpleNamespace(
                text=report.pop("text"),
                report=report,
                printed=reply["printed"],
                written={name: base64.b64decode(data) for name, data in reply["written"].items()},
                seconds=reply["seconds"],
            )

        yield answer
