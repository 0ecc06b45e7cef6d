"""Use each library of the installed lastmatch once, as a user would. It needs no test tools."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.sync.client import connect

LASTMATCH = (sys.executable, "-m", "lastmatch")
PATIENCE = 600
RULES = "name Спички $1, 50% или $2\nheaps n\nmove n -= k if k <= 3\n"

#: Each command, with a part of what it must print.
COMMANDS = {
    "--help": "worksheet",
    "solve nim 3 4 5": "take 2 from heap 1",
    "explain 21 --lang ru": "спички",
    "solve grim edges.txt": "Grundy value: 2",
    "discover game.rules --certificate proof.json --python rule.py --budget 300": "Proved",
    "verify proof.json game.rules --budget 300": "Valid",
    "table game.rules --to 50 --plot values.png": "Спички",
    "table officers --to 4000 --method tiles --npy values.npy --plot values.svg": "largest value",
    "chart wythoff --plot chart.pdf": "12",
    "sweep period octal:0.4? --to 2000 --out rows.jsonl --budget 300": "Proved: 8",
    "evolve nim 2 2 --seed 1 --budget 300": "a1",
    "mastermind hint 1122=1,1 --budget 300": "208",
    "chinos solve classical": "1/2",
    "worksheet take:3 13 --out sheet.pdf --answers key.pdf": "key.pdf",
}
FILES = {"values.png": b"\x89PNG", "values.svg": b"<?xml", "chart.pdf": b"%PDF", "key.pdf": b"%PDF"}
PAGES = {
    "/": "lastmatch",
    "/play?lang=ru": "Играть",
    "/static/play/play.js": "import",
    "/worksheets/sheets.pdf?game=take:3": "%PDF",
    "/api/v1/solve?game=nim&position=3,4,5": '"win"',
    "/api/v1/openapi.json": "/api/v1/matches",
    "/healthz": "ok",
}


def expect(wanted: str, got: str, source: str) -> None:
    """End the run unless the text is there."""
    if wanted not in got:
        sys.exit(f"{source} gave no {wanted!r}:\n{got[:2000]}")


def try_commands(folder: Path) -> None:
    """Run the commands, and look at the files that they make."""
    (folder / "game.rules").write_text(RULES, "cp1251")
    (folder / "edges.txt").write_text("a b\nb c\n")
    for command, wanted in COMMANDS.items():
        arguments = [*LASTMATCH, *shlex.split(command)]
        printed = subprocess.check_output(arguments, cwd=folder, timeout=PATIENCE)
        expect(wanted, printed.decode(), command)
    for name, start in FILES.items():
        expect(start.hex(), (folder / name).read_bytes()[:8].hex(), name)


def try_site(address: str) -> None:
    """Open pages, then make an account and watch a match."""
    token = {}

    def fetch(path: str, body: object = None, method: str = "GET") -> str:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **token}
        request = Request(address + path, data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return str(answer.read().decode(errors="replace"))

    for path, wanted in PAGES.items():
        expect(wanted, fetch(path), path)
    token["Authorization"] = f"Bearer {json.loads(fetch('/api/v1/players', {}, 'POST'))['token']}"
    account = {"name": "Smoke", "password": "twenty-one matches"}
    expect("Smoke", fetch("/api/v1/account", account, "PUT"), "the account")
    match = json.loads(fetch("/api/v1/bot-matches", {"level": "easy"}, "POST"))
    with connect(f"ws{address.removeprefix('http')}/api/v1/matches/{match['id']}/live") as socket:
        expect(match["id"], str(socket.recv(PATIENCE)), "the socket")


def try_server(folder: Path) -> None:
    """Serve on a free port of this machine, for as long as the site is tried."""
    command = [*LASTMATCH, "serve", "--port", "0", "--database", "players.sqlite3"]
    command += ["--log-level", "warning"]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            expect("http://", line := server.stdout.readline(), "serve")
            try_site(re.findall(r"http://\S+", line)[0].removesuffix("/"))
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Nothing compiled earlier may stand in for the compiler.
        os.environ.update(LANGUAGE="en", NUMBA_CACHE_DIR=scratch, no_proxy="127.0.0.1,localhost")
        try_commands(Path(scratch))
        try_server(Path(scratch))
    print(f"lastmatch works on {sys.platform} with Python {sys.version.split()[0]}.")
