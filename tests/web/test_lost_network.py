"""Each kind of page loses the network as it opens, and again in use. Nothing else is lost."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE

QUESTIONS = re.compile(r"/api/|/ui/(?!messages)")


def try_again(page):
    again = page.get_by_role("button", name="Try again", exact=True)
    expect(again).to_be_in_viewport(ratio=0.9)
    page.context.set_offline(False)
    again.tap()
    expect(again).to_have_count(0)


@contextmanager
def cut(page):
    """What is done inside meets no network. Then it is back, and the player tries again."""
    page.context.set_offline(True)
    yield
    try_again(page)


@pytest.fixture
def open_badly(visit):
    """Open a page whose first question to the server fails, and try again."""

    def open_badly(path):
        page = visit("/static/icon.svg", SMALL_PHONE, reduced_motion="reduce")
        page.route(QUESTIONS, lambda route: route.abort(), times=1)
        page.goto(path)
        try_again(page)
        return page

    return open_badly


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.tap()


def take(page, amount):
    page.locator(".table-top").get_by_role("button", name=re.compile(f"^Take {amount}")).tap()
    page.locator(".confirm .primary").tap()


def left(page):
    return page.locator(".heap-name").first


def test_play(open_badly):
    page = open_badly("/play?game=21&level=hard")
    expect(left(page)).to_contain_text("21")
    with cut(page):
        take(page, 2)
    expect(left(page)).to_contain_text("16")
    expect(page.locator("#moves li")).to_have_count(2)
    with cut(page):
        press(page, "Hint")
    expect(page.locator("#advice")).to_be_visible()


def test_analyse(open_badly):
    page = open_badly("/analyse?game=21&position=19")
    expect(left(page)).to_contain_text("19")
    with cut(page):
        take(page, 3)
    expect(left(page)).to_contain_text("16")


def test_lesson(open_badly):
    page = open_badly("/learn/21")
    take(page, 3)
    expect(left(page)).to_contain_text("8")
    with cut(page):
        take(page, 3)
    expect(left(page)).to_contain_text("4")
    take(page, 1)
    press(page, "Find the trick")
    press(page, "Win")
    expect(left(page)).to_contain_text("2")
    with cut(page):
        press(page, "Win")
    expect(page.locator(".strip [aria-current]")).to_have_text("3 ?")


def win_a_question(page):
    page.locator(".table-top button").first.wait_for()
    return lambda: take(page, int(re.search(r"\d+", left(page).inner_text())[0]) % 4)


def test_drill(open_badly):
    page = open_badly("/drill?game=21&kind=move&level=hard&seed=1")
    answer = win_a_question(page)
    with cut(page):
        answer()
    with cut(page):
        press(page, "Next question")
    expect(page.locator(".confirm")).to_be_visible()
    expect(page.locator("#score")).to_contain_text("1 of 1")


def test_sprint(visit):
    page = visit("/drill?game=21&kind=sprint&seed=1", SMALL_PHONE)
    page.clock.install()
    press(page, "Start")
    win_a_question(page)()
    expect(page.locator(".last-answer")).to_have_text("Right!")
    answer = win_a_question(page)
    with cut(page):
        answer()
        page.clock.fast_forward("05:00")
    expect(page.locator("#score")).to_have_text("Right: 2 of 2.")
    expect(page.locator(".confirm")).to_be_visible()
    page.clock.fast_forward("01:00")
    expect(page.locator("#stage")).to_contain_text("You found 2 winning moves.")


def test_worksheets(open_badly):
    page = open_badly("/worksheets")
    expect(page.locator("#preview svg")).to_be_visible()
    with cut(page):
        page.get_by_label("Your own title").fill("Class 5B")
    expect(page.locator("#preview")).to_contain_text("Class 5B")
    with page.expect_download() as download, cut(page):
        page.get_by_role("link", name="Download the sheets").tap()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_invent(open_badly):
    page = open_badly("/invent?rules=heaps+n%0Amove+n+-%3D+1")
    expect(page.locator("#report")).to_contain_text("even")
    page.locator("#rules").fill("heaps n\nmove n -= k if k <= 4")
    with cut(page):
        press(page, "Find the rule")
    expect(page.locator("#report")).to_contain_text("multiple of 5")


def test_heaps(open_badly):
    page = open_badly("/heaps")
    expect(page.locator("#period")).to_contain_text("period 12")
    page.get_by_label("Code, set or name").fill("1,3,4")
    with cut(page):
        press(page, "Show the values")
    expect(page.locator("#period")).to_contain_text("period 7")


def test_draw(visit):
    page = visit("/draw", SMALL_PHONE)
    for _ in range(2):
        page.tap("#add")
    with cut(page):
        for vertex in page.locator(".vertex").all():
            vertex.tap()
    expect(page.locator("#verdict")).to_contain_text("you can win")


def settled(page):
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
    return page


@pytest.mark.parametrize("mode", ["break", "daily", "adversary"])
def test_breaking_a_code(open_badly, mode):
    page = open_badly(f"/mastermind?mode={mode}&pegs=5")
    expect(page.locator("#status")).to_contain_text("Guess 1")
    for rows, colour in enumerate(["red", "green"], 1):
        for _ in range(5):
            press(settled(page), colour)
        if rows == 1:
            press(page, "Submit the guess")
        else:
            with cut(page):
                press(page, "Submit the guess")
        expect(page.locator("#rows li")).to_have_count(rows)
    expect(page.locator("#rows .code").last).to_have_attribute("aria-label", re.compile("^green"))


@pytest.mark.parametrize(
    ("path", "submit"),
    [("/mastermind?mode=hold", "Give this reply"), ("/mastermind/assistant", "Add the row")],
)
def test_giving_replies(open_badly, path, submit):
    page = settled(open_badly(path))
    for colour in ("Black", "White"):
        page.get_by_role("group", name=f"{colour} pegs").get_by_label("1").check()
    with cut(page):
        press(page, submit)
    expect(page.locator("#rows .reply")).to_have_attribute("aria-label", "black: 1, white: 1")
    expect(page.locator("#status")).to_contain_text("208")


@pytest.mark.parametrize(
    ("path", "before", "presses", "after"),
    [
        ("/penney?words=HHH", "THH", ["TTT"], "The computer picks HTT."),
        (
            "/dice?die=1234",
            "No die beats 1 2 3 4",
            ["Take a pip from face 2", "Add a pip to face 3"],
            "2 2 2 4 beats 1 1 4 4",
        ),
        ("/ruin?a=1&b=2&c=3", "3287/9456", ["Work out the odds"], "3287/9456"),
        ("/chinos", "guarantee", ["1"], "The computer calls 1."),
        ("/mahjong?hand=123456789m11p45s", "Deficiency 1", ["6 of bamboo"], "complete"),
    ],
    ids=["penney", "dice", "ruin", "chinos", "mahjong"],
)
def test_chance(open_badly, path, before, presses, after):
    page = open_badly(path)
    expect(page.locator("main")).to_contain_text(before)
    with cut(page):
        for name in presses:
            press(page, name)
    expect(page.locator("main").get_by_text(after).first).to_be_visible()


def test_checkers(open_badly):
    page = open_badly("/checkers?black=1&white=1")
    press(page, "White checker at place 3")
    with cut(page):
        press(page, "Hint")
    expect(page.locator("#note")).to_contain_text("Fewest moves from here: 2.")
    expect(page.locator("#status")).to_contain_text("Moves made: 1.")


def test_lobby_and_match(visit):
    host = visit("/online", SMALL_PHONE)
    host.get_by_label("Who moves first").select_option("true")
    host.locator("select[name=game]").select_option("21")
    with cut(host):
        press(host, "Get a link and a code")
    host.wait_for_url("**/m/*")
    friend = visit(host.url, SMALL_PHONE)
    expect(friend.get_by_role("button", name="Join the game")).to_be_visible()
    with cut(friend):
        press(friend, "Join the game")
    expect(host.locator("#status")).to_contain_text("Your turn.")
    host.context.set_offline(True)
    take(host, 1)
    expect(host.locator("#link-lost")).to_be_in_viewport()
    host.context.set_offline(False)
    expect(left(friend)).to_contain_text("20")
    take(friend, 2)
    expect(left(host)).to_contain_text("18")


def test_the_queue_for_a_rated_game(visit):
    pages = [visit("/online", SMALL_PHONE) for _ in range(2)]
    with cut(pages[0]):
        press(pages[0], "Play rated")
    press(pages[1], "Play rated")
    for page in pages:
        page.wait_for_url("**/m/*")
    assert pages[0].url == pages[1].url
