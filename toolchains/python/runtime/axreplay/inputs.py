"""Small inputs, made from types or by varying another input. The choices are seeded."""

import collections.abc
import contextlib
import enum
import itertools
import math
import random
import typing
from collections.abc import Iterator, Sequence
from typing import Any

from . import library
from .hints import Unknown, chosen, is_protocol, parameter_hint, split
from .patterns import guess_match, looks_like_pattern
from .recipes import ASSIGNED, ATOM, CALL, EQUAL, MEMBER, OBJECT, SEQUENCES, TEMPLATE, Recipe, Unbuildable
from .shapes import Shapes
from .specs import Parameter

DEEPEST = 4
EDGES: dict[type, list[Any]] = {
    int: [True, False, 2**31, 2**32, 2**53 + 1, 2**63, 2**64, 10**30, 10**400, -(2**63), -(10**400), 256, 257],
    float: [math.nan, math.inf, -math.inf, -0.0, 5e-324, 0.1, 0.2, 0.3, 1e16, 1e200, 1.7976931348623157e308, -1e308],
    str: [*" \n\0\xa0\xb2\xdf\u0130\u01c5\u0663\u212a\u4e2d\ufb01\ud800\U0001f600\U000e0041", "a\n", "-1", "nan"],
    bytes: [b"\0", b"\xff", b"\x80a", b" ", b"\n"],
}
ANYTHING = [int, None, str, float, list[int], dict[str, int], tuple[int, int]]
ALPHABETS = ["ab", "aB", "01", "a1 ,.-_/"]


def has_twins(value: Any) -> bool:
    """CPython may keep a single object for a small integer or one character."""
    return (type(value) is int and abs(value) > 256) or (type(value) is str and len(value) > 1)


def sweep(call: Recipe) -> Iterator[Recipe]:
    """Copies of an input in which one atom is off by one, or is at an edge of its type."""

    def replacements(value: Any) -> list[Any]:
        return ([value + 1, value - 1] if type(value) is int else []) + EDGES.get(type(value), [])

    places = [[(i, value) for value in replacements(r.value)] for i, r in enumerate(call.graph()) if r.form == ATOM]
    for i, value in filter(None, itertools.chain.from_iterable(itertools.zip_longest(*places))):
        twin = call.clone()
        twin.graph()[i].value = value
        yield twin


