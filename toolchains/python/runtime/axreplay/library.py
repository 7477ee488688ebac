"""Values of the standard library's types. None is extreme, since such a value is rarely what a caller passes."""

from types import GenericAlias
from typing import Any

from .recipes import Template

DATES = ["2024, 1, 1", "2024, 2, 29", "2023, 12, 31", "2023, 1, 31", "2024, 3, 31", "1999, 6, 15"]
# By module and name: the statement that imports a class, and calls of it, the simplest first.
SAMPLES: dict[str, tuple[str, list[str]]] = {
    "builtins.bytearray": ("", ["bytearray()", 'bytearray(b"a")', 'bytearray(b"\\xff\\x00")']),
    "builtins.complex": ("", ["0j", "1j", "complex(1)", "complex(-1, 2)"]),
    "builtins.range": ("", ["range(0)", "range(1)", "range(3)", "range(-2, 2)", "range(5, 0, -2)"]),
    "datetime.date": ("from datetime import date", [f"date({day})" for day in DATES]),
    # The module may have bound the name `datetime` to either.
    "datetime.datetime": (
        "import datetime as dt",
        [f"dt.datetime({day}{time})" for day in DATES for time in ("", ", 23, 59, 59")],
    ),
    "datetime.timedelta": (
        "from datetime import timedelta",
        [f"timedelta({span})" for span in ("0", "days=1", "days=-1", "seconds=1", "hours=36", "days=400")],
    ),
    "decimal.Decimal": (
        "from decimal import Decimal",
        [f'Decimal("{number}")' for number in ("0", "1", "-1", "0.01", "2.675", "3", "100")],
    ),
    "fractions.Fraction": (
        "from fractions import Fraction",
        [f"Fraction({ratio})" for ratio in ("0", "1", "-1", "1, 3", "-7, 2")],
    ),
    "pathlib.Path": (
        "from pathlib import Path",
        [f'Path("{path}")' for path in ("a", "", "a.txt", "a/b.tar.gz", ".a")],
    ),
}
FACTORIES = (int, float, str, list, set, dict)


def qualified(cls: type) -> str:
    return f"{cls.__module__.partition('.')[0]}.{cls.__name__}"


def samples(cls: type) -> list[Template]:
    statement, calls = SAMPLES.get(qualified(cls), ("", []))
    return [Template(statement, call) for call in calls]


def wrapper(name: str, factory: str = "None") -> Template:
    """A call that makes a class of `collections` out of a list or a dict."""
    arguments = factory + ", {}" if name == "defaultdict" else "{}"
    return Template(f"from collections import {name}", f"{name}({arguments})")


def conversion(cls: type, arguments: tuple[Any, ...], factory: Any) -> tuple[Template, Any] | None:
    """For a class of `collections`, a call that makes one, and the type of what that takes."""
    key, item = (*arguments, int, int)[:2]
    name = qualified(cls)
    table = GenericAlias(dict, (key, item))
    if name == "collections.deque":
        return wrapper("deque"), GenericAlias(list, key)
    if name in ("collections.Counter", "collections.OrderedDict"):
        return wrapper(cls.__name__), table
    if name == "collections.defaultdict" and factory in FACTORIES:
        return wrapper("defaultdict", factory.__name__), table
    return None


def constant_function(parameters: Any) -> Template:
    """A lambda with the parameters of a Callable."""
    names = ["_" * (i + 1) for i in range(len(parameters))] if type(parameters) is list else ["*_", "**__"]
    return Template("", f"lambda {', '.join(names)}".rstrip() + ": {}")


IDENTITY = Template("", "lambda value: value")
ONE_PASS = Template("", "iter({})")
