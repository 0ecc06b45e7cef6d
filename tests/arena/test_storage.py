"""Opening, migrating, backing up and losing a database; starting and stopping a server."""

import json
import re
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from socket import create_connection

import alembic.command
import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, inspect, text
from websockets.exceptions import ConnectionClosed

import lastmatch
from lastmatch.arena.serving.chores import TICK_SECONDS
from lastmatch.arena.storage import scrubbing, upgrade
from lastmatch.arena.storage.location import locate, make_engine
from lastmatch.arena.storage.schema import metadata
from tests.arena.world import DAY_MS, Game, Player, World, at_once, hear, ok
from tests.classroom.school import new_class
from tests.classroom.stored import assert_class_goes_on
from tests.support.browser import serving

FIXTURES = Path(__file__).parent / "databases"


def tables_of(connection):
    """The tables as an earlier release had them."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def test_servers_that_start_together_migrate_once_to_the_declared_schema(new_database):
    url = locate(new_database())
    at_once(*[partial(upgrade.prepare, url)] * 4)
    with make_engine(url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.scalar(text("SELECT count(*) FROM heartbeat")) == 1


def test_a_migration_that_fails_leaves_nothing(new_database, monkeypatch):
    url = locate(new_database())
    monkeypatch.setattr("alembic.op.bulk_insert", lambda *rows: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upgrade.prepare(url)
    assert inspect(make_engine(url)).get_table_names() == []


def test_a_database_from_a_newer_release_is_refused_untouched(new_database, run):
    database = new_database()
    engine = make_engine(locate(database))
    upgrade.prepare(locate(database))
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    def contents():
        if engine.name == "sqlite":
            return Path(engine.url.database).read_bytes()
        with engine.connect() as connection:
            tables = inspect(connection).get_table_names()
            return [connection.execute(text(f"SELECT xmin, * FROM {t}")).all() for t in tables]

    before = contents()
    [line] = run("serve", "--port", 0, "--database", database, code=2).output.splitlines()
    assert "newer release (schema 9999)" in line
    assert contents() == before


def test_a_file_that_cannot_be_opened_gives_one_line_and_is_kept(run, tmp_path):
    essay, foreign = tmp_path / "essay.txt", tmp_path / "foreign.db"
    essay.write_text("Not a database. " * 100)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = essay.read_bytes(), foreign.read_bytes()
    for database, cause in [
        (essay, "file is not a database"),
        (foreign, "another program's tables"),
        (tmp_path, "unable to open"),
        (essay / "games.db", "Cannot open the database"),
        ("sqlite://", "Give the database as"),
        ("mysql://user:hunter2@/games", "Give the database as"),
        ("postgresql:/user:hunter2@/games", "Give the database as"),
    ]:
        [line] = run("serve", "--port", 0, "--database", database, code=2).output.splitlines()
        assert (cause in line, "hunter2" in line) == (True, False), line
    assert (essay.read_bytes(), foreign.read_bytes()) == before


def test_a_missing_postgres_database_gives_one_line_without_the_password(run, cluster):
    database = cluster.url("missing").replace("@", ":hunter2@")
    result = run("serve", "--port", 0, code=2, env={"LASTMATCH_DATABASE": database})
    [line] = result.output.splitlines()
    assert ("does not exist" in line, "hunter2" in line) == (True, False)


def test_a_proxy_must_be_an_address(run):
    assert "not an IP address" in run("serve", "--trusted-proxy", "*", code=2).output


def test_the_default_database_is_private_in_the_data_folder_and_flushes(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    upgrade.prepare(locate(None))
    assert (tmp_path / "lastmatch" / "lastmatch.sqlite3").stat().st_mode & 0o777 == 0o600
    with make_engine(locate(None)).connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.scalar(text(f"PRAGMA {name}")) for name in pragmas] == ["wal", 2, 1]


@pytest.mark.parametrize("revision", upgrade.REVISIONS)
def test_the_database_of_each_release_still_opens(revision, small_world, tmp_path):
    expected = json.loads((FIXTURES / f"{revision}.json").read_text("utf-8"))
    world = small_world(shutil.copy(FIXTURES / f"{revision}.sqlite3", tmp_path))
    session = ok(world.servers[0].http.post("/api/v1/session", json=expected["account"]))
    assert session.items() >= expected["player"].items()
    for match in expected["matches"]:
        assert world.get(f"/matches/{match['id']}").items() >= match.items()
    world.assert_ratings_replay()
    seated = [Player(world, id, token) for id, token in expected["tokens"].items()]
    assert ok(Game(world, expected["live"], *seated).step())["ply"] == 4
    if revision >= "0003":
        assert_class_goes_on(world, expected["class"])


def test_the_first_releases_rows_migrate_whole(new_database, monkeypatch, tmp_path):
    url, migrate = locate(new_database()), alembic.command.upgrade
    with monkeypatch.context() as first_release:
        first_release.setattr(alembic.command, "upgrade", lambda config, _: migrate(config, "0001"))
        upgrade.prepare(url)
    sample = locate(shutil.copy(FIXTURES / "0001.sqlite3", tmp_path))
    with make_engine(sample).connect() as old:
        tables = {table.name: table for table in tables_of(old)}
        rows = {t: list(map(dict, old.execute(t.select()).mappings())) for t in tables.values()}
    players, matches = tables["players"], tables["matches"]
    veteran = next(row for row in rows[players] if row["games"])
    veteran["games"] = 13
    twins = rows[matches][0]
    state = json.loads(twins["state"])
    twins.update(game="grim", state=json.dumps(state | {"positions": ["a-b b-а", "a-b"]}))
    with make_engine(url).begin() as connection:
        for table, stored in rows.items():
            connection.execute(table.delete())
            connection.execute(table.insert(), stored)
    upgrade.prepare(url)
    veteran["settled_until"] = veteran["rated_at"] + 30 * DAY_MS
    twins["state"] = json.dumps(state | {"positions": ["a-b b-а_2", "a-b"]})
    assert lastmatch.review("grim", ["a-b b-а_2", "a-b"]).loser == 1
    with make_engine(url).connect() as connection:
        for table, stored in rows.items():
            assert set(connection.execute(table.select())) == {tuple(r.values()) for r in stored}


@pytest.mark.parametrize("revision", ["0002", pytest.param("0003", marks=pytest.mark.slow)])
def test_an_earlier_database_keeps_every_row_and_takes_a_class(
    revision, nursery, new_database, monkeypatch, tmp_path
):
    database, migrate = new_database(), alembic.command.upgrade
    with monkeypatch.context() as release:
        release.setattr(alembic.command, "upgrade", lambda config, _: migrate(config, revision))
        upgrade.prepare(locate(database))
    with make_engine(
        locate(shutil.copy(FIXTURES / f"{revision}.sqlite3", tmp_path))
    ).connect() as old:
        rows = {table: old.execute(table.select()).all() for table in tables_of(old)}
    assert all(rows.values())
    engine = make_engine(locate(database))
    with engine.begin() as connection:
        for table, stored in rows.items():
            connection.execute(table.delete())
            connection.execute(table.insert(), [row._asdict() for row in stored])
    upgrade.prepare(locate(database))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for table, stored in rows.items():
            assert set(connection.execute(table.select())) == set(stored)
    expected = json.loads((FIXTURES / f"{revision}.json").read_text("utf-8"))
    with World(nursery, database, tmp_path, servers=1) as world:
        teacher = new_class(world)
        assert teacher.admit("Anna").state()["room"]["me"]["name"] == "Anna"
        ok(teacher.request("DELETE", ""))
        session = ok(world.servers[0].http.post("/api/v1/session", json=expected["account"]))
        assert session.items() >= expected["player"].items()
        world.assert_ratings_replay()


def test_scrubbing_wipes_the_copies_that_moving_rows_leave(tmp_path):
    url, rng = locate(str(tmp_path / "games")), Random(1)
    upgrade.prepare(url)
    ids = [f"{rng.getrandbits(48):012x}" for _ in range(3000)]
    names = {id: f"name{rng.getrandbits(60):015x}" for id in ids}
    named = "UPDATE players SET name = ?1, name_key = ?1, password_hash = ?2 WHERE id = ?3"
    with closing(make_engine(url).raw_connection()) as raw:
        database = raw.driver_connection
        database.execute("BEGIN")
        added = "INSERT INTO players VALUES (?1, ?1, ?1, NULL, 1500, 350, 0.06, 0, NULL, 0, NULL)"
        database.executemany(added, zip(ids))
        database.executemany(named, [(names[id], "x" * 97, id) for id in rng.sample(ids, len(ids))])
        database.executemany(named, [(None, None, id) for id in ids[::2]])
        database.commit()

        def readable():
            stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
            return {name.decode() for name in re.findall(rb"name[0-9a-f]{15}", stored)}

        kept = {names[id] for id in ids[1::2]}
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert readable() > kept
        assert scrubbing.advance(database, scrubbing.STEPS) == ()
        assert readable() == kept
        assert database.execute("PRAGMA foreign_keys").fetchall() == [(1,)]


def test_a_server_that_can_read_but_not_write_is_not_healthy(nursery, new_database, tmp_path):
    with World(nursery, new_database(), tmp_path, servers=1) as world:
        http = world.servers[0].http
        world.sql(
            "CREATE TRIGGER jam BEFORE UPDATE ON heartbeat BEGIN SELECT RAISE(FAIL, 'full'); END"
            if world.on_sqlite
            else "ALTER TABLE heartbeat ADD CONSTRAINT jam CHECK (false) NOT VALID"
        )
        assert world.get("/leaderboard") == {"players": []}
        sick = http.get("/healthz")
        assert (sick.status_code, sick.headers["retry-after"]) == (503, "5")
        world.sql(
            "DROP TRIGGER jam" if world.on_sqlite else "ALTER TABLE heartbeat DROP CONSTRAINT jam"
        )
        assert http.get("/healthz").status_code == 200


def test_a_backup_taken_during_play_can_be_served(small_world, nursery, run, tmp_path):
    world = small_world()
    game = world.rated_game(plies=3)
    (folder := tmp_path / "restored").mkdir()
    backup = folder / "backup.sqlite3"
    run("backup", backup, "--database", world.database)
    assert "File exists" in run("backup", backup, "--database", world.database, code=2).output
    assert "no database" in run("backup", folder / "b", "--database", folder / "a", code=2).output
    with World(nursery, str(backup), folder, servers=1) as restored:
        assert restored.get(f"/matches/{game.code}")["positions"] == game.state["positions"]


def test_a_clean_shutdown_tells_the_sockets_and_leaves_one_file(small_world, tmp_path):
    world = small_world()
    game = world.rated_game(plies=2)
    with game.first.watch(game) as socket:
        hear(socket)
        world.servers[0].kill(signal.SIGTERM)
        with pytest.raises(ConnectionClosed, match="1012"):
            hear(socket)
    assert [path.name for path in tmp_path.glob("games*")] == ["games.sqlite3"]
    assert json.loads(world.log.read_text().splitlines()[-1])["event"] == "stopped"


def test_a_slow_shutdown_makes_nobody_lose_on_time(small_world):
    world = small_world()
    server, game = world.servers[0], world.rated_game(plies=2)
    with create_connection(("127.0.0.1", server.settings["port"])) as slow:
        slow.sendall(b"POST /api/v1/review HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")
        with game.first.watch(game) as socket:
            hear(socket)
            server.process.send_signal(signal.SIGTERM)
            with pytest.raises(ConnectionClosed):
                hear(socket)
        # A chore that was under way at the signal may finish first.
        time.sleep(5 * TICK_SECONDS)
        world.advance(120_000)
        time.sleep(5 * TICK_SECONDS)
    server.kill(signal.SIGTERM)
    assert world.stored(game.code)["status"] == "playing"


def test_servers_outlive_a_restart_of_postgres(nursery, cluster, tmp_path):
    with World(nursery, cluster.new_database(), tmp_path) as world:
        game, doomed = world.friend_game(), world.rated_game(plies=2)
        with game.second.on(1).watch(game) as socket:
            hear(socket)
            cluster.stop()
            try:
                assert world.servers[0].http.get("/healthz").status_code == 503
                assert game.first.move(game, 0, "3 5 6").status_code == 503
                world.sleep_through(120_000)
            finally:
                cluster.start()
            ok(game.first.on(0).move(game, 0, "3 5 6"))
            assert hear(socket, ply=1)["position"] == "3 5 6"
        assert doomed.state["reason"] == "outage"


def test_a_listener_that_reconnects_looks_at_what_it_missed(nursery, cluster, tmp_path):
    with World(nursery, cluster.new_database(), tmp_path) as world:
        game = world.friend_game()
        with game.second.on(1).watch(game) as socket:
            game.play(1)
            hear(socket, ply=1)
            world.sql("UPDATE matches SET version = 99")
            listeners = (
                "pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
            )
            assert world.sql(f"SELECT pg_terminate_backend(pid) FROM {listeners}")
            assert hear(socket)["version"] == 99


def test_serve_with_workers_on_postgres(cluster, tmp_path):
    with (
        serving(tmp_path, "--database", cluster.new_database(), "--workers", "2") as address,
        httpx.Client(base_url=f"{address}/api/v1", timeout=120, trust_env=False) as client,
    ):
        client.headers["Connection"] = "close"
        guest = ok(client.post("/players"))
        assert {ok(client.get("/account"))["id"] for _ in range(10)} == {guest["id"]}
