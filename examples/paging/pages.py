"""Split a listing into pages. The contracts are plain asserts.

This folder has no BUILD.star, so it gets `:lib` and `:verify` by itself.
"""

from arith.bounds import ceil_div, clamp

PAGE_SIZE = 25


def page_count(items: int) -> int:
    """An empty listing still has one page."""
    assert items >= 0
    pages = max(1, ceil_div(items, PAGE_SIZE))
    assert pages >= 1 and (pages - 1) * PAGE_SIZE <= items <= pages * PAGE_SIZE
    return pages


def page_start(items: int, requested: int) -> int:
    """Where a page starts. A page number out of range gives the nearest page."""
    assert items >= 0
    page = clamp(requested, 1, page_count(items))
    start = (page - 1) * PAGE_SIZE
    assert 0 <= start <= items and start % PAGE_SIZE == 0
    return start
