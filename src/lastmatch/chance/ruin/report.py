"""The finish of a game for three, beside what the chip model says."""

from lastmatch.chance.ruin import chip_model, scaling
from lastmatch.chance.ruin.finish import Odds
from lastmatch.chance.ruin.game import Ruin
from lastmatch.chance.ruin.stacks import ORDERS, PLAYERS, Payouts, read_payouts
from lastmatch.core.reports import Findings, amount_text, chance_text, percent, rounded
from lastmatch.core.steps import Table
from lastmatch.core.text.messages import Message, say


def outcome(game: Ruin, payouts: Payouts | None = None) -> Findings:
    """The places, the prize money, the six orders and the length."""
    found = game.odds()
    return (
        _places(game, found) + _prizes(game, found, payouts) + _orders(game, found) + _length(found)
    )


def regression() -> Findings:
    """Our correction to the chip model, and how it does on games left out of the fit."""
    errors = chip_model.held_out_errors()
    rows = tuple(
        (name, rounded(errors[key]["mean"], 6), rounded(errors[key]["largest"], 6))
        for key, name in (("icm", say("Chip model")), ("corrected", say("Corrected")))
    )
    told = say(
        "The correction is fitted on every game with {fitted} chips. These are the errors in a "
        "chance over every game with {held_out} chips, none of which was in the fit.",
        fitted=chip_model.FITTED_TOTAL,
        held_out=chip_model.HELD_OUT_TOTAL,
    )
    facts = {
        "powers": chip_model.POWERS,
        "coefficients": chip_model.coefficients(),
        "held_out_errors": errors,
    }
    table = Table((say("Model"), say("Mean error"), say("Largest error")), rows)
    return Findings(facts, (told, table))


def _places(game: Ruin, found: Odds) -> Findings:
    chances = found.places
    rows = tuple((str(i + 1), *(percent(chance, 2) for chance in chances[i])) for i in PLAYERS)
    a, b, c = game.stacks
    steps = (
        say("The stacks of players 1, 2 and 3 are {a}, {b} and {c}.", a=a, b=b, c=c),
        Table((say("Player"), say("1st place"), say("2nd place"), say("3rd place")), rows),
        say("Every toss is fair, so a player's chance to win is their share of the chips."),
    )
    return Findings({"stacks": game.stacks, "places": chances}, steps)


def _prizes(game: Ruin, found: Odds, payouts: Payouts | None) -> Findings:
    if payouts is None:
        return Findings(dict.fromkeys(("payouts", "prizes", "icm_prizes")), ())
    true, model = found.prizes(payouts), game.icm().prizes(payouts)
    rows = tuple((i + 1, rounded(true[i]), rounded(model[i])) for i in PLAYERS)
    table = Table((say("Player"), say("Expected prize"), say("Chip model")), rows)
    amounts = read_payouts(payouts)
    first, second, third = map(rounded, amounts)
    told = say(
        "First place pays {first}, second {second} and third {third}.",
        first=first,
        second=second,
        third=third,
    )
    return Findings({"payouts": amounts, "prizes": true, "icm_prizes": model}, (told, table))


def _orders(game: Ruin, found: Odds) -> Findings:
    model, corrected = game.icm().orders, game.corrected_icm().orders
    errors = {name: model[name] - found.orders[name] for name in ORDERS}
    rows = tuple(
        (name, chance_text(chance, 3), percent(model[name], 3), percent(errors[name], 3))
        for name, chance in found.orders.items()
    )
    corrected_rows = tuple(
        (name, percent(chance, 3), percent(chance - found.orders[name], 3))
        for name, chance in corrected.items()
    )
    steps = (
        say(
            "An order lists first out, second out and winner. The independent chip model (ICM) is "
            "poker's usual estimate."
        ),
        Table((say("Order"), say("Chance"), say("Chip model"), say("Its error")), rows),
        say("This is the chip model after our fitted correction:"),
        Table((say("Order"), say("Corrected"), say("Its error")), corrected_rows),
        _how_known(found),
    )
    facts = {
        "orders": found.orders,
        "method": found.method,
        "error": found.error,
        "icm": model,
        "icm_error": errors,
        "corrected_icm": corrected,
    }
    return Findings(facts, steps)


def _how_known(found: Odds) -> Message:
    if found.method == "exact":
        return say("The chances are computed exactly. A figure after ≈ is rounded or estimated.")
    error = f"{found.error:.1g}"
    if found.method == "fourier":
        return say("The chances are computed in floating point, to about {error}.", error=error)
    return say(
        "The chances are interpolated from games with {total} chips. Their error is estimated at "
        "{error} or less.",
        total=scaling.SCALED_TOTAL,
        error=error,
    )


def _length(found: Odds) -> Findings:
    told = say(
        "The mean number of rounds is {first} until somebody is out, and {total} in all.",
        first=amount_text(found.mean_first_exit),
        total=amount_text(found.mean_total),
    )
    names = ("mean_first_exit", "mean_total", "mean_if_wins", "mean_if_loses")
    return Findings({name: getattr(found, name) for name in names}, (told,))
