"""How a formula fared."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json, rules_field
from lastmatch.discover.evolution.graph import LabelFault, Violation
from lastmatch.discover.logic.game_rules import State, written
from lastmatch.discover.show.game_words import rules_lines

MOST_VIOLATIONS_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Evolution:
    """A formula that is meant to be 0 just where the mover loses. Printing it gives the report.

    `fitness` counts its violations among the `positions` below the start. If there are none,
    `violations` lists those among larger positions. With `rising`, the heaps are to be sorted.
    """

    game: str
    misere: bool
    formula: str
    positions: int
    fitness: int
    violations: tuple[Violation, ...]
    rising: bool = False
    checked_to: int | None = None
    proved: bool = False
    counterexample: State | None = None
    note: Message | None = None
    seed: int | None = None
    runs: int | None = None
    rules: Message | None = None

    @property
    def passed(self) -> bool:
        """Whether nothing is known against the formula."""
        return not self.violations and self.counterexample is None

    @property
    def status(self) -> str:
        """`proved`, `conjectured`, or `wrong`."""
        return "proved" if self.proved else "conjectured" if self.passed else "wrong"

    def _sentences(self) -> Iterator[Message]:
        yield say("Formula: {formula}", formula=self.formula)
        if self.rising:
            yield say("It takes the heaps in rising order.")
        if self.runs is not None:
            yield say("Runs made: {runs}, from seed {seed}.", runs=self.runs, seed=self.seed)
        yield say(
            "Violations: {count}. Positions scored: {positions}.",
            count=self.fitness,
            positions=self.positions,
        )
        if self.violations and not self.fitness:
            yield say("But it fails at larger positions:")
        yield from map(_explained, self.violations[:MOST_VIOLATIONS_SHOWN])
        if len(self.violations) > MOST_VIOLATIONS_SHOWN:
            yield say("  Not shown: {count}.", count=len(self.violations) - MOST_VIOLATIONS_SHOWN)
        if self.counterexample:
            yield say(
                "But the prover shows that it fails at {position}.",
                position=written(self.counterexample),
            )
        elif self.proved:
            yield say("Proved for all sizes: on your turn, you lose exactly when the formula is 0.")
        elif self.checked_to is not None:
            yield say(
                "Conjectured, not proved: it also fits every position with heaps up to "
                "{bound}. {reason}",
                bound=self.checked_to,
                reason=self.note or "",
            )
        elif self.passed:
            yield say(
                "Conjectured, not proved: larger positions were too many to test. {reason}",
                reason=self.note or "",
            )

    def render(self, lang: str = ENGLISH) -> str:
        """The report as plain text."""
        result = (sentence.render(lang).rstrip() for sentence in self._sentences())
        return "\n".join([*rules_lines(self.rules, lang), *result])

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The object that `lastmatch evolve --json` prints."""
        plain = (
            "game",
            "misere",
            "status",
            "formula",
            "rising",
            "fitness",
            "positions",
            "checked_to",
            "seed",
            "runs",
        )
        return {name: getattr(self, name) for name in plain} | {
            **rules_field(self.rules, lang),
            "violations": [
                {
                    "position": written(v.position),
                    "law": v.law.value,
                    "option": v.option and written(v.option),
                }
                for v in self.violations
            ],
            "counterexample": self.counterexample and written(self.counterexample),
            "note": self.note and self.note.render(lang),
        }

    def __repr__(self) -> str:
        return self.render()


def _explained(violation: Violation) -> Message:
    here = written(violation.position)
    if violation.option is not None:
        return say(
            "  {position}: it is 0 here and at {option}, one move away.",
            position=here,
            option=written(violation.option),
        )
    if violation.law is LabelFault.END:
        return say("  {position}: the game is over, and it names the wrong winner.", position=here)
    return say("  {position}: it is not 0, but no move makes it 0.", position=here)
