"""Online play in Chromium. The server's clock stands still unless a test turns it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.arena.world import Game, Player, eventually, ok, take
from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE, assert_accessible

NASTY = "<img src=x>'\"&{name}"


@pytest.fixture
def world(small_world):
    return small_world()


@pytest.fixture
def open_page(visit, world):
    def open_page(path, screen=DESKTOP, player=None, **settings):
        address = world.servers[0].address
        if player:
            cookie = {"name": "lastmatch_player", "value": player.token, "domain": "127.0.0.1"}
            rest = {
                "path": "/",
                "expires": -1,
                "httpOnly": True,
                "secure": False,
                "sameSite": "Lax",
            }
            settings["storage_state"] = {"cookies": [cookie | rest], "origins": []}
        return visit(path, screen, address=address, **settings)

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def player_of(world, page):
    [cookie] = page.context.cookies()
    return Player(world, page.locator("#arena").get_attribute("data-me"), cookie["value"])


def code_of(page):
    page.wait_for_url(re.compile("/m/"))
    return page.url.rpartition("/")[2]


def make_move(page, cell="first"):
    """The first cell that can be tapped takes the most."""
    expect(page.locator("#status")).to_contain_text("Your turn.")
    getattr(page.locator("#board button.cell"), cell).click()
    page.locator("#board .confirm .primary").click()


def test_two_browsers_meet_and_finish_a_rated_game_through_a_lost_connection(world, open_page):
    pages = [open_page("/online", PHONE), open_page("/online", DESKTOP, color_scheme="dark")]
    assert_accessible(pages[0])
    for page in pages:
        press(page, "Play rated")
    [code] = set(map(code_of, pages))
    game = Game(world, code, *(player_of(world, page) for page in pages))
    if game.first.id != player_of(world, pages[0]).id:
        pages.reverse()
    first, second = pages
    for page in pages:
        expect(page.locator("#rules")).to_contain_text("Whoever takes the last match wins.")
        expect(page.locator(".clock")).to_have_text(["1:00", "1:00"])
        expect(page.locator("a[href*=analyse]:visible, #review:visible")).to_have_count(0)
    assert_accessible(first)

    second.context.set_offline(True)
    expect(second.get_by_text("The connection is lost. Reconnecting…")).to_be_visible()
    make_move(first, "last")
    expect(first.locator("#moves li")).to_have_count(1)
    expect(second.locator("#moves li")).to_have_count(0)
    second.context.set_offline(False)
    expect(second.locator("#moves li")).to_have_count(1)
    expect(second.locator("#link-lost")).to_be_hidden()

    while (state := game.state)["status"] == "playing":
        make_move(pages[state["ply"] % 2])
        expect(pages[state["ply"] % 2].locator("#moves li")).to_have_count(state["ply"] + 1)
    won = state["players"].index(state["winner"])
    winner, loser = pages[won], pages[1 - won]
    expect(winner.locator("#result")).to_have_text("You won!")
    expect(loser.locator("#result")).to_have_text(
        f"{world.get('/players/' + state['winner'])['name']} won."
    )
    expect(winner.locator("#rating")).to_have_text("Your rating is now 1662 (+162).")
    expect(loser.locator("#rating")).to_have_text("Your rating is now 1338 (−162).")
    played = {"game": state["game"], "positions": state["positions"]}
    mistakes = ok(game.first.post("/review", played))["mistakes"]
    for page in pages:
        expect(page.get_by_role("heading", name="Review")).to_be_visible()
        expect(page.locator(".mistake h3")).to_contain_text(
            [f"Move {m['ply']} ·" for m in mistakes]
        )
    assert len({tuple(page.locator(".mistake h3").all_inner_texts()) for page in pages}) == 1
    assert_accessible(loser)

    press(loser, "Rematch")
    press(winner, "Accept the rematch")
    for page in pages:
        page.wait_for_url(f"**/m/{eventually(lambda: game.state['rematch'])}")


def test_a_full_server_says_so_and_the_search_can_be_cancelled_or_go_on(small_world, visit):
    world = small_world(can_fill=True)
    page = visit("/online", SMALL_PHONE, address=world.servers[0].address)
    with world.full():
        for _ in range(2):
            press(page, "Play rated")
            expect(page.locator("#queue-problem")).to_contain_text("The server is full")
            press(page, "Stop waiting")
            expect(page.locator("#queue-problem")).to_be_empty()
        press(page, "Play rated")
        expect(page.locator("#queue-problem")).to_contain_text("The server is full")
    rival = world.guest()
    rival.seek()
    press(page, "Try again")
    assert code_of(page) == rival.seek()


def test_a_friend_joins_by_code_undoes_a_move_and_is_watched(world, open_page):
    host = open_page("/online")
    host.get_by_label("Who moves first").select_option("true")
    host.locator("select[name=game]").select_option("nim")
    press(host, "Get a link and a code")
    code = code_of(host)
    friend = open_page("/online", PHONE)
    friend.get_by_label("Your friend's code").fill(NASTY)
    press(friend, "Open the game")
    expect(friend.get_by_text("There is no game with this code.")).to_be_visible()
    expect(friend.get_by_label("Your friend's code")).to_have_value(NASTY)
    friend.get_by_label("Your friend's code").fill(host.locator(".code").inner_text())
    press(friend, "Open the game")
    expect(friend.get_by_role("button", name="Join the game")).to_be_visible()
    # Another tab makes this browser a guest after the page has loaded.
    friend.evaluate("fetch('/api/v1/players', { method: 'POST' }).then(() => null)")
    press(friend, "Join the game")
    watcher = open_page(f"/m/{code}", locale="ru")
    make_move(host)
    expect(watcher.locator("#moves li")).to_have_count(1)
    expect(watcher.locator("#board button.cell, #deeds button")).to_have_count(0)
    expect(friend.locator(".clock:visible")).to_have_count(0)
    press(host, "Undo")
    press(friend, "Allow it")
    expect(watcher.locator("#moves li")).to_have_count(0)
    make_move(host, "last")
    make_move(friend)
    expect(host.locator("#moves li")).to_have_count(2)
    host.goto("/online")
    expect(host.locator("#unfinished")).to_contain_text("is still on")
    ok(player_of(world, host).post(f"/matches/{code}/moves", {"ply": 2, "to": "0 5 0"}))
    make_move(friend, "last")
    expect(friend.locator("#moves li")).to_have_count(4)
    host.goto(f"/m/{code}")
    expect(host.locator("#moves li")).to_have_count(4)
    host.close()
    eventually(lambda: world.get(f"/matches/{code}")["claim_ms"][0])
    world.advance(40_000)
    press(friend, "Claim the win")
    expect(friend.locator("#result")).to_have_text("You won!")


def test_a_bot_is_offered_when_nobody_comes(world, open_page):
    page = open_page("/online?seek")
    eventually(lambda: world.sql("SELECT * FROM seeks"))
    expect(page.locator("#bots")).to_be_hidden()
    world.advance(8000)
    press(page, "Hard bot")
    code_of(page)
    expect(page.locator("#terms")).to_have_text("Not rated")
    expect(page.locator("#seats")).to_contain_text("Hard bot")
    assert world.sql("SELECT * FROM seeks") == []
    shown = "import('/static/arena/seats.js').then((m) => [40, 0, 9950, 59001].map(m.formatClock))"
    assert page.evaluate(shown) == ["0:00.1", "0:00.0", "0:10", "1:00"]


def test_a_move_made_while_the_server_is_down_arrives_and_a_beaten_one_does_not(world, open_page):
    game = world.friend_game()
    page = open_page(f"/m/{game.code}", player=game.first)
    expect(page.locator("#status")).to_have_text("Your turn.")
    with world.outage(1000):
        make_move(page)
    expect(page.locator("#moves li")).to_have_count(1)
    game.play(1)
    expect(page.locator("#moves li")).to_have_count(2)

    page.context.set_offline(True)
    make_move(page)
    ok(game.first.move(game, 2, to := take(game.state["position"])))
    page.context.set_offline(False)
    expect(page.locator("#moves li").last).to_contain_text("take 1 from heap 3")
    assert game.state["position"] == to


def test_a_move_made_while_the_socket_connects_arrives(world, open_page):
    game = world.friend_game()
    page = open_page(f"/m/{game.code}", player=game.first)
    expect(page).to_have_title("Your turn. Heaps (Nim) · lastmatch")
    page.locator("#board button.cell").first.click()
    # In one task, so that the new socket cannot have opened, and nothing says the link is lost.
    page.locator("#board .confirm .primary").evaluate(
        "(confirm) => { dispatchEvent(new Event('online')); confirm.click(); }"
    )
    expect(page.locator("#moves li")).to_have_count(1)
    expect(page).to_have_title("Heaps (Nim) · lastmatch")
    assert game.state["position"] == "0 5 7"


def test_a_loss_on_time_in_a_won_position_is_called_that(world, open_page):
    game = world.friend_game(plies=2, seconds=30, position="9")
    world.advance(40_000)
    page = open_page(f"/m/{game.code}", player=game.first)
    expect(page.locator("#review .lead")).to_contain_text("lost on time. On the board, the loser")
    expect(page.locator(".mistake")).to_have_count(2)
    expect(page.get_by_text("The game was lost here")).to_have_count(0)


def test_a_guest_takes_a_name_keeps_the_history_and_deletes_it(world, open_page):
    players = me, rival = world.guest(), world.guest()
    for number in range(21):
        game = world.rated_game(2, players)
        ok(players[number % 2].do(game, "resign"))
        world.advance(1)
    page = open_page("/account", PHONE, player=me)
    assert_accessible(page)
    page.locator("#account [name=name]").fill(NASTY)
    page.locator("#account [name=password]").fill("correct horse")
    press(page, "Save the account")
    expect(page.get_by_text(f"You are {NASTY}.")).to_be_visible()
    page.get_by_role("link", name="Leaderboard").click()
    page.get_by_role("link", name=NASTY).click()
    expect(page.locator(".graph polyline")).to_have_attribute(
        "points", re.compile(r"^(\S+ ){21}\S+$")
    )
    press(page, "Show older games")
    expect(page.locator("#games li")).to_have_count(21)
    expect(page.locator("#games li").first).to_contain_text(
        re.compile("The game of 21|Limit|Heaps")
    )
    assert_accessible(page)
    page.locator("#games a").first.click()
    press(page, "Next move")
    expect(page.locator("#replay")).to_contain_text("Move 2 is marked: take 1")
    expect(page.locator("#reason")).to_have_text(f"{NASTY} resigned.")
    expect(page.locator("main img")).to_have_count(0)

    elsewhere = open_page("/account")
    expect(elsewhere.locator("main form").first).to_contain_text("Forgot your password?")
    elsewhere.locator("#sign-in [name=name]").fill(NASTY.upper())
    elsewhere.locator("#sign-in [name=password]").fill("correct horse")
    press(elsewhere, "Sign in")
    elsewhere.get_by_role("link", name="Account").click()
    with elsewhere.expect_download() as download:
        elsewhere.get_by_role("link", name="Export my games").click()
    assert len(json.loads(Path(download.value.path()).read_bytes())["matches"]) == 21
    elsewhere.on("dialog", lambda dialog: dialog.accept())
    press(elsewhere, "Delete my account")
    expect(elsewhere.get_by_text("You play at once, as a guest.")).to_be_visible()
    page.goto(f"/players/{rival.id}")
    expect(page.locator("#games li").first).to_contain_text("Deleted player")


def test_a_guest_with_only_a_friend_game_is_warned_before_signing_in(world, open_page):
    host = world.guest()
    guest, warnings = open_page("/account", player=host), []
    world.friend_game(players=(host, world.guest()))
    guest.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    guest.locator("#sign-in [name=name]").fill("Someone")
    guest.locator("#sign-in [name=password]").fill("correct horse")
    with guest.expect_event("dialog"):
        press(guest, "Sign in")
    assert ["will be out of reach" in warning for warning in warnings] == [True]


def assert_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def fail_once(page, address):
    page.route(address, lambda route: route.abort(), times=1)


def test_a_tall_game_keeps_all_that_matters_on_a_small_phone(world, open_page):
    game = world.friend_game(position="9 10 11 12 13 14 15 16", seconds=600)
    page = open_page(f"/m/{game.code}", SMALL_PHONE, player=game.first)
    page.locator("#board button.cell").first.tap()
    assert_in_view(page, "#seats", "#status", "#board .confirm .primary", "#deeds")
    page.locator("#board .confirm .primary").tap()
    expect(page.locator("#moves li")).to_have_count(1)
    game.play(1)
    ok(game.second.do(game, "undo"))
    assert_in_view(page, "#seats", "#status", "#offer .primary")
    fail_once(page, "**/decline")
    press(page, "Decline")
    assert_in_view(page, "#seats", "#problem .notice", "#problem button")
    press(page, "Try again")
    eventually(lambda: game.state["declined"] == [False, True])
    ok(game.second.do(game, "resign"))
    assert_in_view(page, "#result", "#deeds")
    expect(page.locator("#board .table-top")).to_be_visible()


def test_an_offer_hides_no_heap(world, open_page):
    game = world.friend_game(plies=2, position="3 5 6 7", seconds=60)
    page = open_page(f"/m/{game.code}", SMALL_PHONE, player=game.first)
    page.locator("#board button.cell").last.wait_for()
    ok(game.second.do(game, "undo"))
    page.locator("#offer .primary").wait_for()
    board, dock = page.locator("#board .table-top"), page.locator("#board .dock")
    bottom = "(node) => node.getBoundingClientRect().bottom"
    eventually(lambda: board.evaluate(bottom) <= dock.bounding_box()["y"] + 1)


def test_the_seats_name_their_sides_and_one_who_waits_is_not_told_to_tap(world, open_page):
    game = world.friend_game(game="sim:5", position="red 1-2 @blue")
    page = open_page(f"/m/{game.code}", SMALL_PHONE, player=game.second)
    expect(page.locator(".seat small")).to_have_text(["You · Red", "Blue"])
    expect(page.locator("#board .graph-note")).to_have_text("Blue to move.", use_inner_text=True)


def test_what_came_of_an_offer_is_reported(world, open_page):
    game = world.friend_game(plies=3)
    other = world.get(f"/players/{game.second.id}")["name"]
    page, watcher = open_page(f"/m/{game.code}", player=game.first), open_page(f"/m/{game.code}")
    press(page, "Undo")
    expect(watcher.locator("#offer")).to_contain_text("asks to undo a move.")
    expect(watcher.locator("#offer button")).to_have_count(0)
    ok(game.second.do(game, "decline"))
    for seen in (page, watcher):
        expect(seen.locator("#offer")).to_have_text(f"{other} declined the undo.")
    ok(game.first.do(game, "undo"))
    ok(game.second.do(game, "allow-undo"))
    expect(watcher.locator("#offer")).to_have_text("A move was undone.")
    ok(game.second.do(game, "resign"))
    press(page, "Rematch")
    expect(page.locator("#offer")).to_contain_text(f"{other} has left, and has not seen")
    with game.second.watch(game):
        expect(page.locator("#offer")).to_contain_text(f"Waiting for {other} to agree.")
        ok(game.second.do(game, "decline"))
        expect(page.locator("#offer")).to_have_text(f"{other} declined the rematch.")


def test_an_old_game_stays_open_and_speaks_of_the_past(world, open_page):
    game = world.rated_game(plies=2)
    ok(game.second.do(game, "resign"))
    ok(game.first.do(game, "rematch"))
    rematch = Game(world, ok(game.second.do(game, "rematch"))["rematch"], *game.players)
    ok(rematch.first.do(rematch, "abort"))
    page = open_page(f"/m/{game.code}", player=game.first)
    expect(page.locator("#rating")).to_have_text("After this game your rating was 1662 (+162).")
    # A new connection brings the same state again, as the page's own asking does every few seconds.
    page.context.set_offline(True)
    expect(page.locator("#link-lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#link-lost")).to_be_hidden()
    press(page, "Next move")
    expect(page.locator("#replay")).to_contain_text("Move 2 is marked")
    assert code_of(page) == game.code


def test_a_player_who_was_signed_out_is_told_and_never_made_a_new_guest(world, open_page):
    player = world.guest()
    account, lobby = open_page("/account", player=player), open_page("/online", player=player)
    ok(player.request("DELETE", "/session"))
    account.locator("#account [name=name]").fill("Kertu")
    account.locator("#account [name=password]").fill("correct horse")
    press(account, "Save the account")
    press(lobby, "Play rated")
    press(lobby, "Get a link and a code")
    for page, times in [(account, 1), (lobby, 2)]:
        expect(page.get_by_text("You have been signed out")).to_have_count(times)
    assert world.sql("SELECT id FROM players WHERE id NOT LIKE 'bot-%'") == [(player.id,)]


def test_leaving_the_queue_and_a_profile_outlive_a_failed_request(world, open_page):
    me, _ = players = world.guest(), world.guest()
    ok(me.do(world.rated_game(2, players), "resign"))
    page = open_page("/online?seek", player=me)
    eventually(lambda: world.sql("SELECT * FROM seeks"))
    page.route("**/seeks", lambda route: route.abort())
    press(page, "Stop waiting")
    expect(page.locator("#seek")).to_be_visible()
    expect(page.locator("#queue-problem button")).to_be_visible()
    page.unroute("**/seeks")
    press(page, "Try again")
    eventually(lambda: not world.sql("SELECT * FROM seeks"))
    fail_once(page, "**/ratings")
    page.goto(f"/players/{me.id}")
    press(page, "Try again")
    expect(page.locator(".graph")).to_be_visible()
    expect(page.locator("#games li")).to_have_count(1)
