"""The parent of the servers that `kills.py` kills. It builds the app once, and forks for each.

Its arguments are the database and how many servers to keep. It prints their port. Each line of
standard input then names a server to kill and start again, and how far to put the clock forward.
"""

import asyncio
import gc
import mmap
import os
import signal
import sys
from contextlib import suppress

import httpx
import uvicorn

from lastmatch.arena.matches.clocks import wall_clock
from lastmatch.arena.storage.location import locate
from lastmatch.arena.storage.upgrade import prepare
from lastmatch.web import server
from lastmatch.web.app import ServerSettings, create_app
from lastmatch.web.logs import log_config


def main(database: str, servers: str) -> None:
    ahead_ms = memoryview(mmap.mmap(-1, 8)).cast("q")
    app = create_app(
        ServerSettings(database, rate_scale=100, now=lambda: wall_clock() + ahead_ms[0])
    )
    prepare(locate(database))
    # FastAPI finishes its routes when it first looks through them.
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    asyncio.run(client.get("/api/v1/nothing"))
    config = uvicorn.Config(app, log_config=log_config("error"), **server.STACK)
    config.load()
    config.get_loop_factory()
    gc.freeze()
    listener = server.listen("127.0.0.1", 0)

    def start() -> int:
        if not (child := os.fork()):
            try:
                uvicorn.Server(config).run([listener])
            finally:
                os._exit(0)
        return child

    children = [start() for _ in range(int(servers))]
    print(listener.getsockname()[1], flush=True)
    for line in sys.stdin:
        victim, outage_ms = map(int, line.split())
        os.kill(children[victim], signal.SIGKILL)
        os.waitpid(children[victim], 0)
        ahead_ms[0] += outage_ms
        children[victim] = start()
        print(flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
