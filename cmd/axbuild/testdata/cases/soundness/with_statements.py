"""A context manager runs on every way out, and may swallow an exception."""

from contextlib import suppress


class Depth:
    def __init__(self) -> None:
        self.n = 0

    def __enter__(self) -> int:
        self.n += 1
        return self.n

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self.n -= 1


class Quiet:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, trace: object) -> bool:
        return True


#@ ensures d.n == old(d.n) and result == d.n + 1
def balanced(d: Depth) -> int:  # expect: proved
    with d as level:
        return level


#@ ensures result == d.n
def read_inside(d: Depth) -> int:  # expect: refuted; witness: read_inside(Depth())
    with d:
        return d.n


def swallowed(n: int) -> int:  # expect: refuted; witness: swallowed(0)
    with Quiet():
        return 1 // n


def swallowed_then_zero(n: int) -> int:  # expect: proved
    with Quiet():
        return 1 // n
    return 0


def not_swallowed(n: int) -> int:  # expect: refuted; witness: not_swallowed(0)
    with Depth():
        return 1 // n


def suppressed(xs: list[int]) -> int:  # expect: refuted; witness: suppressed([])
    with suppress(LookupError):
        first = xs[0]
    return first


#@ ensures d.n == old(d.n)
def left_by_break(d: Depth, n: int) -> None:  # expect: proved
    for _ in range(n):
        #@ invariant d.n == old(d.n)
        with d:
            break
