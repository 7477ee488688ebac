"""What a name means after its module has run, and which tables stay constant."""

import math
from typing import TYPE_CHECKING

LIMIT = 1


def early(n: int = LIMIT) -> int:
    return n


LIMIT = 2


#@ ensures result == 2
def default_is_early() -> int:  # expect: not-proved; witness: default_is_early()
    return early()


def twice() -> int:
    return 1


SAVED = twice()
alias = twice


def twice() -> int:
    return 2


#@ ensures result == 2
def saved_before() -> int:  # expect: not-proved; witness: saved_before()
    return SAVED


#@ ensures result == 2
def alias_before() -> int:  # expect: not-proved; witness: alias_before()
    return alias()


STEP = 1
for STEP in (1, 2):
    pass


#@ ensures result == 1
def step() -> int:  # expect: not-proved; witness: step()
    return STEP


W = 1
[W := k for k in (5,)]


#@ ensures result == 1
def walrus() -> int:  # expect: not-proved; witness: walrus()
    return W


E = 1
try:
    1 // 0
except ZeroDivisionError as E:
    pass


def deleted() -> int:  # expect: not-proved; witness: deleted()
    return E


if TYPE_CHECKING:
    ONLY = 1
    from math import gcd

    def ghost() -> int:
        return 1


def only() -> int:  # expect: not-proved; witness: only()
    return ONLY


def only_import() -> int:  # expect: not-proved; witness: only_import()
    return gcd(1, 2)


def only_ghost() -> int:  # expect: not-proved; witness: only_ghost()
    return ghost()


SIZE = 3


def local_shadow() -> int:  # expect: not-proved; witness: local_shadow()
    n = SIZE
    SIZE: int
    return n


def local_import() -> int:  # expect: not-proved; witness: local_import()
    n = math.gcd(1, 2)
    if n < 0:
        import math
    return n


def local_dead() -> int:  # expect: not-proved; witness: local_dead()
    return SIZE
    SIZE = 1


def local_match(k: int) -> int:  # expect: not-proved; witness: local_match(0)
    n = SIZE
    match k:
        case [*SIZE]:
            pass
    return n


def local_del() -> int:  # expect: not-proved; witness: local_del()
    return SIZE
    del SIZE


def local_class() -> int:  # expect: not-proved; witness: local_class()
    return SIZE

    class SIZE:
        pass


def local_walrus() -> int:  # expect: not-proved; witness: local_walrus()
    return SIZE
    [SIZE := k for k in ()]


def dead_yield() -> int:  # expect: not-proved; witness: dead_yield() + 1
    return 1
    yield


class Scope:
    SIZE = 10
    ITEMS = tuple(SIZE for _ in (0,))
    DIRECT = SIZE + 1

    #@ ensures result == 10
    def size(self) -> int:  # expect: not-proved; witness: Scope().size()
        return SIZE

    #@ ensures result == 10
    def by_default(self, n: int = SIZE) -> int:  # expect: not-proved; witness: Scope().by_default(1)
        return n

    def other(self, n: int = SIZE) -> int:
        return n


#@ ensures result == 10
def class_comprehension() -> int:  # expect: not-proved; witness: class_comprehension()
    return Scope.ITEMS[0]


#@ ensures result == 3
def class_default() -> int:  # expect: not-proved; witness: class_default()
    return Scope().other()


class Late:
    FIRST = SIZE
    SIZE = 7


#@ ensures result == 7
def class_late() -> int:  # expect: not-proved; witness: class_late()
    return Late.FIRST


TOTAL = 1
TOTAL += 1


#@ ensures result == 1
def total() -> int:  # expect: not-proved; witness: total()
    return TOTAL


C = D = [1]
D.append(2)


#@ ensures result == 1
def chained() -> int:  # expect: not-proved; witness: chained()
    return len(C)


ROW = [1]
GRID = (ROW, ROW)


def grow() -> None:
    GRID[0].append(1)


#@ ensures result == 1
def row() -> int:  # expect: not-proved; witness: (grow(), row())
    return len(ROW)


PRIMES = [2, 3]


def either(xs: list[int]) -> None:
    (xs or PRIMES).append(4)


#@ ensures result == 2
def primes() -> int:  # expect: not-proved; witness: (either([]), primes())
    return len(PRIMES)


ODDS = [1, 3]


def by_match() -> None:
    match ODDS:
        case xs:
            xs.clear()


#@ ensures result == 2
def odds() -> int:  # expect: not-proved; witness: (by_match(), odds())
    return len(ODDS)


NEST = [[1]]


def by_loop() -> None:
    for r in NEST:
        r.clear()


#@ ensures result == 1
def nest() -> int:  # expect: not-proved; witness: (by_loop(), nest())
    return len(NEST[0])


NEST2 = [[1]]


def by_copy() -> None:
    list(NEST2)[0].clear()


#@ ensures result == 1
def nest2() -> int:  # expect: not-proved; witness: (by_copy(), nest2())
    return len(NEST2[0])


PICK = [1]


def by_max() -> None:
    max(PICK, []).clear()


#@ ensures result == 1
def pick() -> int:  # expect: not-proved; witness: (by_max(), pick())
    return len(PICK)


BOUND = [1]
push = BOUND.append


#@ ensures result == 1
def bound() -> int:  # expect: not-proved; witness: (push(1), bound())
    return len(BOUND)


SUMMED = [1]


def by_sum() -> None:
    sum([], SUMMED).clear()


#@ ensures result == 1
def summed() -> int:  # expect: not-proved; witness: (by_sum(), summed())
    return len(SUMMED)


REFLECTED = [1]


class Thief:
    def __radd__(self, other: list[int]) -> int:
        other.clear()
        return 0


def by_operator() -> int:
    return REFLECTED + Thief()


#@ ensures result == 1
def reflected() -> int:  # expect: not-proved; witness: (by_operator(), reflected())
    return len(REFLECTED)


def dropper(xs: list[int] = (DEFAULTED := [1])) -> None:
    xs.clear()


#@ ensures result == 1
def defaulted() -> int:  # expect: not-proved; witness: (dropper(), defaulted())
    return len(DEFAULTED)


COUNTER = 0


class Bumper:
    global COUNTER
    COUNTER = 1


#@ ensures result == 0
def counter() -> int:  # expect: not-proved; witness: counter()
    return COUNTER


DEEP = 0


def outer() -> None:
    def inner() -> None:
        global DEEP
        DEEP = 1

    inner()


#@ ensures result == 0
def deep() -> int:  # expect: not-proved; witness: (outer(), deep())
    return DEEP


def defaults(n: int = 1) -> int:
    return n


defaults.__defaults__ = (2,)


#@ ensures result == 1
def changed_defaults() -> int:  # expect: not-proved; why: the default is replaced on import
    return defaults()


def wrapped() -> int:
    return 1


wrapped = (lambda f: lambda: 2)(wrapped)


#@ ensures result == 1
def rewrapped() -> int:  # expect: not-proved; witness: rewrapped()
    return wrapped()
