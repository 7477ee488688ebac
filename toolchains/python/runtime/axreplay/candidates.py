"""Turns a solver's values into a recipe."""

import binascii
import typing
from typing import Any

from . import library
from .inputs import Inputs
from .recipes import ASSIGNED, ATOM, CALL, MEMBER, OBJECT, SEQUENCES, TEMPLATE, Recipe, Unbuildable


def read_atom(value: dict[str, Any]) -> Any:
    kind, data = value["kind"], binascii.a2b_base64(value.get("text", ""))
    if kind == "bytes":
        return data
    text = data.decode(errors="surrogatepass")
    readers: dict[str, Any] = {"none": lambda _: None, "bool": "True".__eq__, "int": int, "float": float}
    return readers[kind](text) if kind in readers else text


class Adoption:
    """
    A solver gives an object as its fields. It is built by its constructor, and the fields are then
    assigned; shrinking removes the assignments that change nothing. At size 0 the constructor gets
    the fields that are named like its parameters, and at other sizes it gets arbitrary arguments.
    """

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.shapes = inputs, inputs.shapes
        self.identities: dict[int, Recipe] = {}
        self.objects: list[tuple[Recipe, dict[str, Recipe]]] = []

    def call(self, candidate: dict[str, Any]) -> Recipe:
        call, wanted = Recipe(CALL, 0), {parameter.name for parameter in self.shapes.inputs()}
        try:
            arguments, variables = self.bindings(candidate["args"]), self.bindings(candidate["globals"])
        except (KeyError, ValueError) as error:
            raise Unbuildable(f"the solver's values are malformed: {error!a:.80}") from error
        for name, recipe in arguments.items():
            if name in wanted:
                call.put(name, recipe)
        for key, recipe in variables.items():
            if key in self.shapes.world.inputs:
                call.put(ASSIGNED + key, recipe)
        for recipe, fields in self.objects:
            self.construct(recipe, fields)
        self.inputs.fill(call, self.shapes.inputs(), 0)
        self.inputs.fill_variables(call)
        return call

    def bindings(self, bindings: list[dict[str, Any]]) -> dict[str, Recipe]:
        return {binding["name"]: self.value(binding["value"]) for binding in bindings}

    def value(self, value: dict[str, Any]) -> Recipe:
        kind = value["kind"]
        if kind == "same":
            return self.identities[value["identity"]]
        if kind == MEMBER:
            key, name = read_atom(value), value["fields"][0]["name"]
            return Recipe(MEMBER, (key, self.shapes.lookup(key)[name].name))
        if kind not in (OBJECT, "dict", *SEQUENCES):
            return Recipe(ATOM, read_atom(value))
        recipe = whole = Recipe(kind, read_atom(value))
        if kind != OBJECT and recipe.value:
            whole = Recipe(TEMPLATE, library.wrapper(recipe.value), [recipe])
        if "identity" in value:
            self.identities[value["identity"]] = whole
        recipe.items = [self.value(item) for item in value.get("items", ())]
        if kind == OBJECT:
            self.objects.append((recipe, self.bindings(value.get("fields", []))))
        return whole

    def construct(self, recipe: Recipe, fields: dict[str, Recipe]) -> None:
        if typing.is_typeddict(self.shapes.lookup(recipe.value)):
            recipe.become(Recipe("dict", items=[x for key, item in fields.items() for x in (Recipe(ATOM, key), item)]))
            return
        parameters, assignable = self.shapes.constructor(recipe.value), self.shapes.assignable(recipe.value)
        for parameter in parameters:
            name = next((name for name in fields if is_named_like(name, parameter.name)), "")
            arbitrary = self.inputs.chance(0.7) and (name in assignable or parameter.optional)
            if name and not arbitrary and not needs(fields[name], recipe):
                recipe.put(parameter.name, fields[name].shallow() if fields[name].form == ATOM else fields[name])
        self.inputs.fill(recipe, parameters, 1)
        for name, item in fields.items():
            if name in assignable:
                recipe.put(ASSIGNED + name, item)


def is_named_like(field: str, parameter: str) -> bool:
    return field in (parameter, "_" + parameter) or field.endswith("__" + parameter)


def needs(recipe: Recipe, other: Recipe) -> bool:
    """Whether one cannot be made before the other."""
    queue, seen = [recipe], {recipe}
    for part in queue:
        for item in part.arguments().values() if part.form == OBJECT else part.items:
            if item not in seen:
                seen.add(item)
                queue.append(item)
    return other in seen
