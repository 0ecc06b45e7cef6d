from datetime import date

import pytest
from playwright.sync_api import expect

from lastmatch.mastermind.rules.board import CLASSIC
from lastmatch.mastermind.rules.makers import daily_secret
from tests.mastermind import plain
from tests.support.browser import DESKTOP, PHONE, assert_accessible

DAY = "2026-03-01"
SECRET = daily_secret(date.fromisoformat(DAY))
NAMES = dict(zip("123456", CLASSIC.with_colour_names().palette, strict=True))


def settle(page):
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def tap_code(page, code):
    page.locator(".holes .socket").first.tap()
    for symbol in code:
        page.get_by_role("button", name=NAMES[symbol], exact=True).tap()


def reply(page, black, white, submit):
    page.get_by_role("group", name="Black pegs").get_by_label(str(black)).check()
    page.get_by_role("group", name="White pegs").get_by_label(str(white)).check()
    press(page, submit)


def shown(locator):
    digits = {name: digit for digit, name in NAMES.items()}
    return "".join(digits[name] for name in locator.get_attribute("aria-label").split(", "))


def test_breaking_the_daily_code_by_keyboard_on_the_last_row(visit):
    page = settle(visit(f"/mastermind?mode=daily&day={DAY}&limit=3", DESKTOP))
    keys = page.keyboard
    keys.type("rg")
    keys.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Fill every hole first.")
    for key in (
        "5",
        "6",
        "Backspace",
        "ArrowDown",
        "ArrowDown",
        "Tab",
        "Space",
        "Shift+Tab",
        "Enter",
    ):
        keys.press(key)
    expect(page.locator("#rows .reply")).to_have_attribute(
        "aria-label", "black: {}, white: {}".format(*plain.score(SECRET, "1252"))
    )
    assert_accessible(page)
    settle(page).keyboard.type("333")  # the fourth peg is held
    keys.press("Enter")
    assert shown(page.locator("#rows .code").nth(1)) == "3332"
    page.reload()
    settle(page).keyboard.type(SECRET)
    keys.press("Enter")
    expect(page.locator("#status")).to_contain_text("You broke the code in 3 guesses.")
    expect(page.locator("#entry")).to_be_hidden()
    expect(page.locator(".remark")).to_have_count(3)
    assert_accessible(page)
    press(page, "Share this code")
    friend = settle(visit(page.locator("#actions input").input_value(), PHONE))
    tap_code(friend, SECRET)
    press(friend, "Submit the guess")
    expect(friend.locator("#status")).to_contain_text("You broke the code in 1 guess.")


def test_losing_to_the_adversary_shows_a_secret_that_fits(visit):
    page = settle(visit("/mastermind?mode=adversary&limit=2", PHONE, color_scheme="dark"))
    press(page, "Hint")
    press(page, "Submit the guess")
    press(page, "Copy the last row")
    page.get_by_role("button", name="pink", exact=True).tap()
    press(page, "Submit the guess")
    secret = shown(page.locator("#status .code"))
    replies = ["{},{}".format(*plain.score(secret, guess)) for guess in ("1122", "6122")]
    expect(page.locator("#rows .reply")).to_have_text(replies)
    expect(page.locator(".coach")).to_contain_text("by design")
    assert_accessible(page)
    press(page, "New game")
    expect(page.locator("#rows li")).to_have_count(0)


def test_holding_a_code(visit):
    page = settle(visit("/mastermind?mode=hold&limit=5", PHONE))
    assert_accessible(page)
    for _ in range(5):
        reply(page, *plain.score("3632", shown(page.locator("#entry .code"))), "Give this reply")
    expect(page.locator("#status")).to_have_text("I broke the code in 5 guesses.")
    expect(page.locator("#entry")).to_be_hidden()


