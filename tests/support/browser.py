"""A real server and a real Chromium, for tests that use the pages as people do."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.programs import need_program

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SCREENS = [pytest.param(PHONE, id="phone"), pytest.param(DESKTOP, id="desktop")]
PATIENCE_MS = 60_000

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def serving(folder, *flags, command=(sys.executable, "-m", "lastmatch")):
    """Run `lastmatch serve` on a free loopback port, with its data in `folder`: its address."""
    environment = {**os.environ, "XDG_DATA_HOME": str(folder)}
    arguments = [*command, "serve", "--port", "0", *flags]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=environment, cwd=folder
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a running server."""
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture(scope="session")
def client(site):
    """An HTTP client for that server."""
    import httpx

    with httpx.Client(base_url=site, timeout=PATIENCE_MS / 1000, trust_env=False) as client:
        yield client


# Playwright keeps an event loop running in this thread, so it must not outlive its module.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = need_program(
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        package="chromium-headless-shell",
    )
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(chromium, site):
    """Open a path in a new browser context: `visit("/play", PHONE, locale="ru")`.

    The test fails on a script error, a breach of the security policy, or a request to another site.
    """
    contexts, faults = [], []

    def visit(path, screen=DESKTOP, *, address=site, **settings):
        context = chromium.new_context(base_url=address, **screen, **settings)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def assert_accessible(page):
    """axe finds no violation, and the page does not scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def double_tap(page, control, then):
    """Tap `control`, and tap the same spot again as soon as the locator `then` shows.

    The page's clock stands still in between, so a slow machine taps as fast as a child does.
    """
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*spot)
    then.wait_for()
    page.clock.run_for(100)
    page.touchscreen.tap(*spot)
    page.clock.resume()
