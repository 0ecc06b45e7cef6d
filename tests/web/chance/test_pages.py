"""Each page for chance and puzzles, used to an answer on a phone."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL_PHONE, assert_accessible

PAGES = ["penney", "dice", "ruin", "chinos", "checkers", "mahjong"]


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def shares(page):
    """Play many games: the share and the computed chance of each outcome, in per cent."""
    press(page, "Play 1,000 games")
    expect(page.locator("#tally")).to_contain_text("Games played: 1000.")
    rows = page.locator("#tally tbody tr").all()
    cells = [
        [float(text.strip("≈%")) for text in row.locator("td").all_inner_texts()[2:]]
        for row in rows
    ]
    played, computed = zip(*cells, strict=True)
    # Six standard deviations.
    assert played == pytest.approx(computed, abs=10)
    return computed


def test_the_home_page_leads_to_each(client):
    home = client.get("/").text
    assert [name for name in PAGES if f'href="/{name}"' not in home] == []


def test_penney(visit):
    page = visit("/penney", PHONE, reduced_motion="reduce")
    press(page, "TTT")
    expect(page.locator("#headline")).to_have_text("The computer picks HTT.")
    expect(page.locator("#steps")).to_contain_text("HTT ends with TT")
    assert shares(page) == (12.5, 87.5)
    assert_accessible(page)
    page.get_by_role("link", name="Eesti").click()
    expect(page.locator("#headline")).to_have_text("Arvuti valib sõna HTT.")
    page.locator("[name=words]").fill("<b>")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("<b>")
    expect(page.locator("#answer")).to_be_hidden()


def test_dice(visit):
    page = visit("/dice?die=1234", PHONE, reduced_motion="reduce", color_scheme="dark")
    expect(page.locator("#steps")).to_contain_text("No die beats 1 2 3 4")
    press(page, "Take a pip from face 2")
    expect(page.locator("#pips")).to_have_text("Pips left to place: 1.")
    expect(page.locator("#answer")).to_be_hidden()
    press(page, "Add a pip to face 3")
    expect(page.locator("#steps")).to_contain_text("2 2 2 4 beats 1 1 4 4")
    assert shares(page) == (37.5, 12.5, 50)
    page.get_by_text("Best replies").click()
    expect(page.locator("#best")).to_contain_text("best margin of 2")
    assert_accessible(page)


def test_ruin(visit):
    page = visit("/ruin?a=1&b=2&c=3", PHONE, reduced_motion="reduce")
    expect(page.locator("#steps")).to_contain_text("3287/9456")
    assert shares(page) == (34.8, 26.7, 15.2, 10.6, 6.7, 6.0)
    assert_accessible(page)
    page.get_by_label("Chips of player 3").fill("1,500,000")
    press(page, "Work out the odds")
    expect(page.locator("#steps")).to_contain_text("error is estimated")
    expect(page.locator("#many")).to_be_disabled()


def test_a_phone_shows_the_whole_of_each_ruin_table(visit):
    page = visit("/ruin?a=1&b=2&c=4&lang=ru", PHONE)
    expect(page.locator("#steps")).to_contain_text("272191/688450")
    spare = "tables => tables.map(table => table.parentElement.clientWidth - table.scrollWidth)"
    assert min(page.locator("#steps table").evaluate_all(spare)) >= 0


def test_chinos(visit):
    page = visit("/chinos", PHONE, color_scheme="dark")
    press(page, "1")
    expect(page.locator("#outcome")).to_have_text("The computer calls 1.")
    page.reload()
    expect(page.locator("#question")).to_have_text("You drew 1. Make your call:")
    press(page, "2")
    expect(page.locator("#totals")).to_contain_text("In all")
    totals = page.locator("#totals").inner_text()
    page.reload()
    expect(page.locator("#totals")).to_have_text(totals)
    page.get_by_label("Version").select_option("quantum")
    expect(page.locator("#steps")).to_contain_text("237/721")
    expect(page.locator("#steps").get_by_text("our reconstruction")).to_have_count(1)
    page.get_by_label("Aim").select_option("score")
    expect(page.locator("#steps")).to_contain_text("guarantees 11/21")
    page.get_by_label("Your own strategy").fill("2:22")
    press(page, "Score it")
    expect(page.locator("#steps")).to_contain_text("guarantees 1/21")
    page.get_by_text("Exact tables").click()
    assert_accessible(page)


def test_checkers(visit):
    page = visit("/checkers?black=1&white=1", PHONE, reduced_motion="reduce")
    press(page, "Black checker at place 1", "Undo", "White checker at place 3")
    page.reload()
    expect(page.locator("#status")).to_have_text("Moves made: 1. Par: 3.")
    press(page, "Hint")
    expect(page.locator("#note")).to_contain_text("place 1. Fewest moves from here: 2.")
    assert_accessible(page)
    press(page, "Black checker at place 1", "White checker at place 2")
    expect(page.locator("#note")).to_have_text("Solved in the fewest moves!")
    press(page, "Show the solution")
    expect(page.locator("#note")).to_have_text("The puzzle is solved.")
    expect(page.locator("#status")).to_have_text("Moves made: 3. Par: 3.")


@pytest.mark.parametrize("side", [5, 8])
def test_every_checker_of_a_long_row_is_in_view_and_large_enough_to_tap(visit, side):
    page = visit(f"/checkers?black={side}&white={side}", SMALL_PHONE, reduced_motion="reduce")
    page.get_by_role("button", name=f"Black checker at place {side - 1}").tap()
    press(page, "Hint")
    expect(page.locator("#note p")).to_be_in_viewport(ratio=0.99)
    page.wait_for_function("() => !document.getAnimations().length")
    boxes = [checker.bounding_box() for checker in page.locator(".checker").all()]
    assert all(box["width"] >= 44 and 0 <= box["x"] <= 316 and box["y"] >= 0 for box in boxes)
    for one, other in combinations(boxes, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) >= one["width"]
    assert_accessible(page)


@pytest.mark.parametrize(
    ("name", "control", "result"),
    [
        ("penney", "TTT", "#once"),
        ("dice", "Find a die that beats it", "#once"),
        ("ruin", "Work out the odds", "#steps > :first-child"),
        ("chinos", "1", "#choices"),
        ("mahjong", "Analyse", "#steps > :first-child"),
    ],
)
def test_after_a_failed_request_a_retry_brings_the_result_into_view(visit, name, control, result):
    page = visit(f"/{name}", SMALL_PHONE, reduced_motion="reduce")
    expect(page.locator("#answer")).to_be_visible()
    page.route(f"**/{name}**", lambda route: route.abort(), times=1)
    press(page, control)
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=0.99)
    press(page, "Try again")
    expect(page.locator(result)).to_be_in_viewport(ratio=0.99)


def test_mahjong_with_declared_melds(visit):
    page = visit("/mahjong?hand=", SMALL_PHONE)
    for tile in ("1p", "1p", "4s", "5s"):
        page.locator(f"#add-{tile}").tap()
    expect(page.locator("#verdict")).to_have_text("Deficiency 1, shanten 0.Declared melds: 3.")
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator(".draws .piece")).to_have_text(["3s", "6s"])


def test_mahjong(visit):
    page = visit("/mahjong", PHONE)
    expect(page.locator("#steps")).to_contain_text("Deficiency 2, shanten 1.")
    expect(page.locator("#verdict")).to_have_text("Deficiency 2, shanten 1.")
    press(page, "Empty the hand")
    expect(page.locator("#verdict")).to_be_empty()
    for tile in [*(f"{rank}m" for rank in range(1, 10)), "1p", "1p", "9s", "4s", "5s"]:
        page.locator(f"#add-{tile}").click()
    expect(page.locator("[name=hand]")).to_have_value("123456789m11p459s")
    expect(page.locator("#steps")).to_contain_text("Discarding 9s")
    page.get_by_text("Rules and known tiles").click()
    page.get_by_label("only tiles left").fill("37899s")
    page.get_by_label("Rank discards by").select_option("2")
    expect(page.locator("#discards li").first).to_contain_text("Chance to finish: 2/5")
    assert_accessible(page)
