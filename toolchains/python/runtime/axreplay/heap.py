"""Snapshots of all that a call can reach, for `old`, `fresh` and frames."""

import collections
import enum
import itertools
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .run import Run
from .specs import Class

SCALARS = frozenset({int, bool, float, complex, str, bytes, type(None)})
MUTABLE = (list, dict, set)
CONTAINERS = (*MUTABLE, tuple, frozenset)
INERT_TYPES = (object, range, types.ModuleType, types.EllipsisType, types.UnionType)
INERT_MODULES = ("typing", "re", "logging", "decimal", "fractions", "datetime", "pathlib")

# What a container holds in order (for a dict, keys and values in turn), or an object by name.
State = list[Any] | dict[str, Any]
# An object's id with the name of one field, or with None for all that it holds.
Place = tuple[int, str | None]


class Entry(NamedTuple):
    value: Any
    path: str
    state: State


def is_container(value: Any) -> bool:
    return type(value) in CONTAINERS or (isinstance(value, tuple) and hasattr(value, "_fields"))


def is_inert(value: Any) -> bool:
    """Whether no call changes it, as far as contracts can tell."""
    cls = type(value)
    if cls in SCALARS or cls in INERT_TYPES or isinstance(value, enum.Enum):
        return True
    return callable(value) or cls.__module__ in INERT_MODULES or value is sys.stdout


def contents(container: Any) -> list[Any]:
    return list(itertools.chain.from_iterable(container.items()) if type(container) is dict else container)


def held(state: State) -> Iterable[Any]:
    return state.values() if isinstance(state, dict) else state


def rebuild(container: Any, items: list[Any]) -> Any:
    if type(container) is dict:
        return dict(zip(items[::2], items[1::2], strict=True))
    return tuple.__new__(type(container), items) if isinstance(container, tuple) else type(container)(items)


