"""Inputs as data that can be varied and shrunk. Sharing a Recipe shares the object."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

ATOM, EQUAL, MEMBER, OBJECT, CALL, TEMPLATE = "atom", "equal", "member", "object", "call", "template"
SEQUENCES = ("list", "tuple", "set", "frozenset")
# Starts a name that is assigned: a field after the constructor, or a module variable before the call.
ASSIGNED = "."


class Unbuildable(Exception):
    """Replay cannot make such a value."""


class Template(NamedTuple):
    statement: str  # an import that it needs, or ""
    text: str  # with {} for each item


class Recipe:
    """
    By `form`: an ATOM is `value`, and an EQUAL is that as a new object; a MEMBER has a class key
    and a name as `value`; one of SEQUENCES has `items`; a "dict" has keys and values in turn; an
    OBJECT has its class key as `value`, and a CALL of the target has a random seed. The last two
    name each of their `items`. A TEMPLATE has a Template as `value`.
    """

    __slots__ = ("form", "items", "names", "value")

    def __init__(self, form: str, value: Any = None, items: Any = (), names: Any = ()) -> None:
        self.form, self.value = form, value
        self.items: list[Recipe] = list(items)
        self.names: list[str] = list(names)

    def put(self, name: str, item: Recipe) -> None:
        if name in self.names:
            self.become(self.without(self.names.index(name), 1))
        self.names.append(name)
        self.items.append(item)

    def arguments(self) -> dict[str, Recipe]:
        return {name: item for name, item in zip(self.names, self.items, strict=True) if name[0] != ASSIGNED}

    def assignments(self) -> dict[str, Recipe]:
        return {name[1:]: item for name, item in zip(self.names, self.items, strict=False) if name[0] == ASSIGNED}

    def shallow(self) -> Recipe:
        return Recipe(self.form, self.value, self.items, self.names)

    def become(self, other: Recipe) -> None:
        self.form, self.value, self.items, self.names = other.form, other.value, other.items, other.names

    def without(self, start: int, count: int) -> Recipe:
        smaller = self.shallow()
        del smaller.items[start : start + count], smaller.names[start : start + count]
        return smaller

    def graph(self) -> list[Recipe]:
        """Itself and all that it reaches, each once, parents first."""
        found, seen = [self], {self}
        for recipe in found:
            for item in recipe.items:
                if item not in seen:
                    seen.add(item)
                    found.append(item)
        return found

    def clone(self) -> Recipe:
        twins = {recipe: recipe.shallow() for recipe in self.graph()}
        for twin in twins.values():
            twin.items = [twins[item] for item in twin.items]
        return twins[self]

    def simpler(self) -> Iterator[Recipe]:
        """What it might be replaced by, the boldest first. Some have the wrong type, and are then rejected."""
        if self.form == ATOM:
            yield from (Recipe(ATOM, value) for value in simpler_atoms(self.value))
        elif self.form == EQUAL:
            yield Recipe(ATOM, self.value)
        elif self.form in (OBJECT, CALL):
            yield from (self.without(i, 1) for i, name in enumerate(self.names) if name[0] == ASSIGNED)
            if self.form == OBJECT:
                yield Recipe(ATOM)
                yield from self.folded()
                yield from (self.without(i, 1) for i, name in enumerate(self.names) if name[0] != ASSIGNED)
        elif self.form != TEMPLATE:
            width = 2 if self.form == "dict" else 1
            count = len(self.items) // width
            while count:
                yield from (self.without(i, count * width) for i in range(0, len(self.items), count * width))
                count //= 2
        for i, item in enumerate(self.items):
            if item.form not in (ATOM, MEMBER) and item in self.items[:i]:
                apart = self.shallow()
                apart.items[i] = item.clone()
                yield apart

    def folded(self) -> Iterator[Recipe]:
        """Pass to the constructor what was assigned after it."""
        for name, item in self.assignments().items():
            if name in self.names and self not in item.graph():
                folded = self.shallow()
                folded.items[self.names.index(name)] = item
                yield folded.without(self.names.index(ASSIGNED + name), 1)


def simpler_atoms(value: Any) -> list[Any]:
    if type(value) is bool:
        return [0, False, 1] if value else [0]
    if type(value) is int:
        sign, size = (-1 if value < 0 else 1), abs(value)
        power, digits = 1 << max(0, size.bit_length() - 1), size.bit_length() * 3 // 10
        sizes = [0, 1, 2, 10 ** (digits // 2), 10 ** max(0, digits - 1), power, size // 2]
        if size > 10**30 and size != power:  # a larger number is simpler if it is shorter to write
            return [sign * n for n in sizes[:-1] + [2 * power] * (size % 10**12 != 0) if n != size]
        sizes += [size - size // 4, size - size // 16, size - 1] if size < 1 << 20 else []
        return [sign * n for n in dict.fromkeys(sizes) if 0 <= n < size] + ([size] if value < 0 else [])
    if type(value) is float:
        plain = [0.0, 1.0, -1.0, 0.5, 2.0, 0.1]
        if repr(value) in map(repr, plain):
            return plain[: list(map(repr, plain)).index(repr(value))]
        rounded = [float(f"{value:.{digits}g}") for digits in (1, 2, 4, 8)]
        return plain + [x for x in rounded if len(repr(x)) < len(repr(value))]
    if type(value) in (str, bytes) and value:
        letter, half = ("a" if type(value) is str else b"a"), len(value) // 2
        places = range(min(len(value), 16))
        shorter = [value[:0], value[:half], value[half + 1 :], *(value[:i] + value[i + 1 :] for i in places)]
        plainer = [value[:i] + letter + value[i + 1 :] for i in places if not value[i : i + 1].isalnum()]
        return list(dict.fromkeys(shorter + plainer))
    return []
