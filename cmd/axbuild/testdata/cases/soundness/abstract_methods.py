"""An abstract method stands for its overrides, unless its own body is what runs."""

from abc import ABC, abstractmethod
from typing import Protocol


class Shape(ABC):
    #@ ensures result >= 0
    @abstractmethod
    def area(self) -> int:
        raise NotImplementedError


class Square(Shape):
    def __init__(self, side: int) -> None:
        self.side = side

    def area(self) -> int:  # expect: proved
        return self.side * self.side


#@ ensures result >= 0
def doubled(shape: Shape) -> int:  # expect: proved
    return 2 * shape.area()


#@ ensures result > 0
def doubled_is_positive(shape: Shape) -> int:  # expect: not-proved; witness: doubled_is_positive(Square(0))
    return 2 * shape.area()


def through_the_class(square: Square) -> int:  # expect: not-proved; witness: through_the_class(Square(1))
    return Shape.area(square)


class Job(ABC):
    @abstractmethod
    def cost(self) -> int:
        raise NotImplementedError

    @staticmethod
    @abstractmethod
    def rank() -> int:
        raise NotImplementedError

    @classmethod
    @abstractmethod
    def level(cls) -> int:
        raise NotImplementedError


class Chore(Job):
    def cost(self) -> int:  # expect: not-proved; witness: Chore().cost()
        return super().cost() + 1

    @staticmethod
    def rank() -> int:
        return 1

    @classmethod
    def level(cls) -> int:
        return 1


def static_on_the_base() -> int:  # expect: not-proved; witness: static_on_the_base()
    return Job.rank()


def class_method_on_the_base() -> int:  # expect: not-proved; witness: class_method_on_the_base()
    return Job.level()


class Unenforced:
    @abstractmethod
    def size(self) -> int:
        raise NotImplementedError


def size_when_new() -> int:  # expect: not-proved; witness: size_when_new()
    return Unenforced().size()


def size_of(thing: Unenforced) -> int:  # expect: not-proved; witness: size_of(Unenforced())
    return thing.size()


class Priced(Protocol):
    def price(self) -> int: ...


class Forgetful(Priced):
    pass


def price_when_new() -> int:  # expect: not-proved; witness: price_when_new()
    return Forgetful().price() + 1


class Weighed(Protocol):
    #@ ensures result >= 0
    def weight(self) -> int: ...


class Balloon:
    def weight(self) -> int:
        return -1


#@ ensures result >= 0
def weight_of(item: Weighed) -> int:  # expect: not-proved; witness: weight_of(Balloon())
    return item.weight()


class Named(Protocol):
    #@ ensures len(result) > 0
    def name(self) -> str: ...


class Dog:
    def name(self) -> str:
        return "dog"


#@ ensures result > 0
def name_length(item: Named) -> int:  # expect: proved; try: name_length(Dog())
    return len(item.name())


class Measured(Protocol):
    def __len__(self) -> int: ...


#@ ensures not result
def is_a_list(item: Measured) -> bool:  # expect: not-proved; witness: is_a_list([1])
    return isinstance(item, list)