def same(a: Any, b: Any) -> bool:
    """Whether storing one over the other changes nothing."""
    if a is b or type(a) is not type(b):
        return a is b
    if isinstance(a, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if type(a) is float:
        return bool(a.hex() == b.hex())
    return (type(a) in SCALARS or type(a) is frozenset) and bool(a == b)


def slots(cls: type) -> list[str]:
    bases = [base for base in cls.__mro__ if "__slots__" in vars(base)]
    return [name for base in bases for name, item in vars(base).items() if type(item) is types.MemberDescriptorType]


class Heap:
    """Knows the classes of the unit and its module variables."""

    def __init__(self, run: Run, namespace: object) -> None:
        self.run, self.namespace = run, namespace
        self.classes: dict[type, Class] = {}
        self.variables: dict[str, str] = {}  # from key to spelling

    def ancestry(self, cls: type) -> list[Class]:
        return [self.classes[base] for base in cls.__mro__ if base in self.classes]

    def is_object(self, value: Any) -> bool:
        return type(value) in self.classes and not isinstance(value, (enum.Enum, *CONTAINERS, *SCALARS))

    def is_mutable(self, value: Any) -> bool:
        return type(value) in MUTABLE or (self.is_object(value) and not self.classes[type(value)].frozen)

    def attributes(self, value: Any) -> dict[str, Any]:
        if value is self.namespace:
            return {key: item for key, item in vars(value).items() if key in self.variables}
        if isinstance(value, type):
            own = vars(value)
            return {f.name: own[f.name] for f in self.classes[value].fields if is_class_data(own, f.name)}
        found = {name: getattr(value, name) for name in slots(type(value)) if name[:2] != "__" and hasattr(value, name)}
        for table in ("__dict__", "__pydantic_private__"):
            if hasattr(type(value), table):
                found |= getattr(value, table, None) or {}
        return found

    def holders(self) -> list[Any]:
        """What holds state that every function can reach by name."""
        return [self.namespace, *(cls for cls in self.classes if not issubclass(cls, enum.Enum | tuple))]


def is_class_data(members: Any, name: str) -> bool:
    return name in members and not hasattr(members[name], "__get__") and name[:2] != "__" and name != "model_config"


class Snapshot:
    def __init__(self, heap: Heap, roots: Iterable[tuple[str, Any]], holders: Iterable[Any] = ()) -> None:
        self.heap = heap
        self.entries: dict[int, Entry] = {}
        self.partial = False  # it reached something that may change, but that it cannot copy
        self.copies: dict[int, Any] = {}
        self.originals: dict[int, Any] = {}
        self.add(roots)
        self.holders = [Entry(holder, "", heap.attributes(holder)) for holder in holders]
        for holder in self.holders:
            self.entries[id(holder.value)] = holder
            self.add(self.parts(holder))
        heap.run.step(len(self.entries))

    def add(self, roots: Iterable[tuple[str, Any]]) -> None:
        queue = collections.deque(roots)
        while queue:
            path, value = queue.popleft()
            if type(value) in SCALARS or id(value) in self.entries:
                continue
            if is_container(value) or self.heap.is_object(value):
                entry = self.entries[id(value)] = Entry(value, path, self.state(value))
                queue.extend(self.parts(entry))
            elif not is_inert(value):
                self.partial = True

    def state(self, value: Any) -> State:
        return contents(value) if is_container(value) else self.heap.attributes(value)

    def parts(self, entry: Entry) -> list[tuple[str, Any]]:
        if isinstance(entry.state, dict):
            return [(self.path(entry, name), item) for name, item in entry.state.items()]
        self.heap.run.step(len(entry.state) // 8)
        return [(entry.path + "[...]", item) for item in entry.state if type(item) not in SCALARS]

    def path(self, entry: Entry, name: str) -> str:
        if entry.value is self.heap.namespace:
            return self.heap.variables[name]
        return f"{entry.value.__qualname__ if isinstance(entry.value, type) else entry.path}.{name}"

    def changes(self) -> Iterator[tuple[Place, str]]:
        """Each place that differs now, with a path to it."""
        for key, entry in self.entries.items():
            before, now = entry.state, self.state(entry.value)
            if isinstance(before, dict) and isinstance(now, dict):
                # A variable that the run did not set may have held the same value all along.
                for name in before if entry.value is self.heap.namespace else before | now:
                    if not (name in before and name in now and same(before[name], now[name])):
                        yield (key, name), self.path(entry, name)
            elif set(before) != entry.value if type(entry.value) is set else not same(tuple(before), tuple(now)):
                yield (key, None), entry.path

    def writable(self, holder: Any, name: str | None) -> set[Place]:
        """What one path of a frame lets change."""
        entry = self.entries.get(id(holder))
        if entry is None:
            return set()
        if name is None or not isinstance(entry.state, dict) or isinstance(getattr(type(holder), name, None), property):
            return {(id(holder), None)} | self.nested(held(entry.state))
        inside = entry.state.get(name)
        whole = self.writable(inside, None) if holder is self.heap.namespace else self.nested([inside])
        return {(id(holder), name)} | whole

    def nested(self, values: Iterable[Any]) -> set[Place]:
        found: set[Place] = set()
        queue = list(values)
        for value in queue:
            if is_container(value) and (id(value), None) not in found:
                found.add((id(value), None))
                queue.extend(held(self.entries[id(value)].state))
        return found

    def evaluate(self, compute: Callable[..., Any], values: Iterable[Any], depth: int) -> Any:
        """Compute over a copy of the recorded state. In the result, `depth` levels of containers stay copies."""
        if self.partial:
            self.heap.run.refuse("old() cannot copy an object that the call reaches")
        arguments = [self.copy(value) for value in values]
        current = [(holder.value, self.heap.attributes(holder.value)) for holder in self.holders]
        try:
            for holder in self.holders:
                if isinstance(holder.state, dict):
                    # What the run was the first to set must not pass for the value at entry.
                    for name in self.heap.attributes(holder.value).keys() - holder.state.keys():
                        delattr(holder.value, name)
                    store(holder.value, {name: self.copy(item) for name, item in holder.state.items()})
            return self.original(compute(*arguments), depth)
        finally:
            for value, attributes in current:
                store(value, attributes)

    def copy(self, value: Any) -> Any:
        if type(value) in SCALARS:
            return value
        if id(value) in self.copies:
            return self.copies[id(value)]
        entry = self.entries.get(id(value))
        if is_container(value):
            items = [self.copy(item) for item in (entry.state if entry else contents(value))]
            return self.remember(value, rebuild(value, items)) if entry else rebuild(value, items)
        if entry is None or not self.heap.is_object(value) or not isinstance(entry.state, dict):
            return value
        cls = type(value)
        twin = BaseException.__new__(cls, *value.args) if isinstance(value, BaseException) else object.__new__(cls)
        self.remember(value, twin)
        private = {name: getattr(value, name) for name in slots(cls) if name[:2] == "__" and hasattr(value, name)}
        for name, item in (private | {name: self.copy(item) for name, item in entry.state.items()}).items():
            object.__setattr__(twin, name, item)
        return twin

    def remember(self, value: Any, twin: Any) -> Any:
        twin = self.copies.setdefault(id(value), twin)  # a cycle may have copied it meanwhile
        self.originals[id(twin)] = value
        return twin

    def original(self, value: Any, depth: int) -> Any:
        if type(value) in SCALARS:
            return value
        container = is_container(value)
        if id(value) in self.originals and (depth == 0 or not container):
            return self.originals[id(value)]
        if container:
            self.heap.run.step(len(value) // 8)
            return rebuild(value, [self.original(item, max(0, depth - 1)) for item in contents(value)])
        if not is_inert(value) and any(map(self.heap.is_object, self.copies.values())):
            self.heap.run.refuse("old() gives a value that may hide copied objects")
        return value


def store(holder: Any, attributes: dict[str, Any]) -> None:
    if isinstance(holder, type):
        for name, item in attributes.items():
            setattr(holder, name, item)
    else:
        vars(holder).update(attributes)
