"""One sweep to a file. The system holds the lock, so it ends whenever the process does."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.saving import unwritable
from lastmatch.core.text.messages import excerpt, say


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold FILE.lock. The file itself will not do, since tidying replaces it."""
    lock = path.with_name(f"{path.name}.lock")
    try:
        file = _acquire(lock)
    except BlockingIOError:
        raise NotAllowedError(
            say("Another sweep is writing {path}.", path=excerpt(path, 200))
        ) from None
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        yield
    finally:
        with file, suppress(OSError):
            if sys.platform == "win32":
                file.close()  # an open file cannot be removed there, nor one that another has taken
            if not lock.stat().st_size:  # one with content is somebody else's file
                lock.unlink()


def _acquire(lock: Path) -> BinaryIO:
    while True:
        file = lock.open("ab")
        try:
            _lock(file)
            # Its last holder may have removed it between our opening and our locking.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(file.fileno()), lock.stat()):
                    return file
        except OSError:
            file.close()
            raise
        file.close()


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
