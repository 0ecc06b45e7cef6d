"""A game between two players, and all that can happen to it. Nothing here reads or stores.

Seat 0 moves first. Each method checks before it changes, so a refusal leaves the match as it was,
unless it is the refusal of a move that came too late.
"""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from operator import attrgetter

from lastmatch.arena.errors import ConflictError, StrangerError
from lastmatch.arena.matches.clocks import DAY_MS, Clock
from lastmatch.arena.matches.referee import Ruling
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Outcome

FIRST_MOVE_MS = 20_000
IDLE_MS = DAY_MS
CLAIM_AFTER_DROP_MS = 40_000
CLAIM_AFTER_LEAVING_MS = 10_000
EXCUSED_AFTER_OUTAGE_MS = 10_000
BOT_THINKS_MS = 700
MOST_PLIES = 1000
MOST_CHARACTERS = 100_000

BOT_PREFIX = "bot-"


class Kind(StrEnum):
    """How the players met."""

    QUEUE = "queue"
    FRIEND = "friend"
    BOT = "bot"


class Status(StrEnum):
    """Only a friend's game is ever waiting: for its second player."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


_LIVE = (Status.WAITING, Status.PLAYING)


class Reason(StrEnum):
    """Why a match ended. The first four finish it, and the others abort it."""

    LAST_MOVE = "last_move"
    TIME = "time"
    RESIGNED = "resigned"
    LEFT = "left"
    CANCELLED = "cancelled"
    IDLE = "idle"
    OUTAGE = "outage"
    TOO_LONG = "too_long"


@dataclass(slots=True)
class Seat:
    """A player in one match. They are `offering` an undo during it, or a rematch after it.

    An offer that was turned down stays `declined` until the next move or offer.
    """

    player: str | None
    clock: Clock
    claimable_at: int | None = None
    offering: bool = False
    declined: bool = False
    rating: int | None = None
    rating_change: int | None = None

    @property
    def is_bot(self) -> bool:
        return self.player is not None and self.player.startswith(BOT_PREFIX)


@dataclass(slots=True)
class Match:
    """`positions` is the start and then each move. `version` rises with each stored change.

    `watchers` is the servers that had had a socket on it when it was read.
    """

    id: str
    kind: Kind
    rated: bool
    game: str
    misere: bool
    seconds: int | None
    seats: list[Seat]
    positions: list[str]
    status: Status
    created_at: int
    turn_began: int
    version: int = 0
    undos: int = 0
    excused_until: int = 0
    reason: Reason | None = None
    winner: int | None = None
    rematch: str | None = None
    rematch_seen: bool = False
    watchers: list[str] = field(default_factory=list, compare=False)

    def draft(self) -> "Match":
        """A copy to change, with the next version."""
        match = Match(*_MATCH_FIELDS(self))
        match.seats = [Seat(*_SEAT_FIELDS(seat)) for seat in self.seats]
        match.positions = self.positions.copy()
        match.version += 1
        return match

    # What is so

    @property
    def ply(self) -> int:
        return len(self.positions) - 1

    @property
    def mover(self) -> Seat:
        return self.seats[1 - len(self.positions) % 2]

    @property
    def players(self) -> list[str | None]:
        return [self.seats[0].player, self.seats[1].player]

    @property
    def is_live(self) -> bool:
        return self.status in _LIVE

    @property
    def clock_runs(self) -> bool:
        """Each side's first move is off the clock, which leaves time to read the rules."""
        return len(self.positions) > 2 and self.seconds is not None and self.status == "playing"

    @property
    def deadline(self) -> int:
        """The first moment at which no move can count, however much lag it had."""
        if self.clock_runs:
            clock = self.mover.clock
            return self.turn_began + clock.left_ms + clock.allowance_ms
        return self.turn_began + (FIRST_MOVE_MS if self.kind is Kind.QUEUE else IDLE_MS)

    @property
    def wake_at(self) -> int | None:
        """When the server must act on this match by itself."""
        if not self.is_live:
            return None
        if self.mover.is_bot:
            return min(self.deadline, self.turn_began + BOT_THINKS_MS)
        return self.deadline

    def time_left(self, seat: int, now: int) -> int:
        running = self.clock_runs and seat == self.ply % 2
        return max(0, self.seats[seat].clock.left_ms - (self._elapsed(now) if running else 0))

    def is_out_of_time(self, now: int) -> bool:
        """Whether a move could be too late."""
        flag_fell = self.clock_runs and not self.time_left(self.ply % 2, now)
        return flag_fell or (self.is_live and now >= self.deadline)

    def offers_rematch(self, seat: int) -> bool:
        return self.seats[seat].offering and not self.is_live and not self.rematch

    @property
    def misses_anyone(self) -> bool:
        """Whether either player can seem away."""
        one, other = self.seats
        return bool(one.offering or other.offering or one.claimable_at or other.claimable_at)

    def seems_away(self, seat: int) -> bool:
        """They are marked as having left, or have not seen the offer of a rematch."""
        unseen = self.offers_rematch(1 - seat) and not self.rematch_seen
        return unseen or self.seats[seat].claimable_at is not None

    def seat_of(self, player: str) -> int:
        if player not in (players := self.players):
            raise StrangerError(say("You are not playing in this game."))
        return players.index(player)

    def check_playing(self) -> None:
        if self.status is Status.WAITING:
            raise ConflictError(say("The game has not begun."))
        if not self.is_live:
            raise ConflictError(say("The game is already over."))

    # What players do

    def join(self, player: str, now: int) -> None:
        if player in self.players:
            return
        if self.status is not Status.WAITING:
            raise ConflictError(say("This game has no free seat."))
        self.seats[self.players.index(None)].player = player
        self.status, self.turn_began = Status.PLAYING, now

    def move(self, ruling: Ruling, arrived: int, thought_ms: int | None, now: int) -> None:
        """Make a legal move. The time that the server itself took is on nobody's clock."""
        seat, mover = self.ply % 2, self.mover
        if self.clock_runs:
            clock = mover.clock.after_move(self._elapsed(arrived), thought_ms)
            if not clock.left_ms:
                self._run_out(arrived)
                raise ConflictError(say("The game is already over."))
            mover.clock = clock
        mover.claimable_at = None
        self.positions.append(ruling.position)
        self.turn_began = now
        self.decline(seat, now)
        if ruling.ending is not None:
            winner = {Outcome.LOSS: seat, Outcome.WIN: 1 - seat}.get(ruling.ending)
            self._end(Status.FINISHED, Reason.LAST_MOVE, now, winner)
        elif self.ply >= MOST_PLIES or sum(map(len, self.positions)) > MOST_CHARACTERS:
            self._end(Status.ABORTED, Reason.TOO_LONG, now)

    def abort(self, seat: int, now: int) -> None:
        if self.status is not Status.WAITING:
            self.check_playing()
        if self.ply >= 2:
            raise ConflictError(say("Both players have moved, so it is too late to abort."))
        self.call_off(now)

    def resign(self, seat: int, now: int) -> None:
        if self.ply < 2:
            return self.abort(seat, now)
        self.check_playing()
        return self._end(Status.FINISHED, Reason.RESIGNED, now, 1 - seat)

    def claim(self, seat: int, now: int) -> None:
        self.check_playing()
        if seat == self.ply % 2 or self.ply < 2:
            raise ConflictError(say("A win can be claimed only while your opponent owes a move."))
        if self.mover.claimable_at is None or now < self.mover.claimable_at:
            raise ConflictError(say("Your opponent has not been away for long enough."))
        self._end(Status.FINISHED, Reason.LEFT, now, seat)

    def ask_undo(self, seat: int, now: int) -> None:
        self.check_playing()
        if self.rated:
            raise ConflictError(say("A move in a rated game cannot be undone."))
        if self.ply <= seat:
            raise ConflictError(say("There is no move to undo."))
        self.offer(seat)
        if self.seats[1 - seat].is_bot:
            self.allow_undo(1 - seat, now)

    def allow_undo(self, seat: int, now: int) -> None:
        """Go back to before the last move of the other player, who asked."""
        self.check_playing()
        if not self.seats[1 - seat].offering:
            raise ConflictError(say("Nobody has asked to undo a move."))
        self._stop_clock(now, least_ms=1)
        del self.positions[-1 if seat == self.ply % 2 else -2 :]
        self.undos += 1
        self.turn_began = now
        self._drop_offers()

    def offer(self, seat: int) -> None:
        self.seats[seat].offering = True
        for each in self.seats:
            each.declined = False

    def decline(self, seat: int, now: int) -> None:
        """Turn down an offer, or take one's own back. A move does the same."""
        other = self.seats[1 - seat]
        was_offering = other.offering and not self.rematch
        self._drop_offers()
        other.declined = was_offering

    def leave(self, seat: int, now: int, on_purpose: bool) -> None:
        self.seats[seat].offering = self.rematch_seen = False
        if self.is_live:
            wait = CLAIM_AFTER_LEAVING_MS if on_purpose else CLAIM_AFTER_DROP_MS
            self.seats[seat].claimable_at = now + wait

    def be_present(self, seat: int, now: int) -> None:
        self.seats[seat].claimable_at = None
        self.rematch_seen |= self.offers_rematch(1 - seat)

    # What the server does

    def call_off(self, now: int) -> None:
        if self.is_live:
            self._end(Status.ABORTED, Reason.CANCELLED, now)

    def expire(self, now: int) -> None:
        """End the match if its deadline has come."""
        if self.is_live and now >= self.deadline:
            self._run_out(self.deadline)

    def recover(self, since: int, now: int) -> None:
        """Make up for a time in which nobody could move, and after which nobody is connected."""
        if self.status is not Status.PLAYING:
            return
        ran_out = now >= self.deadline
        self.turn_began += max(0, now - max(since, self.turn_began))
        if ran_out:
            self._end(Status.ABORTED, Reason.OUTAGE, now)
            return
        self.excused_until = now + EXCUSED_AFTER_OUTAGE_MS
        for seat in self.seats:
            seat.claimable_at = None if seat.is_bot else now + CLAIM_AFTER_DROP_MS

    def _run_out(self, now: int) -> None:
        if now <= self.excused_until:
            self._end(Status.ABORTED, Reason.OUTAGE, now)
        elif self.clock_runs:
            self._end(Status.FINISHED, Reason.TIME, now, 1 - self.ply % 2)
        else:
            self._end(Status.ABORTED, Reason.IDLE, now)

    def _end(self, status: Status, reason: Reason, now: int, winner: int | None = None) -> None:
        self._stop_clock(now)
        self._drop_offers()
        self.status, self.reason, self.winner = status, reason, winner
        for seat in self.seats:
            seat.claimable_at = None

    def _drop_offers(self) -> None:
        self.rematch_seen = False
        for seat in self.seats:
            seat.offering = seat.declined = False

    def _stop_clock(self, now: int, least_ms: int = 0) -> None:
        left_ms = max(least_ms, self.time_left(self.ply % 2, now))
        self.mover.clock = self.mover.clock._replace(left_ms=left_ms)

    def _elapsed(self, now: int) -> int:
        return max(0, now - self.turn_began)


_SEAT_FIELDS = attrgetter(*(each.name for each in fields(Seat)))
_MATCH_FIELDS = attrgetter(*(each.name for each in fields(Match)))
