"""How the options of far probes are gathered: all of them in every band, or sorted first.

Looking an option up costs the same for each band of codes. But once a pile of options is roughly
sorted, each slot nearly always holds a code of the same two or three bands, however many there
are. Which those are is learnt from a sample. What strays from them is overlooked.
"""

from dataclasses import dataclass

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.sizes import BAND, EXCHANGES, PILE, PITCH, SIDE

SAMPLES = 128  # piles


@dataclass(frozen=True)
class Probes:
    """How far back each probe reads, and the index that it XORs with."""

    backs: Array
    xors: Array

    def __len__(self) -> int:
        return len(self.backs)

    def in_piles(self) -> "Probes":
        """Whole piles, each drawn evenly from all of the probes, so that they sort alike."""
        piles = -(-(len(self) - len(self) // 32) // PILE)
        places = np.arange(piles * PILE).reshape(SIDE, SIDE, piles).T.ravel()
        chosen = places * len(self) // len(places)
        return Probes(self.backs[chosen], self.xors[chosen])


@dataclass(frozen=True)
class Sorting:
    """The slots of a sorted pile that are looked up in each band, and where each band's start."""

    slots: Array
    starts: Array


def learn_sorting(piles: Probes, codes: Array, bands: int, share: float) -> Sorting:
    """Sort the options of the heaps at the end of `codes`, and see what lands in each slot.

    The fewest look-ups are chosen that catch this share of them.
    """
    backs, xors = (each.reshape(-1, SIDE, SIDE) for each in (piles.backs, piles.xors))
    samples = np.arange(SAMPLES)
    chosen = samples * len(backs) // SAMPLES
    heaps = len(codes) - samples[:, None, None]
    options = codes[np.maximum(heaps - backs[chosen], 0)] ^ xors[chosen].astype(codes.dtype)
    options = options.T.copy()
    for _ in range(2):
        for low, high in EXCHANGES:
            pair = options[low], options[high]
            options[low], options[high] = np.minimum(*pair), np.maximum(*pair)
        options = options.transpose(1, 0, 2).copy()
    found = np.minimum(options.astype(np.intp) // BAND, bands) * SIDE * PITCH
    slots = np.arange(SIDE)[:, None] + np.arange(SIDE) * PITCH
    counts = np.bincount((found + slots[..., None]).ravel(), minlength=bands * SIDE * PITCH)
    counts = counts[: bands * SIDE * PITCH]
    best = np.argsort(-counts.astype(np.int16), kind="stable")
    wanted = np.sort(best[: counts[best].cumsum().searchsorted(share * counts.sum()) + 1])
    return Sorting(
        wanted % (SIDE * PITCH), wanted.searchsorted(np.arange(bands + 1) * SIDE * PITCH)
    )
