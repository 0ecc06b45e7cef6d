"""Faults that public game servers have had, one test or more for each.

Each runs on SQLite and on PostgreSQL, with two server processes. Time moves only when told to.
"""

from contextlib import contextmanager
from functools import partial

import pytest

import lastmatch
from lastmatch.arena.matches.clocks import FIRST_ALLOWANCE_MS
from tests.arena.world import Game, at_once, eventually, hear, ok, take


def bot_game(world, player):
    """A game against a bot, with the player to move."""
    game = Game(world, ok(player.post("/bot-matches", {"level": "easy"}))["id"], player)
    if game.first is None:
        let_the_bot_move(world, game)
    return game


def let_the_bot_move(world, game):
    ply = game.state["ply"]
    world.advance(1000)
    return eventually(lambda: (state := game.state)["ply"] > ply and state)


def rating_changes(world, game):
    return world.sql('SELECT player FROM ratings WHERE "match" = :code', code=game.code)


def test_a_double_click_stores_one_move_and_acknowledges_both(world):
    game = world.rated_game()
    start = game.state["position"]
    tabs = [game.first.on(server) for server in (0, 1, 0, 1)]
    answers = at_once(*(partial(tab.move, game, 0, take(start)) for tab in tabs))
    assert [ok(answer)["ply"] for answer in answers] == [1] * 4
    assert world.stored(game.code)["positions"] == [start, take(start)]


def test_a_double_click_after_the_bot_has_replied(world):
    player = world.guest()
    game = bot_game(world, player)
    before = game.state
    move = before["ply"], take(before["position"])
    ok(player.move(game, *move))
    replied = let_the_bot_move(world, game)
    assert ok(player.on(1).move(game, *move))["positions"] == replied["positions"]
    assert world.stored(game.code)["positions"] == replied["positions"]


def test_a_different_move_for_the_same_ply_is_refused_with_the_first(world):
    game = world.friend_game()
    ok(game.first.move(game, 0, "3 5 6"))
    refusal = game.first.on(1).move(game, 0, "2 5 7")
    assert (refusal.status_code, refusal.json()["match"]["position"]) == (409, "3 5 6")
    assert ok(game.first.move(game, 0, " 3, 5, 6"))["ply"] == 1
    assert world.stored(game.code)["positions"] == ["3 5 7", "3 5 6"]


def test_bad_moves_after_a_reconnect_are_refused_with_the_state_and_cost_nothing(world):
    game = world.rated_game(plies=2)
    with game.first.watch(game) as socket:
        hear(socket)
    eventually(lambda: game.state["claim_ms"][0])
    with game.first.watch(game) as socket:
        before = hear(socket, claim_ms=[None, None])
        start, legal = before["positions"][0], take(before["position"])
        for player, ply, to, status in [
            (game.first, 0, legal, 409),
            (game.first, 4, legal, 409),
            (game.first, -2, legal, 409),
            (game.first, 1, before["position"], 409),
            (game.second, 2, legal, 409),
            (game.first, 2, start, 422),
            (game.first, 2, "matches\0", 422),
            (world.guest(), 2, legal, 403),
        ]:
            refusal = player.move(game, ply, to)
            assert (refusal.status_code, refusal.json()["match"]) == (status, before)
        assert ok(game.step())["position"] == hear(socket)["position"] == legal


def test_one_seat_in_two_tabs_makes_one_move_and_both_tabs_update(world):
    game = world.friend_game()
    tabs = game.first.on(0), game.first.on(1)
    with tabs[0].watch(game) as one, tabs[1].watch(game) as other:
        moves = (
            partial(tab.move, game, 0, to) for tab, to in zip(tabs, ("1 5 7", "3 5 0"), strict=True)
        )
        winner, loser = sorted(at_once(*moves), key=lambda answer: answer.status_code)
        assert (winner.status_code, loser.status_code) == (200, 409)
        assert hear(one, ply=1) == hear(other, ply=1) == winner.json()


def test_two_tabs_in_the_queue_never_meet_each_other(world):
    player = world.guest()
    for _ in range(3):
        assert at_once(player.on(0).seek, player.on(1).seek) == [None, None]
        world.advance(5000)
    code = world.guest().seek()
    assert player.on(0).seek() == player.on(1).seek() == code is not None


def test_a_class_behind_one_address_stays_distinct(world):
    pupils = at_once(*(partial(world.guest, number % 2) for number in range(40)))
    at_once(*(pupil.seek for pupil in pupils))
    codes = {pupil.id: pupil.seek() for pupil in pupils}
    assert (len(codes), len(set(codes.values()))) == (40, 20)
    assert all(id in world.get(f"/matches/{code}")["players"] for id, code in codes.items())
    assert len({world.get(f"/players/{id}")["name"] for id in codes}) == 40


