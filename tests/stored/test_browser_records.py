"""What version 1 of each record left in a browser keeps opening.

1/browser.json holds `localStorage`, the history entries of some addresses, and a draft of rules.
"""

import json
from pathlib import Path

from playwright.sync_api import expect

STORED = json.loads((Path(__file__).with_name("1") / "browser.json").read_text("utf-8"))
FILL = """([store, records]) => Object.entries(records).forEach(([key, record]) =>
    window[store].setItem(key, JSON.stringify(record)))"""


def test_progress_and_games_of_mastermind(visit):
    page = visit("/learn")
    page.evaluate(FILL, ["localStorage", STORED["localStorage"]])
    for path, selector, text in [
        ("/", ".badge.beaten", "Easy"),
        ("/learn/21", "#place", "Step 2 of 7"),
        ("/drill?game=21&kind=sprint", "#stage", "Your best so far: 2."),
        ("/drill?game=21&kind=move", ".level", "You missed this one before."),
        ("/mastermind?mode=hold", "#status", "208"),
        ("/mastermind/assistant", "#status", "208"),
    ]:
        page.goto(path)
        expect(page.locator(selector)).to_contain_text(text)
    for query in ("mode=break", "mode=daily&day=2026-03-01", "mode=adversary"):
        page.goto(f"/mastermind?{query}")
        row = page.locator("#rows .code")
        expect(row).to_have_attribute("aria-label", "red, red, green, blue")


def test_what_a_tab_was_in_the_middle_of(visit):
    stored = json.loads((Path(__file__).with_name("unfinished") / "1.json").read_text("utf-8"))
    page = visit("/learn")
    page.evaluate(FILL, ["sessionStorage", stored])
    for path, selector, text in [
        ("/checkers", "#status", "Moves made: 2."),
        ("/chinos", "#totals", "the computer 2, you 1."),
        ("/mastermind", ".holes .place:first-child .peg", "G"),
        ("/learn/21", ".heap-name", "8 matches left"),
        ("/drill?game=21&kind=sprint", ".notice.bad", "Position: 13."),
    ]:
        page.goto(path)
        expect(page.locator(selector)).to_contain_text(text)


def test_history_entries(visit):
    page = visit("/learn")
    page.evaluate(FILL, ["sessionStorage", STORED["sessionStorage"]])

    def reopen(address):
        entry = [STORED["history"][address], address]
        page.evaluate("([state, address]) => history.pushState(state, '', address)", entry)
        page.reload()

    reopen("/play?game=21&level=hard")
    expect(page.locator("#moves li")).to_have_text(["You: take 2.", "Bot: take 3."])
    reopen("/draw")
    expect(page.locator("#notation")).to_have_text("a-b")
    reopen("/invent")
    expect(page.locator("#rules")).to_have_value("heaps n\nmove n -=")
