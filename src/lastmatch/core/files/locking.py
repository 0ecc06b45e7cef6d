"""Keeping a second process away from a file that a long run goes on writing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.saving import unwritable
from lastmatch.core.text.messages import Message


@contextmanager
def locked(path: Path, if_taken: Message) -> Iterator[None]:
    """Hold FILE.lock, since saving replaces the file. The lock ends whenever the process does."""
    from filelock import FileLock, Timeout

    marker = path.with_name(f"{path.name}.lock")
    try:
        foreign = marker.exists() and marker.stat().st_size > 0  # ours are empty
        lock = FileLock(marker, fallback_to_soft=False, preserve_lock_file=foreign)
        held = lock.acquire(blocking=False)
    except Timeout:
        raise NotAllowedError(if_taken) from None
    except OSError as error:
        raise unwritable(path, error) from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                if not foreign:
                    marker.unlink()
