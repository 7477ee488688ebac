"""Search sorted lists. The loops carry invariants."""

from arith.bounds import midpoint


def is_sorted(xs: list[int]) -> bool:
    return all(xs[i] <= xs[j] for i in range(len(xs)) for j in range(i, len(xs)))


#@ requires is_sorted(xs)
#@ ensures 0 <= result <= len(xs)
#@ ensures forall i in range(result) :: xs[i] < key
#@ ensures forall i in range(result, len(xs)) :: xs[i] >= key
def lower_bound(xs: list[int], key: int) -> int:
    """The first place where key can go without breaking the order."""
    low, high = 0, len(xs)
    while low < high:
        #@ invariant 0 <= low <= high <= len(xs)
        #@ invariant forall i in range(low) :: xs[i] < key
        #@ invariant forall i in range(high, len(xs)) :: xs[i] >= key
        middle = midpoint(low, high)
        if xs[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low


#@ requires is_sorted(xs)
#@ ensures result is not None ==> 0 <= result < len(xs) and xs[result] == key
#@ ensures result is None ==> forall i in range(len(xs)) :: xs[i] != key
def find(xs: list[int], key: int) -> int | None:
    at = lower_bound(xs, key)
    if at < len(xs) and xs[at] == key:
        return at
    return None
