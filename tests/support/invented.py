"""Random games, each stated twice: as rules to be read, and as plain Python to be searched."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
NAMES = "abc"


@dataclass(frozen=True)
class Invented:
    text: str
    heaps: int
    legal: object
    options: object

    def states(self, side):
        return list(filter(self.legal, product(range(side), repeat=self.heaps)))


def outcomes(options, misere):
    """Whether a state loses, straight from the definition. Ask about small states first."""

    @cache
    def loses(state):
        found = list(options(state))
        return not any(map(loses, found)) if found else not misere

    return loses


def load_module(source):
    """A module that `--python` wrote, as a dict of its names."""
    names = {}
    exec(compile(source, "strategy.py", "exec"), names)
    return names


def _condition(rng, heaps, on_amount):
    """A condition as text, and as a function of the state and the amount."""
    i, j, c, m = rng.randrange(heaps), rng.randrange(heaps), rng.randint(1, 5), rng.randint(2, 4)
    x, y, few = NAMES[i], NAMES[j], sorted(rng.sample(range(1, 8), 3))
    on_state = [
        (f"{x} mod {m} != 1", lambda s, k: s[i] % m != 1),
        (f"{x} >= {y}", lambda s, k: s[i] >= s[j]),
        (f"({x} > {3 * c} or {y} is even)", lambda s, k: s[i] > 3 * c or s[j] % 2 == 0),
        (f"not abs({x} - {y}) = {c}", lambda s, k: abs(s[i] - s[j]) != c),
    ]
    on_k = [
        (f"k <= {c}", lambda s, k: k <= c),
        (f"k in {{{few[0]}, {few[1]}, {few[2]}}}", lambda s, k: k in few),
        (f"k mod {m} = 1", lambda s, k: k % m == 1),
        (f"k in {c}..{c + m}", lambda s, k: c <= k <= c + m),
        (f"k <= max({c}, {x} mod {m})", lambda s, k: k <= max(c, s[i] % m)),
        (f"2k <= {x}", lambda s, k: 2 * k <= s[i]),
        ("k >= 1", lambda s, k: True),
        ("k >= 1", lambda s, k: True),
    ]
    return rng.choice(on_k if on_amount else on_state)


def _move(rng, heaps):
    """A move that lowers one heap, and may lower another or raise an earlier one."""
    main, other = rng.randrange(heaps), rng.randrange(heaps)
    step = {main: -1}
    if other != main and rng.random() < 0.5:
        step[other] = rng.choice([-1, -1, -2, 1] if other < main and other == 0 else [-1, -2])
    conditions = [_condition(rng, heaps, True)]
    if rng.random() < 0.3:
        conditions.append(_condition(rng, heaps, False))
    changes = ", ".join(f"{NAMES[i]} {'+-'[n < 0]}= {abs(n)}*k" for i, n in step.items())

    def options(state):
        for k in range(1, state[main] + 1):
            option = tuple(size + step.get(i, 0) * k for i, size in enumerate(state))
            if min(option) >= 0 and all(test(state, k) for _, test in conditions):
                yield option

    return f"move {changes} if {' and '.join(text for text, _ in conditions)}", options


def random_game(rng):
    heaps = rng.choice([1, 2, 2, 2, 3])
    moves = [_move(rng, heaps) for _ in range(rng.randint(heaps, heaps + 1))]
    lines = [f"heaps {', '.join(NAMES[:heaps])}", *(text for text, _ in moves)]
    cap = rng.randint(1, 3) if heaps > 1 and rng.random() < 0.2 * heaps else None
    end = rng.randint(1, 6) if rng.random() < 0.25 else None
    lines += [f"legal {NAMES[heaps - 1]} <= {cap}"] * bool(cap)
    lines += [f"over if a = {end}"] * bool(end)

    def options(state):
        return [] if state[0] == end else [o for _, move in moves for o in move(state)]

    game = Invented("\n".join(lines), heaps, lambda s: not cap or s[-1] <= cap, options)
    in_play = [state for state in game.states(12) if state[0] != end]
    all_used = all(any(any(move(state)) for state in in_play) for _, move in moves)
    return game if all_used else random_game(rng)  # a move that is never made is refused


def assert_plays_perfectly(found, states, options, misere):
    """The rule, the strategy and the written module all agree with brute force."""
    loses, module = outcomes(options, misere), load_module(found.python())
    for index, state in enumerate(states):
        assert found.loses(*state) == module["loses"](*state) == loses(state), state
        moves = [module["move"](*state), *([found.move(*state)] if index % 7 == 0 else [])]
        wins = set(filter(loses, options(state)))
        assert all(move in wins if wins else move is None for move in moves), state
