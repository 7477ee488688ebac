"""Whether a value has an annotated type."""

import collections
import collections.abc
import enum
import sys
import types
import typing
from collections.abc import Iterable
from typing import Any, NamedTuple

from .heap import Heap, is_container
from .run import Run
from .specs import Parameter, Thunk

ANY_TYPE = typing.TypeVar("ANY_TYPE")
QUALIFIERS = ("Annotated", "Final", "Required", "NotRequired", "ReadOnly")
# What type checkers accept in place of a type, and so what a result may be.
PROMOTIONS: dict[type, tuple[type, ...]] = {float: (int,), complex: (int, float), bytes: (bytearray, memoryview)}
COLLECTIONS = (list, tuple, set, frozenset, dict, collections.deque)
STREAMS = (collections.abc.Iterable, collections.abc.Iterator, collections.abc.Generator)
LINE = "<line>"  # the file name of the code that makes the call


class Unknown:
    """Stands for a type that replay cannot evaluate."""

    def __class_getitem__(cls, _: object) -> type:
        return cls

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "any"}


class TypedField(NamedTuple):
    hint: Any
    annotated: bool
    varies: bool


def split(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """The origin and arguments of a type, without the wrappers that do not change its values."""
    if hint is None:
        return type(None), ()
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if arguments and getattr(origin, "__module__", "") == "typing" and getattr(origin, "__name__", "") in QUALIFIERS:
        return split(arguments[0])
    if isinstance(hint, typing.NewType):
        return split(hint.__supertype__)
    if is_init_only(hint):
        return split(hint.type)
    return (typing.Union if origin is types.UnionType else origin), arguments


def is_init_only(hint: Any) -> bool:
    return "dataclasses" in sys.modules and isinstance(hint, sys.modules["dataclasses"].InitVar)


def is_model(cls: Any) -> bool:
    return isinstance(cls, type) and hasattr(cls, "__pydantic_validator__")


def is_protocol(cls: type) -> bool:
    return bool(getattr(cls, "_is_protocol", False))


def is_stored(cls: type, name: str, hint: Any) -> bool:
    """Whether instances hold a field of their own."""
    marker = "dataclasses" in sys.modules and hint is sys.modules["dataclasses"].KW_ONLY
    computed = any(isinstance(vars(base).get(name), property) for base in cls.__mro__)
    return not (marker or computed or is_init_only(hint) or split(hint)[0] is typing.ClassVar)


def chosen(variable: typing.TypeVar) -> Any:
    """The one type that all inputs use for a type variable."""
    return variable.__constraints__[0] if variable.__constraints__ else variable.__bound__ or Any


def infer(value: Any) -> Any:
    """The evident type of a variable that has no annotation."""
    if type(value) is tuple:
        return types.GenericAlias(tuple, tuple(map(infer, value)))
    if type(value) not in (list, set, frozenset, dict):
        return type(value)
    columns = (value.keys(), value.values()) if type(value) is dict else (value,)
    kinds = [list(dict.fromkeys(map(infer, column))) for column in columns]
    return types.GenericAlias(type(value), tuple(kind[0] if len(kind) == 1 else Unknown for kind in kinds))


def parameter_hint(parameter: Parameter, hint: Any) -> Any:
    """The type of the value that a parameter is bound to."""
    if parameter.kind == "star":
        return types.GenericAlias(tuple, (hint, ...))
    return types.GenericAlias(dict, (str, hint)) if parameter.kind == "stars" else hint


class Types:
    def __init__(self, run: Run, heap: Heap) -> None:
        self.run, self.heap = run, heap
        self.evaluated: dict[Thunk, Any] = {}
        self.merged: dict[type, dict[str, TypedField]] = {}

    def evaluate(self, thunk: Thunk | None) -> Any:
        if thunk is None:
            return Any
        if thunk not in self.evaluated:
            self.evaluated[thunk] = self.run.attempt(thunk, Unknown)
        return self.evaluated[thunk]

    def fields(self, cls: type) -> dict[str, TypedField]:
        """The typed fields of an instance, inherited ones included."""
        if cls not in self.merged:
            found = self.merged[cls] = {}
            for spec in reversed(self.heap.ancestry(cls)):
                for field in spec.fields:
                    hint = self.evaluate(field.hint)
                    if field.hint and is_stored(cls, field.name, hint):
                        final = (typing.get_origin(hint) or hint) is typing.Final
                        found[field.name] = TypedField(hint, field.annotated, field.varies and not final)
        return self.merged[cls]

    def surely(self, value: Any, hint: Any) -> bool:
        """For an input: what cannot be checked does not conform."""
        return Conformance(self, strict=True).check(value, hint)

    def possibly(self, value: Any, hint: Any) -> bool:
        """For a result: what cannot be checked conforms."""
        return Conformance(self, strict=False).check(value, hint)


class Conformance:
    def __init__(self, known: Types, strict: bool) -> None:
        self.known, self.strict = known, strict
        self.visiting: set[int] = set()

    def check(self, value: Any, hint: Any) -> bool:
        if type(value) is hint and hint in (int, str, bool, float):
            return True
        self.known.run.step()
        origin, arguments = split(hint)
        if origin in (Any, object):
            return True
        if origin is typing.Union:
            return any(self.check(value, member) for member in arguments)
        if origin is typing.Literal:
            return any(value == item and (type(value) is type(item) or not self.strict) for item in arguments)
        if isinstance(origin, typing.TypeVar):
            return not self.strict or self.check(value, chosen(origin))
        if origin is Unknown or not isinstance(origin, type):
            return not self.strict
        if typing.is_typeddict(origin):
            return isinstance(value, dict) and (not self.strict or self.has_keys(value, origin))
        if is_protocol(origin):
            return not self.strict or (type(value) in self.known.heap.classes and self.has_members(value, origin))
        if not isinstance(value, origin):
            return not self.strict and isinstance(value, PROMOTIONS.get(origin, ()))
        return self.has_parts(value, origin, arguments)

    def all(self, pairs: Iterable[tuple[Any, Any]]) -> bool:
        return all(self.check(value, hint) for value, hint in pairs)

    def has_keys(self, value: dict[Any, Any], cls: Any) -> bool:
        fields = cls.__annotations__
        return cls.__required_keys__ <= value.keys() <= fields.keys() and self.all((value[k], fields[k]) for k in value)

    def has_members(self, value: Any, protocol: type) -> bool:
        return implements(type(value), protocol) and self.has_fields(value)

    def has_parts(self, value: Any, origin: type, arguments: tuple[Any, ...]) -> bool:
        if origin is tuple and arguments and arguments[-1] is not ...:
            return len(value) == len(arguments) and self.all(zip(value, arguments, strict=True))
        if type(value) in self.known.heap.classes:
            # Fields are checked with each type variable as it is chosen, which says nothing of other arguments.
            generic = any(not isinstance(argument, typing.TypeVar) for argument in arguments)
            return not (self.strict and generic) and self.has_fields(value)
        if not arguments:
            return True
        if isinstance(value, dict) and len(arguments) == 2:
            return self.all(pair for item in value.items() for pair in zip(item, arguments, strict=True))
        if isinstance(value, COLLECTIONS):
            return self.all((item, arguments[0]) for item in value)
        return not self.strict or self.is_made_input(value, arguments)

    def is_made_input(self, value: Any, arguments: tuple[Any, ...]) -> bool:
        """The iterators and lambdas that the search makes can be looked into with no effect."""
        if type(value) is type(iter([])):
            return self.all((item, arguments[0]) for item in value.__reduce__()[1][0])
        if type(value) is not types.FunctionType or value.__code__.co_filename != LINE:
            return False
        parameters, returns = arguments
        marks = [object() for _ in range(value.__code__.co_argcount)]
        takes_anything = value.__code__.co_nlocals > len(marks)
        if not (takes_anything or (type(parameters) is list and len(parameters) == len(marks))):
            return False
        result = value(*marks)
        return bool(parameters == [returns]) if marks and result is marks[0] else self.check(result, returns)

    def has_fields(self, value: Any) -> bool:
        if isinstance(value, enum.Enum) or id(value) in self.visiting:
            return True
        self.visiting.add(id(value))
        held = value._asdict() if is_container(value) else self.known.heap.attributes(value)
        for name, field in self.known.fields(type(value)).items():
            if name not in held:
                conforms = not self.strict or any(is_default(vars(base), name) for base in type(value).__mro__)
            else:  # the type of a field with no annotation is only a guess
                conforms = not (self.strict or field.annotated) or self.check(held[name], field.hint)
            if not conforms:
                self.visiting.remove(id(value))
                return False
        return True


def is_default(members: Any, name: str) -> bool:
    return name in members and not isinstance(members[name], types.MemberDescriptorType)  # that is an empty slot


def implements(cls: type, base: type) -> bool:
    if base in cls.__mro__:
        return True
    if not is_protocol(base):
        return False
    members = [name for part in base.__mro__ for name, item in vars(part).items() if is_member(item)]
    return bool(members) and all(hasattr(cls, name) for name in members)


def is_member(item: object) -> bool:
    return hasattr(item, "spec") or isinstance(item, property)
