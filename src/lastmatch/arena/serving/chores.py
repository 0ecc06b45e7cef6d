"""What a server does unasked: it beats, ends games on time, moves for bots, and follows others."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress

from lastmatch.arena.errors import RefusalError, StorageError
from lastmatch.arena.matches import match_rows, referee
from lastmatch.arena.matches.match import BOT_PREFIX, Match
from lastmatch.arena.matches.moves import SentMove
from lastmatch.arena.service import Arena
from lastmatch.arena.serving import outages, peers, pulse
from lastmatch.arena.storage.database import Transaction

TICK_SECONDS = 0.1
RETRY_SECONDS = 1.0
TIDY_SECONDS = 60
#: When to look again at a game that is past its deadline, but was held up by a server.
LOOK_AGAIN_MS = 300

log = logging.getLogger(__name__)


@asynccontextmanager
async def running(arena: Arena) -> AsyncIterator[None]:
    """Keep the arena going, and close its database at the end."""
    await arena.beat()
    chores = _beat, _feel_pulse, _wake_matches, _follow_others, _tidy
    beating, *others = (asyncio.create_task(_persist(chore, arena)) for chore in chores)
    # A server that has stopped beating must not pass for one at work.
    beating.add_done_callback(lambda _: [task.cancel() for task in others])
    try:
        yield
    finally:
        beating.cancel()
        await asyncio.wait([beating, *others])
        await arena.database.close()


async def _persist(chore: Callable[[Arena], Awaitable[None]], arena: Arena) -> None:
    while not arena.stopping:
        try:
            # A failure of the database has been logged where it happened.
            with suppress(StorageError):
                await chore(arena)
        except Exception:
            log.exception("chore failed")
        await asyncio.sleep(0 if arena.stopping else RETRY_SECONDS)


async def _beat(arena: Arena) -> None:
    while not arena.stopping:
        await arena.beat_unless_within(outages.BEAT_MS)
        await asyncio.sleep(TICK_SECONDS)


async def _feel_pulse(arena: Arena) -> None:
    logged = False
    while True:
        arena.pulse.feel()
        if arena.is_full and not logged:
            log.warning("turning new games away", extra={"games": arena.games})
        logged = arena.is_full or (logged and arena.pulse.is_strained)
        await asyncio.sleep(pulse.PROBE_SECONDS)


async def _tidy(arena: Arena) -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        await arena.write(peers.tidy)


async def _wake_matches(arena: Arena) -> None:
    while not arena.stopping:
        if not await wake_due(arena):
            await asyncio.sleep(TICK_SECONDS)


async def wake_due(arena: Arena) -> bool:
    """Deal with the matches that are due, unless another server is first: whether any were."""
    if not await arena.read(match_rows.ALARMS.any_rings):
        return False
    due = await arena.write(match_rows.claim_due)
    # One match that fails must not keep the others waiting.
    results = await asyncio.gather(*(_wake(arena, m) for m in due), return_exceptions=True)
    for failure in filter(None, results):
        raise failure
    return bool(due)


async def _wake(arena: Arena, match: Match) -> None:
    if match.mover.is_bot:
        # The game may have moved on, and then the bot is refused like anyone.
        with suppress(RefusalError):
            await move_for_bot(arena, match)
        return

    def expire(tx: Transaction) -> None:
        left = arena.change(tx, match.id)
        if isinstance(left, Match) and left.wake_at and left.wake_at <= tx.now:
            match_rows.ALARMS.set(tx, match.id, tx.now + LOOK_AGAIN_MS)

    await arena.write(expire)


async def move_for_bot(arena: Arena, match: Match) -> Match:
    """Think about this state of a match, and send the move as a player would."""
    bot = str(match.mover.player)
    # Seeded, so that a server that takes the match over sends the same move.
    seed = f"{match.id} {match.turn_began}"
    to = await asyncio.to_thread(
        referee.bot_move, match.game, match.positions[-1], bot.removeprefix(BOT_PREFIX), seed
    )
    return await arena.move(match.id, lambda tx: bot, SentMove(match.ply, to, undos=match.undos))


async def _follow_others(arena: Arena) -> None:
    async with aclosing(arena.database.notices()) as notices:
        async for codes in notices:
            await arena.look_again(codes)
