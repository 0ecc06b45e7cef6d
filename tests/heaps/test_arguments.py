from dataclasses import dataclass

import pytest

import lastmatch
from lastmatch.core.function_game import FunctionGame
from lastmatch.heaps import Subtraction, losing_heaps, period, table


def squares(heap):
    return [heap - 1] if heap else []


@dataclass(frozen=True)
class Kayles(lastmatch.HeapGame):
    def options(self, heaps):
        return [(heaps[0] - 1,)] if heaps[0] else []


@pytest.mark.parametrize("game", [FunctionGame(squares), Kayles()])
def test_a_game_is_not_taken_for_its_namesake(game):
    assert table(game, 6).values.tolist() == [0, 1, 0, 1, 0, 1, 0]
    assert (period(game, to=200).status, period(game, to=200).period) == ("observed", 2)
    with pytest.raises(lastmatch.InputError, match="only for subtraction games"):
        losing_heaps(game, 6)


@pytest.mark.parametrize("game", [lastmatch.game("take:3"), lastmatch.game("21"), range(1, 4)])
def test_a_catalogue_game_or_a_range_is_a_rule(game):
    assert table(game, 5).values.tolist() == [0, 1, 2, 3, 0, 1]


def test_a_named_set_with_hotspots_may_stand_alone():
    assert table("squares:0", 5).game == Subtraction("squares", [0]).name


def test_dots_after_a_pattern_are_not_read_as_a_range():
    assert Subtraction("1, 3, 5 ... 11") == Subtraction(range(1, 12, 2))
    assert Subtraction("1,2,3…6") == Subtraction("1...6") == Subtraction(range(1, 7))
    assert Subtraction("1,3,5..7") == Subtraction([1, 3, 5, 6, 7])


@pytest.mark.parametrize("ask", [table, period])
@pytest.mark.parametrize("arguments", [{"to": [3, 40]}, {"to": 5, "threads": -1}])
def test_numbers_are_checked(ask, arguments):
    with pytest.raises(lastmatch.InputError):
        ask("kayles", **arguments)


def test_the_sieve_counts_the_memory_for_the_takes_of_nim():
    with pytest.raises(lastmatch.InputError, match="MB of memory"):
        losing_heaps("nim", 10**6, budget=lastmatch.Budget(60, megabytes=10))
