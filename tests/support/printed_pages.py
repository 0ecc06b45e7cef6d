"""Checking where the marks of a laid-out page fall."""

from itertools import combinations

from lastmatch.core.files.pdf import Text, can_print

PRINTERS_MARGIN = 25


def extent(mark):
    if isinstance(mark, Text):
        return mark.x, mark.y - 0.76 * mark.size, mark.x + mark.width, mark.y + 0.22 * mark.size
    return mark.x, mark.y, mark.x + mark.width, mark.y + mark.height


def overlap(a, b):
    return a[0] < b[2] - 0.1 and b[0] < a[2] - 0.1 and a[1] < b[3] - 0.1 and b[1] < a[3] - 0.1


def inside(a, b):
    return b[0] <= a[0] + 0.1 and b[1] <= a[1] + 0.1 and a[2] <= b[2] + 0.1 and a[3] <= b[3] + 0.1


def assert_clean(page):
    """Nothing is off the page or unprintable, and no text touches other text or crosses a line."""
    margin = PRINTERS_MARGIN / page.scale
    printable = (margin, margin, page.width - margin, page.height - margin)
    assert [mark for mark in page.marks if not inside(extent(mark), printable)] == []
    texts = {mark: extent(mark) for mark in page.marks if isinstance(mark, Text)}
    assert all(can_print(char, text.bold) for text in texts for char in set(text.text))
    assert [(a, b) for a, b in combinations(texts, 2) if overlap(texts[a], texts[b])] == []
    boxes = [extent(mark) for mark in page.marks if not isinstance(mark, Text)]
    crossing = [t for t, at in texts.items() for b in boxes if overlap(at, b) and not inside(at, b)]
    assert crossing == []
