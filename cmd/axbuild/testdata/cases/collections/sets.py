"""Sets and frozensets."""

from typing import Final

VOWELS = frozenset("aeiou")
WEEKEND: Final = {"sat", "sun"}


#@ ensures x in s and len(s) == old(len(s)) + (0 if old(x in s) else 1)
def add(s: set[int], x: int) -> None:  # expect: proved
    s.add(x)


#@ ensures s == old(s) - {x}
def discard(s: set[str], x: str) -> None:  # expect: proved
    s.discard(x)


def remove(s: set[int], x: int) -> None:  # expect: refuted; witness: remove(set(), 1)
    s.remove(x)


#@ requires s
#@ ensures result in old(s) and result not in s and len(s) == old(len(s)) - 1
def take(s: set[int]) -> int:  # expect: proved
    return s.pop()


#@ ensures a <= result and b <= result and all(x in a or x in b for x in result)
#@ ensures max(len(a), len(b)) <= len(result) <= len(a) + len(b)
#@ ensures len(result) == len(a) + len(b) - len(a & b)
def union(a: set[int], b: set[int]) -> set[int]:  # expect: proved
    return a | b


#@ ensures len(result) == len(a) + len(b)
def union_adds(a: set[int], b: set[int]) -> set[int]:  # expect: refuted; witness: union_adds({1}, {1})
    return a.union(b)


#@ ensures result.issubset(a) and len(result) <= min(len(a), len(b))
def common(a: set[str], b: set[str]) -> set[str]:  # expect: proved
    return a & b


#@ ensures result.isdisjoint(b) and result | (a & b) == a
def difference(a: set[int], b: frozenset[int]) -> set[int]:  # expect: proved
    return a - b


#@ ensures result == (a | b) - (a & b)
def either(a: set[int], b: set[int]) -> set[int]:  # expect: proved
    return a ^ b


#@ ensures result == (not needed <= granted)
def lacks_any(needed: set[str], granted: set[str]) -> bool:  # expect: proved
    return len(needed - granted) > 0


#@ ensures result == (a < b)
def not_superset(a: set[int], b: set[int]) -> bool:  # expect: refuted; witness: not_superset({1}, {2})
    return not a >= b


#@ ensures all(x in s for x in xs) and old(s) <= s
def absorb(s: set[int], xs: list[int]) -> None:  # expect: proved
    s.update(xs)


#@ ensures b == old(b)
def subtract(a: set[int], b: set[int]) -> None:  # expect: refuted; witness: subtract(s := {1}, s)
    a -= b


#@ ensures result == all(xs[i] != xs[j] for i in range(len(xs)) for j in range(i))
def distinct(xs: list[int]) -> bool:  # expect: proved
    return len(set(xs)) == len(xs)


#@ ensures result <= len(xs) and (result > 0) == (len(xs) > 0)
def kinds(xs: list[str]) -> int:  # expect: proved
    return len(set(xs))


#@ ensures set(result) == set(xs)
#@ ensures all(result[i] < result[i + 1] for i in range(len(result) - 1))
def sorted_distinct(xs: list[int]) -> list[int]:  # expect: proved
    return sorted(set(xs))


#@ ensures all(x in result for x in xs)
def unique(xs: list[int]) -> list[int]:  # expect: proved
    seen: set[int] = set()
    kept: list[int] = []
    for i, x in enumerate(xs):
        #@ invariant all(y in kept for y in seen) and all(xs[k] in seen for k in range(i))
        if x not in seen:
            seen.add(x)
            kept.append(x)
    return kept


#@ ensures len(result) == len(s) and all(x in s for x in result) and all(x in result for x in s)
def listed(s: set[int]) -> list[int]:  # expect: proved
    return list(s)


#@ requires all(x > 0 for x in s)
#@ ensures result >= len(s)
def add_up(s: set[int]) -> int:  # expect: proved
    total = 0
    for i, x in enumerate(s):
        #@ invariant total >= i
        total += x
    return total


#@ ensures result == [1, 8]
def in_written_order() -> list[int]:  # expect: refuted; witness: in_written_order()
    return [x for x in {1, 8}]


#@ ensures result == (day == "sat" or day == "sun")
def is_weekend(day: str) -> bool:  # expect: proved
    return day in WEEKEND


#@ ensures 0 <= result <= len(word)
def vowels(word: str) -> int:  # expect: proved
    return sum(1 for letter in word if letter in VOWELS)


#@ ensures (y, x) in result
def mirrored(x: int, y: int) -> set[tuple[int, int]]:  # expect: proved
    return {(b, a) for a, b in {(x, y), (0, 0)}}


#@ ensures result == 3
def mixed() -> int:  # expect: proved
    return len({1, True, "1", None})


#@ ensures result == "1"
def which_is_kept() -> str:  # expect: refuted; witness: which_is_kept()
    return str(({1} & {True}).pop())


def list_as_member(s: set[int]) -> bool:  # expect: refuted; witness: list_as_member(set())
    return [1] in s


#@ ensures len(s) == 0
def drain(s: set[int]) -> None:  # expect: proved
    while s:
        s.pop()
