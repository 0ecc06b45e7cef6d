"""Servers on one database, with a clock that the test turns, and players who use them by HTTP."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Barrier

import httpx
import psutil
from sqlalchemy import text
from websockets.sync.client import connect

from lastmatch.arena.players.glicko import Rating, rate
from lastmatch.arena.storage.location import is_sqlite, locate, make_engine
from tests.arena.nursery import shared_time

PATIENCE = 60
BEGINNING = 1_800_000_000_000
DAY_MS = 86_400_000


def running_nursery(data_folder):
    return subprocess.Popen(
        [sys.executable, Path(__file__).with_name("nursery.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "XDG_DATA_HOME": str(data_folder)},
        start_new_session=True,
    )


class Server:
    def __init__(self, nursery, **settings):
        self.nursery, self.settings = nursery, settings
        self.start()
        self.address = f"http://127.0.0.1:{self.settings['port']}"
        self.http = httpx.Client(
            base_url=self.address, timeout=PATIENCE, trust_env=False, verify=False
        )
        # Players are told apart by their tokens, so this client must not keep the last one's.
        self.http.cookies.jar.set_cookie = lambda cookie: None

    def start(self):
        """Start it, on the port that it had before. Requests wait until it is ready."""
        print(json.dumps(self.settings), file=self.nursery.stdin, flush=True)
        pid, self.settings["port"] = map(int, self.nursery.stdout.readline().split())
        self.process = psutil.Process(pid)

    def wait_until_ready(self):
        assert self.http.get("/healthz").status_code == 200

    def kill(self, how=signal.SIGKILL):
        with suppress(psutil.NoSuchProcess):
            self.process.send_signal(how)
            self.process.wait(PATIENCE)


class World:
    def __init__(self, nursery, database, folder, servers=2, real_time=False, **settings):
        self.database = database
        self.engine = make_engine(locate(database))
        self.on_sqlite = is_sqlite(self.engine.url)
        self.log = folder / "log"
        if not real_time:
            settings["clock"] = str(folder / "clock")
            (folder / "clock").write_bytes(bytes(16))
            self._time = shared_time(settings["clock"])
            self._time[0] = BEGINNING
        settings |= {"database": database, "log": str(self.log)}
        self.servers = [Server(nursery, **settings) for _ in range(servers)]
        for server in self.servers:
            server.wait_until_ready()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for server in self.servers:
            server.kill()
        assert "Traceback" not in self.log.read_text()

    @property
    def now(self):
        return self._time[0]

    def advance(self, ms):
        """Let time pass, with the servers at work throughout."""
        with self.transaction() as connection:
            connection.execute(text("UPDATE heartbeat SET alive_at = :t"), {"t": self.now + ms})
            self._time[0] += ms

    def sleep_through(self, ms):
        """Let time pass in which no server does anything."""
        self._time[0] += ms

    @contextmanager
    def outage(self, ms):
        for server in self.servers:
            server.kill()
        self.sleep_through(ms)
        yield
        for server in self.servers:
            server.start()
        for server in self.servers:
            server.wait_until_ready()

    @contextmanager
    def full(self):
        """Servers that `can_fill` are full meanwhile."""
        self._time[1] = 1
        yield
        self._time[1] = 0

    @contextmanager
    def transaction(self):
        with self.engine.begin() as connection:
            if self.on_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def sql(self, statement, **values):
        with self.transaction() as connection:
            result = connection.execute(text(statement), values)
            return result.all() if result.returns_rows else None

    def stored(self, code):
        """A match's state, read from the database behind the servers' backs."""
        return json.loads(self.sql("SELECT state FROM matches WHERE id = :id", id=code)[0][0])

    def get(self, path, **parameters):
        return ok(self.servers[-1].http.get(f"/api/v1{path}", params=parameters))

    def guest(self, server=0):
        created = ok(self.servers[server].http.post("/api/v1/players"))
        return Player(self, created["id"], created["token"], server)

    def rated_game(self, plies=0, players=None):
        """A match from the queue, after some moves. Its two players use different servers."""
        one, other = players or (self.guest(0), self.guest(-1))
        one.seek()
        while (code := other.seek()) is None:
            self.advance(1000)
            one.seek()
        return Game(self, code, one, other).play(plies)

    def friend_game(self, plies=0, players=None, **wish):
        host, friend = players or (self.guest(0), self.guest(-1))
        wish = {"game": "nim", "position": "3 5 7", "first": True, **wish}
        code = ok(host.post("/invitations", wish))["id"]
        ok(friend.post(f"/matches/{code}/join"))
        return Game(self, code, host, friend).play(plies)

    def assert_ratings_replay(self):
        assert_ratings_replay(self.sql)


def assert_ratings_replay(sql):
    """Every stored rating follows from the matches' results, replayed from the start."""
    history = sql('SELECT player, number, "match", at, rating FROM ratings')
    entries = {(row.player, row.match): row for row in history}
    rows = sql("SELECT id, first_player, second_player, state FROM matches WHERE rated")
    results = [(row, json.loads(row.state)) for row in rows]
    results = [(row, state["winner"]) for row, state in results if state["status"] == "finished"]
    assert set(entries) == {(player, row.id) for row, _ in results for player in row[1:3]}
    stored = {row.id: row for row in sql("SELECT * FROM players")}
    replayed = dict.fromkeys(stored, (Rating(), 0, None))
    while results:
        row, winner = next(
            (row, winner)
            for row, winner in results
            if all(entries[p, row.id].number == replayed[p][1] + 1 for p in row[1:3])
        )
        results.remove((row, winner))
        before = [replayed[player] for player in row[1:3]]
        for seat, player in enumerate(row[1:3]):
            (rating, games, last), entry = before[seat], entries[player, row.id]
            periods = (entry.at - (last or entry.at)) / (5 * DAY_MS)
            rating = rate(rating, [(before[1 - seat][0], seat == winner)], periods=periods)
            assert abs(entry.rating - rating.value) < 1e-9
            replayed[player] = rating, games + 1, entry.at
    for player, (rating, games, _) in replayed.items():
        row = stored[player]
        assert abs(row.rating - rating.value) + abs(row.deviation - rating.deviation) < 1e-9
        assert row.games == games


