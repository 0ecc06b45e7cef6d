"""`lastmatch games`."""

import click

from lastmatch.cli.options import Command, answer_options
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.text.messages import say
from lastmatch.games.catalogue import CATALOGUE, SHELVES, find_game
from lastmatch.games.entries import Entry

INDENT = "  "


@click.command("games", cls=Command)
@answer_options
def command(output: Output) -> None:
    """List the games, with their rules."""
    if output.as_json:
        output.json({"games": [entry.to_json(output.lang) for entry in CATALOGUE]})
        return
    introduction = say(
        "To play a game, give its name: “lastmatch play nim”. Where a name has capital letters, "
        "put your own values in their place. You may leave out a part in square brackets."
    )
    show_paragraph(output, introduction)
    for shelf in SHELVES:
        title = shelf.title.render(output.lang)
        output.line()
        output.line(title, bold=True)
        output.line("=" * len(title))
        for entry in shelf.entries:
            output.line()
            _show(output, entry)


def _show(output: Output, entry: Entry) -> None:
    game = find_game(entry.example)
    output.line(entry.title, bold=True)
    show_paragraph(output, say("Name: {usage}", usage=entry.usage), INDENT)
    about = say("{rules} {goal}", rules=game.rules(), goal=game.goal())
    if entry.usage != entry.example:
        about = say("Here are the rules of {example}. {rules}", example=entry.example, rules=about)
    show_paragraph(output, about, INDENT)
    if entry.variants:
        show_paragraph(output, say("You can also try:"), INDENT)
    for name, words in entry.variants.items():
        aligned = name.ljust(max(map(len, entry.variants)))
        output.line(f"{INDENT * 2}{aligned}  {words.render(output.lang)}")
