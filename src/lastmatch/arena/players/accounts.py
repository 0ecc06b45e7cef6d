"""What players do with their own account."""

from __future__ import annotations

import asyncio

from lastmatch.arena import api_json
from lastmatch.arena.errors import SignedOutError, StrangerError
from lastmatch.arena.matches import changes, match_rows
from lastmatch.arena.matches.match import Match
from lastmatch.arena.players import passwords, player_rows, ratings
from lastmatch.arena.players.names import check_new_name, read_name
from lastmatch.arena.players.player_rows import PlayerRow
from lastmatch.arena.service import Arena
from lastmatch.arena.storage.database import Lock, Transaction
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json

EXPORT_VERSION = 1
EXPORT_PAGE = 200


def signed_in(tx: Transaction, token: str | None) -> PlayerRow:
    """The player who has this token."""
    return player_rows.load(tx, player_rows.owner(tx, token))


async def set_account(
    arena: Arena, token: str | None, name: str, password: str, old_password: str
) -> PlayerRow:
    """Choose a name and a password. Changing them takes the old password."""
    player = await arena.read(signed_in, token)
    name, stored = read_name(name), player.password_hash
    if name != player.name:
        check_new_name(name)
    # A request that is repeated, since its answer was lost, finds its own password stored.
    tried = (old_password, password) if name == player.name else (old_password,)
    if stored and not any([await passwords.is_password(each, stored) for each in tried]):
        raise StrangerError(say("That is not your present password."))
    password_hash = await passwords.hash_password(password)
    return await arena.write(player_rows.set_account, token, name, password_hash)


async def sign_in(arena: Arena, name: str, password: str) -> tuple[PlayerRow, str]:
    """The player, and a new token."""
    wrong = SignedOutError(say("The name or the password is wrong."))
    player = await arena.read(player_rows.named, read_name(name))
    if player is None or not await passwords.is_password(password, player.password_hash):
        raise wrong

    def admit(tx: Transaction) -> str:
        # The password may have been changed while this one was being checked.
        latest = player_rows.load_many(tx, [player.id], lock=True).get(player.id)
        if latest is None or latest.password_hash != player.password_hash:
            raise wrong
        return player_rows.add_token(tx, player.id)

    return player, await arena.write(admit)


async def live_rated_matches(arena: Arena, tokens: list[str]) -> list[Match]:
    """The rated games that the owners of these tokens are playing."""

    def paired(tx: Transaction) -> set[str | None]:
        owners = [
            player_rows.find_owner(tx, token) for token in player_rows.known_tokens(tx, tokens)
        ]
        return {player.paired_match for player in player_rows.load_many(tx, owners).values()}

    matches = [await arena.match(code) for code in await arena.read(paired) if code]
    return [match for match in matches if match.rated and match.is_live]


async def delete(arena: Arena, token: str | None) -> None:
    """Resign the player's live games, and forget who they were."""
    await arena.write(_erase, token)
    await arena.database.scrub()


def _erase(tx: Transaction, token: str | None) -> None:
    tx.lock(Lock.QUEUE)
    player = player_rows.owner(tx, token)
    for match in match_rows.lock_live(tx, player):
        changes.apply(tx, match, lambda match: match.resign(match.seat_of(player), tx.now))
    player_rows.erase(tx, player)


async def export(arena: Arena, token: str | None) -> Json:
    """All that is kept about a player, read a page at a time so that no move has to wait."""
    player = await arena.read(signed_in, token)
    played: list[Match] = []
    names: dict[str, str] = {}
    while page := await arena.read(
        match_rows.played, player.id, played[-1].id if played else None, EXPORT_PAGE
    ):
        played += page
        names |= await arena.read(api_json.names_in, page)
        await asyncio.sleep(0)
    now = arena.now()
    return {
        "format": "lastmatch-games",
        "version": EXPORT_VERSION,
        "player": api_json.player_json(player, now),
        "ratings": await arena.read(ratings.history, player.id),
        "matches": [api_json.match_json(match, now) for match in played],
        "names": names,
    }
