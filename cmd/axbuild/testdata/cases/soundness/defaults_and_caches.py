"""Defaults are arguments too, and a cache may answer for an equal argument."""

import functools


#@ ensures result
def default_is_float(x: float = 0) -> bool:  # expect: not-proved; witness: default_is_float()
    return isinstance(x, float)


def default_overflows(x: float = 10**400) -> float:  # expect: not-proved; witness: default_overflows()
    return x * 0.5


def remember(n: int, seen: list[int] = []) -> int:
    seen.append(n)
    return len(seen)


#@ ensures result == 1
def second_call() -> int:  # expect: not-proved; witness: second_call()
    remember(1)
    return remember(2)


@functools.cache
def first(a: int, b: int) -> int:
    return a


#@ ensures not result
def cached_bool() -> bool:  # expect: not-proved; witness: cached_bool()
    first(True, 0)
    return isinstance(first(1, 0), bool)


#@ requires n >= 0
#@ ensures result >= 1
@functools.lru_cache(maxsize=None)
def ways(n: int) -> int:  # expect: proved
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)


#@ requires n >= 0
#@ ensures result > n
@functools.cache
def few_ways(n: int) -> int:  # expect: refuted; witness: few_ways(1)
    return 1 if n < 2 else few_ways(n - 1) + few_ways(n - 2)


#@ ensures len(result) == 0
@functools.cache
def empty(n: int) -> list[int]:  # expect: not-proved; witness: (empty(0).append(1), empty(0))
    return []


@functools.cache
def total(xs: list[int]) -> int:  # expect: not-proved; witness: total([])
    return len(xs)
