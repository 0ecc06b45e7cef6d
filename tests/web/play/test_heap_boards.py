from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible


@pytest.mark.parametrize(
    ("game", "position", "taps", "marked", "move", "after"),
    [
        ("chomp", "3x4", ["bite:1:2"], 4, "Eat from row 2, column 3", "4 2 2"),
        ("wythoff", "9 7", ["5,3"], 1, "Take 4 from both heaps", "5 3"),
        ("single-delete", "3 5", ["1:1", "2:4"], 4, "Throw away 3 and split 5 = 3 + 2", "2 3"),
        ("delete", "3 6", ["2:4"], 4, "Keep only 6, take one and leave 3 + 2", "2 3"),
        ("ending-partizan:2,3", "9 right", ["1:7"], 3, "Take 3", "6 left"),
        ("divisible:8", "1..2017", ["2017"], 1, "Erase 2017", "1..2016 b"),
    ],
    ids=["bar", "queen", "cuts", "parting", "ending", "numbers"],
)
def test_taps_mark_a_move_and_make_it(visit, game, position, taps, marked, move, after):
    page = visit("/analyse?" + urlencode({"game": game, "position": position}), PHONE)
    for cell in taps:
        page.locator(f'button[data-cell="{cell}"]').tap()
    expect(page.locator(".cell.marked")).to_have_count(marked)
    assert_accessible(page)
    page.get_by_role("button", name=move, exact=True).tap()
    expect(page.get_by_label("Position")).to_have_value(after)


def test_the_queen_and_her_buttons_fit_a_laptop_screen(visit):
    page = visit("/play?game=wythoff-pass", DESKTOP)
    page.get_by_role("button", name="Pass", exact=True).click()
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#board .confirm .primary")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("game", "position", "cell"),
    [("divisible:8", "1..2017", "2017"), ("wythoff", "15 12", "14,12")],
)
def test_after_a_move_the_keyboard_is_on_a_cell(visit, game, position, cell):
    page = visit("/play?" + urlencode({"game": game, "position": position, "level": "friend"}))
    page.locator(f'button[data-cell="{cell}"]').press("Space")
    page.locator("#board .confirm .primary").press("Enter")
    expect(page.locator("button.cell:focus")).to_have_count(1)
