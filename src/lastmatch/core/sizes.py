"""Large round numbers, in the ways that people write them."""

from __future__ import annotations

import re

from lastmatch.core.notation import clean, read_number

_GROUPED = re.compile(r"\d{1,3}([,_\s]\d{3})+")


def read_size(text: str) -> int:
    """A number that stands alone, so that its thousands may be set off: `1,000,000` or `1e6`."""
    return read_number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(clean(text)) else text)
