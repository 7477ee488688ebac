"""Classes that are changed, redefined or overridden in ways that are easy to miss."""

from dataclasses import dataclass
from typing import ClassVar
import functools


class Counter:
    MADE = 0

    def __init__(self) -> None:
        type(self).MADE += 1


#@ ensures result == 0
def made() -> int:  # expect: not-proved; witness: (Counter(), made())
    return Counter.MADE


class ByDunder:
    MADE = 0

    def bump(self) -> None:
        self.__class__.MADE = 1


#@ ensures result == 0
def bumped_by_dunder() -> int:  # expect: not-proved; witness: (ByDunder().bump(), bumped_by_dunder())
    return ByDunder.MADE


class ByCls:
    MADE: ClassVar[int] = 0

    @classmethod
    def bump(cls) -> None:
        cls.MADE = 1


class ByClsOther(ByCls):
    pass


#@ ensures result == 0
def bumped_by_cls() -> int:  # expect: not-proved; witness: (ByClsOther.bump(), bumped_by_cls())
    return ByClsOther().MADE


class Poked:
    LIMIT = 0


def poke(x) -> None:
    x.LIMIT = 1


poke(Poked)


#@ ensures result == 0
def poked_constant() -> int:  # expect: not-proved; witness: poked_constant()
    return Poked.LIMIT


class PokedDefault:
    cap = 0


def poke_default(x) -> None:
    x.cap = 1


poke_default(PokedDefault)


#@ ensures result == 0
def poked_default() -> int:  # expect: not-proved; witness: poked_default()
    return PokedDefault().cap


class Looped:
    cap = 0


for kind in (Looped,):
    kind.cap = 1


#@ ensures result == 0
def stored_in_loop() -> int:  # expect: not-proved; witness: stored_in_loop()
    return Looped().cap


class Twice:
    def f(self) -> int:
        return 1

    def f(self) -> int:
        return 2


#@ ensures result == 1
def last_method_wins() -> int:  # expect: not-proved; witness: last_method_wins()
    return Twice().f()


class Plain:
    def f(self) -> int:
        return 1


class PlainOther(Plain):
    f = lambda self: 2


#@ ensures result == 1
def lambda_overrides(c: Plain) -> int:  # expect: not-proved; witness: lambda_overrides(PlainOther())
    return c.f()


class Aliased:
    def f(self) -> int:
        return 1


Alias = Aliased


class AliasedOther(Alias):
    def f(self) -> int:
        return 2


#@ ensures result == 1
def base_by_alias(c: Aliased) -> int:  # expect: not-proved; witness: base_by_alias(AliasedOther())
    return c.f()


class Redefined:
    def f(self) -> int:
        return 1


class Redefined(Redefined):
    def g(self) -> int:
        return 2


#@ ensures result == 2
def class_redefined() -> int:  # expect: not-proved; witness: class_redefined()
    return Redefined().f()


class Droppable:
    def __init__(self) -> None:
        self.n = 1

    def drop(self) -> None:
        del self.n


def field_deleted() -> int:  # expect: not-proved; witness: field_deleted()
    c = Droppable()
    c.drop()
    return c.n


class Lazy:
    def __init__(self) -> None:
        self.n = 1

    @functools.cached_property
    def twice(self) -> int:
        return 2 * self.n


#@ ensures result == 4
def cached_property_is_stale() -> int:  # expect: not-proved; witness: cached_property_is_stale()
    c = Lazy()
    c.twice
    c.n = 2
    return c.twice


class Memoized:
    def __init__(self) -> None:
        self.n = 1

    @functools.cache
    def twice(self) -> int:
        return 2 * self.n


#@ ensures result == 4
def cached_method_is_stale() -> int:  # expect: not-proved; witness: cached_method_is_stale()
    c = Memoized()
    c.twice()
    c.n = 2
    return c.twice()


class Stored:
    def __init__(self) -> None:
        self.n = 1


class StoredOther(Stored):
    @property
    def n(self) -> int:
        return 2

    @n.setter
    def n(self, v: int) -> None:
        pass


#@ ensures result == 5
def property_overrides_field(c: Stored) -> int:  # expect: not-proved; witness: property_overrides_field(StoredOther())
    c.n = 5
    return c.n


class Selfless:
    def helper() -> int:
        return 1


def no_receiver() -> int:  # expect: not-proved; witness: no_receiver()
    return Selfless().helper()


