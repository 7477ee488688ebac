"""Spells a recipe as one line of Python. Replay runs the very line that it shows."""

import collections
import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .calls import is_single
from .recipes import ATOM, EQUAL, MEMBER, OBJECT, TEMPLATE, Recipe
from .shapes import Shapes
from .specs import Parameter


def spell_atom(value: object) -> str:
    if type(value) is float and not math.isfinite(value):
        return f'float("{value}")'
    if type(value) is int and abs(value) > 10**12:
        return spell_large(value)
    text = repr(value)
    if type(value) in (str, bytes) and '"' not in text and text.endswith("'"):
        return text.replace("'", '"')
    return text


def spell_large(value: int) -> str:
    sign, size = ("-" if value < 0 else ""), abs(value)
    for base, offset in itertools.product((10, 2), (0, 1, -1)):
        exponent = round(math.log(size, base))
        if base**exponent + offset == size:
            after = offset if value > 0 else -offset
            return f"{sign}{base}**{exponent}" + {0: "", 1: " + 1", -1: " - 1"}[after]
    return str(value) if size < 10**1000 else hex(value)  # CPython limits decimal literals


def is_sample(recipe: Recipe) -> bool:
    """Whether it is a value that is as good written twice."""
    return recipe.form == TEMPLATE and not recipe.items and not recipe.value.text.startswith("bytearray")


class Style(NamedTuple):
    spell: Callable[[str], str]  # names a definition by its key
    seeded: bool
    for_reader: bool = False  # it runs a coroutine by asyncio, for which replay has a way of its own
    drains: bool = False  # it runs through the generator that is returned, which replay does by itself
    named: bool = False  # each argument is first assigned to its parameter's name


class Script:
    def __init__(self, shapes: Shapes, call: Recipe, style: Style) -> None:
        self.shapes, self.spell = shapes, style.spell
        graph = call.graph()
        uses = collections.Counter(item for recipe in graph for item in recipe.items)
        self.shared = {r for r in graph if uses[r] > 1 and r.form not in (ATOM, MEMBER) and not is_sample(r)}
        templates = [recipe.value for recipe in graph if recipe.form == TEMPLATE]
        self.statements = sorted({template.statement for template in templates if template.statement})
        self.statements += [f"import random; random.seed({call.value})"] if style.seeded else []
        # With statements at hand, objects are named by assignment instead of by `:=`, which a lambda would hide.
        self.hoists = style.named or shapes.target.role == "setter" or any(recipe.assignments() for recipe in graph)
        self.hoists |= any(template.text.startswith("lambda") for template in templates)
        self.names: dict[Recipe, str] = {}
        self.unfinished: list[Recipe] = []
        given = call.arguments()
        self.bound = [p.name for p in shapes.inputs() if style.named and p.name in given and is_single(p.kind)]
        for key, value in call.assignments().items():
            self.assign(self.spell(key), value)
        for name in self.bound:
            self.assign(name, given[name])
            self.names[given[name]] = name
        self.last = self.completed(self.call(given), style)
        for recipe in self.unfinished:
            for name, value in recipe.assignments().items():
                self.assign(f"{self.names[recipe]}.{name}", value)
        self.text = "; ".join([*self.statements, self.last])

    def completed(self, call: str, style: Style) -> str:
        if self.shapes.target.asynchronous and not style.for_reader:
            return f"finish({call})"
        if self.shapes.target.asynchronous:
            self.statements.insert(0, "import asyncio")
            call = f"asyncio.run({call})"
        return f"list({call})" if style.drains else call

    def assign(self, target: str, value: Recipe) -> None:
        text = self.value(value)
        self.statements.append(f"{target} = {text}")

    def call(self, given: dict[str, Recipe]) -> str:
        target = self.shapes.target
        if not target.owner:
            return f"{self.spell(self.shapes.key)}({self.arguments(target.parameters, given)})"
        owner, inputs = self.spell(target.owner), self.shapes.inputs()
        if target.member == "__init__":
            return f"{owner}({self.arguments(inputs, given)})"
        if target.role in ("static", "class") or not inputs:
            return f"{owner}.{target.member}({self.arguments(inputs, given)})"
        receiver = given[inputs[0].name]
        if target.member == "__post_init__":
            return self.value(receiver)
        if receiver.form == OBJECT and self.shapes.overrides_target(receiver.value):
            accessor = {"getter": ".fget", "setter": ".fset"}.get(target.role, "")
            return f"{owner}.{target.member}{accessor}({self.arguments(inputs, given)})"
        member = f"{self.value(receiver)}.{target.member}"
        if target.role == "getter":
            return member
        rest = self.arguments(inputs[1:], given)
        return f"{member} = {rest}" if target.role == "setter" else f"{member}({rest})"

    def arguments(self, parameters: Sequence[Parameter], given: dict[str, Recipe]) -> str:
        parts, by_name = [], False
        for name, kind, _, _ in parameters:
            if name not in given:
                by_name = True
            elif kind == "star":
                parts += [self.value(item, bare=True) for item in given[name].items]
            elif kind == "stars":
                parts += [f"**{self.value(given[name])}"] if given[name].items else []
            elif by_name or kind == "keyword":
                parts.append(f"{name}={self.value(given[name])}")
            else:
                parts.append(self.value(given[name], bare=True))
        return ", ".join(parts)

    def value(self, recipe: Recipe, bare: bool = False) -> str:
        if recipe in self.names:
            return self.names[recipe]
        text = self.display(recipe)
        if recipe not in self.shared and not recipe.assignments():
            return text
        name = self.names[recipe] = self.new_name()
        if not self.hoists:
            return f"{name} := {text}" if bare else f"({name} := {text})"
        self.statements.append(f"{name} = {text}")
        self.unfinished.append(recipe)
        return name

    def new_name(self) -> str:
        names = itertools.chain("xyz", (f"x{n}" for n in itertools.count(1)))
        taken = {*self.names.values(), *self.bound, *self.shapes.world.spellings.values()}
        return next(name for name in names if name not in taken)

    def display(self, recipe: Recipe) -> str:
        form = recipe.form
        if form == ATOM:
            return spell_atom(recipe.value)
        if form == EQUAL:  # CPython would make one object of two equal literals
            text = spell_atom(recipe.value)
            return f'"".join(list({text}))' if type(recipe.value) is str else f"int(str({text}))"
        if form == MEMBER:
            return f"{self.spell(recipe.value[0])}.{recipe.value[1]}"
        if form == OBJECT:
            arguments = self.arguments(self.shapes.constructor(recipe.value), recipe.arguments())
            return f"{self.spell(recipe.value)}({arguments})"
        items = [self.value(item) for item in recipe.items]
        if form == TEMPLATE:
            return str(recipe.value.text).format(*items)
        if form == "dict":
            return "{" + ", ".join(f"{key}: {item}" for key, item in zip(items[::2], items[1::2], strict=True)) + "}"
        inside = ", ".join(items)
        if form == "list":
            return f"[{inside}]"
        if form == "tuple":
            return f"({inside},)" if len(items) == 1 else f"({inside})"
        if not items:
            return f"{form}()"
        return f"{{{inside}}}" if form == "set" else f"frozenset({{{inside}}})"
