"""Clocks. Nothing relates one reading to another."""

from typing import overload

#@ modifies none
#@ ensures -1e18 < result < 1e18
def time() -> float: ...

#@ modifies none
def time_ns() -> int: ...

#@ modifies none
#@ ensures -1e18 < result < 1e18
def monotonic() -> float: ...

#@ modifies none
def monotonic_ns() -> int: ...

#@ modifies none
#@ ensures -1e18 < result < 1e18
def perf_counter() -> float: ...

#@ modifies none
def perf_counter_ns() -> int: ...

#@ raises ValueError: not seconds >= 0
#@ raises OverflowError: abs(seconds) > 1000000000
#@ raises OSError: seconds > 1000000000
#@ modifies none
#@ ensures seconds >= 0
@overload
def sleep(seconds: int, /) -> None: ...

#@ raises ValueError: not seconds >= 0.0
#@ raises OverflowError: abs(seconds) > 1e9
#@ raises OSError: seconds > 1e9
#@ modifies none
#@ ensures seconds >= 0.0
@overload
def sleep(seconds: float, /) -> None: ...
