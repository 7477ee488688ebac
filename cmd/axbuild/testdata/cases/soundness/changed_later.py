"""Classes that other code changes once their statements have run."""

from collections.abc import Sequence
from dataclasses import dataclass


class Generating:
    def __set_name__(self, owner, name):
        dataclass(owner)


class ByHook:
    tag = Generating()


class ByCall:
    pass


dataclass(ByCall)


#@ ensures not result
def by_hook() -> bool:  # expect: not-proved; witness: by_hook()
    return ByHook() == ByHook()


#@ ensures not result
def by_call() -> bool:  # expect: not-proved; witness: by_call()
    return ByCall() == ByCall()


class Two:
    def __get__(self, instance, owner):
        return 2

    def __set__(self, instance, value):
        pass


def stuck():
    return property(lambda self: 2, lambda self, value: None)


class Gauge:
    def __init__(self) -> None:
        self.low: int = 1
        self.high: int = 1


Gauge.low = Two()
Gauge.high = stuck()


#@ ensures result == 1
def by_instance(gauge: Gauge) -> int:  # expect: not-proved; witness: by_instance(Gauge())
    gauge.low = 1
    return gauge.low


#@ ensures result == 1
def by_function(gauge: Gauge) -> int:  # expect: not-proved; witness: by_function(Gauge())
    gauge.high = 1
    return gauge.high


@Sequence.register
class Registered:
    def __len__(self) -> int:
        return 0


#@ ensures not result
def is_empty(value: Registered) -> bool:  # expect: not-proved; witness: is_empty(Registered())
    match value:
        case []:
            return True
    return False


class Dropping:
    def __init__(self) -> None:
        self.count = 1

    def without(self, name):
        delattr(self, name)
        return self


class Clearing:
    def __init__(self) -> None:
        self.size = 1

    def cleared(self):
        self.__dict__.clear()
        return self


#@ verified
def dropped(value: Dropping) -> int:  # expect: not-proved; why: raises for Dropping().without("count")
    return value.count


#@ verified
def cleared(value: Clearing) -> int:  # expect: not-proved; why: raises for Clearing().cleared()
    return value.size
