"""From names, patterns, files and folders to *jobs*: games that can be sent to any machine."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from lastmatch.core.errors import InputError, NotAllowedError, UnreadableError
from lastmatch.core.files.clashes import FileClashError
from lastmatch.core.files.reading import read_text, unreadable
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean
from lastmatch.resolver import SUFFIXES, is_rules_text
from lastmatch.sweep.patterns import expand


class Job(NamedTuple):
    """A game's name; or a file's path with its `text`, or with the `problem` in reading it."""

    game: str
    text: str | None = None
    problem: str | None = None

    @property
    def digest(self) -> str | None:
        """Changes when the file does."""
        if self.text is None:
            return None
        return hashlib.sha256("\n".join(self.text.splitlines()).encode()).hexdigest()[:16]


def jobs_of(games: Iterable[str | Path], lang: str) -> Iterator[Job]:
    """A string is a name or a pattern, and is never opened. A Path is a file or a folder."""
    for game in games:
        if isinstance(game, Path):
            paths = _rules_files(game) if os.path.isdir(game) else [game]  # noqa: PTH112
            yield from (_read(path, lang) for path in paths)
        elif not isinstance(game, str):
            raise UnreadableError(
                say("{text} is not a name, a pattern or a Path.", text=excerpt(game))
            )
        elif is_rules_text(game):
            yield Job(game)
        else:
            yield from map(Job, expand(clean(game).lower()))


def _rules_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise unreadable(error.filename, error)

    found = False
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            if name.lower().endswith(SUFFIXES) and name[0] != "." and not path.is_fifo():
                found = True
                yield path
    if not found:
        raise NotAllowedError(
            say(
                "The folder {path} has no file that ends in one of: {suffixes}.",
                path=excerpt(folder, 200),
                suffixes=SUFFIXES,
            )
        )


def _read(path: Path, lang: str) -> Job:
    from lastmatch.discover.logic.game_rules import MOST_CHARACTERS

    try:
        return Job(path.as_posix(), read_text(path, MOST_CHARACTERS))
    except FileClashError:
        raise
    except InputError as error:
        return Job(path.as_posix(), problem=error.message.render(lang))
