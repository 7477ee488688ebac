"""Copies the values that a call reaches into plain data, keeping which of them are one object."""

from __future__ import annotations

import binascii
import enum
from typing import Any, NamedTuple

from .heap import MUTABLE, Heap, contents, is_container
from .run import printable
from .script import spell_atom

ATOMS = {type(None): "none", bool: "bool", int: "int", float: "float", str: "str", bytes: "bytes"}
UNORDERED = ("set", "frozenset")
MOST_VALUES, MOST_BITS, DEEPEST = 2000, 10_000, 40
SPELT_DEPTH, SPELT_LENGTH = 4, 120


class TooLarge(Exception):
    """The values are not worth copying."""


class Value(NamedTuple):
    kind: str  # as in wire.go
    atom: Any = None  # a scalar, the key of a class, or the identity that a "same" refers to
    items: tuple[Value, ...] = ()  # for a dict, keys and values in turn
    names: tuple[str, ...] = ()  # of an object's items, or of a member
    label: str = ""  # the name of its class

    def wire(self) -> dict[str, Any]:
        if self.kind == "same":
            return {"kind": self.kind, "identity": self.atom}
        text = self.atom if self.kind == "bytes" else str(self.atom).encode(errors="surrogatepass")
        wired = {"kind": self.kind, "text": binascii.b2a_base64(text, newline=False).decode()}
        if self.kind in ("object", "member"):
            items = self.items or [Value("none")]
            return wired | {"fields": bindings(dict(zip(self.names, items, strict=False)))}
        return wired | {"items": [item.wire() for item in self.items]}


def bindings(values: dict[str, Value]) -> list[dict[str, Any]]:
    return [{"name": name, "value": value.wire()} for name, value in values.items()]


class Identities:
    """Numbers objects from 1, and keeps them alive so that no id is used twice."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        self.objects: list[Any] = []

    def number(self, value: Any) -> int:
        if id(value) not in self.numbers:
            self.objects.append(value)
            self.numbers[id(value)] = len(self.objects)
        return self.numbers[id(value)]


class State:
    """The arguments, the module variables, a result, and every object that has been numbered."""

    def __init__(
        self, heap: Heap, identities: Identities, args: dict[str, Any], variables: dict[str, Any], result: Any
    ) -> None:
        self.heap, self.identities, self.room = heap, identities, MOST_VALUES
        self.args = {name: self.copy(value) for name, value in args.items()}
        self.variables = {key: self.copy(value) for key, value in variables.items()}
        self.result = self.copy(result)
        self.objects = {number: self.inside(value) for number, value in enumerate(identities.objects, 1)}

    def copy(self, value: Any, depth: int = 0) -> Value:
        cls = type(value)
        self.room -= 1 + (len(value) // 16 if cls in (str, bytes) else 0)
        if self.room < 0 or depth > DEEPEST or (cls is int and value.bit_length() > MOST_BITS):
            raise TooLarge
        if cls in ATOMS:
            return Value(ATOMS[cls], value)
        if isinstance(value, enum.Enum) and cls in self.heap.classes and value.name:
            return Value("member", self.heap.classes[cls].key, (), (value.name,), cls.__name__)
        if cls in MUTABLE or self.heap.is_object(value):
            return Value("same", self.identities.number(value))
        return self.inside(value, depth + 1) if is_container(value) else Value("other", label=cls.__name__)

    def inside(self, value: Any, depth: int = 0) -> Value:
        cls = type(value)
        if cls in self.heap.classes:
            fields = dict(zip(cls._fields, value, strict=True)) if isinstance(value, tuple) else self.fields(value)
            items = tuple(self.copy(item, depth) for item in fields.values())
            return Value("object", self.heap.classes[cls].key, items, tuple(fields), cls.__name__)
        kind = "tuple" if isinstance(value, tuple) else cls.__name__
        return Value(kind, items=tuple(self.copy(item, depth) for item in contents(value)))

    def fields(self, value: Any) -> dict[str, Any]:
        """An instance shows the default in its class until it has a value of its own."""
        found: dict[str, Any] = {}
        for base in reversed(type(value).__mro__):
            if spec := self.heap.classes.get(base):
                defaults = self.heap.attributes(base)
                found |= {f.name: defaults[f.name] for f in spec.fields if f.varies and f.name in defaults}
        return found | self.heap.attributes(value)

    def wire(self) -> dict[str, Any]:
        objects = {number: value.wire() for number, value in self.objects.items()}
        return {"args": bindings(self.args), "globals": bindings(self.variables), "objects": objects}

    def meaning(self) -> Any:
        """Equal for states that `==` does not tell apart, field by field: True is 1, and a dict has no order."""
        seen: dict[int, int] = {}

        def of(value: Value) -> Any:
            if value.kind == "same":
                if value.atom in seen:
                    return "again", seen[value.atom]
                seen[value.atom] = len(seen)
                value = self.objects[value.atom]
            if value.kind in ATOMS.values():
                return value.atom if value.atom == value.atom else ("nan",)
            if value.kind == "dict":
                pairs = sorted(zip(value.items[::2], value.items[1::2], strict=True), key=lambda pair: repr(pair[0]))
                return value.kind, frozenset((of(key), of(item)) for key, item in pairs)
            if value.names and value.items:
                return value.atom, *(
                    (name, of(item)) for name, item in sorted(zip(value.names, value.items, strict=True))
                )
            items = map(of, value.items)
            return value.kind, value.label, value.names, frozenset(items) if value.kind in UNORDERED else tuple(items)

        return (
            [of(value) for value in self.args.values()],
            {k: of(self.variables[k]) for k in sorted(self.variables)},
            of(self.result),
        )

    def spell(self, value: Value) -> str:
        text = printable(self.display(value, SPELT_DEPTH))
        return text if len(text) <= SPELT_LENGTH else text[:SPELT_LENGTH] + "..."

    def display(self, value: Value, depth: int) -> str:
        if value.kind in ATOMS.values():
            return spell_atom(value.atom)
        if value.kind == "member":
            return f"{value.label}.{value.names[0]}"
        if value.kind == "other":
            return f"<{value.label}>"
        if not depth:
            return "..."
        value = self.objects[value.atom] if value.kind == "same" else value
        items = [self.display(item, depth - 1) for item in value.items[: SPELT_LENGTH // 2]]
        if value.kind == "object":
            return f"{value.label}({', '.join(map('{}={}'.format, value.names, items))})"
        if value.kind == "dict":
            return "{" + ", ".join(map("{}: {}".format, items[::2], items[1::2])) + "}"
        inside = ", ".join(items)
        if value.kind in UNORDERED:
            return "{" + inside + "}" if items else f"{value.kind}()"
        return f"[{inside}]" if value.kind == "list" else f"({inside}{',' * (len(items) == 1)})"

    def changes(self, before: State) -> list[str]:
        """Each argument, field of one, or module variable that is not as it was, with its new value."""
        found = []
        for name, now in (self.args | self.variables).items():
            then = (before.args | before.variables).get(name, Value("other"))
            name = self.heap.variables[name] if name not in self.args else name
            places = [(name, then, now)]
            if now == then and now.kind == "same" and (inside := self.objects[now.atom]).names:
                old = dict(zip(before.objects[now.atom].names, before.objects[now.atom].items, strict=True))
                fields = zip(inside.names, inside.items, strict=True)
                places = [(f"{name}.{field}", old.get(field, Value("other")), item) for field, item in fields]
            found += [
                f"{path} = {self.spell(new)}"
                for path, old, new in places
                if before.display(old, SPELT_DEPTH) != self.display(new, SPELT_DEPTH)
            ]
        return found
