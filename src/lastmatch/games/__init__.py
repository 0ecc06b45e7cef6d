"""The catalogue, one file a ruleset, and the ways to build a game that no name can describe."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["convex_on_tree", "heap_game", "sum_of"]

if TYPE_CHECKING:
    from lastmatch.games.graphs.convex.game import convex_on_tree
    from lastmatch.games.heap_rules.from_rule import heap_game
    from lastmatch.games.sums import sum_of
else:
    # Every command imports this package, and `heap_game` alone would bring in NumPy.
    _HOMES = {
        "convex_on_tree": "graphs.convex.game",
        "heap_game": "heap_rules.from_rule",
        "sum_of": "sums",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
