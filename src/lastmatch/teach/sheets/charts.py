"""Finding the strip or grid of a heap game's small positions that is best to colour."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lastmatch.core.boards.basic import HeapsBoard
from lastmatch.core.errors import InputError
from lastmatch.core.game import Game
from lastmatch.core.heap_game import HeapGame
from lastmatch.core.verdict import Outcome
from lastmatch.teach.examiner import Examiner, with_commas
from lastmatch.teach.sheets.pictures import Cell, Chart

STRIP_ROW = 12
# Where moves lead off the chart, a pupil has more to work out for each box: so it is smaller.
STRIP_ROWS = (2, 1)
GRID_SIDES = (7, 5)
FEWEST_CELLS = 6
PAST_THE_STRIP = range(24, 37)

Labels = list[list[str]]


def best_chart(examiner: Examiner[Any], like: object) -> Chart | None:
    """A chart with both wins and losses to find, of positions written like this one."""
    game = examiner.game
    if not isinstance(game, HeapGame) and not isinstance(game.board(like), HeapsBoard):
        return None
    words = game.format(like).split()
    heaps = sum(word.isdecimal() for word in words)
    rest = [word for word in words if not word.isdecimal()]
    for large, small in _shapes(heaps):
        chart = _chart(examiner, large, rest)
        if not is_closed(game, chart):
            chart = _chart(examiner, small, rest)
        to_find = [cell.outcome for cell in chart.cells if not cell.given]
        if len(to_find) >= FEWEST_CELLS and {Outcome.WIN, Outcome.LOSS} <= set(to_find):
            return chart
    return None


def _shapes(heaps: int) -> Iterator[list[Labels]]:
    """A strip for one heap; then grids of two heaps, with any others held at a small size."""
    if heaps == 1:
        yield [
            [[str(row * STRIP_ROW + n) for n in range(STRIP_ROW)] for row in range(rows)]
            for rows in STRIP_ROWS
        ]
    patterns = ["{} {}"]
    if 2 < heaps <= 4:
        held = [" ".join([size] * (heaps - 2)) for size in "01"]
        patterns += [form for h in held for form in ("{} {} " + h, h + " {} {}")]
    for pattern in patterns:
        yield [
            [[pattern.format(x, y) for y in range(side)] for x in range(side)]
            for side in GRID_SIDES
        ]


def _chart(examiner: Examiner[Any], labels: Labels, rest: list[str]) -> Chart:
    rows = [tuple(_cell(examiner, label, rest) for label in row) for row in labels]
    used = [column for column in range(len(rows[0])) if any(row[column] for row in rows)]
    return Chart(tuple(tuple(row[column] for column in used) for row in rows if any(row)))


def _cell(examiner: Examiner[Any], label: str, rest: list[str]) -> Cell | None:
    game, text = examiner.game, " ".join([label, *rest])
    try:
        position = game.parse(text)
    except InputError:
        return None
    outcome = examiner.outcome(position)
    if outcome is Outcome.UNKNOWN:
        return None
    return Cell(text, with_commas(label), outcome, given=game.is_over(position))


def is_closed(game: Game[Any], chart: Chart) -> bool:
    """Whether every move from a box leads to another box."""
    positions = [game.parse(cell.position) for cell in chart.cells]
    charted = set(map(game.canonical, positions))
    return all(game.canonical(o) in charted for p in positions for o in game.options(p))


def past_strip(game: Game[Any], chart: Chart) -> Iterator[object]:
    """Single heaps beyond a strip that no move leaves, for its pattern to judge."""
    last = chart.cells[-1]
    if last.label.isdecimal() and is_closed(game, chart):
        for size in PAST_THE_STRIP:
            with suppress(InputError):
                yield game.parse(last.position.replace(last.label, str(size), 1))
