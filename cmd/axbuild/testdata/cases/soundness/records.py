"""Named tuples and typed dicts."""

from typing import Annotated, NamedTuple, NotRequired, TypedDict


class Point(NamedTuple):
    x: int
    y: int = 0

    def norm(self) -> int:
        return abs(self.x) + abs(self.y)


class Row(TypedDict):
    n: int
    note: NotRequired[str]


class Loose(TypedDict, total=False):
    n: int


class Wrapped(TypedDict):
    n: Annotated[NotRequired[int], "count"]


class Other(TypedDict):
    n: int


#@ ensures result == abs(n)
def default_item(n: int) -> int:  # expect: proved
    return Point(n).norm()


#@ ensures result.x == p.x
def moved(p: Point) -> Point:  # expect: refuted; witness: moved(Point(0, 0))
    return p._replace(x=p.x + 1)


#@ ensures result
def equals_plain_tuple(p: Point) -> bool:  # expect: proved
    return p == (p.x, p.y)


def assign_item(p: Point) -> None:  # expect: refuted; witness: assign_item(Point(0, 0))
    p.x = 1


#@ ensures row["n"] == old(row["n"]) + 1
def bump(row: Row) -> None:  # expect: proved
    row["n"] += 1


def note_of(row: Row) -> str:  # expect: refuted; witness: note_of({"n": 0})
    return row["note"]


def note_or_blank(row: Row) -> str:  # expect: proved
    return row.get("note", "")


def loose_count(row: Loose) -> int:  # expect: refuted; witness: loose_count({})
    return row["n"]


def wrapped_count(row: Wrapped) -> int:  # expect: not-proved; witness: wrapped_count({})
    return row["n"]


#@ ensures b["n"] == old(b["n"])
def two_views(a: Row, b: Other) -> None:  # expect: not-proved; witness: two_views(d := {"n": 0}, d)
    a["n"] += 1


#@ ensures len(b) == old(len(b))
def dict_view(a: Loose, b: dict[str, int]) -> None:  # expect: not-proved; witness: dict_view(d := {}, d)
    a["n"] = 1
