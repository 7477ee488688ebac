"""Module variables and class attributes that can change. They live in the originals, and cross as arguments do."""

import enum
from typing import Any

from .crossing import Return, Side
from .errors import ArgumentTypeError, GuardError
from .layout import ANYTHING, MUTABLE, SCALARS, Shape

INERT_MODULES = ("typing", "types", "re", "logging", "decimal", "fractions")
UNSET = object()


class Variable:
    def __init__(self, name: str, shape: Shape, outer: tuple[Any, str], inner: tuple[Any, str]) -> None:
        """Each place is a holder and an attribute. The outer holder is None if the original is not installed."""
        self.name, self.shape, self.outer, self.inner = name, shape, outer, inner
        self.fixed: Any = UNSET  # for a name that is never rebound, so that rebinding it from outside does nothing

    def outside(self) -> Any:
        if self.fixed is not UNSET:
            return self.fixed
        if self.outer[0] is None:
            raise GuardError(f"the variable {self.name} lives in its original module, which cannot be imported")
        if not hasattr(*self.outer):
            raise ArgumentTypeError(f"the variable {self.name} is missing")
        return getattr(*self.outer)

    def set_outside(self, value: Any) -> None:
        setattr(*self.outer, value)

    def inside(self) -> Any:
        return vars(self.inner[0]).get(self.inner[1])

    def set_inside(self, value: Any) -> None:
        setattr(*self.inner, value)


def is_constant(value: Any, twins: Side, private: bool) -> bool:
    """Whether a second evaluation is as good as the original. Only verified code can reach a private table."""
    reach = Return(twins, {}, {})
    reach.read("", [value])
    for key, part in reach.values.items():
        cls, layout = type(part), reach.layout(part)
        if id(cls) in MUTABLE:
            lasting = private
        elif key in reach.states:
            lasting = layout is None or layout.frozen or layout.kind == "tuple"
        else:
            inert = isinstance(part, enum.Enum | range) or cls.__module__ in INERT_MODULES
            lasting = inert or callable(part)
        if not lasting:
            return False
    return True


def evident_shape(value: Any, twins: Side) -> Shape:
    """The type that the prover gives a variable with no annotation."""

    def either(items: Any) -> Shape:
        members = tuple(dict.fromkeys(evident_shape(item, twins) for item in items))
        return Shape("union", " | ".join(member.text for member in members), members) if members else ANYTHING

    cls = type(value)
    if layout := twins.layouts.get(id(cls)):
        return Shape("instance", cls.__name__, (), (layout.key,))
    if id(cls) in SCALARS:
        name = "None" if value is None else cls.__name__
        return Shape(name, name)
    if callable(value):
        raise GuardError("it holds functions, and other code may change it")
    if cls is tuple:
        parts = tuple(evident_shape(item, twins) for item in value)
    elif cls in (list, set, frozenset, dict):
        parts = (either(value), either(value.values())) if cls is dict else (either(value),)
    else:
        return ANYTHING
    text = f"{cls.__name__}[{', '.join(part.text for part in parts)}]"
    return Shape("items" if cls is tuple else cls.__name__, text, parts)
