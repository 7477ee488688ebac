"""Members with no model that make a class abstract."""

from abc import ABC, abstractmethod, abstractproperty
from typing import Protocol


class ByAttribute(ABC):
    area = abstractmethod(lambda self: 1)


class ByDecorator(ABC):
    @abstractproperty
    def area(self) -> int:
        return 1


class Shaped(Protocol):
    outline = abstractmethod(lambda self: 1)


class ByProtocol(Shaped):
    pass


class Complete(ByDecorator):
    def area(self) -> int:
        return 1


#@ verified
def by_attribute() -> None:  # expect: not-proved; witness: by_attribute()
    ByAttribute()


#@ verified
def by_decorator() -> None:  # expect: not-proved; witness: by_decorator()
    ByDecorator()


#@ verified
def by_protocol() -> None:  # expect: not-proved; witness: by_protocol()
    ByProtocol()


#@ verified
def complete() -> None:  # expect: proved; try: complete()
    Complete()
