"""The state at entry, for `old` and `fresh`."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .crossing import Copies, Crossing
from .layout import CONTAINERS, SCALARS, assemble, classes_of, contents

# How many levels of containers stay snapshots.
DEPTHS = {"": sys.maxsize, "copied": 1, "shared": 0}


class Past:
    """It copies the arguments a second time, and only if a clause looks back."""

    def __init__(self, crossing: Crossing, copies: Copies, variables: Sequence[tuple[Any, Any]]) -> None:
        self.crossing, self.copies, self.variables = crossing, copies, variables
        self.snapshots: dict[tuple[int, int], Any] = {}

    @functools.cached_property
    def then(self) -> Copies:
        return {id(self.copies[key]): copy for key, copy in self.crossing.build().items()}

    @functools.cached_property
    def now(self) -> Copies:
        return {id(self.then[id(copy)]): copy for copy in self.copies.values()}

    def evaluate(self, compute: Callable[..., Any], values: Sequence[Any], depth: int) -> Any:
        current = [(variable, variable.inside()) for variable, _ in self.variables]
        try:
            for variable, value in self.variables:
                variable.set_inside(self.then.get(id(value), value))
            found = compute(*(convert(value, self.then, 0) for value in values))
        finally:
            for variable, value in current:
                variable.set_inside(value)
        if id(found) not in self.now:
            return convert(found, self.now, depth)
        if (id(found), depth) not in self.snapshots:  # a quantifier may ask for it once an element
            self.snapshots[id(found), depth] = convert(found, self.now, depth)
        return self.snapshots[id(found), depth]


def convert(value: Any, table: Copies, depth: int) -> Any:
    container = id(type(value)) in CONTAINERS or isinstance(value, tuple)
    if id(value) in table and (depth == 0 or not container):
        return table[id(value)]
    if not container or classes_of(items := contents(value)) <= SCALARS:
        return value
    return assemble(type(value), [convert(item, table, max(0, depth - 1)) for item in items])


class Call(NamedTuple):
    """What the clauses of one contract are given."""

    past: Past
    values: tuple[Any, ...]

    def old(self, compute: Callable[..., Any], current: tuple[Any, ...], sharing: str) -> Any:
        return self.past.evaluate(compute, self.values + current, DEPTHS[sharing])

    def fresh(self, value: Any) -> bool:
        return id(value) not in self.past.then