class Player:
    def __init__(self, world, id, token, server=0):
        self.world, self.id, self.token, self.server = world, id, token, world.servers[server]
        self.headers = {"Authorization": f"Bearer {token}"}

    def on(self, server):
        """The same player in another tab, which that server serves."""
        return Player(self.world, self.id, self.token, server)

    def request(self, method, path, body=None):
        return self.server.http.request(method, f"/api/v1{path}", json=body, headers=self.headers)

    def post(self, path, body=None):
        return self.request("POST", path, body)

    def seek(self, rated=True):
        return ok(self.post("/seeks", {"rated": rated}))["match"]

    def move(self, game, ply, to, **more):
        return self.post(f"/matches/{game.code}/moves", {"ply": ply, "to": to, **more})

    def do(self, game, deed):
        return self.post(f"/matches/{game.code}/{deed}")

    def watch(self, game, **headers):
        address = f"ws{self.server.address[4:]}/api/v1/matches/{game.code}/live"
        headers |= self.headers
        return connect(address, additional_headers=headers, proxy=None, open_timeout=PATIENCE)


class Game:
    def __init__(self, world, code, *players):
        self.world, self.code = world, code
        by_id = {player.id: player for player in players}
        self.players = self.first, self.second = [by_id.get(id) for id in self.state["players"]]

    @property
    def state(self):
        return self.world.get(f"/matches/{self.code}")

    def step(self, amount=1, **more):
        """Have whoever is to move take from the largest heap: the response."""
        state = self.state
        to = take(state["position"], amount)
        return self.players[state["ply"] % 2].move(self, state["ply"], to, **more)

    def play(self, plies):
        for _ in range(plies):
            ok(self.step())
        return self

    def play_until_one_is_left(self):
        return self.play(sum(map(int, self.state["position"].split())) - 1)


def take(position, amount=1):
    heaps = [int(heap) for heap in position.split()]
    heaps[heaps.index(max(heaps))] -= amount
    return " ".join(map(str, heaps))


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def hear(socket, **wanted):
    """The first state from now on that has these values."""
    while True:
        state = json.loads(socket.recv(PATIENCE))
        if all(state.get(key) == value for key, value in wanted.items()):
            return state


def at_once(*actions):
    barrier = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(lambda action: (barrier.wait(), action())[1], actions))


def eventually(look):
    """What `look` gives once it is true. This waits for another process, never for a clock."""
    give_up = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found
