"""Servers are killed at seeded random moments, in real time, under live rated games.

benchmarks/online/kills.py does so a thousand times, with the moves sent over sockets.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

import httpx
import pytest

import lastmatch
from tests.arena.world import World, eventually

KILLS = 25
PLAYERS = 6


def keep_playing(player, rng, acknowledged, over):
    """Seek and play as fast as the servers allow, noting every state that answered a move."""
    while not over.is_set():
        tab = player.on(rng.randrange(len(player.world.servers)))
        with suppress(httpx.TransportError):
            if code := tab.post("/seeks", {"rated": True}).json().get("match"):
                match = tab.request("GET", f"/matches/{code}").json()
                if match.get("turn") == player.id:
                    to = lastmatch.bot(match["game"], "easy", seed=rng.random()).move(
                        match["position"]
                    )
                    answer = tab.post(
                        f"/matches/{code}/moves", {"ply": match["ply"], "to": to.notation}
                    )
                    assert answer.status_code in (200, 409, 429), answer.text
                    if answer.status_code == 200:
                        acknowledged.append(answer.json())
                    continue
        time.sleep(0.01)


def test_kills_lose_no_acknowledged_move_and_no_rating(nursery, new_database, tmp_path):
    rng, acknowledged, over = Random(5), [], Event()
    database = new_database()
    servers = 1 if database.startswith("sqlite") else 2
    with World(nursery, database, tmp_path, servers, real_time=True, rate_scale=10) as world:
        with ThreadPoolExecutor(PLAYERS) as threads:
            playing = [
                threads.submit(keep_playing, world.guest(), Random(seed), acknowledged, over)
                for seed in range(PLAYERS)
            ]
            try:
                for _ in range(KILLS):
                    victim = rng.choice(world.servers)
                    # Mostly in the thick of play, but also while it starts and mends the games.
                    if rng.random() < 0.85:
                        wanted = len(acknowledged) + rng.randint(1, 12)
                        eventually(lambda wanted=wanted: len(acknowledged) >= wanted)
                    time.sleep(rng.uniform(0, 0.05))
                    victim.kill()
                    victim.start()
            finally:
                over.set()
        for player in playing:
            player.result()
        for server in world.servers:
            server.kill()

        stored = {code: world.stored(code) for code in {match["id"] for match in acknowledged}}
        for match in acknowledged:
            kept = stored[match["id"]]
            assert kept["positions"][: match["ply"] + 1] == match["positions"]
            if match["status"] == "finished":
                assert match["players"][kept["winner"]] == match["winner"]
                assert [seat["rating_change"] for seat in kept["seats"]] == match["rating_changes"]
        assert sum(state["status"] == "finished" for state in stored.values()) >= 5
        world.assert_ratings_replay()
        if world.on_sqlite:
            assert world.sql("PRAGMA integrity_check") == [("ok",)]


def test_the_replay_notices_a_wrong_rating(nursery, tmp_path):
    with World(nursery, str(tmp_path / "games"), tmp_path, servers=1) as world:
        game = world.rated_game(plies=2)
        game.first.do(game, "resign")
        world.sql("UPDATE players SET rating = rating + 0.001 WHERE id = :id", id=game.first.id)
        with pytest.raises(AssertionError):
            world.assert_ratings_replay()
