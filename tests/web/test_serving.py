"""Serving on any system, and behind the proxy that the manual sets up."""

import asyncio
import mimetypes
import re
import sys
from pathlib import Path

import httpx

from lastmatch.web import pool
from lastmatch.web.app import create_app
from lastmatch.web.guards.headers import MOST_BODY_BYTES
from lastmatch.web.pages import STATIC_FOLDER

MANUAL = (Path(__file__).parents[2] / "docs/guides/operations.md").read_text("utf-8")
UNITS = {"k": 2**10, "m": 2**20, "s": 1}


def nginx_figure(directive):
    number, unit = re.search(rf"^\s*{directive} .*?(\d+)([kms]);$", MANUAL, re.MULTILINE).groups()
    return int(number) * UNITS[unit]


def test_static_files_have_their_types_whatever_the_system_says(monkeypatch):
    one_of_each = {path.suffix: path for path in STATIC_FOLDER.rglob("*.*")}
    mimetypes.init()
    for ending in one_of_each:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"

    async def served_type(path):
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            answer = await client.get(f"/static/{path.relative_to(STATIC_FOLDER).as_posix()}")
        return answer.headers["content-type"].partition(";")[0]

    transport = httpx.ASGITransport(create_app())
    assert {ending: asyncio.run(served_type(path)) for ending, path in one_of_each.items()} == {
        ".css": "text/css",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
    }


def test_the_manuals_proxy_passes_every_request_that_the_app_takes():
    scripts = "".join(path.read_text("utf-8") for path in STATIC_FOLDER.rglob("*.js"))
    longest_link = max(map(int, re.findall(r"LONGEST_LINK = ([\d_]+)", scripts)))
    # The request line also holds the method, the path and the protocol.
    assert longest_link < MOST_BODY_BYTES < nginx_figure("large_client_header_buffers") - 1000
    assert nginx_figure("client_max_body_size") >= MOST_BODY_BYTES


def test_the_manuals_proxy_outwaits_the_longest_job_and_its_turn():
    create_app()
    ours = [module for name, module in sys.modules.items() if name.startswith("lastmatch.web")]
    lanes = [lane for module in ours for lane in vars(module).values() if type(lane) is pool.Lane]
    longest = pool.MOST_WAIT_SECONDS + max(lane.seconds for lane in lanes)
    assert nginx_figure("proxy_read_timeout") > longest
