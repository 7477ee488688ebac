"""True contracts, each of which would fail if the emitted code differed from the source."""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Final, Generic, NewType, Optional, Protocol, TypeVar

T = TypeVar("T")
Text = TypeVar("Text", str, bytes)
Cents = NewType("Cents", int)
Table = dict[str, Optional[int]]
RATES: Final = {"low": 1, "high": 2}


class Shape(ABC):
    @abstractmethod
    def never_named(self) -> int: ...

    def sides(self) -> int:
        return 0


class Square(Shape):
    def never_named(self) -> int:
        return 0

    def sides(self) -> int:
        return 4


def abstract_is_never_built(shape: Shape) -> int:  # replay: ran-fine
    return 1 // shape.sides()


class Sized(Protocol):
    def size(self) -> int: ...


class Crate:
    SMALL = 1
    LARGE = SMALL + 1
    LIMIT: int = 5

    def size(self, extra: int = LARGE) -> int:
        return self.LIMIT + extra


#@ ensures result == 7
def structural(item: Sized) -> int:  # replay: ran-fine
    return item.size()


@dataclass
class Box(Generic[T]):
    item: T


def generic_field(box: Box[str]) -> str:  # replay: rejected
    return box.item.upper()


def constrained(a: Text, b: Text) -> Text:  # replay: ran-fine
    return a + b


def aliases(amount: Cents, table: Table, rows: Sequence[int], names: Mapping[int, str]) -> int:  # replay: ran-fine
    return amount + sum(value or 0 for value in table.values()) + sum(rows) + len("".join(names.values()))


def read_only_table(high: bool) -> int:  # replay: ran-fine
    return 2 // RATES["high" if high else "low"]


@functools.cache
def shared_list(n: int) -> tuple[int, ...]:
    return (n, n)


#@ ensures result
def cached(n: int) -> bool:  # replay: ran-fine
    return shared_list(n) is shared_list(n)


class Level(IntEnum):
    LOW = 1
    HIGH = LOW + 1

    #@ ensures result > self
    def above(self) -> int:  # replay: ran-fine
        return self + 1


class Refused(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(f"code {code}")
        self.__code = code

    def code(self) -> int:
        return self.__code


#@ ensures result == n
def own_exception(n: int) -> int:  # replay: ran-fine
    try:
        raise Refused(n) from None
    except Refused as error:
        return error.code()


class Cell:
    def __init__(self, value: int) -> None:
        self.value = value


#@ modifies cells
#@ ensures len(cells) == old(len(cells)) and all(cell in old(cells) for cell in cells)
#@ ensures all(cell.value == old(cell.value) for cell in cells)
def objects_keep_identity(cells: list[Cell]) -> None:  # replay: ran-fine
    cells.reverse()


def documented(n: int) -> int:  # replay: ran-fine
    """
    Raises:
        ArithmeticError: if n is zero.
        Whatever: prose.
    """
    return 1 // n


#@ ensures result == [0, 1, -4, 1, 2]
def operators() -> list[int]:  # replay: ran-fine
    xs = [*range(2), -(2**2), (-1) ** 2, 2**3**0]
    del xs[5:]
    (xs[0], _), *_ = [(math.floor(0.5), 1)]
    return xs
