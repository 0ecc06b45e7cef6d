"""Players and their tokens, as stored."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Select, bindparam, delete, insert, select, update

from lastmatch.arena.errors import ConflictError, SignedOutError, UnknownError
from lastmatch.arena.ids import PLAYER_ID_LENGTH, new_id
from lastmatch.arena.players import names
from lastmatch.arena.players.glicko import Rating
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import players, ratings, seeks, tokens
from lastmatch.core.text.messages import say

# Building a statement costs more than running it, so those of every game are built once.
_OWNER = Prepared(select(tokens.c.player).where(tokens.c.hash == bindparam("hash")))
_KNOWN = (
    select(tokens.c.hash)
    .where(tokens.c.hash.in_(bindparam("hashes")))
    .order_by(tokens.c.created_at.desc(), tokens.c.hash)
)
_LIVING = select(players).where(players.c.name.is_not(None))
_ONE = Prepared(_LIVING.where(players.c.id == bindparam("player")))
_TWO = _LIVING.where(players.c.id.in_([bindparam("one"), bindparam("other")]))
_READ_TWO = Prepared(_TWO)
_LOCK_TWO = Prepared(_TWO.order_by(players.c.id).with_for_update(key_share=True))
_CHANGE = Prepared(
    update(players).where(players.c.id == bindparam("player"), players.c.name.is_not(None))
)
_ADD = Prepared(insert(players))
_ADD_TOKEN = Prepared(insert(tokens))


@dataclass(frozen=True)
class PlayerRow:
    """`games` counts rated games. `paired_match` is their one live match from the queue."""

    id: str
    name: str
    rating: Rating
    games: int
    rated_at: int | None
    settled_until: int
    paired_match: str | None
    password_hash: str | None = field(repr=False)


def rating_columns(rating: Rating) -> dict[str, float]:
    """A rating as the tables hold it."""
    return {"rating": rating.value, "deviation": rating.deviation, "volatility": rating.volatility}


def _from_row(row: Sequence[Any]) -> PlayerRow:
    player, name, _, password_hash, *rating, games, rated_at, settled_until, paired = row
    return PlayerRow(
        player, name, Rating(*rating), games, rated_at, settled_until, paired, password_hash
    )


def _all(tx: Transaction, query: Select[Any]) -> list[PlayerRow]:
    return [_from_row(row) for row in tx.execute(query)]


def load(tx: Transaction, player: str) -> PlayerRow:
    """One player."""
    if player.isascii() and player.isprintable():
        for row in tx.rows(_ONE, player=player):
            return _from_row(row)
    raise UnknownError(say("There is no such player."))


def load_many(
    tx: Transaction, ids: Iterable[str | None], lock: bool = False
) -> dict[str, PlayerRow]:
    """These players by id, but for the deleted. Locks are taken in one order by everybody."""
    wanted = list(filter(None, ids))
    if len(wanted) > 2:
        some = _LIVING.where(players.c.id.in_(wanted)).order_by(players.c.id)
        found = _all(tx, some.with_for_update(key_share=True) if lock else some)
    else:
        one, other, *_ = *wanted, "", ""
        rows = tx.rows(_LOCK_TWO if lock else _READ_TWO, one=one, other=other)
        found = [_from_row(row) for row in rows]
    return {player.id: player for player in found}


def named(tx: Transaction, name: str) -> PlayerRow | None:
    """The player of that name, in any letter case."""
    return next(iter(_all(tx, _LIVING.where(players.c.name_key == names.name_key(name)))), None)


def leaders(tx: Transaction, most: int) -> list[PlayerRow]:
    """The highest of the settled ratings."""
    settled = _LIVING.where(players.c.settled_until > tx.now)
    return _all(tx, settled.order_by(players.c.rating.desc(), players.c.id).limit(most))


def change(tx: Transaction, player: str, **columns: object) -> None:
    """Set some of a player's columns, unless they have been deleted."""
    tx.run(_CHANGE, player=player, **columns)


def add_guest(tx: Transaction) -> tuple[PlayerRow, str]:
    """A new player, and their token."""
    player, name = new_id(PLAYER_ID_LENGTH), names.guest_name()
    identity = {"id": player, "name": name, "name_key": names.name_key(name)}
    tx.run(_ADD, **identity, **_unrated())
    return load(tx, player), add_token(tx, player)


def set_account(tx: Transaction, token: str | None, name: str, password_hash: str) -> PlayerRow:
    """Give the token's owner a name and a password, and sign them out everywhere else."""
    player = owner(tx, token)
    holder = named(tx, name)
    if holder and holder.id != player:
        raise ConflictError(say("That name is taken."))
    change(tx, player, name=name, name_key=names.name_key(name), password_hash=password_hash)
    tx.execute(delete(tokens).where(tokens.c.player == player, tokens.c.hash != hash_of(token)))
    return load(tx, player)


def replace_password(tx: Transaction, player: str, password_hash: str) -> None:
    """Give a player another password, and sign them out everywhere."""
    change(tx, player, password_hash=password_hash)
    tx.execute(delete(tokens).where(tokens.c.player == player))


def erase(tx: Transaction, player: str) -> None:
    """Forget all of a player but their id."""
    for table in (tokens, seeks, ratings):
        tx.execute(delete(table).where(table.c.player == player))
    change(tx, player, name=None, name_key=None, password_hash=None, rated_at=None, **_unrated())


def _unrated() -> dict[str, Any]:
    return {**rating_columns(Rating()), "games": 0, "settled_until": 0}


def add_token(tx: Transaction, player: str) -> str:
    """A new token. Only its hash is kept."""
    token = secrets.token_urlsafe(32)
    tx.run(_ADD_TOKEN, hash=hash_of(token), player=player, created_at=tx.now)
    return token


def drop_token(tx: Transaction, token: str | None) -> None:
    """Sign out."""
    tx.execute(delete(tokens).where(tokens.c.hash == hash_of(token)))


def find_owner(tx: Transaction, token: str | None) -> str | None:
    """The id of the player who has this token, if anyone has."""
    found = tx.rows(_OWNER, hash=hash_of(token)) if token else None
    return found[0][0] if found else None


def known_tokens(tx: Transaction, some: list[str]) -> list[str]:
    """Those of these tokens that somebody has, newest first."""
    by_hash = {hash_of(token): token for token in some}
    return [by_hash[found] for found in tx.execute(_KNOWN, {"hashes": list(by_hash)}).scalars()]


def owner(tx: Transaction, token: str | None) -> str:
    """The id of the player who has this token."""
    player = find_owner(tx, token)
    if player is None:
        raise SignedOutError(say("You are not signed in."))
    return player


def hash_of(token: str | None) -> str:
    """What is kept of a token. That is 256 random bits, so a fast hash is enough."""
    return hashlib.sha256((token or "").encode("utf-8", "replace")).hexdigest()
