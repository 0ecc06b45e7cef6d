"""Playing in Chromium, as a child would."""

import re

import pytest
from playwright.sync_api import expect

import lastmatch
from tests.support.browser import PHONE, SCREENS, SMALL_PHONE, assert_accessible


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def take(page, amount):
    page.locator("main .table-top:visible").get_by_role("button", name=f"Take {amount}").click()
    page.locator(".confirm:visible").get_by_role("button", name=f"Take {amount}").click()


def expect_left(page, count):
    expect(page.locator("#board .heap-name")).to_have_text(f"{count} matches left")


@pytest.mark.parametrize("screen", SCREENS)
def test_beat_the_hard_bot_and_be_remembered(visit, screen):
    page = visit("/", screen)
    assert_accessible(page)
    page.get_by_role("link", name="Play 21").click()
    expect_left(page, 21)
    with page.expect_response("**/ui/start"):
        page.get_by_label("Opponent").select_option("hard")
    assert_accessible(page)
    for amount in (1, 3, 3, 3, 3, 3):
        take(page, amount)
    expect(page.locator("#result")).to_have_text("You won!")
    expect(page.locator("#review")).to_contain_text("You never threw a win away")
    assert_accessible(page)
    page.goto("/")
    expect(page.locator(".beaten")).to_have_text(["✓Hard"])


@pytest.mark.parametrize("screen", SCREENS)
def test_lose_read_the_review_and_try_again(visit, screen):
    page = visit("/play?game=21&position=9&level=hard", screen, color_scheme="dark")
    for amount in (2, 1):
        take(page, amount)
    expect(page.locator("#result")).to_have_text("The bot won.")
    review = page.locator("#review")
    expect(review).to_contain_text("You lost the game at move 1.")
    expect(review).to_contain_text("Better: take 1. 8 is a multiple of 4")
    assert_accessible(page)
    button(page, "Try again from here").click()
    expect(review).to_contain_text("9 matches left")
    expect(review).not_to_contain_text("Better")
    take(page, 3)
    expect(review).to_contain_text("Not that one.")
    assert_accessible(page)
    take(page, 1)
    button(page, "Play on from here").click()
    expect_left(page, 7)


def test_lose_review_retry_and_win_by_keyboard_alone(visit):
    page = visit("/play?game=21&position=6&level=hard", reduced_motion="reduce")
    focused = page.locator(":focus")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector):
        expect(page.locator(selector).first).to_be_visible()
        for _ in range(25):
            if page.locator(selector).and_(focused).count():
                return
            press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("button.cell")
    press("Space", "Tab", "Enter")
    expect(page.locator("#announcer")).to_contain_text(
        "The bot's move: take 1. Position: 4. Your turn."
    )
    expect(focused).to_have_accessible_name("Take 1")
    press("Enter", "Tab", "Enter")
    expect(focused).to_have_text("The bot won.")
    tab_to(".mistake button")
    press("Enter")
    expect(focused).to_have_accessible_name("Take 1")
    press("ArrowLeft", "Space", "Tab", "Enter")
    expect(focused).to_have_text("Play on from here")
    press("Enter")
    expect(focused).to_have_accessible_name("Take 1")
    press("ArrowLeft", "ArrowLeft", "Space", "Tab", "Enter")
    expect(focused).to_have_text("You won!")


def test_preview_hint_reload_and_undo(visit):
    page = visit("/play?game=21&level=hard", PHONE)
    page.locator("[data-cell='1:19']").tap()
    expect(page.locator(".marked")).to_have_text(["19", "20", "21"])
    button(page, "Hint").tap()
    expect(page.locator(".marked")).to_have_text(["21"])
    page.locator(".confirm button").tap()
    expect_left(page, 19)
    page.reload()
    expect_left(page, 19)
    button(page, "Undo").tap()
    expect_left(page, 21)


