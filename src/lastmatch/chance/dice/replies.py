"""Answers to a die: the one-step die of Hulko and Whitmeyer, and the best of all dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lastmatch.chance.dice.faces import Faces, GivenFaces, face_margins, legal_die, pips
from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import say

MOST_SIDES_SEARCHED = 30


@dataclass(frozen=True)
class OneStep:
    """The standard die with a pip moved from face `lowered` to face `raised`, and its margin."""

    die: Faces
    raised: int
    lowered: int
    margin: int


def pip_worth(die: Faces) -> dict[int, int]:
    """By k: the faces equal to k or k + 1, which is what an opponent gains by raising a k."""
    copies = Counter(die)
    return {k: copies[k] + copies[k + 1] for k in range(1, len(die))}


def one_step(faces: GivenFaces) -> OneStep | None:
    """The one-step die that beats this one by most, or None if no die at all beats it."""
    die = legal_die(faces)
    worth = pip_worth(die)
    # A face cannot both give and take the pip, so each choice rules out one other at most.
    ranked = sorted(worth, key=worth.__getitem__)
    moves = [(worth[i] - worth[j], i, j + 1) for i in ranked[-2:] for j in ranked[:2] if i != j + 1]
    margin, raised, lowered = max(moves, default=(0, 0, 0))
    if margin <= 0:
        return None
    moved = (face + (face == raised) - (face == lowered) for face in range(1, len(die) + 1))
    return OneStep(tuple(sorted(moved)), raised, lowered, margin)


class BestReplies:
    """The dice with the largest margin against one die: `margin`, `count`, and a lazy listing."""

    def __init__(self, faces: GivenFaces) -> None:
        die = legal_die(faces)
        self._sides = check_range(say("The number of faces"), len(die), 1, MOST_SIDES_SEARCHED)
        self._margins = face_margins(die)
        self._best = cache(self._search)
        self.margin, self.count = self._best(self._sides, pips(self._sides), 1)

    def __iter__(self) -> Iterator[Faces]:
        return self._listing(self._sides, pips(self._sides), 1)

    def _choices(self, faces: int, total: int, least: int) -> list[tuple[int, int, int]]:
        """Each face that can come next, the best margin with it, and how many dice reach that."""
        lowest = max(least, total - (faces - 1) * self._sides)
        return [
            (face, self._margins[face] + margin, count)
            for face in range(lowest, total // faces + 1)
            for margin, count in [self._best(faces - 1, total - face, face)]
        ]

    def _search(self, faces: int, total: int, least: int) -> tuple[int, int]:
        if not faces:
            return 0, 1
        choices = self._choices(faces, total, least)
        best = max(margin for _, margin, _ in choices)
        return best, sum(count for _, margin, count in choices if margin == best)

    def _listing(self, faces: int, total: int, least: int) -> Iterator[Faces]:
        if not faces:
            yield ()
            return
        for face, margin, _ in self._choices(faces, total, least):
            if margin == self._best(faces, total, least)[0]:
                yield from ((face, *rest) for rest in self._listing(faces - 1, total - face, face))
