"""What a tournament and a game against the bot share. Nothing here reads or stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lastmatch.arena.errors import ConflictError
from lastmatch.arena.matches.match import MOST_CHARACTERS, MOST_PLIES
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Outcome

#: A contest pauses by itself when nothing has happened in it, or no server has run, for so long.
IDLE_MS = 30 * 60_000
LONG_OUTAGE_MS = 5 * 60_000
#: After a pause this long the lesson is over, and the solver opens again.
LESSON_MS = 2 * 3_600_000

#: The pupils of a class by id, and whether each has a page of it open.
Roster = Mapping[str, bool]


@dataclass(frozen=True)
class Ruleset:
    """A catalogue game, or with `rules` an invented one."""

    game: str
    misere: bool = False
    rules: str | None = None
    parameters: str | None = None


@dataclass(frozen=True)
class Step:
    """A legal move: the position after it, and the next player's result if the game is over."""

    position: str
    ending: Outcome | None = None


@dataclass
class Play:
    """One game: its start and each position since. `points` are the first player's, at the end."""

    positions: list[str]
    points: float | None = None

    @property
    def ply(self) -> int:
        return len(self.positions) - 1

    def advance(self, step: Step) -> None:
        """Make a legal move. A game that grows too long to keep is a draw."""
        self.positions.append(step.position)
        if step.ending is not None:
            for_next = {Outcome.WIN: 1.0, Outcome.LOSS: 0.0}.get(step.ending, 0.5)
            self.points = 1 - for_next if self.ply % 2 else for_next
        elif self.ply >= MOST_PLIES or sum(map(len, self.positions)) > MOST_CHARACTERS:
            self.points = 0.5


@dataclass(kw_only=True)
class Contest:
    """Something that a whole class plays. `seconds` is the time for one move."""

    ruleset: Ruleset
    seconds: int
    #: For whatever is left to chance, so that every server draws the same.
    seed: str
    changed_at: int = 0
    #: In the order that they came.
    entrants: list[str] = field(default_factory=list)
    paused_at: int | None = None
    over: bool = False

    @property
    def starts(self) -> list[str]:
        """The positions that its games begin from."""
        raise NotImplementedError

    def deadlines(self) -> list[int]:
        """The moments at which something happens by itself."""
        raise NotImplementedError

    def delay(self, ms: int) -> None:
        """Put every deadline off."""
        raise NotImplementedError

    def renew_clocks(self, now: int) -> None:
        """Give whoever is to move their whole time again."""
        raise NotImplementedError

    def catch_up(self, roster: Roster, now: int, held_up_ms: int = 0) -> None:
        """Note who has come and gone, and do what is due. A server's delay is on nobody's clock."""
        raise NotImplementedError

    def awaits_server(self, now: int) -> bool:
        """Whether a round is to be drawn, or the bot to move."""
        raise NotImplementedError

    def concerned(self, before: "Contest") -> list[str] | None:
        """The pupils who must hear at once of the change since `before`, or None for all."""
        raise NotImplementedError

    @property
    def is_running(self) -> bool:
        return not self.over and self.paused_at is None

    def closes_help(self, now: int) -> bool:
        return not self.over and now - self.clock(now) < LESSON_MS

    def check_running(self) -> None:
        if self.over:
            raise ConflictError(say("The game is already over."))
        if self.paused_at is not None:
            raise ConflictError(say("The teacher has paused the game."))

    def pause(self, now: int) -> None:
        if self.is_running:
            self.paused_at = now

    def resume(self, now: int) -> None:
        if self.paused_at is not None:
            self.delay(max(0, now - self.paused_at))
            self.paused_at, self.changed_at = None, now

    def pause_if_idle(self, now: int) -> None:
        if now - self.changed_at >= IDLE_MS:
            self.pause(now)

    def recover(self, since: int, now: int) -> None:
        """Make up for a time in which no server was at work."""
        if now - since >= LONG_OUTAGE_MS:
            self.pause(since)
        self.renew_clocks(self.clock(now))

    def end(self, now: int) -> None:
        self.over, self.paused_at = True, None

    def clock(self, now: int) -> int:
        """The time that deadlines are measured against. It stands still in a pause."""
        return now if self.paused_at is None else self.paused_at


def stale_move() -> ConflictError:
    return ConflictError(say("That move was for another position. The game goes on from this one."))
