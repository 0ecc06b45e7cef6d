"""Letting a player back in. There is no e-mail, so it takes whoever runs the server."""

from __future__ import annotations

from sqlalchemy import URL

from lastmatch.arena.ids import new_id
from lastmatch.arena.matches.clocks import wall_clock
from lastmatch.arena.matches.match import BOT_PREFIX
from lastmatch.arena.players import player_rows
from lastmatch.arena.players.names import read_name
from lastmatch.arena.players.passwords import hash_password
from lastmatch.arena.service import open_database
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.location import check_exists
from lastmatch.arena.storage.upgrade import prepare
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say

PASSWORD_LENGTH = 12


async def reset_password(url: URL, typed_name: str) -> tuple[str, str]:
    """Give a player or a guest a random password: their name as stored, and the password."""
    name, password = read_name(typed_name), new_id(PASSWORD_LENGTH)
    check_exists(url)
    prepare(url)
    password_hash = await hash_password(password)

    def reset(tx: Transaction) -> str:
        player = player_rows.named(tx, name)
        if player is None or player.id.startswith(BOT_PREFIX):
            raise NotAllowedError(say("No player is called “{name}”.", name=name))
        player_rows.replace_password(tx, player.id, password_hash)
        return player.name

    # Not through an Arena, whose start would count as an outage in every live game.
    database = open_database(url, wall_clock)
    try:
        stored_name, _ = await database.run(reset, writes=True)
    finally:
        await database.close()
    return stored_name, password
