"""All that a search has learned, by first guess and reply. This is what a checkpoint holds."""

from __future__ import annotations

from dataclasses import dataclass

from lastmatch.mastermind.improving.beam import BLIND, SCALE
from lastmatch.mastermind.improving.jobs import Job, Kind, Outcome, Plan
from lastmatch.mastermind.improving.rules import Rules, parts_after
from lastmatch.mastermind.kernels.work import NEVER
from lastmatch.mastermind.rules.board import Reply
from lastmatch.mastermind.solving.searches import size_bounds


@dataclass
class Branch:
    """The secrets that a first guess and a reply leave."""

    reply: Reply
    size: int
    floor: int  # no tree has a lower total
    best: Plan | None = None
    #: By second guess, the most promising first: its total at each effort from REHEARSAL up.
    trials: dict[str, list[int]] | None = None
    failed_proof_seconds: float = 0.0
    stopgap: bool = False  # its tree was made with no search, so it has yet to be seeded

    @property
    def total(self) -> int:
        """That of the best tree, or NEVER."""
        return self.best.total if self.best else NEVER

    @property
    def settled(self) -> bool:
        """Whether no work can improve it."""
        return self.floor >= self.total


@dataclass
class Opening:
    """A first guess."""

    guess: str
    branches: list[Branch]
    marks: list[int]  # its estimate, then its total after each round


@dataclass
class Standings:
    """The openings, and how the workers' time has been spent."""

    secrets: int
    openings: list[Opening]
    search_seconds: float = 0.0
    proof_seconds: float = 0.0
    last_gain: float = 0.0  # in search seconds

    @classmethod
    def at_start(cls, rules: Rules) -> Standings:
        """What is known before any search."""
        board, left = rules.board, rules.deepest - 1
        sizes = {
            guess: {reply: part.bit_count() for reply, part in parts_after(board, guess).items()}
            for guess in rules.openings()
        }
        largest = max(size for parts in sizes.values() for size in parts.values())
        limit = left if rules.limited else largest
        floors = list(size_bounds(largest, len(board.replies) - 1, limit))
        openings = [
            Opening(
                guess,
                [Branch(reply, size, floors[size]) for reply, size in parts.items()],
                [board.size + sum(rules.estimate(n, left) for n in parts.values()) // SCALE],
            )
            for guess, parts in sizes.items()
        ]
        return cls(board.size, openings)

    def total_of(self, opening: Opening) -> int:
        """The total of an opening's best tree, or NEVER."""
        return min(NEVER, self.secrets + sum(branch.total for branch in opening.branches))

    def floor_of(self, opening: Opening) -> int:
        """No tree with this opening has a lower total."""
        return min(NEVER, self.secrets + sum(branch.floor for branch in opening.branches))

    @property
    def leader(self) -> Opening:
        """The opening of the best tree."""
        return min(self.openings, key=self.total_of)

    @property
    def total(self) -> int:
        """The total of the best tree, or NEVER."""
        return min(map(self.total_of, self.openings))

    @property
    def floor(self) -> int:
        """No tree has a lower total."""
        return min(map(self.floor_of, self.openings))

    def contenders(self) -> list[Opening]:
        """The openings that may yet beat the best tree."""
        total = self.total
        return [opening for opening in self.openings if self.floor_of(opening) < total]

    def record(self, job: Job, outcome: Outcome) -> None:
        """Take in a job's outcome. An interruption at any line leaves the standings true."""
        (opening,) = (each for each in self.openings if each.guess == job.opening)
        (branch,) = (each for each in opening.branches if each.reply == job.reply)
        plan, total = outcome.plan, self.total
        if plan and job.kind is Kind.SEED:
            branch.stopgap = job.effort == BLIND
        if plan and job.kind is not Kind.LIST and (not branch.best or plan.total < branch.total):
            branch.best = plan
        if job.kind is Kind.PROVE:
            self.proof_seconds += outcome.seconds
            if plan:
                branch.floor = branch.total
            else:
                branch.failed_proof_seconds = max(branch.failed_proof_seconds, outcome.seconds)
        elif plan:
            self.search_seconds += outcome.seconds
            if job.kind is Kind.LIST:
                branch.trials = {guess: [] for guess in plan.guesses.split()}
            elif job.kind is Kind.TRY and branch.trials:
                branch.trials[job.second].append(plan.total)
        if self.total < total:
            self.last_gain = self.search_seconds
