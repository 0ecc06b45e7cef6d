"""Every strategy by name, played against every secret."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from lastmatch.core.budget import Budget
from lastmatch.core.errors import LastmatchError, NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.text.messages import Message, excerpt, say, say_n
from lastmatch.mastermind.advice import human
from lastmatch.mastermind.rules.board import CLASSIC, Board, Row
from lastmatch.mastermind.rules.codes import Codes, CodeSet, codes_of
from lastmatch.mastermind.rules.notation import read_code
from lastmatch.mastermind.solving.heuristics import HEURISTICS
from lastmatch.mastermind.solving.stored_trees import stored_tree
from lastmatch.mastermind.solving.tree import Outline, Tree, write_out

STRATEGIES = ("first", *HEURISTICS, "optimal", *human.METHODS)
OTHER_NAMES = {"two-colors": "two-colours", "minimax": "minmax", "knuth": "minmax"}
TREE_SECONDS = 600.0
MOST_THREADS = 64


class TooFewGuessesError(LastmatchError):
    """The strategy cannot find every secret within the limit."""


def no_strategy_within(limit: int) -> TooFewGuessesError:
    """The error for a limit that a complete search has shown to be too low."""
    return TooFewGuessesError(
        say_n(
            "Under these rules no strategy finds every secret within {n} guess.",
            "Under these rules no strategy finds every secret within {n} guesses.",
            limit,
        )
    )


def check_limit(max_guesses: int | None) -> None:
    """Refuse a limit that allows no guess."""
    if max_guesses is not None and max_guesses < 1:
        raise NotAllowedError(say("The limit on guesses must be 1 or more."))


def available(board: Board, consistent: bool = False) -> list[str]:
    """The strategies that can be played under these rules."""
    for_people = board.pegs == human.PEGS and board.repeats and not consistent
    return [name for name in STRATEGIES if for_people or name not in human.METHODS]


def read_strategies(names: Iterable[str], board: Board, consistent: bool) -> list[str]:
    """Some strategies' names, each once. `all` stands for those that are available."""
    words = [word for name in names for word in name.lower().replace(",", " ").split()] or [""]
    named = [read_strategy(word, board, consistent) for word in words if word != "all"]
    return available(board, consistent) if "all" in words else list(dict.fromkeys(named))


def read_strategy(name: str, board: Board, consistent: bool = False) -> str:
    """A strategy's name, if it can be played under these rules."""
    typed = name.strip().lower().replace("_", "-").replace(" ", "-")
    known = OTHER_NAMES.get(typed, typed)
    if known not in STRATEGIES:
        raise UnreadableError(
            say(
                "There is no strategy “{name}”. Choose from: {names}.",
                name=excerpt(name),
                names=STRATEGIES,
            )
        )
    if known not in available(board, consistent):
        raise NotAllowedError(
            say(
                "The method “{method}” needs four pegs, repeats, and guesses that cannot be the "
                "secret.",
                method=known,
            )
        )
    return known


def strategy(
    name: str,
    board: Board = CLASSIC,
    *,
    first: str | None = None,
    consistent: bool = False,
    max_guesses: int | None = None,
    fresh: bool = False,
    threads: int | None = None,
    budget: Budget | float = TREE_SECONDS,
) -> Tree:
    """The tree of a strategy. Only `optimal` can adapt to `max_guesses`; others meet it or fail."""
    name = read_strategy(name, board, consistent)
    first = None if first is None else read_code(board, first, secret=consistent)
    check_limit(max_guesses)
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise NotAllowedError(say("Use 1 to {most} threads.", most=MOST_THREADS))
    if name == "optimal" and not fresh:
        stored = stored_tree(board, consistent, max_guesses)
        if stored and first in (None, stored.first):
            return stored
    budget = budget if isinstance(budget, Budget) else Budget(budget)
    codes = codes_of(board)
    if name in human.METHODS:
        outline = _follow_method(name, codes, first, budget)
    elif name == "optimal":
        outline = _solve(codes, first, consistent, max_guesses, threads, budget)
    else:
        outline = _look_ahead(name, codes, first, consistent, threads, budget)
    tree = Tree(name, codes, outline)
    if max_guesses and tree.worst > max_guesses:
        raise TooFewGuessesError(
            say(
                "The worst case of “{name}” is {worst}, above the limit of {limit}.",
                name=name,
                worst=tree.worst,
                limit=max_guesses,
            )
        )
    return tree


def compare(
    names: Sequence[str], solve: Callable[[str], Tree]
) -> tuple[list[Tree], dict[str, Message]]:
    """The trees that can be had, and why each other cannot. With none, the failure is raised."""
    trees: dict[str, Tree] = {}
    failures: dict[str, LastmatchError] = {}
    # The optimum goes last, since it can use up any budget.
    for name in sorted(names, key=lambda name: name == "optimal"):
        try:
            trees[name] = solve(name)
        except (OutOfBudgetError, TooFewGuessesError) as error:
            failures[name] = error
    if not trees:
        raise failures[names[0]]
    causes = {name: error.message for name, error in failures.items()}
    return [trees[name] for name in names if name in trees], causes


def _follow_method(method: str, codes: Codes, first: str | None, budget: Budget) -> Outline:
    def choose(secrets: CodeSet, rows: tuple[Row, ...]) -> str:
        budget.check()
        return first if first and not rows else human.plan(method, codes, secrets, rows).guess

    return write_out(codes, choose)


def _look_ahead(
    name: str,
    codes: Codes,
    first: str | None,
    consistent: bool,
    threads: int | None,
    budget: Budget,
) -> Outline:
    from lastmatch.mastermind.solving.searches import Greedy

    search = Greedy(codes, HEURISTICS.get(name), codes.board.size, consistent, threads, budget)
    return search.write_out(first)


def _solve(
    codes: Codes,
    first: str | None,
    consistent: bool,
    max_guesses: int | None,
    threads: int | None,
    budget: Budget,
) -> Outline:
    from lastmatch.mastermind.solving.searches import Optimal

    search = Optimal(codes, codes.board.size, consistent, max_guesses, threads, budget)
    if outline := search.write_out(first):
        return outline
    raise no_strategy_within(max_guesses or 0)
