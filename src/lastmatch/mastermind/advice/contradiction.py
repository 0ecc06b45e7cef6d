"""Replies that no secret fits: which may be wrong, and the least change that mends them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.verdict import Json
from lastmatch.mastermind.rules.board import Reply, Row, reply_to
from lastmatch.mastermind.rules.codes import Codes, CodeSet, by_count


@dataclass(frozen=True)
class Correction:
    """New replies by row number, and how many secrets fit once they are made."""

    replies: dict[int, Reply]
    remaining: int

    @property
    def message(self) -> Message:
        """The correction in words."""
        changes = [
            say("row {row} to ({reply})", row=row, reply=str(reply))
            for row, reply in self.replies.items()
        ]
        return say_n(
            "Change {changes}: then {n} secret fits.",
            "Change {changes}: then {n} secrets fit.",
            self.remaining,
            changes=changes,
        )

    def to_json(self, lang: str) -> Json:
        """`changes`, `remaining` and `text`."""
        changes = [{"row": row, **reply._asdict()} for row, reply in self.replies.items()]
        return {"changes": changes, "remaining": self.remaining, "text": self.message.render(lang)}


@dataclass(frozen=True)
class Contradiction:
    """At least `wrong` replies are wrong. If no more are, they are among the `suspects`.

    There is a correction for each suspect. The first changes the fewest pegs.
    """

    wrong: int
    suspects: tuple[int, ...]
    corrections: tuple[Correction, ...]

    @property
    def message(self) -> Message:
        """The suspects in words."""
        if self.wrong > 1:
            return say(
                "No secret fits these replies, and at least {wrong} of them are wrong. "
                "Check rows {rows}.",
                wrong=self.wrong,
                rows=self.suspects,
            )
        if len(self.suspects) == 1:
            return say("No secret fits these replies. Check row {row}.", row=self.suspects[0])
        return say("No secret fits these replies. Check rows {rows}.", rows=self.suspects)


def diagnose(codes: Codes, rows: Sequence[Row]) -> Contradiction:
    """Look at the secrets that disagree with the fewest rows."""
    misfits = [codes.secrets ^ codes.fitting([row]) for row in rows]
    wrong, nearest = next(pair for pair in enumerate(by_count(codes.secrets, misfits)) if pair[1])
    suspects = {row: nearest & misfit for row, misfit in enumerate(misfits, 1) if nearest & misfit}
    distances = _by_distance(codes, nearest, rows)
    found: dict[tuple[Row, ...], int] = {}
    for secrets in suspects.values():
        distance = min(distance for distance in distances if distances[distance] & secrets)
        secret = codes.lowest(distances[distance] & secrets)
        found[tuple(Row(guess, reply_to(secret, guess)) for guess, _ in rows)] = distance
    remaining = {mended: codes.fitting(mended).bit_count() for mended in found}
    corrections = tuple(
        Correction(_changes(rows, mended), remaining[mended])
        for mended in sorted(found, key=lambda mended: (found[mended], -remaining[mended]))
    )
    return Contradiction(wrong, tuple(suspects), corrections)


def pegs_changed(given: Reply, true: Reply) -> int:
    """How many pegs must be added, removed or swapped for the other kind."""
    black, white = true.black - given.black, true.white - given.white
    return max(abs(black), abs(white), abs(black + white))


def _by_distance(codes: Codes, secrets: CodeSet, rows: Sequence[Row]) -> dict[int, CodeSet]:
    """The secrets by how many pegs of the replies they would change."""
    # Nobody overlooks a win or imagines one, so a correction to or from one comes after all others.
    win, mistaken_win = codes.board.win, codes.board.pegs * len(rows)
    distances = {0: secrets}
    for guess, given in rows:
        following: dict[int, CodeSet] = defaultdict(int)
        for true, part in codes.split(secrets, guess).items():
            step = pegs_changed(given, true) + mistaken_win * ((true == win) != (given == win))
            for distance, members in distances.items():
                if members & part:
                    following[distance + step] |= members & part
        distances = following
    return distances


def _changes(rows: Sequence[Row], mended: Sequence[Row]) -> dict[int, Reply]:
    pairs = enumerate(zip(rows, mended, strict=True), 1)
    return {number: new.reply for number, (old, new) in pairs if new != old}