def test_the_assistant_through_a_contradiction_and_its_repair(visit):
    page = settle(visit("/mastermind/assistant", PHONE))
    status, rows = page.locator("#status"), page.locator("#rows li")
    reply(page, 1, 1, "Add the row")
    expect(status).to_contain_text("208 secrets remain.")
    expect(status).to_contain_text("It cannot be the secret")
    tap_code(page, "3333")
    reply(page, 3, 1, "Add the row")
    expect(page.get_by_role("alert")).to_contain_text("impossible")
    reply(page, 0, 0, "Add the row")  # the refused guess is still there
    expect(page.locator(".facts")).to_contain_text("No blue")
    tap_code(page, "3333")
    reply(page, 1, 0, "Add the row")
    expect(status).to_contain_text("Check rows 2, 3.")
    expect(page.locator("#rows .suspect")).to_have_count(2)
    assert_accessible(page)

    page.reload()
    expect(settle(page).locator("#rows li")).to_have_count(3)
    status.get_by_role("button", name="Change row 3 to (0,0)").tap()
    left = len(plain.secrets(CLASSIC, [("1122", (1, 1)), ("3333", (0, 0))]))
    expect(status).to_contain_text(f"{left} secrets remain.")
    press(settle(page), "Undo")
    tap_code(page, "4545")
    press(page, "Edit row 2")
    reply(page, 1, 0, "Save the row")
    expect(page.locator("#rows .suspect")).to_have_count(0)
    press(page, "Remove row 3")
    reply(page, 0, 0, "Add the row")  # the row that was half entered before the edit
    expect(rows).to_have_count(3)
    assert shown(rows.last.locator(".code")) == "4545"
    assert_accessible(page)


def test_the_coach_goes_over_a_game_won_at_a_real_board(visit, client):
    page = settle(visit("/mastermind/assistant", PHONE))
    reply(page, 0, 4, "Add the row")
    expect(page.locator(".coach")).to_have_count(0)
    reply(page, 4, 0, "Add the row")
    expect(page.locator(".remark").first).to_contain_text("It ruled out 1295 of 1296")
    assert client.get(page.locator(".coach a").get_attribute("href")).status_code == 200
    press(page, "Undo")
    expect(page.locator(".coach")).to_have_count(0)


def test_bad_settings_stay_in_the_form_beside_their_cause(visit):
    page = visit("/mastermind?pegs=7&repeats=false", PHONE)
    expect(page.get_by_role("alert")).to_contain_text("more pegs (7) than colours (6)")
    page.get_by_label("Pegs").fill("4")
    page.get_by_label("Colours", exact=True).fill("10")
    page.get_by_role("button", name="Use these settings").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bulls and Cows")
    settle(page).keyboard.type("0123")
    page.keyboard.press("Enter")
    expect(page.locator("#rows .code")).to_have_text("0123")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("hint", {"board": {"pegs": 99}, "rows": [], "strategy": "minmax", "consistent": False}),
        ("hint", {"board": {}, "rows": ["<b>=1,1"], "strategy": "minmax", "consistent": False}),
        ("hint", {"board": {}, "rows": [], "strategy": "best", "consistent": False}),
        ("replies", {"board": {}, "guesses": [SECRET, "1111"], "limit": 9, "seed": DAY}),
        ("coach", {"board": {}, "rows": [], "secret": "1111"}),
    ],
)
def test_bad_requests_are_refused_with_a_cause(client, path, body):
    response = client.post(f"/ui/mastermind/{path}", json=body)
    assert (response.status_code, list(response.json())) == (422, ["error"])


def test_text_in_the_address_stays_text(client):
    assert "<b>" not in client.get("/mastermind", params={"palette": '"><b>x'}).text


def test_a_link_to_another_day_leaves_this_days_game_alone(visit):
    page = settle(visit(f"/mastermind?mode=daily&day={DAY}", DESKTOP))
    page.keyboard.type("1111")
    press(page, "Submit the guess")
    for day, rows in (("2026-02-28", 0), (DAY, 1)):
        page.goto(f"/mastermind?mode=daily&day={day}")
        expect(settle(page).locator("#rows li")).to_have_count(rows)
