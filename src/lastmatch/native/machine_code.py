"""Kernels as machine code: compiled by Numba once, and from then on linked without it.

Importing Numba and waking its cache takes about a second, longer than most answers do. A kernel
that needs nothing of Numba at run time is kept as an object file, which llvmlite links alone.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from lastmatch.core.files.saving import cache_folder, replace_file

#: The name that an object file's one public function must have.
ENTRY = "lastmatch_kernel"

_DIGEST_SIZE = hashlib.sha256().digest_size
# Numba's convention: places for the result and an exception, then the argument; 0 is success.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)


def sources_of(module: str) -> list[Path]:
    """The files that can shape a module's code: this folder, and all that it imports of its own
    top package by `from ... import`. They are read, since importing them would import Numba.
    """
    top = module.partition(".")[0]
    root = Path(import_module(top).__path__[0]).parent
    found, names = set(Path(__file__).parent.glob("*.py")), [module]
    imports = re.compile(rf"\nfrom ({top}\b[\w.]*) import")
    while names:
        path = root.joinpath(*names.pop().split("."))
        files = path.glob("*.py") if path.is_dir() else [path.with_suffix(".py")]
        for source in set(files) - found:
            found.add(source)
            names += imports.findall(source.read_text("utf-8"))
    return sorted(found)


class CodeFile:
    """An object file in the cache, named after its sources, the compiler and the processor.

    `variant` tells apart files that are made from the same sources.
    """

    def __init__(self, name: str, sources: Iterable[Path], variant: str = "") -> None:
        digest = hashlib.sha256(repr((variant, llvmlite.__version__, _processor())).encode())
        for source in sources:
            digest.update(source.read_bytes())
        folder = os.environ.get("NUMBA_CACHE_DIR") or cache_folder("kernels")
        self.path = Path(folder) / f"{name}-{digest.hexdigest()[:32]}"

    def read(self) -> bytes | None:
        """The code, unless the file is missing or damaged."""
        try:
            stored = self.path.read_bytes()
        except OSError:
            return None
        digest, code = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        return code if hashlib.sha256(code).digest() == digest else None

    def write(self, code: bytes) -> None:
        """Keep the code. With nowhere to write, the only loss is that the next run compiles."""
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, hashlib.sha256(code).digest(), code)


def foreign_symbols(module: Any) -> list[str]:
    """What an LLVM module needs from outside. It can be linked alone only if that is nothing."""
    symbols = (*module.functions, *module.global_variables)
    needed = (symbol.name for symbol in symbols if symbol.is_declaration)
    return [name for name in needed if not name.startswith("llvm.")]


def target_machine() -> Any:
    """LLVM's code generator for this processor."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = _processor()
    return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=3, jit=True)


def link(code: bytes) -> Callable[[int], int]:
    """The entry of an object file, as a function of the address of its arguments."""
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    function = _PROTOTYPE(linker.get_function_address(ENTRY))
    vars(function)["linker"] = linker  # the code lives only as long as its linker

    def entry(slots: int) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        if function(ctypes.byref(result), ctypes.byref(exception), slots):
            raise RuntimeError("A kernel raised an exception")
        return result.value

    return entry


def _processor() -> tuple[str, str, str]:
    """The triple, name and features that Numba compiles for, which its settings can override."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None and name.lower() != "generic":
        with suppress(RuntimeError):  # not every system can list them
            features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), name, features or ""
