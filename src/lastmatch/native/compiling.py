"""From Python to LLVM code, by Numba. Only a kernel's first use on a machine imports this."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, cast

from llvmlite import binding as llvm
from numba import njit

from lastmatch.native.arguments import signature, unpacker
from lastmatch.native.kernels import Kind, Longs
from lastmatch.native.machine_code import ENTRY, target_machine

F = TypeVar("F", bound=Callable[..., Any])

# With no reference counts and no checks, the code needs nothing of Numba at run time.
_BARE: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "boundscheck": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def kernel(function: F) -> F:
    """Mark a function that is compiled into each caller, for the types that it is given there."""
    return cast(F, njit(forceinline=True, **_BARE)(function))


def typed_kernel(function: F) -> F:
    """Mark a function that is compiled once, for the types that it names. It may call itself."""
    return cast(F, njit(signature(function), **_BARE)(function))


def compile_kernel(module: str, name: str, kinds: tuple[Kind, ...]) -> Any:
    """An LLVM module whose one public function calls the kernel with the packed arguments."""
    function, unpack = getattr(import_module(module), name), unpacker(kinds)

    def entry(slots: Longs) -> int:
        result: int = function(*unpack(slots))
        return result

    (compiled,) = cast(Any, typed_kernel(entry)).overloads.values()
    code = llvm.parse_assembly(compiled.library.get_llvm_str())
    code.get_function(compiled.fndesc.mangled_name).name = ENTRY
    for symbol in (*code.functions, *code.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    # Private functions can be merged and lose their error paths. Numba has shaped the loops.
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_vectorization = False
    passes = llvm.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(code, passes)
    return code
