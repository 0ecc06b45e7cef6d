"""Why each heap of a position equals the Nim heap that it does."""

from collections.abc import Iterator
from itertools import islice

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.nim_sum import nim_sum
from lastmatch.heaps.any_size import AnySizeValues, values_of
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.heap_rule import Leftover, Rule
from lastmatch.heaps.rules.sets import runs

FIRST_HEAPS_SHOWN = 13
MOST_HEAPS_EXPLAINED = 5
MOST_MOVES_TABLED = 12
MOST_MOVES_SUMMED_UP = 100


def explain_heaps(rule: Rule, heaps: Heaps, budget: Budget) -> Iterator[Step]:
    """What a value is, the first few, and how the heaps at hand get theirs."""
    known = values_of(rule)
    yield say(
        "Every heap plays like a Nim heap of some size, called its value. List the values that its "
        "moves lead to: the smallest of 0, 1, 2 and so on that is missing is its value. Working up "
        "from the smallest heaps gives:"
    )
    first = range(min(max(heaps) + 1, FIRST_HEAPS_SHOWN))
    values = (known.value(size, budget) for size in first)
    yield Table(
        (say("Heap size"), *first),
        ((say("Value"), *values),),
        marked=tuple(size + 1 for size in first if size and size in heaps),
    )
    sizes = list(dict.fromkeys(filter(None, heaps)))
    for index, size in enumerate(sizes[:MOST_HEAPS_EXPLAINED]):
        yield from _explain_heap(known, size, budget, in_full=index == 0)
    if len(sizes) > MOST_HEAPS_EXPLAINED:
        yield say("The other heaps get their values in the same way.")


def _explain_heap(known: AnySizeValues, size: int, budget: Budget, in_full: bool) -> Iterator[Step]:
    value = known.value(size, budget)
    leftovers = list(islice(known.rule.leftovers(size), MOST_MOVES_SUMMED_UP + 1))
    cycle = known.cycle(size, budget)
    if cycle and size > max(MOST_MOVES_SUMMED_UP, cycle.preperiod + cycle.period):
        yield _by_the_cycle(cycle, size, value)
    elif len(leftovers) > MOST_MOVES_SUMMED_UP:
        yield say(
            "A heap of {size} has too many moves to list. The smallest value that none of them "
            "leads to is {value}, so it equals a Nim heap of {value}.",
            size=size,
            value=value,
        )
    elif not leftovers:
        yield say("A heap of {size} has no move, so its value is 0.", size=size)
    else:
        parts = [[known.value(part, budget) for part in leftover] for leftover in leftovers]
        yield say(
            "From a heap of {size} the moves lead to these values: {values}. The smallest that is "
            "missing is {value}, so it equals a Nim heap of {value}.",
            size=size,
            values=[
                run.replace("..", "–") for run in runs(tuple(sorted(set(map(nim_sum, parts)))))
            ],
            value=value,
        )
        if in_full and len(leftovers) <= MOST_MOVES_TABLED:
            yield from _table_of_moves(leftovers, parts)


def _table_of_moves(leftovers: list[Leftover], parts: list[list[int]]) -> Iterator[Step]:
    rows = tuple(
        (" + ".join(map(str, leftover)) or "0", _sum_of(values))
        for leftover, values in zip(leftovers, parts, strict=True)
    )
    yield Table((say("Leaves"), say("Value")), rows)
    if any(len(leftover) > 1 for leftover in leftovers):
        yield say(
            "The sign ⊕ adds values as Nim does: split them into 1s, 2s, 4s and so on, cross out "
            "equal pairs, and add up what is left."
        )


def _sum_of(values: list[int]) -> str:
    total = nim_sum(values)
    return f"{' ⊕ '.join(map(str, values))} = {total}" if len(values) > 1 else str(total)


def _by_the_cycle(cycle: Cycle, size: int, value: int) -> Message:
    rounds, offset = divmod(size - cycle.preperiod, cycle.period)
    facts = {"size": size, "value": value, "period": cycle.period, "preperiod": cycle.preperiod}
    if not cycle.saltus:
        return say(
            "From heap {preperiod} on, the values repeat with period {period}. So a heap of {size} "
            "is like one of {small}, and equals a Nim heap of {value}.",
            small=cycle.preperiod + offset,
            **facts,
        )
    return say(
        "From heap {preperiod} on, the values repeat with period {period}, rising by {saltus} each "
        "time. A heap of {size} is {small} + {rounds} × {period}, so it equals a Nim heap of "
        "{value}.",
        saltus=cycle.saltus,
        small=cycle.preperiod + offset,
        rounds=rounds,
        **facts,
    )
