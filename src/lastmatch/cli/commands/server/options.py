"""The flag that names the database of online play."""

import click

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="LASTMATCH_DATABASE",
    show_envvar=True,
    help="A SQLite file, sqlite:///FILE or postgresql://USER@HOST/NAME. "
    "By default, a SQLite file in your data folder.",
)
