"""The two-player Domino game on a box: A wants a target pattern to appear, and B does not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from string import ascii_lowercase
from typing import ClassVar

from lastmatch.core.boards.grids import GridBoard, PatternBoard, Square
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.rules import refuse_misere
from lastmatch.core.steps import Advice, Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import clean, read_number
from lastmatch.core.verdict import Basis, Claim, Outcome, Verdict, win_if
from lastmatch.games.domino.definition import BLANK, CellBox, Ruleset, extent, read_box
from lastmatch.games.domino.endless_grid import turns_needed
from lastmatch.games.domino.pairing import Pairing, find_pairing
from lastmatch.games.domino.search import DominoSearch

USUAL_TARGETS = "11/1.,11/.1,1./11,.1/11"
SECONDS_TO_COUNT_TURNS = 1.0


@dataclass(frozen=True)
class Filling:
    """A sign for each cell, the next place in the turn order, and the passes just made in a row.

    Everything else in lastmatch has players alternate. So when one has two turns running, the
    other is `to_move` in between, and can only wait.
    """

    cells: str
    step: int
    to_move: str
    passes: int = 0


def _other(player: str) -> str:
    return "b" if player == "a" else "a"


def _picture(target: str) -> GridBoard:
    return GridBoard(
        tuple(
            tuple(None if sign == BLANK else Square("", sign, sign) for sign in row)
            for row in target.split("/")
        )
    )


@dataclass(frozen=True)
class Domino(Game[Filling]):
    """The game of Hellouin de Menibus and Pallen (2023), on a finite box."""

    ruleset: Ruleset
    box: CellBox
    passing: bool = True

    impartial: ClassVar[bool] = False
    sides: ClassVar[tuple[str, ...]] = ("a", "b")

    def __post_init__(self) -> None:
        refuse_misere(self.misere)

    @cached_property
    def _search(self) -> DominoSearch:
        return DominoSearch(self.ruleset, self.box)

    @property
    def name(self) -> str:
        rules = self.ruleset
        words = ["domino", ",".join(rules.written_targets), self.box, rules.order, rules.colours]
        return ":".join(map(str, words)) + ("" if self.passing else ":nopass")

    def _cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.box.columns)
        return ascii_lowercase[column] + (str(row + 1) if self.box.rows > 1 else "")

    def parse(self, text: str) -> Filling:
        body = clean(text).lower().replace("…", "...")
        pattern = r"@ ?([ab])\b|\b(step|passes) ?= ?(\d+)"
        notes: dict[str, str] = {}
        for side, key, value in re.findall(pattern, body):
            if notes.setdefault(key or "@", side or value) != (side or value):
                raise UnreadableError(say("“{text}” is listed twice.", text=key or "@"))
        rows = re.findall(r"[^\s/,;|]+", re.sub(pattern, " ", body).replace("_", BLANK))
        cells, order = "".join(rows), self.ruleset.order
        signs = {BLANK, *map(str, range(self.ruleset.colours))}
        by_rows = len(rows) in (1, self.box.size) or set(map(len, rows)) == {self.box.columns}
        if len(cells) != self.box.size or not set(cells) <= signs or not by_rows:
            raise UnreadableError(
                say(
                    "Write the box like {blank}, with a colour from 0 to {most} in place of a dot.",
                    blank=self._grid(BLANK * self.box.size),
                    most=self.ruleset.colours - 1,
                )
            )
        passes = read_number(notes.get("passes", "0"))
        played = len(cells) - cells.count(BLANK) + passes
        step = read_number(notes["step"]) - 1 if "step" in notes else played % len(order)
        if not 0 <= step < len(order) or passes > len(order) * self.passing:
            raise NotAllowedError(say("That step or number of passes does not fit the turn order."))
        position = Filling(cells, step, notes.get("@", order[step]), passes)
        return position if "step" in notes else self.with_turn(position, position.to_move)

    def _grid(self, cells: str) -> str:
        width = self.box.columns
        return "/".join(cells[start : start + width] for start in range(0, len(cells), width))

    def format(self, position: Filling) -> str:
        words = [self._grid(position.cells), f"@{position.to_move}"]
        if self.ruleset.order not in ("ab", "ba") or self._must_wait(position):
            words.append(f"step={position.step + 1}")
        if position.passes:
            words.append(f"passes={position.passes}")
        return " ".join(words)

    def with_turn(self, position: Filling, side: str) -> Filling:
        order = self.ruleset.order
        ahead = max(0, (order * 2)[position.step :].find(side))
        return replace(position, step=(position.step + ahead) % len(order), to_move=side)

    def _must_wait(self, position: Filling) -> bool:
        return self.ruleset.order[position.step] != position.to_move

    def _winner(self, position: Filling) -> str | None:
        needs = self._search.needs(position.cells)
        if 0 in needs:
            return "a"
        return "b" if not needs or position.passes == len(self.ruleset.order) else None

    def is_over(self, position: Filling) -> bool:
        return self._winner(position) is not None

    def ending(self, position: Filling) -> Outcome:
        return win_if(self._winner(position) == position.to_move)

    def _after(self, position: Filling, cells: str) -> Filling:
        """The position after a turn that leaves these cells. If they are the same, it is a pass."""
        if self._must_wait(position):
            return Filling(cells, position.step, _other(position.to_move), position.passes)
        step = (position.step + 1) % len(self.ruleset.order)
        passes = position.passes + 1 if cells == position.cells else 0
        return Filling(cells, step, _other(position.to_move), passes)

    def _coloured(self, position: Filling, cell: int, colour: int) -> Filling:
        return self._after(position, f"{position.cells[:cell]}{colour}{position.cells[cell + 1 :]}")

    def options(self, position: Filling) -> Iterator[Filling]:
        if self.is_over(position):
            return
        waiting = self._must_wait(position)
        for cell, sign in enumerate("" if waiting else position.cells):
            for colour in range(self.ruleset.colours if sign == BLANK else 0):
                yield self._coloured(position, cell, colour)
        if waiting or self.passing:
            yield self._after(position, position.cells)

    def _pairing(self, position: Filling, budget: Budget) -> Pairing | None:
        untouched = set(position.cells) == {BLANK} and position.to_move == "a"
        return find_pairing(self.ruleset, budget) if untouched and self.passing else None

    def theorem(self, position: Filling, budget: Budget) -> Claim | None:
        if not self._pairing(position, budget):
            return None
        return Claim(Outcome.LOSS, source=say("B has a pairing strategy, on a box of any size."))

    def own_search(self, position: Filling, claim: Claim | None, budget: Budget) -> Claim | None:
        if claim or not self.passing:
            return claim
        a_wins = self._a_wins(position, budget)
        source = say("It holds for this box; B may still lose on a larger one.")
        if a_wins:
            source = say("A's win on this box holds on the endless grid too.")
        return Claim(win_if(a_wins == (position.to_move == "a")), basis=Basis.SEARCH, source=source)

    def _a_wins(self, position: Filling, budget: Budget) -> bool:
        if winner := self._winner(position):
            return winner == "a"
        if not position.passes:
            return self._search.a_wins(self._search.needs(position.cells), position.step, budget)
        # Part of the round of passes is used up, so even a useless colouring may be worth making.
        results = (self._a_wins(option, budget) for option in self.options(position))
        return any(results) if position.to_move == "a" else all(results)

    def rules(self) -> Message:
        rules = self.ruleset
        move = say(
            "On your turn, fill a blank cell with one of the colours {colours}.",
            colours=list(range(rules.colours)),
        )
        if self.passing:
            move = say("{move} You may pass, but a whole round of passes ends the game.", move=move)
        if rules.order == "ab":
            return move
        return say(
            "The turns go in the order {order}. {move}", order=rules.order.upper(), move=move
        )

    def goal(self) -> Message:
        return say(
            "A wins if one of the patterns {targets} appears, and otherwise B wins.",
            targets=[f"[{target}]" for target in self.ruleset.written_targets],
        )

    def _changed(self, position: Filling, option: Filling) -> list[int]:
        return [cell for cell, sign in enumerate(option.cells) if sign != position.cells[cell]]

    def taps(self, position: Filling, option: Filling) -> tuple[str, ...]:
        return tuple(map(self._cell_name, self._changed(position, option)))

    def describe(self, position: Filling, option: Filling) -> Message:
        for cell in self._changed(position, option):
            name = self._cell_name(cell)
            return say("put {colour} in cell {cell}", colour=option.cells[cell], cell=name)
        return say("wait for the other's next turn") if self._must_wait(position) else say("pass")

    def why_lost(self, position: Filling) -> Message:
        if position.to_move == "a":
            return say("From there B can spoil every pattern in time.")
        return say("From there B cannot stop every pattern.")

    def explain(self, position: Filling, verdict: Verdict[Filling]) -> list[Step] | None:
        budget = Budget(SECONDS_TO_COUNT_TURNS)
        if verdict.basis is Basis.THEOREM and (pairing := self._pairing(position, Budget())):
            return list(pairing.reasoning())
        a_wins = (verdict.outcome is Outcome.WIN) == (position.to_move == "a")
        if a_wins and self.passing and not position.passes:
            with suppress(OutOfBudgetError):
                return self._explain_win(position, verdict, budget)
        return None

    def _explain_win(
        self, position: Filling, verdict: Verdict[Filling], budget: Budget
    ) -> list[Step]:
        search = self._search
        turns = search.turns_to_win(search.needs(position.cells), position.step, budget)
        steps: list[Step] = [
            say("Whatever B does, A can force one of the patterns."),
            turns_needed(turns),
        ]
        left = turns - (not self._must_wait(position))
        for move in verdict.winning_moves:
            if search.wins_within(search.needs(move.to.cells), move.to.step, left, budget):
                return [*steps, Advice(move.message, move.notation)]
        return steps

    def pictured_goal(self) -> Message:
        return say("A wins if one of the pictured patterns appears, and otherwise B wins.")

    def in_words(self, position: Filling) -> None:
        return None

    def why_over(self, position: Filling) -> Message:
        if self._winner(position) == "a":
            return say("A pattern has appeared, so A wins.")
        if self._search.needs(position.cells):
            return say("A whole round was passed, so B wins.")
        return say("No pattern can appear any more, so B wins.")

    def _in_a_pattern(self, position: Filling) -> set[int]:
        """The cells of the patterns that have appeared."""
        found: set[int] = set()
        for placed in self.ruleset.placements(self.box):
            wanted = {row * self.box.columns + column: str(k) for (row, column), k in placed}
            if all(position.cells[cell] == sign for cell, sign in wanted.items()):
                found.update(wanted)
        return found

    def board(self, position: Filling) -> PatternBoard:
        rows, width = self.box.rows, self.box.columns
        ringed = self._in_a_pattern(position)
        squares = [
            Square(self._cell_name(cell))
            if sign == BLANK
            else Square(self._cell_name(cell), sign, sign, cell in ringed)
            for cell, sign in enumerate(position.cells)
        ]
        grid = GridBoard(
            tuple(tuple(squares[row * width : (row + 1) * width]) for row in range(rows)),
            tuple(str(row + 1) for row in range(rows)) if rows > 1 else (),
            tuple(ascii_lowercase[:width]),
        )
        patterns = tuple(map(_picture, self.ruleset.written_targets))
        return PatternBoard(grid, patterns, position.to_move.upper())

    def start(self) -> Filling:
        return Filling(BLANK * self.box.size, 0, self.ruleset.order[0])

    def random_start(self, rng: Random) -> Filling:
        position = self.start()
        for _ in range(rng.randrange(3)):
            onward = [option for option in self.options(position) if not self.is_over(option)]
            position = rng.choice(onward or [position])
        return position

    def stall(self, position: Filling) -> Filling:
        """A brings the patterns nearest, and B keeps them furthest off."""

        def hope(option: Filling) -> float:
            danger = sum(4.0 ** -need.bit_count() for need in self._search.needs(option.cells))
            return danger if position.to_move == "a" else -danger

        return max(self.options(position), key=hope)

    def move_prompt(self, position: Filling) -> Message:
        return say("Type a cell and a colour, such as {cell} 0, or pass.", cell=self._cell_name(0))

    def parse_move(self, position: Filling, text: str) -> Filling:
        typed = clean(text).lower()
        if typed in ("pass", "wait"):
            return self._after(position, position.cells)
        if "@" in typed:
            return self.parse(text)
        names = [self._cell_name(cell) for cell in range(self.box.size)]
        move = re.fullmatch(r"([a-z]\d*?)[\s,;:=]*([0-7])", typed)
        # On a tall box, a10 is a cell with no colour yet, and not a1 with the colour 0.
        if move is None or move[1] not in names or typed in names:
            raise UnreadableError(self.move_prompt(position))
        if int(move[2]) >= self.ruleset.colours:
            colours = list(range(self.ruleset.colours))
            raise NotAllowedError(say("Choose one of the colours {colours}.", colours=colours))
        if position.cells[names.index(move[1])] != BLANK:
            raise NotAllowedError(say("Cell {cell} is already coloured.", cell=move[1]))
        return self._coloured(position, names.index(move[1]), int(move[2]))

    def why_illegal(self, position: Filling, option: Filling) -> Message:
        if self._must_wait(position):
            return say("The other player has another turn first, so type wait.")
        return self.rules()


def domino(targets: str = USUAL_TARGETS, box: str | None = None, *choices: str) -> Domino:
    """`domino:TARGETS:BOX`, then in any order: a turn order, a number of colours, and `nopass`."""
    numbers = [read_number(word) for word in choices if word.isdecimal()]
    orders = [word for word in choices if not word.isdecimal() and word != "nopass"]
    if len(numbers) > 1 or len(orders) > 1:
        raise UnreadableError(
            say(
                "Write this game as {usage}, such as {example}.",
                usage="domino:TARGETS:BOX[:ORDER][:COLOURS][:nopass]",
                example="domino:111:6:aab",
            )
        )
    rules = Ruleset.read(targets, orders[0] if orders else "ab", numbers[0] if numbers else None)
    if box is not None:
        return Domino(rules, read_box(box), "nopass" not in choices)
    sizes = [extent(pattern) for pattern in rules.targets]
    rows, columns = max(size.rows for size in sizes), max(size.columns for size in sizes)
    return Domino(
        rules, CellBox(1, 2 * columns + 1) if rows == 1 else CellBox(rows + 1, columns + 1)
    )
