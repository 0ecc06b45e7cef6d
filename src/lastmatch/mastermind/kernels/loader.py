"""Compiling and calling the kernels, whose machine code native/machine_code.py keeps."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from lastmatch.native.machine_code import ENTRY, CodeFile, foreign_symbols, link, target_machine

Entry = Callable[[int, int, int], int]

_lock = threading.Lock()
_linked: dict[str, Entry] = {}


def load(name: str, on_compile: Callable[[], None]) -> Entry:
    """The `entry` of a module of kernels. Calling it releases the interpreter's lock."""
    with _lock:
        if name not in _linked:
            sources = sorted(Path(__file__).parent.glob("*.py"))
            file = CodeFile(f"mastermind-{name}", sources)
            if (code := file.read()) is None:
                on_compile()
                code = target_machine().emit_object(compile_module(name))
                file.write(code)
            _linked[name] = _entry(code)
        return _linked[name]


def assembly(name: str) -> str:
    """The instructions that a module of kernels compiles to on this processor."""
    return str(target_machine().emit_assembly(compile_module(name)))


@cache
def compile_module(name: str) -> Any:
    """An LLVM module whose one public function is the entry."""
    entry = import_module(f"{__package__}.{name}").entry
    (signature,) = entry.signatures
    module = llvm.parse_assembly(entry.inspect_llvm(signature))
    module.get_function(entry.overloads[signature].fndesc.mangled_name).name = ENTRY
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_vectorization = False
    passes = llvm.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(module, passes)
    if foreign := foreign_symbols(module):
        raise RuntimeError(f"The kernels must stand alone, but call {foreign}")
    return module


def _entry(code: bytes) -> Entry:
    # Numba's convention: places for the result and an exception, then the arguments; 0 is success.
    pointer, number = ctypes.c_void_p, ctypes.c_int64
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, pointer, pointer, pointer, number, number)
    function = link(code, prototype)

    def entry(work: int, first: int, second: int) -> int:
        result, exception = number(), pointer()
        if function(ctypes.byref(result), ctypes.byref(exception), work, first, second):
            raise RuntimeError("A kernel raised an exception")
        return result.value

    return entry
