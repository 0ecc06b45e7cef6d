"""The values of all heaps up to some size, and what can be read off them."""

import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.core.verdict import Basis, Json
from lastmatch.heaps.arrays import Array, check_fits, chunks
from lastmatch.heaps.checkpoints import Checkpoint, open_checkpoint, refuse_named
from lastmatch.heaps.choices import LARGEST_MODULUS, METHODS, MODULI
from lastmatch.heaps.engines import sieve
from lastmatch.heaps.engines.cut_sets import set_bytes
from lastmatch.heaps.misere.single_heaps import losing_by_quotient, tame_values
from lastmatch.heaps.misere_values import misere_values
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Rule
from lastmatch.heaps.rules.own_game import Searched
from lastmatch.heaps.rules.subtraction import AnyAmount, Subtraction
from lastmatch.heaps.rules.tabulating import Tabulating
from lastmatch.heaps.sequence import ValueSequence
from lastmatch.resolver import GameLike, rule_for_one_heap

FINDERS = {"sieve": sieve.by_sieve, "convolution": sieve.by_convolution}
MOST_RECORDS = 10_000
VALUES_IN_REPR = 20
BYTES_A_HEAP = 3  # two for a value, and one while a period is looked for
BYTES_A_MISERE_HEAP = 200
BYTES_AN_OWN_HEAP = 12
BYTES_A_TAKE = 16


@dataclass(frozen=True, eq=False)
class Table:
    """`values[n]` is the value of a heap of n. The player who faces a value of 0 loses.

    `basis` is "search" where each value was computed, and else what gave the later ones. A heap
    that a user's rules do not allow has -1.
    """

    game: str
    misere: bool
    basis: Basis
    values: Array

    def __repr__(self) -> str:
        first = " ".join(map(str, self.values[:VALUES_IN_REPR].tolist()))
        more = " ..." * (len(self.values) > VALUES_IN_REPR)
        return f"<Table of {self.game}{', misère' * self.misere} to {self.to}: {first}{more}>"

    @property
    def to(self) -> int:
        """The last heap."""
        return len(self.values) - 1

    @cached_property
    def losing(self) -> int:
        """How many heaps lose, heap 0 included."""
        return len(self.values) - int(np.count_nonzero(self.values))

    @property
    def density(self) -> float:
        """The share of the heaps that lose."""
        return self.losing / len(self.values)

    @cached_property
    def largest(self) -> int:
        """The largest value."""
        return int(self.values.max())

    def losing_heaps(self) -> Iterator[Array]:
        """The heaps that lose, in order, some at a time."""
        return (first + np.flatnonzero(chunk == 0) for first, chunk in chunks(self.values))

    def records(self) -> Iterator[tuple[int, int]]:
        """Each heap whose value is larger than all before it, with that value."""
        best = -1
        for first, chunk in chunks(self.values):
            if chunk.max() > best:
                highest = np.maximum.accumulate(np.concatenate([[best], chunk.astype(np.int64)]))
                for index in np.flatnonzero(np.diff(highest)).tolist():
                    yield first + index, int(chunk[index])
                best = highest[-1]

    def residues(self, modulus: int) -> list[int]:
        """How many losing heaps leave each remainder."""
        return count_residues(self.losing_heaps(), [modulus])[str(modulus)]

    def summary(self, moduli: Iterable[int] = MODULI) -> Json:
        """Everything but the values, as the command line gives it."""
        records = list(islice(self.records(), MOST_RECORDS + 1))
        return {
            "game": self.game,
            "misere": self.misere,
            "to": self.to,
            "basis": self.basis.value,
            "losing": self.losing,
            "largest": self.largest,
            "largest_at": int(self.values.argmax()),
            "density": self.density,
            "residues": count_residues(self.losing_heaps(), moduli),
            "records": [{"heap": heap, "value": value} for heap, value in records[:MOST_RECORDS]],
            "all_records_listed": len(records) <= MOST_RECORDS,
        }


