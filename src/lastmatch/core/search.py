"""Outcomes, Grundy values and lengths by memoised search, leaning on a theory if there is one."""

from collections.abc import Callable, Generator, Hashable, Iterable
from typing import Generic, TypeVar

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.rules import Rules
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.theory import Theory, consult
from lastmatch.core.verdict import Basis, Claim, Outcome, P, win_if

V = TypeVar("V")

# A definition reads like a recursive function, but yields each position whose value it needs.
Definition = Generator[P, V, V]

STEPS_BETWEEN_CHECKS = 64


def mex(values: Iterable[int]) -> int:
    """The least whole number that is not among the values."""
    seen = set(values)
    return next(n for n in range(len(seen) + 1) if n not in seen)


class Search(Generic[P]):
    """What has been worked out about one game. Any question may raise OutOfBudgetError.

    Everything it returns is certain: conjectures are never used. `write` puts a position into
    the text of an error.
    """

    def __init__(
        self,
        rules: Rules[P],
        budget: Budget,
        theory: Theory[P] | None = None,
        write: Callable[[P], str] = repr,
    ) -> None:
        self.rules = rules
        self.budget = budget
        self.has_values = rules.impartial and not rules.misere
        self._theory = theory
        self._write = write
        self._outcomes: dict[Hashable, Outcome] = {}
        self._values: dict[Hashable, int] = {}
        self._lengths: dict[Hashable, int] = {}
        self.steps = 0
        self._last_step: int | None = None

    @property
    def positions_solved(self) -> int:
        """How many positions have a known outcome or value."""
        return len(self._outcomes) + len(self._values)

    def outcome(self, position: P) -> Outcome:
        """Win, loss or draw for the player to move."""
        return self._evaluate(position, self._outcome_of, self._outcomes)

    def grundy(self, position: P) -> int:
        """The Nim heap that the position equals. Only for games that `has_values`."""
        return self._evaluate(position, self._grundy_of, self._values)

    def length(self, position: P) -> int:
        """The moves left when the winner hurries and the loser stalls."""
        return self._evaluate(position, self._length_of, self._lengths)

    def if_cheap(self, question: Callable[[P], V], position: P, steps: int) -> V | None:
        """The answer if it takes few steps. Steps, not seconds, so that every run agrees."""
        self._last_step = self.steps + steps
        try:
            return question(position)
        except OutOfBudgetError:
            return None
        finally:
            self._last_step = None

    def _proved(self, position: P) -> Claim | None:
        claim = None if self._theory is None else consult(self._theory, position, self.budget)
        return None if claim is None or claim.basis is Basis.CONJECTURE else claim

    def _outcome_of(self, position: P) -> Definition[P, Outcome]:
        if claim := self._proved(position):
            return claim.outcome
        if self.has_values and len(self.rules.parts(position)) > 1:
            return win_if(self.grundy(position) != 0)
        best = None
        for option in self.rules.options(position):
            reply = yield option
            if reply is Outcome.LOSS:
                return Outcome.WIN
            if best is not Outcome.DRAW:
                best = reply.opposite
        return best or self.rules.ending(position)

    def _grundy_of(self, position: P) -> Definition[P, int]:
        claim = self._proved(position)
        if claim and claim.grundy is not None:
            return claim.grundy
        parts = self.rules.parts(position)
        if len(parts) > 1:
            total = 0
            for part in parts:
                total ^= yield part
            return total
        values = set()
        for option in self.rules.options(position):
            values.add((yield option))
        return mex(values)

    def _length_of(self, position: P) -> Definition[P, int]:
        claim = self._proved(position)
        if claim and claim.length is not None:
            return claim.length
        outcome = self.outcome(position)
        lengths = []
        for option in self.rules.options(position):
            if self.outcome(option) is outcome.opposite:
                lengths.append(1 + (yield option))
        return min(lengths, default=0) if outcome is Outcome.WIN else max(lengths, default=0)

    def _evaluate(
        self, root: P, define: Callable[[P], Definition[P, V]], memo: dict[Hashable, V]
    ) -> V:
        """Run a definition on an explicit stack, so that no game is too deep."""
        canonical = self.rules.canonical
        key = canonical(root)
        self._count_step()
        if key in memo:
            return memo[key]
        stack = [(key, define(root))]
        unfinished = {key}
        answer: V | None = None
        while stack:
            self._count_step()
            key, definition = stack[-1]
            try:
                wanted = definition.send(answer)  # type: ignore[arg-type]
            except StopIteration as done:
                answer = memo[key] = done.value
                unfinished.remove(key)
                stack.pop()
                continue
            wanted_key = canonical(wanted)
            answer = memo.get(wanted_key)
            if answer is None:
                if wanted_key in unfinished:
                    raise NotAllowedError(self._endless(wanted))
                unfinished.add(wanted_key)
                stack.append((wanted_key, define(wanted)))
        return memo[key]

    def _count_step(self) -> None:
        self.steps += 1
        if self._last_step is not None and self.steps > self._last_step:
            raise OutOfBudgetError(self.status())
        if self.steps % STEPS_BETWEEN_CHECKS == 0:
            self.budget.check(self.status)

    def status(self) -> Message:
        """How far the search has come."""
        return say("Positions solved: {count}.", count=self.positions_solved)

    def _endless(self, position: P) -> Message:
        return say(
            "This game can go on for ever: play can come back to {position}.",
            position=excerpt(self._write(position)),
        )
