"""Types and classes as the prover reads them.

Classes are told apart by `id`, since a metaclass can make one equal to another.
"""

import functools
import itertools
import types
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

SCALARS = frozenset(map(id, (int, bool, float, complex, str, bytes, type(None))))
MUTABLE = frozenset(map(id, (list, dict, set)))
CONTAINERS = MUTABLE | frozenset(map(id, (tuple, frozenset)))
# In this order, since setting a cause also suppresses the context.
EXCEPTION_STATE = ("args", "__cause__", "__context__", "__suppress_context__", "__traceback__")
MODEL_STATE = ("__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")

# What a container holds in order (for a dict, keys and values in turn), or an object by name.
State = list[Any] | dict[str, Any]
# A clause as it was written, and a function of the call, its result and its parameters.
Clause = tuple[str, Callable[..., Any]]


class Shape(NamedTuple):
    """A type. See `Conformance.fits` for the kinds."""

    kind: str
    text: str
    parts: tuple[Any, ...] = ()
    detail: Any = None


ANYTHING = Shape("opaque", "object")


class Field(NamedTuple):
    name: str
    shape: Shape
    optional: bool


class Layout:
    """A class twice over: the original that callers have, and the private twin that guarded code runs on."""

    def __init__(self, key: str, kind: str, twin: type, public: type, fields: Iterable[Field]) -> None:
        self.key, self.kind, self.twin, self.public = key, kind, twin, public
        members = {name: item for base in reversed(twin.__mro__) for name, item in vars(base).items()}
        self.fields = {field.name: field for field in fields if not isinstance(members.get(field.name), property)}
        self.defaulted = [
            name for name in self.fields if name in members and type(members[name]) is not types.MemberDescriptorType
        ]
        self.members = {name for name, item in members.items() if not isinstance(item, functools.cached_property)}
        self.hidden = MODEL_STATE if kind == "model" else EXCEPTION_STATE if kind == "exception" else ()
        self.slots = [
            name
            for base in twin.__mro__
            if "__slots__" in vars(base)
            for name, item in vars(base).items()
            if type(item) is types.MemberDescriptorType
        ]
        self.invariants: tuple[Clause, ...] = ()
        self.frozen = False
        self.validated = False  # proofs take it to meet its Pydantic constraints

    def attributes(self, value: Any) -> dict[str, Any]:
        found = dict(dict.items(read(value, "__dict__", {})))
        for name in (*self.slots, *self.hidden):
            if (item := read(value, name, found)) is not found:
                found[name] = item
        return found

    def relevant(self, value: Any) -> dict[str, Any]:
        """The attributes of a caller's object that guarded code can read, and those that hide a member."""
        found = {
            name: item
            for name, item in self.attributes(value).items()
            if type(name) is str and (name in self.fields or name in self.members)
        }
        for name in self.defaulted:
            if name not in found:
                found[name] = getattr(self.public, name)
        return found

    def blank(self, cls: type, state: dict[str, Any]) -> Any:
        if self.kind != "exception":
            return object.__new__(cls)
        base: Any = next(base for base in cls.__mro__ if base.__module__ == "builtins")
        made = base.__new__(cls, *state["args"])
        base.__init__(made, *state["args"])  # it sets such attributes as `errno`
        return made


def read(value: Any, name: str, otherwise: Any) -> Any:
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return otherwise


def classes_of(items: Iterable[Any]) -> set[int]:
    return set(map(id, map(type, items)))


def held(state: State) -> Iterable[Any]:
    return state.values() if isinstance(state, dict) else state


def contents(container: Any) -> list[Any]:
    if type(container) is dict:
        return list(itertools.chain.from_iterable(container.items()))
    return list(tuple.__iter__(container) if isinstance(container, tuple) else container)


def refill(container: Any, items: list[Any]) -> None:
    if type(container) is list:
        container[:] = items
    else:
        container.clear()
        container.update(zip(items[::2], items[1::2], strict=True) if type(container) is dict else items)


def assemble(cls: Any, items: list[Any]) -> Any:
    if id(cls) not in MUTABLE:
        return frozenset(items) if cls is frozenset else tuple.__new__(cls, items)
    made = cls()
    refill(made, items)
    return made


def broken_constraints(model: Any) -> list[str]:
    """The fields of a twin that Pydantic would not accept now."""
    try:
        type(model).model_validate(dict(vars(model)))
    except ValueError as error:
        return [str(problem["loc"][0]) for problem in error.errors()]  # type: ignore[attr-defined]
    return []
