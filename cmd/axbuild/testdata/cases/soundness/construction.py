"""What constructors establish, and in which order dataclasses take their fields."""

from dataclasses import dataclass, field, replace


class Cell:
    #@ ensures fresh(self)
    def __init__(self) -> None:
        self.n = 0


#@ ensures result == 1
def after_fresh_self() -> int:  # expect: not-proved; why: the object is older than the call of its __init__
    Cell()
    return 0


class HasB:
    b: int


@dataclass
class Pair(HasB):
    a: int
    b: int


#@ ensures result == 1
def order_after_plain_base() -> int:  # expect: not-proved; witness: order_after_plain_base()
    return Pair(1, 2).b


@dataclass
class Top:
    x: int = 1


@dataclass
class Left(Top):
    pass


@dataclass
class Right(Top):
    x: int = 2


@dataclass
class Bottom(Left, Right):
    pass


#@ ensures result == 2
def default_in_a_diamond() -> int:  # expect: not-proved; witness: default_in_a_diamond()
    return Bottom().x


@dataclass
class First:
    x: int = 0


class Middle(First):
    x: int = 5


@dataclass
class Last(Middle):
    y: int = 0


#@ ensures result == 7
def order_after_plain_middle() -> int:  # expect: not-proved; witness: order_after_plain_middle()
    return Last(7).y


@dataclass
class Base:
    n: int

    def size(self) -> int:
        return 1


@dataclass(slots=True)
class Slotted(Base):
    def size(self) -> int:  # expect: not-proved; witness: Slotted(1).size()
        return super().size() + 1


@dataclass(slots=True)
class Tight:
    n: int

    def __post_init__(self) -> None:
        self.twice = 2 * self.n


def no_room() -> int:  # expect: not-proved; witness: no_room()
    return Tight(1).n


@dataclass(slots=True)
class Roomy:
    n: int
    LIMIT = 3


#@ ensures result == 4
def slots_are_fields() -> int:  # expect: proved
    return Roomy(1).n + Roomy.LIMIT


@dataclass
class Counted:
    n: int
    seen: int = field(default=0, init=False)
    tags: list[int] = field(default_factory=list)


#@ ensures result == 0
def replace_shares_lists(c: Counted) -> int:  # expect: not-proved; witness: replace_shares_lists(Counted(1))
    before = len(c.tags)
    replace(c, n=2).tags.append(1)
    return len(c.tags) - before


class Shared:
    log: list[int] = []

    def __init__(self) -> None:
        self.n = 0


#@ ensures result == 0
def class_list_is_shared() -> int:  # expect: not-proved; witness: class_list_is_shared()
    a, b = Shared(), Shared()
    before = len(b.log)
    a.log.append(1)
    return len(b.log) - before


class Parent:
    def __init__(self) -> None:
        self.n = self.start()

    def start(self) -> int:
        return 0


class Child(Parent):
    def __init__(self) -> None:
        super().__init__()
        self.k = 1

    def start(self) -> int:
        return self.k


def override_runs_early() -> int:  # expect: not-proved; witness: override_runs_early()
    return Child().n


class Narrow:
    __slots__ = ("a",)

    def __init__(self) -> None:
        self.a = 0


class Narrower(Narrow):
    __slots__ = ()

    def __init__(self) -> None:
        self.a = 0
        self.b = 0


def no_slot() -> int:  # expect: not-proved; witness: no_slot()
    return Narrower().a


class Fixed:
    __slots__ = ("a",)
    limit = 3

    def __init__(self) -> None:
        self.a = 0


def class_attribute_is_read_only(f: Fixed) -> None:  # expect: not-proved; witness: class_attribute_is_read_only(Fixed())
    f.limit = 4
