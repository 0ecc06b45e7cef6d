"""The standings in a file of JSON, which is replaced whole as the search goes on."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lastmatch.core.budget import Progress
from lastmatch.core.errors import InputError, NotAllowedError, UnreadableError
from lastmatch.core.files.clashes import check_input, files_kept_apart
from lastmatch.core.files.locking import locked
from lastmatch.core.files.reading import read_text
from lastmatch.core.files.saving import cache_folder, check_paths, replace_file, unwritable
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Json
from lastmatch.mastermind.improving.rules import Rules
from lastmatch.mastermind.improving.standings import Standings

FORMAT = "lastmatch-mastermind-search"
VERSION = 1
MOST_CHARACTERS = 2**28
SECONDS_BETWEEN_SAVES = 1.0
WORK_FOR_EACH_SAVE = 30  # saving takes at most about one part in this many

RESUMING = say("Resuming from {path}.")
SAVED = say("The search is saved in {path}. The same command goes on from there.")
PASSED_OVER = say("{cause} Going on without it.")


class Checkpoint:
    """The standings of a search, and the file that keeps them if there is one."""

    def __init__(self, rules: Rules, progress: Progress | None) -> None:
        self.rules = rules
        self.standings = Standings.at_start(rules)
        self.path: Path | None = None
        self.unsaved = False
        self._progress = progress
        self._due = 0.0

    def tell(self, notice: Message, **values: object) -> None:
        """Give a notice to whoever follows the search."""
        if self._progress:
            self._progress(Message(notice.id, values))

    def resume(self, path: Path) -> None:
        """Take the standings from a file, if it is there."""
        if path.exists():
            with files_kept_apart():  # reading this output is how a search resumes
                self.standings = read_standings(read_text(path, MOST_CHARACTERS), self.rules, path)
            self.tell(RESUMING, path=path)

    def save_if_due(self) -> None:
        """Save what is new, but not too often."""
        if (began := time.monotonic()) >= self._due and self.unsaved:
            self.save()
            now = time.monotonic()
            self._due = now + max(SECONDS_BETWEEN_SAVES, WORK_FOR_EACH_SAVE * (now - began))

    def save(self) -> None:
        """Save what is new. A full disk must not cost the work that is in memory."""
        if self.path and self.unsaved:
            try:
                replace_file(self.path, file_text(self.rules, self.standings).encode())
                self.unsaved = False
            except OSError as error:
                self.tell(PASSED_OVER, cause=unwritable(self.path, error).message)


@contextmanager
def open_checkpoint(
    rules: Rules, choice: str | Path | bool, progress: Progress | None
) -> Iterator[Checkpoint]:
    """Lock, read and at last save the file named, or for True one in the user's cache.

    A named file that is refused stays as it was. Trouble with the cache stops nothing.
    """
    checkpoint = Checkpoint(rules, progress)
    with ExitStack() as stack:
        if choice is True:
            path = cache_folder("checkpoints") / f"{_digest([VERSION, rules.to_json()])[:32]}.json"
            check_input(path)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
        elif choice is not False:
            path = Path(choice)
        try:
            if choice is not False:
                check_paths([path])
                taken = say("Another search is writing {path}.", path=excerpt(path, 200))
                stack.enter_context(locked(Path(os.path.realpath(path)), taken))
                checkpoint.path = path
                checkpoint.resume(path)
        except InputError as error:
            if choice is not True:
                raise
            checkpoint.tell(PASSED_OVER, cause=error.message)
        stack.callback(checkpoint.save)
        yield checkpoint


def file_text(rules: Rules, standings: Standings) -> str:
    """A checkpoint as it is stored."""
    body = {"rules": rules.to_json(), "standings": standings}
    head = {"format": FORMAT, "version": VERSION, "sha256": _digest(body)}
    return json.dumps(head | body, default=vars) + "\n"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=vars).encode()).hexdigest()


def read_standings(text: str, rules: Rules, path: object) -> Standings:
    """The standings in a checkpoint's text, if it is whole and is for these rules."""
    from pydantic import TypeAdapter

    shown = excerpt(path, 200)
    damaged = UnreadableError(
        say("The file {path} is damaged or is no checkpoint, so it is not used.", path=shown)
    )
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise damaged
    if type(version := fields.get("version")) is int and version > VERSION:
        raise UnreadableError(
            say("{path} was written by a newer version of lastmatch.", path=shown)
        )
    body = {name: fields.get(name) for name in ("rules", "standings")}
    if version != VERSION or fields.get("sha256") != _digest(body):
        raise damaged
    try:
        if body["rules"] != rules.to_json():
            flags = excerpt(_as_typed(fields["rules"]), 200)
            raise NotAllowedError(
                say(
                    "{path} holds another search ({flags}). Give those flags, or another file.",
                    path=shown,
                    flags=flags,
                )
            )
        standings = TypeAdapter(Standings).validate_python(body["standings"])
    except InputError:
        raise
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    if not _fits(standings, rules):
        raise damaged
    return standings


def _fits(standings: Standings, rules: Rules) -> bool:
    """Whether the branches are those of these rules, and their guesses are safe for a kernel."""

    def shape(of: Standings) -> object:
        return of.secrets, [
            (each.guess, bool(each.marks), [(part.reply, part.size) for part in each.branches])
            for each in of.openings
        ]

    branches = [branch for opening in standings.openings for branch in opening.branches]
    guesses = {guess for each in branches if each.best for guess in each.best.guesses.split()}
    guesses |= {guess for each in branches for guess in each.trials or ()}
    board = rules.board
    return shape(standings) == shape(Standings.at_start(rules)) and all(
        len(guess) == board.pegs
        and set(guess) <= set(board.symbols)
        and (board.repeats or len(set(guess)) == board.pegs)
        for guess in guesses
    )


def _as_typed(rules: Json) -> str:
    flags = {
        f"--pegs {rules['pegs']} --colours {rules['colours']}": True,
        "--no-repeats": not rules["repeats"],
        f"--blanks {rules['blanks']}": rules["blanks"] != "none",
        "--consistent": rules["consistent"],
        f"--max-guesses {rules['max_guesses']}": rules["max_guesses"],
        f"--first {rules['first']}": rules["first"],
    }
    return " ".join(flag for flag, given in flags.items() if given)
