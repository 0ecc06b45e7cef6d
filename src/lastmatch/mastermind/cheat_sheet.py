"""A strategy on paper, to play from at the table."""

from collections.abc import Iterator

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.pdf import Mark, Page, Text, text_width, to_pdf
from lastmatch.core.text.messages import say
from lastmatch.mastermind.reports import board_title
from lastmatch.mastermind.rules.board import Board, Reply
from lastmatch.mastermind.solving.tree import Node, Tree

MOST_SECRETS_ON_A_SHEET = 50_000
SHEET_WIDTH = 41  # characters in a column
COLUMNS, FONT_SIZE, LINE_HEIGHT, MARGIN, GUTTER = 3, 7, 8.4, 30, 6
A4 = 595.28, 841.89
COLUMN_WIDTH = (A4[0] - 2 * MARGIN) / COLUMNS


def check_sheet_size(board: Board) -> None:
    """Refuse a sheet that nobody could print."""
    if board.size > MOST_SECRETS_ON_A_SHEET:
        raise NotAllowedError(
            say("A cheat sheet covers at most {most} secrets.", most=MOST_SECRETS_ON_A_SHEET)
        )


def sheet_text(tree: Tree, lang: str) -> str:
    """The cheat sheet as plain text."""
    lines = (line for _, line in _lines(tree.board, tree.root, ()))
    return "\n".join([*_heading(tree, lang), "", *lines, ""])


def sheet_pdf(tree: Tree, lang: str) -> bytes:
    """The cheat sheet on A4, in columns."""
    heading = _heading(tree, lang)
    top = MARGIN + (len(heading) + 2) * LINE_HEIGHT
    per_column = int((A4[1] - MARGIN - top) / LINE_HEIGHT)
    pages: list[Page] = []
    for number, (path, line) in enumerate(_lines(tree.board, tree.root, ())):
        column, row = divmod(number % (per_column * COLUMNS), per_column)
        if column == row == 0:
            marks: list[Mark] = [
                _fitted(MARGIN, MARGIN + index * LINE_HEIGHT, words, COLUMNS)
                for index, words in enumerate(heading)
            ]
            pages.append(Page(*A4, 1, marks))
        left = MARGIN + column * COLUMN_WIDTH
        spaced = line.replace(" ", "  ")  # the font's spaces are narrow
        marks.append(_fitted(left, top + row * LINE_HEIGHT, spaced, bold=line[0].isdigit()))
        if path and not row:  # a column that starts inside a branch says which
            branch = f"({' > '.join(map(str, path))})"
            marks.append(_fitted(left, top - LINE_HEIGHT, branch, bold=True))
    return to_pdf(pages, heading[0], lang)


def _fitted(x: float, y: float, text: str, columns: int = 1, bold: bool = False) -> Text:
    """Text made smaller if it would run out of its columns, as one of wide letters can."""
    fitting = (columns * COLUMN_WIDTH - GUTTER) / text_width(text, 1, bold)
    return Text(x, y, text, min(FONT_SIZE, fitting), bold)


def _heading(tree: Tree, lang: str) -> list[str]:
    title = say(
        "Mastermind cheat sheet: {name}. {board} Worst case: {worst}.",
        name=tree.name,
        board=board_title(tree.board),
        worst=tree.worst,
    )
    lines = (
        title,
        say(
            "Play {code}. Find the reply (black,white) at the left edge, and play its code.",
            code=tree.board.write(tree.first),
        ),
        say("Look for each later reply under the last one, one step further in."),
    )
    return [line.render(lang) for line in lines]


def _lines(
    board: Board, node: Node, path: tuple[Reply, ...]
) -> Iterator[tuple[tuple[Reply, ...], str]]:
    """An outline below a guess, each line with the replies that lead to it.

    Replies that settle the secret share lines.
    """
    indent, line = "· " * len(path), ""
    for reply, branch in sorted(node.branches.items()):
        entry = f"{reply} {board.write(branch.guess)}"
        alone = bool(branch.branches) or not path
        if line and (alone or len(f"{line}  {entry}") > SHEET_WIDTH):
            yield path, line
            line = ""
        if alone:
            yield path, indent + entry
            yield from _lines(board, branch, (*path, reply))
        else:
            line = f"{line}  {entry}" if line else indent + entry
    if line:
        yield path, line
