"""Values that are not quite what the code around them suggests."""

from collections import deque
from collections.abc import Sequence


class Span:
    def __init__(self, ends: tuple[int, int] | None) -> None:
        self.ends = ends or tuple()


#@ ensures result == 2
def count_ends(span: Span) -> int:  # expect: not-proved; witness: count_ends(Span(None))
    return len(span.ends)


class Level:
    def __init__(self, value: int) -> None:
        def spoil():
            nonlocal value
            value = "high"

        spoil()
        self.value = value


#@ verified
def above(level: Level) -> int:  # expect: not-proved; why: raises for Level(1), whose value is a str
    return level.value + 1


#@ ensures len(result) <= 2
def first_two(xs: Sequence[int]) -> Sequence[int]:  # expect: proved; try: first_two([1, 2, 3])
    return xs[:2]


#@ verified
def slice_a_deque() -> int:  # expect: not-proved; witness: slice_a_deque()
    return len(first_two(deque([1, 2, 3])))


#@ modifies none
def with_default(**options: int) -> None:  # expect: not-refuted; try: with_default(a=1)
    options["size"] = 1
