"""Whether what a caller passed has exactly its annotated types."""

import functools
import typing
from collections.abc import Iterable
from typing import Any

from .crossing import Crossing, show, step
from .layout import CONTAINERS, SCALARS, Layout, Shape, State, classes_of
from .sources import external

BUILT_IN = (int, float, complex, str, bytes, list, tuple, dict, set, frozenset)
# The classes that each kind of shape allows.
EXACT = {cls.__name__: frozenset({id(cls)}) for cls in (*BUILT_IN, bool)} | {
    "int": frozenset({id(int), id(bool)}),
    "None": frozenset({id(type(None))}),
    "items": frozenset({id(tuple)}),
    "keyed": frozenset({id(dict)}),
}
# The classes whose every instance has a shape.
PLAIN = {kind: EXACT[kind] for kind in ("int", "bool", "float", "str", "bytes", "None")}
PLAIN |= {"any": SCALARS, "opaque": SCALARS}


class Mismatch(Exception):
    """Its place is a name, or the id of a holder; then come the steps from there."""

    def __init__(self, place: int | str, steps: str, problem: str) -> None:
        self.place, self.steps, self.problem = place, steps, problem


class Conformance:
    def __init__(self, crossing: Crossing, classes: dict[str, Layout]) -> None:
        self.crossing, self.classes = crossing, classes
        self.passed: set[tuple[int, int]] = set()
        # Containers whose contents are still to be checked, so that depth costs no stack.
        self.pending: list[tuple[Any, Shape]] = []

    def problem(self, roots: Iterable[tuple[str, Any, Shape]], unfinished: Any) -> str:
        """What is wrong, or "". The fields of one object may be unset, since it is being constructed."""
        crossing = self.crossing
        try:
            for name, value, shape in roots:
                if not self.admit(value, shape):
                    raise Mismatch(name, "", self.describe(value, shape))
            for key, state in crossing.states.items():
                if layout := crossing.layout(value := crossing.values[key]):
                    self.check_instance(value, layout, state, value is unfinished)
            self.drain()
        except Mismatch as found:
            place = crossing.path(found.place) if isinstance(found.place, int) else found.place
            return f"{place}{found.steps} {found.problem}"
        except RecursionError:
            return "the arguments are nested too deeply to be checked"
        return ""

    def drain(self) -> None:
        while self.pending:
            value, shape = self.pending.pop()
            if (id(value), id(shape)) not in self.passed:
                self.passed.add((id(value), id(shape)))
                self.check_contents(value, shape)

    def admit(self, value: Any, shape: Shape) -> bool:
        """Check the class of a value now, and what it holds later."""
        members = shape.parts if shape.kind == "union" else (shape,)
        fitting = [member for member in members if self.fits(value, member)]
        if id(type(value)) not in CONTAINERS or not fitting:
            return bool(fitting)
        if len(fitting) == 1:
            self.pending.append((value, fitting[0]))
            return True
        return any(self.holds(value, member) for member in fitting)

    def holds(self, value: Any, shape: Shape) -> bool:
        trial = Conformance(self.crossing, self.classes)
        trial.pending.append((value, shape))
        try:
            trial.drain()
        except Mismatch:
            return False
        return True

    def fits(self, value: Any, shape: Shape) -> bool:
        kind, cls = shape.kind, type(value)
        if kind in EXACT:
            return id(cls) in EXACT[kind]
        if kind == "literal":
            return cls is type(shape.detail) and value == shape.detail
        if kind == "class":  # the receiver of a class method
            layout = self.crossing.side.layouts.get(id(value))
            return layout is not None and layout.key in shape.detail
        if kind == "external":
            return is_instance(value, shape.detail)
        if layout := self.crossing.layout(value):
            forged = layout.kind == "enum" and id(value) not in self.crossing.side.counterparts
            return not forged and (kind != "instance" or layout.key in shape.detail)
        if kind == "any":  # `isinstance` may narrow it to a class whose behaviour the proof knows
            known = (*BUILT_IN, *(layout.public for layout in self.classes.values() if layout.kind != "interface"))
            return id(cls) in SCALARS or id(cls) in CONTAINERS or not isinstance(value, known)
        return kind == "opaque"

    def check_contents(self, value: Any, shape: Shape) -> None:
        state, parts = self.crossing.states[id(value)], shape.parts
        if not isinstance(state, list) or shape.kind == "opaque":
            return
        if shape.kind == "keyed":
            self.check_keys(value, state, self.classes[shape.detail])
            return
        if shape.kind == "any":
            parts = (shape,)
        elif shape.kind == "external":  # such as Sequence[int] or Mapping[str, int]
            if type(value) is dict and len(parts) == 1:
                parts = (parts[0], Shape("opaque", ""))
            elif len(parts) != 1 + (type(value) is dict):
                return
        elif shape.kind == "items" and len(state) != len(parts):
            raise Mismatch(id(value), "", f"has {len(state)} items, but must be {shape.text}")
        self.check_items(value, state, parts)

    def check_items(self, value: Any, state: list[Any], parts: tuple[Shape, ...]) -> None:
        """The shapes repeat along the state."""
        for start, part in enumerate(parts):
            items = state[start :: len(parts)]
            if classes_of(items) <= PLAIN.get(part.kind, frozenset()):
                continue
            for i, item in enumerate(items):
                if not self.admit(item, part):
                    raise Mismatch(id(value), step(value, state, start + i * len(parts)), self.describe(item, part))

    def check_keys(self, value: Any, state: list[Any], layout: Layout) -> None:
        for key in state[::2]:
            if type(key) is not str or key not in layout.fields:
                raise Mismatch(id(value), "", f"has the key {show(key)}, which {layout.twin.__name__} lacks")
        self.check_fields(value, dict(zip(state[::2], state[1::2], strict=True)), layout, "[{!r}]", False)

    def check_instance(self, value: Any, layout: Layout, state: State, unfinished: bool) -> None:
        if isinstance(state, list):
            if len(state) != len(layout.fields):
                raise Mismatch(id(value), "", f"has {len(state)} items, but must be {layout.twin.__name__}")
            state = dict(zip(layout.fields, state, strict=True))
        for name in state:
            if name not in layout.fields and name not in layout.hidden:
                raise Mismatch(id(value), "." + name, "hides a member of its class")
        private = self.crossing.states.get(id(state.get("__pydantic_private__")))
        if isinstance(private, list):
            state = state | dict(zip(private[::2], private[1::2], strict=True))
        self.check_fields(value, state, layout, ".{}", unfinished)

    def check_fields(self, value: Any, state: dict[str, Any], layout: Layout, form: str, unfinished: bool) -> None:
        for name, shape, optional in layout.fields.values():
            if name not in state:
                if not (optional or unfinished):
                    raise Mismatch(id(value), form.format(name), "is missing")
            elif id(type(state[name])) not in PLAIN.get(shape.kind, ()) and not self.admit(state[name], shape):
                raise Mismatch(id(value), form.format(name), self.describe(state[name], shape))

    def describe(self, value: Any, shape: Shape) -> str:
        cls = type(value)
        if id(cls) in SCALARS:
            return f"is {show(value)}, but must be {shape.text}"
        if shape.kind == "any":
            return f"is of type {cls.__qualname__}, and no proof covers that subclass of a built-in or verified class"
        problem = f"is of type {cls.__qualname__}, but must be {shape.text}"
        if id(cls) in CONTAINERS or self.crossing.layout(value):
            return problem
        if any(id(base) in self.crossing.side.layouts or issubclass(base, BUILT_IN) for base in cls.__mro__):
            return problem + "; no proof covers that subclass"
        if any(layout.twin.__qualname__ == cls.__qualname__ for layout in self.classes.values()):
            return problem + f"; the guards did not find that class in {cls.__module__} when they were imported"
        return problem


def is_instance(value: Any, dotted: str) -> bool:
    """For a type of a library. What cannot be tested passes, since proofs know nothing of such values."""
    try:
        return isinstance(value, library_class(dotted))
    except TypeError:
        return True


@functools.cache
def library_class(dotted: str) -> Any:
    try:
        found = external(dotted)
    except Exception:
        return object
    return typing.get_origin(found) or found
