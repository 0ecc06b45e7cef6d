"""`lastmatch backup`."""

from pathlib import Path

import click

from lastmatch.cli.options import Command, database_option, lang_option, pass_output
from lastmatch.cli.output import Output
from lastmatch.core.files.clashes import check_input, claim_output
from lastmatch.core.text.messages import say

#: SQLite takes files with these endings, beside a database, for its own.
SQLITE_FILES = ("", "-wal", "-shm", "-journal")


@click.command("backup", cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@database_option
@lang_option
@pass_output
def command(output: Output, file: Path, database: str | None) -> None:
    """Copy the online players and games to a new file.

    You can do this while the server is running. To restore the copy, serve it.

    \b
    Examples:
      lastmatch backup class-7b.sqlite3
      lastmatch serve --database class-7b.sqlite3
    """
    from lastmatch.arena.storage.backup import back_up
    from lastmatch.arena.storage.location import locate

    url = locate(database)
    claim_output(file)
    for ending in SQLITE_FILES:
        check_input(Path(f"{url.database}{ending}"))
    back_up(url, file)
    output.line(say("The backup is in {file}.", file=file))
