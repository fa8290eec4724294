"""What the site's Python does before it imports the package."""

import sys
import time
from importlib.machinery import ExtensionFileLoader, ModuleSpec

# A compiled module cannot lie in the zip file, where the rest of the package is.
name, path = "ringbound._bridge", "/lib/_bridge.so"
loader = ExtensionFileLoader(name, path)
sys.modules[name] = loader.create_module(ModuleSpec(name, loader, origin=path))

clock, nap = time.monotonic, time.sleep


def sleep(seconds: float, /) -> None:
    """In short naps, since no signal wakes a Python that sleeps here."""
    end = clock() + seconds
    nap(min(seconds, 0))
    while clock() < end:
        nap(1e-4)


setattr(time, "sleep", sleep)
