"""The minimax value. A linear program proposes both strategies, and fractions confirm them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from lastmatch.chance.chinos.strategies import Answer, best_answer, best_opening, payoff
from lastmatch.chance.chinos.versions import Opening, Version
from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import say

LARGEST_DENOMINATOR = 100_000

Constraints = dict[Hashable, dict[Hashable, float]]


@dataclass(frozen=True)
class Minimax:
    """The value of an objective: `opening` guarantees at least that, and `answer` at most."""

    objective: str
    value: Fraction
    opening: Opening
    answer: Answer


def minimax(game: Version, objective: str) -> Minimax:
    """Optimal play for "difference" (first score minus second) or "score" (the first alone)."""
    choices = list(product(game.draws, game.calls))
    chances, prices = _maximise(_constraints(game, objective), choices)
    opening = {choice: chances[choice] for choice in choices if chances[choice]}
    draws = {other: prices[other] for other in game.draws if prices[other]}
    replies = {
        (other, call): {
            reply: prices[other, call, reply] / chance
            for reply in game.legal_replies(call)
            if prices[other, call, reply]
        }
        for other, chance in draws.items()
        for call in game.calls
    }
    answer = Answer(draws, replies)
    _, guaranteed = best_answer(game, opening, objective)
    if guaranteed != best_opening(game, answer, objective)[1]:
        raise LastmatchError(say("The minimax value could not be confirmed exactly."))
    return Minimax(objective, guaranteed, opening, answer)


def _constraints(game: Version, objective: str) -> Constraints:
    """Sums that must be at most 0. A "part" is what one call yields against one draw."""
    rows: Constraints = {}
    for other in game.draws:
        rows[other] = {"value": 1, **{("part", other, call): -1 for call in game.calls}}
        for call in game.calls:
            for reply in game.legal_replies(call):
                row = rows[other, call, reply] = {("part", other, call): 1}
                for draw in game.draws:
                    row[draw, call] = -float(payoff(game, objective, draw, call, other, reply))
    return rows


def _maximise(
    rows: Constraints, choices: list[tuple[int, int]]
) -> tuple[Mapping[Hashable, Fraction], Mapping[Hashable, Fraction]]:
    """The variables and the dual prices at the largest "value", where `choices` are chances."""
    from scipy.optimize import linprog

    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    found = linprog(
        [-(name == "value") for name in names],
        A_ub=[[row.get(name, 0) for name in names] for row in rows.values()],
        b_ub=[0] * len(rows),
        A_eq=[[int(name in choices) for name in names]],
        b_eq=[1],
        bounds=[(0 if name in choices else None, None) for name in names],
        method="highs-ds",
    )
    return (
        dict(zip(names, map(_nearest, found.x), strict=True)),
        dict(zip(rows, map(_nearest, -found.ineqlin.marginals), strict=True)),
    )


def _nearest(value: float) -> Fraction:
    return Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
