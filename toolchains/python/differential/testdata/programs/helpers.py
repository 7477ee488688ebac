"""What random programs may use. Each gets only the definitions that it names. All these contracts are true."""

import collections

import itertools

import math

import re

from collections import Counter, defaultdict, deque

from collections.abc import Mapping, Sequence

from contextlib import suppress

from dataclasses import dataclass, replace

from enum import Enum

counter: int = 0
def reset(n: int) -> None:  # without this it would be a constant
    global counter
    counter = n

log: list[int] = []
def rotate(items: list[int]) -> None:
    global log
    log = items

class Refusal(ValueError):
    pass

def clamp(n: int, low: int = 0, high: int = 2) -> int:
    return max(low, min(n, high))

#@ raises ValueError: n < 0
#@ ensures result == n and counter == old(counter) + 1
def tick(n: int) -> int:
    global counter
    counter += 1
    if n < 0:
        raise ValueError
    return n

#@ requires n >= -2
#@ ensures n - 1 <= 2 * result <= n
def half(n: int) -> int:
    return n // 2

def checked(n: int) -> int:
    if n == 1:
        raise Refusal
    return n

def total(*numbers: int) -> int:
    return sum(numbers)

def same(items: list[int]) -> list[int]:
    return items

#@ ensures result == items
def copied(items: list[int]) -> list[int]:
    return items[:]

#@ ensures result == first or result == second
def either_of(first: list[int], second: list[int]) -> list[int]:
    return first if first else second

def take(items: list[int]) -> int:
    return items.pop() if items else 7

#@ ensures len(items) == old(len(items)) + 1 and items[-1] == n
def push(items: list[int], n: int) -> None:
    items.append(n)

#@ raises IndexError: not source
#@ modifies source, target
#@ ensures len(target) > 0
def move(source: list[int], target: list[int]) -> None:
    target.append(source.pop())

#@ ensures key in counts
def tally(counts: dict[int, int], key: int) -> None:
    counts[key] = counts.get(key, 0) + 1

#@ ensures result == (numbers[-1] if numbers else 0)
def final(numbers: Sequence[int]) -> int:
    return numbers[-1] if numbers else 0

#@ ensures result == prices.get(key, 0)
def price(prices: Mapping[str, int], key: str) -> int:
    return prices[key] if key in prices else 0

#@ ensures result >= 0
def rotated(jobs: deque[int]) -> int:
    if jobs:
        jobs.append(jobs.popleft())
    return len(jobs)

class Box:
    def __init__(self, n: int, items: list[int]) -> None:
        self.n = n
        self.items = items
    @property
    def size(self) -> int:
        return self.n + len(self.items)
    @size.setter
    def size(self, size: int) -> None:
        self.n = size - len(self.items)
    def weight(self) -> int:
        return self.n
    #@ ensures result == self.n > old(self.n)
    def bump(self) -> int:
        self.n += 1
        self.items.append(self.n)
        return self.n
    #@ ensures self.items == items
    def adopt(self, items: list[int]) -> None:
        self.items = items
    #@ ensures len(self.items) <= 1
    def renew(self) -> None:
        if len(self.items) > 1:
            self.items = []
    #@ ensures result.n == self.n
    def twin(self) -> "Box":
        return Box(self.n, self.items)
    def __enter__(self) -> int:
        self.n += 1
        return self.n
    def __exit__(self, kind: object, error: object, trace: object) -> bool:
        self.n -= 2
        return self.n > 0

class Crate(Box):
    def weight(self) -> int:
        return super().weight() + 1
    def bump(self) -> int:
        self.n += 2
        return self.n

class Node:
    def __init__(self, value: int, link: "Node | None") -> None:
        self.value = value
        self.link = link

#@ ensures node.link is None
def unlink(node: Node) -> None:
    if node.link is not None:
        node.link.value += 1
    node.link = None

@dataclass(frozen=True, order=True)
class Point:
    row: int
    column: int = 1
    def __add__(self, step: "Point") -> "Point":
        return Point(self.row + step.row, self.column - step.column)

@dataclass
class Cell:
    value: int
    limit: int = 2
    def __bool__(self) -> bool:
        return self.value < self.limit
    def __iadd__(self, n: int) -> "Cell":
        self.value += n
        return self

class Gauge:
    #@ invariant self.level >= 0
    def __init__(self, level: int) -> None:
        self.level: int = abs(level)
    #@ ensures result >= 0
    def read(self) -> int:
        return self.level
    def drain(self, n: int) -> None:
        self.level = max(0, self.level - n)

class Color(Enum):
    RED = 0
    GREEN = 1
    BLUE = 3
