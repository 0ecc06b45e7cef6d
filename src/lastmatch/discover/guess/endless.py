"""Finding play that never ends. Whatever is returned has been shown to go on for ever."""

from collections.abc import Iterator
from itertools import islice, pairwise, product

from lastmatch.core.budget import Budget
from lastmatch.discover.check import smt
from lastmatch.discover.logic.conditions import (
    TRUE,
    Formula,
    at_least,
    both,
    equal,
    every,
    holds,
    leaves,
    negate,
    put,
    some,
)
from lastmatch.discover.logic.game_rules import Action, GameRules, State, primed
from lastmatch.discover.logic.linear import Linear, number, variable
from lastmatch.discover.logic.moves import moves_of

LONGEST_LOOP = 4
SMALL_STATES = 2000
MOST_STEPS = 100_000

Play = tuple[State, ...]
#: An action, and the amounts that it is played with.
Played = tuple[Action, dict[str, Linear]]


def short_loop(rules: GameRules, budget: Budget) -> Play | None:
    """A few moves that return to their start, or reach a larger state and can be played again."""
    far = 1000 * rules.largest_number()
    for length in range(1, LONGEST_LOOP + 1):
        turns = [[variable(f"{v} {t}") for v in rules.variables] for t in range(length + 1)]
        steps = [_steps(rules, t, *pair) for t, pair in enumerate(pairwise(turns))]
        path = every(some(ways) for ways in steps)
        ends = list(zip(turns[-1], turns[0], strict=True))
        grows = every(at_least(last, first) for last, first in ends)
        is_far = some(both(at_least(first, far), at_least(last - 1, first)) for last, first in ends)
        amounts = [f"{k} {t}" for t in range(length) for a in rules.actions for k in a.amounts]
        names = [name for turn in turns for heap in turn for name in heap.names] + amounts
        for wish in (every(equal(*end) for end in ends), grows, both(grows, is_far)):
            found = smt.example(both(path, wish), budget, names)
            if found is None:
                continue
            play = tuple(tuple(heap.at(found) for heap in turn) for turn in turns)
            moves = []
            for t, ways in enumerate(steps):
                action = next(
                    a for a, way in zip(rules.actions, ways, strict=True) if holds(way, found)
                )
                moves.append((action, {k: number(found[f"{k} {t}"]) for k in action.amounts}))
            if play[0] == play[-1] or _repeats(rules, play, moves, budget):
                return play
    return None


def _steps(rules: GameRules, turn: int, before: list[Linear], after: list[Linear]) -> list[Formula]:
    states = dict(zip(rules.variables, before, strict=True))
    states |= zip(map(primed, rules.variables), after, strict=True)
    return [
        put(
            both(rules.can_play(action), rules.arrives(action)),
            states | {amount: variable(f"{amount} {turn}") for amount in action.amounts},
        )
        for action in rules.actions
    ]


def _repeats(rules: GameRules, play: Play, moves: list[Played], budget: Budget) -> bool:
    """Whether the moves lead from each state of some set, which has the first, into that set."""
    state = {name: variable(name) for name in rules.variables}
    playable: Formula = TRUE
    for action, amounts in moves:
        playable = both(playable, put(rules.can_play(action), state | amounts))
        state = dict(
            zip(state, (value.put(state | amounts) for value in action.after), strict=True)
        )
    return any(
        smt.example(both(region, negate(both(playable, put(region, state)))), budget) is None
        for region in _regions(rules, play[0], play[-1])
    )


def _regions(rules: GameRules, first: State, last: State) -> Iterator[Formula]:
    """Ever narrower sets that have both states: a corner, a lattice in it, and a ray."""
    gone = [variable(name) - start for name, start in rules.values(first).items()]
    pairs = [(way, end - start) for way, start, end in zip(gone, first, last, strict=True)]
    corner = both(rules.legal, *(at_least(way) if step else equal(way) for way, step in pairs))
    yield corner
    lattice = both(corner, *(leaves(way, step, [0]) for way, step in pairs if step))
    yield lattice
    yield both(lattice, *(equal(a * q, b * p) for (a, p), (b, q) in product(pairs, repeat=2)))


def cycle_among_small(rules: GameRules, budget: Budget) -> Play | None:
    """A cycle of any length that depth-first search meets soon, starting from small states."""
    side = round(SMALL_STATES ** (1 / len(rules.variables)))
    roots = filter(rules.is_legal, product(range(side), repeat=len(rules.variables)))
    options, done, steps = moves_of(rules).options, set[State](), 0
    for root in islice(roots, SMALL_STATES):
        path = {} if root in done else {root: options(root)}
        while path and steps < MOST_STEPS:
            budget.check()
            steps += 1
            option = next(path[next(reversed(path))], None)
            if option is None:
                done.add(path.popitem()[0])
            elif option in path:
                states = list(path)
                return (*states[states.index(option) :], option)
            elif option not in done:
                path[option] = options(option)
    return None
