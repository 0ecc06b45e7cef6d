"""Games of chance. Each is a subpackage, imported only when asked for."""

import re

from lastmatch.core.text.numbers import clean

__all__ = ["chinos", "dice", "penney", "ruin"]


def split_rivals(text: str) -> list[str]:
    """The parts of `HHT vs THH`."""
    return [part.strip() for part in re.split(r"(?i)\bvs\b\.?", clean(text))]
