"""`lastmatch password`."""

import click

from lastmatch.cli.options import Command, answer_options, database_option
from lastmatch.cli.output import Output
from lastmatch.core.text.messages import say


@click.command("password", cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="NAME")
@database_option
@answer_options
def command(output: Output, words: tuple[str, ...], database: str | None) -> None:
    """Give an online player a new password.

    Use this when a player has forgotten their password, or a guest has lost their browser. They
    are signed out everywhere, and keep their rating and games. You can do it while the server is
    running.

    \b
    Examples:
      lastmatch password Brisk Otter 4821
      lastmatch password "Wise Fox" --database class-7b.sqlite3
    """
    import asyncio

    from lastmatch.arena.players.recovery import reset_password
    from lastmatch.arena.storage.location import locate

    name, password = asyncio.run(reset_password(locate(database), " ".join(words)))
    if output.as_json:
        output.json({"name": name, "password": password})
    else:
        output.line(say("The new password of {name}: {password}", name=name, password=password))
