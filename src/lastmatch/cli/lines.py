"""Reading standard input a line at a time, however it was saved."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator

from lastmatch.core.text_files import as_text


def input_lines() -> Iterator[str]:
    """The lines that are not blank, each as soon as it has arrived."""
    for line in as_text(_Unbuffered()):
        if line.strip():
            yield line.strip()


class _Unbuffered(io.RawIOBase):
    """Standard input that hands over whatever has arrived, so that a program can converse."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data: bytes = sys.stdin.buffer.read1(len(buffer))  # type: ignore[union-attr]
        buffer[: len(data)] = data
        return len(data)
