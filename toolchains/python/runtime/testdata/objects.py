from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, InitVar, dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypedDict

counter: int = 0
STEPS = (1, 2)
SIZES = [1, 2]
SIZES.append(3)


class Gauge:
    #@ invariant self.level >= 0

    LIMIT = 10

    def __init__(self, level: int) -> None:  # replay: class-invariant | Gauge(-1) | self.level >= 0 is false after Gauge.__init__
        self.level = level
        self.__reads = 0

    #@ ensures result >= 0
    def read(self) -> int:  # replay: ran-fine
        self.__reads += 1
        return self.level // self.LIMIT

    def lower(self) -> None:  # replay: class-invariant | Gauge(0).lower()
        self.level -= 1

    @property
    def inverse(self) -> int:  # replay: exception | Gauge(0).inverse
        return 1 // self.level

    @classmethod
    def empty(cls, n: int) -> Gauge:  # replay: class-invariant | Gauge.empty(1)
        return cls(-n)


class Tally:
    def __init__(self) -> None:
        self.count: int = 1


def tampered(tally: Tally) -> int:  # replay: exception | x = Tally(); x.count = 0; tampered(x)
    return 1 // tally.count


class Policy(ABC):
    #@ requires n >= 1
    #@ ensures result >= 1
    @abstractmethod
    def delay(self, n: int) -> int: ...


class Steady(Policy):
    #@ ensures result >= n
    def delay(self, n: int) -> int:  # replay: ran-fine
        return n


class Doubled(Steady):
    def delay(self, attempt: int) -> int:  # replay: ran-fine
        return 2 * super().delay(attempt)


class Eager(Policy):
    def delay(self, n: int) -> int:  # replay: postcondition | Eager().delay(1)
        return n - 1


class Picky(Policy):
    #@ requires n >= 2
    def delay(self, n: int) -> int:  # replay: precondition | Picky().delay(1)
        return n


@dataclass
class Node:
    value: int
    next: Node | None = None
    tags: list[str] = field(default_factory=list)


#@ requires node.next is not None
#@ ensures node.value == old(node.value)
def clear_next(node: Node) -> None:  # replay: postcondition
    node.next.value = 0


#@ modifies node.next, node.tags
#@ ensures node.next.next is old(node.next) and fresh(node.next)
def insert(node: Node) -> None:  # replay: ran-fine
    node.next = Node(0, node.next)
    node.tags.append("new")


#@ modifies node.next
def wrong_field(node: Node) -> None:  # replay: frame | wrong_field(Node(0)) | node.value changes, outside the frame
    node.value += 1


@dataclass(frozen=True)
class Rate:
    per: int

    def __post_init__(self) -> None:
        if self.per <= 0:
            raise ValueError("not positive")


def frozen_comes_from_constructor(rate: Rate) -> int:  # replay: ran-fine
    return 1 // rate.per


@dataclass
class Span:
    #@ invariant self.low <= self.high
    low: int
    high: int


def span(n: int) -> Span:  # replay: class-invariant | span(1)
    return Span(n, 0)


class Stage(Enum):
    NEW = auto()
    DONE = auto()


class Ticket(NamedTuple):
    stage: Stage
    size: int = 1


class Row(TypedDict):
    size: int


def records(ticket: Ticket, row: Row) -> int:  # replay: exception | records(Ticket(Stage.DONE), {"size": 0})
    return 1 // row["size"] if ticket.stage is Stage.DONE else 0


class Overdrawn(ValueError):
    pass


#@ raises KeyError
def own_exception(n: int) -> None:  # replay: exception | own_exception(0) | Overdrawn (\x1b[0m) escapes
    raise Overdrawn("\x1b[0m")


#@ modifies counter
#@ ensures counter == old(counter) + STEPS[0]
def count() -> None:  # replay: ran-fine
    global counter
    counter += 1


#@ modifies none
def peek() -> None:  # replay: frame | counter = 0; peek() | counter changes, outside the frame
    count()


def skipped_statement() -> int:  # replay: exception | SIZES = []; skipped_statement()
    return SIZES[2]


@dataclass(slots=True)
class Job:
    made: ClassVar[int] = 0
    size: int
    seed: InitVar[int]
    _: KW_ONLY
    urgent: bool

    def __post_init__(self, seed: int) -> None:
        Job.made += 1


#@ ensures job.size == old(job.size) and Job.made == old(Job.made) + 1
def slotted(job: Job) -> None:  # replay: postcondition | slotted(Job(0, 0, urgent=True))
    Job(0, 0, urgent=False)
    job.size += job.urgent
