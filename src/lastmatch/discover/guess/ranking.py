"""Finding why play ends: guess weights, and mend them with each move that they get wrong."""

from itertools import combinations

from lastmatch.core.budget import Budget
from lastmatch.discover.check import smt
from lastmatch.discover.check.obligations import termination
from lastmatch.discover.check.proof import Measure, Ranking
from lastmatch.discover.logic.conditions import Formula, at_least, at_most, both, every, some
from lastmatch.discover.logic.game_rules import GameRules
from lastmatch.discover.logic.linear import Linear, Values, variable

MOST_ROUNDS = 40

Step = tuple[Values, Values]


def find_ranking(rules: GameRules, budget: Budget, simple: bool) -> Ranking | None:
    """A `simple` ranking is one weighted sum. Others have distances, or several measures."""
    far = 10**6 * rules.largest_number()
    if simple:
        total = (Measure(Linear.of((name, 1) for name in rules.variables)),)
        if _wrong_step(rules, total, budget) is None:
            return total
        shapes = [(1, 0, 4, False), (1, 0, far, False), (1, -1000, 1000, False)]
    else:
        depths = range(2, min(4, len(rules.variables)) + 1)
        shapes = [(1, 0, 4, True), *((d, low, 4, False) for d in depths for low in (0, -4))]
        shapes.append((2, 0, 4, True))
    steps: list[Step] = []
    for depth, lightest, heaviest, distances in shapes:
        template = _Template(rules.variables, depth, distances, 1000 * far if lightest < 0 else 0)
        limits = template.limits(lightest, heaviest)
        for _ in range(MOST_ROUNDS):
            weights = smt.example(both(limits, *map(template.falls, steps)), budget)
            if weights is None:
                break
            ranking = template.filled(weights)
            if (step := _wrong_step(rules, ranking, budget)) is None:
                return ranking
            steps.append(step)
    return None


def _wrong_step(rules: GameRules, ranking: Ranking, budget: Budget) -> Step | None:
    for action, duty in zip(rules.actions, termination(rules, ranking), strict=True):
        found = smt.example(duty.breach, budget, rules.variables + action.amounts)
        if found is not None:
            return found, rules.values(tuple(value.at(found) for value in action.after))
    return None


class _Template:
    """A ranking whose weights are unknown. Weight `2 5` is that of feature 5 in measure 2."""

    def __init__(self, names: tuple[str, ...], depth: int, distances: bool, offset: int) -> None:
        self.heaps = [variable(name) for name in names]
        self.gaps = [a - b for a, b in combinations(self.heaps, 2)] if distances else []
        count = len(self.heaps) + len(self.gaps)
        self.weights = [[f"{level} {i}" for i in range(count)] for level in range(depth)]
        self.offset = offset

    def limits(self, lightest: int, heaviest: int) -> Formula:
        weights = [variable(name) for level in self.weights for name in level]
        return every(both(at_least(w, lightest), at_most(w, heaviest)) for w in weights)

    def _rank(self, level: list[str], state: Values) -> Linear:
        features = [heap.at(state) for heap in self.heaps] + [abs(g.at(state)) for g in self.gaps]
        return Linear.of(zip(level, features, strict=True), self.offset)

    def falls(self, step: Step) -> Formula:
        ways, none_rose = [], list[Formula]()
        for level in self.weights:
            before, after = (self._rank(level, state) for state in step)
            ways.append(both(*none_rose, at_least(before), at_most(after + 1, before)))
            none_rose.append(at_most(after, before))
        return some(ways)

    def filled(self, weights: Values) -> Ranking:
        measures = []
        for level in self.weights:
            parts = [f * weights[w] for f, w in zip(self.heaps + self.gaps, level, strict=True)]
            total = sum(parts[: len(self.heaps)], Linear((), self.offset))
            measures.append(Measure(total, tuple(p for p in parts[len(self.heaps) :] if p.terms)))
        return tuple(measures)
