"""What only the inside of a server can show, on both databases."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from lastmatch.arena.errors import ConflictError
from lastmatch.arena.matches import pairing
from lastmatch.arena.matches.moves import SentMove
from lastmatch.arena.players import player_rows
from lastmatch.arena.service import Arena, bearer
from lastmatch.arena.serving import chores
from lastmatch.arena.storage.location import locate
from lastmatch.arena.storage.upgrade import prepare
from tests.arena.world import BEGINNING, take


@asynccontextmanager
async def arena_on(database):
    url = locate(database)
    prepare(url)
    arena = Arena(url, lambda: BEGINNING, workers=None)
    try:
        yield arena
    finally:
        await arena.database.close()


def test_a_bots_late_move_is_refused_like_anyones(new_database):
    async def scene(database):
        async with arena_on(database) as one, arena_on(database) as other:
            _, token = await one.write(player_rows.add_guest)
            seen = await one.write(pairing.challenge_bot, token, "hard")
            if not seen.mover.is_bot:
                seen = await one.move(seen.id, bearer(token), SentMove(0, take(seen.positions[0])))
            new = await other.write(pairing.challenge_bot, token, "hard")
            with pytest.raises(ConflictError, match="already over"):
                await chores.move_for_bot(one, seen)
            assert (await one.match(seen.id)).positions == seen.positions
            assert await one.match(new.id) == new

    asyncio.run(scene(new_database()))


def test_work_that_fails_beside_other_work_fails_alone(new_database):
    def add_and_fail(tx):
        player_rows.add_guest(tx)
        raise ZeroDivisionError

    def count(tx):
        return tx.connection.exec_driver_sql("SELECT count(*) FROM tokens").scalar()

    async def scene(database):
        async with arena_on(database) as arena:
            works = [player_rows.add_guest, add_and_fail, player_rows.add_guest]
            results = await asyncio.gather(*map(arena.write, works), return_exceptions=True)
            assert [type(result) for result in results] == [tuple, ZeroDivisionError, tuple]
            assert await arena.read(count) == 2

    asyncio.run(scene(new_database()))


def test_a_guest_name_that_is_taken_is_drawn_again(new_database, monkeypatch):
    drawn = iter(["Keen Owl 1000", "Keen Owl 1000", "Keen Owl 1001"])
    monkeypatch.setattr("lastmatch.arena.players.names.guest_name", lambda: next(drawn))

    async def scene(database):
        async with arena_on(database) as arena:
            return [(await arena.write(player_rows.add_guest))[0].name for _ in range(2)]

    assert asyncio.run(scene(new_database())) == ["Keen Owl 1000", "Keen Owl 1001"]
