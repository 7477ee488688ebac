"""Loops that build or change a list."""


#@ ensures len(result) == len(xs)
#@ ensures forall k in range(len(xs)) :: result[k] == 2 * xs[k]
def doubled(xs: list[int]) -> list[int]:  # expect: proved
    out = []
    for x in xs:
        out.append(2 * x)
    return out


#@ ensures len(result) <= len(xs)
#@ ensures all(x > 0 and x in xs for x in result)
#@ ensures all(x in result for x in xs if x > 0)
def positives(xs: list[int]) -> list[int]:  # expect: proved
    kept: list[int] = []
    for x in xs:
        if x > 0:
            kept.append(x)
    return kept


#@ ensures len(result) == len(xs)
#@ ensures forall k in range(len(xs)) :: result[k] == xs[len(xs) - 1 - k]
def backwards(xs: list[int]) -> list[int]:  # expect: proved
    out: list[int] = []
    for i in range(len(xs) - 1, -1, -1):
        out.append(xs[i])
    return out


#@ modifies xs
#@ ensures len(xs) == old(len(xs))
#@ ensures forall k in range(len(xs)) :: xs[k] == old(xs)[k] + step
def shift(xs: list[int], step: int) -> None:  # expect: proved
    for i in range(len(xs)):
        xs[i] += step


#@ modifies xs
#@ ensures all(x >= 0 for x in xs)
def clip(xs: list[int]) -> None:  # expect: proved
    for i, x in enumerate(xs):
        if x < 0:
            xs[i] = 0


#@ modifies xs
#@ ensures len(xs) == old(len(xs))
#@ ensures forall k in range(len(xs)) :: xs[k] == old(xs)[len(xs) - 1 - k]
def flip(xs: list[int]) -> None:  # expect: proved
    low, high = 0, len(xs) - 1
    while low < high:
        xs[low], xs[high] = xs[high], xs[low]
        low += 1
        high -= 1


#@ ensures len(result) == max(len(xs), width)
def padded(xs: list[int], width: int) -> list[int]:  # expect: proved
    out = list(xs)
    while len(out) < width:
        out.append(0)
    return out


#@ ensures len(result[0]) + len(result[1]) == len(xs)
#@ ensures all(x % 2 == 0 for x in result[0])
def by_parity(xs: list[int]) -> tuple[list[int], list[int]]:  # expect: proved
    even, odd = [], []
    for x in xs:
        if x % 2 == 0:
            even.append(x)
        else:
            odd.append(x)
    return even, odd


#@ requires len(xs) > 0
#@ ensures len(result) == len(xs)
#@ ensures forall k in range(len(xs)) :: result[k] >= xs[k]
#@ ensures forall k in range(1, len(xs)) :: result[k - 1] <= result[k]
def running_peak(xs: list[int]) -> list[int]:  # expect: proved
    peaks = [xs[0]]
    for i in range(1, len(xs)):
        peaks.append(max(peaks[-1], xs[i]))
    return peaks
