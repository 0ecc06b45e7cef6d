"""How matches begin: from the queue, by invitation, against a bot, or as a rematch."""

from dataclasses import dataclass
from random import SystemRandom

from sqlalchemy import Double, bindparam, delete, func, insert, or_, select, update

from lastmatch.arena.errors import ConflictError
from lastmatch.arena.ids import CODE_LENGTH, new_id
from lastmatch.arena.matches import changes, match_rows
from lastmatch.arena.matches.clocks import Clock
from lastmatch.arena.matches.match import BOT_PREFIX, Kind, Match, Seat, Status
from lastmatch.arena.matches.referee import Start, draw_start
from lastmatch.arena.players import player_rows
from lastmatch.arena.players.player_rows import PlayerRow
from lastmatch.arena.storage.database import Lock, Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import seeks
from lastmatch.core.text.messages import say

SECONDS = 60
FIRST_GAP = 200
GAP_A_SECOND = 50
SEEK_LASTS_MS = 15_000
BOT_AFTER_MS = 8_000

_chance = SystemRandom()

_ADD = Prepared(insert(seeks))
_RENEW = Prepared(update(seeks).where(seeks.c.player == bindparam("who")))
_SINCE = Prepared(select(seeks.c.since).where(seeks.c.player == bindparam("who")))
_DROP = Prepared(delete(seeks).where(seeks.c.player.in_([bindparam("one"), bindparam("other")])))
_DROP_STALE = Prepared(delete(seeks).where(seeks.c.asked_at < bindparam("fresh_since")))
_GAP = func.abs(seeks.c.rating - bindparam("rating"), type_=Double)
_WAIT_NEEDED_MS = (_GAP - FIRST_GAP) * (1000 / GAP_A_SECOND)
# A gap is allowed once either of the two has waited long enough for it.
_NEAREST = Prepared(
    select(seeks.c.player)
    .where(seeks.c.player != bindparam("who"), seeks.c.rated == bindparam("rated"))
    .where(
        or_(
            bindparam("waited_ms") >= _WAIT_NEEDED_MS,
            bindparam("asked_at") - seeks.c.since >= _WAIT_NEEDED_MS,
        )
    )
    .order_by(_GAP, seeks.c.since)
    .limit(1)
)


@dataclass(frozen=True)
class Whereabouts:
    """Where a player stands: in a match, or in the queue for so long."""

    match: str | None
    waited_ms: int = 0


def seek(tx: Transaction, token: str | None, rated: bool) -> Whereabouts:
    """Join the queue or stay in it, and take the nearest opponent if one is near enough."""
    player = _at_the_queue(tx, token)
    if player.paired_match:
        return Whereabouts(player.paired_match)
    tx.run(_DROP_STALE, fresh_since=tx.now - SEEK_LASTS_MS)
    wish = {"rated": rated, "rating": player.rating.value, "asked_at": tx.now}
    waited_ms = 0
    if waiting := tx.rows(_SINCE, who=player.id):
        waited_ms = max(0, tx.now - waiting[0][0])
        tx.run(_RENEW, who=player.id, **wish)
    else:
        tx.run(_ADD, player=player.id, since=tx.now, **wish)
    for (opponent,) in tx.rows(_NEAREST, who=player.id, waited_ms=waited_ms, **wish):
        return Whereabouts(_pair(tx, _shuffled(player.id, opponent), rated).id)
    return Whereabouts(None, waited_ms)


def is_queued_or_paired(tx: Transaction, token: str | None) -> bool:
    player = player_rows.find_owner(tx, token)
    return bool(
        player and (tx.rows(_SINCE, who=player) or player_rows.load(tx, player).paired_match)
    )


def stop_seeking(tx: Transaction, token: str | None) -> Whereabouts:
    """Leave the queue. If the pairing came first, it stands."""
    player = _at_the_queue(tx, token)
    tx.run(_DROP, one=player.id, other=player.id)
    return Whereabouts(player.paired_match)


def invite(
    tx: Transaction, token: str | None, start: Start, seconds: int | None, first: bool | None
) -> Match:
    """A casual match with a free seat. With no wish about who moves `first`, it is drawn."""
    player = player_rows.owner(tx, token)
    seated = {True: [player, None], False: [None, player], None: _shuffled(player, None)}[first]
    return _begin(tx, Kind.FRIEND, seated, start, seconds)


def challenge_bot(tx: Transaction, token: str | None, level: str) -> Match:
    """An unrated match like those of the queue. It replaces the player's last one with a bot."""
    player = _at_the_queue(tx, token).id
    for match in match_rows.lock_live(tx, player):
        if match.kind is Kind.BOT:
            changes.apply(tx, match, lambda match: match.call_off(tx.now))
    return _begin(tx, Kind.BOT, _shuffled(player, BOT_PREFIX + level), draw_start(_chance), SECONDS)


def offer_rematch(tx: Transaction, match: Match, seat: int) -> None:
    """Offer a rematch, which begins, with the seats swapped, once both want it."""
    if match.is_live or None in match.players:
        raise ConflictError(say("A rematch can be offered only after a game."))
    if match.rematch:
        return
    other = match.seats[1 - seat]
    if not other.is_bot and not player_rows.load_many(tx, [other.player]):
        raise ConflictError(say("Your opponent has deleted their account."))
    if other.offering or other.is_bot:
        match.rematch = _again(tx, match).id
    match.offer(seat)


def _again(tx: Transaction, match: Match) -> Match:
    seated = match.players[::-1]
    if match.kind is Kind.QUEUE:
        tx.lock(Lock.QUEUE)
        return _pair(tx, seated, match.rated)
    same = Start(match.game, match.misere, match.positions[0])
    start = same if match.kind is Kind.FRIEND else draw_start(_chance)
    return _begin(tx, match.kind, seated, start, match.seconds)


def _at_the_queue(tx: Transaction, token: str | None) -> PlayerRow:
    tx.lock(Lock.QUEUE)
    return player_rows.load(tx, player_rows.owner(tx, token))


def _pair(tx: Transaction, seated: list[str | None], rated: bool) -> Match:
    """Begin a queue match. The queue's lock is held, so nobody gets two."""
    pair = player_rows.load_many(tx, seated, lock=True)
    if len(pair) < 2 or any(player.paired_match for player in pair.values()):
        raise ConflictError(say("One of you is in another game."))
    match = _begin(tx, Kind.QUEUE, seated, draw_start(_chance), SECONDS, rated)
    tx.run(_DROP, one=seated[0], other=seated[1])
    for player in pair:
        player_rows.change(tx, player, paired_match=match.id)
    return match


def _begin(
    tx: Transaction,
    kind: Kind,
    seated: list[str | None],
    start: Start,
    seconds: int | None,
    rated: bool = False,
) -> Match:
    match = Match(
        id=new_id(CODE_LENGTH),
        kind=kind,
        rated=rated,
        game=start.game,
        misere=start.misere,
        seconds=seconds,
        seats=[Seat(player, Clock(1000 * (seconds or 0))) for player in seated],
        positions=[start.position],
        status=Status.WAITING if None in seated else Status.PLAYING,
        created_at=tx.now,
        turn_began=tx.now,
    )
    match_rows.add(tx, match)
    return match


def _shuffled(*pair: str | None) -> list[str | None]:
    return _chance.sample(pair, 2)
