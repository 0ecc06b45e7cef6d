"""What a server does unasked: it beats, ends games on time, moves for bots, and follows others."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress

from lastmatch.arena import outages
from lastmatch.arena.errors import RefusalError, StorageError
from lastmatch.arena.matches import match_rows, referee
from lastmatch.arena.matches.match import BOT_PREFIX, Match
from lastmatch.arena.matches.moves import SentMove
from lastmatch.arena.service import Arena

TICK_SECONDS = 0.1
RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


@asynccontextmanager
async def running(arena: Arena) -> AsyncIterator[None]:
    """Keep the arena going, and close its database at the end."""
    await arena.beat()
    ticking = asyncio.create_task(_persist(_tick, arena))
    following = asyncio.create_task(_persist(_follow_others, arena))
    # A server that has stopped ticking must not pass for one at work.
    ticking.add_done_callback(lambda _: following.cancel())
    try:
        yield
    finally:
        ticking.cancel()
        await asyncio.wait([ticking, following])
        await arena.database.close()


async def _persist(chore: Callable[[Arena], Awaitable[None]], arena: Arena) -> None:
    while not arena.stopping:
        try:
            # A failure of the database has been logged where it happened.
            with suppress(StorageError):
                await chore(arena)
        except Exception:
            log.exception("chore failed")
        await asyncio.sleep(RETRY_SECONDS)


async def _tick(arena: Arena) -> None:
    while not arena.stopping:
        await arena.beat_unless_within(outages.BEAT_MS)
        due = await arena.read(match_rows.due)
        # One match that fails must not keep the others waiting.
        results = await asyncio.gather(*(_wake(arena, m) for m in due), return_exceptions=True)
        for failure in filter(None, results):
            raise failure
        await asyncio.sleep(TICK_SECONDS)


async def _wake(arena: Arena, match: Match) -> None:
    if match.mover.is_bot:
        # The game may have moved on, and then the bot is refused like anyone.
        with suppress(RefusalError):
            await move_for_bot(arena, match)
    else:
        await arena.match(match.id)


async def move_for_bot(arena: Arena, match: Match) -> Match:
    """Think about this state of a match, and send the move as a player would."""
    bot = str(match.mover.player)
    # Seeded, so that two servers that both think send the same move.
    seed = f"{match.id} {match.turn_began}"
    to = await asyncio.to_thread(
        referee.bot_move, match.game, match.positions[-1], bot.removeprefix(BOT_PREFIX), seed
    )
    return await arena.move(match.id, lambda tx: bot, SentMove(match.ply, to, undos=match.undos))


async def _follow_others(arena: Arena) -> None:
    async with aclosing(arena.database.notices()) as notices:
        async for codes in notices:
            if versions := arena.hub.versions(codes):
                arena.hub.publish(await arena.read(match_rows.newer, versions))
