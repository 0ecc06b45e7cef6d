"""No command writes over a file that it reads, or writes two things to one file.

A command claims its outputs as its flags are read, which is before it reads any file. Files are
compared by what they are, so a link or another spelling is the same file.
"""

import os
import stat
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import excerpt, say

#: A file's full name, or its device and number.
Mark = str | tuple[int, int]

_OUTPUTS: ContextVar[set[Mark] | None] = ContextVar("outputs", default=None)


class FileClashError(NotAllowedError):
    """One file in two roles."""


@contextmanager
def files_kept_apart() -> Iterator[None]:
    """The span of one command. Standard output is its first output."""
    if _stream_marks(sys.stdin) & _stream_marks(sys.stdout):
        raise FileClashError(say("Standard input and standard output are the same file."))
    token = _OUTPUTS.set(_stream_marks(sys.stdout))
    try:
        yield
    finally:
        _OUTPUTS.reset(token)


def claim_output(path: Path) -> None:
    """The running command is going to write this file."""
    if (outputs := _OUTPUTS.get()) is None:
        return
    own = marks(path)
    if own & outputs:
        raise written_twice(path)
    if own & _stream_marks(sys.stdin):
        raise _read_and_written(path)
    outputs |= own


def check_input(path: Path) -> None:
    """Refuse to go on if the running command would write over this file, which it reads."""
    if (outputs := _OUTPUTS.get()) and marks(path) & outputs:
        raise _read_and_written(path)


def marks(path: Path) -> set[Mark]:
    """Two paths share a mark if they lead to one file, whether or not it exists yet."""
    found: set[Mark] = set()
    with suppress(OSError, ValueError):
        name = os.path.realpath(path)
        ignores_case = sys.platform in ("darwin", "win32")
        found.add(unicodedata.normalize("NFC", name).lower() if ignores_case else name)
        found |= _numbered(path.stat())
    return found


def written_twice(path: Path) -> FileClashError:
    """The error for two outputs in one file."""
    return FileClashError(
        say(
            "The file {path} is named twice. Give each output a file of its own.",
            path=excerpt(path, 200),
        )
    )


def _read_and_written(path: Path) -> FileClashError:
    return FileClashError(
        say(
            "The file {path} is named twice: it is read, and would be written over. "
            "Give the output another name.",
            path=excerpt(path, 200),
        )
    )


def _stream_marks(stream: TextIO | None) -> set[Mark]:
    try:
        return _numbered(os.fstat(stream.fileno())) if stream else set()
    except (OSError, ValueError):
        return set()


def _numbered(status: os.stat_result) -> set[Mark]:
    # Some network drives give every file the number 0.
    known = stat.S_ISREG(status.st_mode) and status.st_ino
    return {(status.st_dev, status.st_ino)} if known else set()
