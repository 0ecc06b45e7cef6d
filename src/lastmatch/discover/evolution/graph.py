"""The positions that play can reach, and the laws that a formula's labels must obey on them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Word
from lastmatch.discover.logic.game_rules import State, written

MOST_POSITIONS = 50_000
MOST_MOVES = 2_000_000

Options = Callable[[State], Iterable[State]]
Graph = dict[State, list[State]]


class TooLargeError(NotAllowedError):
    """More positions or moves than a formula can be scored on."""


class LabelFault(Word):
    """The ways in which a label can be wrong."""

    LOSS_TO_LOSS = "a zero with a move to a zero"
    NO_WINNING_MOVE = "a non-zero with no move to a zero"
    END = "a wrong label at the end"


@dataclass(frozen=True)
class Violation:
    """A position whose label breaks a law, and the option that shows it, if there is one."""

    position: State
    law: LabelFault
    option: State | None = None


def explore(options: Options, starts: Iterable[State], budget: Budget) -> Graph:
    """Every position that can be reached from the starts, with its options."""
    graph: Graph = {}
    stack, moves = list(starts), 0
    while stack:
        state = stack.pop()
        if state in graph:
            continue
        found: dict[State, None] = {}
        for option in options(state):
            budget.check()
            if len(option) != len(state):
                raise NotAllowedError(
                    say(
                        "A formula needs a fixed number of heaps, but a move leads to {position}.",
                        position=written(option),
                    )
                )
            found[option], moves = None, moves + 1
            if moves > MOST_MOVES or len(graph) + len(found) > MOST_POSITIONS:
                raise TooLargeError(
                    say(
                        "Start lower: a formula is scored on at most {positions} positions and "
                        "{moves} moves.",
                        positions=MOST_POSITIONS,
                        moves=MOST_MOVES,
                    )
                )
        graph[state] = list(found)
        stack += found
    return dict(sorted(graph.items()))


def refuse_cycles(graph: Graph) -> None:
    """The laws pick out the losing positions only where play ends."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        raise NotAllowedError(
            say(
                "This game can go on for ever: play can come back to {position}.",
                position=written(cycle.args[1][0]),
            )
        ) from None


def in_order(state: State) -> State:
    """The heaps from smallest to largest."""
    return tuple(sorted(state))


def up_to_order(graph: Graph) -> Graph | None:
    """The graph with its heaps sorted, if their order never matters."""
    merged: dict[State, set[State]] = {}
    for state, options in graph.items():
        found = set(map(in_order, options))
        if merged.setdefault(in_order(state), found) != found:
            return None
    if len(merged) == len(graph):
        return None
    return {state: sorted(options) for state, options in sorted(merged.items())}


def violations(graph: Graph, loses: Callable[[State], bool], misere: bool) -> Iterator[Violation]:
    """Oltean's fitness is how many of these there are, over distinct positions."""
    lost = set(filter(loses, graph))
    for state, options in graph.items():
        reply = next((option for option in options if option in lost), None)
        if not options:
            if (state in lost) == misere:
                yield Violation(state, LabelFault.END)
        elif state in lost and reply is not None:
            yield Violation(state, LabelFault.LOSS_TO_LOSS, reply)
        elif state not in lost and reply is None:
            yield Violation(state, LabelFault.NO_WINNING_MOVE)
