"""A constant object and its private copy stand for each other, so that `is` gives what it gave in the original."""

from collections.abc import Callable, Iterable
from typing import Any

from .crossing import Crossing
from .entry import Boundary
from .errors import ArgumentTypeError
from .layout import ANYTHING, SCALARS, held
from .variables import is_constant

Pair = tuple[Any, Any]  # the copy, and the original


def pair_constants(boundary: Boundary, constants: Iterable[tuple[Any, Callable[[], Any]]]) -> None:
    """Each copy comes with a way to get its original, which may import a module."""
    pairs = []
    for copy, original in constants:
        reach = Crossing(boundary.twins)
        reach.read("", [copy])
        if any(reach.layout(reach.values[key]) for key in reach.states):
            pairs += matching(boundary, copy, original())
    for copy, original in [pair for pair in pairs if is_settled(boundary, *pair)]:
        boundary.callers.counterparts[id(original)], boundary.twins.counterparts[id(copy)] = copy, original


def matching(boundary: Boundary, copy: Any, original: Any) -> list[Pair]:
    """The objects in both, or none if the original has been patched."""
    inner, outer = Crossing(boundary.twins), Crossing(boundary.callers)
    pairs: dict[int, Pair] = {}
    pending = [(copy, original)]
    while pending:
        a, b = pending.pop()
        if id(a) in pairs:
            alike = pairs[id(a)][1] is b
        elif id(type(a)) in SCALARS:
            alike = type(a) is type(b) and (a == b or a != a and b != b)
        elif (state := inner.state(a)) is None:
            alike = boundary.twins.counterparts.get(id(a), b) is b
        else:
            alike = inner.layout(a) is outer.layout(b) if inner.layout(a) else type(a) is type(b)
            other = outer.state(b) or []
            alike = alike and len(state) == len(other) and (isinstance(state, list) or list(state) == list(other))
            pairs[id(a)] = (a, b)
            pending += zip(held(state), held(other), strict=False)
        if not alike:
            return []
    return [pair for pair in pairs.values() if inner.layout(pair[0])]


def is_settled(boundary: Boundary, copy: Any, original: Any) -> bool:
    """A paired object crosses with no check, so it must have its types now, and be unable to change."""
    try:
        boundary.admit([("", original, ANYTHING)], "", None)
    except ArgumentTypeError:
        return False
    return is_constant(copy, boundary.twins, False)