class Inputs:
    def __init__(self, shapes: Shapes, literals: list[Any], hunt: bool) -> None:
        self.shapes, self.types, self.hunt = shapes, shapes.world.types, hunt
        self.random = random.Random(0)
        self.literals: dict[type, list[Any]] = {
            kind: [value for value in literals if type(value) is kind] for kind in EDGES
        }
        self.literals[float] += [float(n) for n in self.literals[int]]
        self.begin(0)

    def begin(self, size: int) -> None:
        """Start another input. At size 0 each value is the simplest of its type."""
        self.size = size
        self.signed, self.ordered = self.chance(0.5), self.chance(0.3)
        self.length = self.random.randint(0, min(size, 4))
        self.made: list[tuple[Any, Recipe]] = []

    def chance(self, probability: float) -> bool:
        return self.size > 0 and self.random.random() < probability

    def pick(self, choices: Sequence[Any]) -> Any:
        return self.random.choice(choices) if self.size else choices[0]

    def call(self) -> Recipe:
        call = Recipe(CALL, self.random.randint(0, self.size))
        self.fill(call, self.shapes.inputs(), 0)
        self.fill_variables(call)
        return call

    def fill_variables(self, call: Recipe) -> None:
        for key, hint in self.shapes.world.inputs.items():
            if ASSIGNED + key not in call.names:
                with contextlib.suppress(Unbuildable):  # the run may never read it
                    call.put(ASSIGNED + key, self.make(self.types.evaluate(hint), 0))

    def fill(self, recipe: Recipe, parameters: Sequence[Parameter], depth: int) -> None:
        """Add the arguments that a call or a constructor lacks."""
        for parameter in parameters:
            if parameter.name in recipe.names or (parameter.optional and (not self.size or self.chance(0.3))):
                continue
            try:
                recipe.put(parameter.name, self.argument(parameter, depth))
            except Unbuildable:
                if not parameter.optional and parameter.kind not in ("star", "stars"):
                    raise

    def argument(self, parameter: Parameter, depth: int) -> Recipe:
        if parameter.hint is None:
            if not self.hunt or parameter.optional or parameter.kind in ("star", "stars"):
                raise Unbuildable(f"the parameter {parameter.name} has no annotation")
            return Recipe(ATOM)
        try:
            return self.make(parameter_hint(parameter, self.types.evaluate(parameter.hint)), depth)
        except Unbuildable as error:
            cause = "".join(f", and {why}" for why in self.shapes.world.undefined[:1])
            raise Unbuildable(f"replay cannot make a value for {parameter.name}{cause}") from error

    def make(self, hint: Any, depth: int) -> Recipe:
        # One list can be both a list[int] and a list[str]. If this one cannot, the run rejects it.
        origin = split(hint)[0] if self.chance(0.2) else None
        loosely = origin in (list, set, dict)
        earlier = [recipe for other, recipe in self.made if other == hint or (loosely and split(other)[0] is origin)]
        if earlier and (loosely or self.chance(0.25)):
            recipe: Recipe = self.pick(earlier)
            if recipe.form != ATOM:
                return recipe
            return Recipe(EQUAL if has_twins(recipe.value) and self.chance(0.5) else ATOM, recipe.value)
        recipe = self.new(hint, depth)
        self.made.append((hint, recipe))
        return recipe

    def new(self, hint: Any, depth: int) -> Recipe:
        origin, arguments = split(hint)
        if origin is type(None):
            return Recipe(ATOM)
        if origin is bool or origin in EDGES:
            return Recipe(ATOM, self.atom(origin))
        if origin is typing.Union:
            return self.member_of(arguments, depth)
        if origin is typing.Literal:
            return self.constant(self.pick(arguments))
        if isinstance(origin, enum.EnumMeta) and len(origin):
            return self.constant(self.pick(list(origin)))
        if isinstance(origin, typing.TypeVar):
            return self.new(int if chosen(origin) in (Any, object) else chosen(origin), depth)
        if self.hunt and (origin is object or (origin is Any and depth == 0)):
            return self.new(self.pick(ANYTHING), depth)
        if origin in (Any, object):  # one type for all, since callers keep to rules that the hints do not state
            return self.new(int, depth)
        if origin is Unknown or not isinstance(origin, type) or depth > 2 * DEEPEST:
            raise Unbuildable
        if typing.is_typeddict(origin):
            return self.typed_dict(origin, depth)
        if origin in self.types.heap.classes:
            return self.instance(origin, depth)
        return self.from_library(origin, arguments, depth) or self.collection(origin, arguments, depth)

    def from_library(self, origin: Any, arguments: tuple[Any, ...], depth: int) -> Recipe | None:
        if origin is collections.abc.Callable:
            parameters, returns = arguments or (..., Any)
            return self.function(parameters, returns, depth + 1)
        if samples := library.samples(origin):
            return Recipe(TEMPLATE, self.pick(samples))
        if found := library.conversion(origin, arguments, split(arguments[-1])[0] if arguments else int):
            return Recipe(TEMPLATE, found[0], [self.new(found[1], depth)])
        one_pass = origin is collections.abc.Iterator or (origin is collections.abc.Iterable and self.chance(0.3))
        if one_pass and self.hunt and not self.shapes.target.has_contract:  # a clause would use it up
            return Recipe(TEMPLATE, library.ONE_PASS, [self.collection(list, arguments, depth)])
        return None

    def function(self, parameters: Any, returns: Any, depth: int) -> Recipe:
        if parameters == [returns] and self.chance(0.5):
            return Recipe(TEMPLATE, library.IDENTITY)
        return Recipe(TEMPLATE, library.constant_function(parameters), [self.make(returns, depth)])

    def atom(self, kind: type) -> Any:
        if kind is bool:
            return self.chance(0.5)
        if self.size > 2 and self.chance(0.2):
            return self.pick(EDGES[kind])
        if self.literals[kind] and self.chance(0.3):
            literal = self.pick(self.literals[kind])
            if kind is int and self.hunt and self.chance(0.3):  # it may undo the code's arithmetic
                other = self.pick(self.literals[int])
                return self.pick([literal + other, literal - other, literal * other, literal // (other or 1)])
            if kind is str and looks_like_pattern(literal) and self.chance(0.8):
                literal = guess_match(literal, self.random)
            return self.near(literal) if self.chance(0.5) else literal
        if kind in (str, bytes):
            text = "".join(self.random.choices(self.pick(ALPHABETS), k=self.count(0)))
            return text if kind is str else text.encode()
        number = self.random.randint(-self.size if self.signed else 0, self.size)
        return number if kind is int else number / float(self.pick([1, 1, 2, 10]))

    def near(self, value: Any) -> Any:
        if type(value) is int:
            return self.pick([value + 1, value - 1, value + 2, -value, 2 * value, value // 2])
        if type(value) is float:
            return self.pick([math.nextafter(value, math.inf), math.nextafter(value, -math.inf), -value, value + 0.5])
        if type(value) in (str, bytes):
            other = self.atom(type(value))
            return self.pick([value + other, other + value, value[1:], value[:-1], value.swapcase(), value * 2])
        return not value if type(value) is bool else value

    def count(self, depth: int) -> int:
        if depth >= DEEPEST:
            return 0
        return self.length if self.chance(0.5) else self.random.randint(0, min(self.size, 5 - depth))

    def member_of(self, members: tuple[Any, ...], depth: int) -> Recipe:
        if type(None) in members and (depth >= DEEPEST or not self.size):
            return Recipe(ATOM)
        for member in (self.pick(members), *members):
            with contextlib.suppress(Unbuildable):
                return self.make(member, depth)
        raise Unbuildable

    def constant(self, value: Any) -> Recipe:
        if type(value) in self.types.heap.classes:
            return Recipe(MEMBER, (self.types.heap.classes[type(value)].key, value.name))
        if value is not None and type(value) not in (bool, *EDGES):
            raise Unbuildable
        return Recipe(ATOM, value)

    def typed_dict(self, cls: Any, depth: int) -> Recipe:
        recipe = Recipe("dict")
        for key, hint in cls.__annotations__.items():
            if key in cls.__required_keys__ or self.chance(0.5):
                recipe.items += [Recipe(ATOM, key), self.make(hint, depth + 1)]
        return recipe

    def collection(self, origin: type, arguments: tuple[Any, ...], depth: int) -> Recipe:
        if origin is tuple and arguments and arguments[-1] is not ...:
            return Recipe("tuple", items=[self.make(argument, depth + 1) for argument in arguments])
        kinds = [k for k in (list, tuple, set, frozenset, dict) if not is_protocol(origin) and issubclass(k, origin)]
        if not kinds:
            raise Unbuildable
        columns = (*arguments, Any, Any)[: 2 if kinds[0] is dict else 1]
        recipe = Recipe("tuple" if self.hunt and tuple in kinds and self.chance(0.3) else kinds[0].__name__)
        with contextlib.suppress(Unbuildable):  # an empty one has the type too
            recipe.items = [self.make(hint, depth + 1) for _ in range(self.count(depth)) for hint in columns]
        if self.ordered and columns in ((int,), (float,), (str,)):
            recipe.items.sort(key=lambda item: item.value)
        return recipe

    def instance(self, base: type, depth: int) -> Recipe:
        keys = self.shapes.concrete(base)
        if not keys:
            raise Unbuildable
        recipe = Recipe(OBJECT, self.pick(keys))
        self.fill(recipe, self.shapes.constructor(recipe.value), depth + 1)
        if depth < DEEPEST and self.chance(0.5):
            self.made.append((base, recipe))  # a field may lead back to the object
            for name, hint in self.shapes.assignable(recipe.value).items():
                with contextlib.suppress(Unbuildable):
                    if self.chance(0.6):
                        recipe.put(ASSIGNED + name, self.make(hint, depth + 1))
        return recipe

    def neighbour(self, original: Recipe) -> Recipe:
        """An input that differs in one or two places."""
        call = original.clone()
        for _ in range(self.random.randint(1, 2)):
            graph = call.graph()
            recipe, other = self.pick(graph), self.pick(graph)
            if recipe.form == other.form == ATOM and type(recipe.value) is type(other.value) and self.chance(0.5):
                recipe.value = other.value
            elif recipe.form == OBJECT and self.chance(0.7):
                self.link(recipe, self.pick([part for part in graph if part.form not in (ATOM, CALL)]))
            else:
                self.vary(recipe)
        return call

    def link(self, recipe: Recipe, other: Recipe) -> None:
        """Point a field at another part of the input. If the types differ, the run rejects it."""
        if names := self.pointers(recipe):
            recipe.put(ASSIGNED + self.pick(names), other)

    def pointers(self, recipe: Recipe) -> list[str]:
        return [name for name, hint in self.shapes.assignable(recipe.value).items() if hint not in (bool, *EDGES)]

    def loops(self, call: Recipe) -> Iterator[Recipe]:
        """Copies of an input in which a field of one argument points at that argument."""
        for i, argument in enumerate(call.items):
            for name in self.pointers(argument) if argument.form == OBJECT else ():
                twin = call.clone()
                twin.items[i].put(ASSIGNED + name, twin.items[i])
                yield twin

    def vary(self, recipe: Recipe) -> None:
        if recipe.form == ATOM:
            kind = type(recipe.value)
            recipe.value = self.atom(kind) if kind in EDGES and self.chance(0.4) else self.near(recipe.value)
        elif recipe.form in (*SEQUENCES, "dict") and recipe.items:
            width = 2 if recipe.form == "dict" else 1
            start = self.random.randrange(0, len(recipe.items), width)
            if self.chance(0.3):
                recipe.become(recipe.without(start, width))
            else:
                added = [item.clone() for item in recipe.items[start : start + width]]
                self.vary(added[0])
                recipe.items += added
        elif recipe.form == CALL and recipe.items:
            other = self.call()
            name = self.pick(recipe.names)
            if name in other.names:
                recipe.items[recipe.names.index(name)] = other.items[other.names.index(name)]
