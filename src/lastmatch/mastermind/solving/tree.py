"""A strategy written out: the guess to make after every run of replies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from lastmatch.core.verdict import Json
from lastmatch.mastermind.rules.board import Board, Reply, Row, reply_to
from lastmatch.mastermind.rules.codes import Codes, CodeSet
from lastmatch.mastermind.rules.notation import read_code

TREE_VERSION = 1

Chooser = Callable[[CodeSet, tuple[Row, ...]], str]


@dataclass
class Node:
    """A guess, how many secrets remain before it, and what follows each reply but the win."""

    guess: str
    secrets: int
    can_win: bool
    branches: dict[Reply, Node] = field(default_factory=dict)

    def to_json(self) -> Json:
        """This node and all below it."""
        replies = {str(reply): node.to_json() for reply, node in sorted(self.branches.items())}
        node = {"guess": self.guess, "secrets": self.secrets, "can_win": self.can_win}
        return {**node, "replies": replies} if replies else node


class Outline(NamedTuple):
    """Nodes as columns, each node before those below it. Most trees are only ever summed."""

    depths: MutableSequence[int]
    replies: list[Reply]  # the one that leads to the node
    guesses: MutableSequence[int]  # as places among all guesses
    secrets: MutableSequence[int]
    can_win: MutableSequence[int]

    @classmethod
    def empty(cls) -> Outline:
        """No nodes yet."""
        return cls([], [], [], [], [])

    def add(self, depth: int, reply: Reply, guess: int, secrets: int, can_win: bool) -> None:
        """Append one node."""
        self.depths.append(depth)
        self.replies.append(reply)
        self.guesses.append(guess)
        self.secrets.append(secrets)
        self.can_win.append(can_win)


class Tree:
    """A strategy played against every secret of a board. `stored` trees were not solved now."""

    name: str
    board: Board
    stored: bool
    first: str
    histogram: list[int]  # how many secrets take 1, 2, ... guesses
    total: int
    mean: float
    worst: int

    def __init__(self, name: str, codes: Codes, outline: Outline, stored: bool = False) -> None:
        self.name = name
        self.board = codes.board
        self.stored = stored
        self.first = codes[outline.guesses[0]]
        wins = Counter(compress(outline.depths, outline.can_win))
        self.histogram = [wins[depth] for depth in range(max(wins) + 1)]
        self.total = sum(guesses * count for guesses, count in enumerate(self.histogram, 1))
        self.mean = self.total / self.board.size
        self.worst = len(self.histogram)
        self._codes = codes
        self._outline = outline

    def __repr__(self) -> str:
        return f"<Tree {self.name}: total {self.total}, worst {self.worst}>"

    @cached_property
    def root(self) -> Node:
        """The first guess, and through it all the others."""
        path: list[Node] = []
        for depth, reply, guess, secrets, can_win in zip(*self._outline, strict=True):
            path[depth:] = [Node(self._codes[guess], secrets, bool(can_win))]
            if depth:
                path[depth - 1].branches[reply] = path[depth]
        return path[0]

    def play(self, secret: str) -> Iterator[Row]:
        """The game against one secret."""
        secret = read_code(self.board, secret, secret=True)
        node: Node | None = self.root
        while node:
            reply = reply_to(secret, node.guess)
            yield Row(node.guess, reply)
            node = node.branches.get(reply)

    def after(self, rows: Sequence[Row]) -> Node | None:
        """Where some rows lead, if they follow this strategy."""
        node: Node | None = self.root
        for guess, reply in rows:
            node = node.branches.get(reply) if node and node.guess == guess else None
        return node

    def summary(self) -> Json:
        """The figures, without the tree."""
        names = ("total", "worst", "histogram", "mean", "first", "stored")
        return {"strategy": self.name, **{name: getattr(self, name) for name in names}}

    def to_json(self) -> Json:
        """The figures, the board and the whole tree."""
        head = {"version": TREE_VERSION, "board": self.board.to_json()}
        return {**head, **self.summary(), "tree": self.root.to_json()}


def write_out(codes: Codes, choose: Chooser) -> Outline:
    """Play a way of choosing against every secret. A last secret is played without asking."""
    outline = Outline.empty()
    pending: list[tuple[CodeSet, tuple[Row, ...]]] = [(codes.secrets, ())]
    while pending:
        secrets, rows = pending.pop()
        count = secrets.bit_count()
        guess = choose(secrets, rows) if count > 1 else codes.lowest(secrets)
        parts = codes.split(secrets, guess) if count > 1 else {codes.board.win: secrets}
        can_win = parts.pop(codes.board.win, None) is not None
        reply = rows[-1].reply if rows else codes.board.win
        outline.add(len(rows), reply, codes.index(guess), count, can_win)
        pending += [(parts[reply], (*rows, Row(guess, reply))) for reply in reversed(parts)]
    return outline
