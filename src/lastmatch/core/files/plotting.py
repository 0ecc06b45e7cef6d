"""The one way to make a plot. Its words are text, whatever signs a user has put in them."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@contextmanager
def plain_figure(width: float, height: float, dpi: int) -> Iterator[Figure]:
    """A figure of so many inches, to be drawn and saved inside the block. Nothing in it is TeX."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    no_tex = rc_context(
        {"text.parse_math": False, "text.usetex": False, "axes.formatter.use_mathtext": False}
    )
    with no_tex, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        yield Figure(figsize=(width, height), dpi=dpi, layout="constrained")
