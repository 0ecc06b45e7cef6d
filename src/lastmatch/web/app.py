"""The application: every feature's routes, behind the same guards."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection

from lastmatch import __version__
from lastmatch.arena.matches.clocks import Now, wall_clock
from lastmatch.arena.service import Arena
from lastmatch.arena.serving import chores
from lastmatch.arena.storage.location import describe, locate
from lastmatch.arena.storage.upgrade import prepare
from lastmatch.classroom.bell import Bell
from lastmatch.classroom.tournament import contest_rows
from lastmatch.web import pool
from lastmatch.web.arena.fair_play import games_asked_about, refuse_help
from lastmatch.web.arena.shortcut import Shortcut
from lastmatch.web.classroom.tournament.closure import refuse_help_in_class
from lastmatch.web.classroom.tournament.timekeeper import timekeeping
from lastmatch.web.guards.admission import Admission
from lastmatch.web.guards.headers import BodyLimit, SecurityHeaders
from lastmatch.web.guards.problems import HANDLERS, Problem
from lastmatch.web.guards.rates import Limits
from lastmatch.web.logs import RequestLog
from lastmatch.web.pages import STATIC_FOLDER, TypedStaticFiles

log = logging.getLogger(__name__)

YOUNG_SECONDS = 0.2
ROUNDS_BETWEEN_FULL = 3000


@dataclass(frozen=True)
class ServerSettings:
    """What `lastmatch serve` can be told. `database` is a URL or a path, by default the user's."""

    database: str | None = field(default=None, repr=False)
    workers: int = 1
    trusted_proxies: tuple[str, ...] = ()
    rate_scale: float = 1
    log_level: str = "info"
    now: Now = wall_clock
    #: Whether this is one teacher's laptop, started by `lastmatch class`.
    for_class: bool = False
    #: The address that the server listens on.
    host: str = "127.0.0.1"


def create_app(settings: ServerSettings | None = None) -> FastAPI:
    """A new application. Its database is opened when it starts."""
    settings = settings or ServerSettings()
    refusal: dict[str, Any] = {"model": Problem, "description": "A refusal, with its cause"}
    app = FastAPI(
        title="lastmatch",
        version=__version__,
        openapi_url="/api/v1/openapi.json",
        # The stock documentation pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
        exception_handlers=HANDLERS,
        dependencies=[Depends(_refuse_help)],
        lifespan=_lifespan,
        responses={422: refusal, "default": refusal},
    )
    app.state.settings = settings
    app.state.limits = Limits(settings.rate_scale, settings.now)
    app.state.tiles = []
    for module in route_modules():
        app.include_router(module.router)
        app.state.tiles += getattr(module, "TILES", [])
    app.state.tiles.sort(key=lambda tile: tile.order)
    app.mount("/static", TypedStaticFiles(directory=STATIC_FOLDER))
    app.add_middleware(BodyLimit)
    app.add_middleware(Shortcut)
    app.add_middleware(Admission)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(SecurityHeaders)
    if settings.log_level == "debug":
        app.add_middleware(RequestLog)
    return app


def route_modules() -> list[ModuleType]:
    """The modules of the features' folders that define a `router`, and perhaps `TILES`."""
    here = Path(__file__).parent
    paths = sorted(path.relative_to(here).with_suffix("") for path in here.glob("*/**/[a-z]*.py"))
    modules = (import_module(f"{__package__}.{'.'.join(path.parts)}") for path in paths)
    return [module for module in modules if hasattr(module, "router")]


async def _refuse_help(connection: HTTPConnection) -> None:
    """A dependency of every route: 403 if its answer could help in a game that is being played."""
    named = await games_asked_about(connection)
    await refuse_help(connection, named)
    await refuse_help_in_class(connection, named)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    url = locate(app.state.settings.database)
    prepare(url)
    app.state.arena = Arena(url, app.state.settings.now, pool.quick)
    app.state.limits.share_through(app.state.arena)
    app.state.bell = Bell(app.state.arena)
    app.state.arena.menders.append(contest_rows.recover)
    _note_stop_signals(app.state.arena)
    async with chores.running(app.state.arena), timekeeping(app.state.arena):
        log.info("started", extra={"version": __version__, "database": describe(url)})
        collector = asyncio.create_task(_collect_little_and_often())
        yield
        collector.cancel()
    pool.close()
    log.info("stopped")


def _note_stop_signals(arena: Arena) -> None:
    """uvicorn shuts players out at the signal, but tells the app only after its last request."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):

            def stop(*arguments: Any, then: Any = handler) -> None:
                arena.stopping = True
                then(*arguments)

            signal.signal(number, stop)


async def _collect_little_and_often() -> None:
    """Keep the garbage collector's pauses short, since each one stops every game.

    Python collects by the net growth in objects, which under steady play is nil. Left alone,
    young objects pile up for minutes and then cost one pause of half a second.
    """
    for round_number in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(1 if round_number % ROUNDS_BETWEEN_FULL else 2)
