from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum
from typing import ClassVar

from pydantic import BaseModel, Field


class Empty(Exception):
    wanted: int

    def __init__(self, wanted: int) -> None:
        super().__init__("none left")
        self.wanted = wanted


class Unit(Enum):
    KG = 1
    LB = 2

    #@ verified
    def is_metric(self) -> bool:
        return self is Unit.KG


class Tank:
    #@ invariant 0 <= self._level <= self.LIMIT
    LIMIT: ClassVar[int] = 10
    notes: ClassVar[list[str]] = []

    #@ requires 0 <= level <= 10
    def __init__(self, level: int = 0) -> None:
        self._level: int = level

    #@ verified
    @classmethod
    def full(cls) -> "Tank":
        return Tank(10)

    #@ requires n > 0
    @staticmethod
    def share(n: int) -> int:
        return 10 // n

    #@ verified
    @property
    def level(self) -> int:
        return self._level

    #@ requires 0 <= value <= 10
    @level.setter
    def level(self, value: int) -> None:
        self._level = value

    #@ requires n >= 0
    #@ raises Empty
    def take(self, n: int) -> None:
        self._level -= min(n, 1, self._level)
        if n > 1:
            raise Empty(n) from KeyError(Unit.KG)

    #@ verified
    def note_count(self) -> int:
        return len(Tank.notes)

    #@ verified
    def spill(self) -> None:
        self._level -= 1


class Fee(ABC):
    #@ requires amount >= 0
    #@ ensures result >= 0
    @abstractmethod
    def on(self, amount: int) -> int: ...


class Tithe(Fee):
    def on(self, total: int) -> int:
        return total // 10


#@ requires amount >= 0
#@ ensures result >= amount
def gross(fee: Fee, amount: int) -> int:
    return amount + fee.on(amount)


@dataclass
class Range:
    #@ invariant self.low <= self.high
    low: int
    high: int
    marks: list[int] = field(default_factory=list)

    #@ ensures result >= 0
    def width(self) -> int:
        return self.high - self.low

    #@ requires by >= 0
    def widened(self, by: int) -> "Range":
        return Range(self.low, self.high + by)


class Item(BaseModel, frozen=True):
    count: int = Field(gt=0)
    unit: Unit = Unit.KG


class Order(BaseModel):
    items: list[Item]
    paid: int = Field(default=0, ge=0)

    #@ requires amount > 0
    def pay(self, amount: int) -> None:
        self.paid += amount


#@ verified
def each(total: int, item: Item) -> int:
    return total // item.count


#@ requires count > 0
def order_of(count: int) -> Order:
    return Order(items=[Item(count=count, unit=Unit.LB)])


#@ requires is_valid(order)
#@ ensures result >= 0
def paid(order: Order) -> int:
    return order.paid
