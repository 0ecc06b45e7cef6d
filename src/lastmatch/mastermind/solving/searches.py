"""The two searches that kernels do: one guess ahead, and all the way to the end."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator, Sequence

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.kernels.work import CHOOSE, GROW, LEVELS, NEVER, NODE_INTS, SLOTS
from lastmatch.mastermind.rules.board import Reply
from lastmatch.mastermind.rules.codes import Codes, CodeSet
from lastmatch.mastermind.solving.heuristics import Heuristic
from lastmatch.mastermind.solving.tree import Outline
from lastmatch.mastermind.solving.workers import (
    GREEDY,
    OPTIMAL,
    Crew,
    Memory,
    Scratch,
    TooDeepError,
    Worker,
    board_memory,
    key_of,
    load_kernels,
    scratch_bytes,
    whole_blocks,
)

MEMO_BUCKET_BYTES = 64
WORTH_THREADS = 100  # secrets
FIRST_SCRATCH_BYTES = 2**24  # for one thread of the optimal search, until it needs more levels
FEWEST_LEVELS = 4


class Greedy:
    """A heuristic on sets of up to `room` secrets. With none, the lowest secret is played."""

    def __init__(
        self,
        codes: Codes,
        heuristic: Heuristic | None,
        room: int,
        consistent: bool,
        threads: int | None,
        budget: Budget,
    ) -> None:
        self.codes, self.threads, self.budget = codes, threads, budget
        load_kernels(budget)
        self.search = Memory(
            board_memory(codes),
            consistent=consistent,
            lowest=heuristic is None,
            minmax=bool(heuristic and not heuristic.weight),
            margin=heuristic.margin if heuristic else 0,
        )
        if heuristic and heuristic.weight:
            self.search.fill("weights", "q", [0, *map(heuristic.weight, range(1, room + 2))])

    def _crew(self, largest: int, growing: bool) -> Crew:
        """Threads with room for one choice, or for growing trees, among so many secrets."""
        work, room = self.search.work, whole_blocks(largest)
        width = work.pegs + work.colours
        listed = room if work.consistent or work.lowest else whole_blocks(work.guesses)
        scratch = {
            "secrets": ("i", (1 + growing) * room),
            "members": ("B", room * width),
            "short_list": ("i", listed),
            "short_table": ("B", listed * width),
            "nodes": ("i", growing * (2 * room + LEVELS * SLOTS) * NODE_INTS),
        }
        threads = self.threads if growing else 1
        return Crew(Memory(self.search, room=room), self.codes, scratch, threads, self.budget)

    def choose(self, secrets: CodeSet, played: Sequence[str]) -> str:
        """The guess for the secrets that remain after the guesses played."""

        def task(worker: Worker) -> int:
            return worker.ask(GREEDY, CHOOSE, secrets, played)

        crew = self._crew(secrets.bit_count(), growing=False)
        return self.codes[crew.run(task, lambda: say("Comparing the guesses…"), threads=1)]

    def write_out(self, first: str) -> Outline:
        """The whole tree from a first guess. Threads take its parts, the largest first."""
        codes, board = self.codes, self.codes.board
        parts = codes.split(codes.secrets, first)
        outline = Outline.empty()
        outline.add(0, board.win, codes.index(first), board.size, bool(parts.pop(board.win, 0)))
        pending = deque(sorted(parts, key=lambda reply: parts[reply].bit_count()))
        grown: dict[Reply, list[int]] = {}
        crew = self._crew(max(map(int.bit_count, parts.values()), default=1), growing=True)

        def task(worker: Worker) -> int:
            for reply in _draw(pending):
                count = worker.ask(GREEDY, GROW, parts[reply], [first])
                grown[reply] = worker.views["nodes"][: count * NODE_INTS].tolist()
            return 0

        def status() -> Message:
            return say("Secrets solved: {done} of {all}", done=crew.done, all=board.size)

        crew.run(task, status, len(crew.workers))
        by_key = {key_of(reply): reply for reply in board.replies}
        for reply, nodes in sorted(grown.items()):
            depths, keys, guesses, secrets, wins = (nodes[i::NODE_INTS] for i in range(NODE_INTS))
            outline.depths.extend([depth + 1 for depth in depths])
            outline.replies.extend([reply, *map(by_key.__getitem__, keys[1:])])
            outline.guesses.extend(guesses)
            outline.secrets.extend(secrets)
            outline.can_win.extend(wins)
        return outline


def _draw(pending: deque[Reply]) -> Iterator[Reply]:
    """Take items off a pile that other threads take from too."""
    try:
        while True:
            yield pending.pop()
    except IndexError:
        return


class Optimal:
    """Branch and bound on sets of up to `room` secrets. It remembers between questions."""

    def __init__(
        self,
        codes: Codes,
        room: int,
        consistent: bool,
        max_guesses: int | None,
        threads: int | None,
        budget: Budget,
    ) -> None:
        self.codes, self.threads, self.budget = codes, threads, budget
        # A longer limit cannot bind: a search that went so deep would stop with an error.
        self.max_guesses = max_guesses if max_guesses and max_guesses < LEVELS else None
        load_kernels(budget, optimal=True)
        most_buckets = min(budget.megabytes, 1024) * 2**20 // 4 // MEMO_BUCKET_BYTES
        buckets = 1 << min(room * room // 16 + 1, most_buckets).bit_length() - 1
        self.search = search = Memory(
            board_memory(codes),
            room=whole_blocks(room),
            consistent=consistent,
            win_bonus=1,
            stride=room + 2 if self.max_guesses else 0,
            memo_mask=buckets - 1,
        )
        search.reserve("memo", "B", buckets * MEMO_BUCKET_BYTES)
        limits = range(self.max_guesses) if self.max_guesses else [room + 1]
        weights = search.reserve("weights", "q", len(limits) * (room + 2))
        for row, limit in enumerate(limits):
            budget.check()
            bounds = array("q", size_bounds(room + 1, len(codes.board.replies) - 1, limit))
            weights[row * len(bounds) : (row + 1) * len(bounds)] = memoryview(bounds)
        affordable = FIRST_SCRATCH_BYTES // scratch_bytes(self._scratch(1))
        self._make_room(max(FEWEST_LEVELS, affordable))

    def _scratch(self, levels: int) -> Scratch:
        work = self.search.work
        return {
            "secrets": ("i", levels * work.room),
            "members": ("B", levels * work.room * (work.pegs + work.colours)),
            "known": ("q", levels * SLOTS),
            "candidates": ("q", levels * work.guesses),
        }

    def _make_room(self, levels: int) -> None:
        self.levels = min(levels, LEVELS)
        search = Memory(self.search, levels=self.levels)
        self.crew = Crew(search, self.codes, self._scratch(self.levels), self.threads, self.budget)

    def choose(self, secrets: CodeSet, played: Sequence[str]) -> str | None:
        """The guess with the least total, or None if the guesses left cannot be enough."""
        left = self.max_guesses - len(played) if self.max_guesses else LEVELS
        if left < min(2, secrets.bit_count()):
            return None
        if secrets.bit_count() <= 2:
            return self.codes.lowest(secrets)
        while True:
            try:
                return self._race(secrets, played, left)
            except TooDeepError:
                if self.levels == LEVELS:
                    raise
            del self.crew  # before the next is made; the memo keeps what this one has found
            self._make_room(self.levels * 3 // 2)

    def _race(self, secrets: CodeSet, played: Sequence[str], left: int) -> str | None:
        threads = len(self.crew.workers) if secrets.bit_count() >= WORTH_THREADS else 1

        def task(worker: Worker) -> int:
            return worker.ask(OPTIMAL, NEVER, secrets, played, left, threads)

        def status() -> Message:
            return say("Sets of secrets examined: {done}", done=self.crew.done)

        guess = self.crew.run(task, status, threads, race=True)
        return self.codes[guess] if guess >= 0 else None


def size_bounds(largest: int, branches: int, guesses: int) -> Iterator[int]:
    """For 0 to `largest` secrets, the least total that their number allows.

    At best one secret falls to the first guess, `branches` to the second, its square to the third.
    """
    total, depth, width, free = 0, 1, 1, 1
    yield total
    for _ in range(largest):
        if not free:
            depth, width = depth + 1, width * branches
            free = width
        total, free = total + depth, free - 1
        yield total if depth <= guesses else NEVER
