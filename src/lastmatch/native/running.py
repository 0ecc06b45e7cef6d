"""Compiling and running a kernel that is written in LLVM's own language, without Numba."""

from __future__ import annotations

import ctypes
import mmap
import threading
from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from llvmlite import binding as llvm

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message
from lastmatch.native.machine_code import ENTRY, CodeFile, target_machine

#: What a kernel returns once it sees that its first input is not 0.
STOPPED = 1
#: The input that each run is given afresh, for the kernel's own notes.
SCRATCH = "scratch'"
GLANCE_SECONDS = 0.02
_OVERHANG = 64  # a kernel may read a whole vector from an array's last byte
_COMPILING = threading.Lock()  # LLVM's one context is not for two threads at once

Inputs: TypeAlias = "Mapping[str, int | mmap.mmap | array[int]]"


def zeros(size: int) -> mmap.mmap:
    """So many bytes, which take no memory until they are written."""
    return mmap.mmap(-1, size + _OVERHANG, access=mmap.ACCESS_COPY)


class Program:
    """A function of an array of numbers: a flag that asks it to stop, and then its `inputs`.

    One that serves every game has a name, `kept_as`, under which its machine code is cached.
    """

    def __init__(
        self, source: str, inputs: Sequence[str], scratch: int = 0, kept_as: str = ""
    ) -> None:
        self.inputs, self._scratch = inputs, scratch
        with _COMPILING:
            file = CodeFile(kept_as, (), source) if kept_as else None
            if (code := file.read() if file else None) is None:
                code = _compiled(source)
                if file:
                    file.write(code)
            self._linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
            self._linker.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._linker.finalize_object()
            address = self._linker.get_function_address(ENTRY)
        self._function = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(address)

    def call(self, inputs: Inputs) -> int:
        """Its result, for work that is too short to need stopping."""
        return self._bound(inputs)[1]()

    def start(self, inputs: Inputs) -> Run:
        """Set it going in another thread, so that this one sees the clock and Ctrl-C."""
        return Run(*self._bound(inputs))

    def run(self, inputs: Inputs, budget: Budget, status: Message) -> int:
        """Its result, within the budget."""
        budget.check()
        with self.start(inputs) as run:
            return run.result(budget, status)

    def _bound(self, inputs: Inputs) -> tuple[array[int], Callable[[], int]]:
        given = {**inputs, SCRATCH: zeros(self._scratch) if self._scratch else 0}
        slots = array("q", [0, *(_number(given[name]) for name in self.inputs)])

        # The function holds the arrays, which must outlive an interrupted call.
        def work(_arrays: object = given) -> int:
            return int(self._function(slots.buffer_info()[0]))

        return slots, work


class Run:
    """A kernel at work for as long as a `with` block lasts."""

    def __init__(self, slots: array[int], work: Callable[[], int]) -> None:
        self._slots = slots
        self._results: list[int] = []
        self._worker = threading.Thread(target=lambda: self._results.append(work()), daemon=True)

    def __enter__(self) -> Run:
        try:
            self._worker.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._slots[0] = STOPPED

    def wait(self, seconds: float) -> int | None:
        """Its result, if it ends within these seconds."""
        self._worker.join(seconds)
        return self._results[0] if self._results else None

    def result(self, budget: Budget, status: Message) -> int:
        """Its result, within the budget."""
        while (result := self.wait(GLANCE_SECONDS)) is None:
            budget.check(lambda: status)
        return result


def _compiled(source: str) -> bytes:
    machine, module = target_machine(), llvm.parse_assembly(source)
    module.verify()
    # LLVM's least level of optimisation takes nine times as long as these, and gains little.
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.add_loop_rotate_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(1)))
    return bytes(machine.emit_object(module))


def _number(given: int | mmap.mmap | array[int]) -> int:
    return given if isinstance(given, int) else ctypes.addressof(ctypes.c_char.from_buffer(given))
