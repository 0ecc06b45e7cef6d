"""From a rule for one heap to a game that can be solved, explained and played."""

from __future__ import annotations

from collections.abc import Callable

from lastmatch.games.heap_rules.breaking import Breaking
from lastmatch.games.heap_rules.by_heap_values import RuleGame
from lastmatch.games.heap_rules.kayles import Kayles
from lastmatch.games.heap_rules.subtracting import Subtracting
from lastmatch.heaps import Cut, Octal, Subtraction
from lastmatch.heaps.rules.heap_rule import Rule
from lastmatch.heaps.rules.names import read_rule


def heap_game(rule: Rule) -> RuleGame:
    """The game on any number of heaps, each of which follows the rule."""
    if isinstance(rule, Subtraction):
        return Subtracting(rule)
    return Kayles(rule) if rule == read_rule("kayles") else Breaking(rule)


def subtract(amounts: str, hotspots: str = "") -> RuleGame:
    return heap_game(Subtraction(amounts, hotspots))


def octal(code: str) -> RuleGame:
    return heap_game(Octal(code))


def cut(cuts: str) -> RuleGame:
    return heap_game(Cut(cuts))


def _named(name: str) -> Callable[[], RuleGame]:
    return lambda: heap_game(read_rule(name))


kayles, dawson, officers, grundy = map(_named, ("kayles", "dawson", "officers", "grundy"))
