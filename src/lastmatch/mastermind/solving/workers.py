"""Running the kernels: their memory, their threads, and the budget that stops them."""

from __future__ import annotations

import ctypes
import mmap
import sys
import threading
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations
from math import comb, factorial
from queue import Empty, SimpleQueue
from typing import Any

from lastmatch.core.budget import Budget, usable_cores
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.kernels.work import (
    BLOCKS,
    CHUNK,
    COLOUR_MAP,
    DONE,
    FEW_SYMMETRIES,
    FULL_LEVELS,
    LEVELS,
    MIXES,
    NODE_INTS,
    SLOTS,
    STATE_SIZE,
    SYMMETRY_BYTES,
    Work,
)
from lastmatch.mastermind.rules.board import BLANK, Reply
from lastmatch.mastermind.rules.codes import Codes
from lastmatch.native.kernels import LANES, Kernel

TABLES = Kernel("lastmatch.mastermind.kernels.tables", "prepare", unrolled=False)
GREEDY = Kernel("lastmatch.mastermind.kernels.greedy", "do_job")
OPTIMAL = Kernel("lastmatch.mastermind.kernels.optimal", "do_job", unrolled=False)

POLL_SECONDS = 0.05
MOST_USUAL_THREADS = 8
NO_KEY = 255

# By field of `Work`: the type code of its items, and how many it holds.
Scratch = Mapping[str, tuple[str, int]]


class TooDeepError(OutOfBudgetError):
    """A search has reached its last level."""


def key_of(reply: Reply) -> int:
    """A reply as the kernels know it."""
    return 17 * reply.black + reply.white


def usable_threads() -> int:
    """One for each core that this process may use."""
    return min(usable_cores(), MOST_USUAL_THREADS)


class Memory:
    """A `Work`, and the buffers that its addresses point into."""

    def __init__(self, base: Memory | None = None, **numbers: int) -> None:
        self.work: Work = (base.work if base else Work())._replace(**numbers)
        self.views: dict[str, memoryview[int]] = dict(base.views) if base else {}

    def reserve(
        self, field: str, kind: Any, length: int, scattered: bool = False
    ) -> memoryview[int]:
        """Point a field at zeros. Windows commits them all, so ask only for what is needed.

        What is read at `scattered` places is quicker in large pages, if the system has them.
        """
        private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
        try:
            buffer = mmap.mmap(-1, max(1, length) * array(kind).itemsize, **private)
        except OSError:
            raise OutOfBudgetError(
                say("This computer has too little free memory for the search.")
            ) from None
        if scattered and sys.platform == "linux":
            with suppress(OSError):
                buffer.madvise(mmap.MADV_HUGEPAGE)
        address = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        self.work = self.work._replace(**{field: address})
        self.views[field] = memoryview(buffer).cast(kind)
        return self.views[field]

    def fill(self, field: str, kind: str, values: Iterable[int]) -> None:
        """Point a field at a copy of some numbers."""
        numbers = array(kind, values)
        self.reserve(field, kind, len(numbers))[: len(numbers)] = memoryview(numbers)


def load_kernels(budget: Budget, optimal: bool = False) -> None:
    """Load what a search needs before its threads start, where the budget hears of compiling."""
    TABLES.load(budget, Work, int)
    (OPTIMAL if optimal else GREEDY).load(budget, Work, int, int)


