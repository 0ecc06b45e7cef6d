"""Tables, scores and rounds of Chinos, in words."""

from fractions import Fraction
from itertools import combinations_with_replacement

from lastmatch.chance.chinos.game import Chinos
from lastmatch.chance.chinos.rounds import Round
from lastmatch.chance.chinos.strategies import objective_name, read_opening
from lastmatch.chance.chinos.versions import Classical, Opening
from lastmatch.core.reports import Findings, amount_text, fraction_text
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say


def tables(game: Chinos) -> Findings:
    """What each call scores, against known draws and against a random one; the legal replies."""
    by_draws = {
        f"{one},{other}": [game.score(call, one, other) for call in game.calls]
        for one, other in combinations_with_replacement(game.draws, 2)
    }
    averaged = {
        draw: [
            sum(game.score(call, draw, other) for other in game.draws) / Fraction(len(game.draws))
            for call in game.calls
        ]
        for draw in game.draws
    }
    legal = {call: game.legal_replies(call) for call in game.calls}
    steps: tuple[Step, ...] = (
        game.rules.describe(),
        say("The mean score of each call, for each pair of draws:"),
        Table((say("Drawn"), *game.calls), tuple((k, *map(str, v)) for k, v in by_draws.items())),
        say("The same, when the other player draws at random:"),
        Table((say("Drawn"), *game.calls), tuple((k, *map(str, v)) for k, v in averaged.items())),
        Table(
            (say("First call"), say("Legal replies")),
            tuple((call, " ".join(map(str, replies))) for call, replies in legal.items()),
        ),
        *_provenance(game),
    )
    facts = {
        "version": game.version,
        "draws": game.draws,
        "calls": game.calls,
        "scores": by_draws,
        "against_random": averaged,
        "legal_replies": legal,
    }
    return Findings(facts, steps)


def score(game: Chinos, strategy: str | None, objective: str) -> Findings:
    """How a first player's strategy, by default the paper's, does against the best replies."""
    opening = read_opening(game.rules, game.paper_strategy if strategy is None else strategy)
    answer, guarantee = game.best_answer(opening, objective)
    heard = sorted({call for _, call in opening})
    against, rows, against_random = {}, [], Fraction(0)
    for draw in game.draws:
        drawing, _ = game.best_answer(opening, objective, {draw: Fraction(1)})
        first, second = game.scores(opening, drawing)
        replies = {call: min(drawing.replies[draw, call]) for call in heard}
        against[draw] = {"first": first, "second": second, "replies": replies}
        against_random += first / len(game.draws)
        said = " ".join(f"{call}→{reply}" for call, reply in replies.items())
        rows.append((draw, said, fraction_text(first), fraction_text(second)))
    steps: tuple[Step, ...] = (
        say("The paper's strategy for the first player:")
        if opening == game.paper_strategy
        else say("The first player's strategy:"),
        _opening_table(opening),
        say("The second player's best replies after each draw, and the mean scores:"),
        Table((say("Drawn"), say("Best replies"), say("Player 1"), say("Player 2")), tuple(rows)),
        say(
            "If the aim is {objective}, this strategy guarantees {value}.",
            objective=objective_name(objective),
            value=amount_text(guarantee),
        ),
        *_provenance(game),
    )
    facts = {
        "version": game.version,
        "objective": objective,
        "strategy": _opening_facts(opening),
        "against": against,
        "against_random": against_random,
        "best_draw": min(answer.draws),
        "guarantee": guarantee,
    }
    return Findings(facts, steps)


def optimal(game: Chinos, objective: str) -> Findings:
    """The minimax value, and strategies that hold to it."""
    found = game.minimax(objective)
    steps: tuple[Step, ...] = (
        say(
            "If the aim is {objective}, the minimax value is {value}, confirmed in exact "
            "fractions. The first player gets it like this:",
            objective=objective_name(objective),
            value=amount_text(found.value),
        ),
        _opening_table(found.opening),
        *_provenance(game),
    )
    replies = {f"{draw}:{call}": mix for (draw, call), mix in found.answer.replies.items()}
    facts = {
        "version": game.version,
        "objective": objective,
        "value": found.value,
        "optimal": _opening_facts(found.opening),
        "optimal_answer": {"draws": found.answer.draws, "replies": replies},
    }
    return Findings(facts, steps)


def reveal(played: Round, reply: int) -> Message:
    """How a round came out."""
    theirs, yours = played.reply(reply)
    if played.total is None:
        return say(
            "The computer drew {draw}. It scores {theirs}, and you score {yours}.",
            draw=played.hidden,
            theirs=theirs,
            yours=yours,
        )
    return say(
        "The computer drew {draw}, and the total is {total}. It scores {theirs}, and you score "
        "{yours}.",
        draw=played.hidden,
        total=played.total,
        theirs=theirs,
        yours=yours,
    )


def _provenance(game: Chinos) -> list[Message]:
    if isinstance(game.rules, Classical):
        return []
    return [say("This version is our reconstruction, not compared with the paper's full text.")]


def _opening_facts(opening: Opening) -> dict[str, Fraction]:
    return {f"{draw}:{call}": chance for (draw, call), chance in opening.items()}


def _opening_table(opening: Opening) -> Table:
    rows = tuple((draw, call, str(chance)) for (draw, call), chance in opening.items())
    return Table((say("Drawn"), say("Call"), say("Chance")), rows)
