"""The Mastermind pages fit a small phone, say nothing false, and keep what a player has."""

import json
from pathlib import Path

from playwright.sync_api import expect

from lastmatch.mastermind.rules.board import CLASSIC
from tests.mastermind import plain
from tests.support.browser import SMALL_PHONE, assert_accessible, double_tap
from tests.web.mastermind.test_pages import DAY, press, reply, settle, shown, tap_code

RECORDS = json.loads((Path(__file__).parent / "records" / "1.json").read_text())
TOPS = "all => new Set(all.map(one => Math.round(one.getBoundingClientRect().top))).size"


def assert_in_view(page, *selectors):
    for selector in selectors:
        box = page.locator(selector).last.bounding_box()
        assert -1 <= box["y"] <= 641 - box["height"], selector


def guess(page, code):
    tap_code(page, code)
    press(page, "Submit the guess")


def test_eight_holes_fit_and_the_next_step_is_in_view(visit):
    page = settle(visit("/mastermind?pegs=8&colours=2&mode=adversary&limit=8", SMALL_PHONE))
    for _ in range(8):
        assert_in_view(page, "#entry", "#status")
        guess(page, "11111111")
        assert_in_view(page, "#rows li")
    assert_in_view(page, "#status", "#actions")
    assert page.locator("#rows li").last.locator(".peg").evaluate_all(TOPS) == 1
    press(page, "New game")
    assert page.locator(".holes .socket").evaluate_all(TOPS) == 1
    press(page, "Hint")
    assert_in_view(page, "#entry", "#notes .notice")
    assert_accessible(page)
    page.goto("/mastermind/assistant?pegs=8&colours=2")
    reply(settle(page), 4, 0, "Add the row")
    assert page.locator(".holes .socket").evaluate_all(TOPS) == 1
    assert_in_view(page, "#entry", "#status")


def test_pegs_are_marked_in_the_language_or_by_their_own_names(visit):
    page = visit("/mastermind?lang=ru&limit=1&mode=adversary", SMALL_PHONE)
    expect(page.locator(".tray .peg")).to_have_text(list("КЗСЖОР"))
    settle(page).keyboard.type("1111")
    page.keyboard.press("Enter")
    expect(page.locator(".remark")).to_contain_text("ККЗС")
    for path, labels in [
        ("/mastermind?lang=et", "123456"),
        ("/mastermind?palette=up,down,left,right", "UDLR"),
    ]:
        page.goto(path)
        expect(page.locator(".tray .peg")).to_have_text(list(labels))


def test_the_assistant_loses_nothing_to_a_double_tap_a_failure_or_a_reload(visit):
    page = visit("/mastermind/assistant", SMALL_PHONE)
    page.clock.install()
    rows, holes = settle(page).locator("#rows li"), page.locator(".holes .peg")
    double_tap(page, page.get_by_role("button", name="Add the row"), rows)
    expect(settle(page).locator("#rows li")).to_have_count(1)
    tap_code(page, "65")
    page.route("**/hint", lambda route: route.abort(), times=1)
    reply(page, 2, 1, "Add the row")
    assert_in_view(page, "#problem button")
    half = holes.all_inner_texts()
    assert half[:2] == ["P", "O"]

    page.route("**/hint", lambda route: route.abort(), times=1)
    page.reload()
    press(page, "Try again")
    expect(holes).to_have_text(half)
    press(page, "Add the row")
    expect(rows.last.locator(".reply")).to_have_text("2,1")
    page.reload()
    for left in (1, 0):
        press(settle(page), "Undo")
        expect(rows).to_have_count(left)


def test_the_computers_guesses_cannot_be_counted_short(visit):
    page = settle(visit("/mastermind?mode=hold", SMALL_PHONE))
    for _ in range(5):
        assert_in_view(page, "#entry")
        reply(page, *plain.score("3632", shown(page.locator("#entry .code"))), "Give this reply")
    expect(page.locator("#status")).to_have_text("I broke the code in 5 guesses.")
    expect(page.get_by_role("button", name="Remove row")).to_have_count(0)
    press(page, "Edit row 2")
    reply(page, 4, 0, "Save the row")
    expect(page.locator("#status")).to_have_text("I broke the code in 2 guesses.")


def test_the_coach_does_not_fault_the_hint(visit):
    page = settle(visit("/mastermind?mode=adversary&limit=2&strategy=first", SMALL_PHONE))
    for _ in range(2):
        press(page, "Hint")
        page.reload()
        press(settle(page), "Submit the guess")
    expect(page.locator(".coach")).to_contain_text("Skill: 100 of 100.")


def test_a_live_game_outlasts_a_change_of_language_and_a_slip_onto_new_game(visit):
    page = settle(visit("/mastermind?mode=adversary", SMALL_PHONE))
    guess(page, "1111")
    tap_code(page, "65")
    press(page, "New game")
    assert_in_view(page, "#actions")
    press(page, "Play on")
    page.get_by_role("link", name="Eesti").click()
    expect(page.locator(".holes .peg")).to_have_text(["6", "5", "", ""])
    expect(page.locator("#rows li")).to_have_count(1)
    press(page, "Uus mäng")
    press(page, "Jah, uus mäng")
    expect(page.locator("#rows li")).to_have_count(0)


def test_a_days_code_has_one_try_in_any_tab_and_with_any_rows(visit):
    page = settle(visit(f"/mastermind?mode=daily&day={DAY}&limit=3", SMALL_PHONE))
    other = page.context.new_page()
    other.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other.goto(page.url)
    settle(other)
    guess(page, "1111")
    guess(other, "2222")  # this tab has not heard of the first row
    expect(other.locator("#rows .code")).to_have_text(["RRRR", "GGGG"])
    expect(page.locator("#rows .code")).to_have_text(["RRRR", "GGGG"])
    page.get_by_label("Rows").fill("12")
    page.get_by_label("Blanks").select_option("guesses")
    page.get_by_role("button", name="Use these settings").click()
    expect(page.locator("#status")).to_contain_text("one try")
    expect(page.locator("#status")).to_contain_text("Guess 3 of 3")
    assert f"day={DAY}" in page.url
    page.get_by_role("link", name="Five pegs").click()
    expect(page.locator("main")).to_contain_text(f"The code of {DAY}")
    page.get_by_role("link", name="Go to today's code").click()
    page.wait_for_url(lambda url: "day=" in url and DAY not in url)


def test_version_1_records_open(visit):
    page = visit("/mastermind/assistant?colours=3", SMALL_PHONE)
    store = "all => Object.entries(all).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))"
    page.evaluate(store, RECORDS)
    left = len(plain.secrets(CLASSIC, [("1122", (1, 0))]))
    for query, status in [
        (f"?mode=daily&day={DAY}", "Guess 3 of 7"),
        ("?mode=daily&day=2026-03-02", "Guess 2 of 10"),
        ("", "Guess 2 of 10"),
        ("?mode=hold", f"{left} secrets remain."),
        ("/assistant", "208 secrets remain."),
        ("/assistant?colours=5", "secrets remain."),
    ]:
        page.goto(f"/mastermind{query}", wait_until="commit")
        expect(page.locator("#status")).to_contain_text(status)
    expect(page.locator(".holes .peg")).to_have_text(["Y", "O", "", ""])
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
