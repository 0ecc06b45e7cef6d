"""Starts real server processes quickly, by importing once and forking for each.

Each line of standard input is the JSON of `serve`'s arguments, and is answered with the new
server's process id and port. A server with a `clock` reads the time from that file.
"""

import json
import mmap
import os
import signal
import sys
from functools import partial
from pathlib import Path

import alembic.command  # noqa: F401
import psycopg  # noqa: F401
import sqlalchemy.dialects.postgresql
import sqlalchemy.dialects.sqlite  # noqa: F401
import uvicorn.loops.uvloop
import uvicorn.protocols.websockets.auto  # noqa: F401

from lastmatch.arena.matches.clocks import wall_clock
from lastmatch.arena.serving.pulse import Pulse
from lastmatch.web import server
from lastmatch.web.app import ServerSettings, create_app


def shared_time(path):
    """Numbers that several processes see alike: the time, and whether servers are full."""
    with Path(path).open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 16)).cast("q")


def serve(listener, clock=None, log=None, can_fill=False, **settings):
    if log:
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    if can_fill:
        is_full = partial(shared_time(clock).__getitem__, 1)
        Pulse.is_full = lambda pulse, games: bool(is_full())
    now = partial(shared_time(clock).__getitem__, 0) if clock else wall_clock
    server.run(listener, ServerSettings(now=now, **settings))


def main():
    create_app()  # imports every route
    # Each worker of the pool would run this file again, and import the whole app for nothing.
    del sys.modules["__main__"].__file__
    # The system reaps the children.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        for line in sys.stdin:
            order = json.loads(line)
            with server.listen("127.0.0.1", order.pop("port", 0)) as listener:
                if not (child := os.fork()):
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    try:
                        serve(listener, **order)
                    except BaseException:
                        sys.excepthook(*sys.exc_info())
                    os._exit(0)
                print(child, listener.getsockname()[1], flush=True)
    finally:
        # This process leads a group of its own: itself and the servers that it started.
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
