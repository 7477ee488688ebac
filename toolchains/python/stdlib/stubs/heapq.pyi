"""Heaps of values whose comparison runs no user code and cannot fail."""

from typing import overload

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) + 1 and item in heap and sum(heap) == old(sum(heap)) + item
#@ ensures all(other == item or other in old(heap) for other in heap)
#@ ensures old(all(heap[(i - 1) // 2] <= heap[i] for i in range(1, len(heap)))) ==> (
#@     all(heap[(i - 1) // 2] <= heap[i] for i in range(1, len(heap))))
@overload
def heappush(heap: list[int], item: int, /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) + 1
@overload
def heappush(heap: list[float], item: float, /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) + 1
@overload
def heappush(heap: list[str], item: str, /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) + 1
@overload
def heappush(heap: list[tuple[int, int]], item: tuple[int, int], /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) + 1
@overload
def heappush(heap: list[tuple[int, str]], item: tuple[int, str], /) -> None: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) - 1 and result == old(heap[0]) and sum(heap) == old(sum(heap)) - result
#@ ensures all(other in old(heap) for other in heap)
#@ ensures old(all(heap[(i - 1) // 2] <= heap[i] for i in range(1, len(heap)))) ==> (
#@     all(heap[(i - 1) // 2] <= heap[i] for i in range(1, len(heap)))
#@     and all(result <= other for other in heap))
@overload
def heappop(heap: list[int], /) -> int: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) - 1
@overload
def heappop(heap: list[float], /) -> float: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) - 1
@overload
def heappop(heap: list[str], /) -> str: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) - 1
@overload
def heappop(heap: list[tuple[int, int]], /) -> tuple[int, int]: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) - 1
@overload
def heappop(heap: list[tuple[int, str]], /) -> tuple[int, str]: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) and sum(heap) == old(sum(heap))
#@ ensures all(other in old(heap) for other in heap)
#@ ensures all(heap[(i - 1) // 2] <= heap[i] for i in range(1, len(heap)))
#@ ensures all(heap[0] <= other for other in heap)
@overload
def heapify(heap: list[int], /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap))
@overload
def heapify(heap: list[float], /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap))
@overload
def heapify(heap: list[str], /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap))
@overload
def heapify(heap: list[tuple[int, int]], /) -> None: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap))
@overload
def heapify(heap: list[tuple[int, str]], /) -> None: ...

#@ raises IndexError: old(len(heap)) == 0
#@ modifies heap
#@ ensures len(heap) == old(len(heap)) and result == old(heap[0]) and item in heap
#@ ensures sum(heap) == old(sum(heap)) + item - result
def heapreplace(heap: list[int], item: int, /) -> int: ...

#@ modifies heap
#@ ensures len(heap) == old(len(heap)) and result <= item and sum(heap) == old(sum(heap)) + item - result
def heappushpop(heap: list[int], item: int, /) -> int: ...

#@ modifies none
#@ ensures fresh(result) and len(result) == max(0, min(n, len(iterable)))
#@ ensures all(item in iterable for item in result)
#@ ensures forall i in range(len(result)), j in range(i, len(result)) :: result[i] <= result[j]
#@ ensures len(result) > 0 ==> all(result[0] <= item for item in iterable)
def nsmallest(n: int, iterable: list[int]) -> list[int]: ...

#@ modifies none
#@ ensures fresh(result) and len(result) == max(0, min(n, len(iterable)))
#@ ensures all(item in iterable for item in result)
#@ ensures forall i in range(len(result)), j in range(i, len(result)) :: result[i] >= result[j]
#@ ensures len(result) > 0 ==> all(result[0] >= item for item in iterable)
def nlargest(n: int, iterable: list[int]) -> list[int]: ...
