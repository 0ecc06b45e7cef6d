"""Small pieces of LLVM vector code, for lanes.py and gathering.py."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

I8, I32, I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def pointer_to(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    """The address of an element of a contiguous array."""
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])


def load(builder: Any, pointer: Any, element: Any, lanes: int) -> Any:
    """Consecutive elements, from any address."""
    vector = ir.VectorType(element, lanes)
    return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=1, typ=vector)


def prefetch(builder: Any, pointer: Any) -> None:
    """Ask for memory that will soon be read. Any address is harmless."""
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, I32, I32, I32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [builder.bitcast(pointer, cgutils.voidptr_t), I32(0), I32(3), I32(1)])


def keep_rolled(builder: Any, back_branch: Any) -> None:
    """Forbid unrolling the loop that this branch repeats."""
    module = builder.module
    hint = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")])
    loop = ir.values.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, hint)  # LLVM knows a loop's node by its naming itself first
    back_branch.set_metadata("llvm.loop", loop)


def or_into(builder: Any, pointer: Any, vector: Any) -> None:
    """Set these bits in memory."""
    before = load(builder, pointer, vector.type.element, vector.type.count)
    target = builder.bitcast(pointer, vector.type.as_pointer())
    builder.store(builder.or_(before, vector), target, align=1)


def constant(element: Any, numbers: list[int]) -> Any:
    """A vector of these numbers."""
    return ir.Constant(ir.VectorType(element, len(numbers)), numbers)


def filled(like: Any, number: int) -> Any:
    """A vector of the same type with this number in each lane."""
    return constant(like.type.element, [number] * like.type.count)


def pick(builder: Any, first: Any, lanes: Iterable[int], second: Any = None) -> Any:
    """These lanes of one vector, or of two end to end."""
    return builder.shuffle_vector(first, second or first, constant(I32, list(lanes)))


def broadcast(builder: Any, scalar: Any, element: Any, lanes: int) -> Any:
    """A number in each lane, cut down to the element type."""
    empty = constant(element, [0] * lanes)
    vector = builder.insert_element(empty, builder.trunc(scalar, element), I32(0))
    return pick(builder, vector, [0] * lanes)
