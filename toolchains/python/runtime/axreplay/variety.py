"""Orders runs so that the first few differ as much as they can."""

import collections
import math
from collections.abc import Hashable, Iterator

from .capture import State, Value

CHOSEN = 64  # after so many the order hardly matters
FRESH = 8  # what a trait is worth until a chosen run has it; each such run halves that


def kind_of(value: Value) -> Hashable:
    """Values of one kind tend to take the same way through an operation."""
    atom = value.atom
    if value.kind == "int":
        return "int", atom < 0, min(abs(atom), 2), abs(atom) > 100
    if value.kind == "float":
        return "float", math.copysign(1, atom), atom != atom, math.isinf(atom), atom == 0, atom.is_integer()
    if value.kind in ("str", "bytes"):
        return value.kind, min(len(atom), 2), atom.isascii(), atom.isalpha()
    if value.kind == "bool":
        return "bool", atom
    return value.kind, value.label, value.names, min(len(value.items), 3)


def traits(state: State) -> set[Hashable]:
    """The kinds of value in each argument, which arguments are aliases, and the kinds of all of them together."""
    seen: set[int] = set()

    def inside(path: str, value: Value) -> Iterator[Hashable]:
        if value.kind == "same":
            if value.atom in seen:
                yield path, "alias"
                return
            seen.add(value.atom)
            value = state.objects[value.atom]
        yield path, kind_of(value)
        for item in value.items:
            yield from inside(path + "[]", item)

    inputs = state.args | state.variables
    together = tuple(map(kind_of, inputs.values()))
    return {together, *(trait for name, value in inputs.items() for trait in inside(name, value))}


def varied(runs: list[tuple[Hashable, set[Hashable]]]) -> list[int]:
    """Given each run's way of ending and its traits, gives their indexes. Each way of ending comes up in turn."""
    ways: collections.Counter[Hashable] = collections.Counter()
    worth: dict[Hashable, int] = collections.defaultdict(lambda: FRESH)
    order: list[int] = []
    left = list(range(len(runs)))
    while left and len(order) < CHOSEN:
        rarest = min(ways[runs[i][0]] for i in left)
        best = max((i for i in left if ways[runs[i][0]] == rarest), key=lambda i: sum(worth[t] for t in runs[i][1]))
        order.append(best)
        left.remove(best)
        ways[runs[best][0]] += 1
        for trait in runs[best][1]:
            worth[trait] //= 2
    return order + left
