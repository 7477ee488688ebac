"""Runs a program as it is written, and checks its contracts as docs/contracts.md defines them.

This shares nothing with axbuild: it reads the `#@` lines itself, wraps the functions from outside, and traces lines.
"""

import functools
import itertools
import re
import signal
import sys
import types
import typing
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NoReturn

TARGET, FILE = "f", "<program>"
OLD = re.compile(r"\bold\(((?:[^()]|\([^()]*\))*)\)")
# A proof assumes that positions and counts fit in a machine word, as it assumes enough memory.
WORD_LIMIT = re.compile("ssize_t|index-sized")
# The first is for quick runs, and the second allows all that replay does.
FEW_STEPS, MANY_STEPS = 300, 5_000_000

# The mutable containers that hold only ints here.
FLAT = (set, deque, Counter, defaultdict)

Names = dict[str, Any]


class Stop(BaseException):
    """The run has been judged."""


@functools.lru_cache(maxsize=4096)
def compiled(text: str) -> types.CodeType:
    return compile(OLD.sub(lambda old: f"old({old[1]!r})", text), "<clause>", "eval")


def holds(clause: str, names: Names) -> bool:
    code = compiled(clause)
    try:
        return bool(eval(code, names))
    except (MemoryError, RecursionError):
        raise Stop from None
    except Exception:
        return False


def is_object(value: object) -> bool:
    return type(value).__module__ == FILE and not isinstance(value, Enum)


def parts(value: Any) -> list[tuple[Any, Any]]:
    """What a container or an object holds, by key."""
    if isinstance(value, list | tuple | deque):
        return list(enumerate(value))
    if isinstance(value, set):
        return [(item, item) for item in sorted(value)]
    return list(value.items() if isinstance(value, dict) else vars(value).items())


class Snapshot:
    """A deep copy of some variables, which remembers the originals."""

    def __init__(self, variables: Names, scope: Names) -> None:
        self.copies: dict[int, Any] = {}
        self.originals: list[tuple[Any, list[tuple[Any, Any]]]] = []
        self.names = scope | {name: self.copy(value) for name, value in variables.items()}

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind is tuple:
            return tuple(map(self.copy, value))
        if kind not in (list, dict, *FLAT) and not is_object(value):
            return value
        if id(value) not in self.copies:
            self.originals.append((value, parts(value)))
            twin = self.copies[id(value)] = value.copy() if kind in FLAT else kind.__new__(kind)
            if kind is list:
                twin += map(self.copy, value)
            elif kind not in FLAT:
                (twin if kind is dict else vars(twin)).update((key, self.copy(item)) for key, item in parts(value))
        return self.copies[id(value)]

    def old(self, text: str) -> Any:
        return eval(compiled(text), self.names)

    def fresh(self, value: object) -> bool:
        return id(value) not in self.copies


def unchanged(before: Any, after: Any) -> bool:
    if before is after:
        return True
    if type(before) is tuple is type(after):
        return len(before) == len(after) and all(map(unchanged, before, after))
    return isinstance(before, int | float | str | bytes) and repr(before) == repr(after)


class Frame:
    """What a `modifies` clause covers, worked out on entry."""

    def __init__(self, clause: str, names: Names) -> None:
        self.covered: set[object] = set()
        for item in clause.split(", "):
            owner, _, attribute = item.partition(".")
            if item != "none":
                self.covered.add((id(names[owner]), attribute) if attribute else item)
                self.cover(eval(item, names), objects=not attribute)

    def cover(self, value: Any, objects: bool) -> None:
        if isinstance(value, list | dict | set | tuple | deque) or (objects and is_object(value)):
            self.covered.add(id(value))
            for _, item in parts(value):
                self.cover(item, objects=False)

    def allows(self, value: Any, before: list[tuple[Any, Any]]) -> bool:
        after = parts(value)
        return id(value) in self.covered or (
            len(before) == len(after)
            and all(unchanged(old, new) or (id(value), old[0]) in self.covered for old, new in zip(before, after))
        )


def has_type(value: Any, hint: Any) -> bool:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is None:
        return value is None if hint is None else isinstance(value, hint)
    if origin is types.UnionType:
        return any(has_type(value, argument) for argument in arguments)
    if not (isinstance(value, Sequence) if origin is Sequence else type(value) is origin):
        return False
    if origin is dict:
        return all(has_type(key, arguments[0]) and has_type(item, arguments[1]) for key, item in value.items())
    if origin is tuple and arguments[-1] is not ...:
        return len(value) == len(arguments) and all(map(has_type, value, arguments))
    return all(map(has_type, value, itertools.repeat(arguments[0])))


@dataclass
class Run:
    """What one call of the target did. A run that says nothing, such as one outside the precondition, is void."""

    call: str
    failure: str = ""
    void: bool = False
    entry: Names = field(default_factory=dict)
    exit: Names = field(default_factory=dict)
    raised: Exception | None = None
    # The variables at each visit of a line that has a clause.
    visits: dict[int, list[Names]] = field(default_factory=lambda: defaultdict(list))


