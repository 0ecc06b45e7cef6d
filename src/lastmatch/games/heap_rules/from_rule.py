"""From a rule for one heap to a game that can be solved, explained and played."""

from collections.abc import Callable

from lastmatch.core.heap_game import HeapGame
from lastmatch.games.classics.nim import Nim
from lastmatch.games.heap_rules.breaking import Breaking
from lastmatch.games.heap_rules.kayles import Kayles
from lastmatch.games.heap_rules.subtracting import Subtracting
from lastmatch.heaps import Cut, Octal, Subtraction
from lastmatch.heaps.rules.each_heap import EachHeap
from lastmatch.heaps.rules.names import read_rule
from lastmatch.heaps.rules.own_game import Searched
from lastmatch.heaps.rules.subtraction import AnyAmount
from lastmatch.resolver import GameLike, rule_for_one_heap


def heap_game(rule: GameLike) -> HeapGame:
    """The game on any number of heaps, each of which follows a rule, or a game on one heap."""
    rule = rule_for_one_heap(rule)
    if isinstance(rule, Searched):
        return rule.game if isinstance(rule.game, EachHeap) else EachHeap(rule.game)
    if isinstance(rule, AnyAmount):
        return Nim()
    if isinstance(rule, Subtraction):
        return Subtracting(rule)
    return Kayles(rule) if rule == read_rule("kayles") else Breaking(rule)


def subtract(amounts: str, hotspots: str = "") -> HeapGame:
    return heap_game(Subtraction(amounts, hotspots))


def octal(code: str) -> HeapGame:
    return heap_game(Octal(code))


def cut(cuts: str) -> HeapGame:
    return heap_game(Cut(cuts))


def _named(name: str) -> Callable[[], HeapGame]:
    return lambda: heap_game(name)


kayles, dawson, officers, grundy = map(_named, ("kayles", "dawson", "officers", "grundy"))
