"""What a task's calls read."""

from __future__ import annotations

# A reading is a position, an aspect and a field's name.
NUMBERS: dict[tuple[int, str, str], int] = {}
# The numbers of what the running call has read. A dict keeps them in order, each once.
READ: dict[int, None] = {}


def reading_number(position: int, aspect: str, field: str = "") -> int:
    return NUMBERS.setdefault((position, aspect, field), len(NUMBERS))
