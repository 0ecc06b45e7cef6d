"""Solve the stored trees again, and write them into the package."""

from lastmatch.mastermind.rules.board import BULLS_AND_COWS, CLASSIC, Board
from lastmatch.mastermind.solving.stored_trees import file_text, path_for
from lastmatch.mastermind.solving.strategies import strategy

STOCK = (
    (CLASSIC, False, None),
    (CLASSIC, False, 5),
    (CLASSIC, True, None),
    (Board(4, 7), False, None),
    (BULLS_AND_COWS, False, None),
)

if __name__ == "__main__":
    for board, consistent, limit in STOCK:
        tree = strategy("optimal", board, consistent=consistent, max_guesses=limit, fresh=True)
        path_for(board, consistent, limit).write_text(file_text(tree), encoding="utf-8")
        print(path_for(board, consistent, limit).name, tree.total)
