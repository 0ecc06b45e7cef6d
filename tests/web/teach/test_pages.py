"""Lessons, drills and the worksheet page in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lastmatch.core.files.pdf import Text
from lastmatch.teach import worksheet
from lastmatch.teach.lessons import PATH
from lastmatch.teach.worksheets import sheet_pages
from tests.support.browser import PHONE, SMALL_PHONE, assert_accessible, double_tap


def press(page, name):
    page.locator("main").get_by_role("button", name=name, exact=True).click()


def move(page, name):
    page.locator(".table-top").get_by_role("button", name=name, exact=True).click()
    page.locator(".confirm").get_by_role("button", name=name, exact=True).click()


def matches_left(page):
    page.locator("#stage .table-top button").first.wait_for()
    return int(re.search(r"\d+", page.locator("#stage .heap-name").inner_text()).group())


def take_in_turn(page, *moves):
    for left, amount in moves:
        expect(page.locator(".heap-name")).to_have_text(re.compile(rf"^{left} match"))
        move(page, f"Take {amount}")


def open_at(visit, slug, at, **settings):
    page = visit("/learn", SMALL_PHONE, **settings)
    record = {"version": 1, "value": {slug: {"at": at, "of": 99, "done": False}}}
    page.evaluate("r => localStorage.setItem('lastmatch.lessons', JSON.stringify(r))", record)
    page.goto(f"/learn/{slug}")
    return page


def test_finish_the_first_lesson_on_a_phone_with_wrong_answers(visit):
    page = visit("/", PHONE)
    page.get_by_role("link", name="Lessons").click()
    assert_accessible(page)
    page.get_by_role("link", name="Start").click()
    stage = page.locator("#stage")
    take_in_turn(page, (13, 3))
    expect(page.locator(".heap-name")).to_have_text("8 matches left")
    page.reload()
    take_in_turn(page, (8, 3), (4, 1))
    expect(stage).to_contain_text("The bot won.")
    assert_accessible(page)
    press(page, "Find the trick")

    for left in range(1, 10):
        expect(page.locator(".heap-name")).to_contain_text(f"{left} match")
        if left == 4:
            assert_accessible(page)
            press(page, "Win")
            expect(stage).to_contain_text("You say that this wins.")
            page.reload()
            take_in_turn(page, (4, 2))
            expect(stage).to_contain_text("The bot's move: take 2. The bot won.")
            assert_accessible(page)
            press(page, "Try again")
        press(page, "Win" if left % 4 else "Lose")
    expect(page.locator(".strip .loss")).to_have_text(["4 lose", "8 lose"])
    press(page, "Go on")

    expect(page.locator("#place")).to_have_text("Step 3 of 7")
    page.reload()
    press(page, "At a multiple of 3.")
    expect(stage).to_contain_text("By that pattern, 3 loses.")
    expect(stage).to_contain_text("The bot won.")
    press(page, "Try again")
    press(page, "At a multiple of 4.")
    press(page, "Go on")
    take_in_turn(page, (21, 1), (19, 3), (15, 3), (11, 3), (7, 3), (3, 3))
    press(page, "Go on")
    take_in_turn(page, (30, 2))
    press(page, "Go on")
    press(page, "Go second")
    press(page, "Go on")
    expect(stage).to_contain_text("always leave a multiple of 4")
    assert_accessible(page)
    press(page, "Go on")
    expect(page.get_by_role("heading", name="Lesson finished!")).to_be_focused()
    assert_accessible(page)

    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(".done h2 a")).to_have_text(["The game of 21"])
    expect(page.get_by_role("link", name="Go on")).to_have_attribute("href", re.compile("limit$"))


def test_a_lost_test_is_reviewed_and_must_be_played_again(visit):
    page = open_at(visit, "limit", 5, color_scheme="dark")
    press(page, "Go first")
    take_in_turn(page, (18, 5), (12, 5), (6, 5))
    expect(page.locator("#stage")).to_contain_text("You never had a winning move")
    assert_accessible(page)
    press(page, "Play again")
    press(page, "Go second")
    take_in_turn(page, (17, 5))
    expect(page.locator(".heap-name")).to_have_text("11 matches left")
    page.reload()
    take_in_turn(page, (11, 5), (5, 5))
    expect(page.locator("#stage")).to_contain_text("You won!")


def test_three_heaps_leave_room_for_the_answers_on_a_phone(visit):
    page = open_at(visit, "columns", 1)
    expect(page.get_by_role("button", name="Lose")).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_building_heaps_from_pieces(visit):
    page = open_at(visit, "columns", 3)
    for piece, size in [(1, 1), (4, 3), (2, 3), (1, 3), (4, 4)]:
        press(page, f"{piece} in the heap of {size}")
    expect(page.locator(".split .short")).to_have_text(["7"])
    assert_accessible(page)
    press(page, "4 in the heap of 3")
    expect(page.locator(".split tfoot td")).to_have_text(["", "odd", "odd", "even", ""])
    press(page, "Go on")


def test_a_mastermind_lesson_in_estonian(visit):
    page = visit("/learn/replies", PHONE, locale="et")
    for screen in PATH["replies"].screens("et"):
        expect(page.locator(".ask")).to_have_text(screen["text"])
        right = [choice["marking"]["right"] for choice in screen.get("choices", [])]
        if "rows" in screen:
            page.locator(".answers button").nth(right.index(False)).click()
            expect(page.locator(".notice.bad")).to_contain_text("Kui see oleks salakood")
            assert_accessible(page)
            press(page, "Proovi uuesti")
        if right:
            page.locator(".answers button").nth(right.index(True)).click()
        press(page, "Edasi")
    expect(page.get_by_role("heading", name="Tund on läbi!")).to_be_visible()


def test_a_drill_in_russian_returns_to_a_miss_after_a_reload(visit):
    page = visit("/drill?game=21&kind=move&level=medium&seed=1", PHONE, locale="ru")
    missed = matches_left(page)
    expect(page.locator(".heap-name")).to_have_text(f"Осталось {missed} спичек")
    assert_accessible(page)
    move(page, f"Взять {1 + (missed % 4 == 1)}")
    expect(page.locator(".notice.bad")).to_contain_text(f"Лучше: взять {missed % 4}.")
    assert_accessible(page)
    press(page, "Доиграть")
    assert matches_left(page) % 4 == 0
    press(page, "Следующий вопрос")
    for right in (1, 2):
        move(page, f"Взять {matches_left(page) % 4}")
        expect(page.locator("#score")).to_have_text(
            f"Верно с первой попытки: {right} из {right + 1}."
        )
        press(page, "Следующий вопрос")
    page.reload()
    expect(page.locator(".level")).to_have_text("В этом вопросе вы уже ошибались.")
    assert matches_left(page) == missed

    page.get_by_label("Вопросы").select_option("mistake")
    expect(page.locator(".ask")).to_contain_text("упустил победу")
    left = [int(text.strip("→ ")) for text in page.locator(".line .to").all_inner_texts()]
    start = int(re.search(r"\d+", page.locator(".heap-name").inner_text()).group())
    [ply] = [n for n, before in enumerate([start, *left[:-1]]) if before % 4 and left[n] % 4]
    page.locator(".line button").nth(ply).click()
    assert_accessible(page)
    press(page, f"Ошибка — ход {ply + 1}")
    expect(page.locator(".notice.good")).to_contain_text("Верно!")

    page.get_by_label("Вопросы").select_option("outcome")
    expect(page.locator(".answers button")).to_have_count(2)
    start = int(re.search(r"\d+", page.locator(".heap-name").inner_text()).group())
    press(page, "Победа" if start % 4 else "Проигрыш")
    expect(page.locator(".notice.good")).to_contain_text("Верно!")


def in_view(page, *selectors):
    """Each is on the screen, and nothing lies over its middle."""
    uncovered = """(node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for selector in selectors:
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.95)
        assert page.locator(selector).last.evaluate(uncovered), selector


