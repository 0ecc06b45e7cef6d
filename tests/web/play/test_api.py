import os
import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import anyio
import pytest

from lastmatch import OutOfBudgetError
from lastmatch.web.guards.headers import MOST_BODY_BYTES
from lastmatch.web.pool import Lane


def test_the_server_listens_on_loopback_and_is_healthy(site, client):
    assert site.startswith("http://127.0.0.1:")
    assert client.get("/healthz").json()["status"] == "ok"


@pytest.mark.parametrize("command", ["solve", "explain"])
def test_the_api_answers_as_the_command_does(client, run_json, command):
    answer = client.get(f"/api/v1/{command}?game=nim&position=3+4+5&misere=true").json()
    assert answer == run_json(command, "nim", "3 4 5", "--misere")


def test_review_and_games_answer_as_the_commands_do(client, run_json):
    positions = ["21", "20", "17", "15"]
    answer = client.post("/api/v1/review", json={"game": "21", "positions": positions}).json()
    assert answer == run_json("review", "21", *positions)
    assert client.get("/api/v1/games").json() == run_json("games")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"game": "nim", "position": "3 x 5"}, "“x” is not a whole number"),
        ({"game": "nim", "position": "2.5"}, "not a whole number"),
        ({"game": "nim", "position": "-3"}, "negative"),
        ({"game": "nim", "position": "9" * 2001}, "at most 2000 digits"),
        ({"game": "take:0"}, "at least 1"),
        ({"game": __file__}, "There is no game called"),
        ({"game": "nim", "misere": "perhaps"}, "misere"),
        ({}, "game"),
    ],
)
def test_bad_input_is_422_with_the_cause(client, query, cause):
    response = client.get("/api/v1/solve", params=query)
    assert (response.status_code, cause in response.json()["error"]) == (422, True)


def test_an_illegal_move_in_a_review_is_422(client):
    response = client.post("/api/v1/review", json={"game": "21", "positions": ["21", "17"]})
    assert (response.status_code, "Move 1" in response.json()["error"]) == (422, True)


@pytest.mark.parametrize(("heaps", "status"), [(200_000, 200), (600_000, 414)])
def test_a_long_address_is_answered_or_refused_in_words(site, heaps, status):
    with closing(HTTPConnection(site.removeprefix("http://"), timeout=60)) as connection:
        connection.request("GET", "/api/v1/solve?game=nim&position=" + "1+" * heaps)
        response = connection.getresponse()
        assert (response.status, "at most" in response.read().decode()) == (status, status != 200)


def test_a_large_body_is_refused(client):
    body = {"game": "nim", "positions": ["1" * MOST_BODY_BYTES]}
    assert client.post("/api/v1/review", json=body).status_code == 413


@pytest.mark.parametrize(
    "path", ["/", "/play", "/static/site/site.css", "/api/v1/solve", "/nowhere"]
)
def test_everything_is_sent_with_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert not any(word in policy for word in ("unsafe", "http", "*"))


def test_openapi_lists_the_public_routes_and_the_stock_docs_are_off(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert "/api/v1/solve" in paths
    assert not [path for path in paths if path.startswith("/ui")]
    assert client.get("/docs").status_code == 404


def test_the_browser_picks_the_language(client):
    assert "Mängi 21" in client.get("/", headers={"Accept-Language": "et-EE,en;q=0.5"}).text


def test_a_port_in_use_is_one_clear_line(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, code=2, env={"XDG_DATA_HOME": str(tmp_path)})
    assert result.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"


def test_jobs_run_elsewhere_and_one_that_overruns_is_stopped():
    assert anyio.run(Lane(1, 1, seconds=120).run, os.getpid) != os.getpid()
    with pytest.raises(OutOfBudgetError, match="too much work"):
        anyio.run(Lane(1, 1, seconds=0.5).run, time.sleep, 600)
