"""What the tool runs in its Python child: see plugin/interpreted/child_transport.cpp."""

import importlib
import os
import signal
import sys

LAST_WORDS = 3  # A descriptor.


def main(key: str, module: str, path: str, settings: str) -> None:
    if sys.hexversion < 0x03090000:
        sys.exit("ringbound needs Python 3.9 or later")
    if "t" in sys.abiflags or sys.implementation.name != "cpython":
        sys.exit("ringbound needs the usual Python: CPython, and not its free-threaded build")
    # This very package comes before any installed one, and its modules are not at the top level.
    package = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [os.path.dirname(package), *(each for each in sys.path if each != package)]
    from ringbound import _bridge, _load_log, _step

    def say_where_stuck(number: int, frame: object) -> None:
        os.write(LAST_WORDS, b"%d" % _step.line_in_algorithm(sys._getframe()))
        os._exit(1)

    os.set_inheritable(LAST_WORDS, False)
    signal.signal(signal.SIGALRM, say_where_stuck)
    sys.argv = [path]
    _step.Step.path = path
    server = importlib.import_module("ringbound." + module).Server(path, settings)
    _load_log.watch_files()
    _bridge.serve(int(key), server.answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
