"""What the site's Python does before it imports the package."""

import sys
import time
from importlib.machinery import ExtensionFileLoader, ModuleSpec

# A compiled module cannot lie in the zip file, where the rest of the package is.
loader = ExtensionFileLoader("ringbound._bridge", "/lib/_bridge.so")
sys.modules[loader.name] = loader.create_module(ModuleSpec(loader.name, loader, origin=loader.path))

clock, nap = time.monotonic, time.sleep


def sleep(seconds: float, /) -> None:
    """In short naps, since no signal wakes a Python that sleeps here."""
    end = clock() + seconds
    nap(min(seconds, 0))
    while clock() < end:
        nap(1e-4)


setattr(time, "sleep", sleep)
