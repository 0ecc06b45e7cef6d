"""Reading text however it was saved: in the encodings of our users, with any line ending."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.files.clashes import check_input
from lastmatch.core.text.messages import excerpt, say

LONGEST_LINE = 1 << 22
#: How much of a file, at most, tells its encoding.
SAMPLE_BYTES = 1 << 17

# A short file fits dozens of encodings. Among these few, a single word is enough to choose.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252")


def as_text(raw: io.RawIOBase) -> io.TextIOWrapper:
    """A stream of bytes as text. It waits for no more than the first bytes that arrive."""
    import chardet

    buffered = io.BufferedReader(raw, SAMPLE_BYTES)
    found = chardet.detect(buffered.peek(), include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return io.TextIOWrapper(buffered, found["encoding"] or "utf-8", errors="replace")


def read_text(path: Path, most_characters: int) -> str:
    """A file's text. Of a longer file, enough to show that it is too long."""
    check_input(path)
    try:
        with path.open("rb", buffering=0) as raw, as_text(raw) as file:
            return file.read(most_characters + 2).lstrip("\ufeff")
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, of a file that may be too long to hold in memory."""
    check_input(path)
    try:
        with path.open("rb", buffering=0) as raw, as_text(raw) as file:
            for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise NotAllowedError(
                        say(
                            "Line {line} of {path} is too long.",
                            line=number,
                            path=excerpt(path, 200),
                        )
                    )
                if text := line.lstrip("\ufeff").strip():
                    yield number, text
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: object, error: OSError | ValueError) -> UnreadableError:
    """The error for a file that cannot be read."""
    reason = getattr(error, "strerror", None) or excerpt(error)
    return UnreadableError(
        say("Cannot read the file {path}: {reason}.", path=excerpt(path, 200), reason=reason)
    )
