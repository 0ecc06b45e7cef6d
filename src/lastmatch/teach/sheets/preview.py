"""A page as SVG, for the preview."""

from lastmatch.core.files.pdf import Mark, Page, Text
from lastmatch.core.verdict import Json


def to_svg(page: Page) -> Json:
    """The page as SVG elements, each a tag, its attributes and its text."""
    in_order = sorted(page.marks, key=lambda mark: isinstance(mark, Text))
    return {"width": page.width, "height": page.height, "elements": list(map(_element, in_order))}


def _element(mark: Mark) -> tuple[str, Json, str]:
    place = {"x": round(mark.x, 2), "y": round(mark.y, 2)}
    if isinstance(mark, Text):
        # A browser that lacks our font squeezes its own into the same room.
        fit = {"textLength": round(mark.width, 2), "lengthAdjust": "spacingAndGlyphs"}
        face = {"font-size": round(mark.size, 2), "font-weight": 700 if mark.bold else 400}
        return "text", place | fit | face, mark.text
    shape = {"width": round(mark.width, 2), "height": round(mark.height, 2), "rx": mark.radius}
    fill = "none" if mark.fill is None else f"hsl(0 0% {mark.fill:.0%})"
    return "rect", place | shape | {"fill": fill, "stroke": "#000", "stroke-width": mark.stroke}, ""
