"""Class, sequence and value patterns."""

from dataclasses import dataclass, field


@dataclass
class Move:
    tag: int = field(kw_only=True)
    dx: int
    dy: int


#@ ensures result == m.dx
def by_position(m: Move) -> int:  # expect: proved
    match m:
        case Move(a, _):
            return a
    return 0


#@ ensures result == m.tag
def keyword_only_is_skipped(m: Move) -> int:  # expect: refuted; witness: keyword_only_is_skipped(Move(1, 2, tag=0))
    match m:
        case Move(a, _):
            return a
    return 0


#@ ensures result == max(len(xs) - 2, 0)
def middle(xs: list[int]) -> int:  # expect: proved
    match xs:
        case [_, *inner, _]:
            return len(inner)
    return 0


#@ ensures result == 0
def failed_guard_binds(n: int) -> int:  # expect: refuted; witness: failed_guard_binds(1)
    k = 0
    match n:
        case k if k < 0:
            return 0
    return k


#@ ensures result == (n == 1)
def true_is_by_identity(n: int) -> bool:  # expect: refuted; witness: true_is_by_identity(1)
    match n:
        case True:
            return True
    return False


#@ ensures result
def str_is_no_sequence(s: str) -> bool:  # expect: proved
    match s:
        case [*_]:
            return False
    return True


def no_case(n: int | str | None) -> int:  # expect: refuted; witness: no_case(None)
    match n:
        case int() | str():
            return 1
