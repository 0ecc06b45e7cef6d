"""From Python to LLVM code, by Numba. Only a kernel's first use on a machine imports this."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, cast

from llvmlite import binding as llvm
from numba import njit
from numba.core.codegen import AOTCodeLibrary, AOTCPUCodegen
from numba.core.compiler import Compiler

from lastmatch.native.arguments import signature, unpacker
from lastmatch.native.kernels import Kind, Longs
from lastmatch.native.machine_code import ENTRY, target_machine

F = TypeVar("F", bound=Callable[..., Any])


class _Draft(AOTCodeLibrary):  # type: ignore[misc]
    """A function's LLVM code, left as Numba wrote it.

    Numba would optimise each function and make machine code of it, and again in each of its
    callers. Doing that once, for the whole kernel, takes a third off the first use.
    """

    def _optimize_final_module(self) -> None:
        pass

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _Drafts(AOTCPUCodegen):  # type: ignore[misc]
    _library_class = _Draft

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _Drafting(Compiler):  # type: ignore[misc]
    _drafts = _Drafts("kernels")

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = self._drafts.create_library(function.__qualname__)
        return super().compile_extra(function)


# With no reference counts and no checks, the code needs nothing of Numba at run time.
_BARE: dict[str, Any] = {
    "pipeline_class": _Drafting,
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
    # Private functions can be merged, and lose their error paths.
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(code, passes)
    return code
