"""Calls each guard of the ledger project and its original with the same arguments, and compares all that happens."""

import copy
import dataclasses
import enum
import functools
import importlib
import json
import logging
import random
import sys
import typing

import accounts
import guarded

CALLS, LEAST_VALID = 40, 10
logging.disable()
chance = random.Random(1)


def make(hint):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        return [make(parts[0]) for _ in range(chance.randrange(4))]
    if origin is dict:
        return {make(parts[0]): make(parts[1]) for _ in range(chance.randrange(4))}
    if hint is int:
        return chance.choice([0, 0, 1, 1, True, 2, 3, 7, 12, 28, 100, 2024, -5])
    if hint is str:
        return chance.choice(["a", "b", "é"])
    if hint in (bool, float):
        return hint(chance.randrange(3))
    if issubclass(hint, enum.Enum):
        return chance.choice(list(hint))
    fields = {name: make(field) for name, field in typing.get_type_hints(hint).items()}
    if dataclasses.is_dataclass(hint):
        return hint(**fields)
    made = accounts.Account("")
    vars(made).update(fields)
    return made


def picture(value, names):
    """It shows classes and aliasing."""
    if isinstance(value, int | float | str | enum.Enum | None):
        return type(value), value
    if id(value) in names:
        return names[id(value)]
    names[id(value)] = len(names)
    if isinstance(value, dict | list | tuple):
        return type(value), [picture(item, names) for item in ([*value, *value.values()] if type(value) is dict else value)]
    return type(value), getattr(value, "args", None), picture(vars(value), names)


def run(function, arguments):
    try:
        result = function(**arguments)
    except guarded.GuardError:
        raise
    except Exception as error:
        result = error
    return picture([arguments, result], {})


def find(package, symbol):
    file, name = symbol.split("::")
    module = importlib.import_module(package + file.removesuffix(".py").replace("/", "."))
    *owner, function = [functools.reduce(getattr, name.split(".")[: i + 1], module) for i in range(name.count(".") + 1)]
    return getattr(function, "fget", function), owner


agreed = 0
symbols = [symbol for symbol in json.load(sys.stdin)["guarded"] if not symbol.endswith("__init__")]
for symbol in symbols:
    (original, owner), (guard, _) = find("", symbol), find("guarded.", symbol)
    hints = {"self": cls for cls in owner} | typing.get_type_hints(original)
    valid = 0
    for _ in range(50 * CALLS):
        arguments = {name: make(hint) for name, hint in hints.items() if name != "return"}
        try:
            found = run(guard, copy.deepcopy(arguments))
        except guarded.PreconditionError:
            continue
        if found != (expected := run(original, arguments)):
            sys.exit(f"{symbol}: {found} != {expected}")
        if (valid := valid + 1) == CALLS:
            break
    if valid < LEAST_VALID:
        sys.exit(f"{symbol} accepted only {valid} calls")
    agreed += valid
print(f"{agreed} calls of {len(symbols)} functions agree")
