"""Sell seats on departures. These functions change lists, and say which."""

from search.ordered import is_sorted, lower_bound  # noqa: F401 (the contracts use is_sorted)


class SoldOut(Exception):
    pass


#@ requires 0 <= trip < len(free) and seats > 0
#@ modifies free
#@ ensures len(free) == len(old(free))
#@ ensures free[trip] == old(free[trip]) - seats and free[trip] >= 0
#@ ensures forall i in range(len(free)) :: i != trip ==> free[i] == old(free)[i]
#@ raises SoldOut: old(free[trip]) < seats
def reserve(free: list[int], trip: int, seats: int) -> None:
    if free[trip] < seats:
        raise SoldOut
    free[trip] -= seats


#@ requires is_sorted(times) and len(times) == len(free)
#@ requires times is not free and seats > 0
#@ modifies free
#@ ensures result is not None ==> 0 <= result < len(times) and times[result] >= earliest
#@ ensures result is not None ==> free[result] == old(free)[result] - seats
def book_next(times: list[int], free: list[int], earliest: int, seats: int) -> int | None:
    """Reserve seats on the first departure that is late enough, if it has room."""
    trip = lower_bound(times, earliest)
    if trip == len(times) or free[trip] < seats:
        return None
    reserve(free, trip, seats)
    return trip
