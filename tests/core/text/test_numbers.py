import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastmatch import InputError, NotAllowedError, UnreadableError
from lastmatch.core.text.numbers import MOST_DIGITS, MOST_HEAPS, check_numbers, read_numbers


@pytest.mark.parametrize(
    "text",
    [
        "3 0 7",
        "3,0,7",
        "3; 0; 7",
        "3+0+7",
        "3-0-7",
        "3 - 0 - 7",
        "3–0–7",
        "\ufeff3\t0\xa007\r\n",
        "(3, 0, 7)",
        "[3,0,7,]",
        '"3","0","7"',
    ],
)
def test_separators(text):
    assert read_numbers(text) == (3, 0, 7)


@given(
    st.lists(st.integers(0, 10**30), min_size=1), st.sampled_from([" ", ",", ", ", ";", "+", "-"])
)
def test_any_numbers_are_read_back(numbers, separator):
    assert read_numbers(separator.join(map(str, numbers))) == tuple(numbers)


@pytest.mark.parametrize(
    "text", ["3 x 5", "2.5", "1e-3", "1_000", "1,000", "1.000", "2 050", "²", "", " , "]
)
def test_what_cannot_be_read(text):
    with pytest.raises(UnreadableError):
        read_numbers(text)


@pytest.mark.parametrize("text", ["-3", "- 3", "−3", "3 -5", "3,-5", "3, -5", "3--5", "(-3, 5)"])
def test_a_minus_is_not_taken_for_a_separator(text):
    with pytest.raises(NotAllowedError, match="negative"):
        read_numbers(text)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("10^18 1e18, 1E18; 1e+18 10**18 10 ^ 18 10¹⁸", (10**18,) * 7),
        ("2*10^5 2 × 10^5 2·10⁵ 2e5 0.2e6", (200_000,) * 5),
        ("3 2^20 3+5", (3, 2**20, 3, 5)),
        ("4.0 4.00 4.000000e+00 1.200000e+03", (4, 4, 4, 1200)),
        ("10^1999", (10**1999,)),
        ("1,100", (1, 100)),
        ("1 100 200", (1, 100, 200)),
        ("1, 100, 200", (1, 100, 200)),
        ('"1","100"', (1, 100)),
        ("1\t100", (1, 100)),
        ('"3,5,7"', (3, 5, 7)),
        ('"3 5 7",,', (3, 5, 7)),
    ],
)
def test_powers_and_numbers_that_only_look_joined(text, numbers):
    assert read_numbers(text) == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "one number or several")
            for text in (
                *(
                    '"1,100"',
                    '"1,100",5',
                    "1,100\t5",
                    "1,100;2,200",
                    "1,100 2,200",
                    "1,100, 5",
                    "2,100;",
                ),
                *("1\xa0100", "5 1\u202f100", '"1 100"', "1 100;5", "1 100,5", "3,0;5,0"),
            )
        ),
        *((text, "one number or two") for text in ("10^9+7", "2^20 - 1", "1+1e9", "2^20–1")),
        *((text, "whole number") for text in ("2^", "2^3^2", "3*5", "1.25e1", "2*3^2", "e5")),
        *((text, "at most 2000 digits") for text in ("10^2000", "9^" + "9" * 99, "1e99999999")),
        ("1.23457E+17", "rounded"),
        ("5,00", "no separators"),
        ("-1e3", "negative"),
    ],
)
def test_what_has_two_readings_or_none(text, cause):
    with pytest.raises(InputError, match=cause):
        read_numbers(text)


def test_the_limits_are_exact():
    assert read_numbers("9" * MOST_DIGITS) == (10**MOST_DIGITS - 1,)
    assert len(read_numbers("1 " * MOST_HEAPS)) == MOST_HEAPS
    for past in ("9" * (MOST_DIGITS + 1), "1 " * (MOST_HEAPS + 1)):
        with pytest.raises(NotAllowedError, match="at most"):
            read_numbers(past)


@pytest.mark.parametrize("value", [(3, 5), [3, 5], numpy.array([3, 5])])
def test_python_forms(value):
    assert [(type(number), number) for number in check_numbers(value)] == [(int, 3), (int, 5)]


@pytest.mark.parametrize(
    "value",
    [2.5, True, (3, "5"), (), -1, [[1]], [10**5000], [1] * (MOST_HEAPS + 1), b"3", {3}],
    ids=range(10),
)
def test_bad_python_forms(value):
    with pytest.raises((UnreadableError, NotAllowedError)):
        check_numbers(value)
