"""The period finder equals a search through every start and every period."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastmatch.core import repeats
from lastmatch.core.repeats import Repeat, least_repeat, shift_of_end
from lastmatch.heaps.cycles import cycles_at_end

WORDS = [bytes(word) for length in range(10) for word in product(range(2), repeat=length)]


def holds(values, start, period):
    return all(values[n] == values[n + period] for n in range(start, len(values) - period))


@pytest.mark.parametrize("piece", [1, 3, repeats.PIECE])
def test_every_short_word_with_every_shift(monkeypatch, piece):
    monkeypatch.setattr(repeats, "PIECE", piece)
    for word in WORDS:
        for shift in range(1, len(word) + 1):
            start = next(n for n in range(len(word)) if holds(word, n, shift))
            period = next(n for n in range(1, shift + 1) if not shift % n and holds(word, start, n))
            assert least_repeat(word, shift) == Repeat(start, period)


def test_the_end_of_every_short_word_is_found_where_it_first_occurs():
    for word, window in product(WORDS, range(1, 11)):
        tail = len(word) - window
        shifts = [tail - n for n in range(tail) if word[n : n + window] == word[tail:]]
        assert shift_of_end(word, window) == max(shifts, default=0)


# Multiples of 256 look alike once the steps are cut to a byte.
some_values = st.lists(st.sampled_from([0, 1, 2, 256, 512]), min_size=1, max_size=6)


@given(some_values, some_values, st.sampled_from([0, 1, 256]))
def test_a_cycle_of_heaps_holds_from_its_preperiod_and_no_sooner(head, block, saltus):
    values = head + [value + saltus * lap for lap in range(20) for value in block]
    (cycle,) = cycles_at_end(np.array(values, np.uint16), [8])
    assert [cycle.value(heap) for heap in range(len(values))] == values
    before = cycle.preperiod - 1
    assert before < 0 or values[before + cycle.period] != values[before] + cycle.saltus
