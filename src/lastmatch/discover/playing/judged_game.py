"""What all of a user's games share: their theory comes from a Judge."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, ClassVar

from lastmatch.core.budget import Budget
from lastmatch.core.errors import EndlessError, OutOfBudgetError
from lastmatch.core.heap_game import HeapGame
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message
from lastmatch.core.verdict import Basis, Claim, Verdict
from lastmatch.discover.playing import reasons
from lastmatch.discover.playing.judge import WORTH_A_TABLE, Judge
from lastmatch.discover.playing.notation import Notation
from lastmatch.discover.terms.definition import Layout, State
from lastmatch.heaps.rules.tabulating import Tabulating

if TYPE_CHECKING:
    from lastmatch.heaps.arrays import Array
    from lastmatch.heaps.cycles import Cycle
    from lastmatch.heaps.rules.heap_rule import Law, Rule

SECONDS_TO_STUDY = 8.0


@dataclass(frozen=True, repr=False)
class JudgedGame(HeapGame, Tabulating):
    """A subclass gives the `judge`, and caches it."""

    invented: ClassVar[bool] = True

    @property
    @abstractmethod
    def judge(self) -> Judge:
        """Where the answers come from."""

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def theorem(self, position: State, budget: Budget) -> Claim | None:
        return self.judge.claim(position, budget)

    def is_beyond_search(self, position: State) -> bool:
        return self.judge.size(position) > WORTH_A_TABLE

    def winning_options(self, position: State, budget: Budget) -> Iterator[State] | None:
        return self.judge.options_to(None, position, budget)

    def options_of_value(
        self, position: State, value: int, budget: Budget
    ) -> Iterator[State] | None:
        return self.judge.options_to(value, position, budget)

    def study(self, position: State, budget: Budget) -> None:
        with suppress(OutOfBudgetError):
            self.judge.claim(position, budget)  # first, so that the answer itself is never late
            if self.judge.model.definition is not None and not self.judge.proof(position):
                seconds = max(SECONDS_TO_STUDY, budget.seconds / 10)
                self.judge.work(min(seconds, budget.seconds_left / 2), budget)

    def why_lost(self, position: State) -> Message:
        with suppress(EndlessError):
            if reason := reasons.why_lost(self.judge, position):
                return reason
        return super().why_lost(position)

    def explain(self, position: State, verdict: Verdict[State]) -> Iterator[Step]:
        return reasons.steps(self.judge, position, verdict)

    @property
    def is_on_one_heap(self) -> bool:
        model = self.judge.model
        free = Notation(model).free or model.signature.names
        return model.signature.layout is not Layout.ROW and len(free) == 1

    def heap_values(self, count: int, budget: Budget, threads: int | None) -> tuple[Array, Basis]:
        from lastmatch.discover.playing.one_heap import heap_values

        return heap_values(self, self.judge.table.answers, count, budget, threads)

    def misere_heap_values(self, count: int, budget: Budget) -> Array | None:
        from lastmatch.discover.playing.one_heap import misere_heap_values

        return misere_heap_values(self.judge.table.answers, count, budget)

    def losing_heaps(self, count: int, misere: bool, budget: Budget) -> Array | None:
        from lastmatch.discover.playing.one_heap import losing_heaps

        return losing_heaps(self.judge.model, count, misere, budget)

    def known_rule(self) -> Rule | None:
        from lastmatch.discover.playing.one_heap import known_rule

        return known_rule(self.judge.model)

    def law_of(self, cycle: Cycle, budget: Budget) -> Law | None:
        from lastmatch.discover.playing.one_heap import law_of

        return law_of(self.judge.model, cycle, budget)
