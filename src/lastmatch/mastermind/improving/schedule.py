"""Which job comes next.

Every job is due in some round, and each round takes about twice as long as the one before. A
second guess is tried at one more effort in each round, and lags a round behind for each doubling
of its rank. An opening lags by how far it trailed the others when they had had as many rounds.
"""

from __future__ import annotations

from collections.abc import Collection
from math import inf, log2, sqrt

from lastmatch.mastermind.improving.beam import RANKING, REHEARSAL, WIDTHS
from lastmatch.mastermind.improving.jobs import Job, Kind
from lastmatch.mastermind.improving.rules import Rules
from lastmatch.mastermind.improving.standings import Branch, Opening, Standings
from lastmatch.mastermind.rules.board import Reply

SEEDING = -1.0  # the round of first trees
OPENING_LAG = 1.5  # rounds, for each doubling of an opening's gap
SIZE_LEAD = 0.4  # rounds, for each halving of a branch: small ones gain more for their time
MOST_ROUNDS = 24

# The time for proofs, as multiples of the bounded search's time, and of what it spends stalled.
PROOF_SHARE, PROOF_SHARE_WHEN_STALLED = 0.05, 4.0
STALLED = 2.0  # a search has stalled when it has run so many times as long as its last gain took
EARLY_MARKS = 4  # until an opening has more, a lull is no sign of a stall
FIRST_PROOF_SECONDS = 0.25
PROOF_PATIENCE = 4  # a proof that ran out of time is next given so many times as long


class Schedule:
    """Hands out jobs. `forget` must hear of each that has been recorded."""

    def __init__(self, rules: Rules, standings: Standings) -> None:
        self._deepest = rules.deepest
        self._standings = standings
        self._queues: dict[tuple[str, Reply], list[tuple[float, Job]]] = {}

    def forget(self, job: Job) -> None:
        """The job's branch has changed."""
        self._queues.pop((job.opening, job.reply), None)

    def next(self, running: Collection[Job]) -> tuple[Job, float] | None:
        """A job that is not running, and the most seconds that it may take."""
        contenders = self._standings.contenders()
        due: list[tuple[float, Job]] = []
        for opening in contenders:
            self._mark_rounds(opening)
        for opening in contenders:
            lag = self._lag(opening)
            for branch in opening.branches:
                free = (each for each in self._queue(opening, branch) if each[1] not in running)
                if first := next(free, None):
                    due.append((first[0] + lag, first[1]))
        proof = self._proof(contenders, running)
        if proof and (not due or self._can_afford(proof[1], running)):
            return proof
        return (min(due, key=lambda each: each[0])[1], inf) if due else None

    def _queue(self, opening: Opening, branch: Branch) -> list[tuple[float, Job]]:
        """The jobs that a branch is ready for, each after the round in which it is due."""
        key = opening.guess, branch.reply
        if key not in self._queues:
            largest = max(each.size for each in opening.branches)
            lead = SIZE_LEAD * log2(largest / branch.size)
            if branch.settled:
                jobs = []
            elif branch.best is None or branch.stopgap:
                jobs = [(SEEDING, Job(Kind.SEED, *key))]
            elif branch.trials is None:
                jobs = [(0.0, Job(Kind.LIST, *key, effort=RANKING))]
            else:
                jobs = [
                    (max(0.0, due - lead), Job(Kind.TRY, *key, second, effort))
                    for due, second, effort in _promotions(branch.trials)
                ]
            self._queues[key] = jobs
        return self._queues[key]

    def _mark_rounds(self, opening: Opening) -> None:
        """Note an opening's total for each round that it has finished."""
        queues = (self._queue(opening, branch) for branch in opening.branches)
        reached = min((queue[0][0] for queue in queues if queue), default=MOST_ROUNDS)
        while len(opening.marks) - 1 <= reached:
            # A branch with no tree yet counts as if each secret took the last guess.
            totals = (min(each.total, each.size * self._deepest) for each in opening.branches)
            opening.marks.append(self._standings.secrets + sum(totals))

    def _lag(self, opening: Opening) -> float:
        gap = 0
        for other in self._standings.openings:
            shared = min(len(opening.marks), len(other.marks)) - 1
            gap = max(gap, opening.marks[shared] - other.marks[shared])
        # Luck moves a total by about the root of the number of secrets, and less with each round.
        return OPENING_LAG * log2(1 + gap * len(opening.marks) / sqrt(self._standings.secrets))

    def _proof(self, openings: list[Opening], running: Collection[Job]) -> tuple[Job, float] | None:
        """The smallest branch that is open. The whole proof needs it sooner or later."""
        open_branches = (
            (branch, Job(Kind.PROVE, opening.guess, branch.reply))
            for opening in openings
            for branch in opening.branches
            if branch.best and not branch.settled
        )
        free = [(branch, job) for branch, job in open_branches if job not in running]
        if not free:
            return None
        branch, job = min(free, key=lambda each: each[0].size)
        return job, max(FIRST_PROOF_SECONDS, PROOF_PATIENCE * branch.failed_proof_seconds)

    def _can_afford(self, seconds: float, running: Collection[Job]) -> bool:
        spent = self._standings
        earned = PROOF_SHARE * spent.search_seconds
        if any(len(opening.marks) > EARLY_MARKS for opening in spent.openings):
            stalled = max(0.0, spent.search_seconds - STALLED * spent.last_gain)
            earned += PROOF_SHARE_WHEN_STALLED * stalled
        at_stake = seconds * (1 + sum(job.kind is Kind.PROVE for job in running))
        return spent.proof_seconds + at_stake <= earned


def _promotions(trials: dict[str, list[int]]) -> list[tuple[float, str, int]]:
    """For each second guess that has one, its next effort and the round in which that is due."""
    ranked, due = list(trials), []
    for done, effort in enumerate(range(REHEARSAL, len(WIDTHS))):
        due += [
            (effort + log2(1 + rank), second, effort)
            for rank, second in enumerate(ranked)
            if len(trials[second]) == done
        ]
        totals = {second: trials[second][done] for second in ranked if len(trials[second]) > done}
        ranked = sorted(totals, key=totals.__getitem__)
    return sorted(due)
