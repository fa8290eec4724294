"""Writes the zip that the site's Python imports from: Pyodide's standard library and the package.

    pack_python.py PYODIDE_ZIP OUTPUT

Run it with the Python of environment.yml, whose bytecode is Pyodide's.
"""

import importlib.util
import marshal
import subprocess
import sys
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "python" / "ringbound"
PLACE = "/lib/python313.zip/"
# The way to JavaScript, and the prompt.
LEFT_OUT = ("pyodide/", "_pyodide/", "_pyrepl/", "webbrowser.py")
# The flags of bytecode that is not checked against its source, and the place for that one's hash.
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)

# The bridge is not built for this Python, and only its names are needed here.
LIST_IMPORTS = """
import sys, types
class Bridge(types.ModuleType):
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})
sys.modules["ringbound._bridge"] = Bridge("ringbound._bridge")
import ringbound._child, ringbound._server, ringbound._task, dataclasses, random
print(*sys.modules)
"""


def modules_in_use() -> set[str]:
    """Those that most questions import. Compiling them at each start would take seconds."""
    command = [sys.executable, "-B", "-c", LIST_IMPORTS]
    return set(subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split())


def bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, PLACE + name, "exec", dont_inherit=True, optimize=0)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)


def main(library: str, output: str) -> None:
    with zipfile.ZipFile(library) as given:
        sources = {name: given.read(name) for name in given.namelist()}
    for path in sorted(PACKAGE.rglob("*.py")):
        # The rest of that folder starts the native program.
        if path.parent.name != "_client" or path.name == "__init__.py":
            sources[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    in_use = modules_in_use()
    # It is not compressed, since the whole file will be.
    with zipfile.ZipFile(output, "w") as packed:
        for name, source in sources.items():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.startswith(LEFT_OUT):
                continue
            if name.endswith(".py") and module in in_use:
                name, source = name + "c", bytecode(name, source)
            packed.writestr(zipfile.ZipInfo(name), source)


if __name__ == "__main__":
    main(*sys.argv[1:])
