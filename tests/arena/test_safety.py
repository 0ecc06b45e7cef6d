"""Cookies, origins, limits, proxies and logs, on a server of the test's own."""

import json
from contextlib import ExitStack, suppress
from socket import create_connection

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lastmatch.web.guards import rates
from lastmatch.web.wire import MOST_HEAD_BYTES
from tests.arena.world import PATIENCE, Game, hear, ok

# Addresses set aside for documentation. They are only ever the text of a header.
FORWARDED = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}


def new_guest(world, **headers):
    return world.servers[0].http.post("/api/v1/players", headers=headers)


def test_the_cookie_is_hidden_from_scripts_and_other_sites(small_world):
    world = small_world()
    created = new_guest(world)
    cookie, *flags = created.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(flags)
    assert created.headers["cache-control"] == "no-store"
    http, other = world.servers[0].http, world.guest()
    assert ok(http.get("/api/v1/account", headers={"Cookie": cookie}))["id"] == created.json()["id"]
    assert (
        ok(http.get("/api/v1/account", headers={"Cookie": cookie, **other.headers}))["id"]
        == other.id
    )
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert http.post("/api/v1/seeks", headers=headers).status_code == 401


def test_two_servers_on_one_host_keep_their_own_players(small_world, tmp_path):
    worlds = small_world(), small_world(tmp_path / "other.sqlite3")
    one, other = (f"{world.servers[0].address}/api/v1" for world in worlds)
    with httpx.Client(timeout=PATIENCE, trust_env=False) as browser:

        def known():
            return [browser.get(f"{site}/account").json().get("id") for site in (one, other)]

        # The first release had one name for every server's cookie.
        veteran = worlds[0].guest()
        browser.cookies.set("lastmatch_player", veteran.token, "127.0.0.1")
        guest = ok(browser.post(f"{other}/players"))["id"]
        assert known() == [veteran.id, guest]
        for world in worlds:
            browser.get(f"{world.servers[0].address}/online")
        assert (known(), "lastmatch_player" in browser.cookies) == ([veteran.id, guest], False)
        newcomer = ok(browser.post(f"{one}/players"))["id"]
        assert (known(), len(browser.cookies)) == ([newcomer, guest], 2)
        ok(browser.delete(f"{one}/session"))
        assert (known(), len(browser.cookies)) == ([None, guest], 1)


def test_writes_and_sockets_from_another_origin_are_refused(small_world):
    world = small_world()
    game, server = world.rated_game(plies=2), world.servers[0]
    for origin in (
        "http://other.example",
        "null",
        f"{server.address}.other.example",
        "http://127.0.0.1",
    ):
        headers = {**game.first.headers, "Origin": origin}
        refusal = server.http.post(f"/api/v1/matches/{game.code}/resign", headers=headers)
        assert (refusal.status_code, "another site" in refusal.json()["error"]) == (403, True)
        with pytest.raises(InvalidStatus, match="403"):
            game.first.watch(game, Origin=origin)
    with game.first.watch(game, Origin=server.address) as socket:
        assert hear(socket)["status"] == "playing"
    assert new_guest(world, Origin=server.address).status_code == 200


def test_oversized_and_too_frequent_messages_close_the_socket_but_not_the_game(small_world):
    world = small_world()
    game = world.rated_game(plies=2)
    flood = ["null"] * (rates.MESSAGES.burst + 1)
    for messages, code in [(["x" * (rates.MOST_MESSAGE_BYTES + 1)], 1009), (flood, 1008)]:
        with game.first.watch(game) as socket:
            for message in messages:
                socket.send(message)
            with pytest.raises(ConnectionClosed) as closed:
                hear(socket, status="finished")
        assert closed.value.rcvd.code == code
    assert game.first.move(game, 2, "1" * 1_000_001).status_code == 413
    assert ok(game.step())["ply"] == 3
    game.code = "nosuchgame"
    with pytest.raises(InvalidStatus, match="404"):
        game.first.watch(game)