def test_two_friends_count_aloud_and_the_last_number_loses(visit):
    page = visit("/play?game=count:5:3&level=friend", PHONE)
    expect(page.locator("#rules")).to_contain_text("Whoever says 5 wins.")
    page.get_by_label("misère").check()
    expect(page.locator("#rules")).to_contain_text("Whoever says 5 loses.")
    assert_accessible(page)
    for number, player in [(3, 1), (5, 2)]:
        expect(page.locator("#status")).to_contain_text(f"Player {player} to move.")
        page.locator(f"button[data-cell='{number}']").tap()
        page.locator(".confirm button").tap()
    expect(page.locator("#result")).to_have_text("Player 1 won!")


def test_a_heap_too_large_to_draw_takes_a_typed_move(visit):
    page = visit(f"/play?game=nim&position={10**30}+7&level=friend", PHONE)
    page.get_by_label("Type how many").fill(f"{10**30 - 7} from 1")
    page.keyboard.press("Enter")
    page.locator(".confirm .primary").click()
    expect(page.locator(".heap-name")).to_have_text(["Heap 1: 7", "Heap 2: 7"])
    assert_accessible(page)


def test_a_lost_connection_loses_nothing(visit):
    page = visit("/play?game=21&level=hard")
    expect_left(page, 21)
    page.context.set_offline(True)
    take(page, 1)
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect_left(page, 19)


@pytest.mark.parametrize(
    ("path", "part"),
    [("/play", "js"), ("/play", "css"), ("/analyse", "js"), ("/drill?game=21&kind=move", "js")],
)
def test_a_board_that_failed_to_load_is_tried_again(visit, path, part):
    page = visit("/learn")
    page.route(f"**/heaps.{part}", lambda route: route.abort(), times=1)
    page.goto(path)
    failure = page.get_by_role("alert").filter(has_text="The board did not load.")
    expect(failure).to_be_visible()
    button(page, "Try again").click()
    expect(page.locator(".matches")).to_have_css("display", "grid")
    expect(failure).to_have_count(0)


def test_a_game_that_cannot_start_shows_a_way_on_and_no_dead_board(visit):
    page = visit("/play?game=nimm")
    expect(page.get_by_role("link", name="Choose another game")).to_be_visible()
    expect(page.locator("#problem")).to_have_text(
        "There is no game called “nimm”. Did you mean nim?"
    )
    expect(button(page, "Hint")).to_be_hidden()


def test_the_mistake_that_lost_the_game_is_in_sight_on_a_phone(visit):
    page = visit("/play?game=21&position=13&level=friend", PHONE)
    for left, amount in [(13, 2), (11, 1), (10, 1), (9, 2), (7, 3), (4, 1), (3, 3)]:
        expect_left(page, left)
        take(page, amount)
    expect(page.locator(".mistake:visible h3")).to_have_text(["Move 4 · Player 2"])
    expect(page.locator(".decisive h3")).to_be_in_viewport()
    page.get_by_text("Earlier mistakes: 3").click()
    assert_accessible(page)
    button(page, "Try again from here").first.click()
    expect(page.locator("#review")).to_contain_text("13 matches left")
    button(page, "Back to the review").click()
    expect(page.locator(".mistake:visible")).to_have_count(4)


def test_the_trick_leads_to_a_game_that_counts(visit):
    page = visit("/", PHONE)
    page.get_by_role("link", name="Show me the trick").click()
    expect(page.locator("#steps")).to_contain_text("always leave a multiple of 4")
    page.locator("#why").get_by_role("link", name="Try it against the bot").click()
    expect_left(page, 21)
    assert page.evaluate("history.state.game.aided") is False
    page.goto("/")
    page.locator(".hero .match").first.tap()
    expect_left(page, 21)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_analysis_board(visit, screen):
    page = visit("/analyse", screen)
    expect(page.locator(".strip .loss")).to_have_text([f"{n} lose" for n in (4, 8, 12, 16, 20)])
    assert_accessible(page)
    page.get_by_role("combobox").select_option("nim")
    expect(page.get_by_label("Position")).to_have_value("3 5 7")
    page.get_by_label("Position").fill("3,4,5")
    page.keyboard.press("Enter")
    expect(page.locator("#options .win")).to_have_text(["Take 2 from heap 1 → 1 4 5✓ win"])
    expect(page.locator("#options .loss")).to_have_count(11)
    assert_accessible(page)
    page.locator("#options .win").click()
    button(page, "Copy link").click()
    shared = visit(page.locator("#shared input").input_value(), screen)
    expect(shared.get_by_label("Position")).to_have_value("1 4 5")
    expect(shared.locator("#steps")).to_contain_text("you lose against best play")


