"""Wythoff's game with one pass for the whole game (Miyadera, Manabe and Fukui 2025)."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, Table, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import clean, read_numbers
from lastmatch.core.verdict import Claim, Verdict, win_if
from lastmatch.games.two_heaps.wythoff import (
    PAIRS_SHOWN,
    Wythoff,
    is_queen_move,
    losing_pair,
    partner,
    queen_moves,
)
from lastmatch.games.two_heaps.wythoff_pass.losing_pairs import (
    larger_heap,
    pair_with_gap,
    partner_with_pass,
)


@dataclass(frozen=True)
class WythoffPass(Wythoff):
    """A position is the two heaps, then 1 while the pass remains and 0 once it is used."""

    name = "wythoff-pass"

    @property
    def _plain(self) -> Wythoff:
        return Wythoff(misere=self.misere)

    def check(self, heaps: Heaps) -> Heaps:
        if len(heaps) < 2 or heaps[2:] not in ((), (0,), (1,)):
            raise NotAllowedError(
                say("Give the two heaps, then 1 if the pass remains or 0 if it has been used.")
            )
        return (*heaps, 1)[:3]

    def options(self, position: Heaps) -> Iterator[Heaps]:
        x, y, can_pass = position
        if can_pass and (x or y):
            yield (x, y, 0)
        yield from ((*heaps, can_pass) for heaps in queen_moves(x, y))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        if position[2] == option[2]:
            return is_queen_move(position, option)
        return option == (*position[:2], 0) and any(option)

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        x, y, can_pass = position
        if not can_pass:
            return self._plain.theorem((x, y), budget)
        if self.misere:
            return None
        lost = larger_heap(min(x, y)) == max(x, y)
        source = say("The losing pairs come from an automaton whose proof was checked by machine.")
        return Claim(win_if(not lost), grundy=0 if lost else None, source=source)

    def winning_options(self, position: Heaps, budget: Budget) -> Iterator[Heaps]:
        x, y, can_pass = position
        if not can_pass:
            yield from ((*heaps, 0) for heaps in self._plain.winning_options((x, y), budget))
            return
        if partner(x) == y:
            yield (x, y, 0)
        lost = [(partner_with_pass(y), y), (x, partner_with_pass(x))]
        if along := pair_with_gap(abs(x - y)):
            lost.append(along if x <= y else (along[1], along[0]))
        yield from ((*heaps, 1) for heaps in lost if is_queen_move(position, heaps))

    def rules(self) -> Message:
        return say(
            "On your turn, take any number from one heap, or the same number from both. "
            "Once in the whole game, before both heaps are empty, one player may pass instead."
        )

    def start(self) -> Heaps:
        return (7, 5, 1)

    def in_words(self, position: Heaps) -> Message | str:
        heaps = self.format(position[:2])
        return say("{heaps} (the pass remains)", heaps=heaps) if position[2] else heaps

    def describe(self, position: Heaps, option: Heaps) -> Message:
        return say("pass") if position[2] != option[2] else super().describe(position, option)

    def move_prompt(self, position: Heaps) -> Message:
        if not position[2]:
            return super().move_prompt(position)
        return say("Type the two heaps that you want to leave, or the word “pass”.")

    def parse_move(self, position: Heaps, text: str) -> Heaps:
        if clean(text).lower() in ("pass", "p", "пас"):
            return (*position[:2], 0)
        numbers = read_numbers(text)
        return self.check((*numbers, position[2]) if len(numbers) == 2 else numbers)

    def why_illegal(self, position: Heaps, option: Heaps) -> Message:
        if not position[2] and (option[2] or option == position):
            return say("The pass has already been used.")
        return self.rules()

    def why_lost(self, position: Heaps) -> Message:
        if position[2] and self.misere:
            return super(Wythoff, self).why_lost(position)
        return super().why_lost(position[:2])

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        if not position[2]:
            yield from super().explain(position, verdict)
        elif not self.misere:
            yield from self._explain_pass(verdict)

    def _explain_pass(self, verdict: Verdict[Heaps]) -> Iterator[Step]:
        yield say(
            "While the pass remains, the losing pairs of the plain game win, except 0 0: you just "
            "pass. The pairs that lose lie close to them. Once a heap is 9 or more, they are "
            "exactly the positions of Grundy value 1 in the plain game "
            "(Miyadera, Manabe and Fukui, 2025)."
        )
        lost = [
            (low, high) for low in range(2 * PAIRS_SHOWN) if (high := larger_heap(low)) is not None
        ]
        yield Table(
            (say("Losing with the pass"), say("Losing without it")),
            tuple((self.format(lost[n]), self.format(losing_pair(n))) for n in range(PAIRS_SHOWN)),
        )
        for move in verdict.winning_moves[:1]:
            yield self.why_lost(move.to)
        yield from advise(verdict)
