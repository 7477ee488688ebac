"""Spells a confirmed call as statements for a test, which runs the real modules."""

import re
import typing
from collections.abc import Callable
from typing import Any

from .hints import COLLECTIONS, PROMOTIONS, split
from .recipes import Recipe
from .run import Ending
from .script import Script, Style
from .shapes import Shapes
from .world import World

Spell = Callable[[str], str]


def regression(world: World, call: Recipe, ending: Ending, style: Style) -> dict[str, Any]:
    """The world is the one that has just run the call."""
    shapes = Shapes(world, world.monitor.target)
    script = Script(shapes, call, style._replace(named=ending.kind == "postcondition"))
    target, steps, bound = shapes.target, [*script.statements, script.last], script.bound
    if ending.kind not in ("postcondition", "type"):
        return {"steps": steps}
    if target.member == "__post_init__" or style.drains:
        return {}
    if any(re.search(rf"(?<![\w.]){name}[(.]|import {name}$", step) for name in bound for step in script.statements):
        return {}  # a parameter's name may hide one that builds an argument
    if target.role != "setter":
        receiver = [target.parameters[0].name] if target.member == "__init__" else []
        steps[-1], bound = f"{(receiver or ['result'])[0]} = {script.last}", bound + receiver
    mistyped = ending.kind == "type" and ending.site == target.returns_site and target.member != "__init__"
    return {"steps": steps, "bound": bound, "typed": failing_type_test(shapes, style.spell) if mistyped else ""}


def failing_type_test(shapes: Shapes, spell: Spell) -> str:
    """A condition for the return type, if the result that was seen does not meet it."""
    world = shapes.world
    hint, names = world.types.evaluate(shapes.target.returns), {"names": world.namespace}
    trial = type_test(shapes, hint, "result", "names.{}".format)
    passes = world.run.attempt(lambda: bool(eval(trial, names | {"result": world.monitor.returned})), True)
    return "" if passes else type_test(shapes, hint, "result", spell)


def type_test(shapes: Shapes, hint: Any, name: str, spell: Spell) -> str:
    """A condition that every value of the type meets."""
    origin, arguments = split(hint)
    item, classes = "item", shapes.classes  # an inner one may hide an outer: its iterable is evaluated outside

    def test(part: Any, value: str) -> str:
        return type_test(shapes, part, value, spell)

    if origin is type(None):
        return f"{name} is None"
    if origin is typing.Union:
        return "(" + " or ".join(test(member, name) for member in arguments) + ")"
    if origin is typing.Literal and all(type(value) in (int, str, bool, bytes) for value in arguments):
        return f"{name} in {arguments!r}"
    if keys := [key for key, cls in classes.items() if cls is origin and key in shapes.concrete(cls)]:
        return f"isinstance({name}, {'dict' if typing.is_typeddict(origin) else spell(keys[0])})"
    if not isinstance(origin, type) or origin.__module__ != "builtins":
        return "True"
    tests = [f"isinstance({name}, {' | '.join(cls.__name__ for cls in (origin, *PROMOTIONS.get(origin, ())))})"]
    if origin is tuple and arguments and arguments[-1] is not ...:
        tests += [f"len({name}) == {len(arguments)}", *(test(part, f"{name}[{i}]") for i, part in enumerate(arguments))]
    elif origin in COLLECTIONS:
        columns = zip(arguments, [name, f"{name}.values()"] if origin is dict else [name], strict=False)
        tests += [f"all({test(part, item)} for {item} in {items})" for part, items in columns]
    return " and ".join(tests)
