"""Comprehensions, and generators that are consumed at once."""


#@ ensures all(x in xs and x % 2 == 0 for x in result) and all(x in result for x in xs if x % 2 == 0)
def evens(xs: list[int]) -> list[int]:  # expect: proved
    return [x for x in xs if x % 2 == 0]


#@ ensures len(result) == len(xs)
def evens_are_all(xs: list[int]) -> list[int]:  # expect: refuted; witness: evens_are_all([1])
    return [x for x in xs if x % 2 == 0]


#@ ensures result == [x for x in xs if x > 0]
def positives(xs: list[int]) -> list[int]:  # expect: proved
    kept: list[int] = []
    for i, x in enumerate(xs):
        #@ invariant kept == [x for x in xs[:i] if x > 0]
        if x > 0:
            kept.append(x)
    return kept


#@ ensures all(result[k] < result[k + 1] for k in range(len(result) - 1)) and all(xs[i] == x for i in result)
def positions(xs: list[str], x: str) -> list[int]:  # expect: proved
    return [i for i, y in enumerate(xs) if y == x]


#@ ensures len(result) == len(xs) - xs.count(None)
def present(xs: list[int | None]) -> list[int]:  # expect: proved
    return [x for x in xs if x is not None]


#@ ensures all(x in result for row in rows for x in row) and len(result) == sum(len(row) for row in rows)
def flat(rows: list[list[int]]) -> list[int]:  # expect: proved
    return [x for row in rows for x in row]


#@ ensures all(0 <= a < b < n for a, b in result)
def pairs(n: int) -> list[tuple[int, int]]:  # expect: proved
    return [(a, b) for a in range(n) for b in range(n) if a < b]


#@ ensures all(a < b for a, b in result)
def pairs_with_ties(n: int) -> list[tuple[int, int]]:  # expect: refuted; witness: pairs_with_ties(1)
    return [(a, b) for a in range(n) for b in range(a, n)]


#@ requires n > 0 and m > 1
#@ ensures len(result) == m and all(len(row) == n for row in result)
#@ ensures result[0][0] == 1 and result[1][0] == 0
def grid(n: int, m: int) -> list[list[int]]:  # expect: proved
    rows = [[0] * n for _ in range(m)]
    rows[0][0] = 1
    return rows


#@ requires m > 1
#@ ensures result == 0
def one_row(m: int) -> int:  # expect: refuted; witness: one_row(2)
    row = [0]
    rows = [row for _ in range(m)]
    rows[0][0] = 1
    return rows[1][0]


#@ requires rows and all(len(row) == len(rows[0]) for row in rows)
#@ ensures all(result[j][i] == rows[i][j] for i in range(len(rows)) for j in range(len(rows[0])))
def transposed(rows: list[list[int]]) -> list[list[int]]:  # expect: proved
    return [[row[j] for row in rows] for j in range(len(rows[0]))]


#@ requires rows and rows[0]
#@ modifies none
#@ ensures rows == old(rows)
def edit_a_deep_copy(rows: list[list[int]]) -> None:  # expect: proved
    copy = [row[:] for row in rows]
    copy[0][0] += 1


#@ raises KeyError: any(name not in prices for name in names)
#@ ensures all(name in prices for name in names)
def total(prices: dict[str, int], names: list[str]) -> int:  # expect: proved
    return sum(prices[name] for name in names)


#@ ensures result is None or result in xs and result < 0
#@ ensures result is not None or all(x >= 0 for x in xs)
def first_negative(xs: list[int]) -> int | None:  # expect: proved
    return next((x for x in xs if x < 0), None)


def first_or_fail(xs: list[int]) -> int:  # expect: refuted; witness: first_or_fail([])
    return next(x for x in xs if x < 0)


#@ requires xs and xs[0] == 1
#@ ensures result == 1
def stops_early(xs: list[int]) -> int:  # expect: proved
    return next(x for x in xs if 1 // x)


#@ ensures result == -1
def zip_stops_early() -> int:  # expect: not-proved; witness: zip_stops_early()
    try:
        return len(list(zip([1], (1 // x for x in [1, 0]))))
    except ZeroDivisionError:
        return -1


#@ raises KeyError
def consumer_raises_first() -> int:  # expect: not-proved; witness: consumer_raises_first()
    return max(({0: 0}[k] for k in [0, 1]), key=lambda v: 1 // v)


#@ raises StopIteration
def stop_inside(xs: list[int]) -> int:  # expect: not-proved; witness: stop_inside([1])
    return sum(next(y for y in xs if y > x) for x in xs)


#@ ensures result == 6
def changed_before_use() -> int:  # expect: not-proved; witness: changed_before_use()
    xs = [1, 2]
    return sum(xs, xs.pop() + 1)


#@ ensures result == 0
def extend_half_way() -> int:  # expect: not-proved; witness: extend_half_way()
    xs: list[int] = []
    try:
        xs.extend(1 // x for x in [1, 0])
    except ZeroDivisionError:
        pass
    return len(xs)


#@ ensures result == 7
def variable_survives_exception() -> int:  # expect: proved
    x = 7
    try:
        [1 // x for x in [1, 0]]
    except ZeroDivisionError:
        pass
    return x


#@ ensures all(x != 0 for x in result)
def nonzero(xs: list[int]) -> tuple[int, ...]:  # expect: proved
    return tuple(filter(None, xs))
