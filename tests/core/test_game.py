"""The three parts of a game, and what a game written from the public names alone can do."""

from dataclasses import dataclass

import pytest

import lastmatch
from lastmatch import Basis, Budget, Claim, Outcome, say
from lastmatch.core.presentation import has_start
from lastmatch.core.search import Search
from lastmatch.games import sum_of
from lastmatch.games.domino.search import DominoSearch
from lastmatch.games.graphs.grim.table import SubgraphTable
from lastmatch.games.graphs.sim.search import SimSearch
from lastmatch.games.nim_variants.exact_sieve import Sieve


@dataclass(frozen=True)
class OneOrTwo(lastmatch.Rules):
    def options(self, heap):
        return range(max(0, heap - 2), heap)


class Thirds(lastmatch.Theory):
    def theorem(self, heap, budget):
        return Claim(Outcome.WIN if heap % 3 else Outcome.LOSS, heap % 3)


@dataclass(frozen=True)
class Written(OneOrTwo, lastmatch.Game):
    def parse(self, text):
        return int(text)

    def format(self, heap):
        return str(heap)


def test_search_needs_only_rules_and_is_spared_by_a_theory():
    alone, helped = Search(OneOrTwo(), Budget(60)), Search(OneOrTwo(), Budget(60), Thirds())
    assert alone.grundy(50) == helped.grundy(50) == 2
    assert (alone.positions_solved, helped.positions_solved) == (51, 1)


def test_an_own_search_fills_in_what_the_theorem_leaves_open():
    class Helped(Written):
        def theorem(self, heap, budget):
            return None if heap % 3 else Claim(Outcome.LOSS, 0)

        def own_search(self, heap, claim, budget):
            return claim or Claim(Outcome.WIN, heap % 3, basis=Basis.SEARCH)

    huge = 3 * 10**20
    lost, won = (lastmatch.solve(Helped(), heap) for heap in (huge, huge + 2))
    assert (lost.outcome, lost.basis, won.outcome, won.basis) == (
        "loss",
        "theorem",
        "win",
        "search",
    )
    assert [move.to for move in won.winning_moves] == [huge]
    assert lastmatch.solve(sum_of(Helped(), "nim"), f"{huge + 2} | 2").outcome == "loss"


@pytest.mark.parametrize(
    ("name", "text"),
    [("sim:5", None), ("domino", None), ("grim", None), ("convex", None), ("exact:2", "1 2 3 4 5")],
)
def test_a_theorem_never_searches(name, text, monkeypatch):
    game = lastmatch.game(name)
    position = game.position(text)
    with monkeypatch.context() as without:
        without.delattr(Search, "_evaluate")
        without.delattr(SimSearch, "result")
        without.delattr(DominoSearch, "a_wins")
        without.delattr(SubgraphTable, "_has_value")
        without.delattr(Sieve, "loses")
        assert game.theorem(position, Budget(60)) is None
    assert game.own_search(position, None, Budget(60)).basis == "search"


def test_a_start_is_optional():
    games = [Written(), sum_of("nim", Written()), lastmatch.game("count")]
    assert list(map(has_start, games)) == [False, False, True]


def test_hooks_can_be_written_from_the_public_names():
    class Pictured(Written):
        def board(self, heap):
            return lastmatch.GridBoard(((lastmatch.Square("pile", str(heap)),),))

        def explain(self, heap, verdict):
            for move in verdict.winning_moves:
                yield lastmatch.Table((say("Heap"),), ((heap,),))
                yield lastmatch.Advice(move.message, move.notation)

    assert Pictured().board(7).lines() == ["7"]
    assert "-> Your move: move to 6." in lastmatch.explain(Pictured(), 7).render()
    assert "Here is what your moves lead to." in " ".join(
        lastmatch.explain(Pictured(), 6).render().split()
    )
    assert set(lastmatch.__all__) <= set(dir(lastmatch))
