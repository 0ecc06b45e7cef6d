"""From what states a user's game, and the values of its parameters, to the game."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lastmatch.core.budget import Budget
from lastmatch.core.errors import EndlessError, OutOfBudgetError
from lastmatch.core.game import Game
from lastmatch.core.rules import must_end
from lastmatch.core.text.settings import HeapCount, Parameters, Setting, matched
from lastmatch.discover.logic.game_rules import GameRules
from lastmatch.discover.playing.model_game import ModelGame
from lastmatch.discover.playing.models import any_model, check_heaps
from lastmatch.discover.playing.parameters import checked_for, example_for, not_set
from lastmatch.discover.tables.model import Model
from lastmatch.discover.tables.plainly_sound import is_plainly_sound
from lastmatch.discover.terms.definition import Definition, Layout
from lastmatch.discover.terms.linear import definition_of
from lastmatch.discover.terms.sides import SIDES, for_side, with_turn

if TYPE_CHECKING:
    from lastmatch.resolver import Stated

SECONDS_TO_EXAMINE = 2.0


def game_of(
    stated: Stated,
    misere: bool,
    heaps: HeapCount | None,
    parameters: Parameters | None,
    budget: Budget,
) -> Game[Any]:
    """The game, unless a parameter is missing, or play can break the rules or grow for ever."""
    if isinstance(stated, GameRules):
        from lastmatch.discover.playing.rules_game import RulesGame, playable

        check_heaps(stated, heaps)
        matched(parameters, ())
        if stated.source and is_plainly_sound(definition_of(stated)):
            return RulesGame(stated, misere=misere)
        if not _repeats(stated, misere, budget):
            return playable(stated, misere, budget)
        model = any_model(stated, heaps, None)
        return _kind(model, True)(model, model, misere=misere)
    general, model = any_model(stated, heaps, None), any_model(stated, heaps, parameters)
    settings: dict[str, Setting]
    if isinstance(stated, Definition):
        given = checked_for(stated, parameters)
        settings, example = {**given}, {**example_for(stated, given)}
    else:
        settings = {**stated.given, **matched(parameters, stated.settable)}
        example = dict.fromkeys(general.signature.parameters, 3)
    if missing := model.signature.parameters:
        raise not_set(missing, example if model.definition else example | settings)
    if model.definition and model.definition.has_sides:
        return _sided(model, general, (*settings.items(),), misere, budget)
    loopy = _examined(model.definition).repeats(budget) if model.definition else False
    return _kind(model, loopy)(model, general, (*settings.items(),), misere=misere)


def _repeats(rules: GameRules, misere: bool, budget: Budget) -> bool:
    from lastmatch.discover.playing.theory import theory_of

    theory = theory_of(rules, misere)
    if not theory.repeats:
        try:
            theory.examine(budget)
        except EndlessError:
            theory.repeats = True
    return theory.repeats


def _kind(model: Model, loopy: bool) -> type[ModelGame]:
    apart = model.signature.layout is Layout.EACH
    if model.scoring or loopy:
        from lastmatch.discover.playing import searched

        if model.scoring:
            return searched.PointsEachGame if apart else searched.PointsGame
        return searched.LoopyEachGame if apart else searched.LoopyGame
    if apart:
        from lastmatch.discover.playing.each_game import EachGame

        return EachGame
    return ModelGame


def _sided(
    model: Model,
    general: Model,
    settings: tuple[tuple[str, Setting], ...],
    misere: bool,
    budget: Budget,
) -> Game[Any]:
    from lastmatch.discover.playing.sided_game import SidedGame, SidedPointsGame
    from lastmatch.discover.tables.defined import DefinedModel

    assert model.definition
    assert general.definition
    turned, apart = None, model.signature.layout is Layout.EACH
    examined = model.definition if apart else with_turn(model.definition)
    loopy = _examined(examined).repeats(budget)
    kind = _kind(model, loopy)
    if not apart:
        models = DefinedModel(examined), DefinedModel(with_turn(general.definition))
        turned = kind(*models, settings, misere=misere)
    own = (DefinedModel(for_side(model.definition, side)) for side in SIDES)
    both, by_side = kind(model, general, settings), tuple(kind(each, each) for each in own)
    return (SidedPointsGame if model.scoring else SidedGame)(both, by_side, turned, misere=misere)


class _Examined:
    """A definition is looked over once, and briefly. A table still notices play that loops."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._repeats: bool | None = None

    def repeats(self, budget: Budget) -> bool:
        """Whether play is seen to come back to a position. Broken rules are refused."""
        definition = self._definition
        if self._repeats is None and (
            definition.signature.layout is Layout.ROW or is_plainly_sound(definition)
        ):
            self._repeats = False
        if self._repeats is None:
            from lastmatch.discover.proving.arithmetic.soundness import soundness

            share = budget.within(max(SECONDS_TO_EXAMINE, budget.seconds / 5))
            try:
                with suppress(OutOfBudgetError):
                    soundness(self._definition, share)
                self._repeats = False
            except EndlessError as endless:
                if self._definition.has_scores:
                    raise must_end(endless) from None
                self._repeats = True
        return self._repeats


_examined = lru_cache(maxsize=64)(_Examined)
