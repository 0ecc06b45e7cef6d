"""A hand's deficiency and its discards, in words."""

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.reports import Findings, chance_text
from lastmatch.core.steps import Cell, Step, Table
from lastmatch.core.text.messages import say, say_n
from lastmatch.puzzles.mahjong.hand import Discard, Hand
from lastmatch.puzzles.mahjong.tiles import COPIES, NAMES, SUITED, read_tiles, write_tiles


def analysis(hand: Hand, changes: int | None, budget: Budget) -> Findings:
    """How far the hand is from complete, and what to throw.

    If the budget ends first, `changes` is None in the facts, and no chances are given.
    """
    try:
        return _analysis(hand, changes, hand.discards(changes, budget))
    except OutOfBudgetError as error:
        unknown = say("The chances to finish are not known. {cause}", cause=error.message)
        return _analysis(hand, None, hand.discards()) + Findings({}, (unknown,))


def _analysis(hand: Hand, changes: int | None, discards: list[Discard]) -> Findings:
    facts = {
        "hand": hand.tiles,
        "declared": hand.declared,
        "deficiency": hand.deficiency,
        "shanten": hand.shanten,
        "nearest": hand.nearest,
        "missing": hand.missing,
        "changes": changes,
        "discards": [{**vars(discard), "count": discard.count} for discard in discards],
    }
    declared = [_declared(hand)] if hand.declared else []
    if hand.deficiency is None:
        return Findings(facts, (say("The available tiles cannot complete this hand."), *declared))
    steps: list[Step] = [
        say(
            "Deficiency {deficiency}, shanten {shanten}.",
            deficiency=hand.deficiency,
            shanten=hand.shanten,
        ),
        *declared,
    ]
    if not discards:
        return Findings(facts, (*steps, say("The hand is complete.")))
    if _some_are_gone(hand):
        steps.append(
            say(
                "These count only the tiles that can still be drawn. The usual shanten number "
                "ignores what is gone, and may be lower."
            )
        )
    steps.append(
        say(
            "A nearest complete hand is {nearest}. It needs {missing}.",
            nearest=hand.nearest,
            missing=hand.missing,
        )
    )
    if changes and not discards[0].chance:
        steps.append(
            say_n(
                "The hand cannot be finished within {n} change.",
                "The hand cannot be finished within {n} changes.",
                changes,
            )
        )
    if discards[0].tile:
        steps.append(_advice(discards[0], changes))
    header: tuple[Cell, ...] = (
        say("Discard"),
        say("Deficiency"),
        say("How many"),
        say("Improving tiles"),
    )
    header += (say("Chance"),) if changes else ()
    return Findings(facts, (*steps, Table(header, tuple(map(_row, discards)))))


def _declared(hand: Hand) -> Step:
    return say_n(
        "The hand is short, so {n} meld counts as declared. "
        "Seven pairs and thirteen orphans are then out of reach.",
        "The hand is short, so {n} melds count as declared. "
        "Seven pairs and thirteen orphans are then out of reach.",
        hand.declared,
    )


def _some_are_gone(hand: Hand) -> bool:
    known = read_tiles(hand.tiles + hand.available)
    return min(known if any(known[SUITED:]) else known[:SUITED]) < COPIES


def _advice(best: Discard, changes: int | None) -> Step:
    if changes and best.chance:
        return say_n(
            "Discard {tile}: it gives the best chance to finish within {n} change, {chance}.",
            "Discard {tile}: it gives the best chance to finish within {n} changes, {chance}.",
            changes,
            tile=best.tile,
            chance=chance_text(best.chance, 2),
        )
    return say(
        "Discarding {tile} leaves the most tiles that improve the hand: {count}.",
        tile=best.tile,
        count=best.count,
    )


def _row(discard: Discard) -> tuple[Cell, ...]:
    kinds = write_tiles([name in discard.improving for name in NAMES])
    row = (discard.tile or "–", discard.deficiency or "–", discard.count, kinds or "–")
    return row if discard.chance is None else (*row, chance_text(discard.chance, 2))
