"""Pydantic validates, copies and compares."""

from pydantic import BaseModel, Field


class Order(BaseModel):
    count: int = Field(default=1, ge=1)
    items: list[int] = []


#@ requires n >= 1
#@ ensures result.count == n
def valid(n: int) -> Order:  # expect: proved
    return Order(count=n)


def unchecked(n: int) -> Order:  # expect: refuted; witness: unchecked(0)
    return Order(count=n)


#@ ensures result
def keeps_the_list(xs: list[int]) -> bool:  # expect: refuted; witness: keeps_the_list([])
    return Order(items=xs).items is xs


#@ ensures result
def default_equals_given() -> bool:  # expect: not-refuted
    return Order() == Order(count=1)


#@ ensures result
def keeps_bools() -> bool:  # expect: not-proved; witness: keeps_bools()
    xs: list[int] = [True]
    return isinstance(Order(items=xs).items[0], bool)
