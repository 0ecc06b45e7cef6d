"""Reading fractions as people type them."""

import re
from fractions import Fraction
from math import isfinite

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean

_FRACTION = re.compile(r"[-+]?(\d{1,20}/(?!0+$)\d{1,20}|\d{1,20}\.?|\d{0,20}\.\d{1,20})", re.ASCII)


def read_fraction(value: str | Fraction | float) -> Fraction:
    """The exact value of `1/2`, `0.5`, `0,5` or `50%`. A float counts as the decimal it prints."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, float) and isfinite(value):
        return Fraction(str(value))
    text = clean(str(value))
    number = re.sub(r" ?/ ?", "/", text.removesuffix("%").strip())
    number = number.replace(",", ".").replace("−", "-")
    if not _FRACTION.fullmatch(number):
        raise UnreadableError(say("“{text}” is not a number like 1/2 or 0.5.", text=excerpt(text)))
    return Fraction(number) / (100 if text.endswith("%") else 1)
