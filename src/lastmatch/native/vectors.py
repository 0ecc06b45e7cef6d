"""Vector operations, and single instructions that Numba has no name for. No index is checked.

They are LLVM vectors, so the code is vectorised by construction: one AVX-512 instruction for
64 bytes, two with AVX2, four with NEON. The functions that take a `builder` write LLVM code of any
width. The operations at the end are made of them, for kernels to call on vectors of LANES numbers.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from lastmatch.native.kernels import LANES

I8, I16, I32, I64 = map(ir.IntType, (8, 16, 32, 64))
ByteLanes: TypeAlias = Any
IntLanes: TypeAlias = Any


class Vector(types.Type):  # type: ignore[misc]
    """LANES unsigned numbers of so many bits each."""

    def __init__(self, bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), LANES)
        super().__init__(f"Vector{bits}")


extending.register_model(Vector)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, kind.llvm)
)


def read(builder: Any, pointer: Any, lanes: int) -> Any:
    """Consecutive elements, from any address."""
    vector = ir.VectorType(pointer.type.pointee, lanes)
    return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=1, typ=vector)


def write(builder: Any, pointer: Any, vector: Any) -> None:
    """Put a vector at any address."""
    builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=1)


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
    first = builder.bitcast(pointer, vector.type.element.as_pointer())
    write(builder, pointer, builder.or_(read(builder, first, vector.type.count), vector))


def constant(element: Any, numbers: list[int]) -> Any:
    """A vector of these numbers."""
    return ir.Constant(ir.VectorType(element, len(numbers)), numbers)


def filled(like: Any, number: int) -> Any:
    """A vector of the same type with this number in each lane."""
    return constant(like.type.element, [number] * like.type.count)


def pick(builder: Any, first: Any, lanes: Iterable[int], second: Any = None) -> Any:
    """These lanes of one vector, or of two end to end."""
    return builder.shuffle_vector(first, second or first, constant(I32, list(lanes)))


def spread(builder: Any, value: Any, kind: Any) -> Any:
    """A number in each lane of a vector of this kind, cut down to fit; a vector as it is."""
    if isinstance(value.type, ir.VectorType):
        return value
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), I32(0))
    return pick(builder, first, [0] * kind.count)


def _operation(result: Callable[..., Any], emit: Callable[..., Any]) -> Callable[..., Any]:
    """A function whose type is `result(*types)` and whose code is `emit(builder, *values)`.

    To `emit`, an array is the pointer to its first element.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = (
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        return emit(builder, *values)

    def typer(*arguments: Any) -> Any:
        kinds = [types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments]
        return result(*kinds)(*kinds), generate

    by_arity = {
        1: lambda context, a: typer(a),
        2: lambda context, a, b: typer(a, b),
        3: lambda context, a, b, c: typer(a, b, c),
    }
    return cast(Callable[..., Any], extending.intrinsic(by_arity[result.__code__.co_argcount]))


def _filler(vector: Vector) -> Callable[..., Any]:
    return _operation(lambda value: vector, lambda b, value: spread(b, value, vector.llvm))


def _compare(builder: Any, relation: str, lanes: Any, other: Any) -> Any:
    return builder.icmp_unsigned(relation, lanes, spread(builder, other, lanes.type))


def _counter(relation: str) -> Callable[..., Any]:
    def emit(builder: Any, counts: Any, lanes: Any, value: Any) -> Any:
        holds = _compare(builder, relation, lanes, value)
        return builder.add(counts, builder.zext(holds, counts.type))

    return _operation(lambda counts, lanes, value: counts, emit)


def _marker(relation: str) -> Callable[..., Any]:
    return _operation(
        lambda lanes, value: types.int64,
        lambda b, lanes, value: b.bitcast(_compare(b, relation, lanes, value), I64),
    )


def _larger(builder: Any, lanes: Any, other: Any) -> Any:
    other = spread(builder, other, lanes.type)
    return builder.select(_compare(builder, ">", lanes, other), lanes, other)


def _define_operator(symbol: Any, instruction: str) -> None:
    apply = _operation(
        lambda lanes, other: lanes,
        lambda b, lanes, other: getattr(b, instruction)(lanes, spread(b, other, lanes.type)),
    )
    extending.overload(symbol)(
        lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, Vector) else None
    )


_define_operator(operator.add, "add")
_define_operator(operator.sub, "sub")
_define_operator(operator.lshift, "shl")
_define_operator(operator.xor, "xor")

# These take a pointer or an array, and an offset into it.
load = _operation(
    lambda source, offset: Vector(source.dtype.bitwidth),
    lambda b, source, offset: read(b, b.gep(source, [offset]), LANES),
)
store = _operation(
    lambda target, offset, lanes: types.void,
    lambda b, target, offset, lanes: write(b, b.gep(target, [offset]), lanes),
)

byte_lanes, int_lanes = _filler(Vector(8)), _filler(Vector(32))
widen = _operation(lambda lanes: Vector(32), lambda b, lanes: b.zext(lanes, Vector(32).llvm))
reverse = _operation(lambda lanes: lanes, lambda b, lanes: pick(b, lanes, reversed(range(LANES))))
larger = _operation(lambda lanes, other: lanes, _larger)

# count_equal(counts, lanes, value) adds 1 to the counts of the lanes that equal the value.
count_equal, count_above = _counter("=="), _counter(">")

# at_most(lanes, value) gives a bit for each lane that is at most the value.
at_most, equal_to = _marker("<="), _marker("==")

lowest_bit = _operation(lambda bits: bits, lambda b, bits: b.cttz(bits, cgutils.false_bit))
advance = _operation(lambda pointer, by: pointer, lambda b, pointer, by: b.gep(pointer, [by]))
shorts = _operation(
    lambda pointer: types.CPointer(types.uint16),
    lambda b, pointer: b.bitcast(pointer, I16.as_pointer()),
)

# A thread that receives a number also sees all that was written before it was published.
publish = _operation(
    lambda pointer, number: types.void,
    lambda b, pointer, number: b.store_atomic(number, pointer, "release", 8),
)
receive = _operation(
    lambda pointer: types.int64, lambda b, pointer: b.load_atomic(pointer, "acquire", 8)
)

# Reads a number that another thread may write.
watch = _operation(
    lambda pointer: types.int64, lambda b, pointer: b.load_atomic(pointer, "monotonic", 8)
)
