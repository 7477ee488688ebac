"""Ordinary control flow over ints and lists."""

from typing import Final, Optional

LIMIT: Final = 10
SIZES: Final[tuple[int, ...]] = (1, 2, 4)


class Empty(LookupError):
    pass


#@ raises Empty: len(xs) == 0
#@ ensures result == old(xs[-1])
def take(xs: list[int]) -> int:  # expect: proved
    try:
        return xs.pop()
    except IndexError as error:
        raise Empty("nothing left") from error


#@ requires n >= 1
#@ ensures result >= 0
def halvings(n: int) -> int:  # expect: proved
    count = 0
    while True:
        if n == 1:
            break
        n //= 2
        count += 1
    return count


#@ requires a >= 0 and b >= 0
#@ ensures result >= 0
def gcd(a: int, b: int) -> int:  # expect: proved
    while b:
        a, b = b, a % b
    return a


#@ requires a >= 0 and b >= 0
#@ ensures result >= 0
def gcd_by_recursion(a: int, b: int) -> int:  # expect: proved
    return a if b == 0 else gcd_by_recursion(b, a % b)


#@ requires m >= 0 and n >= 0
#@ ensures result > 0
#@ decreases (m, n)
def ackermann(m: int, n: int) -> int:  # expect: proved; try: ackermann(1, 1)
    if m == 0:
        return n + 1
    return ackermann(m - 1, 1 if n == 0 else ackermann(m, n - 1))


#@ requires n >= 0
#@ ensures result == (n % 2 == 0)
def is_even(n: int) -> bool:  # expect: proved
    return n == 0 or is_odd(n - 1)


#@ requires n >= 0
#@ ensures result == (n % 2 == 1)
def is_odd(n: int) -> bool:  # expect: proved
    return n != 0 and is_even(n - 1)


def scaled(value: int, /, factor: int = 2, *, cap: Optional[int] = LIMIT) -> int:
    return value * factor if cap is None else min(value * factor, cap)


#@ ensures result <= LIMIT
def capped(value: int) -> int:  # expect: proved
    return scaled(value, factor=SIZES[-1])


#@ requires rows >= 0 and columns >= 0
#@ modifies none
#@ ensures len(result) == rows
#@ ensures all(len(row) == columns for row in result)
def grid(rows: int, columns: int) -> list[list[int]]:  # expect: proved
    made: list[list[int]] = []
    for i in range(rows):
        #@ invariant len(made) == i
        #@ invariant all(len(row) == columns for row in made)
        row: list[int] = []
        for j in range(columns):
            #@ invariant len(row) == j
            row.append(i * j)
        made.append(row)
    return made


#@ requires all(len(row) > 0 for row in rows)
#@ modifies rows
#@ ensures all(row[0] == 0 for row in rows)
def clear_first_column(rows: list[list[int]]) -> None:  # expect: proved
    for i in range(len(rows)):
        #@ invariant all(rows[k][0] == 0 for k in range(i))
        rows[i][0] = 0


#@ requires size >= 1
#@ ensures len(result) == size
def buckets(xs: list[int], size: int) -> list[list[int]]:  # expect: proved
    made: list[list[int]] = [[] for _ in range(size)]
    for x in xs:
        made[x % size].append(x)
    return made


#@ ensures len(result) >= 1
def runs(xs: list[int]) -> list[list[int]]:  # expect: proved
    groups: list[list[int]] = [[]]
    for x in xs:
        if x == 0:
            groups.append([])
        else:
            groups[-1].append(x)
    return groups


#@ modifies lengths
def measure(names: list[str], lengths: list[int]) -> None:  # expect: proved
    for name in names:
        lengths.append(len(name))


#@ ensures result >= 0
def present(readings: list[Optional[int]]) -> int:  # expect: proved
    total = 0
    for reading in readings:
        if reading is None:
            continue
        total += abs(reading)
    return total


#@ requires n > 0
#@ ensures result == n - 1
def last_index(n: int) -> int:  # expect: not-refuted
    for i in range(n):
        last = i
    return last


#@ requires step > 0
#@ ensures result >= 0
def strides(stop: int, step: int) -> int:  # expect: proved
    total = 0
    for i in range(0, stop, step):
        total += i
    return total


#@ modifies xs
#@ ensures len(xs) == old(len(xs))
def bubble(xs: list[int]) -> None:  # expect: proved
    n = len(xs)
    for i in range(n):
        for j in range(n - i - 1):
            if xs[j] > xs[j + 1]:
                xs[j], xs[j + 1] = xs[j + 1], xs[j]
