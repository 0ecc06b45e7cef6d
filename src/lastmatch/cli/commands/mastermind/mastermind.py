"""`lastmatch mastermind` and its subcommands."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from lastmatch import mastermind
from lastmatch.cli.commands.mastermind.board_options import (
    board_options,
    consistent_option,
    rows_in,
    rule_options,
    strategy_option,
)
from lastmatch.cli.commands.mastermind.files import Files, file_options
from lastmatch.cli.commands.mastermind.improving import check, improve
from lastmatch.cli.commands.mastermind.render import (
    show_assumed_palette,
    show_coaching,
    show_hint,
    show_turns,
)
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    lang_option,
    pass_output,
    refuse_together,
    seed_option,
)
from lastmatch.cli.output import EXIT_NO_ANSWER, Output
from lastmatch.cli.render import show_steps
from lastmatch.core.text.messages import say
from lastmatch.mastermind import Board, Row, reports
from lastmatch.mastermind.rules.board import DIGITS
from lastmatch.mastermind.rules.makers import (
    USUAL_ROWS,
    Maker,
    daily_secret,
    read_day,
    seeded_secret,
)
from lastmatch.mastermind.rules.notation import MOST_ROWS, with_palette
from lastmatch.mastermind.solving.strategies import (
    TREE_SECONDS,
    compare,
    read_strategies,
    read_strategy,
)


@click.group("mastermind")
def command() -> None:
    """Play Mastermind or Bulls and Cows, or get a hint.

    \b
    Examples:
      lastmatch mastermind play
      lastmatch mastermind hint 1122=1,1
      lastmatch mastermind strategy minmax optimal
    """


command.add_command(improve)
command.add_command(check)


@command.command(cls=Command)
@click.argument("secret")
@click.argument("guess")
@board_options
@answer_options
def score(output: Output, board: Board, secret: str, guess: str) -> None:
    """Count the blacks and whites that a guess earns.

    \b
    Examples:
      lastmatch mastermind score 1234 1122
      lastmatch mastermind score YYGB blue,orange,green,purple
    """
    reply = mastermind.score(secret, guess, with_palette(board, [secret, guess], output.lang))
    if output.as_json:
        output.json(reply._asdict())
    else:
        output.line(board.describe(reply))


@command.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[GUESS=BLACK,WHITE]...")
@board_options
@strategy_option
@consistent_option
@seed_option
@budget_option()
@answer_options
def hint(
    output: Output,
    board: Board,
    words: tuple[str, ...],
    strategy: str,
    consistent: bool,
    seed: int | None,
    seconds: float,
) -> None:
    """Suggest the next guess.

    Give each guess so far with its reply. 1122=1,0 means that 1122 earned one black and no whites.

    \b
    Examples:
      lastmatch mastermind hint 1122=1,1 1134=0,2
      lastmatch mastermind hint RRGG=1b1w --strategy two-colours
      lastmatch mastermind hint --bulls-and-cows "0123=1 bull 2 cows"
    """
    rows = rows_in(words, board, output.lang)
    given, board, budget = board, with_palette(board, rows, output.lang), output.budget(seconds)
    advice = mastermind.hint(
        rows, board, strategy=strategy, consistent=consistent, budget=budget, seed=seed
    )
    if output.as_json:
        palette = (
            {"palette": [*map(board.colour_of, DIGITS[: board.colours])]} if board.palette else {}
        )
        output.json(advice.to_json(output.lang) | palette)
    else:
        show_hint(output, board, advice)
        if board != given:
            show_assumed_palette(output, board)
    if advice.contradiction:
        raise click.exceptions.Exit(EXIT_NO_ANSWER)


@command.command(cls=Command)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@board_options
@rule_options
@click.option("--fresh", is_flag=True, help="Work the strategy out again, even if it is stored.")
@click.option(
    "--threads",
    type=int,
    metavar="N",
    help="How many threads to use. By default, one for each core, up to 8.",
)
@file_options
@budget_option(TREE_SECONDS)
@answer_options
def strategy(
    output: Output,
    board: Board,
    names: tuple[str, ...],
    consistent: bool,
    first: str | None,
    max_guesses: int | None,
    fresh: bool,
    threads: int | None,
    tree: Path | None,
    sheet: Path | None,
    plot: Path | None,
    seconds: float,
) -> None:
    """Play strategies against every secret, and compare them.

    NAME is first, minmax, expected, entropy, parts, optimal, pairs, two-colours, or all.

    \b
    Examples:
      lastmatch mastermind strategy all --plot strategies.png
      lastmatch mastermind strategy optimal --max-guesses 5 --sheet sheet.pdf
      lastmatch mastermind strategy minmax --pegs 5 --colours 8 --first 11223
    """
    board = with_palette(board, [first or ""], output.lang)
    chosen, files = read_strategies(names, board, consistent), Files(tree, sheet, plot)
    files.check(board, len(chosen))
    budget = output.budget(seconds)
    solve = partial(
        mastermind.strategy,
        board=board,
        first=first,
        consistent=consistent,
        max_guesses=max_guesses,
        fresh=fresh,
        threads=threads,
        budget=budget,
    )
    trees, missing = compare(chosen, solve)
    files.write(trees, output.lang)
    if output.as_json:
        summaries = [each.summary() for each in trees]
        causes = {name: cause.render(output.lang) for name, cause in missing.items()}
        several = {"strategies": summaries, "missing": causes}
        output.json(summaries[0] if len(chosen) == 1 else several)
    else:
        show_steps(output, reports.comparison(trees, missing))
    if missing:
        raise click.exceptions.Exit(EXIT_NO_ANSWER)


@command.command(cls=Command)
@click.argument("method")
@click.argument("secret")
@board_options
@answer_options
def explain(output: Output, board: Board, method: str, secret: str) -> None:
    """Show how a person could work out a secret.

    METHOD is pairs or two-colours. Each is a method that you can follow by hand.

    \b
    Example:
      lastmatch mastermind explain two-colours GROB
    """
    from lastmatch.mastermind.advice.assistant import walk_through

    board = with_palette(board, [secret], output.lang)
    turns = walk_through(method, secret, board)
    if output.as_json:
        output.json({"turns": [turn.to_json(output.lang) for turn in turns]})
    else:
        show_turns(output, board, turns)


@command.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="GUESS=BLACK,WHITE...")
@board_options
@click.option("--secret", metavar="CODE", help="The secret, if the game did not reach it.")
@strategy_option
@consistent_option
@budget_option()
@answer_options
def coach(
    output: Output,
    board: Board,
    words: tuple[str, ...],
    secret: str | None,
    strategy: str,
    consistent: bool,
    seconds: float,
) -> None:
    """Go over a game, and tell luck from skill.

    Give each guess so far with its reply. 1122=1,0 means that 1122 earned one black and no whites.

    A guess that `hint` would give with the same --strategy always counts as a good one.

    \b
    Example:
      lastmatch mastermind coach 1111=0,0 2233=2,0 1234=2,0 5236=4,0
    """
    rows = rows_in(words, board, output.lang)
    board = with_palette(board, [*rows, secret or ""], output.lang)
    coaching = mastermind.coach(
        rows,
        board,
        secret=secret,
        strategy=strategy,
        consistent=consistent,
        budget=output.budget(seconds),
    )
    if output.as_json:
        output.json(coaching.to_json(output.lang))
    else:
        show_coaching(output, board, coaching)


@command.command(cls=Command)
@board_options
@click.option(
    "--hold", is_flag=True, help="You think of the code, and score the computer's guesses."
)
@click.option(
    "--daily",
    is_flag=False,
    flag_value="today",
    metavar="[DAY]",
    help="Break the code that everyone gets today, or on a day such as 2026-03-01.",
)
@click.option(
    "--adversary",
    is_flag=True,
    help="The computer changes its code to dodge your guesses, but never lies.",
)
@click.option(
    "--rows",
    "limit",
    type=click.IntRange(1, MOST_ROWS),
    default=USUAL_ROWS,
    metavar="N",
    help=f"How many guesses are allowed (default {USUAL_ROWS}).",
)
@strategy_option
@consistent_option
@seed_option
@budget_option()
@lang_option
@pass_output
def play(
    output: Output,
    board: Board,
    hold: bool,
    daily: str | None,
    adversary: bool,
    limit: int,
    strategy: str,
    consistent: bool,
    seed: int | None,
    seconds: float,
) -> None:
    """Guess the computer's code, or let it guess yours.

    \b
    Examples:
      lastmatch mastermind play --daily
      lastmatch mastermind play --bulls-and-cows --adversary
      lastmatch mastermind play --hold --strategy optimal
    """
    import random

    from lastmatch.cli.commands.mastermind.session import break_code, hold_code

    refuse_together("--hold", "--daily", "--adversary")
    name = read_strategy(strategy, board, consistent)
    secret = None
    if daily is not None:
        secret = daily_secret(read_day(daily), board)
    elif not adversary:
        secret = seeded_secret(board, random.random() if seed is None else seed)

    def advise(rows: list[Row], shown: Board) -> mastermind.Hint:
        budget = output.budget(seconds)
        return mastermind.hint(
            rows, shown, strategy=name, consistent=consistent, budget=budget, seed=seed
        )

    review = partial(mastermind.coach, strategy=name, consistent=consistent)
    try:
        if hold:
            hold_code(output, board, limit, advise)
        else:
            break_code(output, Maker(board, secret, limit), advise, review, seconds)
    except EOFError:
        output.line()
        output.line(say("Goodbye."))
