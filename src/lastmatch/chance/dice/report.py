"""Answers about dice, with their reasons."""

from itertools import islice

from lastmatch.chance.dice.die import Die
from lastmatch.chance.dice.faces import GivenFaces, write_die
from lastmatch.chance.dice.field import MOST_SIDES_FOR_CYCLES, Field
from lastmatch.chance.dice.replies import pip_worth
from lastmatch.chance.simulation import simulated
from lastmatch.core.budget import Budget
from lastmatch.core.reports import Findings, chance_text, check_range
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say

LISTED = 20
MOST_LISTED = 100_000


def odds(first: GivenFaces, second: GivenFaces) -> Findings:
    """One die against another."""
    one, other = Die(first), Die(second)
    found = one.odds(other)
    rows = tuple(
        (name, chance_text(vars(found)[result])) for result, name in _results(one, other).items()
    )
    facts = {"dice": (one.faces, other.faces), **vars(found), "payoff": found.payoff}
    return Findings(facts, (Table((say("Result"), say("Chance")), rows),))


def simulation(
    first: GivenFaces, second: GivenFaces, games: int, seed: int | None, budget: Budget
) -> Findings:
    """What happened in some real rolls."""
    one, other = Die(first), Die(second)
    return simulated(one.simulate(other, games, seed, budget), _results(one, other))


def beat(given: GivenFaces) -> Findings:
    """The one-step die that beats this one, and why."""
    against = Die(given)
    die, step = against.faces, against.one_step_reply()
    if step is None:
        tie = say("No die beats {die}: it is even with every die of the game.", die=write_die(die))
        absent = dict.fromkeys(("die", "raised", "lowered", "win", "tie", "loss"))
        return Findings({"against": die, **absent, "margin": 0}, (tie,))
    worth = pip_worth(die)
    steps = (
        say("{die} beats {other}.", die=write_die(step.die), other=write_die(die)),
        say(
            "Start from the standard die, which is even with every die. Raise its {raised} to "
            "{above}: that gains {gain}, one for each {raised} or {above} on the other die. Lower "
            "its {lowered} to {below}: that costs {cost}, one for each {below} or {lowered} there.",
            raised=step.raised,
            above=step.raised + 1,
            gain=worth[step.raised],
            lowered=step.lowered,
            below=step.lowered - 1,
            cost=worth[step.lowered - 1],
        ),
        say(
            "So over all pairs of faces, its wins exceed its losses by {margin}.",
            margin=step.margin,
        ),
    )
    facts = {"against": die, **vars(step), **vars(Die(step.die).odds(die))}
    return Findings(facts, steps + odds(step.die, die).steps)


def best_replies(given: GivenFaces, most: int = LISTED) -> Findings:
    """The dice that do best against this one."""
    best = Die(given).best_replies()
    dice = list(islice(best, _checked(most)))
    told = say(
        "A complete search gives a best margin of {margin}. Dice that reach it: {count}.",
        margin=best.margin,
        count=best.count,
    )
    facts = {"margin": best.margin, "count": best.count, "dice": dice}
    return Findings(
        facts, (told, _listing(say("Best replies"), list(map(write_die, dice)), best.count))
    )


def listing(sides: int, most: int = LISTED) -> Findings:
    """The dice of one size, and the pure equilibria among them."""
    field = Field(sides)
    dice, equilibria = field.dice, field.pure_equilibria()
    shown = dice[: _checked(most)]
    steps = (
        say("Dice of this size: {count}.", count=len(dice)),
        _listing(say("Dice"), list(map(write_die, shown)), len(dice)),
        say("These are the pure equilibria: neither player gains by taking another die."),
        Table(
            (say("Player 1"), say("Player 2")),
            tuple((write_die(a), write_die(b)) for a, b in equilibria),
        ),
    )
    return Findings({"count": len(dice), "dice": shown, "pure_equilibria": equilibria}, steps)


def cycles(sides: int, most: int = LISTED) -> Findings:
    """The circles of three dice."""
    check_range(say("The number of faces"), sides, 1, MOST_SIDES_FOR_CYCLES)
    found = Field(sides).cycles()
    shown = list(islice(found, _checked(most)))
    count = len(shown) + sum(1 for _ in found)
    lines = [" > ".join(map(write_die, cycle)) for cycle in shown]
    steps: tuple[Step, ...] = (
        say("Circles of three dice, in which each beats the next: {count}.", count=count),
        *([_listing(say("Dice"), lines, count)] if count else []),
    )
    return Findings({"count": count, "cycles": shown}, steps)


def _checked(most: int) -> int:
    return check_range(say("The number to list"), most, 1, MOST_LISTED)


def _results(one: Die, other: Die) -> dict[str, Message]:
    win, loss = (say("{die} wins", die=str(die)) for die in (one, other))
    return {"win": win, "tie": say("A tie"), "loss": loss}


def _listing(heading: Message, lines: list[str], count: int) -> Table:
    return Table((heading,), tuple((line,) for line in lines + ["…"] * (count > len(lines))))
