"""Copies values between callers and guarded code, with their aliasing and cycles, at any depth."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any

from .layout import (
    CONTAINERS,
    EXCEPTION_STATE,
    MUTABLE,
    SCALARS,
    Layout,
    State,
    assemble,
    classes_of,
    contents,
    held,
    refill,
)

# From the id of a value to its counterpart on the other side.
Copies = dict[int, Any]


class Side:
    """The classes of one side, by id, and the counterparts of those classes and of their enum members."""

    def __init__(self) -> None:
        self.layouts: dict[int, Layout] = {}
        self.counterparts: Copies = {}


class Crossing:
    """A record of all that some values reach. Each is read once, so what is checked is what is copied."""

    def __init__(self, side: Side, known: Copies | None = None) -> None:
        self.side, self.known = side, known or {}
        self.values: dict[int, Any] = {}
        self.states: dict[int, State] = {}  # each after those that it holds, but for cycles
        self.flat: set[int] = set()  # those that hold only scalars
        self.holders: dict[int, int | str] = {}  # where each was first seen: in a value, or under a name

    def layout(self, value: Any) -> Layout | None:
        return self.side.layouts.get(id(type(value)))

    def state(self, value: Any) -> State | None:
        """None for what crosses by reference."""
        layout = self.layout(value)
        if layout is None:
            return contents(value) if id(type(value)) in CONTAINERS else None
        if layout.kind == "enum":
            return None
        return contents(value) if layout.kind == "tuple" else self.attributes(value, layout)

    def attributes(self, value: Any, layout: Layout) -> dict[str, Any]:
        return layout.relevant(value)

    def counterpart(self, layout: Layout) -> type:
        return layout.twin

    def read(self, name: str, roots: Iterable[Any]) -> None:
        stack: list[tuple[int | str, State, Iterator[Any]]] = [(name, [], iter(roots))]
        while stack:
            holder, state, items = stack[-1]
            for value in items:
                key = id(value)
                if id(type(value)) in SCALARS or key in self.values or key in self.known:
                    continue
                self.values[key], self.holders[key] = value, holder
                if key in self.side.counterparts:
                    self.known[key] = self.side.counterparts[key]
                elif (found := self.state(value)) is None:
                    continue
                elif classes_of(held(found)) <= SCALARS:
                    self.states[key] = found
                    self.flat.add(key)
                else:
                    stack.append((key, found, iter(held(found))))
                    break
            else:
                stack.pop()
                if isinstance(holder, int):
                    self.states[holder] = state

    def build(self) -> Copies:
        copies = dict(self.known)
        for key, state in self.states.items():
            if (made := self.begin(self.values[key], state)) is not None:
                copies[key] = made
        # Only a cycle through a tuple takes a second pass.
        waiting = list(self.states)
        while waiting:
            waiting = [key for key in waiting if not self.finish(key, copies)]
        return copies

    def begin(self, value: Any, state: State) -> Any:
        """An empty copy, or None for a value that cannot be filled later."""
        if isinstance(state, dict):
            layout = self.layout(value)
            return layout.blank(self.counterpart(layout), state) if layout else value
        return type(value)() if id(type(value)) in MUTABLE else None

    def finish(self, key: int, copies: Copies) -> bool:
        value, state = self.values[key], self.states[key]
        if key not in self.flat:
            if any(part in self.states and part not in copies for part in map(id, held(state))):
                return False
            state = translate(state, copies)
        if isinstance(state, dict):
            for name, item in state.items():
                object.__setattr__(copies[key], name, item)
        elif key in copies:
            if copies[key] is not value:
                refill(copies[key], state)
        elif layout := self.layout(value):
            copies[key] = assemble(self.counterpart(layout), state)
        else:
            copies[key] = value if same(state, self.states[key]) else assemble(type(value), state)
        return True

    def path(self, key: int) -> str:
        """How a caller reaches a value."""
        steps = []
        while isinstance(holder := self.holders[key], int):
            state = self.states[holder]
            index = next(i for i, item in enumerate(held(state)) if id(item) == key)
            steps.append(step(self.values[holder], state, index))
            key = holder
        if len(steps) > 12:
            steps[6:-6] = ["..."]
        return holder + "".join(reversed(steps))


class Return(Crossing):
    """The way back: results, exceptions, and whatever the call changed."""

    def __init__(self, side: Side, originals: Copies, classes: dict[str, type]) -> None:
        super().__init__(side, originals)
        self.classes = classes  # by key, those to use in place of the original

    def state(self, value: Any) -> State | None:
        if self.layout(value) is None and issubclass(type(value), BaseException):
            return {name: getattr(value, name) for name in EXCEPTION_STATE}
        return super().state(value)

    def attributes(self, value: Any, layout: Layout) -> dict[str, Any]:
        return layout.attributes(value)

    def counterpart(self, layout: Layout) -> type:
        return self.classes.get(layout.key, layout.public)

    def begin(self, value: Any, state: State) -> Any:
        if id(type(value)) in MUTABLE and id(value) in self.flat:
            return value
        return super().begin(value, state)


def translate(state: State, copies: Copies) -> State:
    if isinstance(state, dict):
        return {name: copies.get(id(item), item) for name, item in state.items()}
    return list(map(copies.get, map(id, state), state))


def same(a: State, b: State) -> bool:
    if isinstance(a, dict) and isinstance(b, dict) and list(a) != list(b):
        return False
    return len(a) == len(b) and all(map(operator.is_, held(a), held(b)))


def write_back(original: Any, before: State, after: State, copies: Copies) -> None:
    """Make in the caller's value the changes that were made in its copy."""
    now = translate(after, copies)
    if isinstance(now, list) and type(original) is dict:
        revise(original, dict(zip(now[::2], now[1::2], strict=True)))
    elif isinstance(now, list):
        refill(original, now)
    elif isinstance(before, dict) and isinstance(after, dict):
        for name in before.keys() - after.keys():
            object.__delattr__(original, name)
        for name, item in after.items():
            if before.get(name, before) is not item:
                object.__setattr__(original, name, now[name])


def revise(table: dict[Any, Any], now: dict[Any, Any]) -> None:
    """The caller may be in a loop over the dict, which would lose its place if that were filled anew."""
    if not same(list(table), list(now)):
        table.clear()
    table.update(now)


def step(holder: Any, state: State, index: int) -> str:
    if isinstance(state, dict):
        return "." + list(state)[index]
    if type(holder) is dict:
        return f"[{show(state[index - 1])}]" if index % 2 else ".<key>"
    return f"[{index}]" if isinstance(holder, list | tuple) else ".<member>"


def show(value: Any) -> str:
    """It runs none of the caller's code."""
    if id(type(value)) not in SCALARS or (type(value) is int and value.bit_length() > 256):
        return f"<{type(value).__qualname__}>"
    if isinstance(value, str | bytes) and len(value) > 40:
        return repr(value[:40]) + "..."
    return repr(value)
