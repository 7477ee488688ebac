"""Objects as applications use them."""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Generic, Optional, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    name: str
    cents: int


GIFT = Item("gift", 0)


@dataclass
class Cart:
    items: list[Item] = field(default_factory=list)
    coupon: Optional[int] = None

    #@ requires all(item.cents >= 0 for item in self.items)
    #@ ensures result >= 0
    def total(self) -> int:  # expect: proved
        cents = sum(item.cents for item in self.items)
        return cents if self.coupon is None else max(0, cents - self.coupon)

    #@ ensures len(self.items) == old(len(self.items)) + 1 and self.items[-1] is item
    def add(self, item: Item) -> None:  # expect: proved
        log.info("adding %s", item)
        self.items.append(item)


#@ ensures result == 0
def gift_price() -> int:  # expect: proved
    return GIFT.cents


class Account:
    #@ invariant self.balance >= 0

    def __init__(self) -> None:
        self.balance = 0
        self.history: list[int] = []

    #@ requires amount > 0
    #@ ensures self.balance == old(self.balance) + amount
    def deposit(self, amount: int) -> None:  # expect: proved
        self.balance += amount
        self.history.append(amount)


#@ requires all(amount > 0 for amount in amounts)
#@ ensures result.balance == sum(amounts)
def opened_with(amounts: list[int]) -> Account:  # expect: proved
    account = Account()
    for amount in amounts:
        account.deposit(amount)
    return account


#@ ensures all(account.balance == 0 for account in accounts)
def close_all(accounts: list[Account]) -> None:  # expect: proved
    for account in accounts:
        account.balance = 0


class Shape(ABC):
    @abstractmethod
    def area(self) -> int:
        """The area.

        axiomander:
            modifies:
                none
            ensures:
                result >= 0
        """


class Square(Shape):
    def __init__(self, side: int) -> None:
        self.side = side

    def area(self) -> int:  # expect: proved
        return self.side * self.side


#@ ensures result >= 0
def covered(shapes: list[Shape]) -> int:  # expect: proved
    total = 0
    for shape in shapes:
        total += shape.area()
    return total


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    #@ ensures len(self.items) == old(len(self.items)) + 1
    def push(self, item: T) -> None:  # expect: proved
        self.items.append(item)


class Registry:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.ages: list[int] = []

    #@ ensures len(self.ages) >= 1
    def enrol(self, name: str, age: int) -> None:  # expect: not-refuted
        self.names.append(name)
        self.ages.append(age)
