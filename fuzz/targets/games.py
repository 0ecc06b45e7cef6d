"""Names, positions and typed moves of the catalogue's games. An input has one of them a line."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

from fuzz.openings import opening
from fuzz.target import check_reads_back, check_shown, typed
from lastmatch.core.budget import Budget
from lastmatch.core.game import Game, check_move
from lastmatch.core.presentation import has_start
from lastmatch.games.catalogue import example_games, find_game
from lastmatch.games.sums import Sum

SECONDS = 0.2

OTHER_NAMES = [
    "0.137",
    "limit:3",
    "subtract:{1, 3, 5..9}",
    "subtract:1,2,3,...,10",
    "domino:11/1,0.0:3x4:ab:3:nopass",
]
OTHER_POSITIONS = [
    "nim\n(3, 5; 7)",
    "nim\n10^18 2*10^5 1e9",
    "nim|grim|wythoff\n3 5 | a-b b-c | 2 4",
    "divisible:5\n1..2017 b",
    "sim:6\nred: 1-2 3-4 blue: 1-3 @blue",
    "divisible:4\n1, 3, ..., 99",
    "grim\ncycle:5 grid:2x3 complete:2,3 random:8,50,1",
    "grim\n[(1, 2), (2, 3)] x--y",
    "vertexnim\na=1 b=2 c=3 a>b b->c c>a a-a @b",
    "vertexnim\ncycle:3 1=2 2=2 3=4 @1",
]
OTHER_MOVES = [
    "21\n21\n2",
    "count:21:3\n4\n5 6 7",
    "nim\n3 5 7\n2 from 1",
    "monotonic\n2 3 5 7\n1 from 2",
    "kayles\n7 3\n7 into 2 4",
    "wythoff-pass\n9 7 1\npass",
    "chomp\n6 6 6 6\n2 3",
    "ending-partizan:2,3\n19 left\n2",
    "divisible:5\n1..11\n7",
    "grim\na-b b-c c-d\nb",
    "vertexnim\na=4 b=3 a-b @a\n2 b",
    "sim:6\nempty\n1-2",
    "convex:line:7:2,5\nempty\n1",
    "domino\n.../.../...\na1 0",
    "domino:110:6\n......\npass",
]


@lru_cache(maxsize=256)
def _game(names: str) -> Game[Any]:
    """A game, or the sum of several whose names are split by |."""
    games = tuple(map(find_game, names.split("|")))
    return games[0] if len(games) == 1 else Sum(games)


def game_name(text: str) -> object:
    game = find_game(text)
    check_reads_back(find_game, game.name, game)
    check_shown(game.rules())
    check_shown(game.goal())
    if has_start(game):
        check_reads_back(game.parse, game.format(game.start()), game.start())
    return game


def position(text: str) -> object:
    name, _, written = text.partition("\n")
    game = _game(name)
    here = game.parse(written)
    check_reads_back(game.parse, game.format(here), here)
    return here


def move(text: str) -> object:
    name, written, typed_move = [*text.split("\n", 2), "", ""][:3]
    game = _game(name)
    here = game.parse(written)
    option = game.parse_move(here, typed_move)
    check_move(game, here, option, Budget(SECONDS))
    check_shown(game.describe(here, option))
    check_reads_back(game.parse, game.format(option), option)
    return option


def _openings() -> Iterator[tuple[str, str, str]]:
    """Each example game with its start and an option, so that a new game is fuzzed too."""
    for name in example_games():
        game = _game(name)
        start = opening(game)
        yield name, game.format(start), game.format(game.random_option(start, Random(1)))


_OPENINGS = list(_openings())
TARGETS = {
    "game-name": typed(game_name, [*example_games(), *OTHER_NAMES]),
    "position": typed(
        position, [f"{name}\n{option}" for name, _, option in _OPENINGS] + OTHER_POSITIONS
    ),
    "move": typed(move, [*map("\n".join, _OPENINGS), *OTHER_MOVES]),
}
