"""Reading standard input a line at a time, however it was saved."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterator

from lastmatch.core.errors import UnreadableError
from lastmatch.core.files.reading import as_text
from lastmatch.core.text.messages import say


def input_lines() -> Iterator[str]:
    """The lines that are not blank, each as soon as it has arrived."""
    return (text for _, text in numbered_input())


def numbered_input() -> Iterator[tuple[int, str]]:
    """Those lines with their numbers. A spreadsheet writes a blank row as empty cells."""
    for number, line in enumerate(as_text(_Unbuffered()), 1):
        if re.search(r'[^\s,;"\ufeff]', line):
            yield number, line.strip()


def input_is_a_file() -> bool:
    """Whether all of it is there already, so that nobody waits for an answer to send more."""
    # Windows calls a pipe seekable too.
    try:
        return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    except io.UnsupportedOperation:  # a stream in memory
        return sys.stdin.seekable()


class _Unbuffered(io.RawIOBase):
    """Standard input that hands over whatever has arrived, so that a program can converse."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            data: bytes = sys.stdin.buffer.read1(len(buffer))  # type: ignore[union-attr]
        except OSError:
            raise UnreadableError(
                say("Standard input cannot be read. Give it a file, as in < input.txt.")
            ) from None
        buffer[: len(data)] = data
        return len(data)
