import sqlite3
from contextlib import closing

import pytest

from lastmatch.arena.errors import ConflictError
from lastmatch.arena.players.names import LABELS, check_new_name
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.languages import LANGUAGES
from tests.arena.world import DAY_MS, Player, at_once, eventually, ok

PASSWORD = "correct hörse"


def register(player, name, password=PASSWORD, **more):
    return player.request("PUT", "/account", {"name": name, "password": password, **more})


def sign_in(world, name, password=PASSWORD):
    return world.servers[0].http.post("/api/v1/session", json={"name": name, "password": password})


def test_a_name_and_password_keep_the_history_and_are_stored_hashed(world):
    game = world.rated_game(plies=2)
    ok(game.second.do(game, "resign"))
    assert ok(register(game.first, "\ufeff  Мария   Õun "))["name"] == "Мария Õun"
    again = ok(sign_in(world, "мария õUN", "correct ho\u0308rse"))
    assert (again["id"], again["rating"], again["guest"]) == (game.first.id, 1662, False)
    stored = str(world.sql("SELECT * FROM players") + world.sql("SELECT * FROM tokens"))
    assert "$argon2id$" in stored
    assert not [
        secret for secret in (PASSWORD, again["token"], game.first.token) if secret in stored
    ]


def test_wrong_passwords_and_guests_cannot_sign_in(world):
    guest = world.get(f"/players/{world.guest().id}")["name"]
    ok(register(world.guest(), "Kertu"))
    for name, password in [("Kertu", "wrong"), ("Nobody", PASSWORD), (guest, ""), ("Hard bot", "")]:
        assert sign_in(world, name, password).status_code == 401


@pytest.mark.parametrize("name", ["a", "x" * 25, "a\0b", "ab\u202e", "\u2800\u2800", "  "])
def test_names_that_are_refused(world, name):
    assert "A name needs" in register(world.guest(), name).json()["error"]


def test_the_sites_own_labels_and_their_look_alikes_are_not_names():
    labels = [label.render(lang) for label in LABELS for lang in LANGUAGES]
    twins = ["Dеlеtеd рlауеr", "DeIeted pIayer", "De1eted_p1ayer", "[deleted player]"]
    twins += ["ᴅᴇʟᴇᴛᴇᴅ ᴘʟᴀʏᴇʀ", "𝐃𝐞𝐥𝐞𝐭𝐞𝐝 ｐlayer", "Ꭰélétéd Ꮲlayer", "Deleted player 2"]
    twins += ["Удаленный игрок", "Yдaлённый игpoк", "Kustutatud mangija", "Hard b0t"]
    for name in [*labels, *map(str.upper, labels), *twins]:
        with pytest.raises(ConflictError, match="the site itself uses"):
            check_new_name(name)
    for name in ["Selected player", "Easy Bob", "Игрок", "Мария Иванова", "Mari ❤️", "김민준", "42"]:
        check_new_name(name)


def test_a_name_has_no_invisible_part():
    for blank in "\u3164\u115f\u1160\uffa0\u2800\u034f\ufe0f\u17b5\U000e0100":
        for name in (blank * 2, f"Mari{blank}"):
            with pytest.raises(NotAllowedError, match="hidden"):
                check_new_name(name)


def test_a_misleading_name_is_refused_but_one_who_has_it_keeps_the_account(world):
    player = world.guest()
    statuses = [register(player, name).status_code for name in ("deleted PLAYER", "\u3164" * 2)]
    assert statuses == [409, 422]
    named = "UPDATE players SET name = 'Free seat', name_key = 'free seat' WHERE id = :id"
    world.sql(named, id=player.id)
    ok(register(player, "Free seat"))
    assert ok(sign_in(world, "Free seat"))["id"] == player.id


def test_a_name_belongs_to_one_player(world):
    one, other = world.guest(0), world.guest(1)
    name = "'; DROP TABLE players;--"
    answers = at_once(lambda: register(one, name), lambda: register(other, name.lower()))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert register(world.guest(), "HARD BOT").status_code == 409
    assert register(world.guest(), "Short", "1234567").status_code == 422


def test_a_new_password_takes_the_old_one_and_signs_other_devices_out(world):
    player = world.guest()
    ok(register(player, "Jaan"))
    # As a page does when the answer was lost.
    ok(register(player, "Jaan"))
    elsewhere = Player(world, player.id, ok(sign_in(world, "Jaan"))["token"])
    assert register(player, "Jaan", "another password").status_code == 403
    ok(register(player, "Jaan", "another password", old_password=PASSWORD))
    assert [p.request("GET", "/account").status_code for p in (player, elsewhere)] == [200, 401]
    ok(player.request("DELETE", "/session"))
    assert player.request("GET", "/account").status_code == 401


