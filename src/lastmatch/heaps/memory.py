"""How much memory a table may have."""

from contextlib import suppress
from pathlib import Path

MEGABYTE = 1 << 20
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def free_megabytes() -> int:
    """The memory that this machine, or this container, has to spare."""
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()))
    return max(1, free // MEGABYTE)
