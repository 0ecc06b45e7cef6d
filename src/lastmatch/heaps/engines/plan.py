"""The arguments of one call of the tile kernel, laid out in memory."""

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.nets import Probes, Sorting
from lastmatch.heaps.engines.sizes import AHEAD, BAND, PITCH, SIDE, SUSPECTS, TILE
from lastmatch.heaps.engines.tile_records import Desk, Job, Net, Shared


class Plan:
    """Records hold bare addresses, so this keeps their arrays alive. `width` is that of a code."""

    job: Job
    common: Net
    rare: Net

    def __init__(self, width: int) -> None:
        self.shared = np.zeros(len(Shared), np.int64)
        self._width = width
        self._arrays: list[Array] = []
        self._desks: list[Desk] = []

    def address(self, array: Array, kind: type[np.integer] | None = None) -> int:
        """Where the kernel finds these numbers."""
        self._arrays.append(np.ascontiguousarray(array, kind))
        return self._arrays[-1].ctypes.data

    def net(self, probes: Probes, bands: int, sorting: Sorting | None = None) -> Net:
        """A net of these probes."""
        offsets = np.zeros(len(probes) + AHEAD, np.int64)
        offsets[: len(probes)] = probes.backs * -self._width
        repeated = probes.xors * (0x01010101 if self._width == 1 else 0x00010001)
        listed = self.address(offsets), self.address(repeated, np.uint32), len(probes)
        if sorting is None:
            return Net(*listed, bands, sorts=False, slots=0, starts=0)
        return Net(
            *listed,
            min(bands, len(sorting.starts) - 1),
            sorts=True,
            slots=self.address(sorting.slots * TILE * self._width, np.int64),
            starts=self.address(sorting.starts, np.int64),
        )

    def begin(self, job: Job) -> None:
        """Take the job, and give each thread its scratch space, in whole lines of the cache."""
        self.job, self.shared[Shared.DONE] = job, job.start
        seen = job.top // BAND + 2
        rows = SIDE * PITCH, seen, seen, SUSPECTS, SUSPECTS, 4, 4  # of two bytes for each lane
        ends = np.cumsum([0, *rows]) * 2 * TILE
        for thread in range(job.threads):
            first = self.address(np.empty(ends[-1] + TILE, np.uint8))
            self._desks.append(Desk(thread, *(first + -first % TILE + ends[:-1]).tolist()))

    def arguments(self, thread: int) -> tuple[Job, Net, Net, Desk]:
        """What one thread is called with."""
        return self.job, self.common, self.rare, self._desks[thread]
