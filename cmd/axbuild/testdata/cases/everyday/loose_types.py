"""Extra keywords, values of any type, fields with no annotation, and floats that start as ints."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from gettext import gettext
from typing import Any


#@ requires amount > 0
#@ ensures result > 0
def charge(amount: int, **options: Any) -> int:  # expect: proved; try: charge(1, retry=True)
    return amount


#@ ensures result == len(counts)
def how_many(**counts: int) -> int:  # expect: proved; try: how_many(a=1)
    return len(counts)


#@ ensures result > 2
def with_extras() -> int:  # expect: proved; try: with_extras()
    return charge(1, note="x") + how_many(a=1, b=2)


#@ ensures result == 0
def no_extras(**counts: int) -> int:  # expect: refuted; witness: no_extras(a=1)
    return len(counts)


#@ verified
def extra_of_another_type() -> int:  # expect: not-proved; why: `a` is no int
    return how_many(a="x")


#@ raises ValueError
#@ ensures result >= 0
def age_of(payload: dict[str, Any]) -> int:  # expect: proved; try: age_of({"age": 3})
    if "age" not in payload or not isinstance(payload["age"], int) or payload["age"] < 0:
        raise ValueError(f"no age in this {type(payload).__name__}")
    return payload["age"]


#@ requires "a" in payload and "b" in payload
def tests_another_key(payload: dict[str, Any]) -> int:  # expect: not-proved; witness: tests_another_key({"a": 1, "b": None})
    return payload["b"] + 1 if isinstance(payload["a"], int) else 0


#@ ensures result == "int"
def class_name(n: int) -> str:  # expect: not-proved; witness: class_name(True)
    return type(n).__name__


class Wallet:
    #@ verified
    def __init__(self, owner: str, tags: list[str] | None = None) -> None:  # expect: proved; try: Wallet("a")
        self.owner = owner.strip()
        self.tags = tags or []
        self.balance: float = 0
        self.scratch = sorted([owner])

    #@ requires amount > 0 and self.balance >= 0
    #@ ensures self.balance > 0
    def deposit(self, amount: float) -> None:  # expect: proved; try: Wallet("a").deposit(1.5)
        self.balance += amount

    #@ ensures result == self.balance or self.balance != self.balance
    def total(self) -> float:  # expect: proved; try: Wallet("a").total()
        return self.balance

    #@ ensures result
    def holds_a_float(self) -> bool:  # expect: not-proved; witness: Wallet("a").holds_a_float()
        return isinstance(self.balance, float)

    #@ ensures result >= 0
    def size(self) -> int:  # expect: proved; try: Wallet("a").size()
        return len(self.owner) + len(self.tags)

    #@ ensures result
    def has_no_scratch(self) -> bool:  # expect: not-proved; witness: Wallet("a").has_no_scratch()
        return self.scratch is None


@dataclass
class Order:
    discount: float = 0


#@ ensures result.discount == 0
def plain_order() -> Order:  # expect: proved; try: plain_order()
    return Order()


#@ ensures isinstance(result.discount, float)
def converted_order() -> Order:  # expect: not-proved; witness: converted_order()
    return Order(5)


class Plan(StrEnum):
    FREE = auto()


#@ ensures result == "free"
def plan_name() -> str:  # expect: proved; try: plan_name()
    return Plan.FREE.value


MISSING = object()


#@ ensures result == (value is not MISSING)
def was_given(value: object = MISSING) -> bool:  # expect: proved; try: was_given(None)
    return value is not MISSING


#@ ensures not result
def given_nothing() -> bool:  # expect: proved; try: given_nothing()
    return was_given()


#@ ensures result
def one_sentinel() -> bool:  # expect: not-proved; witness: one_sentinel()
    return object() is object()


class Mark(Enum):
    UNSET = object()
    HIDDEN = object()


#@ ensures result == (mark is Mark.UNSET)
def is_unset(mark: Mark) -> bool:  # expect: proved; try: is_unset(Mark.HIDDEN)
    return mark is not Mark.HIDDEN


#@ ensures result
def one_mark() -> bool:  # expect: not-proved; witness: one_mark()
    return Mark.UNSET.value is Mark.HIDDEN.value


#@ verified
def mark_of(n: int) -> Mark:  # expect: not-proved; witness: mark_of(1)
    return Mark(n)


#@ ensures not result
def calls_text(text: str | None) -> bool:  # expect: proved; try: calls_text("a")
    return callable(text)


#@ ensures not result
def calls_anything(value: Any) -> bool:  # expect: not-proved; witness: calls_anything(len)
    return callable(value)


#@ ensures result.endswith("!")
def warning() -> str:  # expect: proved; try: warning()
    return gettext("Aborted") + "!"
