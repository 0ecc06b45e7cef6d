"""How the options of far probes are gathered: all of them in every band, or sorted first.

Looking an option up costs the same for each band of codes. But once a pile of options is roughly
sorted, each slot nearly always holds a code of the same two or three bands, however many there
are. Which those are is learnt from a sample. What strays from them is overlooked.
"""

from dataclasses import dataclass

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.sizes import BAND, EXCHANGES, PILE, PITCH, SIDE, SUSPECTS

SAMPLES = 128  # piles, to learn a sorting from
SAMPLE_HEAPS = 384  # to learn from which probes are idle
PROBES_A_PILE_SINGLY = 32  # marking so many options one by one costs as much as a pile


@dataclass(frozen=True)
class Probes:
    """How far back each probe reads, and the index that it XORs with."""

    backs: Array
    xors: Array

    def __len__(self) -> int:
        return len(self.backs)

    def without(self, backs: Array) -> "Probes":
        """The probes that read elsewhere. The backs are in order."""
        kept = backs.take(backs.searchsorted(self.backs), mode="clip") != self.backs
        return Probes(self.backs[kept], self.xors[kept])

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


def idle_backs(probes: Probes, codes: Array) -> Array:
    """Where the probes read that seldom give a needed option first, going by the last heaps.

    A net is quicker without them. Codes have one byte, and reach a sample's length past the probes.
    """
    runs = np.lib.stride_tricks.sliding_window_view(codes, SAMPLE_HEAPS)
    options = runs[len(runs) - 1 - probes.backs] ^ probes.xors.astype(np.uint8)[:, None]
    cells = options + np.arange(SAMPLE_HEAPS) * 256
    needed = (np.arange(256) < runs[-1][:, None]).ravel()
    counts = np.bincount(cells.ravel(), minlength=len(needed))
    worth = needed * np.float32(0.4) ** np.arange(32, dtype=np.float32)[np.minimum(counts, 31)]
    order = np.argsort(-worth.take(cells).sum(1))
    needed &= counts > 0  # the others come from near moves
    costs: list[float] = []
    for first in range(0, len(order), PILE):
        needed[cells[order[first : first + PILE]]] = False
        too_many = needed.reshape(-1, 256).sum(1) >= SUSPECTS - 1
        costs.append(len(costs) + too_many.mean() * len(probes) / PROBES_A_PILE_SINGLY)
    return np.sort(probes.backs[order[(int(np.argmin(costs)) + 1) * PILE :]])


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
