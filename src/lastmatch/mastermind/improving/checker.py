"""Playing every secret through a tree in a file.

This is a second opinion, so it imports nothing of Mastermind: it lists the secrets and scores the
guesses by itself, and takes none of the file's figures on trust.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import perm
from pathlib import Path
from typing import Any

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import UnreadableError
from lastmatch.core.files.reading import read_text
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Json

VERSION = 1
SECONDS = 600.0
MOST_CHARACTERS = 2**29
MOST_SECRETS = 2**21


@dataclass(frozen=True)
class TreeCheck:
    """True if the tree finds every secret and its figures are right. Else `fault` says why not."""

    fault: Message | None
    histogram: tuple[int, ...] = ()  # how many secrets take 1, 2, ... guesses
    consistent: bool = False  # whether every guess could be the secret

    def __bool__(self) -> bool:
        return self.fault is None

    @property
    def total(self) -> int:
        """The guesses over all secrets."""
        return sum(guesses * count for guesses, count in enumerate(self.histogram, 1))

    @property
    def worst(self) -> int:
        """The most guesses that a secret takes."""
        return len(self.histogram)

    @property
    def message(self) -> Message:
        """The finding, as sentences."""
        return self.fault or say(
            "The tree finds every secret. Secrets: {secrets}. Total: {total}. Worst: {worst}.",
            secrets=sum(self.histogram),
            total=self.total,
            worst=self.worst,
        )

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The finding, and for a valid tree its figures."""
        names = ("total", "worst", "histogram", "consistent") if self else ()
        figures = {name: getattr(self, name) for name in names}
        return {"valid": bool(self), "text": self.message.render(lang), **figures}


class _FaultError(Exception):
    """The tree is wrong."""

    def __init__(self, fault: Message, rows: Sequence[str]) -> None:
        super().__init__()
        self.message = (
            say(
                "The tree is wrong after {rows}. {fault}",
                rows=excerpt(" ".join(rows), 200),
                fault=fault,
            )
            if rows
            else say("The tree is wrong. {fault}", fault=fault)
        )


def check_tree(path: str | Path, *, budget: Budget | float = SECONDS) -> TreeCheck:
    """Play every secret through the tree in a file that `--tree` wrote."""
    return check_text(read_text(Path(path), MOST_CHARACTERS), path, as_budget(budget))


def check_text(text: str, source: object, budget: Budget) -> TreeCheck:
    """The same for a file's text."""
    try:
        file = json.loads(text)
    except (ValueError, RecursionError):
        file = None
    shown = excerpt(source, 200)
    version = file.get("version") if isinstance(file, dict) and "tree" in file else None
    if type(version) is int and version > VERSION:
        raise UnreadableError(
            say("{path} was written by a newer version of lastmatch.", path=shown)
        )
    if version != VERSION or not (secrets := _secrets(file.get("board"))):
        raise UnreadableError(
            say("{path} is damaged, or is not a tree that --tree wrote.", path=shown)
        )
    try:
        found = _play(file["tree"], file["board"], secrets, budget)
        counted = {
            "total": found.total,
            "worst": found.worst,
            "histogram": list(found.histogram),
            "mean": found.total / len(secrets),
            "first": file["tree"]["guess"],
        }
        _compare(file, counted, ())
    except _FaultError as error:
        return TreeCheck(error.message)
    return found


def _symbols(board: Json, secret: bool) -> str:
    blank = board["blanks"] == "secret" or (board["blanks"] == "guesses" and not secret)
    return "1234567890"[: board["colours"]] + "_" * blank


def _secrets(board: Any) -> list[str]:
    """Every secret of a board, or none if it is no board."""
    match board:
        case {
            "pegs": int(pegs),
            "colours": int(colours),
            "repeats": bool(repeats),
            "blanks": "none" | "secret" | "guesses",
        } if 1 <= pegs <= 8 and 2 <= colours <= 10:
            symbols = _symbols(board, secret=True)
            count = len(symbols) ** pegs if repeats else perm(len(symbols), pegs)
            codes = product(symbols, repeat=pegs) if repeats else permutations(symbols, pegs)
            return list(map("".join, codes)) if count <= MOST_SECRETS else []
    return []


def _reply(secret: str, guess: str) -> str:
    """As a person scores: pair off the pegs in place, then give each other peg a partner."""
    missed = [(hidden, peg) for hidden, peg in zip(secret, guess, strict=True) if hidden != peg]
    spare = [hidden for hidden, _ in missed]
    for _, peg in missed:
        if peg in spare:
            spare.remove(peg)
    return f"{len(secret) - len(missed)},{len(missed) - len(spare)}"


def _play(root: object, board: Json, all_secrets: list[str], budget: Budget) -> TreeCheck:
    """Take the secrets down the tree together, each by its own replies."""
    symbols, win = set(_symbols(board, secret=False)), f"{board['pegs']},0"
    wins: Counter[int] = Counter()
    consistent = True

    def status() -> Message:
        return say("Secrets solved: {done} of {all}", done=wins.total(), all=len(all_secrets))

    pending: list[tuple[object, list[str], tuple[str, ...]]] = [(root, all_secrets, ())]
    while pending:
        budget.check(status)
        node, secrets, rows = pending.pop()
        if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
            raise _FaultError(say("It has no guess, so it misses {code}.", code=secrets[0]), rows)
        repeated = not board["repeats"] and len(set(guess)) < len(guess)
        if len(guess) != board["pegs"] or not set(guess) <= symbols or repeated:
            fault = say("It plays “{code}”, which this board does not allow.", code=excerpt(guess))
            raise _FaultError(fault, rows)
        parts = defaultdict(list)
        for secret in secrets:
            parts[_reply(secret, guess)].append(secret)
        can_win = bool(parts.pop(win, None))
        wins[len(rows)] += can_win
        consistent &= can_win
        _compare(node, {"secrets": len(secrets), "can_win": can_win}, rows)
        replies = node["replies"] if isinstance(node.get("replies"), dict) else {}
        if idle := replies.keys() - parts.keys():
            fault = say(
                "It goes on from {reply}, which leaves no secret.", reply=excerpt(min(idle))
            )
            raise _FaultError(fault, rows)
        pending += [(replies.get(r), part, (*rows, f"{guess}={r}")) for r, part in parts.items()]
    return TreeCheck(None, tuple(wins[depth] for depth in range(len(wins))), consistent)


def _compare(stated: Json, counted: Json, rows: Sequence[str]) -> None:
    """A file need not state a figure, but one that it states must be right."""
    for name, value in counted.items():
        if stated.get(name, value) != value:
            fault = say(
                "It gives “{name}” as {stated}, but that is {counted}.",
                name=name,
                stated=excerpt(stated[name]),
                counted=str(value),
            )
            raise _FaultError(fault, rows)
