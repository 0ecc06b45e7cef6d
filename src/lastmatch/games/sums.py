"""Several games side by side. A move is made in one of them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.game import Game, search_of
from lastmatch.core.heap_game import replaced
from lastmatch.core.search import Search
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.core.theory import consult
from lastmatch.core.verdict import Basis, Claim, Verdict, win_if
from lastmatch.games.bases.nim_sum import explain_values, nim_sum, why_values_lose
from lastmatch.resolver import GameLike, resolve

Positions = tuple[Any, ...]

_WEAKEST_FIRST = (Basis.CONJECTURE, Basis.SEARCH, Basis.PERIOD, Basis.THEOREM)


def sum_of(*games: GameLike, misere: bool = False) -> Sum:
    """The sum of games, each in any of its forms. Its positions read like `3 4 | 10`."""
    # What is given twice becomes one game, so that its values are worked out once.
    made = {id(game): resolve(game) for game in games}
    return Sum(tuple(made[id(game)] for game in games), misere=misere)


@dataclass(frozen=True)
class Sum(Game[Positions]):
    """A position holds one position of each game. In normal play their values add as in Nim."""

    games: tuple[Game[Any], ...]

    def __post_init__(self) -> None:
        fit = (game.impartial and not game.misere for game in self.games)
        if not self.games or not all(fit):
            raise NotAllowedError(
                say(
                    "A sum takes games in normal play in which both players have the same moves. "
                    "The sum as a whole can be misère."
                )
            )
        if any(isinstance(game, Sum) for game in self.games):
            raise NotAllowedError(say("A sum cannot hold another sum: list all the games at once."))

    @property
    def name(self) -> str:
        return " + ".join(game.name for game in self.games)

    def _paired(self, items: Iterable[Any]) -> Iterator[tuple[Game[Any], Any]]:
        listed = list(items)
        if len(listed) != len(self.games):
            raise UnreadableError(
                say("Give one position for each of these, split by |: {games}.", games=self.name)
            )
        return zip(self.games, listed, strict=True)

    def parse(self, text: str) -> Positions:
        return tuple(game.parse(part) for game, part in self._paired(text.split("|")))

    def from_python(self, value: object) -> Positions:
        parts = value if isinstance(value, list | tuple) else [value]
        return tuple(game.position(part) for game, part in self._paired(parts))

    def format(self, position: Positions) -> str:
        return " | ".join(game.format(part) for game, part in self._paired(position))

    def options(self, position: Positions) -> Iterator[Positions]:
        for index, (game, part) in enumerate(self._paired(position)):
            yield from (replaced(position, index, option) for option in game.options(part))

    def _changed(self, position: Positions, option: Positions) -> list[int]:
        return [index for index, part in enumerate(position) if part != option[index]]

    def allows(self, position: Positions, option: Positions, budget: Budget) -> bool:
        match self._changed(position, option):
            case [index]:
                return self.games[index].allows(position[index], option[index], budget)
        return False

    def canonical(self, position: Positions) -> Hashable:
        return tuple(game.canonical(part) for game, part in self._paired(position))

    @cached_property
    def _searches(self) -> list[Search[Any]]:
        """Kept for as long as the sum is, so that many positions cost little more than one."""
        searches = {id(game): search_of(game, Budget()) for game in self.games}
        return [searches[id(game)] for game in self.games]

    def _value(self, index: int, part: object, budget: Budget) -> tuple[int, Basis]:
        claim = consult(self.games[index], part, budget)
        if claim and claim.grundy is not None:
            return claim.grundy, Basis.SEARCH if claim.value_searched else claim.basis
        self._searches[index].budget = budget
        return self._searches[index].grundy(part), Basis.SEARCH

    def _values(self, position: Positions, budget: Budget) -> list[int]:
        return [self._value(index, part, budget)[0] for index, part in enumerate(position)]

    def own_search(self, position: Positions, claim: Claim | None, budget: Budget) -> Claim | None:
        if self.misere:
            return None
        judged = [self._value(index, part, budget) for index, part in enumerate(position)]
        total = nim_sum([value for value, _ in judged])
        return Claim(
            win_if(total != 0),
            total,
            basis=min((basis for _, basis in judged), key=_WEAKEST_FIRST.index),
            source=say("The values of the games add up by the theorem of Sprague and Grundy."),
        )

    def is_beyond_search(self, position: Positions) -> bool:
        return any(game.is_beyond_search(part) for game, part in self._paired(position))

    def winning_options(self, position: Positions, budget: Budget) -> Iterator[Positions]:
        values = self._values(position, budget)
        total, cut_short = nim_sum(values), None
        for index, value in enumerate(values):
            options = self._options_of_value(index, position[index], value ^ total, budget)
            try:
                yield from (replaced(position, index, option) for option in options)
            except OutOfBudgetError as error:
                cut_short = error
        if cut_short:
            raise cut_short

    def _options_of_value(self, index: int, part: Any, value: int, budget: Budget) -> Iterator[Any]:
        game = self.games[index]
        if (built := game.options_of_value(part, value, budget)) is not None:
            yield from built
        else:
            seen = set()
            for option in game.options(part):
                budget.check()
                if option not in seen and self._value(index, option, budget)[0] == value:
                    seen.add(option)
                    yield option

    def rules(self) -> Message:
        return say("On your turn, make a move in one of these games: {games}.", games=self.name)

    def describe(self, position: Positions, option: Positions) -> Message:
        [index] = self._changed(position, option)
        game = self.games[index]
        move = game.describe(position[index], option[index])
        return say("in game {number} ({game}), {move}", number=index + 1, game=game.name, move=move)

    def why_lost(self, position: Positions) -> Message:
        if self.misere:
            return super().why_lost(position)
        return why_values_lose(self._values(position, Budget(math.inf)))

    def explain(self, position: Positions, verdict: Verdict[Positions]) -> list[Step] | None:
        if self.misere:
            return None
        values = self._values(position, Budget(math.inf))
        rows = zip(range(1, len(values) + 1), self.games, position, values, strict=True)
        return [
            say("Each game plays like one Nim heap, whose size is called its value."),
            Table(
                (say("Heap"), say("Game"), say("Position"), say("Value")),
                tuple((n, game.name, game.format(part), value) for n, game, part, value in rows),
            ),
            *explain_values(values, verdict, lambda option: self._changed(position, option)[0]),
        ]

    def start(self) -> Positions:
        return tuple(game.start() for game in self.games)

    def random_start(self, rng: Random) -> Positions:
        return tuple(game.random_start(rng) for game in self.games)
