"""The standard streams, made to behave alike on every system."""

from __future__ import annotations

import errno
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from lastmatch.core.files.saving import cause_of
from lastmatch.core.text.languages import first_known
from lastmatch.core.text.messages import Message, say

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CLOSED = -1


class AnswerLostError(Exception):
    """Standard output failed. This is no OSError, so that nothing takes it for a file's failure."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        # Windows calls a closed pipe an invalid argument.
        unwanted = isinstance(error, ConnectionError) or error.errno == errno.EINVAL
        #: None if the reader has gone, as `head` does once it has enough.
        self.message: Message | None = (
            None if unwanted else say("Cannot print the answer: {cause}.", cause=cause_of(error))
        )


class _Redirection(io.RawIOBase):
    """A file or a pipe. After a failure it drops the rest, so that the exit has nothing to fail."""

    def __init__(self, descriptor: int, vital: bool) -> None:
        self._descriptor = descriptor
        self._vital = vital
        self._failed = False

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: ReadableBuffer) -> int:
        if not self._failed:
            try:
                return os.write(self._descriptor, data)
            except OSError as error:
                self._failed = True
                if self._vital:
                    raise AnswerLostError(error) from None
        return memoryview(data).nbytes


def prepare_streams() -> None:
    """A terminal keeps its own ways. A file or a pipe has UTF-8, and its lines end in LF."""
    # Python has None for a closed one. Reading this fails as it would on that.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), encoding="utf-8")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="replace")
    sys.stdout = _prepared(sys.stdout, vital=True)
    sys.stderr = _prepared(sys.stderr, vital=False)  # a lost notice must not end the work


def _prepared(stream: TextIO | None, vital: bool) -> TextIO:
    if stream is None:
        descriptor, at_once = _CLOSED, True
    elif not isinstance(stream, io.TextIOWrapper):
        return stream
    elif stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    else:
        descriptor, at_once = stream.fileno(), stream.line_buffering or stream.write_through
    buffered = io.BufferedWriter(_Redirection(descriptor, vital))
    return io.TextIOWrapper(buffered, "utf-8", "replace", "\n", line_buffering=at_once)


_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"


def system_language() -> str:
    """The language of the locale or, with no locale, of the system's menus, if we speak it."""
    if locale := next(filter(None, map(os.environ.get, _VARIABLES)), None):
        return first_known(locale.split(":"))
    return first_known(_mac_languages() if sys.platform == "darwin" else _windows_languages())


def _windows_languages() -> list[str]:
    tags: list[str] = []
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        tags.append(windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return tags


def _mac_languages() -> list[str]:
    import plistlib

    try:
        preferences = plistlib.loads(Path(_MAC_PREFERENCES).expanduser().read_bytes())
        return [str(tag) for tag in preferences["AppleLanguages"]]
    except Exception:  # whatever is wrong with the file, English will do
        return []
