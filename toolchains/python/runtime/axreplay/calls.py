"""Checks each call against its contract, and decides whose fault a breach is."""

from __future__ import annotations

import itertools
import sys
import types
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, NoReturn

from .heap import Snapshot, is_container
from .hints import STREAMS, Types, parameter_hint, split
from .run import CALLEE_FAULT, CONFIRMED, REJECTED, Ending
from .specs import Clause, Function, Thunk

FILENAME = "<checks>"
CALL_STEPS = 10
YIELDS = 200  # how much of a target that is a generator is run
OLD_DEPTHS = {"": sys.maxsize, "copied": 1, "shared": 0}

Claims = tuple[tuple[int, Callable[..., Any]], ...]
# The site of a clause that does not hold, and how it fails.
Breach = tuple[int, str]


class Monitor:
    """Watches the calls of one world."""

    def __init__(self, known: Types, functions: dict[str, Function], target: str, lines: list[int]) -> None:
        self.types, self.heap, self.run = known, known.heap, known.run
        self.functions, self.target, self.lines = functions, target, lines
        self.stack: list[Call] = []
        self.inputs: dict[str, Thunk] = {}  # the type of each module variable that a run may set
        self.returned: Any = None  # by the outermost call
        self.drained = False  # that was a generator, so the call includes running through it

    @property
    def watching(self) -> bool:
        return bool(self.stack) and not self.run.quiet

    def invoke(self, function: Function, values: tuple[Any, ...], body: Callable[[Call], Any]) -> Any:
        self.run.step(CALL_STEPS)
        call = Call(self, function, values)
        is_target = function is self.functions[self.target]
        if self.run.quiet or not (self.stack or is_target):
            call.require_quietly()
            return body(call)
        self.checking(call.enter, is_target)
        self.stack.append(call)
        try:
            try:
                result = body(call)
                if len(self.stack) == 1 and isinstance(result, types.GeneratorType):
                    result = self.drain(call, result)
                self.returned = result
            except BaseException as error:
                self.run.screen(error)
                self.checking(call.leave_with, error)
                raise
            self.checking(call.leave, result)
            return result
        finally:
            self.stack.pop()

    def drain(self, call: Call, generator: Iterator[Any]) -> Iterator[Any]:
        self.drained, items = True, []
        origin, arguments = split(self.types.evaluate(call.function.returns))
        expects_values = origin is Generator and len(arguments) > 1 and not self.types.possibly(None, arguments[1])
        for item in itertools.islice(generator, 1 if expects_values else YIELDS):
            items.append(item)
            if origin in STREAMS and arguments:
                self.checking(call.require_type, "yielded", item, arguments[0])
        return (item for item in items)

    def checking(self, check: Callable[..., None], *arguments: Any) -> None:
        """Keep a fault of the checks themselves from looking like the code's."""
        try:
            self.run.quietly(check, *arguments)
        except Exception as error:
            self.run.screen(error)
            self.run.refuse(f"the checks failed with {self.run.show_error(error)}")

    def violate(self, kind: str, breach: Breach, via: int | None = None) -> NoReturn:
        """Blame the innermost call that answers for itself: the target, or an opaque callee."""
        blamed = next(call for call in reversed(self.stack) if call.is_target or call.opaque)
        site, detail = breach
        if not blamed.is_target and blamed.mistyped and blamed is not self.stack[0]:
            del self.stack[self.stack.index(blamed) + 1 :]
            blamed.opaque = False  # its contract does not cover such a call
            detail = f"the {blamed.mistyped} passed to {blamed.function.name} does not have its annotated type"
            self.violate("type", (self.position(self.stack[-2]), detail))
        if not blamed.is_target:
            self.run.end(Ending(CALLEE_FAULT, detail, kind, site, callee=blamed.function.symbol))
        if via is None or blamed is not self.stack[-1]:
            via = self.position(blamed)
        if blamed is not self.stack[0]:
            detail += f", in the recursive call with {self.run.show(blamed.values)}"
        self.run.end(Ending(CONFIRMED, detail, kind, site, via, direct=blamed is self.stack[0]))

    def position(self, call: Call) -> int:
        """The site that a running call has reached."""
        frame: types.FrameType | None = sys._getframe()
        code = getattr(call.function.body, "__code__", None)
        while frame and frame.f_code is not code:
            frame = frame.f_back
        return self.lines[frame.f_lineno] if frame else 0

    def trail(self, error: BaseException) -> list[int]:
        """The sites that an exception came through, outermost first."""
        sites, trace = [], error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == FILENAME:
                sites.append(self.lines[trace.tb_lineno or 0])
            trace = trace.tb_next
        return sites or [0]

    def fails(self, test: Callable[..., Any], *arguments: Any) -> str:
        """How a clause fails, or "" if it holds."""
        try:
            return "" if self.run.quietly(lambda: bool(test(*arguments))) else " is false"
        except BaseException as error:
            self.run.screen(error)
            return f" raises {self.run.show_error(error)}"

    def broken_invariant(self, value: Any, cls: type) -> Breach | None:
        for spec in self.heap.ancestry(cls):
            for clause in spec.invariants:
                if how := self.fails(clause.test, None, None, value):
                    return clause.site, how
        return None

    def constructed(self, value: Any, cls: type) -> None:
        """Check the work of a generated `__init__`."""
        if self.watching and (breach := self.broken_invariant(value, cls)):
            self.violate("class-invariant", (breach[0], f"{breach[1]} of the new {cls.__name__}"))

    def mistyped(self, function: Function, values: tuple[Any, ...], conforms: Callable[[Any, Any], bool]) -> str:
        """The first parameter whose value lacks its annotated type, or ""."""
        for parameter, value in zip(function.parameters, values, strict=True):
            hint = parameter_hint(parameter, self.types.evaluate(parameter.hint))
            if parameter.hint and value is not ... and not conforms(value, hint):  # `...` is a stub's default
                return parameter.name
        return ""


