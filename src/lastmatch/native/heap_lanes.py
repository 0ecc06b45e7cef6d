"""Instructions that Numba has no name for, as portable LLVM code. No index is checked."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lastmatch.native.sizes import STRIDE
from lastmatch.native.vectors import I64, broadcast, load, pick, pointer_to


@intrinsic  # type: ignore[untyped-decorator]
def any_pair(typing: Any, values: Any, up: Any, down: Any, target: Any) -> Any:
    """Whether values[up + i] ^ values[down - i] == target for some i below STRIDE."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        element = context.get_value_type(values.dtype)
        starts = arguments[1], builder.sub(arguments[2], I64(STRIDE - 1))
        rising, falling = (
            load(
                builder, pointer_to(context, builder, values, arguments[0], start), element, STRIDE
            )
            for start in starts
        )
        options = builder.xor(rising, pick(builder, falling, reversed(range(STRIDE))))
        wanted = broadcast(builder, arguments[3], element, STRIDE)
        hits = builder.bitcast(builder.icmp_unsigned("==", options, wanted), ir.IntType(STRIDE))
        return builder.icmp_unsigned("!=", hits, hits.type(0))

    return types.boolean(values, types.int64, types.int64, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def lowest_bit(typing: Any, word: Any) -> Any:
    """The index of the lowest bit that is set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def parity(typing: Any, word: Any) -> Any:
    """1 if an odd number of bits is set, else 0."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.and_(builder.ctpop(arguments[0]), I64(1))

    return types.int64(types.int64), generate
