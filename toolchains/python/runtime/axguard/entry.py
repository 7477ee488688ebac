"""One call of a proved function from outside: check, copy in, run, and copy out."""

import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .conform import PLAIN, Conformance
from .crossing import Copies, Crossing, Return, Side, same, show, write_back
from .errors import ArgumentTypeError, CalleeError, PreconditionError
from .layout import MUTABLE, SCALARS, Clause, Layout, Shape, State, broken_constraints, held
from .past import Call, Past
from .variables import Variable


class Parameter(NamedTuple):
    name: str
    kind: str  # "positional", "plain", "star", "keyword" or "stars"
    shape: Shape


class Contract(NamedTuple):
    """The function's own, or one that it inherits. Its clauses take the first `arity` parameters."""

    arity: int
    requires: tuple[Clause, ...] = ()
    ensures: tuple[Clause, ...] = ()
    # Each exception class with its condition, if it has one; or None if this contract does not limit exceptions.
    raises: tuple[tuple[Callable[[], Any], Clause | None], ...] | None = None


class Spec(NamedTuple):
    name: str
    symbol: str
    role: str  # "plain", "method", "static", "class", "getter" or "setter"
    parameters: tuple[Parameter, ...]
    binder: Callable[[], Any]  # gives a function with the same signature, which returns its parameters
    contracts: tuple[Contract, ...]
    variables: tuple[str, ...]  # those that it may reach, constants among them
    writes: bool
    checks_exit: bool


class Boundary:
    """What all the guards of a package share."""

    def __init__(self) -> None:
        self.callers, self.twins = Side(), Side()
        self.classes: dict[str, Layout] = {}
        # Guarded code sees one copy of each variable, so the calls that use any take turns.
        self.turn = threading.RLock()

    def export(self, value: Any) -> Any:
        way = Return(self.twins, {}, {})
        way.read("", [value])
        return way.build().get(id(value), value)

    def admit(self, roots: Sequence[tuple[str, Any, Shape]], name: str, unfinished: Any) -> tuple[Crossing, Copies]:
        crossing = Crossing(self.callers)
        for root, value, _ in roots:
            crossing.read(root, [value])
        if problem := Conformance(crossing, self.classes).problem(roots, unfinished):
            raise ArgumentTypeError(f"bad call of {name}: {problem}")
        copies = crossing.build()
        for key in crossing.states:
            layout = crossing.layout(crossing.values[key])
            if layout and layout.validated and (field := unvalidated(copies[key])):
                raise ArgumentTypeError(f"bad call of {name}: {crossing.path(key)}.{field} breaks its constraint")
        return crossing, copies

    def broken_invariant(self, twin: Any, cls: type) -> str:
        layouts = filter(None, (self.twins.layouts.get(id(base)) for base in cls.__mro__))
        return broken((clause for layout in layouts for clause in layout.invariants), None, None, twin)

    def check_new(self, value: Any, layout: Layout) -> None:
        """For an object whose constructor has no proof of its own."""
        name = layout.twin.__qualname__
        _, copies = self.admit([("self", value, Shape("opaque", name))], name, None)
        if id(value) in copies and (problem := self.broken_invariant(copies[id(value)], layout.twin)):
            raise PreconditionError(f"bad call of {name}: the class invariant {problem}")


def unvalidated(model: Any) -> str:
    """Proofs know no constraint of a field that is mutable, or whose default breaks it."""
    for name in broken_constraints(model):
        value, default = getattr(model, name), type(model).model_fields[name].default
        if id(type(value)) not in MUTABLE and not (type(value) is type(default) and value == default):
            return name
    return ""


def broken(clauses: Iterable[Clause], *arguments: Any) -> str:
    """How the first clause to fail does so, or ""."""
    for text, test in clauses:
        try:
            if not test(*arguments):
                return f"`{text}` is false"
        except Exception as error:
            return f"`{text}` raises {type(error).__name__}"
    return ""


