"""Running automata on numbers. `--python` copies these functions, so they need nothing else.

An automaton is a list with a dict for each state, from a column of digits to the next state.
It starts in state 0 and reads the highest digits first.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

Steps = Sequence[dict[tuple[int, ...], int]]


def spell(numbers: Sequence[int], a: int, b: int, extra: int) -> list[tuple[int, ...]]:
    """Columns of digits, with `extra` zeros in front, for the place values 1, a, a*a + b, ..."""
    places = [1, a]
    while places[-1] <= max(numbers):
        places.append(a * places[-1] + b * places[-2])
    columns = [(0,) * len(numbers)] * extra
    for place in reversed(places):
        columns.append(tuple(number // place for number in numbers))
        numbers = [number % place for number in numbers]
    return columns


def accepts(steps: Steps, final: Container[int], a: int, b: int, numbers: Sequence[int]) -> bool:
    """Whether the automaton accepts the numbers."""
    state = 0
    for column in spell(numbers, a, b, 0):
        if column not in steps[state]:
            return False
        state = steps[state][column]
    return state in final


def completions(
    steps: Steps, final: Container[int], a: int, b: int, numbers: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    """The further numbers that the automaton accepts after the given ones."""
    given = len(numbers)
    columns = spell(numbers, a, b, len(steps))  # the others may be longer, by this much at most
    choices: list[dict[tuple[int, ...], list[tuple[tuple[int, ...], int]]]] = [{} for _ in steps]
    for state, row in enumerate(steps):
        for column, target in row.items():
            choices[state].setdefault(column[:given], []).append((column[given:], target))
    alive = [{0}]
    for column in columns:
        alive.append({to for state in alive[-1] for _, to in choices[state].get(column, ())})
    alive[-1] = {state for state in alive[-1] if state in final}
    for i in reversed(range(len(columns))):
        alive[i] = {
            state
            for state in alive[i]
            if any(to in alive[i + 1] for _, to in choices[state].get(columns[i], ()))
        }
    # A number so far is p * (next place value) + q * (this one), and at the end p * a + q.
    stack: list[tuple[int, int, list[tuple[int, int]]]] = [(0, 0, [])] * len(alive[0])
    while stack:
        i, state, sums = stack.pop()
        if i == len(columns):
            yield tuple(p * a + q for p, q in sums)
            continue
        for digits, to in choices[state].get(columns[i], ()):
            if to in alive[i + 1]:
                pairs = zip(sums or [(0, 0)] * len(digits), digits, strict=True)
                stack.append((i + 1, to, [(a * p + q, b * p + d) for (p, q), d in pairs]))
