"""Evaluates samples, and describes each ending by a condition that the prover can read."""

import collections
import itertools
import json
import math
import re
import sys
from typing import Any

LONGEST = 40
MOST_BITS = 4000


class TooLargeError(Exception):
    """The value is not worth spelling out."""


def describe_float(value: float, name: str) -> str:
    if math.isnan(value):
        return f"{name} != {name}"
    if value == 0:
        return f"{name} == 0 and math.copysign(1.0, {name}) == {math.copysign(1.0, value)}"
    return f"{name} == {repr(value).replace('inf', 'math.inf')}"


def describe(value: Any, name: str) -> str:
    if value is None or isinstance(value, bool):
        return f"{name} is {value}"
    if isinstance(value, float):
        return f"isinstance({name}, float) and {describe_float(value, name)}"
    if isinstance(value, int) and value.bit_length() <= MOST_BITS:
        not_bool = f" and {name} is not {bool(value)}" if value in (0, 1) else ""
        return f"isinstance({name}, int) and {name} == {value}{not_bool}"
    if isinstance(value, int | complex) or len(value) > LONGEST:
        raise TooLargeError
    if isinstance(value, str | bytes):
        return f"{name} == {value!a}"
    parts = [f"isinstance({name}, {type(value).__name__})", f"len({name}) == {len(value)}"]
    if isinstance(value, list | tuple):
        parts += [describe(item, f"{name}[{i}]") for i, item in enumerate(value)]
    else:
        parts += [f"{key!a} in {name}" for key in value]
    if isinstance(value, dict):
        parts += [describe(item, f"{name}[{key!a}]") for key, item in value.items()]
    return " and ".join(parts)


def ending(sample: dict[str, Any]) -> dict[str, str] | None:
    names: dict[str, Any] = {"collections": collections, "itertools": itertools, "math": math, "re": re}
    params = {param["Name"]: eval(param["Value"], names) for param in sample["Params"] or ()}
    found = {"Precondition": " and ".join(describe(value, name) for name, value in params.items()) or "True"}
    try:
        return found | {"Value": describe(eval(sample["Expression"], names | params), "value")}
    except (TooLargeError, MemoryError, SyntaxError):  # `:=` is not allowed everywhere
        return None
    except Exception as error:
        return found | {"Raised": type(error).__name__}


if __name__ == "__main__":
    json.dump([ending(sample) for sample in json.load(sys.stdin)], sys.stdout)