class Entry:
    def __init__(self, boundary: Boundary, spec: Spec, body: Any, variables: Sequence[Variable]) -> None:
        self.boundary, self.spec, self.body, self.variables = boundary, spec, body, variables
        self.bind = spec.binder()
        self.bind.__qualname__ = spec.name
        self.bind.__defaults__ = boundary.export(self.bind.__defaults__)
        self.bind.__kwdefaults__ = boundary.export(self.bind.__kwdefaults__)
        self.defaults = self.scalar_defaults()
        self.plain = [PLAIN.get(parameter.shape.kind, frozenset()) for parameter in spec.parameters]
        self.positional = all(parameter.kind in ("positional", "plain") for parameter in spec.parameters)
        self.member = spec.name.removesuffix(".setter").rpartition(".")[2]
        on_instance = spec.role in ("method", "getter", "setter")
        self.constructs = on_instance and self.member in ("__init__", "__post_init__")
        self.is_public_method = on_instance and not self.member.startswith("_")
        self.owner: type = object  # the twin of the class that defines it

    def scalar_defaults(self) -> dict[str, Any]:
        """The proof covers these even where they lack the type, as in `rate: float = 0`."""
        names = [parameter.name for parameter in self.spec.parameters if parameter.kind in ("positional", "plain")]
        found = dict(zip(reversed(names), reversed(self.bind.__defaults__ or ()), strict=False))
        found |= self.bind.__kwdefaults__ or {}
        return {name: value for name, value in found.items() if id(type(value)) in SCALARS}

    def __call__(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        try:
            values = self.bind(*arguments, **keywords)
        except TypeError as error:
            raise ArgumentTypeError(f"bad call of {self.spec.symbol}: {error}") from None
        if not self.variables:
            return self.run(values)
        with self.boundary.turn:
            outer = [(variable, variable.inside()) for variable in self.variables]  # a callback may have called in
            try:
                return self.run(values)
            finally:
                for variable, value in outer:
                    variable.set_inside(value)

    def run(self, given: tuple[Any, ...]) -> Any:
        boundary, spec = self.boundary, self.spec
        outside = [(variable.name, variable.outside(), variable.shape) for variable in self.variables]
        roots = [
            (name, value, shape)
            for (name, _, shape), value, plain in zip(spec.parameters, given, self.plain, strict=True)
            if id(type(value)) not in plain and self.defaults.get(name, self) is not value
        ]
        crossing = Crossing(boundary.callers)
        copies: Copies = {}
        if roots or outside:
            crossing, copies = boundary.admit(roots + outside, spec.symbol, given[0] if self.constructs else None)
        values = tuple(map(copies.get, map(id, given), given))
        held_at_entry = [
            (v, copies.get(id(value), value)) for v, (_, value, _) in zip(self.variables, outside, strict=True)
        ]
        for variable, value in held_at_entry:
            variable.set_inside(value)
        past = Past(crossing, copies, held_at_entry)
        self.check_entry(past, values)

        way = None
        if copies or outside:
            way = self.way_back(crossing, copies, given)
        before = self.mutable_states(way, crossing, copies) if way and spec.writes else []
        result, error = None, None
        try:
            result = self.body(*values) if self.positional else self.call_body(values)
        except BaseException as raised:
            error = raised
        breach = self.check_exit(past, values, result, error) if spec.checks_exit else ""
        if way or error is not None or id(type(result)) not in SCALARS:
            way = way or self.way_back(crossing, copies, given)
            result, error = self.leave(way, before, held_at_entry, (result, error))
        if breach:
            raise CalleeError(f"{spec.symbol} broke its contract: {breach}") from error
        if error is not None:
            raise error
        return result

    def call_body(self, values: tuple[Any, ...]) -> Any:
        arguments: list[Any] = []
        keywords = {}
        for (name, kind, _), value in zip(self.spec.parameters, values, strict=True):
            if kind == "keyword":
                keywords[name] = value
            elif kind == "stars":
                keywords.update(value)
            else:
                arguments.extend(value if kind == "star" else [value])
        return self.body(*arguments, **keywords)

    def check_entry(self, past: Past, values: tuple[Any, ...]) -> None:
        problem = ""
        if self.member == "__init__" and self.constructs:
            problem = self.already_in_use(past.crossing, values)
        elif self.is_public_method and (breach := self.boundary.broken_invariant(values[0], type(values[0]))):
            problem = "the class invariant " + breach
        for arity, requires, _, _ in self.spec.contracts:
            if not problem and (breach := broken(requires, Call(past, values[:arity]), None, *values[:arity])):
                problem = "the precondition " + breach
        if problem:
            shown = ", ".join(f"{p.name}={show(value)}" for p, value in zip(self.spec.parameters, values, strict=True))
            raise PreconditionError(f"bad call of {self.spec.symbol}: {problem}" + (f" for {shown}" if shown else ""))

    def already_in_use(self, crossing: Crossing, values: tuple[Any, ...]) -> str:
        """The proof of `__init__` is about a new object."""
        key = next(iter(crossing.values))
        new = crossing.values[key]
        layout = crossing.layout(new)
        shared = any(value is values[0] for value in values[1:]) or any(
            item is new for state in crossing.states.values() for item in held(state)
        )
        if shared or (layout and layout.attributes(new).keys() & layout.fields.keys()):
            return "the object is already in use"
        return ""

    def check_exit(self, past: Past, values: tuple[Any, ...], result: Any, error: BaseException | None) -> str:
        if isinstance(error, RecursionError | MemoryError) or not isinstance(error, Exception | None):
            return ""
        for arity, _, ensures, raises in self.spec.contracts:
            arguments = (Call(past, values[:arity]), result, *values[:arity])
            if error is None and (breach := broken(ensures, *arguments)):
                return "the postcondition " + breach
            if error is not None and raises is not None:
                conditions = [when for cls, when in raises if isinstance(error, cls())]
                if all(when and broken([when], *arguments) for when in conditions):
                    return f"no `raises` clause allows this {type(error).__name__}"
        if error is None and (self.is_public_method or self.constructs):
            cls = self.owner if self.constructs else type(values[0])
            if breach := self.boundary.broken_invariant(values[0], cls):
                return "the class invariant " + breach
        return ""

    def way_back(self, crossing: Crossing, copies: Copies, given: tuple[Any, ...]) -> Return:
        originals = {id(copy): crossing.values[key] for key, copy in copies.items() if key in crossing.states}
        handled = sys.exc_info()[1]  # the caller's own, which may become the context of ours
        originals[id(handled)] = handled
        classes = {}
        if given and self.spec.role not in ("plain", "static"):  # what a method makes is as guarded as its receiver
            cls = given[0] if self.spec.role == "class" else type(given[0])
            if layout := self.boundary.callers.layouts.get(id(cls)):
                classes[layout.key] = cls
        return Return(self.boundary.twins, originals, classes)

    def mutable_states(self, way: Return, crossing: Crossing, copies: Copies) -> list[tuple[Any, State]]:
        found = [copies[key] for key in crossing.states if not isinstance(copies[key], tuple | frozenset)]
        return [(copy, state) for copy in found if (state := way.state(copy)) is not None]

    def leave(
        self,
        way: Return,
        before: list[tuple[Any, State]],
        variables: list[tuple[Variable, Any]],
        ending: tuple[Any, Any],
    ) -> tuple[Any, Any]:
        states = [(copy, state, way.state(copy) or type(state)()) for copy, state in before]
        changed = [(copy, then, now) for copy, then, now in states if not same(then, now)]
        rebound = [(variable, variable.inside()) for variable, value in variables if variable.inside() is not value]
        way.read("", [*ending, *(value for _, value in rebound)])
        for _, _, now in changed:
            way.read("", held(now))
        copies = way.build()
        # Objects go first, since they may be keys.
        for copy, then, now in sorted(changed, key=lambda change: isinstance(change[2], list)):
            write_back(copies[id(copy)], then, now, copies)
        for variable, value in rebound:
            variable.set_outside(copies.get(id(value), value))
        return copies.get(id(ending[0]), ending[0]), copies.get(id(ending[1]), ending[1])
