"""The bounded search from start to finish."""

from __future__ import annotations

from array import array
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import replace
from math import inf
from pathlib import Path

from lastmatch.core.budget import Budget
from lastmatch.core.cluster.connection import NO_WORKERS
from lastmatch.core.errors import OutOfBudgetError, UnreadableError
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.improving.beam import BLIND
from lastmatch.mastermind.improving.checkpoint import SAVED, Checkpoint, open_checkpoint
from lastmatch.mastermind.improving.improvement import Improvement, Interrupted
from lastmatch.mastermind.improving.jobs import BranchSearch, Job, Kind, Outcome, do_job, prepare
from lastmatch.mastermind.improving.rules import Rules
from lastmatch.mastermind.improving.schedule import Schedule
from lastmatch.mastermind.improving.standings import Standings
from lastmatch.mastermind.improving.teams import ClusterTeam, LocalTeam
from lastmatch.mastermind.kernels.work import NEVER
from lastmatch.mastermind.rules.board import Board
from lastmatch.mastermind.rules.codes import codes_of
from lastmatch.mastermind.solving.searches import outline_of
from lastmatch.mastermind.solving.strategies import no_strategy_within
from lastmatch.mastermind.solving.tree import Outline, Tree
from lastmatch.mastermind.solving.workers import key_of

TICK_SECONDS = 0.25


def run_search(
    rules: Rules,
    budget: Budget,
    workers: int | None,
    scheduler: str | None,
    checkpoint: str | Path | bool,
) -> Improvement:
    """Search until the budget ends or the best tree is proved optimal."""
    shown = rules.board
    rules = replace(rules, board=Board(**shown.to_json()))  # a palette changes no answer
    interrupted = False
    with open_checkpoint(rules, checkpoint, budget.progress) as kept:
        standings = kept.standings
        try:
            team = LocalTeam(workers) if scheduler is None else ClusterTeam(scheduler, workers)
            with closing(team):
                prepare(rules, budget)
                _make_stopgap(kept)
                _work(kept, team, budget)
        except KeyboardInterrupt:
            interrupted = True
    if kept.path and kept.path.exists() and not kept.unsaved and standings.contenders():
        kept.tell(SAVED, path=kept.path)
    if standings.total == NEVER:
        if interrupted:
            raise KeyboardInterrupt
        if standings.floor == NEVER:
            raise no_strategy_within(rules.max_guesses or 0)
        raise OutOfBudgetError(
            say(
                "The budget of {seconds} s ran out before a whole tree was found.",
                seconds=f"{budget.seconds:g}",
            )
        )
    name = "best-found" if standings.contenders() else "optimal"
    tree = Tree(name, codes_of(shown), _outline(rules, standings))
    found = Improvement(tree, standings.floor, standings.search_seconds + standings.proof_seconds)
    if interrupted:
        raise Interrupted(found)
    return found


def _make_stopgap(kept: Checkpoint) -> None:
    """Have a whole tree at once, however short the budget. It costs no more than a replay."""
    standings = kept.standings
    opening = min(standings.openings, key=lambda each: each.marks[0])
    for branch in opening.branches if standings.total == NEVER else ():
        if branch.best is None and not branch.settled:
            job = Job(Kind.SEED, opening.guess, branch.reply, effort=BLIND)
            kept.unsaved = True
            standings.record(job, do_job(kept.rules, job, Budget(inf)))


def _work(kept: Checkpoint, team: LocalTeam | ClusterTeam, budget: Budget) -> None:
    standings, schedule = kept.standings, Schedule(kept.rules, kept.standings)
    running: dict[Future[Outcome], Job] = {}
    while budget.seconds_left and standings.contenders():
        window, out = team.window(), set(running.values())
        while len(out) < max(1, window) and (following := schedule.next(out)):
            job, seconds = following
            seconds = min(seconds, budget.seconds_left + TICK_SECONDS)
            running[team.submit(kept.rules, job, seconds, budget.megabytes)] = job
            out.add(job)
        for finished in wait(running, min(TICK_SECONDS, budget.seconds_left), FIRST_COMPLETED).done:
            job = running.pop(finished)
            if outcome := team.outcome(finished):
                kept.unsaved = True
                standings.record(job, outcome)
                schedule.forget(job)
        kept.save_if_due()
        if budget.progress:
            budget.progress(_status(standings) if window else NO_WORKERS)


def _status(standings: Standings) -> Message:
    if standings.total == NEVER:
        return say("Looking for a first tree…")
    return say(
        "Best total so far: {total}, opening with {guess}.",
        total=standings.total,
        guess=standings.leader.guess,
    )


def _outline(rules: Rules, standings: Standings) -> Outline:
    """The best tree, by playing its plans against every secret."""
    board, opening, codes = rules.board, standings.leader, codes_of(rules.board)
    can_win = codes.holds(codes.secrets, opening.guess)
    nodes = array("i", [0, key_of(board.win), codes.index(opening.guess), board.size, can_win])
    for branch in opening.branches:
        assert branch.best
        search = BranchSearch(
            rules, opening.guess, branch.reply, BLIND, branch.best.guesses, Budget(inf)
        )
        if search.write() != branch.best:
            raise UnreadableError(
                say("A tree in the checkpoint does not have the total that is written beside it.")
            )
        nodes += search.nodes()
    return outline_of(board, nodes)
