"""The two searches that kernels do: one guess ahead, and all the way to the end."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.kernels.work import (
    CHOOSE,
    CLAIMS,
    GROW,
    LEVELS,
    NEVER,
    NODE_INTS,
    SLOTS,
    SPLIT,
    Work,
)
from lastmatch.mastermind.rules.board import Board
from lastmatch.mastermind.rules.codes import Codes, CodeSet, indices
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
from lastmatch.native.kernels import LANES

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

    def _crew(self, largest: int, job: int, opening: int = -1) -> Crew:
        """Threads with room for a job among so many secrets."""
        work, room = self.search.work, whole_blocks(largest)
        width = work.pegs + work.colours
        listed = 0 if work.lowest or opening >= 0 else max(room, _largest_mix(work))
        scratch = {
            "secrets": ("i", (1 + (job != CHOOSE)) * room),
            "members": ("B", room * width),
            "short_list": ("i", listed),
            "short_table": ("B", listed * width),
            "nodes": ("i", (job == GROW) * (2 * room + LEVELS * SLOTS) * NODE_INTS),
        }
        search = Memory(self.search, room=room, opening=opening)
        return Crew(search, self.codes, scratch, self.threads if job == GROW else 1, self.budget)

    def _decide(self, crew: Crew, job: int, secrets: CodeSet, played: Sequence[str]) -> int:
        def task(worker: Worker) -> int:
            return worker.ask(GREEDY, job, array("i", indices(secrets)), played)

        return crew.run(task, lambda: say("Comparing the guesses…"), threads=1)

    def choose(self, secrets: CodeSet, played: Sequence[str]) -> str:
        """The guess for the secrets that remain after the guesses played."""
        crew = self._crew(secrets.bit_count(), CHOOSE)
        return self.codes[self._decide(crew, CHOOSE, secrets, played)]

    def _open(self, first: str | None) -> tuple[int, list[memoryview[int]]]:
        """The first guess, and by slot the secrets that it leaves."""
        codes = self.codes
        crew = self._crew(codes.board.size, SPLIT, codes.index(first) if first else -1)
        guess = self._decide(crew, SPLIT, codes.secrets, [])
        work, views = crew.workers[0].work, crew.workers[0].views
        edges, parts = views["edges"][: work.replies + 1], views["secrets"][work.room :]
        return guess, [parts[start:end] for start, end in pairwise(edges)]

    def write_out(self, first: str | None) -> Outline:
        """The whole tree. Threads take the parts of its first guess, the largest first."""
        board, keys = self.codes.board, self.search.views["keys"]
        opening, (*parts, won) = self._open(first)
        slots = [slot for slot, part in enumerate(parts) if part]
        pending = deque(sorted(slots, key=lambda slot: len(parts[slot])))
        grown: dict[int, array[int]] = {}
        crew = self._crew(max(map(len, parts)), GROW)

        def task(worker: Worker) -> int:
            for slot in _draw(pending):
                count = worker.ask(GREEDY, GROW, parts[slot], [self.codes[opening]])
                grown[slot] = worker.nodes(count)
            return 0

        def status() -> Message:
            return say("Secrets solved: {done} of {all}", done=crew.done, all=board.size)

        crew.run(task, status, len(crew.workers))
        nodes = array("i", [0, key_of(board.win), opening, board.size, len(won)])
        for slot in slots:
            grown[slot][1] = keys[slot]
            nodes += grown.pop(slot)
        return outline_of(board, nodes)


def _largest_mix(work: Work) -> int:
    """Room for the guesses of any one mix, and for reading a whole vector from the last."""
    return whole_blocks(min(work.orders, work.guesses)) + LANES


def outline_of(board: Board, nodes: array[int]) -> Outline:
    """A tree as a kernel has written it."""
    by_key = {key_of(reply): reply for reply in board.replies}
    depths, keys, guesses, secrets, wins = (nodes[i::NODE_INTS] for i in range(NODE_INTS))
    return Outline(depths, list(map(by_key.__getitem__, keys)), guesses, secrets, wins)


def _draw(pending: deque[int]) -> Iterator[int]:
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
        search.reserve("memo", "B", buckets * MEMO_BUCKET_BYTES, scattered=True)
        search.reserve("claims", "q", CLAIMS)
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
            "names": ("q", 2 * SLOTS),
            "candidates": ("q", levels * work.guesses),
            "short_list": ("i", _largest_mix(work)),
            "short_table": ("B", _largest_mix(work) * work.pegs),
        }

    def _make_room(self, levels: int) -> None:
        self.levels = min(levels, LEVELS)
        search = Memory(self.search, levels=self.levels)
        self.crew = Crew(search, self.codes, self._scratch(self.levels), self.threads, self.budget)

    def choose(self, secrets: CodeSet, played: Sequence[str]) -> str | None:
        """The guess with the least total, or None if the guesses left cannot be enough."""
        if secrets.bit_count() <= 2 and not self.max_guesses:
            return self.codes.lowest(secrets)
        guess, _ = self._search(CHOOSE, secrets, played)
        return self.codes[guess] if guess >= 0 else None

    def write_out(self, first: str | None) -> Outline | None:
        """The whole tree, or None if the guesses allowed cannot be enough."""
        opening = self.codes.index(first) if first else -1
        count, worker = self._search(GROW, self.codes.secrets, [], opening)
        return outline_of(self.codes.board, worker.nodes(count)) if count >= 0 else None

    def _search(
        self, job: int, secrets: CodeSet, played: Sequence[str], opening: int = -1
    ) -> tuple[int, Worker]:
        """A job's result, and the worker that had it first."""
        left = self.max_guesses - len(played) if self.max_guesses else LEVELS
        members = array("i", indices(secrets))
        results: list[tuple[int, Worker]] = []

        def task(worker: Worker) -> int:
            worker.work = worker.work._replace(opening=opening)
            if job == GROW:
                worker.reserve("nodes", "i", (2 * len(members) + 1) * NODE_INTS)
            results.append((worker.ask(OPTIMAL, job, members, played, left, threads), worker))
            return 0

        def status() -> Message:
            return say("Sets of secrets examined: {done}", done=self.crew.done)

        while True:
            threads = len(self.crew.workers) if len(members) >= WORTH_THREADS else 1
            try:
                self.crew.run(task, status, threads, race=True)
                return results[0]
            except TooDeepError:
                if self.levels == LEVELS:
                    raise
            results.clear()
            del self.crew  # before the next is made; the memo keeps what this one has found
            self._make_room(self.levels * 3 // 2)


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