@pytest.mark.parametrize(("game", "offered"), [("nim", True), ("sim:5", False), ("chomp", False)])
def test_the_misere_switch_is_offered_where_it_changes_the_game(visit, game, offered):
    page = visit(f"/play?game={game}")
    expect(page.locator("#status")).to_contain_text("Your turn.")
    assert page.get_by_label("misère").is_visible() == offered


def test_what_was_typed_stays_text(visit):
    page = visit("/analyse?game=nim&position=<b>3</b>")
    expect(page.locator("#problem")).to_have_text("“<b>3</b>” is not a whole number.")
    expect(page.get_by_label("Position")).to_have_value("<b>3</b>")


def test_the_page_speaks_the_browsers_language(visit):
    page = visit("/play", PHONE, locale="ru-RU")
    expect(page.locator(".heap-name")).to_have_text("Осталась 21 спичка")
    page.get_by_role("link", name="Eesti").click()
    expect(page.locator(".heap-name")).to_have_text("Järel on 21 tikku")


def test_the_game_outlives_the_skip_link_and_a_change_of_language(visit):
    page = visit("/play?game=21&level=friend")
    take(page, 2)
    expect_left(page, 19)
    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.get_by_role("link", name="Eesti").click()
    expect(page.locator("#moves")).to_have_text("1. mängija: võta 2.")


def test_no_move_is_taken_on_a_board_that_is_out_of_date(visit):
    page = visit("/play?game=21&level=friend")
    take(page, 1)
    expect_left(page, 20)
    page.locator("[data-cell='1:18']").click()
    page.context.set_offline(True)
    button(page, "Undo").click()
    expect(page.locator(".confirm button")).to_be_disabled()


def test_a_double_click_makes_one_move(visit):
    page = visit("/analyse?game=21")
    page.locator("#options .win").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#options .win")).to_have_count(0)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.url.endswith("position=20")


def win(page):
    """Win with the solver's moves, without pressing Hint."""
    while True:
        expect(
            page.locator("#result:visible, #status:has-text('Your turn.'):visible")
        ).to_be_visible()
        if page.locator("#result").is_visible():
            return
        kept = page.evaluate("history.state.game")
        position = [kept["start"], *(move["to"] for move in kept["moves"])][-1]
        move = lastmatch.solve(kept["ref"]["game"], position).winning_moves[0]
        take(page, move.text.removeprefix("take "))
        page.wait_for_function("(n) => history.state.game.moves.length > n", arg=len(kept["moves"]))
        expect(page.locator("#moves li").nth(len(kept["moves"]))).to_be_attached()


@pytest.mark.parametrize("start", ["game=21", "game=limit&seed=3"])
def test_lose_learn_the_trick_and_beat_the_same_bot_for_a_mark(visit, start):
    page = visit("/healthz", SMALL_PHONE)
    page.add_init_script("const later = setTimeout; window.setTimeout = (action) => later(action);")
    page.goto(f"/play?{start}&level=hard")
    expect(page.locator("#status")).to_contain_text("Your turn.")
    lost = page.evaluate("history.state.game")
    while not page.locator("#result").is_visible():
        count = page.locator("#moves li").count()
        take(page, 1)
        expect(page.locator("#moves li")).to_have_count(count + 2)
    expect(page.locator("#result")).to_have_text("The bot won.")
    page.get_by_role("link", name="Show me the trick").tap()
    page.get_by_role("link", name="Try it against the bot").tap()
    expect(page.get_by_label("Opponent")).to_have_value("hard")
    win(page)
    won = page.evaluate("history.state.game")
    assert (won["ref"], won["start"]) == (lost["ref"], lost["start"])
    page.goto("/")
    assert page.evaluate("Object.values(JSON.parse(localStorage['lastmatch.beaten']).value)") == [
        ["hard"]
    ]