def test_a_sprint_counts_every_right_answer_and_its_result_outlasts_late_keys(visit):
    page = visit("/drill?game=21&kind=sprint&seed=1", SMALL_PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(page, "Start")
    heaps = []
    for asked, right in enumerate([False, True, True, True, False], 1):
        heaps.append(matches_left(page))
        in_view(page, "#clock", ".ask", ".confirm button")
        best = heaps[-1] % 4
        move(page, f"Take {best if right else 1 + (best == 1)}")
        expect(page.locator("#score")).to_contain_text(f"of {asked}.")
        expect(page.locator(".last-answer")).to_have_text("Right!" if right else "Not quite.")
        expect(page.locator(".confirm button")).to_be_visible()
    assert heaps[3] == heaps[0]
    page.clock.fast_forward(30_000)
    page.reload()
    expect(page.locator("#clock")).to_have_text("30 seconds left")
    expect(page.locator("#score")).to_have_text("Right: 3 of 5.")
    page.clock.fast_forward(29_000)
    expect(page.locator("#clock")).to_have_text("1 second left")
    page.clock.fast_forward(1_100)
    expect(page.locator("#stage")).to_contain_text("You found 3 winning moves.")
    for key in ["Tab", "Enter"] * 2:
        page.keyboard.press(key)
    expect(page.locator("#stage")).to_contain_text("You found 3 winning moves.")
    expect(page.locator(".notice.bad").last).to_contain_text("Better: take")
    in_view(page, ".lead", ".answers button")
    page.clock.resume()
    assert_accessible(page)
    press(page, "Play again")
    expect(page.locator("#stage")).to_contain_text("Your best so far: 3.")


@pytest.mark.parametrize("game", ["rated", "sim", "vertexnim"])
def test_each_kind_of_question_fits_a_small_phone_and_shows_no_notation(visit, game):
    page = visit(f"/drill?game={game}&kind=outcome&level=hard&seed=2", SMALL_PHONE, locale="ru")
    in_view(page, ".ask", ".answers button")
    page.locator(".answers button").first.tap()
    in_view(page, "#stage > div > .notice", ".onward, .answers button")
    page.get_by_label("Вопросы").select_option("mistake")
    in_view(page, ".onward.pinned", ".ask")
    page.locator(".onward").tap()
    in_view(page, ".line button")
    page.locator(".line button").last.tap()
    in_view(page, ".onward.primary", ".line [aria-pressed=true]")
    assert not re.search(r"@|\w=\d|на оба конца", page.locator("#drill").inner_text())
    expect(page.locator("[name=game]")).to_be_visible(visible=game != "rated")
    page.locator(".onward").tap()
    in_view(page, "#stage > div > .notice", ".onward, .answers button")


def test_a_double_tap_on_win_answers_one_question(visit):
    page = open_at(visit, "21", 1)
    page.clock.install()
    win, current = page.get_by_role("button", name="Win"), page.locator(".strip [aria-current]")
    win.tap()
    expect(current).to_have_text("2 ?")
    double_tap(
        page,
        win,
        page.locator("#stage", has=page.locator(".strip .win", has_text="2")).locator(".answers"),
    )
    win.tap()
    expect(current).to_have_text("4 ?")
    page.get_by_role("button", name="Lose").tap()
    expect(current).to_have_text("5 ?")


def test_a_language_switch_reaches_the_sheets_and_outlasts_back(visit):
    page = visit("/learn?lang=en")
    page.goto("/worksheets")
    sheets = page.locator("[name=language]")
    expect(page).to_have_url(re.compile("language=en"))
    page.get_by_role("link", name="Русский").click()
    expect(page.locator("#preview")).to_contain_text("спич")
    page.locator("[name=copies]").fill("2,5")
    expect(page.locator("#problem")).to_have_text(re.compile(r"^[^a-z]*: здесь нужно целое число"))
    page.go_back()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.go_forward()
    sheets.select_option("et")
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("Worksheets")
    expect(sheets).to_have_value("et")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/ui/worksheets/preview?seed=1.5", "Set number (seed): this must be a whole number."),
        ("/ui/heaps?game=0.77", "Last heap: this must be given."),
        ("/mastermind?limit=0", "Rows: this must be at least 1."),
        ("/api/v1/solve", "query.game: this must be given."),
    ],
)
def test_a_wrong_field_is_named_in_the_language_of_the_request(client, path, cause):
    assert client.get(path).json() == {"error": cause}
    russian = client.get(path, headers={"Accept-Language": "ru"}).json()["error"]
    assert not re.search("[a-z]", russian.removeprefix("query.game").replace("seed", ""))


