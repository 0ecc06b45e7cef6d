"""The Numba side of native.py. Only a kernel's first use on a machine imports it."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import binding as llvm
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from lastmatch.native.heap_kernels import Kind
from lastmatch.native.machine_code import ENTRY, foreign_symbols, target_machine

F = TypeVar("F", bound=Callable[..., Any])

# With no reference counts and no exceptions, the code needs nothing of Numba at run time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "boundscheck": False}


def kernel(function: F) -> F:
    """Mark a function of a kernel module."""
    compiled: F = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    return compiled


def compile_kernel(module: str, name: str, kinds: tuple[Kind, ...]) -> Any:
    """A C function that calls the kernel with the arguments that native.py has packed."""
    function = getattr(import_module(f"lastmatch.heaps.engines.{module}"), name)
    unpack = _unpacker(kinds)

    def entry(slots: Any) -> Any:
        return function(*unpack(slots))

    return numba.cfunc(types.int64(types.CPointer(types.int64)), **_OPTIONS)(entry)


def standalone_code(compiled: Any) -> bytes | None:
    """The function as an object file, unless it calls on Numba or Python."""
    module = llvm.parse_assembly(compiled.inspect_llvm())
    if foreign_symbols(module):
        return None
    module.get_function(compiled.native_name).name = ENTRY
    return bytes(target_machine().emit_object(module))


def _unpacker(kinds: tuple[Kind, ...]) -> Any:
    members = [
        types.Array(numba.from_dtype(np.dtype(kind[0])), kind[1], "C") if kind else types.int64
        for kind in kinds
    ]

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        slots = (
            builder.load(cgutils.gep(builder, arguments[0], index))
            for index in range(sum(1 + getattr(member, "ndim", 0) for member in members))
        )
        items = [
            _array(context, builder, member, slots) if kind else next(slots)
            for member, kind in zip(members, kinds, strict=True)
        ]
        return context.make_tuple(builder, signature.return_type, items)

    return intrinsic(lambda typing, slots: (types.Tuple(members)(slots), generate))


def _array(context: Any, builder: Any, kind: Any, slots: Any) -> Any:
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(slots), array.data.type)
    shape = [next(slots) for _ in range(kind.ndim)]
    strides = [context.get_constant(types.intp, kind.dtype.bitwidth // 8)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()
