"""The one way to make a plot. Its words are text, whatever signs a user has put in them."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from lastmatch.core.files.saving import PLOT_ENDINGS, check_ending

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK = "#b3321a"


def plotted(
    path: Path, draw: Callable[[Figure], None], inches: tuple[float, float], dpi: int
) -> bytes:
    """What `draw` puts on a figure, as the kind of file that `path` names. Nothing in it is TeX."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    check_ending(path, PLOT_ENDINGS)
    no_tex = rc_context(
        {"text.parse_math": False, "text.usetex": False, "axes.formatter.use_mathtext": False}
    )
    with no_tex, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        draw(figure := Figure(figsize=inches, dpi=dpi, layout="constrained"))
        figure.savefig(picture := BytesIO(), format=path.suffix[1:].lower())
    return picture.getvalue()
