"""The score of any two strategies, and the best reply to either."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from lastmatch.chance.chinos.versions import Opening, Version, check_choice
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import check_range
from lastmatch.core.text.fractions import read_fraction
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import clean

MOST_CHOICES = 250
MOST_DENOMINATOR = 1_000_000

Mix = Mapping[int, Fraction]
GivenAnswer = tuple[Mix, Mapping[tuple[int, int], Mix]]

# What the first player wants high and the second low: the first score less this much of the second.
OBJECTIVES = {"difference": 1, "score": 0}


class Answer(NamedTuple):
    """The second player's strategy: a mix of draws, and of calls for each (draw, call heard)."""

    draws: Mix
    replies: Mapping[tuple[int, int], Mix]


def objective_name(objective: str) -> Message:
    """An objective in words."""
    if _weight(objective):
        return say("the first player's score minus the second's")
    return say("the first player's score")


def payoff(
    game: Version, objective: str, draw: int, call: int, other_draw: int, reply: int
) -> Fraction:
    """What one round adds to the objective, on average."""
    mine, theirs = (game.score(said, draw, other_draw) for said in (call, reply))
    return mine - _weight(objective) * theirs


def scores(game: Version, opening: Opening | str, answer: Answer) -> tuple[Fraction, Fraction]:
    """The mean score of the first player and of the second."""
    first = second = Fraction(0)
    _check_mix(answer.draws, game.draws)
    for (draw, call), chance in read_opening(game, opening).items():
        for other, other_chance in answer.draws.items():
            replies = answer.replies.get((other, call), {})
            _check_mix(replies, game.legal_replies(call))
            first += chance * other_chance * game.score(call, draw, other)
            for reply, share in replies.items():
                second += chance * other_chance * share * game.score(reply, draw, other)
    return first, second


def best_answer(
    game: Version, opening: Opening | str, objective: str, draws: Mix | None = None
) -> tuple[Answer, Fraction]:
    """The second player's best strategy, or best calls for given draws, and the objective then."""
    mix = read_opening(game, opening)

    def worth(other: int, call: int, reply: int) -> Fraction:
        chances = ((draw, mix[draw, call]) for draw in game.draws if (draw, call) in mix)
        return sum((p * game.score(reply, draw, other) for draw, p in chances), Fraction(0))

    replies = {
        (other, call): {max(game.legal_replies(call), key=partial(worth, other, call)): Fraction(1)}
        for other in game.draws
        if draws is None or other in draws
        for call in game.calls
    }
    mixes = [{other: Fraction(1)} for other in game.draws] if draws is None else [draws]
    answers = [Answer(drawn, replies) for drawn in mixes]
    valued = [(answer, _value(game, mix, answer, objective)) for answer in answers]
    return min(valued, key=lambda pair: pair[1])


def best_opening(game: Version, answer: Answer, objective: str) -> tuple[tuple[int, int], Fraction]:
    """The first player's best (draw, call) against this strategy, and the objective then."""
    valued = [
        ((draw, call), _value(game, {(draw, call): Fraction(1)}, answer, objective))
        for draw in game.draws
        for call in game.calls
    ]
    return max(valued, key=lambda pair: pair[1])


def read_opening(game: Version, given: Opening | str) -> Opening:
    """A strategy, from text such as `2:22 3:33` (an even mix) or `2:22=1/3 3:33=2/3`."""
    opening = _parse_opening(given) if isinstance(given, str) else given
    for draw, call in opening:
        check_choice(draw, game.draws)
        check_choice(call, game.calls)
    _check_total(list(opening.values()))
    return {choice: Fraction(chance) for choice, chance in opening.items() if chance}


def _parse_opening(text: str) -> Opening:
    tight = re.sub(r" ?([:=/]) ?", r"\1", " ".join(clean(text).split()))
    words = [word for word in re.split(r"[ ;]|,(?= |$|\d+:)", tight) if word]
    check_range(say("The number of choices"), len(words), 1, MOST_CHOICES)
    opening: Opening = {}
    for word in words:
        match = re.fullmatch(r"(\d{1,2}):(\d{1,2})(?:=(.+))?", word)
        if not match:
            raise UnreadableError(
                say("“{text}” is not a draw and a call, like 2:22 or 2:22=1/2.", text=excerpt(word))
            )
        choice = int(match[1]), int(match[2])
        chance = read_fraction(match[3]) if match[3] else Fraction(1, len(words))
        check_range(say("The denominator of a chance"), chance.denominator, 1, MOST_DENOMINATOR)
        opening[choice] = opening.get(choice, 0) + chance
    return opening


def _value(game: Version, opening: Opening, answer: Answer, objective: str) -> Fraction:
    first, second = scores(game, opening, answer)
    return first - _weight(objective) * second


def _weight(objective: str) -> int:
    if objective not in OBJECTIVES:
        raise UnreadableError(say("The objective must be difference or score."))
    return OBJECTIVES[objective]


def _check_mix(mix: Mix, allowed: tuple[int, ...]) -> None:
    for choice in mix:
        check_choice(choice, allowed)
    _check_total(list(mix.values()))


def _check_total(chances: list[Fraction]) -> None:
    if sum(chances) != 1 or min(chances) < 0:
        raise NotAllowedError(say("The chances of a strategy must be from 0 to 1, and total 1."))