def whole_blocks(count: int) -> int:
    """A number of codes, rounded up to fill its last block."""
    return -(-count // LANES) * LANES


@lru_cache(maxsize=2)
def board_memory(codes: Codes) -> Memory:
    """The tables of a board, which every search on it shares."""
    board, symbols = codes.board, codes.board.symbols
    mixes = comb(len(symbols) + (board.pegs - 1) * board.repeats, board.pegs)
    memory = Memory(
        pegs=board.pegs,
        colours=len(symbols),
        repeats=board.repeats,
        guesses=codes.count,
        replies=len(board.replies),
        fixed=(board.blanks == "guesses") << max(0, symbols.find(BLANK)),
        orders=factorial(board.pegs),
        mixes=mixes,
    )
    numbering = bytes.maketrans(symbols.encode(), bytes(range(len(symbols))))
    memory.fill("codes", "B", codes.text.encode().translate(numbering))
    # Common replies come first, since theirs are the parts that show a guess to be bad.
    usual_hits = board.pegs * min(1, board.pegs / board.colours) * (0.7 if board.repeats else 1)
    others = sorted(board.replies[:-1], key=lambda r: r.black + abs(sum(r) - usual_hits))
    keys = [key_of(reply) for reply in (*others, board.win)]
    memory.fill("keys", "B", keys + [NO_KEY] * (SLOTS - len(keys)))
    memory.fill("slots", "B", (keys.index(key) if key in keys else 0 for key in range(256)))
    same_colours = bytes(range(SYMMETRY_BYTES - COLOUR_MAP))
    orders = (bytes(order).ljust(COLOUR_MAP) for order in permutations(range(board.pegs)))
    memory.fill("all_symmetries", "B", b"".join(order + same_colours for order in orders))
    memory.reserve("earlier", "B", len(codes.text))
    memory.reserve("mix_colours", "q", mixes)
    memory.reserve("mix_table", "B", whole_blocks(mixes) * board.pegs * len(symbols))
    memory.reserve("mix_starts", "i", mixes + 1)
    memory.reserve("by_mix", "i", codes.count)
    memory.reserve("columns", "B", len(codes.text) + LANES)
    making = Memory(memory)
    making.reserve("mix_of", "i", codes.count)
    TABLES(None, making.work, MIXES)
    return memory


@lru_cache(maxsize=2)
def board_in_blocks(codes: Codes) -> Memory:
    """The tables of a board, with its guesses in blocks too, for a search that scores them all."""
    memory = Memory(board_memory(codes))
    width = memory.work.pegs + memory.work.colours
    memory.reserve("everything", "i", codes.count)
    memory.reserve("table", "B", whole_blocks(codes.count) * width)
    TABLES(None, memory.work, BLOCKS)
    return memory


def scratch_bytes(scratch: Scratch) -> int:
    """How much memory some buffers take."""
    return sum(array(kind).itemsize * length for kind, length in scratch.values())


class Worker(Memory):
    """One thread's scratch space: what every search needs, and the buffers of its own search."""

    def __init__(self, search: Memory, codes: Codes, scratch: Scratch) -> None:
        super().__init__(search)
        self.codes = codes
        orders = self.work.orders
        symmetries = FULL_LEVELS * orders + (LEVELS - FULL_LEVELS) * min(orders, FEW_SYMMETRIES)
        self.reserve("state", "q", STATE_SIZE)
        self.reserve("edges", "q", LEVELS * SLOTS)
        self.reserve("symmetries", "B", symmetries * SYMMETRY_BYTES)
        self.reserve("groups", "q", LEVELS * 2)
        self.reserve("marks", "B", max(CHUNK * LANES, self.work.room))
        self.reserve("sizes", "i", SLOTS * LANES)
        self.reserve("counts", "B", SLOTS * LANES)
        self.reserve("hits", "B", self.work.room)
        self.reserve("shares", "q", SLOTS)
        self.reserve("prices", "q", LANES)
        for field, (kind, length) in scratch.items():
            self.reserve(field, kind, length)

    def ask(
        self,
        kernel: Kernel,
        job: int,
        secrets: array[int] | memoryview[int],
        played: Sequence[str],
        left: int = 0,
        threads: int = 1,
    ) -> int:
        """Run a kernel on the secrets that remain after some guesses."""
        self.views["secrets"][: len(secrets)] = memoryview(secrets)
        self.fill("question", "q", [left, threads, *map(self.codes.index, played), -1])
        return kernel(None, self.work, job, len(secrets))

    def nodes(self, count: int) -> array[int]:
        """The first nodes that a kernel has written, end to end."""
        return array("i", self.views["nodes"][: count * NODE_INTS].tobytes())


class Crew:
    """Threads that run kernels while the caller's thread minds the budget and Ctrl-C."""

    def __init__(
        self, search: Memory, codes: Codes, scratch: Scratch, threads: int | None, budget: Budget
    ) -> None:
        self.stop = search.reserve("stop", "q", 1)
        affordable = max(1, int(budget.megabytes * 2**20 // scratch_bytes(scratch)))
        count = threads or min(usable_threads(), affordable)
        self.workers = [Worker(search, codes, scratch) for _ in range(count)]
        self.budget = budget

    @property
    def done(self) -> int:
        """What the kernels have counted so far."""
        return sum(worker.views["state"][DONE] for worker in self.workers)

    def run(
        self,
        task: Callable[[Worker], int],
        status: Callable[[], Message],
        threads: int,
        race: bool = False,
    ) -> int:
        """Run a task on so many threads until all end, or in a race the first; give a result."""
        self.budget.check(status)
        self.stop[0] = 0
        results: SimpleQueue[int | Exception] = SimpleQueue()

        def work(worker: Worker) -> None:
            try:
                results.put(task(worker))
            except Exception as error:
                results.put(error)

        running = [threading.Thread(target=work, args=(w,)) for w in self.workers[:threads]]
        try:
            for thread in running:
                thread.start()
            for _ in range(1 if race else len(running)):
                result = self._wait(results, status)
            if self.stop[0]:
                raise TooDeepError(say("The search went too many guesses deep."))
            return result
        finally:
            self.stop[0] = 1
            for thread in running:
                if thread.is_alive():
                    thread.join()

    def _wait(self, results: SimpleQueue[int | Exception], status: Callable[[], Message]) -> int:
        while True:
            try:
                result = results.get(timeout=POLL_SECONDS)
            except Empty:
                self.budget.check(status)
                continue
            if isinstance(result, Exception):
                raise result
            return result
