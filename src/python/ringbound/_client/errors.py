class UsageError(ValueError):
    """A mistake in the call, such as an unknown keyword. A mistake in the algorithm is a report."""

    __module__ = "ringbound"
