"""Dicts: order, views, merging and tables."""

from typing import Final, Literal

RATES: Final = {"low": 5, "mid": 12, "high": 20}
SQUARES: Final = {n: n * n for n in range(10)}


def double(n: int) -> int:
    return 2 * n


def negate(n: int) -> int:
    return -n


ACTIONS: Final = {"double": double, "negate": negate}


#@ ensures 5 <= result <= 20
def rate(band: Literal["low", "mid", "high"]) -> int:  # expect: proved
    return RATES[band]


def any_rate(band: str) -> int:  # expect: refuted; witness: any_rate("")
    return RATES[band]


#@ requires 0 <= n < 10
#@ ensures result == n * n
def square(n: int) -> int:  # expect: proved
    return SQUARES[n]


#@ requires name in ACTIONS
#@ ensures result in (2 * n, -n)
def dispatch(name: str, n: int) -> int:  # expect: proved
    return ACTIONS[name](n)


#@ ensures all(result[k] == v for k, v in b.items())
#@ ensures all(k in b or result[k] == a[k] for k in a)
#@ ensures result.keys() == a.keys() | b.keys()
def merge(a: dict[str, int], b: dict[str, int]) -> dict[str, int]:  # expect: proved
    return {**a, **b}


#@ ensures all(result[k] == v for k, v in a.items())
def merge_keeps_first(a: dict[str, int], b: dict[str, int]) -> dict[str, int]:  # expect: refuted; witness: merge_keeps_first({"a": 0}, {"a": 1})
    return a | b


#@ ensures result["port"] == 80 and len(result) >= len(base) and base == old(base)
def with_port(base: dict[str, int]) -> dict[str, int]:  # expect: proved
    config = base.copy()
    config.update(port=80)
    return config


#@ requires d
#@ ensures result[0] == old(list(d))[-1] and result[0] not in d
def newest(d: dict[int, str]) -> tuple[int, str]:  # expect: proved
    return d.popitem()


#@ requires capacity > 0 and len(cache) <= capacity
#@ ensures len(cache) <= capacity and cache[key] == value
def remember(cache: dict[str, int], capacity: int, key: str, value: int) -> None:  # expect: proved
    if key not in cache and len(cache) == capacity:
        del cache[next(iter(cache))]
    cache[key] = value


#@ ensures result == [3, 1, 2]
def order() -> list[int]:  # expect: proved
    d = {2: 0, 3: 0, 1: 0}
    d[3] = 5
    d[2] = d.pop(2)
    return list(d)


#@ ensures all(result[name] == 0 for name in names) and len(result) <= len(names)
def zeroed(names: list[str]) -> dict[str, int]:  # expect: proved
    return dict.fromkeys(names, 0)


#@ requires len(keys) == len(values)
#@ ensures all(key in result for key in keys)
def zipped(keys: list[str], values: list[int]) -> dict[str, int]:  # expect: proved
    return dict(zip(keys, values))


#@ requires len(keys) == len(values)
#@ ensures all(result[key] == value for key, value in zip(keys, values))
def zipped_keeps_all(keys: list[str], values: list[int]) -> dict[str, int]:  # expect: refuted; witness: zipped_keeps_all(["a", "a"], [0, 1])
    return dict(zip(keys, values))


#@ ensures len(result) == len(prices) and all(result[k] == 2 * v for k, v in prices.items())
def doubled(prices: dict[str, int]) -> dict[str, int]:  # expect: proved
    return {name: 2 * price for name, price in prices.items()}


#@ ensures all(d[result[v]] == v for v in d.values())
def inverse(d: dict[str, int]) -> dict[int, str]:  # expect: proved
    return {v: k for k, v in d.items()}


#@ requires all(v >= 0 for v in stock.values())
#@ ensures all(v >= 0 for v in stock.values()) and stock.keys() == old(stock).keys()
def restock(stock: dict[str, int]) -> None:  # expect: proved
    for name, count in stock.items():
        #@ invariant all(v >= 0 for v in stock.values())
        stock[name] = count + 1


#@ verified
def reinsert(d: dict[int, int]) -> None:  # expect: refuted; witness: reinsert({1: 1})
    for key in d:
        del d[key]
        d[key] = 0


#@ verified
def drop_one(d: dict[int, int]) -> None:  # expect: proved
    for key in d:
        if key < 0:
            del d[key]
            break


#@ requires scores
#@ ensures result in scores and all(scores[result] >= v for v in scores.values())
def winner(scores: dict[str, int]) -> str:  # expect: proved
    return max(scores, key=scores.get)


#@ ensures result == any(v == wanted for v in d.values())
def has_value(d: dict[str, int], wanted: int) -> bool:  # expect: proved
    return wanted in d.values()


#@ ensures result == (d.get(k) == v)
def has_item(d: dict[str, int], k: str, v: int) -> bool:  # expect: proved
    return (k, v) in d.items()


#@ ensures grid[x, y] == 1 and (x == y or grid.get((y, x)) == old(grid.get((y, x))))
def mark(grid: dict[tuple[int, int], int], x: int, y: int) -> None:  # expect: proved
    grid[x, y] = 1


#@ ensures result == (key is None and None in d or key is not None and key in d)
def optional_key(d: dict[str | None, int], key: str | None) -> bool:  # expect: proved
    return key in d


#@ ensures all(len(word) in result for word in words)
def by_length(words: list[str]) -> dict[int, list[str]]:  # expect: proved
    groups: dict[int, list[str]] = {}
    for i, word in enumerate(words):
        #@ invariant all(len(words[k]) in groups for k in range(i))
        #@ invariant all(fresh(group) for group in groups.values())
        groups.setdefault(len(word), []).append(word)
    return groups


#@ requires "a" in names and "b" in names
#@ ensures result == 0
def shared_default(names: list[str]) -> int:  # expect: refuted; witness: shared_default(["a", "b"])
    groups: dict[str, list[int]] = dict.fromkeys(names, [])
    groups["a"].append(1)
    return len(groups["b"])


#@ requires "a" in names and "b" in names
#@ ensures result == 0
def own_default(names: list[str]) -> int:  # expect: proved; try: own_default(["a", "b"])
    groups: dict[str, list[int]] = {name: [] for name in names}
    groups["a"].append(1)
    return len(groups["b"])


#@ ensures result == d.get(key, -1)
def forgiving(d: dict[str, int], key: str) -> int:  # expect: proved
    try:
        return d[key]
    except KeyError:
        return -1
