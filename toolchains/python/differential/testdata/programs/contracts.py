"""Fits clauses to observed runs. Some hold on all of them, and some just miss."""

import builtins
import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from enum import Enum
from typing import Any

from evaluate import describe_float

from .grammar import GLOBALS, KIND_OF, MUTABLE, Expressions
from .oracle import Names, Run, compiled, holds, is_object, parts

ERRORS = "ValueError IndexError KeyError ZeroDivisionError OverflowError TypeError AttributeError RuntimeError NameError StopIteration"
DRAWS = 6


def facts(names: Names, variables: list[str]) -> list[str]:
    """Conditions that pin the variables down, with which of the objects in them are the same."""
    seen: list[tuple[str, Any]] = []

    def describe(name: str, value: Any) -> Iterator[str]:
        if isinstance(value, list | dict | set | deque) or is_object(value):
            peers = [(other, peer) for other, peer in seen if type(peer) is type(value) and likeness(peer) == likeness(value)]
            if same := [other for other, peer in peers if peer is value]:
                yield f"{name} is {same[0]}"
                return
            yield from (f"{name} is not {other}" for other, _ in peers if likeness(value))
            seen.append((name, value))
        if value is None or isinstance(value, bool | Enum):
            yield f"{name} is {value}"
        elif isinstance(value, float):
            yield describe_float(value, name)
        elif is_object(value):
            if type(value).__name__ in ("Box", "Crate"):
                yield f"{'not ' * (type(value).__name__ == 'Box')}isinstance({name}, Crate)"
            for key, item in parts(value):
                yield from describe(f"{name}.{key}", item)
        elif isinstance(value, deque) or KIND_OF.get(name) == "sequence":
            yield f"len({name}) == {len(value)}"
            yield from (f"{name}[{index}] == {item}" for index, item in enumerate(value))
            if isinstance(value, deque) and KIND_OF.get(name) != "sequence":
                yield f"{name}.maxlen {'is' if value.maxlen is None else '=='} {value.maxlen}"
        elif isinstance(value, Counter | defaultdict):
            yield f"dict({name}) == {dict(value)}" if value else f"len({name}) == 0"
            if isinstance(value, defaultdict):
                yield f"{name}.default_factory is int"
        elif isinstance(value, int | str | bytes | set) or all(isinstance(item, int | str) for _, item in parts(value)):
            yield f"{name} == {value!a}" if value or isinstance(value, int | str) else f"len({name}) == 0"
            if isinstance(value, dict) and len(value) > 1 and random.random() < 0.3:
                yield f"list({name}) == {list(value)!a}"
        else:
            yield f"len({name}) == {len(value)}"
            for key, item in parts(value):
                yield from describe(f"{name}[{key!a}]", item)

    return [fact for name in variables for fact in describe(name, names[name])]


def likeness(value: Any) -> object:
    """Equal for containers that are evidently of one type."""
    return is_object(value) or {(type(key) is str, isinstance(item, int) or type(item)) for key, item in parts(value)}


def conjunction(conditions: list[str]) -> str:
    return " and ".join(conditions) or "True"


def pinned(run: Run, variables: list[str], truthful: bool) -> list[str]:
    """Fixes the inputs of one run, and then affirms its ending, or denies it.

    A denial is proved by any model that rules out the real ending, so it is the keenest test of soundness.
    """
    known = [fact for fact in facts(run.entry, variables) if random.random() < 0.95]
    changeable = [name for name in variables if name in GLOBALS or KIND_OF[name] in (*MUTABLE, "pair")]
    ending = facts(run.exit, changeable if run.raised else ["result", *changeable])
    claim = conjunction(ending) if truthful else f"not ({conjunction(ending)})"
    clauses = [f"requires {conjunction(known)}"]
    if run.raised is None:
        return [*clauses, *["raises Exception"] * (not truthful), f"ensures {claim}"]
    clauses.append(f"raises {type(run.raised).__name__}: {claim}")
    if truthful:
        return [*clauses, "ensures False"]
    return clauses + [f"raises {name}" for name in ERRORS.split() if not isinstance(run.raised, getattr(builtins, name))]


