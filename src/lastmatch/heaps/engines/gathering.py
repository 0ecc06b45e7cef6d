"""The innermost loops, each of which works on the options of all the heaps of a tile at once.

Numba's own vectoriser cannot keep running totals in registers across an outer loop, so they are
spelled out in LLVM code, for codes of one byte and of two. No index is checked.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lastmatch.heaps.engines.sizes import AHEAD, BAND, EXCHANGES, PITCH, SIDE, SUSPECTS, TILE
from lastmatch.native.vectors import (
    I8,
    I16,
    I32,
    I64,
    constant,
    filled,
    keep_rolled,
    or_into,
    pick,
    prefetch,
    read,
    spread,
    write,
)

AVX2_BYTES = 32
LINE_BYTES = 64  # in the cache


class _Writer:
    """Writes vector code for codes of one width. Pointers are to bytes."""

    def __init__(self, context: Any, builder: Any, width: int) -> None:
        features = context.codegen().magic_tuple()[2]
        self.builder, self.width, self.element = builder, width, ir.IntType(8 * width)
        self.has_avx2 = "+avx2" in features
        self.register = 64 if "+avx512bw" in features else AVX2_BYTES if self.has_avx2 else 16

    @contextmanager
    def loop(self, count: Any) -> Iterator[Any]:
        """A loop that stays rolled: two turns at once would not fit in the registers."""
        count = I64(count) if isinstance(count, int) else count
        with cgutils.for_range(self.builder, count) as turn:
            yield turn.index
            last = self.builder.block
        keep_rolled(self.builder, last.terminator)

    def at(self, pointer: Any, *steps: Any, times: int = 1) -> Any:
        for step in steps:
            step = I64(step) if isinstance(step, int) else step
            pointer = self.builder.gep(pointer, [self.builder.mul(step, I64(times))])
        return pointer

    def codes(self, pointer: Any, size: int) -> Any:
        first = self.builder.bitcast(pointer, self.element.as_pointer())
        return read(self.builder, first, size // self.width)

    def follow(self, source: Any, offsets: Any, *probe: Any) -> Any:
        return self.at(source, self.builder.load(self.at(offsets, *probe)))

    def xored(self, codes: Any, xors: Any, *probe: Any) -> Any:
        words = ir.VectorType(I32, codes.type.count * self.width // 4)
        xor = spread(self.builder, self.builder.load(self.at(xors, *probe)), words)
        return self.builder.xor(codes, self.builder.bitcast(xor, codes.type))

    def extreme(self, relation: str, first: Any, second: Any) -> Any:
        holds = self.builder.icmp_unsigned(relation, first, second)
        return self.builder.select(holds, first, second)

    def write_sorted(self, rows: list[Any], pointer: Any, step: int) -> None:
        for low, high in EXCHANGES:
            pair = rows[low], rows[high]
            rows[low], rows[high] = self.extreme("<", *pair), self.extreme(">", *pair)
        for index, row in enumerate(rows):
            write(self.builder, self.at(pointer, index * step), row)


def _for_both_widths(emit: Callable[..., None], kinds: Sequence[Any]) -> Any:
    """An intrinsic whose first argument says whether the codes have two bytes."""
    kinds = [types.int64 if isinstance(kind, types.Integer) else kind for kind in kinds]

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        wide, *others = (
            None if kind == types.none else value
            for kind, value in zip(kinds, arguments, strict=True)
        )
        with builder.if_else(builder.trunc(wide, cgutils.bool_t)) as branches:
            for branch, width in zip(branches, (2, 1), strict=True):
                with branch:
                    emit(_Writer(context, builder, width), *others)

    return types.void(*kinds), generate


@intrinsic  # type: ignore[untyped-decorator]
def sort_pile(typing: Any, wide: Any, pile: Any, source: Any, offsets: Any, xors: Any) -> Any:
    """Put the options of a pile of probes roughly in order, in each lane by itself.

    It reads AHEAD more offsets, to ask the cache for what those probes will need.
    """
    return _for_both_widths(_sort_pile, (wide, pile, source, offsets, xors))


def _sort_pile(w: _Writer, pile: Any, source: Any, offsets: Any, xors: Any) -> None:
    slot, strips = TILE * w.width, TILE * w.width // w.register
    with w.loop(SIDE) as row, w.loop(strips) as strip:
        first, rows = w.builder.mul(row, I64(SIDE)), []
        here = w.at(source, strip, times=w.register)
        line = w.builder.mul(strip, I64(LINE_BYTES))
        later = w.at(source, w.extreme("<", line, I64(slot - 1)))
        for column in range(SIDE):
            prefetch(w.builder, w.follow(later, offsets, first, column + AHEAD))
            codes = w.codes(w.follow(here, offsets, first, column), w.register)
            rows.append(w.xored(codes, xors, first, column))
        target = w.at(w.at(pile, row, times=PITCH * slot), strip, times=w.register)
        w.write_sorted(rows, target, slot)
    with w.loop(SIDE * strips) as strip:
        column = w.at(pile, strip, times=w.register)
        rows = [w.codes(w.at(column, row * PITCH * slot), w.register) for row in range(SIDE)]
        w.write_sorted(rows, column, PITCH * slot)


@intrinsic  # type: ignore[untyped-decorator]
def look_up(
    typing: Any, wide: Any, seen: Any, band: Any, source: Any, offsets: Any, xors: Any, count: Any
) -> Any:
    """Set bit b of seen[band, lane] where an option is BAND * band + b. `xors` may be None."""
    return _for_both_widths(_look_up, (wide, seen, band, source, offsets, xors, count))


def _look_up(
    w: _Writer, seen: Any, band: Any, source: Any, offsets: Any, xors: Any, count: Any
) -> None:
    b, halves = w.builder, range(0, TILE, AVX2_BYTES)
    part = ir.VectorType(I8, AVX2_BYTES) if w.has_avx2 else ir.VectorType(I16, AVX2_BYTES // 2)
    totals = {
        (lane, which): cgutils.alloca_once_value(b, part(None))
        for lane in halves
        for which in (0, 1)
    }
    lowest = spread(b, b.mul(band, I64(BAND)), ir.VectorType(w.element, AVX2_BYTES))
    with w.loop(count) as probe:
        first = w.follow(source, offsets, probe)
        xor = lowest if xors is None else w.xored(lowest, xors, probe)
        for lane in halves:
            places = b.xor(w.codes(w.at(first, lane * w.width), AVX2_BYTES * w.width), xor)
            for which, bits in enumerate((_by_tables if w.has_avx2 else _by_shifts)(w, places)):
                b.store(b.or_(b.load(totals[lane, which]), bits), totals[lane, which])
    landed = _landing(w.width)
    in_turn = [place + which * AVX2_BYTES for place in landed for which in (0, 1)]
    for lane in halves:
        pair = b.load(totals[lane, 0]), b.load(totals[lane, 1])
        joined = pick(b, pair[0], in_turn if w.has_avx2 else range(AVX2_BYTES), pair[1])
        target = w.at(w.at(seen, band, times=2 * TILE), 2 * lane)
        or_into(b, target, b.bitcast(joined, ir.VectorType(I16, AVX2_BYTES)))


def _by_tables(w: _Writer, places: Any) -> list[Any]:
    """The low byte and the high byte of 1 << place. A look-up gives 0 from 128 on."""
    if w.width == 2:
        places = _call(w, "x86.avx2.packuswb", *_halves(w, places))
    places = _call(w, f"uadd.sat.v{AVX2_BYTES}i8", places, filled(places, 128 - BAND))
    bits, nothing = [1 << bit for bit in range(8)], [0] * 8
    tables = constant(I8, (bits + nothing) * 2), constant(I8, (nothing + bits) * 2)
    return [_call(w, "x86.avx2.pshuf.b", table, places) for table in tables]


def _landing(width: int) -> list[int]:
    """Where each lane lands in `_by_tables`: narrowing takes eight from each half in turn."""
    lanes = range(AVX2_BYTES)
    return [
        lane % 16 // 8 * 16 + lane // 16 * 8 + lane % 8 if width == 2 else lane for lane in lanes
    ]


def _by_shifts(w: _Writer, places: Any) -> Iterator[Any]:
    """1 << place, for the first half of the lanes and for the second, on any processor."""
    b = w.builder
    for half in _halves(w, b.zext(places, ir.VectorType(I16, AVX2_BYTES))):
        fits = b.icmp_unsigned("<", half, filled(half, BAND))
        yield b.select(fits, b.shl(filled(half, 1), half), filled(half, 0))


def _halves(w: _Writer, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    return [pick(w.builder, vector, range(first, first + half)) for first in (0, half)]


def _call(w: _Writer, name: str, first: Any, second: Any) -> Any:
    kind = ir.FunctionType(ir.VectorType(I8, AVX2_BYTES), [first.type, second.type])
    function = cgutils.get_or_insert_function(w.builder.module, kind, f"llvm.{name}")
    return w.builder.call(function, [first, second])


@intrinsic  # type: ignore[untyped-decorator]
def compare(
    typing: Any,
    wide: Any,
    distances: Any,
    suspects: Any,
    source: Any,
    offsets: Any,
    xors: Any,
    count: Any,
) -> Any:
    """Set distances[k, lane] to the least XOR of suspects[k, lane] and an option of that lane."""
    return _for_both_widths(_compare, (wide, distances, suspects, source, offsets, xors, count))


def _compare(
    w: _Writer, distances: Any, suspects: Any, source: Any, offsets: Any, xors: Any, count: Any
) -> None:
    b, slot = w.builder, TILE * w.width
    wanted = [w.codes(w.at(suspects, k * slot), slot) for k in range(SUSPECTS)]
    least = [cgutils.alloca_once_value(b, filled(each, -1)) for each in wanted]
    with w.loop(count) as probe:
        later = w.follow(source, offsets, probe, AHEAD)
        for byte in (*range(0, slot, LINE_BYTES), slot - 1):
            prefetch(b, w.at(later, byte))
        options = w.xored(w.codes(w.follow(source, offsets, probe), slot), xors, probe)
        for each, total in zip(wanted, least, strict=True):
            b.store(w.extreme("<", b.load(total), b.xor(options, each)), total)
    for k, total in enumerate(least):
        write(b, w.at(distances, k * slot), b.load(total))
