"""`lastmatch serve`."""

from ipaddress import ip_network

import click

from lastmatch.cli.options import Command, database_option, lang_option, pass_output
from lastmatch.cli.output import Output
from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say


@click.command("serve", cls=Command)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets other machines in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="The port to listen on. By default it is the first free one from 8000, and 0 means "
    "any free one.",
)
@database_option
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="How many server processes to run (default 1). Several work best with PostgreSQL.",
)
@click.option(
    "--trusted-proxy",
    "proxies",
    multiple=True,
    metavar="ADDRESS",
    help="Believe the X-Forwarded headers that come from this address or network. You can "
    "repeat this option.",
)
@click.option(
    "--rate-scale",
    type=click.IntRange(1, 10_000),
    default=1,
    metavar="N",
    help="Allow each address N times as many requests. Use it when a whole school shares one "
    "address.",
)
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning"], case_sensitive=False),
    default="info",
    show_default=True,
    help="With debug, each request and each result is logged.",
)
@lang_option
@pass_output
def command(
    output: Output,
    host: str,
    port: int | None,
    database: str | None,
    workers: int,
    proxies: tuple[str, ...],
    rate_scale: int,
    log_level: str,
) -> None:
    """Start the web app, and print its address.

    \b
    Examples:
      lastmatch serve
      lastmatch serve --host 0.0.0.0 --port 8080
      lastmatch serve --database postgresql:///lastmatch --workers 4
      lastmatch serve --trusted-proxy 127.0.0.1
    """
    from lastmatch.arena.storage.location import locate
    from lastmatch.arena.storage.upgrade import prepare
    from lastmatch.web import server
    from lastmatch.web.app import ServerSettings

    networks = tuple(_network(word) for text in proxies for word in text.replace(",", " ").split())
    settings = ServerSettings(database, workers, networks, rate_scale, log_level)
    with server.listen(host, port) as listener:
        # Here, and not only as the app starts, so that a failure is one clear line.
        prepare(locate(database))
        output.line(
            say("lastmatch is at {address} (Ctrl-C stops it)", address=server.address(listener))
        )
        for address in server.network_addresses(listener):
            output.line(say("Other devices on this network open {address}", address=address))
        server.run(listener, settings)


def _network(text: str) -> str:
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        raise UnreadableError(
            say("“{text}” is not an IP address or network.", text=excerpt(text))
        ) from None
