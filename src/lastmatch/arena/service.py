"""The arena of one server process. It shows nothing that the database does not have."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from itertools import compress
from typing import Protocol, TypeVar, TypeVarTuple

from sqlalchemy import URL

from lastmatch.arena.errors import FullError, RefusalError, StorageError
from lastmatch.arena.matches import changes, drafts, match_rows, moves, pairing, referee
from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.matches.drafts import Draft
from lastmatch.arena.matches.hub import Hub, Watch
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.moves import RulingNeededError, SentMove
from lastmatch.arena.players import player_rows
from lastmatch.arena.serving import outages, peers
from lastmatch.arena.serving.batches import Answer, Batches
from lastmatch.arena.serving.pulse import Pulse, overlap
from lastmatch.arena.storage.database import Database, Transaction
from lastmatch.arena.storage.location import is_sqlite
from lastmatch.arena.storage.postgres import Postgres
from lastmatch.arena.storage.sqlite import Sqlite

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: A match without a socket counts as being played for up to twice this long after a change.
LATELY_MS = 10_000

#: Something that a player does to a match: it gets the transaction, the match and the player.
Deed = Callable[[Transaction, Match, str], None]


class OtherProcesses(Protocol):
    """Other processes, for work that could last."""

    def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Awaitable[T]: ...


def _from_seat(method: Callable[[Match, int, int], None]) -> Deed:
    return lambda tx, match, player: method(match, match.seat_of(player), tx.now)


DEEDS: dict[str, Deed] = {
    "join": lambda tx, match, player: match.join(player, tx.now),
    "abort": _from_seat(Match.abort),
    "resign": _from_seat(Match.resign),
    "claim": _from_seat(Match.claim),
    "undo": _from_seat(Match.ask_undo),
    "allow-undo": _from_seat(Match.allow_undo),
    "decline": _from_seat(Match.decline),
    "rematch": lambda tx, match, player: pairing.offer_rematch(tx, match, match.seat_of(player)),
}


def open_database(url: URL, now: Now) -> Database:
    """The database at a URL, which `upgrade.prepare` has made ready."""
    return Sqlite(url, now) if is_sqlite(url) else Postgres(url, now)


class Arena:
    """Runs transactions, and shows what they change to those who watch."""

    def __init__(self, url: URL, now: Now, workers: OtherProcesses) -> None:
        self.now = now
        self.workers = workers
        self.database = open_database(url, now)
        self.hub = Hub()
        self.pulse = Pulse(now)
        #: How many other servers were at work at the last beat.
        self.others = 0
        #: Set once players can no longer reach this server: it then ends no game on time.
        self.stopping = False
        self.menders: list[outages.Mender] = []
        self._beat_at: int | None = None
        self._beating = asyncio.Lock()
        self._batches = Batches(self._store, self.hub.__len__)
        #: For each match, when the moves that are still being dealt with arrived.
        self._in_hand: dict[str, tuple[int, ...]] = {}
        self._changed_lately: set[str] = set()
        self._games_lately, self._counted_at = 0, now()

    @property
    def games(self) -> int:
        """About how many games this server is busy with."""
        return max(len(self.hub), len(self._changed_lately), self._games_lately)

    @property
    def is_full(self) -> bool:
        return self.pulse.is_full(self.games)

    def admits(self) -> bool:
        """Whether a request for a new game would leave those in progress quick."""
        return self.pulse.admits(self.games)

    def check_room(self) -> None:
        if not self.admits():
            raise FullError

    async def read(self, work: Callable[[Transaction, *Arguments], T], *arguments: *Arguments) -> T:
        """The result of work that changes nothing."""
        result, _ = await self.database.run(lambda tx: work(tx, *arguments), writes=False)
        return result

    async def write(
        self, work: Callable[[Transaction, *Arguments], T], *arguments: *Arguments
    ) -> T:
        """The result of one transaction, once it is on disk."""
        # After a sleep or an outage, no clock may be judged until the games are mended.
        await self.beat_unless_within(outages.OUTAGE_MS)
        return await self._write(lambda tx: work(tx, *arguments))

    async def beat(self) -> None:
        """Record that this server is at work."""
        first = self._beat_at is None and not await self.database.has_other_servers()
        heard_until = min([self.now(), *map(min, self._in_hand.values())])

        def work(tx: Transaction) -> tuple[int, peers.Company]:
            at = outages.beat(tx, self.now, first, self.menders)
            return at, peers.report(tx, heard_until)

        with self._vital():
            self._beat_at, company = await self._write(work)
        self.others = company.others
        if abs(self._beat_at - self._counted_at) > LATELY_MS:
            self._games_lately, self._changed_lately = len(self._changed_lately), set()
            self._counted_at = self._beat_at
        if company.is_newcomer:
            await self.look_again(None)

    async def beat_unless_within(self, ms: int) -> None:
        """Beat, if this server has not lately."""
        if self._has_beaten_within(ms):
            return
        async with self._beating:
            if not self._has_beaten_within(ms):
                await self.beat()

    async def match(self, code: str) -> Match:
        """A match as it stands. It is past its deadline only if a server has held it up."""
        return await self._in_time(await self.read(match_rows.load, code))

    def change(
        self, tx: Transaction, code: str, action: changes.Action | None = None
    ) -> Match | RefusalError:
        """Act on a match, after ending it if its mover has surely run out of time."""
        at = min([tx.now, *self._in_hand.get(code, ())])
        return changes.change(tx, code, action, lambda match: _on_the_clock(tx, match, at, 0))

    async def act(self, code: str, who: Callable[[Transaction], str], deed: Deed) -> Match:
        """The match after a player's deed."""

        def work(tx: Transaction) -> Match | RefusalError:
            player = who(tx)
            return self.change(tx, code, lambda match: deed(tx, match, player))

        return self._shown(await self.write(work))

    async def move(
        self,
        code: str,
        who: Callable[[Transaction], str],
        move: SentMove,
        watch: Watch | None = None,
    ) -> Match:
        """The match after a move, which is timed from now. A mover's `watch` makes it cheaper."""
        arrived = self.now()
        rulings: dict[referee.Attempt, referee.Ruling] = {}

        def in_memory(match: Match, player: str) -> None:
            at = arrived - overlap(self.pulse.stalls(), match.turn_began, arrived)
            match.expire(at)
            moves.take(match, player, move, rulings, at, self.now())

        def work(tx: Transaction) -> Match | RefusalError:
            player = who(tx)

            def at(match: Match) -> int:
                return _on_the_clock(tx, match, arrived, 2 * outages.BEAT_MS)

            def take(match: Match) -> None:
                moves.take(match, player, move, rulings, at(match), tx.now)

            return changes.change(tx, code, take, at)

        self._in_hand[code] = (*self._in_hand.get(code, ()), arrived)
        try:
            while True:
                try:
                    if watch and (drafted := await self._draft(watch, in_memory)):
                        return drafted
                    await self.beat_unless_within(outages.OUTAGE_MS)
                    with self._vital():
                        outcome = await self._write(work, has_waited=watch is not None)
                    return self._shown(outcome)
                except RulingNeededError as needed:
                    rulings[needed.attempt] = await self.workers.run(referee.judge, needed.attempt)
        finally:
            self._let_go(code, arrived)

    @asynccontextmanager
    async def watching(self, code: str, token: str | None) -> AsyncIterator[Watch]:
        """The states of a match from now on. It listens before it reads, so none is missed."""
        is_told = self.hub.is_told(code)

        def look(tx: Transaction) -> tuple[str | None, Match]:
            match = match_rows.load(tx, code) if is_told else match_rows.watch(tx, code)
            return player_rows.find_owner(tx, token), match

        with self.hub.watching(code, player_rows.hash_of(token)) as watch:
            watch.player, match = await (self.read(look) if is_told else self._loosely(look))
            watch.is_told = True
            watch.show(await self._in_time(match))
            yield watch

    async def look_again(self, codes: Collection[str] | None) -> None:
        """Show what other servers have done to these matches. With None, notices were missed."""
        if not (versions := self.hub.versions(codes)):
            return
        if codes is None:
            await self._loosely(lambda tx: match_rows.enlist(tx, *versions))
        self.hub.publish(await self.read(match_rows.newer, versions))

    async def confirm_presence(self, watch: Watch) -> None:
        """Record that this watcher is here, if they are a player who seems to be away.

        So a player with several tabs, on any servers, is away only once all of them are closed.
        """
        match, player = watch.latest, watch.player
        if not match or not player or player not in match.players:
            return
        seat = match.seat_of(player)
        if match.seems_away(seat) and not await self._draft(
            watch, lambda match, _: match.be_present(seat, self.now())
        ):
            await self.act(match.id, lambda tx: player, _from_seat(Match.be_present))

    async def note_leaving(self, watch: Watch, on_purpose: bool) -> None:
        """Mark the player of an ended watch as away."""
        match, player = watch.latest, watch.player
        if not match or not player or player not in match.players:
            return
        seat = match.seat_of(player)
        matters = match.is_live or any(map(match.offers_rematch, (0, 1)))
        if matters and not self.hub.is_watching(match.id, player):
            with suppress(StorageError):
                await self.act(
                    match.id, lambda tx: player, lambda tx, m, _: m.leave(seat, tx.now, on_purpose)
                )

    async def _in_time(self, match: Match) -> Match:
        if match.is_live and self.now() >= match.deadline:
            return self._shown(await self.write(self.change, match.id))
        return match

    def _shown(self, outcome: Match | RefusalError) -> Match:
        """Watchers get it too: a change may have been stored though the database seemed to fail."""
        if match := outcome.match if isinstance(outcome, RefusalError) else outcome:
            self.hub.publish([match])
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome

    @contextmanager
    def _vital(self) -> Iterator[None]:
        """A write that no player can make fail, and whose failure therefore stops the clocks."""
        began = self.pulse.mark()
        try:
            yield
        except StorageError:
            self.pulse.note_failure(began)
            raise

    def _let_go(self, code: str, arrived: int) -> None:
        held = self._in_hand[code]
        if len(held) == 1:
            del self._in_hand[code]
        else:
            place = held.index(arrived)
            self._in_hand[code] = held[:place] + held[place + 1 :]

    def _draft(self, watch: Watch, action: Callable[[Match, str], None]) -> Answer:
        """Change the watcher's copy of the match and store that, or give None if it takes more.

        The copy may be stale, so only the database can refuse. And an ending changes other rows.
        """

        def make() -> Draft | None:
            seen, player = watch.latest, watch.player
            if not seen or not player or not self._has_beaten_within(outages.OUTAGE_MS):
                return None
            match = seen.draft()
            try:
                action(match, player)
            except RefusalError:
                return None
            is_same = match.ply == seen.ply and replace(match, version=seen.version) == seen
            if is_same or match.status is not seen.status:
                return None
            return Draft(match, watch.token_hash)

        return self._batches.add(make)

    async def _store(self, batch: list[Draft]) -> list[bool]:
        began = self.pulse.mark()
        try:
            with self._vital():
                stored = await self.database.run_loosely(lambda tx: drafts.store(tx, batch))
        except StorageError:
            return [False] * len(batch)  # each is tried by itself, so one cannot fail the rest
        self.pulse.note_write(began)
        self.hub.publish(draft.match for draft in compress(batch, stored))
        return stored

    async def _loosely(self, work: Callable[[Transaction], T]) -> T:
        if self.database.shares_commits:
            await self._batches.departure()
        return await self.database.run_loosely(work)

    def _has_beaten_within(self, ms: int) -> bool:
        return self._beat_at is not None and abs(self.now() - self._beat_at) < ms

    async def _write(self, work: Callable[[Transaction], T], has_waited: bool = False) -> T:
        if self.database.shares_commits and not has_waited:
            await self._batches.departure()
        began = self.pulse.mark()

        def knowing_of_stalls(tx: Transaction) -> T:
            tx.stalls = self.pulse.stalls()
            return work(tx)

        result, stored = await self.database.run(knowing_of_stalls, writes=True)
        self.pulse.note_recovery()
        if stored:
            self.pulse.note_write(began)
            self._changed_lately.update(match.id for match in stored)
            self.hub.publish(stored)
        return result


def bearer(token: str | None) -> Callable[[Transaction], str]:
    """Who acts: whoever has this token when the transaction runs."""
    return lambda tx: player_rows.owner(tx, token)


def _on_the_clock(tx: Transaction, match: Match, at: int, least_silence_ms: int) -> int:
    """A moment, less the part of the turn that was the servers' own delay.

    The other servers' delay is looked up only if the game hangs on it.
    """
    own = overlap(tx.stalls, match.turn_began, at)
    if match.is_out_of_time(at - own) and set(match.watchers) - {tx.server}:
        return at - peers.held_up(tx, match.watchers, match.turn_began, at, least_silence_ms)
    return at - own
