"""Verdicts, explanations and reviews for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from lastmatch.cli.output import Output
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.steps import LINE_WIDTH, Advice, Step, Strip, outcome_word
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Outcome, Verdict

# Commands that show only steps need none of what a two-player game is made of.
if TYPE_CHECKING:
    from lastmatch.core.game import Game
    from lastmatch.core.play.review import Review
    from lastmatch.core.reports import Findings

LONGEST_GRAPH_SHOWN = 100_000
COLOURS = {Outcome.WIN: "green", Outcome.LOSS: "red"}


def show_paragraph(output: Output, message: Message, indent: str = "") -> None:
    """A sentence or a few, wrapped without breaking long numbers."""
    text = message.render(output.lang)
    indents = {"initial_indent": indent, "subsequent_indent": indent}
    output.line(textwrap.fill(text, LINE_WIDTH, break_long_words=False, **indents))  # type: ignore[arg-type]


def show_rules(output: Output, game: object) -> None:
    """A user's own rules in words, with which every report on them begins. Else nothing."""
    from lastmatch.core.presentation import rules_as_read

    if rules := rules_as_read(game):
        show_paragraph(output, rules)


def show_verdict(output: Output, game: Game[Any], position: object, verdict: Verdict[Any]) -> None:
    """The outcome, each winning move, and how it is known."""
    from lastmatch.core.explanation import how_known, summed_up

    show_rules(output, game)
    output.line(
        say(
            "{game} at {position}. {goal}",
            game=game.name,
            position=_shown(game, verdict.position, before_a_stop=True),
            goal=game.goal(),
        )
    )
    try:
        over = not verdict.winning_moves and game.is_over(position)
    except OutOfBudgetError as spent:  # a user's game may be slow to give even one move
        output.notice(spent.message)
        over = False
    output.line(summed_up(verdict, over), colour=COLOURS.get(verdict.outcome))
    if verdict.best_moves:
        output.line(say("The best moves:"))
    for move in verdict.winning_moves or verdict.best_moves:
        output.line(f"  {move.message.render(output.lang)} -> {_shown(game, move.notation)}")
    if verdict.outcome is Outcome.WIN and not verdict.all_moves_listed:
        more = say("There may be more winning moves than are listed.")
        none = say("A winning move exists, but none was found in time.")
        output.line(more if verdict.winning_moves else none)
    if verdict.grundy is not None:
        output.line(say("Grundy value: {value}.", value=verdict.grundy))
    output.line(how_known(verdict))


def _shown(game: Game[Any], notation: str, before_a_stop: bool = False) -> str:
    """A graph from a long file is cut short, and a board's last dot is kept from a full stop."""
    from lastmatch.games.bases.from_file import ReadsFiles

    if isinstance(game, ReadsFiles) and len(notation) > LONGEST_GRAPH_SHOWN:
        return excerpt(notation)
    return f'"{notation}"' if before_a_stop and notation.endswith(".") else notation


def show_steps(output: Output, steps: Iterable[Step]) -> None:
    """An explanation, with a blank line between steps."""
    for index, step in enumerate(steps):
        if index:
            output.line()
        if isinstance(step, Message):
            show_paragraph(output, step)
            continue
        for line in step.lines(output.lang):
            text = _colour_outcomes(line, output.lang) if isinstance(step, Strip) else line
            output.line(text, bold=isinstance(step, Advice))


def _colour_outcomes(line: str, lang: str) -> str:
    for outcome, colour in COLOURS.items():
        word = outcome_word(outcome).render(lang)
        line = line.replace(word, click.style(word, fg=colour))
    return line


def show_review(output: Output, review: Review[Any]) -> None:
    """Each mistake with its reasons, then where the game was lost."""
    for mistake in review.mistakes:
        output.line(mistake.heading, colour="red" if mistake.ply == review.lost_at else None)
        for sentence in mistake.why:
            show_paragraph(output, sentence, indent="  ")
    if not review.mistakes and not review.unjudged:
        output.line(say("Nobody made a mistake."))
    output.line(review.summary, bold=True)


def show_findings(output: Output, findings: Findings) -> None:
    """Print one JSON object, or the steps."""
    if output.as_json:
        output.json(findings.to_json(output.lang))
    else:
        show_steps(output, findings.steps)