def test_the_preview_and_the_downloads_are_the_sheets_of_the_library(visit):
    page = visit("/worksheets?seed=7", PHONE)
    title = "<img src=x> & 5B"
    page.get_by_label("Starting position").fill("500")
    expect(page.locator("#problem")).to_contain_text("1 to 100 matches")
    expect(page.get_by_role("link", name="Download the sheets")).to_be_hidden()
    page.get_by_label("Starting position").fill("10")
    page.get_by_label("Picture").select_option("marbles")
    page.locator("#order").get_by_label("Language").select_option("ru")
    page.get_by_label("Different copies").fill("3")
    page.get_by_label("Your own title").fill(title)
    made = worksheet("21", 10, objects="marbles", lang="ru", copies=3, seed=7, title=title)
    words = [mark.text for mark in sheet_pages(made)[0].marks if isinstance(mark, Text)]
    expect(page.locator("#preview text")).to_have_text(words)
    assert_accessible(page)
    page.reload()
    press(page, "Answer key")
    expect(page.locator("#preview")).to_contain_text("Возьмите 2 шарика.")
    for name, pdf in [("Download the sheets", made.pdf()), ("Download the key", made.key_pdf())]:
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert Path(download.value.path()).read_bytes() == pdf


def test_choosing_mastermind_drops_what_belonged_to_the_last_game(visit):
    page = visit("/worksheets?game=limit:4&position=12&misere=true")
    family = page.locator("[name=family]")
    expect(family.locator(":checked")).to_have_text("Limit")
    family.select_option(label="Mastermind")
    expect(page.locator("#preview")).to_contain_text("Mastermind: break the code")


