"""What the arena needs to know of the rules: the start, a ruling on each move, and a bot's move."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from lastmatch.core.boards.basic import MOST_DRAWN
from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, NotAllowedError
from lastmatch.core.game import Game, check_move
from lastmatch.core.play.bots import Bot
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Outcome
from lastmatch.games.catalogue import draw_game, find_game

VARIANTS = ("21", "take", "nim")
SECONDS = 3.0
LONGEST_START = 2000


@dataclass(frozen=True)
class Start:
    """A game and the position that it begins from."""

    game: str
    misere: bool
    position: str


class Attempt(NamedTuple):
    """A move that someone wants to make, as they wrote it."""

    game: str
    misere: bool
    before: str
    to: str


@dataclass(frozen=True)
class Ruling:
    """The position after a move, and its result for the next player if the game is then over."""

    position: str = ""
    ending: Outcome | None = None
    objection: Message | None = None


@lru_cache(maxsize=256)
def rules(name: str, misere: bool) -> Game[Any]:
    """The catalogue's game."""
    return find_game(name, misere)


def is_instant(game: str, position: str) -> bool:
    """Whether this position's moves are so few and plain that they need no worker process."""
    return (
        game.partition(":")[0] in VARIANTS
        and len(position) <= MOST_DRAWN
        and sum(map(int, position.split())) <= MOST_DRAWN
    )


def draw_start(rng: Random) -> Start:
    """A variant and its stones, at random."""
    game = rules(draw_game(rng.choice(VARIANTS), rng), False)
    return Start(game.name, False, game.format(game.random_start(rng)))


def chosen_start(name: str, misere: bool, position: str | None) -> Start:
    """Any catalogue game, from its usual start unless one is given."""
    game = find_game(draw_game(name, Random()), misere)
    if game.scoring or game.loopy:
        raise NotAllowedError(
            say("Games with points or with endless play cannot be played online.")
        )
    here = game.position(position)
    if game.is_over(here):
        raise NotAllowedError(say("No move can be made from that position."))
    start = Start(game.name, misere, game.format(here))
    if len(start.game + start.position) > LONGEST_START:
        raise NotAllowedError(
            say(
                "An online game and its start can have at most {most} characters.",
                most=LONGEST_START,
            )
        )
    return start


def judge(attempt: Attempt) -> Ruling:
    """What comes of a move, or the objection to it."""
    game = rules(attempt.game, attempt.misere)
    try:
        option = game.parse(attempt.to)
        check_move(game, game.parse(attempt.before), option, Budget(SECONDS))
    except InputError as error:
        return Ruling(objection=error.message)
    return Ruling(game.format(option), game.ending(option) if game.is_over(option) else None)


def bot_move(game: str, position: str, level: str, seed: str) -> str:
    """The position that a bot leaves in one of the variants."""
    return Bot(rules(game, False), level, seed, SECONDS).move(position).notation