def basis_sentence(basis: str) -> Message:
    """How the values of a table are known."""
    return {
        Basis.SEARCH: say("Every heap was computed from its moves."),
        Basis.PERIOD: say("The first values were computed, and the rest follow a proved period."),
        Basis.THEOREM: say("The values follow from a proved formula."),
    }[Basis(basis)]


def count_residues(heaps: Iterable[Array], moduli: Iterable[int]) -> dict[str, list[int]]:
    """For each modulus, how many of the heaps leave each remainder."""
    moduli = list(moduli)
    if not all(1 <= modulus <= LARGEST_MODULUS for modulus in moduli):
        raise NotAllowedError(say("A modulus must be from 1 to {most}.", most=LARGEST_MODULUS))
    counts = {modulus: np.zeros(modulus, np.int64) for modulus in moduli}
    for some in heaps:
        for modulus, count in counts.items():
            count += np.bincount(some % modulus, minlength=modulus)
    return {str(modulus): count.tolist() for modulus, count in counts.items()}


def table(
    game: GameLike,
    to: int,
    *,
    misere: bool = False,
    method: str | None = None,
    budget: Budget | float | None = None,
    checkpoint: Path | str | bool | None = None,
    threads: int | None = None,
) -> Table:
    """The values of heaps 0 to `to`, for a name such as `"kayles"`, a rule or a game.

    There is no time limit unless a budget is given; a spent one raises OutOfBudgetError.
    `checkpoint` is a file to resume from and save to, or True for one in the user's cache.
    A `method` computes every value that way, using no period and no formula.
    """
    rule, count = rule_for_one_heap(game, budget), check_numbers([to])[0] + 1
    allowance = _unlimited_unless(budget)
    misere = misere or (isinstance(game, Game) and game.misere)
    _check_choices(rule, method, misere, checkpoint)
    if misere:
        check_fits(count * BYTES_A_MISERE_HEAP, allowance)
        tame = tame_values(rule, count - 1, allowance)
        values, basis = tame or (misere_values(rule, count, allowance), Basis.SEARCH)
        return Table(rule.name, True, basis, values)
    if isinstance(rule, Searched) and isinstance(rule.game, Tabulating):
        refuse_named(checkpoint)
        rule.position(rule.first)  # which refuses a game that is not on one heap
        check_fits(count * BYTES_AN_OWN_HEAP, allowance)
        values, basis = rule.game.heap_values(count, allowance, threads)
        return Table(rule.name, False, basis, values)
    if method in FINDERS:
        check_fits(count * (BYTES_A_HEAP + _finder_bytes(rule, method)), allowance)
        values = sieve.by_layers(_subtraction(rule), count, FINDERS[method], allowance)
        return Table(rule.name, False, Basis.SEARCH, values)
    store = open_checkpoint(None if method and checkpoint is True else checkpoint, rule, count)
    return _computed(ValueSequence(rule, method, threads), count, store, allowance)


def _computed(
    sequence: ValueSequence, count: int, store: Checkpoint | None, budget: Budget
) -> Table:
    basis = Basis.THEOREM if sequence.law else Basis.PERIOD
    check_fits(_bytes_needed(sequence, count), budget)
    try:
        with sequence.kept_in(store, count, budget):
            sequence.extend(count, budget)
    except (OutOfBudgetError, MemoryError) as spent:
        reason = getattr(spent, "message", say("The memory ran out."))
        raise OutOfBudgetError(
            say("{reason} {progress}", reason=reason, progress=sequence.status())
        ) from None
    if sequence.law and sequence.count < count:
        return Table(sequence.rule.name, False, basis, sequence.law.cycle.values(count))
    return Table(sequence.rule.name, False, Basis.SEARCH, sequence.values)


def losing_heaps(
    game: GameLike, to: int, *, method: str = "sieve", budget: Budget | float | None = None
) -> Array:
    """The losing heaps up to `to` of a subtraction game, far faster than its whole table.

    Those of a game from a rules file or a Python file may be read off its table, and those of a
    misère game off its quotient or its table.
    `method` is "sieve" or "convolution".
    """
    rule, (last,) = rule_for_one_heap(game, budget), check_numbers([to])
    allowance = _unlimited_unless(budget)
    if isinstance(game, Game) and game.misere:
        return misere_losing_heaps(rule, last, None if method == "sieve" else method, allowance)[0]
    return normal_losing_heaps(rule, last, method, allowance)[0]


