"""Writing the files that a user asks for: a failure is one clear line, and leaves no half file."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.clashes import Mark, marks, written_twice
from lastmatch.core.text.messages import Message, excerpt, say

PLOT_ENDINGS = (".png", ".svg", ".pdf")


def check_ending(path: Path, endings: Sequence[str]) -> None:
    """Refuse a kind of file that cannot be made."""
    if path.suffix.lower() not in endings:
        raise NotAllowedError(
            say(
                "The name “{name}” must end in one of: {endings}.",
                name=excerpt(path.name),
                endings=endings,
            )
        )


def check_paths(paths: Sequence[Path]) -> None:
    """Refuse paths that cannot take a file each, before any work is done."""
    seen: set[Mark] = set()
    for path in paths:
        if marks(path) & seen:
            raise written_twice(path)
        seen |= marks(path)
        try:
            _try_writing(path)
        except OSError as error:
            raise unwritable(path, error) from None


def _try_writing(path: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise _cannot_write(path, say("it is a folder or a device, not a file"))
        path.open("ab").close()
    draft = draft_for(path)
    if not (path.parent.is_dir() and draft.parent.is_dir()):
        raise _cannot_write(path, say("its folder does not exist"))
    # Only a trial tells: permissions say nothing of a full disk, and nothing at all on Windows.
    try:
        draft.write_bytes(b"\0")
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place once it is whole."""
    check_paths([path])
    try:
        with drafted(path) as draft:
            yield draft
    except OSError as error:
        raise unwritable(path, error) from None


def save_all(files: Sequence[tuple[Path, bytes]]) -> None:
    """Write several files, and move them in only when all are whole."""
    check_paths([path for path, _ in files])
    with ExitStack() as drafts:
        for path, data in files:
            drafts.enter_context(writing(path)).write_bytes(data)


def unwritable(path: Path, error: OSError) -> NotAllowedError:
    """The error for a file that cannot be written."""
    return _cannot_write(path, cause_of(error))


def cause_of(error: OSError) -> Message | str:
    """Why a write failed, to end a sentence."""
    if isinstance(error, PermissionError):
        return say("permission is denied, or another program has it open")
    return say("the disk is full") if error.errno == errno.ENOSPC else error.strerror or str(error)


def _cannot_write(path: Path, cause: Message | str) -> NotAllowedError:
    return NotAllowedError(
        say("Cannot write {path}: {cause}.", path=excerpt(path, 200), cause=cause)
    )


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
