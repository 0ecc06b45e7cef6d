"""From Python to LLVM code, by Numba. Only a kernel's first use on a machine imports this."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

from llvmlite import binding as llvm
from numba import njit, types
from numba.core.codegen import AOTCodeLibrary, AOTCPUCodegen
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target

from lastmatch.native.arguments import signature, unpacker
from lastmatch.native.kernels import Kind, Longs
from lastmatch.native.machine_code import ENTRY, target_machine

F = TypeVar("F", bound=Callable[..., Any])


class _Draft(AOTCodeLibrary):  # type: ignore[misc]
    """A function's LLVM code, left as Numba wrote it.

    Numba would optimise each function and make machine code of it, and again in each of its
    callers. Doing that once, for the whole kernel, halves the first use.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.callees: list[Any] = []

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)  # linked once, at the end

    def _verify_declare_only_symbols(self) -> None:
        pass

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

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


@contextmanager
def _operators_remembered() -> Iterator[None]:
    """Numba tries each of an operator's many definitions again for every `+` on whole numbers."""
    context = cpu_target.typing_context
    resolve = context.resolve_function_type
    on_numbers = cache(lambda function, *kinds: resolve(function, kinds, {}))

    def remembered(function: Any, kinds: Any, keywords: Any) -> Any:
        plain = all(isinstance(kind, types.Integer | types.Boolean) for kind in kinds)
        if plain and not keywords and isinstance(function, types.Function):
            return on_numbers(function, *kinds)
        return resolve(function, kinds, keywords)

    context.resolve_function_type = remembered
    try:
        yield
    finally:
        del context.resolve_function_type  # our caller may use Numba too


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
    return cast(F, njit(signature(function), no_rewrites=True, **_BARE)(function))


@_operators_remembered()
def compile_kernel(module: str, name: str, kinds: tuple[Kind, ...], unrolled: bool) -> Any:
    """An LLVM module whose one public function calls the kernel with the packed arguments."""
    function, unpack = getattr(import_module(module), name), unpacker(kinds)

    def entry(slots: Longs) -> int:
        result: int = function(*unpack(slots))
        return result

    (compiled,) = cast(Any, typed_kernel(entry)).overloads.values()
    code = llvm.parse_assembly(compiled.library.get_llvm_str())
    libraries = [compiled.library]
    for library in libraries:
        for callee in getattr(library, "callees", ()):
            if callee not in libraries:
                libraries.append(callee)
                code.link_in(callee._get_module_for_linking(), preserve=True)
    code.get_function(compiled.fndesc.mangled_name).name = ENTRY
    for symbol in (*code.functions, *code.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    # Private functions can be merged, and lose their error paths.
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = False
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = unrolled
    passes = llvm.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(code, passes)
    return code
