"""Optimal trees that the solver made earlier, so that nobody has to wait for them again.

A file lists the guess for each set of three or more secrets, in the order of `write_out`.
`python -m lastmatch.mastermind.restock` writes the files anew.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from lastmatch.mastermind.rules.board import Board, Row
from lastmatch.mastermind.rules.codes import CodeSet, codes_of
from lastmatch.mastermind.solving.tree import Node, Tree, write_out

FOLDER = Path(__file__).parent / "trees"
VERSION = 1


def path_for(board: Board, consistent: bool, max_guesses: int | None) -> Path:
    """Where the optimal tree for these rules is, if there is one."""
    words = (
        f"{board.pegs}x{board.colours}",
        "" if board.repeats else "no-repeats",
        "" if board.blanks == "none" else f"blanks-in-{board.blanks}",
        "consistent" if consistent else "",
        f"within-{max_guesses}" if max_guesses else "",
    )
    return FOLDER / f"{'-'.join(filter(None, words))}.json"


@cache
def stored_tree(board: Board, consistent: bool, max_guesses: int | None) -> Tree | None:
    """The stored guesses, played against every secret: no figure is taken on trust."""
    path = path_for(board, consistent, max_guesses)
    if not path.exists():
        return None
    codes = codes_of(board)
    guesses = iter(json.loads(path.read_text(encoding="utf-8"))["guesses"].split())

    def choose(secrets: CodeSet, rows: tuple[Row, ...]) -> str:
        return next(guesses) if secrets.bit_count() > 2 else codes.lowest(secrets)

    return Tree("optimal", codes, write_out(codes, choose), stored=True)


def file_text(tree: Tree) -> str:
    """A tree as it is stored."""
    return json.dumps({"version": VERSION, "guesses": " ".join(_guesses(tree.root))}) + "\n"


def _guesses(node: Node) -> list[str]:
    below = [guess for _, branch in sorted(node.branches.items()) for guess in _guesses(branch)]
    return [node.guess, *below] if node.secrets > 2 else []
