"""What a server does for contests unasked: it ends turns, draws rounds and moves for the bot.

Whichever server claims a contest does it. Each step is checked again in its transaction.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from lastmatch.arena.errors import StorageError, UnknownError
from lastmatch.arena.service import Arena
from lastmatch.classroom.tournament import contest_rows, pairings
from lastmatch.classroom.tournament.contest_rows import Address
from lastmatch.classroom.tournament.rounds import Tournament
from lastmatch.classroom.tournament.voting import Vote
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.web import pool
from lastmatch.web.classroom.tournament import jobs

TICK_SECONDS = 0.2
RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


@asynccontextmanager
async def timekeeping(arena: Arena) -> AsyncIterator[None]:
    """Keep every class's contest going."""
    ticking = asyncio.create_task(_tick(arena))
    try:
        yield
    finally:
        ticking.cancel()
        await asyncio.wait([ticking])


async def _tick(arena: Arena) -> None:
    # Each has its own task, so that one class's bot does not keep another class waiting.
    waking: dict[Address, asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as tasks:
        while not arena.stopping:
            waking = {address: task for address, task in waking.items() if not task.done()}
            # A failure of the database has been logged where it happened.
            with suppress(StorageError):
                for address in await _claim(arena) - waking.keys():
                    waking[address] = tasks.create_task(_wake(arena, address))
            await asyncio.sleep(TICK_SECONDS)


async def _claim(arena: Arena) -> set[Address]:
    if not await arena.read(contest_rows.ALARMS.any_rings):
        return set()
    return set(await arena.write(contest_rows.claim_due))


async def _wake(arena: Arena, address: Address) -> None:
    try:
        with suppress(StorageError, UnknownError):
            contest = await arena.write(contest_rows.keep_time, address)
            if isinstance(contest, Tournament):
                await _draw_round(arena, address, contest)
            elif isinstance(contest, Vote):
                await _move_for_bot(arena, address, contest)
    except Exception:
        log.exception("contest could not go on")
        await asyncio.sleep(RETRY_SECONDS)


async def _draw_round(arena: Arena, address: Address, seen: Tournament) -> None:
    if (field := seen.field_to_draw(arena.now())) is None:
        return
    draw, start = await pool.quick.run(pairings.draw, field), seen.first_start
    if seen.rounds:
        used, seed = tuple(seen.starts), f"{seen.seed} {len(seen.rounds)}"
        # An old start is better than no round.
        with suppress(OutOfBudgetError):
            start = await pool.quick.run(
                jobs.next_start, seen.ruleset, start, seen.chosen_start, used, seed
            )
    await arena.write(
        contest_rows.change,
        address,
        Tournament,
        lambda tournament, now: tournament.begin_round(field, draw, start, now),
    )


async def _move_for_bot(arena: Arena, address: Address, seen: Vote) -> None:
    if not seen.awaits_server(arena.now()):
        return
    positions = tuple(seen.play.positions)
    step = await pool.quick.run(jobs.bot_step, seen.ruleset, positions, seen.level, seen.seed)
    await arena.write(
        contest_rows.change,
        address,
        Vote,
        lambda vote, now: vote.move_for_bot(seen.play.ply, step, now),
    )
