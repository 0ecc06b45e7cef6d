"""The innermost loop: which of a page of values occur among the options of each heap of a tile.

Numba's own vectoriser cannot keep running totals in registers across an outer loop, so the loop is
spelled out in LLVM code, in three ways: for AVX-512, for AVX2, and more slowly for any processor.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lastmatch.heaps.engines.sizes import PAGE, ROWS_A_PAGE, TILE, WORD
from lastmatch.native.vectors import (
    I8,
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
)

LINE_BITS = 512  # in a line of the cache
AVX2_BYTES, AVX512_BYTES = 32, 64

# Given a first lane and a count of lanes, a loop over the probes. Inside it is the vector of their
# options' values, less the page's lowest value if they lie in the page, and PAGE or more if not.
Loop = Callable[[int, int], AbstractContextManager[Any]]
# The row, the first lane, and a vector of words.
Words = Iterator[tuple[int, int, Any]]


@intrinsic  # type: ignore[untyped-decorator]
def gather_page(
    typing: Any, seen: Any, values: Any, base: Any, backs: Any, xors: Any, lowest: Any
) -> Any:
    """Set bit b of seen[row, lane] where an option's value is lowest + WORD * row + b.

    The options are values[base + lane - back] ^ xor, with `xors` None where all are zero. No index
    is checked.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def pointer(position: int, index: Any) -> Any:
            array = context.make_array(signature.args[position])
            return builder.gep(array(context, builder, arguments[position]).data, [index])

        @contextmanager
        def loop(first: int, lanes: int) -> Iterator[Any]:
            count = context.make_array(backs)(context, builder, arguments[3]).nitems
            start, xor = builder.add(arguments[2], I64(first)), builder.trunc(arguments[5], I32)
            with cgutils.for_range(builder, count) as probe:
                source = builder.sub(start, builder.load(pointer(3, probe.index)))
                if xors != types.none:
                    xor = builder.xor(xor, builder.load(pointer(4, probe.index)))
                parts = read(builder, pointer(1, source), lanes)
                for line in range(0, lanes, LINE_BITS // values.dtype.bitwidth):
                    later = builder.add(source, I64(2 * TILE + line))
                    prefetch(builder, pointer(1, later))
                yield builder.xor(parts, spread(builder, xor, parts.type))
                last = builder.block
            if lanes == AVX2_BYTES:  # two probes at a time would not fit in its 16 registers
                keep_rolled(builder, last.terminator)

        features = context.codegen().magic_tuple()[2]
        gather = next(way for feature, way in _WAYS if feature in features)
        for row, lane, words in gather(builder, loop):
            or_into(builder, pointer(0, I64(row * TILE + lane)), words)

    return types.void(seen, values, types.int64, backs, xors, types.int64), generate


def _totals(builder: Any, count: int, element: Any, lanes: int) -> list[Any]:
    zero = constant(element, [0] * lanes)
    return [cgutils.alloca_once_value(builder, zero) for _ in range(count)]


def _by_shifts(builder: Any, loop: Loop) -> Words:
    """1 << value, in lanes of 32 bits."""
    lanes = 16
    for lane in range(0, TILE, lanes):
        totals = _totals(builder, PAGE // 32, I32, lanes)
        with loop(lane, lanes) as narrow:
            options = builder.zext(narrow, ir.VectorType(I32, lanes))
            for index, total in enumerate(totals):
                places = builder.xor(options, filled(options, 32 * index))
                fits = builder.icmp_unsigned("<", places, filled(options, 32))
                bits = builder.shl(filled(options, 1), places)
                or_into(builder, total, builder.select(fits, bits, filled(options, 0)))
        halves = [builder.zext(builder.load(total), ir.VectorType(I64, lanes)) for total in totals]
        for row, (low, high) in enumerate(zip(halves[::2], halves[1::2], strict=True)):
            yield row, lane, builder.or_(low, builder.shl(high, filled(high, 32)))


def _by_lookups(lanes: int, rows_at_once: int, builder: Any, loop: Loop) -> Words:
    """A value's low four bits look up its bit, and its high bits pick the totals that take it.

    Each total holds 8 values for a register's worth of heaps, and a row has 8 totals. A pass over
    the probes fills as many rows as there are registers for.
    """

    def look_up(table: list[int], indexes: Any) -> Any:
        return _x86(builder, "pshuf.b", constant(I8, table * (lanes // 16)), indexes)

    bits, nothing = [1 << bit for bit in range(8)], [0] * 8
    for lane, first_row in product(range(0, TILE, lanes), range(0, ROWS_A_PAGE, rows_at_once)):
        totals = _totals(builder, 8 * rows_at_once, I8, lanes)
        with loop(lane, lanes) as wide:
            options, order = _as_bytes(builder, wide)
            halves = look_up(bits + nothing, options), look_up(nothing + bits, options)
            for index in range(0, len(totals), 2):
                chosen = _among_sixteen(builder, options, first_row * WORD + 8 * index)
                for total, half in zip(totals[index:], halves, strict=False):
                    or_into(builder, total, builder.and_(half, chosen))
        for row in range(rows_at_once):
            planes = [pick(builder, builder.load(total), order) for total in totals[8 * row :][:8]]
            while len(planes) > 1:
                pairs = zip(planes[::2], planes[1::2], strict=True)
                planes = [_zip(builder, *pair) for pair in pairs]
            yield first_row + row, lane, planes[0]


def _among_sixteen(builder: Any, options: Any, lowest: int) -> Any:
    """255 in the lanes whose option is one of the 16 values from `lowest`, and 0 in the others."""
    if options.type.count == AVX512_BYTES:  # it compares into a mask, which is slow to widen again
        table = [255 * (index == lowest // 16) for index in range(16)]
        high = builder.lshr(options, filled(options, 4))
        return _x86(builder, "pshuf.b", constant(I8, table * 4), high)
    high = builder.and_(options, filled(options, 0xF0))
    return builder.sext(builder.icmp_unsigned("==", high, filled(high, lowest)), options.type)


def _as_bytes(builder: Any, options: Any) -> tuple[Any, list[int]]:
    """The options capped at 255, and the lane in which each has landed."""
    lanes = options.type.count
    if options.type.element == I8:
        return options, list(range(lanes))
    cap, half = filled(options, 255), lanes // 2
    capped = builder.select(builder.icmp_unsigned("<", options, cap), options, cap)
    halves = (pick(builder, capped, range(first, first + half)) for first in (0, half))
    landed = [lane % half // 8 * 16 + lane // half * 8 + lane % 8 for lane in range(lanes)]
    return _x86(builder, "packuswb", *halves), landed


def _zip(builder: Any, low: Any, high: Any) -> Any:
    """Lanes twice as wide, with their low halves from one vector and their high from the other."""
    lanes = low.type.count
    order = (lane + half * lanes for lane in range(lanes) for half in (0, 1))
    wider = ir.VectorType(ir.IntType(2 * low.type.element.width), lanes)
    return builder.bitcast(pick(builder, low, order, high), wider)


def _x86(builder: Any, name: str, first: Any, second: Any) -> Any:
    """An instruction that gives bytes, for a register as wide as its arguments."""
    size = first.type.count * first.type.element.width // 8
    kind = ir.FunctionType(ir.VectorType(I8, size), [first.type, second.type])
    full_name = f"llvm.x86.avx512.{name}.512" if size == AVX512_BYTES else f"llvm.x86.avx2.{name}"
    function = cgutils.get_or_insert_function(builder.module, kind, full_name)
    return builder.call(function, [first, second])


# The first whose feature the processor has is taken.
_WAYS: tuple[tuple[str, Callable[[Any, Loop], Words]], ...] = (
    ("+avx512bw", partial(_by_lookups, AVX512_BYTES, 2)),
    ("+avx2", partial(_by_lookups, AVX2_BYTES, 1)),
    ("", _by_shifts),
)
