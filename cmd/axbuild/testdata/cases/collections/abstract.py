"""Sequence, Mapping and Collection can be read, whatever class is behind them."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType


#@ requires len(xs) > 0
#@ ensures all(result >= x for x in xs)
def largest(xs: Sequence[int]) -> int:  # expect: proved; try: largest(range(3))
    best = xs[0]
    for x in xs:
        if x > best:
            best = x
    return best


#@ ensures result >= 3
def largest_of_list_and_tuple() -> int:  # expect: proved; try: largest_of_list_and_tuple()
    return min(largest([1, 3]), largest((4, 2)))


#@ verified
def first(xs: Sequence[int]) -> int:  # expect: refuted; witness: first([])
    return xs[0]


#@ ensures len(result) == max(0, len(xs) - 1)
def steps(xs: Sequence[int]) -> list[int]:  # expect: proved; try: steps((1, 4))
    return [b - a for a, b in zip(xs, xs[1:])]


#@ requires all(v >= 0 for v in prices.values())
#@ ensures result >= 0
def price(prices: Mapping[str, int], sku: str) -> int:  # expect: proved; try: price({"a": 1}, "b")
    return prices.get(sku, 0)


#@ ensures result == 0
def price_of_nothing() -> int:  # expect: not-refuted
    return price({}, "a")


#@ verified
def listed_price(prices: Mapping[str, int], sku: str) -> int:  # expect: refuted; witness: listed_price({}, "a")
    return prices[sku]


#@ ensures result == (day in closed)
def is_closed(day: str, closed: Collection[str]) -> bool:  # expect: proved; try: is_closed("a", {"a"})
    return day in closed


#@ ensures result == any(n == name for n in names)
def has_name(names: Sequence[str], name: str) -> bool:  # expect: not-proved; witness: has_name("abc", "ab")
    return name in names


#@ requires not isinstance(names, str)
#@ ensures result == any(n == name for n in names)
def has_whole_name(names: Sequence[str], name: str) -> bool:  # expect: proved; try: has_whole_name(["ab"], "a")
    return name in names


#@ ensures result
def equals_its_list(xs: Sequence[int]) -> bool:  # expect: not-proved; witness: equals_its_list(())
    return xs == list(xs)


#@ ensures len(xs) == old(len(xs))
def grow_other(xs: Sequence[int], out: list[int]) -> None:  # expect: refuted; witness: grow_other(a := [], a)
    out.append(1)


#@ requires xs is not out
#@ ensures len(out) == old(len(out)) + len(xs)
def copy_into(xs: Sequence[int], out: list[int]) -> None:  # expect: proved; try: copy_into((1, 2), [])
    for x in xs:
        out.append(x)


#@ verified
def turn(xs: Sequence[int], queue: deque[int]) -> None:  # expect: not-proved; witness: turn(q := deque([1, 2]), q)
    for x in xs:
        queue.append(x)
        queue.popleft()


#@ requires view is not table
#@ ensures len(view) == old(len(view))
def behind_a_proxy(view: Mapping[str, int], table: dict[str, int]) -> None:  # expect: not-proved; witness: behind_a_proxy(MappingProxyType(d := {}), d)
    table["a"] = 1


#@ ensures len(members) == old(len(members))
def behind_a_collection(members: Collection[int], other: set[int]) -> None:  # expect: not-proved; witness: behind_a_collection(s := set(), s)
    other.add(1)


#@ requires a is not b
#@ ensures result
def are_apart(a: Sequence[int], b: Sequence[int]) -> bool:  # expect: not-refuted
    return True


#@ verified
def one_tuple_twice() -> bool:  # expect: not-proved; witness: one_tuple_twice()
    t = (1, 2)
    return are_apart(t, t)


#@ ensures not result
def is_there(table: Mapping[str, int]) -> bool:  # expect: not-proved; witness: is_there({"a": 1})
    return "a" in table


#@ requires "a" not in table
#@ ensures result == 7
def fallback(table: Mapping[str, int]) -> int:  # expect: proved; try: fallback({})
    try:
        return table["a"]
    except KeyError:
        return 7


#@ ensures result == 7
def fallback_of_defaults() -> int:  # expect: not-proved; witness: fallback_of_defaults()
    return fallback(defaultdict(int))


#@ verified
def backwards(members: Collection[int]) -> list[int]:  # expect: not-proved; witness: backwards({1})
    return list(reversed(members))


#@ ensures result
def same_twice(xs: Iterable[int]) -> bool:  # expect: not-proved; witness: same_twice(iter([1]))
    return list(xs) == list(xs)


def total(xs: Iterable[int]) -> int:
    return sum(xs)


#@ ensures result == 3
def total_of_list() -> int:  # expect: proved; try: total_of_list()
    return total([1, 2])


#@ verified
def total_of_words() -> int:  # expect: not-proved; witness: total_of_words()
    return total(["a"])


#@ modifies rows
#@ requires len(rows) > 0
#@ ensures len(rows[0]) > 0
def fill_first(rows: Sequence[list[int]]) -> None:  # expect: proved; try: fill_first(([],))
    rows[0].append(1)


#@ ensures result == 0
def filled_through_a_tuple() -> int:  # expect: refuted; witness: filled_through_a_tuple()
    row: list[int] = []
    fill_first((row,))
    return len(row)


#@ requires len(xs) > 0
#@ ensures len(xs) == old(len(xs))
def seen_wider(xs: Sequence[int | None], out: list[int]) -> None:  # expect: refuted; witness: seen_wider(a := [1], a)
    out.append(1)
