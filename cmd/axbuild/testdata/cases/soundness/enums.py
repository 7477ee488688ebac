"""Enums: members, values, aliases and mixed-in types."""

from enum import Enum, Flag, IntEnum, auto


class Color(Enum):
    RED = 0
    GREEN = auto()
    BLUE = auto()


class Level(IntEnum):
    LOW = 0
    HIGH = 5


class Alias(Enum):
    A = 1
    B = 1


class Converted(str, Enum):
    ONE = 1


class Parsed(IntEnum):
    ONE = "1"


class Perm(Flag):
    R = auto()
    W = auto()
    X = auto()


class Nested(Enum):
    A = 1

    def helper(self) -> int:
        return 1

    B = 2


#@ ensures 0 <= result <= 2
def value_of(c: Color) -> int:  # expect: proved
    return c.value


#@ ensures result
def always_true(c: Color) -> bool:  # expect: proved
    return bool(c)


#@ ensures result
def level_is_true(level: Level) -> bool:  # expect: refuted; witness: level_is_true(Level.LOW)
    return bool(level)


#@ ensures result
def equals_value(c: Color) -> bool:  # expect: refuted; witness: equals_value(Color.RED)
    return c == c.value


def by_value(n: int) -> Color:  # expect: refuted; witness: by_value(3)
    return Color(n)


def ordered(a: Color, b: Color) -> bool:  # expect: refuted; witness: ordered(Color.RED, Color.RED)
    return a < b


#@ ensures result
def alias_differs() -> bool:  # expect: not-proved; witness: alias_differs()
    return Alias.A is not Alias.B


#@ ensures result
def converted_value() -> bool:  # expect: not-proved; witness: converted_value()
    return Converted.ONE.value == 1


#@ ensures result
def parsed_value() -> bool:  # expect: not-proved; witness: parsed_value()
    return Parsed.ONE.value == "1"


#@ ensures result
def only_named_flags(p: Perm) -> bool:  # expect: not-proved; witness: only_named_flags(Perm.R | Perm.W)
    return p is Perm.R or p is Perm.W or p is Perm.X


#@ ensures result == 2
def count_members() -> int:  # expect: proved
    return len(Nested)
