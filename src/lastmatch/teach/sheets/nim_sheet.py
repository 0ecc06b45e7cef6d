"""The Nim sheet: columns of 1s, 2s and 4s to fill in."""

from __future__ import annotations

from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps, changes
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.nim_sum import is_lost, nim_sum
from lastmatch.games.classics.nim import Nim
from lastmatch.teach.sheets.blocks import (
    Columns,
    Group,
    InKey,
    Part,
    Table,
    in_pairs,
    rules_box,
)
from lastmatch.teach.sheets.pen import Block
from lastmatch.teach.sheets.pictures import Rows
from lastmatch.teach.sheets.plans import Notes, Sheet, SheetPlan, first_or_second
from lastmatch.teach.sheets.prose import Blank, Paragraph

MOST_HEAPS = 6
LARGEST_HEAP = 63
EXAMPLE = (2, 5, 6)


def plan(game: Nim, start: Heaps, budget: Budget) -> SheetPlan:
    """Each copy has three positions that win and one that loses, as wide and tall as the start."""
    if len(start) > MOST_HEAPS or not 1 <= max(start) <= LARGEST_HEAP:
        raise NotAllowedError(
            say(
                "That does not fit on paper. Use at most {heaps} heaps, the largest of 1 to "
                "{largest} matches.",
                heaps=MOST_HEAPS,
                largest=LARGEST_HEAP,
            )
        )
    count, bits = max(len(start), 3), max(max(start).bit_length(), 3)
    start_is_lost = is_lost(start, game.misere)

    def make(index: int, rng: Random) -> Sheet:
        positions = [start] if index == 0 else []
        losses = [not (positions and start_is_lost), *[False] * (3 - len(positions))]
        rng.shuffle(losses)
        for lost in losses:
            positions.append(_draw(count, bits, lost, positions, rng))
        parts = [
            Part(number, _question(game, heaps, bits, budget))
            for number, heaps in enumerate(positions, 1)
        ]
        rules = rules_box(say("{rules} {goal}", rules=game.rules(), goal=game.goal()))
        blocks = (rules, *_method(game, start), *in_pairs(parts))
        return Sheet(say("Nim: 4s, 2s and 1s"), blocks, (game.misere, *sorted(positions)))

    return SheetPlan("nim", make, _notes(game))


def _draw(count: int, bits: int, lost: bool, taken: list[Heaps], rng: Random) -> Heaps:
    """Heaps that need every column. Two are above 1, so misère play has the same winner."""
    used = [sorted(heaps) for heaps in (*taken, EXAMPLE)]
    while True:
        heaps = [rng.randrange(1, 2**bits) for _ in range(count - 1)]
        heaps.append(nim_sum(heaps) if lost else rng.randrange(1, 2**bits))
        in_order = sorted(heaps)
        is_full = in_order[0] > 0 and in_order[-2] > 1 and in_order[-1].bit_length() == bits
        if is_full and in_order not in used and (nim_sum(heaps) == 0) == lost:
            return tuple(heaps)


def _table(heaps: Heaps, bits: int, filled: bool = False) -> Table:
    def cell(answer: object) -> object:
        return answer if filled else Blank(answer)

    columns = [1 << bit for bit in reversed(range(bits))]
    rows = (
        (say("Matches"), *columns),
        *((size, *(cell("✓" if size & c else "") for c in columns)) for size in heaps),
        (say("Ticks"), *(cell(sum(size & c > 0 for size in heaps)) for c in columns)),
    )
    return Table(rows, widest_cell=40, header=True)


def _method(game: Nim, start: Heaps) -> list[Block]:
    method = [
        say(
            "Split each heap into the numbers at the top, largest first, using each at most once. "
            "Tick those that you use, and count the ticks in each column. If every count is even, "
            "go second. If not, go first, and make every count even."
        )
    ]
    if game.misere:
        method.append(
            say(
                "The last match loses, so there is one twist. When your move would leave nothing "
                "larger than 1, leave an odd number of 1s instead."
            )
        )
        if max(start) == 1:
            method.append(say("If there are only 1s, go first only if their number is even."))
    example = say(
        "In this example only the last column is odd. Take 1 from the heap of 5, and all are even."
    )
    worked = Columns((_table(EXAMPLE, 3, filled=True), Group((Rows(EXAMPLE), Paragraph(example)))))
    return [Group(tuple(map(Paragraph, method))), worked]


def _question(game: Nim, heaps: Heaps, bits: int, budget: Budget) -> tuple[Block, ...]:
    moves = sorted(
        {
            (heaps[index], amount)
            for option in game.winning_options(heaps, budget)
            for index, amount in changes(heaps, option)
        }
    )
    size, amount = moves[0] if moves else ("–", "–")
    blocks: list[Block] = [
        _table(heaps, bits),
        Paragraph(say("Circle: {choice}", choice=first_or_second(bool(moves))), 10),
        Paragraph(say("If first: {move}.", move=_move(Blank(amount, 28), Blank(size, 28))), 10),
    ]
    if others := [_move(amount, size) for size, amount in moves[1:]]:
        blocks.append(InKey(say("Also right: {moves}.", moves=others)))
    return tuple(blocks)


def _move(amount: object, size: object) -> Message:
    return say("take {amount} from a heap of {size}", amount=amount, size=size)


def _notes(game: Nim) -> Notes:
    return Notes(
        aim=say(
            "Pupils write numbers as sums of 1, 2, 4 and so on, which is binary, and use odd and "
            "even to find a winning move."
        ),
        timing=say(
            "About 45 minutes: 10 to play with two heaps and then three, 10 for the example "
            "together, 15 for the sheet, and 10 to test the answers in play."
        ),
        questions=(
            say("With two equal heaps, how does the second player win? What do the columns show?"),
            say("Why does every move spoil a table in which all the counts are even?"),
            say("How does the leftmost odd column tell you which heap to take from?"),
        ),
        mistakes=(
            say("Using a number twice, as in 6 = 2 + 2 + 2. Always start with the largest."),
            say("Adding up the heaps, or counting along the rows instead of down the columns."),
            say("Only removing ticks. A move may add ticks to the right of one that it removes."),
        ),
        extension=say(
            "Given two heaps, find the third that makes every column even. Is there always "
            "exactly one? Can a position of Nim with three heaps have exactly two winning moves?"
        ),
        basis=say("This is proved. {note}", note=game.source()),
    )
