"""A kernel's arguments as Numba sees them: their types, and how they are unpacked from slots."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from numba import extending, from_dtype, types
from numba.core.typing.templates import AttributeTemplate
from numba.np.arrayobj import populate_array

from lastmatch.native.kernels import Kind
from lastmatch.native.vectors import I64, Vector

_BY_NAME = {
    "int": types.int64,
    "bool": types.boolean,
    "None": types.void,
    "Bytes": types.CPointer(types.uint8),
    "Ints": types.CPointer(types.int32),
    "Longs": types.CPointer(types.int64),
    "ByteLanes": Vector(8),
    "IntLanes": Vector(32),
    "tuple[int, int]": types.UniTuple(types.int64, 2),
}


class RecordPointer(types.Type):  # type: ignore[misc]
    """The address of a record's slots, which read as attributes."""

    def __init__(self, record: type) -> None:
        annotations = record.__annotations__.items()
        self.fields = {name: _BY_NAME[kind.__forward_arg__] for name, kind in annotations}
        super().__init__(f"{record.__module__}.{record.__name__}")


class _RecordFields(AttributeTemplate):  # type: ignore[misc]
    key = RecordPointer

    def generic_resolve(self, record: RecordPointer, name: str) -> Any:
        return record.fields.get(name)


def _read_field(context: Any, builder: Any, record: RecordPointer, slots: Any, name: str) -> Any:
    address = builder.gep(slots, [I64(list(record.fields).index(name))])
    kind = context.get_value_type(record.fields[name])
    field = builder.load(builder.bitcast(address, kind.as_pointer()))
    # Without this promise every store of a byte would make the compiler read the field again.
    field.set_metadata("invariant.load", builder.module.add_metadata([]))
    return field


extending.register_model(RecordPointer)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, I64.as_pointer())
)
extending.infer_getattr(_RecordFields)
extending.lower_getattr_generic(RecordPointer)(_read_field)


def signature(function: Callable[..., Any]) -> Any:
    """The Numba signature that a function's annotations spell."""
    *arguments, result = (
        _BY_NAME[name] if name in _BY_NAME else RecordPointer(function.__globals__[name])
        for name in function.__annotations__.values()
    )
    return result(*arguments)


def unpacker(kinds: tuple[Kind, ...]) -> Any:
    """A function from the slots that `Kernel` has filled to the tuple of its arguments."""
    members = types.Tuple([_type_of(kind) for kind in kinds])

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        slots = (builder.gep(arguments[0], [I64(index)]) for index in count())
        items = [_unpack(context, builder, member, slots) for member in members]
        return context.make_tuple(builder, members, items)

    return extending.intrinsic(lambda typing, slots: (members(slots), generate))


def _type_of(kind: Kind) -> Any:
    if isinstance(kind, tuple):
        return types.Array(from_dtype(kind[0]), kind[1], "C")
    return types.int64 if kind is int else RecordPointer(kind)


def _unpack(context: Any, builder: Any, kind: Any, slots: Iterator[Any]) -> Any:
    if isinstance(kind, RecordPointer):
        first, *_ = (next(slots) for _ in kind.fields)
        return first
    number = builder.load(next(slots))
    if not isinstance(kind, types.Array):
        return number
    array = context.make_array(kind)(context, builder)
    shape = [builder.load(next(slots)) for _ in range(kind.ndim)]
    strides = [I64(kind.dtype.bitwidth // 8)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    data = builder.inttoptr(number, array.data.type)
    populate_array(array, data, shape, strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()
