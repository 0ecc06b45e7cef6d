"""Several servers in one process, so that their work can be counted, on both databases."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, aclosing, contextmanager, suppress

import pytest

from lastmatch.arena.errors import ConflictError, SignedOutError, StorageError
from lastmatch.arena.matches import match_rows, pairing, referee
from lastmatch.arena.matches.moves import SentMove
from lastmatch.arena.players import player_rows
from lastmatch.arena.service import DEEDS, Arena, bearer
from lastmatch.arena.serving import chores
from lastmatch.arena.serving.pulse import Pulse
from lastmatch.arena.storage.alarms import CLAIM_MS
from lastmatch.arena.storage.location import locate
from lastmatch.arena.storage.upgrade import prepare
from lastmatch.classroom import rooms
from lastmatch.classroom.bell import Bell
from lastmatch.classroom.keys import Member
from lastmatch.classroom.tournament import contest_rows
from lastmatch.classroom.tournament.contest import Play, Ruleset
from lastmatch.classroom.tournament.voting import Vote
from lastmatch.web.guards.rates import Limiter, Rate, TooFastError
from tests.arena.world import BEGINNING, PATIENCE, take

GAMES = 8


class Site:
    """Four servers that do no chore unless told to."""

    def __init__(self, url):
        self.now = BEGINNING
        self.arenas = [Arena(url, lambda: self.now, workers=None) for _ in range(4)]

    async def advance(self, ms, silent=None):
        for step in [4000] * (ms // 4000) + [ms % 4000]:
            self.now += step
            for arena in self.arenas:
                if arena is not silent:
                    await arena.beat()

    async def guest(self):
        return (await self.arenas[0].write(player_rows.add_guest))[1]

    async def game(self):
        """A game of 10 seconds each, in which the clock runs: its code and the two tokens."""
        arena, tokens = self.arenas[0], [await self.guest(), await self.guest()]
        start = referee.Start("21", False, "21")
        code = (await arena.write(pairing.invite, tokens[0], start, 10, True)).id
        await arena.act(code, bearer(tokens[1]), DEEDS["join"])
        for ply, token in enumerate(tokens):
            await arena.move(code, bearer(token), SentMove(ply, str(20 - ply)))
        return code, tokens


@pytest.fixture(scope="module")
def database(new_database):
    prepare(url := locate(new_database()))
    return url


@pytest.fixture
def on_site(database):
    async def run(scene):
        site = Site(database)
        try:
            await site.advance(0)
            await site.advance(0)
            async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
                await scene(site, stack)
        finally:
            await site.arenas[0].write(call_off_all)
            for arena in site.arenas:
                await arena.database.close()

    def call_off_all(tx):
        tx.connection.exec_driver_sql("UPDATE matches SET wake_at = NULL")
        tx.connection.exec_driver_sql("DELETE FROM servers")

    return lambda scene: asyncio.run(run(scene))


def test_a_move_is_told_only_to_the_server_of_the_opponents_socket(on_site):
    async def scene(site, stack):
        notices = [
            await stack.enter_async_context(aclosing(a.database.notices())) for a in site.arenas
        ]
        assert [await anext(each) for each in notices] == [None] * 4
        expected = [set() for _ in site.arenas]
        for number in range(GAMES):
            code, tokens = await site.game()
            mover, opponent = site.arenas[number % 4], site.arenas[(number + 1) % 4]
            watch = await stack.enter_async_context(mover.watching(code, tokens[0]))
            await stack.enter_async_context(opponent.watching(code, tokens[1]))
            await mover.move(
                code, bearer(tokens[0]), SentMove(2, "18"), watch if number < 4 else None
            )
            expected[(number + 1) % 4].add(code)
        # Notices come in order, so a last one to all shows that no other is on its way.
        last, tokens = await site.game()
        for arena in site.arenas:
            await stack.enter_async_context(arena.watching(last, None))
        await site.arenas[0].act(last, bearer(tokens[0]), DEEDS["undo"])
        await site.arenas[1].act(last, bearer(tokens[1]), DEEDS["decline"])
        for each, codes in zip(notices, expected, strict=True):
            heard = set()
            while last not in heard:
                heard |= await anext(each)
            assert heard == {*codes, last}

    on_site(scene)


def test_one_server_thinks_for_each_bot_and_another_takes_over_if_it_dies(on_site, monkeypatch):
    thoughts = Counter()

    def think(game, position, level, seed):
        thoughts[seed.split()[0]] += 1
        return take(position)

    monkeypatch.setattr(referee, "bot_move", think)

    async def bot_to_move(site):
        arena, token = site.arenas[0], await site.guest()
        match = await arena.write(pairing.challenge_bot, token, "easy")
        if not match.mover.is_bot:
            await arena.move(match.id, bearer(token), SentMove(0, take(match.positions[0])))
        return match.id

    async def scene(site, stack):
        codes = [await bot_to_move(site) for _ in range(GAMES)]
        await site.advance(1000)
        await asyncio.gather(*map(chores.wake_due, site.arenas))
        assert thoughts == Counter(codes)

        orphan, dying = await bot_to_move(site), site.arenas[0]
        await site.advance(1000)
        [claimed] = await dying.write(match_rows.claim_due)
        assert not await chores.wake_due(site.arenas[1])
        await site.advance(CLAIM_MS, silent=dying)
        await asyncio.gather(*map(chores.wake_due, site.arenas[1:]))
        assert thoughts == Counter([*codes, orphan])
        assert (await site.arenas[1].match(orphan)).ply == claimed.ply + 1

    on_site(scene)


def test_one_server_keeps_each_contest_and_another_takes_over_if_it_dies(on_site):
    def add(tx):
        vote = Vote(ruleset=Ruleset("21"), seconds=20, level="easy", seed="", play=Play(["5", "4"]))
        vote.due_at = tx.now
        return contest_rows.add(tx, rooms.add(tx, "7B").id, vote)

    async def keep(arena):
        claimed = await arena.write(contest_rows.claim_due)
        for address in claimed:
            assert (await arena.write(contest_rows.keep_time, address)).awaits_server(arena.now())
        return [address.id for address in claimed]

    async def scene(site, stack):
        async def kept():
            return Counter(
                id for ids in await asyncio.gather(*map(keep, site.arenas)) for id in ids
            )

        contests = Counter([await site.arenas[0].write(add) for _ in range(GAMES)])
        assert (await kept(), await kept()) == (contests, Counter())
        await site.advance(CLAIM_MS)
        assert await kept() == contests

    on_site(scene)


def test_a_server_looks_only_at_the_classes_that_have_a_page_on_it(on_site, monkeypatch):
    asked, versions = set(), rooms.versions

    def counted(tx, class_ids):
        asked.update((tx.server, class_id) for class_id in class_ids)
        return versions(tx, class_ids)

    monkeypatch.setattr(rooms, "versions", counted)

    async def scene(site, stack):
        expected, rings = set(), []
        for arena in site.arenas:
            room = await arena.write(rooms.add, "7B")
            rings.append(stack.enter_context(Bell(arena).listening(Member(room.id))).wait())
            expected.add((arena.database.server, room.id))
        await asyncio.gather(*rings)
        assert asked == expected

    on_site(scene)


def test_a_copy_in_memory_is_never_stored_over_a_change_or_without_a_token(on_site):
    async def scene(site, stack):
        (code, tokens), (one, other, *_) = await site.game(), site.arenas
        first, second = [await stack.enter_async_context(one.watching(code, t)) for t in tokens]
        await other.move(code, bearer(tokens[0]), SentMove(2, "18"))
        with pytest.raises(ConflictError):
            await one.move(code, bearer(tokens[0]), SentMove(2, "17"), first)
        # The copy is a move behind, which is no reason to refuse.
        await one.move(code, bearer(tokens[1]), SentMove(3, "17"), second)
        rivals = [one.move(code, bearer(tokens[0]), SentMove(4, to), first) for to in ("16", "15")]
        answers = await asyncio.gather(*rivals, return_exceptions=True)
        [made] = [answer for answer in answers if not isinstance(answer, ConflictError)]
        assert made == await other.match(code) == second.latest
        await other.write(player_rows.drop_token, tokens[1])
        with pytest.raises(SignedOutError):
            await one.move(code, bearer(tokens[1]), SentMove(5, "14"), second)

    on_site(scene)


def test_a_game_whose_moves_were_made_in_memory_still_ends_on_time(on_site):
    async def scene(site, stack):
        arena, tokens = site.arenas[0], [await site.guest(), await site.guest()]
        code = [(await arena.write(pairing.seek, token, True)).match for token in tokens][1]
        watches = [await stack.enter_async_context(arena.watching(code, t)) for t in tokens]
        for thought_ms in (0, 0, 45_000):
            match = watches[0].latest
            mover = [watch.player for watch in watches].index(match.mover.player)
            await site.advance(thought_ms)
            await chores.wake_due(arena)
            move = SentMove(match.ply, take(match.positions[-1]))
            match = await arena.move(code, bearer(tokens[mover]), move, watches[mover])
        for ms, reason in (match.deadline - site.now - 1, None), (1, "time"):
            await site.advance(ms)
            await chores.wake_due(arena)
            assert watches[0].latest.reason == reason

    on_site(scene)


@pytest.mark.parametrize("dies", [False, True], ids=["stalls", "dies"])
def test_nobody_loses_on_time_for_a_server_that_holds_a_move_up(on_site, dies):
    async def scene(site, stack):
        slow, other, *_ = site.arenas
        (code, tokens), (idler, _) = await site.game(), await site.game()
        watch = await stack.enter_async_context(slow.watching(code, tokens[0]))
        await site.advance(8000)
        slow.pulse = Pulse(slow.now, seconds=lambda: site.now / 1000)
        await site.advance(4000, silent=slow)
        await chores.wake_due(other)
        assert (await other.match(idler)).reason == "time"
        assert (await other.match(code)).is_live
        move = code, bearer(tokens[0]), SentMove(2, "18")
        moved = await (other.move(*move) if dies else slow.move(*move, watch))
        assert moved.seats[0].clock.left_ms == 2000
        await site.advance(25_000, silent=slow)
        assert (await other.match(code)).reason == "time"

    on_site(scene)


def test_a_limit_holds_across_servers_and_ordinary_use_writes_nothing(on_site):
    async def allowed(limiters, key, tries):
        count = 0
        for turn in range(tries):
            try:
                await limiters[turn % 4].spend(key)
                count += 1
            except TooFastError:
                pass
        return count

    def buckets(tx):
        return tx.connection.exec_driver_sql("SELECT count(*) FROM rates").scalar()

    async def scene(site, stack):
        requests, guesses = (
            [Limiter(name, rate, arena.now) for arena in site.arenas]
            for name, rate in [("requests", Rate(200, 10)), ("guesses", Rate(10, 0.1))]
        )
        for limiter, arena in zip(requests + guesses, site.arenas * 2, strict=True):
            limiter.arena = arena
        for _ in range(4):
            assert await allowed(requests, "quiet", 8) == 8
            await site.advance(8000)
        assert await site.arenas[0].read(buckets) == 0
        assert await allowed(guesses, "name", 40) == 10
        burst = await allowed(requests, "flood", 800)
        assert 200 <= burst <= 200 + 4 * 10
        later = 0
        for _ in range(10):
            await site.advance(4000)
            later += await allowed(requests, "flood", 200)
        assert 400 - 40 <= later <= 400 * 1.1 + 40

    on_site(scene)


@contextmanager
def failing(arena, after_the_commit=False):
    run = arena.database.run

    async def fail(work, writes):
        if after_the_commit:
            await run(work, writes)
        raise StorageError("down")

    arena.database.run = fail
    yield
    del arena.database.run


def test_nobody_loses_on_time_while_the_database_is_down_briefly(on_site):
    async def scene(site, stack):
        arena, (code, tokens) = site.arenas[0], await site.game()
        watch = await stack.enter_async_context(arena.watching(code, tokens[0]))
        await site.advance(8000)
        arena.pulse = Pulse(arena.now, seconds=lambda: site.now / 1000)
        move = code, bearer(tokens[0]), SentMove(2, "18"), watch
        with failing(arena):
            with pytest.raises(StorageError):
                await arena.move(*move)
            for _ in range(40):
                site.now += 100
                arena.pulse.feel()
                with suppress(StorageError):
                    await arena.beat()
        await arena.beat()
        await chores.wake_due(arena)
        assert (await arena.move(*move)).seats[0].clock.left_ms == 2000

    on_site(scene)


@pytest.mark.parametrize("deed", ["move", "resign"])
def test_a_change_whose_commit_went_unanswered_is_shown_when_it_is_repeated(on_site, deed):
    async def scene(site, stack):
        arena, (code, tokens) = site.arenas[0], await site.game()
        watch = await stack.enter_async_context(arena.watching(code, tokens[1]))

        def send():
            if deed == "move":
                return arena.move(code, bearer(tokens[0]), SentMove(2, "18"))
            return arena.act(code, bearer(tokens[0]), DEEDS[deed])

        with failing(arena, after_the_commit=True), pytest.raises(StorageError):
            await send()
        await asyncio.gather(send(), return_exceptions=True)
        assert watch.version == (await arena.match(code)).version

    on_site(scene)


def test_a_move_that_cannot_be_stored_takes_no_other_with_it(on_site):
    async def scene(site, stack):
        arena, games = site.arenas[0], [await site.game() for _ in range(2)]
        watches = [await stack.enter_async_context(arena.watching(c, t[0])) for c, t in games]

        def spoil(tx):
            tx.connection.exec_driver_sql(
                f"CREATE TRIGGER spoilt BEFORE UPDATE OF state ON matches "
                f"WHEN old.id = '{games[0][0]}' BEGIN SELECT raise(ABORT, 'no'); END"
                if tx.on_sqlite
                else f"ALTER TABLE matches ADD CHECK (id <> '{games[0][0]}' OR version < 4)"
            )

        await arena.write(spoil)
        moves = (
            arena.move(code, bearer(tokens[0]), SentMove(2, "18"), watch)
            for (code, tokens), watch in zip(games, watches, strict=True)
        )
        answers = await asyncio.gather(*moves, return_exceptions=True)
        assert [isinstance(answer, StorageError) for answer in answers] == [True, False]

    on_site(scene)
