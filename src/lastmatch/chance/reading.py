"""Reading rivals as people type them."""

import re

from lastmatch.core.text.numbers import clean


def split_rivals(text: str) -> list[str]:
    """The parts of `HHT vs THH`."""
    return [part.strip() for part in re.split(r"(?i)\bvs\b\.?", clean(text))]