def test_reconnecting_sends_whatever_was_missed(world):
    game = world.rated_game(plies=3)
    with game.first.watch(game) as socket:
        hear(socket, ply=3)
    moved = ok(game.step())
    with game.first.watch(game) as socket:
        assert hear(socket)["positions"] == moved["positions"]
    ended = ok(game.second.do(game, "resign"))
    with game.first.on(1).watch(game) as socket:
        assert hear(socket) == ended


@pytest.mark.parametrize(("late_ms", "counts"), [(-1, True), (0, False), (1, False)])
@pytest.mark.parametrize("lag_ms", [0, FIRST_ALLOWANCE_MS], ids=["no lag", "most lag"])
def test_a_move_at_the_deadline(world, late_ms, counts, lag_ms):
    game = world.rated_game(plies=2)
    to = take(game.state["position"])
    world.advance(60_000 + lag_ms + late_ms)
    answer = game.first.move(game, 2, to, thought_ms=0 if lag_ms else None)
    state = game.state
    if counts:
        assert (answer.status_code, state["status"], state["position"]) == (200, "playing", to)
        assert state["clocks_ms"] == [1, 60_000]
    else:
        assert (answer.status_code, answer.json()["match"]) == (409, state)
        assert (state["reason"], state["winner"], state["ply"]) == ("time", game.second.id, 2)
        assert state["clocks_ms"] == [0, 60_000]
    assert len(rating_changes(world, game)) == (0 if counts else 2)


def test_the_stored_deadline_ends_a_game_that_nobody_looks_at(world):
    game = world.rated_game(plies=2)
    world.advance(60_000 - 40)
    assert game.state["clocks_ms"] == [40, 60_000]
    world.advance(40 + FIRST_ALLOWANCE_MS)
    ended = eventually(lambda: (state := world.stored(game.code))["reason"] and state)
    assert (ended["status"], ended["reason"], ended["winner"]) == ("finished", "time", 1)
    assert len(rating_changes(world, game)) == 2


def test_last_move_resignation_and_timeout_at_once_give_one_result(world):
    for _ in range(3):
        game = world.rated_game().play_until_one_is_left()
        state = game.state
        mover = game.players[state["ply"] % 2]
        world.advance(60_000 + FIRST_ALLOWANCE_MS - 1)
        *answers, _ = at_once(
            partial(mover.on(0).move, game, state["ply"], take(state["position"]), thought_ms=0),
            partial(mover.on(1).do, game, "resign"),
            partial(world.advance, 1),
        )
        ended = game.state
        assert ended["status"] == "finished"
        assert (ended["winner"] == mover.id) == (ended["reason"] == "last_move")
        granted = [answer.status_code == 200 for answer in answers]
        assert granted == [ended["reason"] == "last_move", ended["reason"] == "resigned"]
        assert len(rating_changes(world, game)) == 2
    world.assert_ratings_replay()


def test_two_games_of_one_player_end_together(world):
    players = world.guest(0), world.guest(1)
    for _ in range(3):
        games = world.rated_game(2, players), world.friend_game(2, players)
        resigning = (partial(p.do, game, "resign") for p, game in zip(players, games, strict=True))
        assert [ok(answer)["status"] for answer in at_once(*resigning)] == ["finished"] * 2
    assert [world.get(f"/players/{player.id}")["games"] for player in players] == [3, 3]
    world.assert_ratings_replay()


@contextmanager
def failing_write(world, player):
    """Storing this player's new rating fails."""
    when = f"BEFORE INSERT ON ratings FOR EACH ROW WHEN (NEW.player = '{player.id}')"
    if world.on_sqlite:
        world.sql(f"CREATE TRIGGER fault {when} BEGIN SELECT RAISE(ABORT, 'disk fault'); END")
    else:
        body = "$$ BEGIN RAISE 'disk fault'; END $$ LANGUAGE plpgsql"
        world.sql(f"CREATE OR REPLACE FUNCTION fault() RETURNS trigger AS {body}")
        world.sql(f"CREATE TRIGGER fault {when} EXECUTE FUNCTION fault()")
    yield
    world.sql("DROP TRIGGER fault" + ("" if world.on_sqlite else " ON ratings"))


