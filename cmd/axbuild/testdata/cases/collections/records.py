"""Collections of objects, enum members and values of any type."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Size(Enum):
    SMALL = "s"
    LARGE = "l"


class Level(IntEnum):
    LOW = 1
    HIGH = 2


class Cell(NamedTuple):
    row: int
    column: int


@dataclass
class Line:
    price: int
    count: int

    def total(self) -> int:
        return self.price * self.count


@dataclass(frozen=True)
class Point:
    x: int
    y: int


@dataclass
class Cart:
    lines: list[Line] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)


#@ ensures result > 0
def price_of(size: Size) -> int:  # expect: proved
    return {Size.SMALL: 3, Size.LARGE: 5}[size]


def price_of_small(size: Size) -> int:  # expect: refuted; witness: price_of_small(Size.LARGE)
    return {Size.SMALL: 3}[size]


#@ ensures all(result[size] == 0 for size in Size)
def no_orders() -> dict[Size, int]:  # expect: proved
    return {size: 0 for size in Size}


#@ ensures not result
def member_is_its_value() -> bool:  # expect: not-proved; witness: member_is_its_value()
    return Level.LOW in {1}


#@ requires levels
#@ ensures all(level <= result for level in levels)
def highest(levels: list[Level]) -> Level:  # expect: proved
    return max(levels)


#@ ensures (1, 2) in cells
def occupy(cells: set[Cell]) -> None:  # expect: proved
    cells.add(Cell(1, 2))


#@ ensures Point(1, 2) in points
def visit(points: set[Point]) -> None:  # expect: not-refuted
    points.add(Point(1, 2))


#@ requires all(line.price >= 0 and line.count >= 0 for line in cart.lines)
#@ ensures result >= 0
def cart_total(cart: Cart) -> int:  # expect: proved
    return sum(line.total() for line in cart.lines)


#@ ensures sum(line.count for line in cart.lines) == old(sum(line.count for line in cart.lines)) + count
def add_line(cart: Cart, price: int, count: int) -> None:  # expect: proved
    cart.lines.append(Line(price, count))


#@ requires lines
#@ ensures sum(line.count for line in lines) == old(sum(line.count for line in lines)) + 1
def one_more(lines: list[Line]) -> None:  # expect: refuted; witness: one_more([Line(1, 1)] * 2)
    lines[0].count += 1


#@ ensures all(line.count == 1 and line.price == price for line, price in zip(result, prices))
def singles(prices: list[int]) -> list[Line]:  # expect: proved
    return [Line(price, 1) for price in prices]


#@ requires lines
#@ ensures all(result.price <= line.price for line in lines)
def cheapest(lines: list[Line]) -> Line:  # expect: proved
    return min(lines, key=lambda line: line.price)


#@ ensures all(cart.lines[i].price <= cart.lines[i + 1].price for i in range(len(cart.lines) - 1))
def by_price(cart: Cart) -> None:  # expect: proved
    cart.lines.sort(key=lambda line: line.price)


#@ ensures all(line.count > 0 for line in cart.lines) and len(cart.lines) <= old(len(cart.lines))
def tidy(cart: Cart) -> None:  # expect: proved
    cart.lines = [line for line in cart.lines if line.count > 0]


#@ ensures all(price == line.price for price, line in result.items())
def index(lines: list[Line]) -> dict[int, Line]:  # expect: proved
    return {line.price: line for line in lines}


#@ requires size > 0
#@ ensures all(0 < len(chunk) <= size for chunk in result)
def chunks(items: list[T], size: int) -> list[list[T]]:  # expect: proved
    return [items[start : start + size] for start in range(0, len(items), size)]


#@ ensures len(result) <= len(items)
def present(items: list[T | None]) -> list[T]:  # expect: proved
    return [item for item in items if item is not None]


#@ ensures name in table ==> result is table[name]
def lookup(table: dict[str, T], name: str, fallback: T) -> T:  # expect: proved
    return table.get(name, fallback)


#@ ensures result == 2
def lookup_int() -> int:  # expect: proved
    return lookup({"a": 2}, "a", 0)


#@ ensures result == sum(amounts)
def add_all(*amounts: int) -> int:  # expect: proved
    return sum(amounts)


#@ ensures result == 1 + sum(xs)
def add_one_more(xs: list[int]) -> int:  # expect: proved
    return add_all(1, *xs)


#@ requires len(xs) >= 2
#@ ensures result in xs
def spread_max(xs: list[int]) -> int:  # expect: proved
    return max(*xs)


#@ ensures len(result) == len(pairs)
def firsts(pairs: list[tuple[str, int]]) -> list[str]:  # expect: proved
    return [name for name, _ in pairs]


#@ requires all(amount >= 0.0 for amount in amounts) and amounts
#@ ensures result >= 0.0
def largest_amount(amounts: list[float]) -> float:  # expect: proved
    return max(amounts)


#@ requires words
#@ ensures result in words
def first_word(words: list[str]) -> str:  # expect: proved
    return min(words, key=str.lower)


#@ ensures all(result.get(name, 0) >= n for name, n in counts.items())
def copy_counts(counts: dict[str, int]) -> dict[str, int]:  # expect: proved
    return dict(counts)


#@ ensures result == (set(a) <= set(b))
def covered(a: list[int], b: list[int]) -> bool:  # expect: proved
    return all(x in b for x in a)


#@ ensures result == xs.count(0)
def zeros(xs: list[int]) -> int:  # expect: proved
    return len([x for x in xs if x == 0])


#@ requires user in roles
#@ ensures role in roles[user]
def grant(roles: dict[str, set[str]], user: str, role: str) -> None:  # expect: proved
    roles[user] |= {role}


#@ ensures len(result) == len(names) and all(name in result for name in names)
def rebuilt(names: frozenset[str]) -> frozenset[str]:  # expect: proved
    return frozenset(name for name in names)


#@ ensures len(result) == len(set(xs))
def dedupe(xs: list[int]) -> list[int]:  # expect: proved
    return list(dict.fromkeys(xs))


#@ ensures result == 0
def total_of_none() -> int:  # expect: proved
    totals = {}
    for name in []:
        totals[name] = 1
    return sum(totals.values())
