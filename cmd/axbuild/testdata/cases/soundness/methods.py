"""Dispatch: super, class methods, properties and operators."""


class Base:
    RATE = 1

    def who(self) -> int:
        return 1

    @classmethod
    def rate(cls) -> int:
        return cls.RATE

    @classmethod
    def make(cls) -> "Base":
        return cls()


class Left(Base):
    RATE = 2

    #@ ensures result == 11
    def left(self) -> int:  # expect: not-proved; witness: Both().left()
        return super().who() + 10


class Right(Base):
    def who(self) -> int:
        return 2


class Both(Left, Right):
    def __init__(self) -> None:
        pass


#@ ensures result == 2
def next_in_order() -> int:  # expect: proved
    return Both().who()


#@ ensures result == 2
def rate_of_left() -> int:  # expect: proved
    return Left.rate()


#@ ensures result == 1
def rate_of(b: Base) -> int:  # expect: refuted; witness: rate_of(Left())
    return b.rate()


#@ ensures result == 2
def made_by_subclass() -> int:  # expect: proved
    return Right.make().who()


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents)

    def __rmul__(self, times: int) -> "Money":
        return Money(self.cents * times)

    def __lt__(self, other: "Money") -> bool:
        return self.cents < other.cents


class Purse:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __iadd__(self, cents: int) -> "Purse":
        self.cents += cents
        return self

    def __len__(self) -> int:
        return self.cents


#@ ensures result.cents == a.cents + 2 * b.cents
def combined(a: Money, b: Money) -> Money:  # expect: proved
    a += 2 * b
    return a


#@ ensures result == (a.cents > b.cents)
def reflected(a: Money, b: Money) -> bool:  # expect: proved
    return a > b


def no_such_order(a: Money, b: Money) -> bool:  # expect: refuted; witness: no_such_order(Money(0), Money(0))
    return a <= b


#@ ensures result
def equal_by_identity(n: int) -> bool:  # expect: refuted; witness: equal_by_identity(0)
    return Money(n) == Money(n)


#@ ensures p.cents == old(p.cents)
def in_place(p: Purse) -> None:  # expect: refuted; witness: in_place(Purse(0))
    p += 1


def negative_length(p: Purse) -> bool:  # expect: refuted; witness: negative_length(Purse(-1))
    return not p
