"""A game of Mastermind in the terminal, in either role."""

from collections.abc import Callable, Iterable

from lastmatch.cli.commands.mastermind.render import (
    show_coaching,
    show_hint,
    show_row,
    show_sentences,
    spelled,
)
from lastmatch.cli.commands.playing.session import ask, means
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.errors import InputError
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.mastermind import Board, Coaching, Hint, Row
from lastmatch.mastermind.advice.contradiction import Contradiction
from lastmatch.mastermind.rules.makers import Maker
from lastmatch.mastermind.rules.notation import ReplyLike, read_code, read_rows, with_palette

Adviser = Callable[[list[Row], Board], Hint]
Reviewer = Callable[..., Coaching]
# Replies stay as they were typed, since a later one can show what an earlier one meant.
Typed = list[tuple[str, ReplyLike]]


def break_code(
    output: Output, maker: Maker, advise: Adviser, review: Reviewer, seconds: float
) -> None:
    """The player guesses until the code is broken or the rows run out; then the coach speaks."""
    board, rows = maker.board, maker.rows
    named = _named(board, output.lang)
    hinted: dict[int, str | None] = {}
    rules = [*_rules(named), say("Type a guess, hint or quit. Rows: {rows}.", rows=maker.limit)]
    show_sentences(output, rules)
    while not maker.is_over:
        text = ask(output, say("Guess {row}:", row=len(rows) + 1))
        if means(text, say("hint"), "h", "?"):
            advice = advise(rows, board)
            hinted[len(rows) + 1] = advice.guess
            show_hint(output, board, advice)
            continue
        if means(text, say("help"), ""):
            show_sentences(output, rules)
            continue
        try:
            # Who types colours is answered in colours, and in the same letters.
            typed = with_palette(maker.board, [text], output.lang)
            same_colours = typed.palette == named.palette
            row = maker.answer(read_code(typed if same_colours else named, text))
            board = typed if same_colours else board
            show_row(output, board, len(rows), row)
        except InputError as error:
            show_paragraph(output, error.message)
    secret = maker.reveal()
    if maker.is_beaten:
        result = say_n(
            "You broke the code in {n} guess.", "You broke the code in {n} guesses.", len(rows)
        )
        output.line(result, colour="green")
    else:
        output.line(say("No rows are left. The code was {code}.", code=spelled(board, secret)))
    output.line()
    followed = [number for number, row in enumerate(rows, 1) if hinted.get(number) == row.guess]
    coaching = review(rows, board, secret=secret, hinted=followed, budget=output.budget(seconds))
    show_coaching(output, board, coaching)
    if maker.secret is None:
        output.line(say("Against the adversary, bad luck is by design."))


def hold_code(output: Output, board: Board, limit: int, advise: Adviser) -> None:
    """The computer guesses, and the player scores, until the code is broken or the rows run out."""
    show_sentences(output, _rules(_named(board, output.lang)))
    show_paragraph(
        output, say("Think of a code. Score each guess as in 1,2, or type undo or quit.")
    )
    rows: Typed = []
    while not (hint := advise([*read_rows(board, rows)], board)).solved:
        if hint.contradiction:
            output.line(hint.headline, colour="red")
            _mend(output, board, rows, hint.contradiction)
        elif len(rows) == limit:
            output.line(say("No rows are left. You win."), colour="green")
            return
        elif hint.guess:
            _score(output, board, rows, hint.guess, hint.reasons)
    output.line(
        say_n("I broke the code in {n} guess.", "I broke the code in {n} guesses.", len(rows))
    )


def _named(board: Board, lang: str) -> Board:
    return board if board.palette or board.is_bulls_and_cows else board.with_colour_names(lang)


def _rules(board: Board) -> list[Message]:
    if board.is_bulls_and_cows:
        return [
            say("The code has {pegs} different digits, and may start with 0.", pegs=board.pegs),
            say("A bull is a right digit in its place, and a cow is one in another place."),
        ]
    key = board.key()
    return [
        say("Pegs: {pegs}. Colours, by digit, initial or name: {key}.", pegs=board.pegs, key=key),
        say("Colours may repeat.") if board.repeats else say("Colours do not repeat."),
        *[say("On this board only guesses may have blanks.")] * (board.blanks == "guesses"),
        say("Black is a right colour in its place, and white is one in another place."),
    ]


def _score(
    output: Output, board: Board, rows: Typed, guess: str, reasons: Iterable[Message] = ()
) -> None:
    """Add a row for a guess, or take the last one back."""
    heading = say("My guess {row}: {code}", row=len(rows) + 1, code=spelled(board, guess))
    output.line(heading, bold=True)
    show_sentences(output, reasons, "    ")
    while not means(text := ask(output, say("Your reply:")), say("undo"), "u"):
        try:
            read_rows(board, [*rows, (guess, text)])
            rows.append((guess, text))
            return
        except InputError as error:
            show_paragraph(output, error.message)
    del rows[-1:]


def _mend(output: Output, board: Board, rows: Typed, contradiction: Contradiction) -> None:
    """Let the player change one reply, or take the last row back. The other rows stay."""
    read = read_rows(board, rows)
    for number, row in enumerate(read, 1):
        show_row(output, board, number, row)
    show_sentences(output, (fix.message for fix in contradiction.corrections), "  ")
    numbers = [str(number) for number in range(1, len(rows) + 1)]
    while (text := ask(output, say("Which row do you want to change?"))) not in numbers:
        if means(text, say("undo"), "u"):
            rows.pop()
            return
        output.line(say("Type a number from 1 to {last}.", last=len(rows)))
    index = int(text) - 1
    earlier = rows[:index]
    _score(output, board, earlier, read[index].guess)
    if len(earlier) > index:
        rows[:] = [*read[:index], read_rows(board, earlier)[index], *read[index + 1 :]]
        if rows[index][1] == board.win:
            del rows[index + 1 :]