def normal_losing_heaps(
    game: GameLike, to: int, method: str, budget: Budget
) -> tuple[Array, Basis]:
    """The heaps up to `to` that lose in normal play, and how that is known."""
    rule, count = rule_for_one_heap(game, budget), to + 1
    if method not in FINDERS:
        raise _no_such_method(method, FINDERS)
    if isinstance(rule, Searched) and isinstance(rule.game, Tabulating) and method == "sieve":
        check_fits(count * BYTES_AN_OWN_HEAP, budget)
        if (heaps := rule.game.losing_heaps(count, False, budget)) is not None:
            return heaps, Basis.SEARCH
        found = table(rule, to, budget=budget)
        return np.flatnonzero(found.values == 0), found.basis
    check_fits(count * _finder_bytes(rule, method), budget)
    return sieve.losing(_subtraction(rule), count, FINDERS[method], budget), Basis.SEARCH


def misere_losing_heaps(
    game: GameLike, to: int, method: str | None, budget: Budget
) -> tuple[Array, Basis]:
    """The heaps up to `to` that lose in misère play, and how that is known."""
    rule = rule_for_one_heap(game, budget)
    _check_choices(rule, method, True, None)
    check_fits((to + 1) * BYTES_A_MISERE_HEAP, budget)
    if found := losing_by_quotient(rule, to, budget):
        return found
    if isinstance(rule, Searched) and isinstance(rule.game, Tabulating):
        heaps = rule.game.losing_heaps(to + 1, True, budget)
        if heaps is not None:
            return heaps, Basis.SEARCH
    return np.flatnonzero(misere_values(rule, to + 1, budget) == 0), Basis.SEARCH


def losing_summary(
    game: GameLike, heaps: Array, to: int, moduli: Iterable[int], misere: bool, basis: Basis
) -> Json:
    """Those fields of `Table.summary` that the losing heaps alone decide."""
    return {
        "game": rule_for_one_heap(game).name,
        "misere": misere,
        "to": to,
        "basis": basis.value,
        "losing": len(heaps),
        "density": len(heaps) / (to + 1),
        "residues": count_residues((chunk for _, chunk in chunks(heaps)), moduli),
    }


def _unlimited_unless(budget: Budget | float | None) -> Budget:
    if isinstance(budget, Budget):
        return budget
    return Budget(math.inf if budget is None else budget, megabytes=sys.maxsize)


def _check_choices(
    rule: Rule, method: str | None, misere: bool, checkpoint: Path | str | bool | None
) -> None:
    if method is not None and method not in METHODS:
        raise _no_such_method(method, METHODS)
    if misere and method:
        raise NotAllowedError(say("A misère table has only one method."))
    if isinstance(rule, Searched) and method:
        raise NotAllowedError(say("A game of your own has only one method, a search."))
    if misere or method in FINDERS:
        refuse_named(checkpoint)


def _no_such_method(method: str, known: Iterable[str]) -> UnreadableError:
    return UnreadableError(
        say("“{text}” is not a method here: choose {names}.", text=excerpt(method), names=[*known])
    )


def _subtraction(rule: Rule) -> Subtraction | AnyAmount:
    if not isinstance(rule, Subtraction | AnyAmount):
        raise NotAllowedError(say("The sieve and convolution work only for subtraction games."))
    return rule


def _finder_bytes(rule: Rule, method: str) -> int:
    takes = BYTES_A_TAKE if isinstance(rule, AnyAmount) else 0  # in Nim every heap is a take
    return takes + (sieve.CONVOLUTION_BYTES if method == "convolution" else 4)


def _bytes_needed(sequence: ValueSequence, count: int) -> int:
    if sequence.law:
        return count * sequence.law.cycle.kind(count).itemsize
    sets = set_bytes(sequence.rule, count) if isinstance(sequence.rule, Cut) else 0
    return count * BYTES_A_HEAP + sets
