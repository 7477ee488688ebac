"""Parameters whose types come from the standard library, or say little."""

from collections import Counter, defaultdict, deque
from datetime import date
from decimal import Decimal
from pathlib import Path


def next_job(queue: deque[str]) -> str:  # expect: refuted; witness: next_job(deque())
    return queue.popleft()


def favourite(votes: Counter[str]) -> str:  # expect: refuted; witness: favourite(Counter())
    return votes.most_common(1)[0][0]


def file_under(index: defaultdict[str, list[int]], key: str) -> int:  # expect: not-refuted; try: file_under(defaultdict(list), "")
    return len(index.setdefault(key, []))


def anniversary(day: date) -> date:  # expect: refuted; witness: anniversary(date(2024, 2, 29))
    return day.replace(year=day.year + 1)


def first_of_month(day: date) -> date:  # expect: not-refuted; try: first_of_month(date(2024, 2, 29))
    return day.replace(day=1)


def share(total: Decimal, parts: Decimal) -> Decimal:  # expect: refuted; witness: share(Decimal(1), Decimal(0))
    return total / parts


def last_suffix(path: Path) -> str:  # expect: refuted; witness: last_suffix(Path("a"))
    return path.suffixes[-1]


def describe(value: object) -> str:  # expect: refuted; witness: describe("")
    return value[0] if isinstance(value, str) else type(value).__name__


def per_page(total: int, pages=1):  # expect: refuted; witness: per_page(1, 0)
    return total // pages
