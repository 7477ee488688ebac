from collections import deque
from dataclasses import dataclass
from datetime import date
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar

T = TypeVar("T")
RATES = {"low": 5, "high": 20}


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int


ORIGIN = Point(0, 0)


class Span(NamedTuple):
    start: int
    end: int = 9

    #@ requires self.start <= self.end
    #@ ensures result >= 0
    def length(self) -> int:
        return self.end - self.start


class Row(TypedDict):
    name: str
    tags: list[str]


@dataclass
class Node:
    value: int
    next: "Node | None" = None


#@ verified
def deep(table: dict[str, list[tuple[int, float | None]]]) -> int:
    return len(table)


#@ verified
def either(items: list[int] | list[str], mode: Literal[1, "all"] = "all") -> int:
    return len(items)


#@ verified
def same(a: list[int], b: list[int]) -> bool:
    return a is b


#@ modifies a
#@ ensures result == len(b) and len(a) == old(len(a)) + 1
def grow(a: list[int], b: list[int]) -> int:
    a.append(1)
    return len(b)


#@ requires len(rows) > 0
#@ ensures result is rows[0]
def first(rows: list[list[int]]) -> list[int]:
    return rows[0]


#@ ensures fresh(result) and result.next is node
def prepend(node: Node, value: int) -> Node:
    return Node(value, node)


#@ modifies node.next
#@ ensures node.next is None and result is old(node.next)
def cut(node: Node) -> Node | None:
    rest = node.next
    node.next = None
    return rest


#@ requires low <= high
def signature(low: int, /, high: int = 10, *rest: int, at: Point = ORIGIN, scale: float = 1) -> tuple[int, Point]:
    return high - low + len(rest), at


#@ verified
def label(row: Row, span: Span) -> Span:
    return Span(len(row["tags"]), span.end)


#@ verified
def narrow(value: Any) -> int:
    if isinstance(value, Point):
        return value.x
    return 0


#@ verified
def identity(value: T) -> T:
    return value


#@ verified
def is_set(day: date | None, sizes: Sequence[int]) -> bool:
    return day is not None


#@ ensures result == 5
def low_rate() -> int:
    return RATES["low"]


#@ requires len(stack) > 0
#@ ensures len(stack) == old(len(stack)) - 1
def drop(stack: list[int]) -> None:
    count = len(stack)
    assert stack.pop() * 0 == 0 * count


def half(n: int) -> int:
    assert n % 2 == 0
    return n // 2


#@ requires half(n) > 0
def even(n: int) -> int:
    return n


#@ ensures result > n
def wrong(n: int) -> int:
    return n


#@ ensures result > n
def leans(n: int) -> int:
    return wrong(n)


def bare(n: int) -> int:
    return n


#@ requires len(points) > 0
def first_x(points: Sequence[Point]) -> int:
    return points[0].x


#@ ensures result == len(counts)
def how_many(**counts: int) -> int:
    return len(counts)


#@ ensures result == len(queue)
def waiting(queue: deque[int]) -> int:
    return len(queue)


class Gauge:
    level = property(lambda self: 9)

    #@ ensures result == 1
    def one(self) -> int:
        return 1


class Scratch:
    #@ verified
    def __init__(self, n: int) -> None:
        self.held = sorted([n])


FAR = Point(9, 9)


#@ verified
def is_origin(at: Point = ORIGIN) -> bool:
    return at is ORIGIN


#@ verified
def corner(far: bool) -> Point:
    return FAR if far else ORIGIN


#@ requires key in counts
def bump(counts: dict[str, int], key: str) -> None:
    counts[key] += 1
