"""Hooks that change more of a class than their own name."""

import itertools
from dataclasses import dataclass
from enum import Enum

TICKS = itertools.count()


class Lazy:
    now: int

    def __getattr__(self, name: str) -> int:
        return next(TICKS)


#@ ensures result
def same_twice(clock: Lazy) -> bool:  # expect: not-proved; witness: same_twice(Lazy())
    return clock.now == clock.now


class Record:
    def __init_subclass__(cls) -> None:
        dataclass(cls)


class Empty(Record):
    pass


#@ ensures not result
def are_equal() -> bool:  # expect: not-proved; witness: are_equal()
    return Empty() == Empty()


class Unhashable(Enum):
    A = 1
    __hash__ = None


#@ verified
def as_member() -> int:  # expect: not-proved; witness: as_member()
    return len({Unhashable.A})


class Plain:
    __hash__ = None

    def __del__(self) -> None:
        pass

    #@ ensures result == 1
    def one(self) -> int:  # expect: proved; try: Plain().one()
        return 1
