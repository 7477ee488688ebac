"""Sorting, and the smallest and largest items."""


#@ ensures all(result[i] <= result[j] for j in range(len(result)) for i in range(j))
#@ ensures all(result.count(x) == xs.count(x) for x in xs)
def ascending(xs: list[int]) -> list[int]:  # expect: proved
    return sorted(xs)


#@ ensures xs == sorted(old(xs))
def in_place(xs: list[int]) -> None:  # expect: proved
    xs.sort()


#@ ensures result == xs
def unchanged(xs: list[int]) -> list[int]:  # expect: refuted; witness: unchanged([1, 0])
    return sorted(xs)


#@ requires all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))
#@ ensures result == xs
def already_sorted(xs: list[int]) -> list[int]:  # expect: proved
    return sorted(xs)


#@ requires xs
#@ ensures result == (min(xs), max(xs))
def ends(xs: list[int]) -> tuple[int, int]:  # expect: proved
    ranked = sorted(xs)
    return ranked[0], ranked[-1]


#@ requires k >= 0
#@ ensures len(result) == min(k, len(rows)) and all(row in rows for row in result)
#@ ensures all(result[i][1] >= result[i + 1][1] for i in range(len(result) - 1))
def top(rows: list[tuple[str, int]], k: int) -> list[tuple[str, int]]:  # expect: proved
    return sorted(rows, key=lambda row: row[1], reverse=True)[:k]


#@ ensures result == [(2, 1), (1, 0), (3, 0)]
def stable() -> list[tuple[int, int]]:  # expect: proved
    return sorted([(1, 0), (2, 1), (3, 0)], key=lambda pair: pair[1], reverse=True)


#@ ensures result[0] <= result[1] <= result[2] and sum(result) == a + b + c
def three(a: int, b: int, c: int) -> list[int]:  # expect: proved
    return sorted([a, b, c])


#@ ensures len(result) == len(d) and all(name in d for name in result)
def names(d: dict[str, int]) -> list[str]:  # expect: proved
    return sorted(d)


#@ ensures all(d[name] == n for name, n in result)
def ranked(d: dict[str, int]) -> list[tuple[str, int]]:  # expect: proved
    return sorted(d.items(), key=lambda item: (-item[1], item[0]))


def with_gaps(xs: list[int | None]) -> list[int | None]:  # expect: refuted; witness: with_gaps([None, 1])
    return sorted(xs)


#@ ensures all(result[i] <= result[i + 1] for i in range(len(result) - 1))
def floats(xs: list[float]) -> list[float]:  # expect: not-proved; witness: floats([float("nan"), 1.0])
    return sorted(xs)


#@ requires words
#@ ensures result in words and all(len(word) <= len(result) for word in words)
def longest(words: list[str]) -> str:  # expect: proved
    return max(words, key=len)


#@ requires xs
#@ ensures result == xs.index(min(xs))
def lowest_position(xs: list[int]) -> int:  # expect: proved
    return min(range(len(xs)), key=lambda i: xs[i])


#@ ensures result == -1
def first_of_a_tie() -> int:  # expect: proved
    return max(-1, 1, key=abs)


#@ requires xs
#@ ensures max(xs) == max(old(max(xs)), x)
def append_keeps_max(xs: list[int], x: int) -> None:  # expect: proved
    xs.append(x)


#@ ensures result >= 0
def smallest_positive(xs: list[int]) -> int:  # expect: proved
    return min((x for x in xs if x > 0), default=0)


#@ ensures result not in ids
def next_id(ids: set[int]) -> int:  # expect: proved
    return max(ids, default=0) + 1


#@ ensures result not in ids
def next_id_by_size(ids: set[int]) -> int:  # expect: refuted; witness: next_id_by_size({2})
    return len(ids) + 1


#@ raises ValueError
#@ ensures result >= 1 and xs[result] == x
def later_position(xs: list[int], x: int) -> int:  # expect: proved
    return xs.index(x, 1)


def sorts_nan_with_none(x: float) -> int:  # expect: not-proved; witness: sorts_nan_with_none(float("nan"))
    #@ requires x != x
    return len(sorted([x, None]))
