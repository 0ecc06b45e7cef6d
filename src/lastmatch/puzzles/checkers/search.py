"""Shortest ways by searching every board, for puzzles that are small enough."""

from collections.abc import Iterator
from functools import lru_cache

from lastmatch.puzzles.checkers.board import moved, moves

MOST_CHECKERS_SEARCHED = 200


@lru_cache(maxsize=2)
def distances(goal: str) -> dict[str, int]:
    """The fewest moves from each board. Every move can be undone, so search out from the goal."""
    found = {goal: 0}
    queue = [goal]
    for board in queue:
        for place in moves(board):
            if (option := moved(board, place)) not in found:
                found[option] = found[board] + 1
                queue.append(option)
    return found


def best_moves(board: str, goal: str) -> list[int]:
    """The moves that bring the goal nearer."""
    away = distances(goal)
    return [place for place in moves(board) if away[moved(board, place)] < away[board]]


def shortest_ways(start: str, goal: str) -> Iterator[Iterator[int]]:
    """The moves of each shortest way, in dictionary order."""
    stack: list[tuple[str, tuple[int, ...]]] = [(start, ())]
    while stack:
        board, path = stack.pop()
        if board == goal:
            yield iter(path)
        for place in sorted(best_moves(board, goal), reverse=True):
            stack.append((moved(board, place), (*path, place)))