def test_the_settings_always_show_the_game_that_is_played(visit):
    page = visit("/play?game=21&level=friend", SMALL_PHONE)
    misere = page.get_by_label("misère")
    take(page, 2)
    expect_left(page, 19)
    misere.click()
    expect(button(page, "Start a new game with that change")).to_be_in_viewport(ratio=1)
    expect(misere).not_to_be_checked()
    assert_accessible(page)

    with page.expect_request("**/ui/bot-move") as asked:
        page.get_by_label("Opponent").select_option("hard")
    assert asked.value.post_data_json["level"] == "hard"
    expect(page.locator("#moves li")).to_have_text(["Player 1: take 2.", "Bot: take 3."])

    misere.click()
    page.context.set_offline(True)
    button(page, "Start a new game with that change").tap()
    expect(button(page, "Try again")).to_be_in_viewport(ratio=1)
    expect(misere).not_to_be_checked()
    expect_left(page, 16)
    page.context.set_offline(False)
    button(page, "Try again").tap()
    expect(page.locator("#rules")).to_contain_text("last match loses")
    expect(misere).to_be_checked()
    expect(page.get_by_label("Opponent")).to_have_value("hard")
    page.get_by_label("The bot moves first").check()
    expect(page).to_have_url(re.compile(r"\?game=21&level=hard&misere=true&second=true$"))
    misere.uncheck()
    expect(page).to_have_url(re.compile(r"\?game=21&level=hard&second=true$"))


def test_moves_keep_their_authors_and_a_win_is_told_why_it_earns_no_mark(visit):
    page = visit("/healthz", SMALL_PHONE)
    page.add_init_script("const later = setTimeout; window.setTimeout = (action) => later(action);")
    page.goto("/play?game=take:3&position=9&level=hard")
    moves, opponent = page.locator("#moves li"), page.get_by_label("Opponent")
    take(page, 3)
    expect_left(page, 4)
    opponent.select_option("friend")
    expect(page.locator("#status")).to_contain_text("Player 1 to move.")
    take(page, 1)
    expect_left(page, 3)
    opponent.select_option("hard")
    expect(moves).to_have_text(
        ["You: take 3.", "Bot: take 2.", "Player 1: take 1.", "Bot: take 3."]
    )
    expect(page.locator(".decisive h3")).to_have_text("Move 1 · You")

    page.goto("/play?game=21&level=easy")
    take(page, 1)
    expect(moves).to_have_count(2)
    opponent.select_option("hard")
    expect(page.locator("#status")).to_contain_text("The opponent has changed.")
    win(page)
    expect(page.locator("#reward")).to_contain_text("The opponent changed during this game")

    page.goto("/play?game=take:30&level=hard")
    take(page, 21)
    expect(page.locator("#reward")).to_contain_text("won in one move earns no ✓")
    assert page.evaluate("localStorage['lastmatch.beaten']") is None


def test_a_large_bar_opens_on_its_poisoned_corner(visit):
    page = visit("/play?game=chomp&position=8x12", SMALL_PHONE)
    expect(page.locator("#status")).to_contain_text("Your turn.")
    page.wait_for_function("""() => {
        const corner = document.querySelector("[data-colour=poison]");
        const { x, bottom } = corner.getBoundingClientRect();
        return corner.contains(document.elementFromPoint(x + 3, bottom - 6));
    }""")


