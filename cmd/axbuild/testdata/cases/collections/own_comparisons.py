"""Keys and sort orders that run the user's code, and other easy mistakes."""

import re
from enum import Enum, IntEnum
from typing import NamedTuple


class Alike(Enum):
    A = 1
    B = 2

    def __eq__(self, other: object) -> bool:
        return True

    def __hash__(self) -> int:
        return 0


class Backwards(IntEnum):
    A = 1
    B = 2

    def __gt__(self, other: int) -> bool:
        return int(self) < int(other)


class Loose(NamedTuple):
    n: int

    def __eq__(self, other: object) -> bool:
        return True

    def __hash__(self) -> int:
        return 0


#@ ensures result == 2
def enum_keys() -> int:  # expect: not-proved; witness: enum_keys()
    return len({Alike.A, Alike.B})


#@ ensures result == 2
def tuple_keys() -> int:  # expect: not-proved; witness: tuple_keys()
    return len({Loose(1), Loose(2)})


#@ ensures result is Backwards.B
def largest() -> Backwards:  # expect: not-proved; witness: largest()
    return max([Backwards.A, Backwards.B])


#@ ensures result == -1
def key_is_none() -> int:  # expect: not-proved; witness: key_is_none()
    key = None
    try:
        return max([1, 2], key=key)
    except TypeError:
        return -1


#@ ensures result == [1, 2]
def key_reads_the_list() -> list[int]:  # expect: not-proved; witness: key_reads_the_list()
    xs = [2, 1]
    xs.sort(key=lambda x: x * len(xs))
    return xs


#@ ensures 0 <= result <= len(codes)
def valid_codes(codes: list[str]) -> int:  # expect: proved
    return sum(1 for code in codes if re.fullmatch(r"[A-Z]{3}", code))


#@ requires n > 1
#@ ensures result == 0
def layers(n: int) -> int:  # expect: proved
    cube = [[[0] for _ in range(n)] for _ in range(n)]
    cube[0][1][0] = 1
    return cube[1][1][0] + cube[0][0][0]


#@ requires n > 1
#@ ensures result == 0
def shared_layers(n: int) -> int:  # expect: refuted; witness: shared_layers(2)
    cube = [[[0]] * n for _ in range(n)]
    cube[0][1][0] = 1
    return cube[0][0][0]


#@ requires n > 1
#@ ensures result == 1
def own_numbers(n: int) -> int:  # expect: proved
    rows = [[i] for i in range(n)]
    return rows[1][0] - rows[0][0]
