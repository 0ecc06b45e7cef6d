"""One piece of work on the secrets that a first guess and a reply leave. Any machine can do it."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

from lastmatch.core.budget import CLOCK, Budget
from lastmatch.core.cluster.release import check_release
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import say
from lastmatch.mastermind.improving.beam import (
    HASTY,
    LOOKED_AT,
    RANK,
    REHEARSAL,
    SCALE,
    WIDTHS,
    WRITE,
    Beam,
)
from lastmatch.mastermind.improving.rules import Rules, parts_after
from lastmatch.mastermind.kernels.work import NEVER, NODE_INTS, NODES, Work
from lastmatch.mastermind.rules.board import Reply
from lastmatch.mastermind.rules.codes import CodeSet, codes_of, indices
from lastmatch.mastermind.solving.searches import (
    MEMO_BUCKET_BYTES,
    Optimal,
    outline_of,
    size_bounds,
)
from lastmatch.mastermind.solving.workers import (
    Crew,
    Memory,
    Worker,
    board_in_blocks,
    key_of,
    whole_blocks,
)
from lastmatch.native.kernels import Kernel

KERNEL = Kernel("lastmatch.mastermind.improving.kernel", "do_job", unrolled=False)
MOST_BUCKETS = 2**18


class Kind(Enum):
    """What a job is for."""

    SEED = "a first tree, in haste"
    LIST = "the second guesses that are worth a try"
    TRY = "a tree for one second guess"
    PROVE = "the optimal tree, by the complete search"


class Job(NamedTuple):
    """Work on one branch of the tree."""

    kind: Kind
    opening: str
    reply: Reply
    second: str = ""
    effort: int = HASTY


class Plan(NamedTuple):
    """A tree as its total and its guess for each set of three or more secrets, in the order of
    `write_out`. Where there is no tree, the total is NEVER.
    """

    total: int = NEVER
    guesses: str = ""


class Outcome(NamedTuple):
    """What a job found and how long it took. A job that ran out of time has no plan."""

    plan: Plan | None
    seconds: float


def do_job(rules: Rules, job: Job, budget: Budget) -> Outcome:
    """Do a job. The plan of a LIST job has only the guesses, the most promising first."""
    began = CLOCK.seconds()
    try:
        if job.kind is Kind.PROVE:
            plan = _prove(rules, job, budget)
        else:
            search = BranchSearch(rules, job.opening, job.reply, job.effort, job.second, budget)
            plan = Plan(guesses=search.rank()) if job.kind is Kind.LIST else search.write()
    except OutOfBudgetError:
        if budget.seconds_left and job.kind is not Kind.PROVE:
            raise  # it lacks memory, and would do so again
        plan = None
    return Outcome(plan, CLOCK.seconds() - began)


def do_job_for(release: str, rules: Rules, job: Job, seconds: float, megabytes: int) -> Outcome:
    """Do a job that another machine has sent."""
    check_release(release)
    return do_job(rules, job, Budget(seconds, megabytes))


def _prove(rules: Rules, job: Job, budget: Budget) -> Plan:
    codes, whole = codes_of(rules.board), parts_after(rules.board, job.opening)[job.reply]
    search = Optimal(codes, whole.bit_count(), rules.consistent, rules.max_guesses, 1, budget)
    pending: list[tuple[CodeSet, list[str]]] = [(whole, [job.opening])]
    total, guesses = 0, []
    while pending:
        secrets, played = pending.pop()
        if (guess := search.choose(secrets, played)) is None:
            return Plan()
        if (size := secrets.bit_count()) <= 2:
            total += 2 * size - 1
            continue
        total += size
        guesses.append(guess)
        parts = codes.split(secrets, guess)
        parts.pop(rules.board.win, None)
        pending += [(parts[reply], [*played, guess]) for reply in reversed(parts)]
    return Plan(total, " ".join(guesses))


@lru_cache(maxsize=16)
def _by_size(rules: Rules, sizes: int) -> tuple[array[int], array[int]]:
    """Estimates and lower bounds, in a row for each number of guesses left if that matters."""
    rows, branches = (
        range(rules.deepest) if rules.limited else [sizes],
        len(rules.board.replies) - 1,
    )
    estimates = (rules.estimate(size, left) for left in rows for size in range(sizes))
    floors = (size_bounds(sizes - 1, branches, left) for left in rows)
    return array("q", estimates), array("q", chain(*floors))


class BranchSearch:
    """The kernel at one effort on one branch. It follows the `given` guesses while they last."""

    def __init__(
        self, rules: Rules, opening: str, reply: Reply, effort: int, given: str, budget: Budget
    ) -> None:
        self.codes = codes = codes_of(rules.board)
        members = array("i", indices(parts_after(rules.board, opening)[reply]))
        self.size = size = len(members)
        plan = array("i", [0, *map(codes.index, given.split()), -1])
        replies, widest = len(rules.board.replies), WIDTHS[max(effort, REHEARSAL)][LOOKED_AT]
        levels, room = rules.deepest, whole_blocks(size)
        buckets = min(1 << (size * widest // 16).bit_length(), MOST_BUCKETS)
        stride = 1 << (size + 1).bit_length()
        weights, floors = _by_size(rules, stride)
        search = Memory(
            board_in_blocks(codes),
            room=room,
            consistent=rules.consistent,
            win_bonus=SCALE,
            weights=weights.buffer_info()[0],
            stride=stride * rules.limited,
            memo_mask=buckets - 1,
        )
        search.reserve("memo", "B", buckets * MEMO_BUCKET_BYTES)
        self._kept = array("q", chain(*WIDTHS)), floors, plan, weights
        addresses = (table.buffer_info()[0] for table in self._kept[:-1])
        small, large = replies * 3 // 4, replies**2 // 3
        self._beam = Beam(key_of(reply), effort, widest, small, large, *addresses)
        width = search.work.pegs + search.work.colours
        listed = room if rules.consistent or effort <= HASTY else whole_blocks(codes.count)
        scratch = {
            "secrets": ("i", levels * room),
            "members": ("B", levels * room * width),
            "candidates": ("q", levels * widest),
            "short_list": ("i", listed),
            "short_table": ("B", listed * width),
            "nodes": ("i", (2 * size + len(plan)) * NODE_INTS),
        }
        self._crew = Crew(search, codes, scratch, 1, budget)
        (self._worker,) = self._crew.workers
        self._worker.views["secrets"][:size] = memoryview(members)
        self._worker.fill("question", "q", [levels - 1, 1, codes.index(opening), -1])

    def _run(self, job: int) -> int:
        def task(worker: Worker) -> int:
            return KERNEL(None, worker.work, self._beam, job, self.size)

        return self._crew.run(task, lambda: say("Comparing the guesses…"), threads=1)

    def _written(self, guesses: Iterable[int]) -> str:
        return " ".join(map(self.codes.__getitem__, guesses))

    def rank(self) -> str:
        """The most promising guesses, in order."""
        entries = self._worker.views["candidates"][: self._run(RANK)]
        return self._written(entries)

    def write(self) -> Plan:
        """The best tree that this effort finds."""
        if (total := self._run(WRITE)) == NEVER:
            return Plan()
        outline = outline_of(self.codes.board, self.nodes())
        chosen = compress(outline.guesses, (size > 2 for size in outline.secrets))
        return Plan(total, self._written(chosen))

    def nodes(self) -> array[int]:
        """The tree that `write` found, as the kernel wrote it."""
        return self._worker.nodes(self._worker.views["state"][NODES])


def prepare(rules: Rules, budget: Budget) -> None:
    """Load the kernel and the board's tables, before several threads ask for them."""
    KERNEL.load(budget, Work, Beam, int, int)
    board_in_blocks(codes_of(rules.board))