def bound(moments: list[Names], writer: Expressions, truthful: bool) -> str | None:
    """The tightest bound on an int, or one that is a step too tight."""
    term = writer.fill(random.choice(("<int>", "<int>", "<int> - <int>")), 1)
    try:
        values = sorted({int(eval(compiled(term), names)) for names in moments})
    except Exception:
        return None
    if len(values) == 1:
        return f"{term} == {values[0] + (not truthful)}"
    return random.choice((f"{term} >= {values[0] + (not truthful)}", f"{term} <= {values[-1] - (not truthful)}"))


def fit(moments: list[Names], writer: Expressions, truthful: bool) -> str:
    """A condition that holds at all the moments, or else fails at as few as can be, but at one at least."""
    if moments and random.random() < 0.25 and (found := bound(moments, writer, truthful)):
        return found
    misses = {}
    for _ in range(DRAWS):
        claim = writer.expression("bool", random.choice((1, 1, 2)))
        failed = sum(not holds(claim, names) for names in moments)
        misses[claim], misses[f"not {claim}"] = failed, len(moments) - failed
        if truthful and failed in (0, len(moments)):
            break
    return min(misses, key=lambda claim: (not truthful and misses[claim] == 0, misses[claim]))


def general(runs: list[Run], variables: list[str], returns: str, truthful: bool) -> list[str]:
    """A contract for all the runs that its precondition admits. Unless it is truthful, one clause is a near miss."""
    typed = [(name, KIND_OF[name]) for name in variables]
    clauses = []
    if random.random() < 0.5:
        condition = Expressions(typed, pure=True).expression("bool", 1)
        if admitted := [run for run in runs if holds(condition, run.entry)]:
            runs, clauses = admitted, [f"requires {condition}"]
    # An object inside old() keeps its identity, which a Snapshot does not.
    typed += [(f"old({name})", kind) for name, kind in typed if kind in ("int", "ints", "dict", "table", "set")]
    raised = {type(run.raised).__name__: run for run in runs if run.raised}
    flaw = "" if truthful else random.choice(["ensures", "ensures", *raised, *["modifies"] * any(KIND_OF[v] in MUTABLE for v in variables)])
    for name in raised:
        moments = [run.exit for run in runs if type(run.raised).__name__ == name]
        if name == flaw and random.random() < 0.5:
            continue
        conditional = name == flaw or random.random() < 0.3
        clauses.append(f"raises {name}: {fit(moments, Expressions(typed, pure=True), name != flaw)}" if conditional else f"raises {name}")
    if flaw not in raised and random.random() < 0.5:
        clauses.append("raises Exception")
    if flaw == "modifies" or random.random() < 0.15:
        clauses.append(frame(runs, variables, flaw != "modifies"))
    moments = [run.exit for run in runs if not run.raised]
    if returns in MUTABLE and random.random() < 0.2:
        return [*clauses, "ensures fresh(result)"]
    return [*clauses, "ensures " + fit(moments, Expressions([*typed, *[("result", returns)] * 3], pure=True), flaw != "ensures")]


def frame(runs: list[Run], variables: list[str], truthful: bool) -> str:
    """What the runs changed, or all of it but one."""
    places = [name for name in variables if name in GLOBALS or KIND_OF[name] in MUTABLE]
    if random.random() < 0.5:
        places = [place for name in places for place in ([f"{name}.n", f"{name}.items"] if KIND_OF[name] == "box" else [name])]

    def state(place: str, names: Names) -> list[str]:
        return [fact for fact in facts({place: eval(place, names)}, [place]) if not fact.startswith("list(")]

    changed = [place for place in places if any(state(place, run.entry) != state(place, run.exit) for run in runs)]
    if changed and not truthful:
        changed.remove(random.choice(changed))
    return "modifies " + (", ".join(changed) or "none")