def test_each_failed_request_of_a_game_and_its_review_can_be_tried_again(visit):
    page = visit("/play?game=nim&position=0+0+1+3&level=hard", SMALL_PHONE)

    def failing(path, action):
        page.route(f"**/ui/{path}", lambda route: route.abort(), times=1)
        action()
        expect(button(page, "Try again")).to_be_in_viewport(ratio=1)
        button(page, "Try again").tap()

    failing("hint", button(page, "Hint").tap)
    expect(page.locator("#advice")).to_contain_text("take 2 from heap 4")
    page.locator("[data-cell='4:1']").tap()
    page.route("**/ui/review", lambda route: route.abort(), times=1)
    failing("bot-move", page.locator(".confirm .primary").tap)
    expect(page.locator("#result")).to_have_text("The bot won.")
    expect(button(page, "Try again")).to_be_in_viewport(ratio=1)
    button(page, "Try again").tap()
    failing("view", button(page, "Try again from here").tap)
    page.locator("#review [data-cell='4:2']").tap()
    failing("attempt", page.locator("#review .confirm .primary").tap)
    expect(button(page, "Play on from here")).to_be_in_viewport(ratio=1)
    button(page, "Play on from here").tap()
    expect(page.locator("#status")).to_contain_text("Your turn.")
    for part in ("#status", "#board .table-top", "#hint"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_draw_thrown_away_is_reviewed_and_tried_again(visit):
    page = visit("/play?game=sim:5&level=friend", SMALL_PHONE)
    for count, line in enumerate(["45", "15", "35", "13", "34"]):
        expect(page.locator("#moves li")).to_have_count(count)
        for point in line:
            page.locator(f"#board button[data-cell='{point}']").tap()
        page.locator(".confirm .primary").tap()
    expect(page.locator(".decisive")).to_contain_text("There was a draw, but the move was")
    page.locator(".decisive button").tap()
    expect(page.locator("#review h2")).to_have_text("Find a move that keeps the draw")


def test_the_review_blames_no_move_of_the_winner_for_a_resignation(client):
    game = {"ref": {"game": "21"}, "positions": ["21", "19"], "you": 1}
    forfeit = {"player": 2, "how": "resigned"}
    review = client.post("/ui/review", json={**game, "forfeit": forfeit}).json()
    assert (review["loser"], review["lost_at"]) == (2, None)
    assert client.post("/ui/review", json={**game, "forfeit": {"player": 3}}).status_code == 422


def test_the_analysis_board_keeps_a_typed_position_and_links_to_it(visit):
    page = visit("/analyse", SMALL_PHONE)
    position, game = page.get_by_label("Position"), page.get_by_role("combobox")
    expect(position).to_have_value("21")
    position.fill("3 4 5")
    page.route("**/ui/analysis", lambda route: route.abort(), times=1)
    game.select_option("nim")
    button(page, "Try again").tap()
    expect(page.locator("#options .win")).to_contain_text("1 4 5")
    expect(position).to_have_value("3 4 5")
    position.fill("1 2")
    button(page, "Copy link").tap()
    expect(page.locator("#shared input")).to_have_value(re.compile(r"game=nim&position=1\+2$"))
    expect(page.locator("#options li")).to_have_count(3)
    game.select_option("domino")
    expect(page.locator(".patterns")).to_be_visible()
    expect(page.locator("#problem")).to_have_text("")
    assert not re.search(r"@|1/1", page.locator("#answer").inner_text())


def test_a_pin_that_wins_only_with_its_neighbour_is_not_marked_as_a_loss(visit):
    page = visit("/analyse?game=kayles&position=4", SMALL_PHONE)
    expect(page.locator("#board [data-outcome=loss]")).to_have_text(["1", "4"])
    expect(page.locator("#board .confirm")).to_be_in_viewport(ratio=1)


def test_a_game_kept_in_version_1_goes_on(visit):
    page = visit("/play?game=wythoff")
    expect(page.locator("#status")).to_contain_text("Your turn.")
    moves = [
        {"to": "9 6", "text": "take 1 from heap 2"},
        {"to": "8 6", "text": "take 1 from heap 1"},
    ]
    ref = {"game": "wythoff", "misere": True}
    game = {"ref": ref, "level": "hard", "you": 1, "seed": "0.5", "start": "9 7", "moves": moves}
    kept = {"version": 1, "game": {**game, "lang": "en", "aided": False}}
    page.evaluate("(kept) => history.replaceState(kept, '')", kept)
    page.reload()
    expect(page.locator(".piece")).to_have_attribute("data-cell", "8,6")
    expect(page.get_by_label("Opponent")).to_have_value("hard")
    expect(page.get_by_label("misère")).to_be_checked()
