"""Planning each call of the tile kernel, from what the values so far show."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.nets import SAMPLE_HEAPS, Probes, Sorting, idle_backs, learn_sorting
from lastmatch.heaps.engines.plan import Plan
from lastmatch.heaps.engines.sizes import BAND, PILE, TILE, WIDE_FLAG
from lastmatch.heaps.engines.sparse_space import WITNESSES_BELOW, SparseSpace, sparse_space
from lastmatch.heaps.engines.tile_records import Job, Net, Shared
from lastmatch.heaps.rules.heap_rule import TakeAndBreak

# None of these can change a value, only the time that it takes.
SHORTEST_JOB, LONGEST_JOB = 1 << 10, 1 << 19  # heaps
RECENT = 1 << 12  # heaps whose values stand for the next ones
WITNESSES_AN_INDEX = 12  # times the mean index, and twice that with no mask
FEWEST_BANDS_SORTED = 6
MOST_BANDS_UNSORTED = 24  # with more it is quicker to mark each option by itself
COMMON_SHARE, RARE_SHARE = 0.97, 0.85  # of the options, that a net which sorts should catch
PROBES_A_THREAD = 256
# These count heaps times probes.
LEAST_SHARED_WORK = 1 << 22
WASTE_A_SORTING = 1 << 22
LEAST_THINNED_WORK = 1 << 26


class _Codes(NamedTuple):
    array: Array
    origin: int
    flag: int
    top: int


class Planner:
    """Keeps the sparse `space`, its rare heaps and the `largest` value up to date."""

    def __init__(self, rule: TakeAndBreak) -> None:
        self._rule = rule
        self._splits = np.array(rule.splits, np.int64)
        self.space, self.largest = SparseSpace(), 0
        self._rare = self._witnesses = self._witness_takes = self._idle = np.zeros(0, np.int64)
        self._runs, self._run_codes = np.zeros((0, 2), np.int64), np.zeros(0, np.uint8)
        self._known = self._rare_known = self._chosen_at = self._listed_to = self._thinned_at = 0
        self._sortings: dict[float, Sorting] = {}
        self._sorting_pays = True
        self._waste = 0

    @property
    def last_rare(self) -> int:
        """The last rare heap under the mask, or 0."""
        return int(self._rare[-1]) if len(self._rare) else 0

    def catch_up(self, known: Array) -> None:
        """Take in the values that are new, and think again each time that their number doubles."""
        count, splits = len(known), self._rule.splits
        self.largest = int(known[self._known :].max(initial=self.largest))
        if self.space.mask and self._rare_known < count:
            new = self.space.rare_heaps(known[self._rare_known :], self._rare_known)
            self._rare = np.concatenate([self._rare, new])
        self._known = self._rare_known = count
        if count < 2 * self._chosen_at:
            return
        settled = self.space.mask and self.last_rare < self._chosen_at
        if splits and not (settled and self._chosen_at >= 2 * WITNESSES_BELOW):
            self.space = sparse_space(known, splits)
            self._rare = self.space.rare_heaps(known[1 : count if self.space.mask else 0], 1)
            self._witnesses, self._witness_takes = self.space.witnesses(known, splits)
            self._runs, self._run_codes = self.space.runs(known, splits)
        self._chosen_at, self._sortings, self._sorting_pays = count, {}, True

    def review(self, plan: Plan) -> None:
        """Learn from how a job went."""
        job, done, missed = plan.job, plan.shared[Shared.DONE], plan.shared[Shared.MISSED]
        if not plan.shared[Shared.ADDED]:
            self._rare_known = int(done)
        self._waste += missed * job.far_count
        if self._waste > WASTE_A_SORTING:
            self._sortings, self._waste = {}, 0
        if plan.common.sorts and 3 * missed > done - job.start + SHORTEST_JOB:
            self._sorting_pays = False

    def plan(self, values: Array, start: int, stop: int, threads: int) -> Plan:
        """A job for some or all of these heaps."""
        rule, space = self._rule, self.space
        stop = self._end_of_job(start, stop)
        takes = self._takes[: self._takes.searchsorted(stop)]
        probes = len(self._rare) * len(rule.splits) if rule.splits else len(takes)
        shared = probes * (stop - start) >= LEAST_SHARED_WORK
        threads = max(1, min(threads, probes // PROBES_A_THREAD)) if shared else 1
        far, singles = self._probes(values, takes, start, threads * TILE)
        recent = values[max(1, start - RECENT) : start]
        recent = space.index(recent[recent <= self.largest])  # which a hidden hotspot is not
        witnesses = self._best_witnesses(values, recent, threads * TILE)
        reach = max(each.max(initial=0) for each in (far.backs, witnesses.backs, self._runs.sum(1)))
        codes = self._codes(values, max(1, start - int(reach) - SAMPLE_HEAPS), start, stop)

        plan = Plan(codes.array.itemsize)
        bands = min(_nearly_largest(recent), codes.top - 1) // BAND + 1
        sorts = self._sorting_pays and _is_worth_sorting(far, bands)
        if sorts:
            busy = self._thinned(far, codes, start)
            plan.common = self._sorting_net(plan, busy, codes, start, COMMON_SHARE)
        else:
            plan.common = plan.net(far, bands if bands <= MOST_BANDS_UNSORTED else 0)
        if _is_worth_sorting(witnesses, bands):
            plan.rare = self._sorting_net(plan, witnesses, codes, start, RARE_SHARE)
        else:
            plan.rare = plan.net(witnesses, bands)
        every = plan.net(far, 0) if sorts else plan.common
        room = (TILE + len(self._rare) // 32) * len(rule.splits)
        wholes = self._wholes[slice(*self._wholes.searchsorted([start, stop]))]
        job = Job(
            start=start,
            stop=stop,
            threads=threads,
            shared=plan.address(plan.shared),
            values=plan.address(values),
            wide_values=values.itemsize - 1,
            largest=(1 << 8 * values.itemsize) - 1,
            codes=plan.address(codes.array),
            origin=codes.origin,
            wide=codes.array.itemsize - 1,
            flag=codes.flag,
            top=codes.top,
            decoding=plan.address(space.decoding(codes.top + 1), np.int32),
            odd_heaps=space.odd_heaps,
            has_common=bool(space.mask or not rule.splits),
            wholes=plan.address(np.append(wholes, stop), np.int64),
            splits=plan.address(np.append(self._splits, 0)),
            split_count=len(rule.splits),
            unequal=rule.unequal,
            runs=plan.address(self._runs, np.int64),
            run_codes=plan.address(self._run_codes.astype(codes.array.dtype)),
            run_count=len(self._runs),
            singles=plan.address(np.concatenate([singles, np.zeros((room, 2), np.int64)])),
            single_count=len(singles),
            take_count=len(takes) if rule.splits else 0,
            room=room,
            far_offsets=every.offsets,
            far_xors=every.xors,
            far_count=every.probes,
            exact_below=0 if sorts else plan.common.bands * BAND,
        )
        plan.begin(job)
        return plan

    def _end_of_job(self, start: int, stop: int) -> int:
        """A take that comes into play during a job is slow, so a job has few of them."""
        stop = min(stop, start + LONGEST_JOB, 2 * self._chosen_at)
        if stop > self._listed_to:
            self._listed_to = limit = max(stop, 2 * start)
            self._takes, self._wholes = self._rule.takes(limit), self._rule.wholes(limit)
        behind = int(self._takes.searchsorted(start))
        too_many = self._takes[behind + behind // 32 + 16 :][:1].tolist()
        return min(stop, max(start + SHORTEST_JOB, *too_many)) if too_many else stop

    def _probes(self, values: Array, takes: Array, start: int, near: int) -> tuple[Probes, Array]:
        """The far probes and the single ones. The kernel itself tries every part up to `near`."""
        if self._rule.splits:
            parts = self._rare[self._rare > near]
            backs = np.concatenate([takes, np.add.outer(parts, self._splits).ravel()])
            xors = np.concatenate([0 * takes, values[parts].repeat(len(self._splits))])
            is_far = backs < start
            is_far[: len(takes)] = False
        else:
            backs, xors, is_far = takes, 0 * takes, (takes >= near) & (takes < start)
        far = Probes(backs[is_far], self.space.index(xors[is_far]))
        return far, np.stack([backs[~is_far], xors[~is_far]], 1)

    def _best_witnesses(self, values: Array, recent: Array, near: int) -> Probes:
        wanted = int(WITNESSES_AN_INDEX * recent.mean()) if len(self._witnesses) else 0
        wanted *= 1 if self.space.mask else 2
        wanted = round(wanted / PILE) * PILE or wanted
        chosen = np.flatnonzero(self._witnesses[: wanted + 2 * near] > near)[:wanted]
        parts = self._witnesses[chosen]
        indexes = self.space.index(values[parts].astype(np.int64))
        return Probes(parts + self._witness_takes[chosen], indexes)

    def _codes(self, values: Array, origin: int, start: int, stop: int) -> _Codes:
        """The codes from `origin` on, in the narrowest type."""
        space = self.space
        needed = space.indexes_to(self.largest)
        roomy = needed + needed // 4 + BAND
        if not space.mask:
            narrow = 256 - bool(self._rule.hotspots)
            return _Codes(values, 0, 0, min(roomy, narrow if values.itemsize == 1 else WIDE_FLAG))
        if needed <= 128:
            kind, flag, top = "u1", 128, 128
        elif needed <= 256 and self.last_rare < origin:
            kind, flag, top = "u1", 0, 256
        else:
            kind, flag, top = "u2", WIDE_FLAG, WIDE_FLAG
        codes = np.empty(stop - origin, kind)
        space.write_codes(values[origin:start], origin, flag, codes)
        return _Codes(codes, origin, flag, min(roomy, top))

    def _thinned(self, far: Probes, codes: _Codes, start: int) -> Probes:
        """The far probes that earn their place in a net which may overlook options anyway."""
        due = start >= 6 * self._thinned_at and start * len(far) >= LEAST_THINNED_WORK
        # Bytes from an origin past 1 are a sparse game's, and have room for the sample.
        if due and codes.array.itemsize == 1 and codes.origin > 1:
            self._idle = idle_backs(far, codes.array[: start - codes.origin])
            self._thinned_at, self._sortings = start, {}
        busy = far.without(self._idle) if len(self._idle) else far
        return busy if len(busy) else far

    def _sorting_net(
        self, plan: Plan, probes: Probes, codes: _Codes, start: int, share: float
    ) -> Net:
        piles, bands = probes.in_piles(), -(-codes.top // BAND)
        if share not in self._sortings:
            known = codes.array[: start - codes.origin]
            self._sortings[share] = learn_sorting(piles, known, bands, share)
        return plan.net(piles, bands, self._sortings[share])


def _nearly_largest(indexes: Array) -> int:
    rank = -1 - len(indexes) // 256
    return int(np.partition(indexes, rank)[rank]) if len(indexes) else 0


def _is_worth_sorting(probes: Probes, bands: int) -> bool:
    """Nearly all values are in so many `bands`."""
    return 2 * len(probes) > PILE and bands >= FEWEST_BANDS_SORTED