def test_a_rating_settles_is_listed_and_lapses_when_idle(world):
    players = world.guest(0), world.guest(1)
    listed = []
    for number in range(14):
        game = world.rated_game(2, players)
        ok(players[number % 2].do(game, "resign"))
        last = world.get(f"/players/{players[0].id}/ratings")["ratings"][-1]
        provisional = world.get(f"/players/{players[0].id}")["provisional"]
        listed.append(players[0].id in [p["id"] for p in world.get("/leaderboard")["players"]])
        assert listed[-1] == (last["deviation"] < 110) == (not provisional)
    assert listed == [False] * 12 + [True] * 2
    assert [p["id"] for p in world.get("/leaderboard")["players"]] == [p.id for p in players]
    world.advance(400 * DAY_MS)
    assert world.get("/leaderboard")["players"] == []
    game = world.rated_game(2, players)
    ok(game.first.do(game, "resign"))
    assert world.get(f"/players/{players[0].id}/ratings")["ratings"][-1]["deviation"] > 110
    world.assert_ratings_replay()


def test_a_rating_settles_after_a_dozen_games_even_if_one_friend_loses_them_all(small_world):
    world = small_world()
    players = winner, friend = world.guest(), world.guest()
    listed = []
    for _ in range(13):
        ok(friend.do(world.rated_game(2, players), "resign"))
        listed.append(winner.id in [p["id"] for p in world.get("/leaderboard")["players"]])
    assert listed == [False] * 12 + [True]
    assert not world.get(f"/players/{friend.id}")["provisional"]


def test_the_export_names_the_opponents_who_still_exist(world):
    me, stays, leaves = (world.guest() for _ in range(3))
    for friend in (stays, leaves):
        world.friend_game(players=(me, friend))
    ok(leaves.request("DELETE", "/account"))
    names = {player.id: world.get(f"/players/{player.id}")["name"] for player in (me, stays)}
    assert ok(me.request("GET", "/account/export"))["names"] == names


def test_a_deleted_name_is_in_no_file_once_a_reader_has_let_go(small_world, tmp_path):
    world = small_world()

    def is_stored(name):
        return any(name in path.read_bytes().lower() for path in tmp_path.glob("games*"))

    first, second = world.guest(), world.guest()
    ok(register(first, "Vanishing"))
    ok(register(second, "Lingering"))
    assert is_stored(b"vanishing")
    ok(first.request("DELETE", "/account"))
    assert not is_stored(b"vanishing")
    with closing(sqlite3.connect(world.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        ok(second.request("DELETE", "/account"))
    eventually(lambda: not is_stored(b"lingering"))


def test_export_and_pages_hold_every_game_once(world):
    player = world.guest()
    codes = {ok(player.post("/bot-matches", {}))["id"] for _ in range(25)}
    first = world.get(f"/players/{player.id}/matches")
    rest = world.get(f"/players/{player.id}/matches", before=first["next"])
    paged = [match["id"] for match in first["matches"] + rest["matches"]]
    export = ok(player.request("GET", "/account/export"))
    assert (sorted(paged), rest["next"]) == (sorted(codes), None)
    assert ([match["id"] for match in export["matches"]], export["version"]) == (paged, 1)


def test_deleting_an_account_resigns_and_leaves_no_name(world):
    game = world.rated_game(plies=2)
    ok(register(game.first, "Leaving Soon"))
    invitation = ok(game.first.post("/invitations", {}))["id"]
    ok(game.first.request("DELETE", "/account"))
    assert (game.state["winner"], world.get(f"/players/{game.second.id}")["games"]) == (
        game.second.id,
        1,
    )
    assert world.get(f"/matches/{invitation}")["status"] == "aborted"
    assert game.first.request("GET", "/account").status_code == 401
    assert game.second.do(game, "rematch").status_code == 409
    assert game.second.request("GET", f"/players/{game.first.id}").status_code == 404
    [row] = world.sql("SELECT * FROM players WHERE id = :id", id=game.first.id)
    assert (row.name, row.name_key, row.password_hash, row.games) == (None, None, None, 0)
    assert world.sql("SELECT * FROM ratings WHERE player = :id", id=game.first.id) == []
    ok(register(world.guest(), "Leaving Soon"))


def test_the_operator_gives_a_new_password_and_disturbs_no_game(world, run_json):
    game, player = world.rated_game(plies=2), world.guest()
    ok(register(player, "Unusta Jänes"))
    before = world.stored(game.code)
    new = run_json("password", "unusta", "JÄNES", "--database", world.database)
    assert new["name"] == "Unusta Jänes"
    assert player.request("GET", "/account").status_code == 401
    assert sign_in(world, new["name"]).status_code == 401
    assert ok(sign_in(world, new["name"], new["password"]))["id"] == player.id
    assert world.stored(game.code) == before


def test_a_guest_can_be_given_a_password_but_a_bot_cannot(world, run):
    guest = world.get(f"/players/{world.guest().id}")
    printed = run("password", guest["name"], "--database", world.database).output
    assert ok(sign_in(world, guest["name"], printed.split()[-1]))["id"] == guest["id"]
    for name in ("Hard bot", "Nobody"):
        refusal = run("password", name, "--database", world.database, code=2).stderr
        assert f"No player is called “{name}”" in refusal


def test_a_mistyped_database_is_not_created_for_a_password(run, tmp_path):
    assert "no database" in run("password", "Jaan", "--database", tmp_path / "a", code=2).stderr
    assert list(tmp_path.iterdir()) == []