@pytest.mark.parametrize("lesson", PATH.values(), ids=PATH)
def test_every_lesson_and_its_practice_page_are_served(client, lesson):
    for path in (f"/learn/{lesson.slug}", f"/ui/lessons/{lesson.slug}", lesson.practice):
        assert client.get(path).status_code == 200


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/learn/nothing", 404),
        ("/worksheets/sheets.pdf?copies=501", 422),
        ("/worksheets/sheets.pdf?game=pyproject.toml", 422),
        ("/worksheets/key.pdf?paper=a3", 422),
        ("/ui/worksheets/preview?language=fi", 422),
    ],
)
def test_bad_addresses_are_refused(client, path, status):
    response = client.get(path)
    assert (response.status_code, "error" in response.json()) == (status, True)


@pytest.mark.parametrize(
    "change",
    [{"positions": []}, {"positions": ["0"]}, {"positions": ["x"]}, {"game": "nim"}, {"kind": "?"}],
)
def test_a_question_that_is_not_ours_is_refused(client, change):
    drill = {"ref": {"game": "21"}, "mode": "move", "seed": "1", "level": None, "progress": {}}
    question = {"game": "21", "kind": "move", "positions": ["5"], "level": 0}
    body = {"drill": drill, "question": question, "text": "4"}
    assert client.post("/ui/drill/answer", json=body).json()["marking"]["right"]
    body["question"] |= change
    assert client.post("/ui/drill/answer", json=body).status_code == 422


def test_a_drill_names_its_levels_as_the_command_does(client):
    drill = {"ref": {"game": "21"}, "mode": "move", "seed": "1", "level": "hard", "progress": {}}
    asked = client.post("/ui/drill/question", json={"drill": drill}).json()
    assert asked["heading"] == "Level 3: you need the rule"
    refused = client.post("/ui/drill/question", json={"drill": drill | {"level": "2"}})
    assert refused.json() == {"error": "“2” is not one of: easy, medium, hard."}
