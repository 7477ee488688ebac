"""Binary search. What is said without a premise holds of unsorted lists too."""

from typing import overload

#@ modifies none
#@ ensures 0 <= result <= len(a)
#@ ensures result > 0 ==> a[result - 1] < x
#@ ensures result < len(a) ==> a[result] >= x
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] < x for i in range(result))
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] >= x for i in range(result, len(a)))
@overload
def bisect_left(a: list[int], x: int) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect_left(a: list[float], x: float) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect_left(a: list[str], x: str) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
#@ ensures result > 0 ==> a[result - 1] <= x
#@ ensures result < len(a) ==> a[result] > x
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] <= x for i in range(result))
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] > x for i in range(result, len(a)))
@overload
def bisect_right(a: list[int], x: int) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect_right(a: list[float], x: float) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect_right(a: list[str], x: str) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
#@ ensures result > 0 ==> a[result - 1] <= x
#@ ensures result < len(a) ==> a[result] > x
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] <= x for i in range(result))
#@ ensures all(a[i] <= a[i + 1] for i in range(len(a) - 1)) ==> all(a[i] > x for i in range(result, len(a)))
@overload
def bisect(a: list[int], x: int) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect(a: list[float], x: float) -> int: ...

#@ modifies none
#@ ensures 0 <= result <= len(a)
@overload
def bisect(a: list[str], x: str) -> int: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1 and x in a and sum(a) == old(sum(a)) + x
#@ ensures all(item == x or item in old(a) for item in a)
#@ ensures old(all(a[i] <= a[i + 1] for i in range(len(a) - 1))) ==> (
#@     forall i in range(len(a)), j in range(i, len(a)) :: a[i] <= a[j])
@overload
def insort_left(a: list[int], x: int) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort_left(a: list[float], x: float) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort_left(a: list[str], x: str) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1 and x in a and sum(a) == old(sum(a)) + x
#@ ensures all(item == x or item in old(a) for item in a)
#@ ensures old(all(a[i] <= a[i + 1] for i in range(len(a) - 1))) ==> (
#@     forall i in range(len(a)), j in range(i, len(a)) :: a[i] <= a[j])
@overload
def insort_right(a: list[int], x: int) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort_right(a: list[float], x: float) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort_right(a: list[str], x: str) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1 and x in a and sum(a) == old(sum(a)) + x
#@ ensures all(item == x or item in old(a) for item in a)
#@ ensures old(all(a[i] <= a[i + 1] for i in range(len(a) - 1))) ==> (
#@     forall i in range(len(a)), j in range(i, len(a)) :: a[i] <= a[j])
@overload
def insort(a: list[int], x: int) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort(a: list[float], x: float) -> None: ...

#@ modifies a
#@ ensures len(a) == old(len(a)) + 1
@overload
def insort(a: list[str], x: str) -> None: ...
