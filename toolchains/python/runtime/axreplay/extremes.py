"""Says which precondition excludes the extreme numbers in a counterexample."""

import math
from collections.abc import Iterator

from .recipes import ATOM, EQUAL, OBJECT, Recipe

DEEPEST = 4


def exclusion(value: object, name: str) -> tuple[str, str] | None:
    """What is extreme about a value, and a condition on the name that it does not meet."""
    if type(value) is int and abs(value) > 2**53:
        return "a huge int", f"abs({name}) <= 2**53"
    if type(value) is not float:
        return None
    if math.isnan(value):
        return "NaN", f"not math.isnan({name})"
    if math.isinf(value):
        return "an infinity", f"math.isfinite({name})"
    if abs(value) > 1e150:
        return "a huge float", f"abs({name}) <= 1e150"
    if value == 0 and math.copysign(1.0, value) < 0:
        return "-0.0", f"({name} != 0 or math.copysign(1.0, {name}) > 0)"
    return None


def exclusions(recipe: Recipe, name: str, depth: int) -> Iterator[tuple[str, str]]:
    if recipe.form in (ATOM, EQUAL):
        if found := exclusion(recipe.value, name):
            yield found
    elif depth == DEEPEST:
        return
    elif recipe.form == OBJECT:
        for field, item in (recipe.arguments() | recipe.assignments()).items():
            yield from exclusions(item, f"{name}.{field}", depth + 1)
    elif recipe.form == "tuple":
        for index, item in enumerate(recipe.items):
            yield from exclusions(item, f"{name}[{index}]", depth + 1)
    else:
        variable = "inner" if name.startswith("item") else "item"
        for index, item in enumerate(recipe.items):
            domain = f"{name}.values()" if recipe.form == "dict" and index % 2 else name
            for what, condition in exclusions(item, variable, depth + 1):
                yield what, f"all({condition} for {variable} in {domain})"


def advice(call: Recipe) -> str:
    found = [pair for name, item in call.arguments().items() for pair in exclusions(item, name, 0)]
    if not found:
        return ""
    whats, conditions = (dict.fromkeys(column) for column in zip(*found, strict=True))
    return f"this call passes {' and '.join(whats)}; if no caller does, add `#@ requires {' and '.join(conditions)}`"