class Call:
    """One contract applied to one set of arguments. The emitted body calls the methods at the end."""

    def __init__(self, monitor: Monitor, function: Function, values: tuple[Any, ...]) -> None:
        self.monitor, self.run, self.function, self.values = monitor, monitor.run, function, values
        self.checked = self.is_target = self.opaque = False
        self.mistyped = ""  # a parameter of an opaque callee that was passed a value of another type
        self.inherited: list[Call] = []  # the overridden contracts that accept these arguments
        self.entry: Snapshot | None = None
        self.writable: set[tuple[int, str | None]] = set()
        self.exit = 0  # the site of the latest return statement

    def broken(self, clauses: Iterable[Clause], result: Any = None) -> Breach | None:
        for clause in clauses:
            if how := self.monitor.fails(clause.test, self, result, *self.values):
                return clause.site, how
        return None

    def require_quietly(self) -> None:
        """A call from a clause, or one that builds an input, answers to nobody."""
        for clause in self.function.requires:
            if self.broken([clause]):
                if clause.asserted:
                    raise AssertionError
                self.run.refuse(f"{self.function.name} is called outside its precondition")

    def enter(self, is_target: bool) -> None:
        monitor, function, outermost = self.monitor, self.function, not self.monitor.stack
        bases = self.bases()
        self.checked = True
        self.opaque = bool(function.real) or any(call.function.ensures for call in (self, *bases))
        if is_target:
            mistyped = self.mistyped_input(outermost)
            if mistyped and outermost:
                self.run.end(Ending(REJECTED, f"{mistyped} does not have its annotated type"))
            self.is_target = not mistyped
        if self.opaque and not self.is_target:
            self.mistyped = self.mistyped_now()
        self.inherited = [base for base in bases if not base.unmet(base.bases())]
        breach = self.invariant_at_entry(outermost) or (None if self.inherited else self.unmet(bases))
        if breach:
            self.reject(breach, outermost)
        self.run.entered = True
        if self.inherited and (breach := self.broken(function.requires)):
            monitor.stack.append(self)
            monitor.violate("precondition", (breach[0], f"{breach[1]}, but the overridden method accepts the call"), 0)
        for call in (self, *self.inherited):
            call.remember()

    def bases(self) -> list[Call]:
        found = []
        for key in self.function.overrides:
            base = self.monitor.functions.get(key)
            if base is None or base.refusal:
                self.run.refuse(f"the contract that {self.function.name} inherits cannot be checked")
            if base.has_contract:
                found.append(Call(self.monitor, base, self.values_for(base)))
        return found

    def values_for(self, base: Function) -> tuple[Any, ...]:
        """An override may rename positional parameters, and add its own."""
        own = self.function.parameters
        named = {parameter.name: value for parameter, value in zip(own, self.values, strict=True)}
        values = []
        for i, parameter in enumerate(base.parameters):
            if parameter.kind != "keyword" and i < len(own) and is_single(own[i].kind) == is_single(parameter.kind):
                values.append(self.values[i])
            elif parameter.name in named:
                values.append(named[parameter.name])
            else:
                self.run.refuse(f"{self.function.name} does not have the parameters of {base.name}")
        return tuple(values)

    def unmet(self, bases: list[Call]) -> Breach | None:
        """A method with no precondition of its own has those of the methods that it overrides."""
        if self.function.requires or not bases:
            return self.broken(self.function.requires)
        breaches = [base.unmet(base.bases()) for base in bases]
        return breaches[0] if all(breaches) else None

    def mistyped_input(self, outermost: bool) -> str:
        known, function = self.monitor.types, self.function
        if function.has_receiver and function.role != "class" and function.member != "__init__":
            whole = outermost and function.member != "__post_init__"
            if not (known.surely if whole else known.possibly)(self.values[0], self.owner()):
                return function.parameters[0].name
        variables = known.heap.attributes(known.heap.namespace) if outermost else {}
        for key, hint in self.monitor.inputs.items():
            if key in variables and not known.surely(variables[key], known.evaluate(hint)):
                return known.heap.variables[key]
        return self.monitor.mistyped(function, self.values, known.surely)

    def mistyped_now(self) -> str:
        return self.monitor.mistyped(self.function, self.values, self.monitor.types.possibly)

    def owner(self) -> type:
        cls: type = getattr(self.monitor.heap.namespace, self.function.owner)
        return cls

    def is_public_method(self) -> bool:
        function = self.function
        return function.has_receiver and function.role != "class" and not function.member.startswith("_")

    def invariant_at_entry(self, outermost: bool) -> Breach | None:
        if not self.is_public_method():
            return None
        return self.monitor.broken_invariant(self.values[0], type(self.values[0]) if outermost else self.owner())

    def reject(self, breach: Breach, outermost: bool) -> NoReturn:
        site, how = breach
        if outermost:
            self.run.end(Ending(REJECTED, how, site=site))
        if self.function.real and any(value is ... for value in self.values):
            self.run.refuse(f"the stub of {self.function.name} does not give its defaults")
        shown = ", ".join(map(self.run.show, self.values))
        self.monitor.violate("precondition", (site, f"{how} in the call {self.function.name}({shown})"))

    def remember(self) -> None:
        if not self.function.remembers:
            return
        entry = self.entry = self.state_at_entry()
        for path in self.function.frame or ():
            try:
                self.writable |= entry.writable(*path(self, None, *self.values))
            except AttributeError:
                continue  # the path goes through None, so it names nothing
        if self.function.member in ("__init__", "__post_init__"):
            self.writable |= entry.writable(self.values[0], None)
        if (made := self.extra_keywords()) is not None:
            self.writable.add((id(made), None))

    def state_at_entry(self) -> Snapshot:
        """Until `remember` has run, only a precondition can ask, and the state is still that of entry."""
        heap, names = self.monitor.heap, [parameter.name for parameter in self.function.parameters]
        return self.entry or Snapshot(heap, zip(names, self.values, strict=True), heap.holders())

    def leave(self, result: Any) -> None:
        monitor, function = self.monitor, self.function
        if self.is_target or self.opaque:
            self.keep_promises(result)
        constructs = function.member == "__init__" or (function.member == "__post_init__" and self.is_target)
        if (self.is_public_method() or (constructs and function.has_receiver)) and (
            breach := monitor.broken_invariant(self.values[0], self.owner())
        ):
            monitor.violate("class-invariant", (breach[0], f"{breach[1]} after {function.name}"), self.exit)

    def keep_promises(self, result: Any) -> None:
        monitor, function = self.monitor, self.function
        if not self.is_target and isinstance(result, types.GeneratorType | types.FunctionType):
            self.run.refuse(f"{function.name} returns code, whose faults would be its own")
        if not (self.is_target or self.mistyped) and (spoilt := self.mistyped_now()):
            monitor.violate("type", (0, f"it leaves {spoilt} without its annotated type"))
        if result is not NotImplemented:
            self.require_type("returned", result, monitor.types.evaluate(function.returns))
        for call in (self, *self.inherited):
            # The body has run its own trailing asserts.
            clauses = [c for c in call.function.ensures if not (c.asserted and call is self and function.body)]
            if breach := call.broken(clauses, result):
                returned = "" if result is None else f": returned {self.run.show(result)}"
                monitor.violate("postcondition", (breach[0], breach[1] + returned), self.exit)
            call.keep_frame(self.exit)

    def require_type(self, verb: str, value: Any, hint: Any) -> None:
        if not self.monitor.types.possibly(value, hint):
            detail = f"{verb} {self.run.show(value)}, which does not have the annotated type"
            self.monitor.violate("type", (self.function.returns_site, detail), self.exit)

    def leave_with(self, error: BaseException) -> None:
        if not (self.is_target or self.opaque):
            return
        trail = self.monitor.trail(error)
        for call in (self, *self.inherited):
            if call is not self or self.function.raises or not self.inherited:
                call.allow(error, trail)
            call.keep_frame(trail[0])

    def allow(self, error: BaseException, trail: list[int]) -> None:
        conditions = [when for cls, when in self.function.raises if isinstance(error, cls())]
        breaches = [when and self.broken([when]) for when in conditions]
        if all(breaches):
            shown = self.run.show_error(error)
            first = breaches[0] if breaches else None
            breach = (first[0], f"{first[1]}, but {shown} escapes") if first else (trail[-1], f"{shown} escapes")
            self.monitor.violate("exception", breach, trail[0])

    def keep_frame(self, via: int) -> None:
        if self.function.frame is None or self.entry is None:
            return
        for place, path in self.entry.changes():
            if place not in self.writable and (place[0], None) not in self.writable:
                self.monitor.violate("frame", (self.function.frame_site, f"{path} changes, outside the frame"), via)

    def fail_assert(self, site: int) -> NoReturn:
        if self.checked and self.monitor.watching:
            self.monitor.violate("assertion", (site, " is false"), 0)
        raise AssertionError

    def claim(self, kind: str, claims: Claims, *index: int) -> bool:
        """Check ghost asserts, or the invariants at a loop head."""
        self.run.step()
        if claims and self.checked and self.monitor.watching:
            for site, test in claims:
                self.run.step(3)
                how = self.monitor.fails(test, *index)
                if how and not how.startswith(" raises NameError"):  # about a local not yet bound, it says nothing
                    self.monitor.violate(kind, (site, how), 0)
        return True

    def loop(self, items: Any, indexed: bool, invariants: Claims) -> Loop:
        return Loop(self, items, indexed, invariants)

    def old(self, compute: Callable[..., Any], current: tuple[Any, ...], sharing: str) -> Any:
        return self.state_at_entry().evaluate(compute, self.values + current, OLD_DEPTHS[sharing])

    def fresh(self, value: Any) -> bool:
        heap = self.monitor.heap
        if not (heap.is_object(value) or (is_container(value) and heap.is_mutable(value))):
            self.run.refuse("fresh() is applied to a value that has no identity")
        return id(value) not in self.state_at_entry().entries or value is self.extra_keywords()

    def extra_keywords(self) -> Any:
        """The dict of a `**` parameter, which the call itself made, or None."""
        parameters = self.function.parameters
        return self.values[-1] if parameters and parameters[-1].kind == "stars" else None


def is_single(kind: str) -> bool:
    return kind not in ("star", "stars")


class Loop:
    """One execution of a for loop. Its head is visited before each item is asked for."""

    def __init__(self, call: Call, items: Any, indexed: bool, invariants: Claims) -> None:
        self.call, self.items, self.passes = call, iter(items), 0
        self.indexes: Iterator[tuple[int, ...]] = itertools.repeat(())
        self.invariants = invariants
        if indexed and isinstance(items, range):
            self.indexes = zip(itertools.count(items.start, items.step))
        elif indexed:
            self.indexes = zip(itertools.count(items.__reduce__()[1][1]))  # where enumerate starts
        elif isinstance(items, range | enumerate):
            self.invariants = ()  # it is not evident which value of the loop variable they mean

    def __iter__(self) -> Iterator[Any]:
        claim, invariants, indexes = self.call.claim, self.invariants, self.indexes
        claim("invariant", invariants, *next(indexes))
        for item in self.items:
            yield item
            self.passes += 1
            claim("invariant", invariants, *next(indexes))
