"""Mastermind, the games of chance, the puzzles, and the words typed in drills and online play."""

import json
from collections.abc import Callable
from functools import partial

from fuzz.target import Target, check_reads_back, check_shown, typed
from lastmatch.arena.players.names import read_name
from lastmatch.chance.chinos.strategies import read_opening
from lastmatch.chance.chinos.versions import read_version
from lastmatch.chance.dice.faces import legal_die
from lastmatch.chance.penney.race import Race
from lastmatch.chance.ruin.stacks import read_payouts, read_stacks
from lastmatch.classroom.door import read_code
from lastmatch.classroom.lists import read_list
from lastmatch.core.budget import Budget
from lastmatch.games.graphs.grim.random_graphs import _read_chance
from lastmatch.mastermind import strategy
from lastmatch.mastermind.improving.checker import check_text
from lastmatch.mastermind.improving.checkpoint import file_text, read_standings
from lastmatch.mastermind.improving.rules import Rules
from lastmatch.mastermind.improving.standings import Standings
from lastmatch.mastermind.rules import notation
from lastmatch.mastermind.rules.board import Board
from lastmatch.mastermind.rules.makers import read_day
from lastmatch.puzzles.checkers.board import read_board
from lastmatch.puzzles.mahjong.tiles import read_hand, write_tiles
from lastmatch.teach.drills import read_outcome

BOARDS = {
    "classic": Board(),
    "digits": Board(4, 10, repeats=False),
    "blanks": Board(5, 8, blanks="secret"),
}


def code(board: Board, text: str) -> object:
    board = notation.with_palette(board, [text])
    found = notation.read_code(board, text, secret=True)
    check_reads_back(partial(notation.read_code, board), board.write(found), found)
    return found


def rows(board: Board, text: str) -> object:
    lines = text.strip().split("\n")
    board = notation.with_palette(board, lines)
    found = notation.read_rows(board, lines)
    for row in found:
        check_reads_back(partial(notation.read_rows, board), str(row), (row,))
    return found


def tree(text: str) -> object:
    found = check_text(text, "tree", Budget(3))
    check_shown(found.message)
    return found


def search(text: str) -> object:
    """No change to a checkpoint may give other standings."""
    standings = read_standings(text, _RULES, "checkpoint")
    assert standings == _STANDINGS
    return standings


def hand(text: str) -> object:
    counts = read_hand(text)
    check_reads_back(read_hand, write_tiles(counts), counts)
    return counts


def several(readers: dict[str, tuple[Callable[[str], object], list[str]]]) -> Target:
    """Small parsers, each with its seeds, as one target. An input's first line picks the parser."""

    def read(text: str) -> object:
        name, _, rest = text.partition("\n")
        return readers[name][0](rest) if name in readers else None

    return typed(read, [f"{name}\n{seed}" for name in readers for seed in readers[name][1]])


_CLASSIC, _DIGITS, _BLANKS = BOARDS.values()
_RULES = Rules(Board(2, 3))
_STANDINGS = Standings.at_start(_RULES)
_REPLIES = ["1,2", "1 black and 2 white", "1 bull 2 cows", "1a2b", "bww", "none", "2 чёрных"]
TARGETS = {
    "mastermind": several(
        {
            "code": (partial(code, _CLASSIC), ["1122", "rgby", "red, green, blue, pink"]),
            "digits": (partial(code, _DIGITS), ["0123"]),
            "blanks": (partial(code, _BLANKS), ["12.78", "red blank 3 4 5"]),
            "reply": (partial(notation.read_reply, _CLASSIC), _REPLIES),
            "rows": (partial(rows, _CLASSIC), ["1122=1,1\nrgby -> bw", "1 2 3 4: 0"]),
            "palette": (lambda text: Board(2, 3, palette=notation.read_palette(text)), ["r g b"]),
            "day": (read_day, ["2026-03-01"]),
        }
    ),
    "mastermind-tree": typed(tree, [json.dumps(strategy("pairs", Board(4, 2)).to_json())]),
    "mastermind-search": typed(search, [file_text(_RULES, _STANDINGS)]),
    "chance": several(
        {
            "words": (lambda text: Race(text).words, ["HHT THH", "hth, tthh; hhh"]),
            "coin": (lambda text: Race("HT TT", text).heads, ["1/3", "0,25", "60%"]),
            "die": (legal_die, ["114456", "1, 3, 3, 3"]),
            "stacks": (read_stacks, ["1 2 3", "1,500 2,000 300", "1 500; 2 000; 300"]),
            "payouts": (read_payouts, ["50/30/20", "$1,000.50 $200"]),
            "opening": (
                partial(read_opening, read_version("classical", 1)),
                ["0:1 1:1", "0:0=1/3, 1:2=2/3"],
            ),
            "edge": (_read_chance, ["1/2", "30%", "0.25"]),
        }
    ),
    "puzzles": several(
        {
            "hand": (hand, ["123m406p789s1122z", "111m 234m, 5678999m 1z"]),
            "checkers": (read_board, ["BB_WW", "b w . b"]),
        }
    ),
    "words": several(
        {
            "outcome": (read_outcome, ["win", "2", "loss!"]),
            "player": (lambda text: read_name(text).lower(), ["Brisk Otter 4821", "Jüri"]),
            "class list": (
                lambda text: [*map(str.lower, read_list(text).names)],
                ["Nr\tName\n1\tAnna\n2\tJüri", "Anna, Ben, Carl"],
            ),
            "class code": (read_code, ["ABCD EFGH", "/join#abcdefghjkmn"]),
        }
    ),
}
