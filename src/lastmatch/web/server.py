"""Running the app under uvicorn."""

import errno
import gc
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.web.app import ServerSettings, create_app
from lastmatch.web.guards.rates import MOST_MESSAGE_BYTES
from lastmatch.web.logs import log_config
from lastmatch.web.network import own_addresses
from lastmatch.web.wire import MOST_HEAD_BYTES, Http

USUAL_PORTS = range(8000, 8020)
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
KEEP_ALIVE_SECONDS = 30
SHUTDOWN_SECONDS = 10
MOST_FILES = 10_240
#: How uvicorn handles connections.
STACK: dict[str, Any] = {
    "access_log": False,
    "server_header": False,
    "http": Http,
    "h11_max_incomplete_event_size": MOST_HEAD_BYTES,
    "ws_max_size": MOST_MESSAGE_BYTES,
    # Messages are small, and a compressor costs more memory than the rest of a socket.
    "ws_per_message_deflate": False,
    "timeout_keep_alive": KEEP_ALIVE_SECONDS,
}


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket, opened here so that a failure is one clear line."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
            # Connections inherit this. Without it a response's body waits 40 ms behind its head.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                reason = getattr(error, "strerror", None) or error
                raise NotAllowedError(
                    say("Cannot listen on {host}: {reason}.", host=excerpt(host), reason=reason)
                ) from None
    raise NotAllowedError(say("Port {port} is in use. Choose another with --port.", port=candidate))


def address(listener: socket.socket) -> str:
    """What to type into a browser on this machine."""
    host, port = listener.getsockname()[:2]
    host = LOOPBACK_FOR.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses(listener: socket.socket) -> list[str]:
    """What to type on other machines, if the listener takes every IPv4 interface."""
    host, port = listener.getsockname()[:2]
    return [f"http://{own}:{port}" for own in own_addresses()] if host == "0.0.0.0" else []


def run(listener: socket.socket, settings: ServerSettings) -> None:
    """Serve until told to stop, then finish the requests in hand."""
    _allow_many_files()
    config = uvicorn.Config(
        partial(_application, settings),
        factory=True,
        lifespan="on",
        workers=settings.workers,
        log_config=log_config(settings.log_level),
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        **STACK,
    )
    with suppress(KeyboardInterrupt):
        if settings.workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _application(settings: ServerSettings) -> FastAPI:
    app = create_app(settings)
    # Spare the collector all that importing has made, and leave its timing to the app.
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)
    return app


def _allow_many_files() -> None:
    """Each socket is an open file, and the usual soft limit is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