def test_unusual_requests_are_read_whole_and_an_endless_head_is_cut_off(small_world):
    server = small_world().servers[0]
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    given = {"name": "Kertu", "password": "guess"}
    assert server.http.post("/api/v1/session", json=given, headers=offer).status_code == 401
    for first in (b"", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"):
        client = create_connection(("127.0.0.1", server.settings["port"]), PATIENCE)
        with client, suppress(ConnectionError):
            client.sendall(first + b"GET / HTTP/1.1\r\nA: " + b"a" * 2 * MOST_HEAD_BYTES)
            while client.recv(1000):
                pass
        assert server.http.get("/healthz").status_code == 200
    with create_connection(("127.0.0.1", server.settings["port"]), PATIENCE) as client:
        client.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nHost: y\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 400"


def test_forty_pupils_behind_one_address_meet_no_limit_even_with_time_stopped(small_world):
    world = small_world()
    pupils = [world.guest() for _ in range(40)]
    for number, pupil in enumerate(pupils):
        ok(pupil.request("PUT", "/account", {"name": f"Pupil {number}", "password": "classroom"}))
    with ExitStack() as tabs:
        for pair in zip(pupils[::2], pupils[1::2], strict=True):
            game = world.rated_game(players=pair)
            for pupil in pair * 2:
                tabs.enter_context(pupil.watch(game))
            game.play(4)


@pytest.mark.parametrize("proxies", [[], ["127.0.0.0/8"]], ids=["untrusted", "trusted"])
def test_new_players_are_limited_by_the_address_that_can_be_believed(small_world, proxies):
    world = small_world(trusted_proxies=proxies, rate_scale=0.01)
    assert [new_guest(world).status_code for _ in range(5)] == [200] * 4 + [429]
    refusal = new_guest(world)
    assert refusal.headers["retry-after"] == "100"
    assert refusal.json() == {"error": "Too many requests. Try again in 100 s."}
    assert new_guest(world, **FORWARDED).status_code == (200 if proxies else 429)
    world.advance(100_000)
    assert ("Secure" in new_guest(world, **FORWARDED).headers["set-cookie"]) == bool(proxies)


def test_requests_and_sockets_are_limited_by_address(small_world):
    world = small_world(rate_scale=0.01)
    game = world.friend_game()
    with ExitStack() as tabs:
        for _ in range(10):
            tabs.enter_context(game.first.watch(game))
        with pytest.raises(InvalidStatus, match="429"):
            game.first.watch(game)
    statuses = [world.servers[0].http.get("/api/v1/leaderboard").status_code for _ in range(60)]
    assert (statuses[0], statuses[-1]) == (200, 429)


def test_one_pupil_who_floods_or_guesses_is_stopped_alone(small_world):
    world = small_world()
    noisy, quiet = world.guest(), world.guest()
    statuses = [noisy.request("GET", "/account").status_code for _ in range(301)]
    assert statuses == [200] * 300 + [429]
    game = Game(world, ok(quiet.post("/bot-matches", {}))["id"], quiet)
    assert game.state["status"] == "playing"

    def guess(name):
        given = {"name": name, "password": "guess"}
        return world.servers[0].http.post("/api/v1/session", json=given).status_code

    assert [guess(name) for name in ["Kertu", "KERTU"] * 5 + ["kertu", "Jaan"]] == [401] * 10 + [
        429,
        401,
    ]


def test_logs_are_json_and_hold_no_secret(small_world):
    world = small_world(log_level="debug")
    game = world.rated_game(plies=2)
    account = {"name": "Kertu", "password": "hunter2hunter2"}
    ok(game.first.request("PUT", "/account", account))
    token = ok(game.first.post("/session?password=hunter2hunter2", account))["token"]
    with game.first.watch(game) as socket:
        ok(game.first.do(game, "resign"))
        hear(socket, status="finished")
    log = world.log.read_text()
    events = [json.loads(line) for line in log.splitlines()]
    assert {"started", "request", "match ended"} <= {event["event"] for event in events}
    assert not [
        secret for secret in ("hunter2", "argon2", token, game.first.token) if secret in log
    ]
