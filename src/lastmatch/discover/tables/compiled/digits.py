"""A kernel that writes rows of numbers as lines of text, eight digits at a time."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lastmatch.discover.tables.compiled.code import Code
    from lastmatch.discover.terms.tree import Term
    from lastmatch.native.running import Program

#: Python writes this many numbers in the time that the kernel takes to load.
FEW_NUMBERS = 50_000
MOST_AT_ONCE = 2**15
ZEROS = int.from_bytes(b"00000000")


def lines(batches: Iterable[array[int]], width: int, separator: str) -> Iterator[str]:
    """Each batch holds whole rows of `width` numbers, which are from 0 to 10^16 - 1."""
    line, count, text = separator.join(["%d"] * width) + "\n", 0, None
    step = MOST_AT_ONCE // width * width
    for numbers in batches:
        count += len(numbers)
        if count <= FEW_NUMBERS or len(numbers) < 64 * width:
            yield line * (len(numbers) // width) % tuple(numbers)
            continue
        from lastmatch.native.running import zeros

        text = text or zeros(17 * MOST_AT_ONCE)
        for first in range(0, len(numbers), step):
            some = numbers[first : first + step]
            given = {"count": len(some), "width": width, "separator": ord(separator)}
            size = _program().call({"numbers": some, "text": text, **given})
            yield str(memoryview(text)[:size], "ascii")


@cache
def _program() -> Program:
    from lastmatch.discover.tables.compiled.code import Code
    from lastmatch.discover.terms.tree import Op, apply, at_most, name

    code, text = Code(), name("text")
    size, row, column = code.let(0), code.let(0), code.let(0)

    def write(number: Term, padded: bool) -> None:
        digits = _spread(code, number)
        zeros = code.raw("lshr", code.bits("cttz", apply(Op.BIT_OR, digits, 2**56)), 3)
        skipped = 0 if padded else zeros
        code.store(text, size, code.raw("lshr", digits + ZEROS, code.let(skipped) * 8), 8, 1)
        code.set(size, size + 8 - skipped)

    with code.unchecked(), code.short_count(row, 0, name("count") - 1, name("width")):
        with code.short_count(column, row, row + name("width") - 1):
            number = code.load(name("numbers"), column)
            with code.when(at_most(10**8, number)):
                write(code.raw("udiv", number, 10**8), False)
                write(code.raw("urem", number, 10**8), True)
                code.jump(written := code.label())
            write(number, False)
            code.place(written)
            code.store(text, size, name("separator"), 1)
            code.set(size, size + 1)
        code.store(text, size - 1, ord("\n"), 1)
    code.end(size)
    return code.program("digits")


def _spread(code: Code, number: Term) -> Term:
    """Eight digits in eight bytes, the first lowest. Each step halves every field at once."""
    high = code.raw("udiv", number, 10_000)
    fields = code.let(high + (number - high * 10_000) * 2**32)
    for divisor, bits, shift, mask in (
        (100, 16, 20, 0x7F_0000_007F),
        (10, 8, 10, 0xF_000F_000F_000F),
    ):
        high = code.raw("and", code.raw("lshr", fields * (2**shift // divisor + 1), shift), mask)
        fields = code.let(high + (fields - high * divisor) * 2**bits)
    return fields
