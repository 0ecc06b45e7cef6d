"""The class against the bot. The class moves first, by vote. Nothing here reads or stores."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from lastmatch.arena.errors import ConflictError
from lastmatch.classroom.tournament.contest import Contest, Play, Roster, Step, stale_move
from lastmatch.core.text.messages import say

#: Long enough for the room to see its own move before the reply.
BOT_WAITS_MS = 3000
#: Once everyone has voted, the time that is left to change one's mind.
LAST_CALL_MS = 3000


@dataclass(frozen=True)
class Count:
    """How the class's last move was chosen."""

    votes: int
    voters: int
    by_lot: bool


@dataclass(kw_only=True)
class Vote(Contest):
    """The time for a move runs from its first vote, so the teacher can talk before it."""

    level: str
    play: Play
    votes: dict[str, Step] = field(default_factory=dict)
    #: When the vote closes, or the bot moves.
    due_at: int | None = None
    last_count: Count | None = None

    @property
    def starts(self) -> list[str]:
        return self.play.positions[:1]

    @property
    def is_bots_turn(self) -> bool:
        return self.play.ply % 2 == 1

    def deadlines(self) -> list[int]:
        return [] if self.due_at is None else [self.due_at]

    def tally(self) -> list[tuple[Step, int]]:
        """The moves that have votes, the most wanted first."""
        return Counter(self.votes.values()).most_common()

    def concerned(self, before: Contest) -> list[str] | None:
        assert isinstance(before, Vote)
        if before != replace(self, votes=before.votes, changed_at=before.changed_at):
            return None
        return [pupil for pupil, step in self.votes.items() if before.votes.get(pupil) != step]

    def is_due(self, now: int) -> bool:
        return self.is_running and self.due_at is not None and now >= self.due_at

    def awaits_server(self, now: int) -> bool:
        return self.is_bots_turn and self.is_due(now)

    def before(self, ply: int) -> list[str]:
        """The positions of the game, if the class is to vote on this move."""
        self.check_running()
        if ply != self.play.ply or self.is_bots_turn:
            raise stale_move()
        return self.play.positions

    def cast(self, pupil: str, ply: int, step: Step, now: int) -> None:
        """Count a vote for a legal move, in place of the pupil's last one."""
        self.before(ply)
        self.votes[pupil] = step
        self.due_at = self.due_at or now + 1000 * self.seconds
        if self.votes.keys() >= set(self.entrants):
            self.due_at = min(self.due_at, now + LAST_CALL_MS)

    def close_vote(self, ply: int, now: int) -> None:
        """Play the move with most votes, unless that vote is closed. A tie is settled by lot."""
        if self.over or ply != self.play.ply or self.is_bots_turn:
            return
        if not (tally := self.tally()):
            raise ConflictError(say("Nobody has voted yet."))
        most = tally[0][1]
        leaders = sorted((move for move, n in tally if n == most), key=lambda move: move.position)
        self.last_count = Count(most, len(self.votes), len(leaders) > 1)
        self._advance(Random(f"{self.seed} {ply}").choice(leaders), now)

    def move_for_bot(self, ply: int, step: Step, now: int) -> None:
        if ply == self.play.ply and self.is_bots_turn and self.is_due(now):
            self._advance(step, now)

    def catch_up(self, roster: Roster, now: int, held_up_ms: int = 0) -> None:
        if self.over:
            return
        self.entrants = [pupil for pupil, is_here in roster.items() if is_here]
        self.votes = {pupil: move for pupil, move in self.votes.items() if pupil in roster}
        if not self.votes and not self.is_bots_turn:
            self.due_at = None
        if self.is_due(now - held_up_ms):
            self.close_vote(self.play.ply, now)

    def delay(self, ms: int) -> None:
        if self.due_at is not None:
            self.due_at += ms

    def renew_clocks(self, now: int) -> None:
        if self.votes:
            self.due_at = now + 1000 * self.seconds

    def _advance(self, step: Step, now: int) -> None:
        self.play.advance(step)
        self.votes = {}
        self.due_at = self.clock(now) + BOT_WAITS_MS if self.is_bots_turn else None
        if self.play.points is not None:
            self.end(now)
