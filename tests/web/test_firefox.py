"""The main pages, each used once in Firefox."""

import pytest

from tests.support.firefox import running_firefox

A_MOVE = [".table-top button.cell", ".confirm .primary"]
VISITS = [
    ("/", [".hero .primary", *A_MOVE], "You: take 3."),
    ("/analyse?game=nim&position=3+4+5", ["#options .win"], "you lose"),
    ("/learn/21", A_MOVE, "The bot's move: take 2."),
    ("/drill?game=21&kind=outcome", [".answers button"], "of 1."),
    ("/worksheets", ["#preview svg", "#parts [value=notes]"], "Teacher's notes"),
    ("/heaps", [], "period 12"),
    ("/invent", [], "Proved for all sizes"),
    ("/draw", ["#add", "#add", ".vertex", ".vertex:last-of-type"], "you can win"),
    ("/mastermind/assistant", [], "1296"),
    ("/penney?words=TTT", [], "The computer picks HTT."),
    ("/online", ["form:has([name=game]) button"], "free seat"),
]


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.mark.parametrize(("path", "clicks", "text"), VISITS, ids=[path for path, *_ in VISITS])
def test_a_page_works_with_no_script_error(firefox, site, path, clicks, text):
    firefox.errors.clear()
    firefox.call("storage.deleteCookies")
    firefox.goto(site + path)
    for selector in clicks:
        firefox.click(selector)
    firefox.see(text)
    firefox.wait_for("document.documentElement.scrollWidth <= innerWidth")
    assert firefox.errors == []


def test_back_keeps_a_new_language_though_the_page_comes_from_a_cache(firefox, site):
    firefox.goto(site + "/learn?lang=en")
    firefox.click(".brand")
    firefox.see("Never lose")
    firefox.wait_for("location.pathname == '/' && document.readyState == 'complete'")
    firefox.click("[data-language=ru]")
    firefox.see("не проигрывайте")
    firefox.wait_for("history.back() ?? true")
    firefox.wait_for("location.pathname == '/learn' && document.documentElement.lang == 'ru'")


def test_a_script_error_would_be_noticed(firefox, site):
    firefox.goto(site + "/learn")
    firefox.wait_for("setTimeout(() => { window.thrown = true; throw new Error('slip') })")
    firefox.wait_for("window.thrown")
    firefox.goto(site + "/learn")
    assert "Error: slip" in firefox.errors
