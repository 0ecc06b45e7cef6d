"""The losing positions of a game on several heaps."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice
from typing import Any

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.game import Game
from lastmatch.core.rules import refuse_scores
from lastmatch.core.text.messages import say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.discover.logic.game_rules import MOST_VARIABLES
from lastmatch.discover.playing.judged_game import JudgedGame
from lastmatch.discover.playing.models import as_model
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.game_model import GameModel
from lastmatch.discover.tables.model import Model
from lastmatch.discover.terms.definition import Layout, State

MOST_POSITIONS = 10**16
MOST_LISTED_HEAPS = 26


@dataclass(frozen=True)
class LosingPositions:
    """Those with no number above `to`, in dictionary order. They are found as they are read."""

    game: str
    misere: bool
    to: int
    columns: tuple[str, ...]
    sorted: bool
    _model: Model
    _length: int | None
    _budget: Budget

    def __repr__(self) -> str:
        return f"<Losing positions of {self.game}{', misère,' * self.misere} to {self.to}>"

    def __iter__(self) -> Iterator[State]:
        for numbers in self.batches():
            yield from zip(*[iter(numbers)] * len(self.columns), strict=True)

    def batches(self) -> Iterator[array[int]]:
        """The numbers of some positions at a time, one position after another."""
        from lastmatch.discover.tables.lookup import losing_rows

        answers = Answers(self._model, self.misere)
        return losing_rows(answers, self.to, (), self._budget, self._length, self.sorted)


def losing_of(
    game: Game[Any], to: int, length: int | None, in_order: bool, budget: Budget
) -> LosingPositions:
    """`length` is the number of heaps, for a game that can have any number."""
    refuse_scores(game.scoring)
    (to,) = check_numbers([to])
    if length is not None and not 1 <= length <= MOST_LISTED_HEAPS:
        raise NotAllowedError(
            say("The number of heaps must be 1 to {most}.", most=MOST_LISTED_HEAPS)
        )
    model = game.judge.model if isinstance(game, JudgedGame) else _of_catalogue(game, length)
    signature = model.signature
    columns = signature.names
    if signature.layout is Layout.FIXED:
        if length not in (None, len(columns)):
            raise NotAllowedError(
                say("A position gives one number for each of: {names}.", names=columns)
            )
        length = None
    elif length is None:
        raise NotAllowedError(
            say("This game can have any number of heaps. Say how many, as in --length 3.")
        )
    elif signature.layout is Layout.ROW:
        columns = (*(f"{signature.row}{place + 1}" for place in range(length)), *columns)
    else:
        columns = tuple(f"{name}{place + 1}" for place in range(length) for name in columns)
    if (to + 1) ** len(columns) > MOST_POSITIONS:
        raise NotAllowedError(say("That table is too large. Give a smaller --to."))
    return LosingPositions(game.name, game.misere, to, columns, in_order, model, length, budget)


def _of_catalogue(game: Game[Any], length: int | None) -> Model:
    """By its rules where we have them, since those are compiled."""
    from lastmatch.discover.subjects import subject_of

    model = GameModel(game)
    if model.heaps != "each" and length is not None:
        model = GameModel(game, length)
        if not any(model.is_legal(state, ()) for state in _small(length)):
            game.position((1,) * length)  # which says how many heaps the game has
    count = length or (model.heaps if isinstance(model.heaps, int) else None)
    if count and count <= MOST_VARIABLES and (rules := subject_of(game, False, count).rules):
        return as_model(rules, None, None)
    return model


def _small(length: int) -> Iterator[State]:
    return islice(combinations_with_replacement(range(1, 5), length), 1000)
