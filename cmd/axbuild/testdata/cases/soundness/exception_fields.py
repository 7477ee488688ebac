"""Exceptions are objects with fields."""


class Shortfall(Exception):
    def __init__(self, missing: int) -> None:
        super().__init__("short")
        self.missing = missing


def take(have: int, want: int) -> int:
    if want > have:
        raise Shortfall(want - have)
    return have - want


#@ ensures result == abs(have - want)
def gap(have: int, want: int) -> int:  # expect: proved
    try:
        return take(have, want)
    except Shortfall as error:
        return error.missing


#@ ensures result == have - want
def signed_gap(have: int, want: int) -> int:  # expect: refuted; witness: signed_gap(0, 1)
    try:
        return take(have, want)
    except Shortfall as error:
        return error.missing


#@ modifies none
def changed_in_loop(error: Shortfall, n: int) -> None:  # expect: not-proved; witness: changed_in_loop(Shortfall(1), 0)
    for _ in range(n):
        error = Shortfall(0)
    error.missing = 7


#@ ensures error.missing == old(error.missing)
def changed_after_loop(error: Shortfall, n: int) -> None:  # expect: not-proved; witness: changed_after_loop(Shortfall(1), 0)
    last = error
    for _ in range(n):
        last = Shortfall(0)
    last.missing = 7


def name_is_cleared(n: int) -> int:  # expect: refuted; witness: name_is_cleared(1)
    error = Shortfall(0)
    try:
        take(0, n)
    except Shortfall as error:
        pass
    return error.missing


def wrong_arguments() -> int:  # expect: not-proved; witness: wrong_arguments()
    try:
        raise Shortfall
    except Shortfall:
        return 0


def stop(n: int) -> bool:
    raise StopIteration


def stop_in_generator(xs: list[int]) -> bool:  # expect: not-proved; witness: stop_in_generator([1])
    try:
        return all(stop(x) for x in xs)
    except StopIteration:
        return False