class Defaulted:
    def f(self, n: int = 1) -> int:
        return n


class DefaultedOther(Defaulted):
    def f(self, k: int = 2) -> int:
        return k


#@ ensures result == 1
def override_parameters(c: Defaulted) -> int:  # expect: not-proved; witness: override_parameters(DefaultedOther())
    return c.f()


def override_parameters_by_name(c: Defaulted) -> int:  # expect: not-proved; witness: override_parameters_by_name(DefaultedOther())
    return c.f(n=1)


class Unhashable:
    def __init__(self) -> None:
        self.n = 1

    def __eq__(self, other: object) -> bool:
        return True


def eq_removes_hash() -> int:  # expect: not-proved; witness: eq_removes_hash()
    return len({Unhashable()})


@dataclass
class Mutable:
    n: int


def dataclass_has_no_hash() -> int:  # expect: not-proved; witness: dataclass_has_no_hash()
    return len({Mutable(1): 1})


@dataclass
class Record:
    n: int


@dataclass
class RecordOther(Record):
    k: int = 0


#@ ensures result == (a.n == b.n)
def eq_needs_one_class(a: Record, b: Record) -> bool:  # expect: not-proved; witness: eq_needs_one_class(Record(1), RecordOther(1))
    return a == b


class Morphing:
    def __init__(self) -> None:
        self.n = 1

    def f(self) -> int:
        return 1


class MorphingOther:
    def __init__(self) -> None:
        self.n = 1

    def f(self) -> int:
        return 2


def morph(c: Morphing) -> None:
    c.__class__ = MorphingOther


#@ ensures result == 1
def class_reassigned() -> int:  # expect: not-proved; witness: class_reassigned()
    c = Morphing()
    morph(c)
    return c.f()


@dataclass
class Unannotated:
    n: int = 1
    k = 2


#@ ensures result == 5
def unannotated_is_no_field() -> int:  # expect: not-proved; witness: unannotated_is_no_field()
    return Unannotated(1, 5).k


@dataclass(frozen=True)
class Frozen:
    xs: list[int]


#@ ensures len(c.xs) == old(len(c.xs))
#@ raises AttributeError
def changed_before_the_error(c: Frozen) -> None:  # expect: not-proved; witness: changed_before_the_error(Frozen([]))
    try:
        c.xs += [1]
    except AttributeError:
        pass


#@ ensures len(t[0]) == old(len(t[0]))
def tuple_iadd(t: tuple[list[int]]) -> None:  # expect: not-proved; witness: tuple_iadd(([],))
    try:
        t[0] += [1]
    except TypeError:
        pass


class Guarded:
    #@ invariant self.n >= 0
    def __init__(self) -> None:
        self.n = 0

    #@ ensures result >= 0
    def get(self) -> int:
        return self.n

    #@ raises ValueError
    #@ ensures True
    def fail(self) -> None:
        self.n = -1
        raise ValueError

    #@ ensures result >= 0
    def other(self, o: "Guarded") -> int:  # expect: not-proved; witness: Guarded().other((c := Guarded(), setattr(c, "n", -1))[0])
        return o.n


#@ ensures result >= 0
def invariant_after_exception() -> int:  # expect: not-proved; witness: invariant_after_exception()
    c = Guarded()
    try:
        c.fail()
    except ValueError:
        pass
    return c.n


class Renamed:
    def __init__(this, self: int) -> None:
        this.n = self

    @staticmethod
    def s(self: int) -> int:
        return self


#@ ensures result == 3
def receiver_by_position() -> int:  # expect: proved
    return Renamed(1).s(2) + Renamed(1).n


@dataclass
class Unequal:
    n: int

    def __eq__(self, other: object) -> bool:
        return False


#@ ensures result
def own_eq_stays() -> bool:  # expect: not-proved; witness: own_eq_stays()
    return Unequal(1) == Unequal(1)


@dataclass
class Real:
    x: float


#@ ensures result
def nan_field(x: float) -> bool:  # expect: not-proved; witness: nan_field(float("nan"))
    return Real(x + 0.0) == Real(x + 0.0)


@dataclass
class Outer:
    inner: Unequal


#@ ensures result
def same_field_object(c: Unequal) -> bool:  # expect: not-proved; why: CPython 3.13 compares the fields with ==
    return Outer(c) == Outer(c)
