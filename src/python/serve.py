"""What the tool runs in its Python child. The package beside it comes before any installed one."""

import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x03090000:
        sys.exit("ringbound needs Python 3.9 or later")
    if "t" in sys.abiflags or sys.implementation.name != "cpython":
        sys.exit("ringbound needs the usual Python: CPython, and not its free-threaded build")
    sys.path.insert(0, os.path.dirname(__file__))
    from ringbound._server import main
    from ringbound._load_log import watch_files

    watch_files()
    main(*sys.argv[1:])