class Program:
    def __init__(self, source: str) -> None:
        module = sys.modules[FILE] = types.ModuleType(FILE)
        self.scope = vars(module)
        exec(compile(source, FILE, "exec"), self.scope)
        self.variables = list(self.scope.get("__annotations__", ()))
        self.inner: dict[int, str] = {}
        self.heads: dict[int, str] = {}
        self.read(source.splitlines())

    def read(self, lines: list[str]) -> None:
        clauses: dict[str, list[str]] = defaultdict(list)
        owner, invariants = None, []
        for number, line in enumerate(lines, 1):
            word, _, rest = line.strip().removeprefix("#@ ").partition(" ")
            if word == "class":
                owner, invariants = self.scope[re.split("[(:]", rest)[0]], []
            elif word in ("for", "while"):
                self.heads[number] = word
            elif word == "def":
                name = rest.partition("(")[0]
                if line.startswith("def") and (clauses or name == TARGET):
                    self.scope[name] = self.checked(self.scope[name], clauses)
                elif invariants and line.startswith("    def") and not name.startswith(("_", "inner")):
                    setattr(owner, name, self.checked(getattr(owner, name), defaultdict(list, requires=invariants)))
                clauses = defaultdict(list)
            elif word == "invariant" and lines[number - 2].startswith("class"):
                invariants.append(rest)
            elif word in ("invariant", "assert"):
                self.inner[number - 1 if word == "invariant" else number + 1] = rest
            elif "#@" in line:
                clauses[word].append(rest)

    def end(self, failure: str = "") -> NoReturn:
        if not (self.current.failure or self.current.void):
            self.current.void = not failure or self.blame[-1] != TARGET
            self.current.failure = "" if self.current.void else failure
        raise Stop

    def checked(self, function: Callable[..., Any], clauses: dict[str, list[str]]) -> Callable[..., Any]:
        code, hints = function.__code__, function.__annotations__

        def call(*values: Any) -> Any:
            arguments, outermost = dict(zip(code.co_varnames, values)), len(self.blame) == 1 and code.co_name == TARGET
            if outermost and not all(has_type(arguments[name], hints[name]) for name in arguments):
                self.end()
            for clause in clauses["requires"]:
                if not holds(clause, self.scope | arguments):
                    self.end(f"requires {clause}")
            if code.co_name != TARGET and not clauses["ensures"]:
                return function(*values)
            self.blame.append(code.co_name)
            try:
                return self.watch(function, arguments, clauses, outermost)
            finally:
                self.blame.pop()

        return call

    def watch(self, function: Callable[..., Any], arguments: Names, clauses: dict[str, list[str]], outermost: bool) -> Any:
        variables = {name: self.scope[name] for name in self.variables}
        before = Snapshot(variables | arguments, self.scope)
        frames = [Frame(clause, self.scope | arguments) for clause in clauses["modifies"]]
        result = raised = None
        try:
            result = function(*arguments.values())
        except (MemoryError, RecursionError):
            self.end()
        except Exception as error:
            if isinstance(error, OverflowError) and WORD_LIMIT.search(str(error)):
                self.end()
            raised = error
        names = self.scope | arguments | {"old": before.old, "fresh": before.fresh, "result": result}
        if outermost:
            self.current.entry, self.current.exit, self.current.raised = before.names, names, raised
        for frame in frames:
            rebound = any(name not in frame.covered and not unchanged(value, self.scope[name]) for name, value in variables.items())
            if rebound or not all(itertools.starmap(frame.allows, before.originals)):
                self.end("modifies")
        if raised is not None:
            declared = (clause.partition(": ") for clause in clauses["raises"])
            if not any(isinstance(raised, eval(name, self.scope)) and holds(when or "True", names) for name, _, when in declared):
                self.end(f"raises {raised!r}")
            raise raised
        if not has_type(result, function.__annotations__["return"]):
            self.end(f"returns {result!r}")
        for clause in clauses["ensures"]:
            if not holds(clause, names):
                self.end(f"ensures {clause}")
        return result

    def trace(self, frame: types.FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_filename != FILE or frame.f_code.co_name.startswith("<"):
            return None
        previous, passes, states = 0, {}, {}

        def step(frame: types.FrameType, event: str, _argument: object) -> Any:
            nonlocal previous
            line = frame.f_lineno
            if event != "line" or line == previous:
                return step
            if line in self.heads:
                if previous < line:
                    passes[line], states[line] = -1, set()
                passes[line] += 1
                self.pass_head(frame, states[line] if self.heads[line] == "while" and passes[line] > 8 else set())
            if line in self.inner:
                self.visit(line, frame.f_locals | {"loop_index": passes.get(line)})
            previous = line
            return step

        return step

    def pass_head(self, frame: types.FrameType, states: set[str]) -> None:
        self.steps -= 5
        values = frame.f_locals.values()
        if self.steps < 0 or (self.quick and any(sys.getsizeof(value) > 1000 for value in values)):
            self.end()
        if all(isinstance(value, int | str | None) for value in values) and not self.variables:
            if (state := repr(frame.f_locals)) in states:
                self.end("never ends")
            states.add(state)

    def visit(self, line: int, variables: Names) -> None:
        if self.inner[line] == "...":
            variables = {name: self.scope[name] for name in self.variables} | variables
            self.current.visits[line].append(Snapshot(variables, self.scope).names)
        elif not holds(self.inner[line], self.scope | variables):
            self.end(f"line {line}: {self.inner[line]}")

    def run(self, call: str, steps: int = FEW_STEPS) -> Run:
        """Runs a line such as `counter = 1; f(x := [], x)`."""
        self.current, self.blame, self.steps, self.quick = Run(call), ["the caller"], steps, steps == FEW_STEPS
        code, names = compile(call, "<call>", "exec"), dict(self.scope)
        signal.signal(signal.SIGVTALRM, lambda *_: self.end())
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1 if self.quick else 10, 0.1)
        sys.settrace(self.trace if self.heads or self.inner else None)
        try:
            exec(code, self.scope)
        except (Stop, Exception):
            self.current.void |= not (self.current.exit or self.current.failure)
        finally:
            sys.settrace(None)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            self.scope.clear()
            self.scope.update(names)
        return self.current
