"""Generators, coroutines, context managers and cached properties."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property


def initials(names: list[str]) -> Iterator[str]:  # expect: refuted; witness: list(initials([""]))
    for name in names:
        yield name[0]


def naturals() -> Iterator[int]:  # expect: not-refuted
    n = 0
    while True:
        yield n
        n += 1


@contextmanager
def pushed(stack: list[int]) -> Iterator[list[int]]:
    stack.append(0)
    try:
        yield stack
    finally:
        stack.pop()


def depth(stack: list[int]) -> int:  # expect: not-refuted
    with pushed(stack) as inner:
        return len(inner)


def cleared(stack: list[int]) -> None:  # expect: refuted; witness: cleared([])
    with pushed(stack) as inner:
        inner.clear()


async def _count(items: list[int]) -> int:  # expect: not-refuted
    await asyncio.sleep(0.001)
    return len(items)


async def average(items: list[int]) -> int:  # expect: refuted; witness: asyncio.run(average([]))
    return sum(items) // await _count(items)


async def together(items: list[int]) -> int:  # expect: not-refuted
    return sum(await asyncio.gather(_count(items), _count(items)))


class Sample:
    def __init__(self, values: list[int]) -> None:
        self.values = values

    @cached_property
    def peak(self) -> int:  # expect: refuted; witness: Sample([]).peak
        return max(self.values)

    @cached_property
    def size(self) -> int:
        return len(self.values)

    def mean(self) -> int:  # expect: refuted; witness: Sample([]).mean()
        return sum(self.values) // self.size


def calibrated(raw: int) -> int:  # expect: refuted; witness: calibrated(48879)
    with nullcontext():
        return 1 // (3 * raw - 146_637)
