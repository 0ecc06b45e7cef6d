"""Files that must be whole or absent, whenever the process is killed."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def cache_folder(topic: str) -> Path:
    """Where this user's files that can be made again are kept."""
    from platformdirs import user_cache_path

    return user_cache_path("lastmatch", appauthor=False) / topic


def draft_for(path: Path) -> Path:
    """A fresh name with the file's own ending, in the folder where the file really is."""
    return Path(os.path.realpath(path)).parent / f".{os.urandom(8).hex()}.part{path.suffix}"


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A draft to write. Once it is whole, it takes the file's place and mode."""
    target, draft = Path(os.path.realpath(path)), draft_for(path)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no file yet, or no modes on this disk
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, *pieces: bytes | memoryview) -> None:
    """Put a file of these pieces in place in one step."""
    with drafted(path) as draft, draft.open("wb") as file:
        file.writelines(pieces)
