"""Two calls of a recursive function agree only if nothing but the arguments' values counts."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

TEMPLATE = "%s"
level: int = 0


def bump() -> None:
    #@ modifies level
    global level
    level += 1


class Color(Enum):
    RED = 1

    def weight(self) -> int:
        return level

    def __neg__(self) -> int:
        return level


class Point(NamedTuple):
    x: int

    @property
    def moved(self) -> int:
        return self.x + level


@dataclass(frozen=True)
class Rate:
    base: int

    def now(self) -> int:
        return self.base + level


RATE = Rate(1)
FIRST_WEIGHT: int = Color.RED.weight()


def by_constant(n: int, depth: int) -> str:
    #@ decreases depth
    return TEMPLATE % n if depth <= 0 else by_constant(n, depth - 1)


def same_by_constant(a: int, b: int, depth: int) -> None:  # expect: not-proved; witness: same_by_constant(1, True, 0)
    #@ requires a == b
    first = by_constant(a, depth)
    assert first == by_constant(b, depth)


def fill(template: str, n: int) -> str:
    return template % n


def by_helper(n: int, depth: int) -> str:
    #@ decreases depth
    return fill("%s", n) if depth <= 0 else by_helper(n, depth - 1)


def same_by_helper(a: int, b: int, depth: int) -> None:  # expect: not-proved; witness: same_by_helper(1, True, 0)
    #@ requires a == b
    first = by_helper(a, depth)
    assert first == by_helper(b, depth)


def by_key(n: int, depth: int) -> int:
    #@ decreases depth
    return max([n, 2], key=str) if depth <= 0 else by_key(n, depth - 1)


def same_by_key(a: int, b: int, depth: int) -> None:  # expect: not-proved; witness: same_by_key(1, True, 0)
    #@ requires a == b
    first = by_key(a, depth)
    assert first == by_key(b, depth)


def among(x: float, y: float, depth: int) -> bool:
    #@ decreases depth
    return x in [y] if depth <= 0 else among(x, y, depth - 1)


def same_among(x: float, y: float, depth: int) -> None:  # expect: not-proved; witness: same_among(math.nan, float("nan"), 0)
    #@ requires math.isnan(x) and math.isnan(y)
    nan = x + 1.0
    first = among(nan, nan, depth)
    assert first == among(nan, y + 1.0, depth)


def precedes(xs: list[float], ys: list[float], depth: int) -> bool:
    #@ decreases depth
    return xs <= ys if depth <= 0 else precedes(xs, ys, depth - 1)


def same_precedes(x: float, depth: int) -> None:  # expect: not-proved; witness: same_precedes(math.nan, 0)
    #@ requires math.isnan(x)
    nan = x + 1.0
    first = precedes([nan], [nan], depth)
    assert first == precedes([nan], [x + 1.0], depth)


def above(xs: list[float], limit: float, n: int) -> int:
    #@ requires 0 <= n <= len(xs)
    #@ decreases n
    return 0 if n == 0 else above(xs, limit, n - 1) + int(xs[n - 1] > limit)


def same_above(xs: list[float], limit: float) -> None:  # expect: proved
    first = above(xs, limit, len(xs))
    assert first == above(xs, limit, len(xs))


def by_method(v: Color, depth: int) -> int:
    #@ decreases depth
    return v.weight() if depth <= 0 else by_method(v, depth - 1)


def same_by_method(v: Color, depth: int) -> None:  # expect: not-proved; witness: same_by_method(Color.RED, 0)
    #@ modifies level
    first = by_method(v, depth)
    bump()
    assert first == by_method(v, depth)


def by_operator(v: Color, depth: int) -> int:
    #@ decreases depth
    return -v if depth <= 0 else by_operator(v, depth - 1)


def same_by_operator(v: Color, depth: int) -> None:  # expect: not-proved; witness: same_by_operator(Color.RED, 0)
    #@ modifies level
    first = by_operator(v, depth)
    bump()
    assert first == by_operator(v, depth)


def by_property(v: Point, depth: int) -> int:
    #@ decreases depth
    return v.moved if depth <= 0 else by_property(v, depth - 1)


def same_by_property(v: Point, depth: int) -> None:  # expect: not-proved; witness: same_by_property(Point(1), 0)
    #@ modifies level
    first = by_property(v, depth)
    bump()
    assert first == by_property(v, depth)


def by_record(v: int, depth: int) -> int:
    #@ decreases depth
    return RATE.now() if depth <= 0 else by_record(v, depth - 1)


def same_by_record(v: int, depth: int) -> None:  # expect: not-proved; witness: same_by_record(0, 0)
    #@ modifies level
    first = by_record(v, depth)
    bump()
    assert first == by_record(v, depth)


def weight_is_current() -> None:  # expect: not-proved; witness: (bump(), weight_is_current())
    first = FIRST_WEIGHT
    assert first == level