def test_a_write_that_fails_halfway_leaves_nothing_and_harms_no_other_game(world):
    game, other = world.rated_game(plies=2), world.rated_game(plies=2)
    before = world.stored(game.code)
    # The first player's rating has been written by then.
    with failing_write(world, game.second):
        answers = at_once(*(partial(g.first.on(0).do, g, "resign") for g in (game, other)))
        assert [answer.status_code for answer in answers] == [503, 200]
        assert (world.stored(game.code), rating_changes(world, game)) == (before, [])
        world.assert_ratings_replay()
    assert ok(game.first.do(game, "resign"))["rating_changes"] == [-162, 162]
    world.assert_ratings_replay()


def test_a_kill_loses_no_move_and_no_game(world):
    short_of_time, at_ease = world.rated_game(plies=2), world.rated_game(plies=2)
    world.advance(40_000)
    moved = ok(at_ease.step())
    with world.outage(30_000):
        assert world.stored(at_ease.code)["positions"] == moved["positions"]
    assert (short_of_time.state["status"], short_of_time.state["reason"]) == ("aborted", "outage")
    assert rating_changes(world, short_of_time) == []
    assert at_ease.state["clocks_ms"] == moved["clocks_ms"] == [20_000, 60_000]
    assert ok(at_ease.step())["ply"] == 4


def test_a_timeout_just_after_a_restart_aborts_and_a_later_one_loses(world):
    later = world.rated_game(plies=1)
    soon = world.rated_game(plies=2)
    world.advance(15_000)
    later.play(1)
    world.advance(40_000)
    with world.outage(500):
        pass
    world.advance(30_000)
    assert (soon.state["reason"], later.state["reason"]) == ("outage", "time")


def test_one_server_that_restarts_beside_another_excuses_nobody(world):
    game = world.rated_game(plies=2)
    world.advance(55_000)
    before, restarted = world.stored(game.code), world.servers[0]
    restarted.kill()
    restarted.start()
    restarted.wait_until_ready()
    assert world.stored(game.code) == before
    world.advance(8000)
    assert game.state["reason"] == "time"


def test_a_laptop_that_slept_is_an_outage_too(world):
    game = world.rated_game(plies=2)
    to = take(game.state["position"])
    world.sleep_through(3_600_000)
    assert game.first.move(game, 2, to).json()["match"]["reason"] == "outage"


def test_undo_another_move_and_a_restart_replay_to_the_live_position(world):
    game = world.friend_game(plies=3)
    ok(game.first.do(game, "undo"))
    assert ok(game.second.do(game, "allow-undo"))["position"] == "3 5 5"
    assert game.first.move(game, 2, "3 4 5", undos=0).status_code == 409
    ok(game.first.move(game, 2, "0 5 5", undos=1))
    with world.outage(1000):
        stored = world.stored(game.code)["positions"]
    assert stored == game.state["positions"] == ["3 5 7", "3 5 6", "3 5 5", "0 5 5"]
    assert game.state["position"] == stored[-1]
    assert lastmatch.review("nim", stored).loser == 2


def live_matches(world, player):
    matches = world.get(f"/players/{player.id}/matches")["matches"]
    return [match["id"] for match in matches if match["status"] == "playing"]


def test_two_processes_pair_one_player_once(world):
    for _ in range(5):
        wanted, *rivals = world.guest(), world.guest(0), world.guest(1)
        wanted.seek()
        at_once(*(player.seek for player in (*rivals, wanted.on(0), wanted.on(1))))
        assert sorted(len(live_matches(world, rival)) for rival in rivals) == [0, 1]
        assert live_matches(world, wanted) == [wanted.seek()]
        world.advance(16_000)


def test_a_cancel_that_crosses_a_pairing_agrees_with_it(world):
    for _ in range(5):
        leaving, coming = world.guest(0), world.guest(1)
        leaving.seek()
        cancelled, code = at_once(partial(leaving.request, "DELETE", "/seeks"), coming.seek)
        assert ok(cancelled)["match"] == code
        assert live_matches(world, leaving) == ([code] if code else [])
        world.advance(16_000)


def test_a_rematch_that_crosses_a_pairing_gives_one_rated_game(world):
    for _ in range(3):
        game = world.rated_game()
        ok(game.first.do(game, "abort"))
        ok(game.first.do(game, "rematch"))
        game.first.seek()
        at_once(partial(game.second.on(0).do, game, "rematch"), world.guest(1).seek)
        assert len(live_matches(world, game.first)) == 1
        world.advance(16_000)


def test_a_new_game_while_the_bot_thinks(world):
    player = world.guest()
    old = bot_game(world, player)
    thinking = ok(old.step())
    new = Game(world, ok(player.on(1).post("/bot-matches", {}))["id"], player)
    if new.first:
        ok(new.step())
    let_the_bot_move(world, new)
    assert (old.state["status"], old.state["positions"]) == ("aborted", thinking["positions"])
