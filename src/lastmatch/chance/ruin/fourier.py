"""The six chances in floating point, in time N log N for N chips.

Reflecting the triangle of states in two of its sides fills a strip, with six images of the start
in each period of 3N, signed in turn. In a strip, each wave along the edge dies away by a known law.
"""

import numpy as np
from numpy.typing import NDArray

from lastmatch.chance.ruin.stacks import ORDERS, PLAYERS, Stacks


def orders(stacks: Stacks) -> dict[str, float]:
    """The chance of each order. One stack may be empty."""
    total = sum(stacks)
    if 0 in stacks:
        return {name: stacks[k] / total * (not stacks[i]) for name, (i, _, k) in ORDERS.items()}
    share = np.arange(1, total) / total
    chances = {}
    for out in PLAYERS:
        one, other = (player for player in PLAYERS if player != out)
        exits = _exits(stacks[out], stacks[one], stacks[other])
        chances[out, other, one] = float((exits * share).sum())
        chances[out, one, other] = float((exits * share[::-1]).sum())
    return {name: min(1.0, max(0.0, chances[order])) for name, order in ORDERS.items()}


def _exits(a: int, b: int, c: int) -> NDArray[np.float64]:
    """The chance that the first player goes out first while the second has 1, 2, ... chips."""
    total = a + b + c
    period = 3 * total
    waves = np.arange(1, period // 2 + 1)
    half = np.pi * waves / period
    lift = (np.sin(half) ** 2 + 2 * np.sin(half / 2) ** 2) / np.abs(2 * np.cos(half))
    decay = 2 * np.arcsinh(np.sqrt(lift))
    images = [
        (a, b),
        (a + c, b + c),
        (c, total + a),
        (b + c, total + a + b),
        (b, 2 * total + c),
        (a + b, period - b),
    ]
    spectrum = np.zeros(len(waves) + 1, complex)
    for index, (height, along) in enumerate(images):
        # Waves that have died away by this height need no work.
        alive = int(np.searchsorted(decay, 45 / height))
        rate = decay[:alive]
        size = np.exp(-rate * height) * np.expm1(-2 * rate * (total - height))
        size /= np.expm1(-2 * rate * total)
        turn = waves[:alive] * (2 * along + height) % (2 * period)
        spectrum[0] += (-1) ** index * (1 - height / total)
        spectrum[1 : alive + 1] += (-1) ** index * size * np.exp(-1j * np.pi * turn / period)
    return np.fft.irfft(spectrum, period)[1:total]
