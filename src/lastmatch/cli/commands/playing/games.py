"""`lastmatch games`."""

from __future__ import annotations

import click

from lastmatch.cli.options import Command, answer_options
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.text.messages import say
from lastmatch.games.catalogue import CATALOGUE, SHELVES, find_game
from lastmatch.games.entries import Entry


@click.command("games", cls=Command)
@answer_options
def command(output: Output) -> None:
    """List the games, with their rules."""
    if output.as_json:
        output.json({"games": [entry.to_json(output.lang) for entry in CATALOGUE]})
        return
    for number, shelf in enumerate(SHELVES):
        title = shelf.title.render(output.lang)
        if number:
            output.line("")
        output.line(title, bold=True)
        output.line("=" * len(title))
        for entry in shelf.entries:
            _show(output, entry)


def _show(output: Output, entry: Entry) -> None:
    game = find_game(entry.example)
    output.line(f"{entry.usage}  {entry.title.render(output.lang)}", bold=True)
    about = say(
        "In {example}: {rules} {goal}", example=entry.example, rules=game.rules(), goal=game.goal()
    )
    show_paragraph(output, about, indent="    ")
    for name, words in entry.variants.items():
        output.line(f"    {words.render(output.lang)}: {name}")
