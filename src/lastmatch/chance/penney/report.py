"""A race between words, with its reasons."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from lastmatch.chance.penney.race import Race, overlaps
from lastmatch.core.budget import Budget
from lastmatch.core.reports import Findings, amount_text, chance_text, check_range, rounded
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import say

MOST_LENGTHS = 1_000
LARGEST_ODDS = 10_000


def analysis(
    race: Race, reply: bool, reply_length: int | None, lengths: int | None, budget: Budget
) -> tuple[Race, Findings]:
    """The race, with the best word added if that is asked for, and its odds."""
    findings = Findings({"reply": None}, ())
    if reply or reply_length is not None:
        race, findings = _reply(race, reply_length, budget)
    findings += _odds(race)
    return race, findings + (
        Findings({"lengths": []}, ()) if lengths is None else _lengths(race, lengths, budget)
    )


def _odds(race: Race) -> Findings:
    """The chances and the length."""
    found = race.odds()
    rows = zip(
        race.words,
        map(chance_text, found.chances),
        map(amount_text, found.mean_given_winner),
        strict=True,
    )
    steps: tuple[Step, ...] = (
        Table((say("Word"), say("Chance"), say("Mean tosses if it wins")), tuple(rows)),
        say(
            "The mean number of tosses is {mean}, and the variance is {variance}.",
            mean=amount_text(found.mean),
            variance=amount_text(found.variance),
        ),
        *(_conway(race) if len(race.words) == 2 else ()),
        say("These values are computed exactly. A figure after ≈ is rounded."),
    )
    return Findings({"words": race.words, "heads": race.heads, **vars(found)}, steps)


def _reply(race: Race, length: int | None, budget: Budget) -> tuple[Race, Findings]:
    """The race with the best word added, and why that word does well."""
    words, chance = race.best_replies(length, budget)
    if not words:
        nothing = say("No word of that length can be added without one word lying inside another.")
        return race, Findings({"reply": None}, (nothing,))
    best = words[0]
    steps: list[Step] = [
        say(
            "Of all words of its length, {word} is the best reply. Its chance is {chance}.",
            word=best,
            chance=chance_text(chance),
        )
    ]
    shared, rival = max((max(overlaps(best, word), default=0), word) for word in race.words)
    if shared > max(overlaps(rival, best), default=0) and chance > Fraction(1, len(race.words) + 1):
        steps.append(
            say(
                "{word} ends with {shared}, which is how {rival} begins. So when {rival} is on "
                "its way, {word} has often just won.",
                word=best,
                shared=rival[:shared],
                rival=rival,
            )
        )
    facts = {"reply": {"word": best, "chance": chance, "equally_good": words[1:]}}
    return Race([*race.words, best], race.heads), Findings(facts, tuple(steps))


def _lengths(race: Race, count: int, budget: Budget) -> Findings:
    """The chance that the game ends on each of the first tosses."""
    check_range(say("The number of tosses"), count, 1, MOST_LENGTHS)
    chances = []
    for wins in islice(race.lengths(), count):
        budget.check()
        chances.append(sum(wins))
    rows = tuple((toss, chance_text(Fraction(x), 3)) for toss, x in enumerate(chances, 1))
    return Findings({"lengths": chances}, (Table((say("Ends on toss"), say("Chance")), rows),))


def _conway(race: Race) -> Iterator[Step]:
    first, second = race.words
    rows, weights = [], []
    for word, other in ((first, second), (second, first)):
        wait, gift = race.correlation(word, word), race.correlation(word, other)
        rows.append((word, rounded(wait), rounded(gift), rounded(wait - gift)))
        weights.append(wait - gift)
    yield say(
        "Conway's rule explains the odds. Take a word's mean wait on its own, and subtract its "
        "overlap: the tosses that it would save the other word by coming up first."
    )
    yield Table((say("Word"), say("Mean wait"), say("Overlap"), say("Difference")), tuple(rows))
    yield say(
        "The smaller difference is the better: the odds of {first} to {second} are {odds}.",
        first=first,
        second=second,
        odds=_odds_text(*reversed(weights)),
    )


def _odds_text(first: Fraction, second: Fraction) -> str:
    """Odds in lowest terms, if those are short."""
    terms = (first / second).as_integer_ratio()
    return ":".join(map(str, terms) if max(terms) < LARGEST_ODDS else map(rounded, (first, second)))
