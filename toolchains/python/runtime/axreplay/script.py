"""Spells a recipe as one line of Python. Replay runs the very line that it shows."""

import collections
import itertools
import math
from collections.abc import Callable, Sequence

from .recipes import ATOM, EQUAL, MEMBER, OBJECT, Recipe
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


class Script:
    def __init__(self, shapes: Shapes, call: Recipe, spell: Callable[[str], str], seeded: bool) -> None:
        self.shapes, self.spell = shapes, spell
        graph = call.graph()
        uses = collections.Counter(item for recipe in graph for item in recipe.items)
        self.shared = {recipe for recipe in graph if uses[recipe] > 1 and recipe.form not in (ATOM, MEMBER)}
        self.statements = [f"import random; random.seed({call.value})"] if seeded else []
        # With statements at hand, objects are named by assignment instead of by `:=`.
        self.hoists = shapes.target.role == "setter" or any(recipe.assignments() for recipe in graph)
        self.names: dict[Recipe, str] = {}
        self.unfinished: list[Recipe] = []
        for key, value in call.assignments().items():
            self.assign(spell(key), value)
        last = self.call(call.arguments())
        for recipe in self.unfinished:
            for name, value in recipe.assignments().items():
                self.assign(f"{self.names[recipe]}.{name}", value)
        self.text = "; ".join([*self.statements, last])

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
        taken = {*self.names.values(), *self.shapes.world.spellings.values()}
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
