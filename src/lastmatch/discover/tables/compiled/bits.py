"""Arrays of bits in a kernel."""

from lastmatch.discover.tables.compiled.code import Code
from lastmatch.discover.terms.tree import Op, Term, apply, at_most, equal, less, number

#: Eight bytes hold this many bits from any bit onwards.
AT_ONCE = 56


def bits_from(code: Code, array: Term, index: Term) -> Term:
    """At least AT_ONCE bits, of which the lowest is at this index."""
    word = code.load(array, code.raw("lshr", index, 3), 8, 1)
    return code.raw("lshr", word, apply(Op.BIT_AND, index, 7))


def is_set(code: Code, array: Term, index: Term) -> Term:
    """The condition that a bit is 1."""
    word = code.raw(
        "lshr", code.load(array, code.raw("lshr", index, 6)), code.raw("and", index, 63)
    )
    return equal(apply(Op.BIT_AND, word, 1), 1)


def set_bit(code: Code, array: Term, index: Term) -> Term:
    """It gives the whole word that has the bit."""
    place, bit = code.raw("lshr", index, 6), code.raw("shl", 1, apply(Op.BIT_AND, index, 63))
    code.store(array, place, word := code.raw("or", code.load(array, place), bit))
    return word


def set_range(code: Code, array: Term, low: Term, high: Term) -> None:
    """Set the bits from low to high, of which there is at least one."""
    mask, last = code.raw("shl", -1, apply(Op.BIT_AND, low, 63)), code.raw("lshr", high, 6)
    with code.short_count(place := code.let(0), code.raw("lshr", low, 6), last - 1):
        code.store(array, place, apply(Op.BIT_OR, code.load(array, place), mask))
        code.set(mask, -1)
    mask = code.raw("and", mask, code.raw("lshr", -1, number(63) - apply(Op.BIT_AND, high, 63)))
    code.store(array, last, apply(Op.BIT_OR, code.load(array, last), mask))


def past_full_words(code: Code, array: Term, jumps: Term, index: Term) -> Term:
    """The first bit from the index on that is not in a word of ones. No bit may ever be cleared.

    `jumps` says how many more such words are known to follow each, and every visit adds to that.
    """
    place, before = code.raw("lshr", index, 6), code.let(-1)
    word = code.load(array, place)
    with code.repeat(equal(word, -1)):
        onward = code.let(place + 1 + code.load(jumps, place))
        with code.when(at_most(0, before)):
            code.store(jumps, before, onward - before - 1)
        code.set(before, place)
        code.set(place, onward)
        code.set(word, code.load(array, place))
    return code.let(apply(Op.MAX, index, place * 64))


class Tally:
    """How often each number is held, in a kernel, with a quick way to the next that is not.

    `size` is a power of two, at least 64, and more than twice any number. Bit size + n of `tree`
    says that n is held, and any lower bit says that the word of that number is full.
    """

    def __init__(self, code: Code, counts: Term, tree: Term, size: Term) -> None:
        self._code, self._counts, self._tree, self._size = code, counts, tree, size

    def add(self, value: Term) -> None:
        """Hold the number once more."""
        code = self._code
        with code.when(equal(self._changed(value, 1), 1)):
            bit, word = code.let(self._size + value), code.let(-1)
            with code.repeat(equal(word, -1)):
                code.set(word, set_bit(code, self._tree, bit))
                code.set(bit, code.raw("lshr", bit, 6))

    def remove(self, value: Term) -> None:
        """Hold the number once less."""
        code = self._code
        with code.when(equal(self._changed(value, -1), 0)):
            bit, word = code.let(self._size + value), code.let(-1)
            with code.repeat(equal(word, -1)):
                mask = code.raw("shl", 1, apply(Op.BIT_AND, bit, 63))
                code.set(bit, code.raw("lshr", bit, 6))
                code.set(word, code.load(self._tree, bit))
                code.store(self._tree, bit, word ^ mask)

    def next_missing(self, value: Term) -> Term:
        """The least number from this one on that is not held."""
        code = self._code
        bit = code.let(self._size + value)

        def gaps() -> Term:
            word = code.load(self._tree, code.raw("lshr", bit, 6))
            return code.raw("lshr", word ^ -1, apply(Op.BIT_AND, bit, 63))

        missing = gaps()
        with code.repeat(equal(missing, 0)):
            code.set(bit, code.raw("lshr", bit, 6) + 1)
            code.set(missing, gaps())
        code.set(bit, bit + code.bits("cttz", missing))
        with code.repeat(less(bit, self._size)):
            code.set(bit, bit * 64 + code.bits("cttz", code.load(self._tree, bit) ^ -1))
        return code.let(bit - self._size)

    def _changed(self, value: Term, change: int) -> Term:
        count = self._code.let(self._code.load(self._counts, value) + change)
        self._code.store(self._counts, value, count)
        return count
