"""What the emitted source says about each definition."""

from collections.abc import Callable
from typing import Any, NamedTuple

Thunk = Callable[[], Any]
# A function of the running call, its result, and then its parameters in order.
OverCall = Callable[..., Any]


class Clause(NamedTuple):
    site: int
    test: OverCall
    asserted: bool


class Parameter(NamedTuple):
    name: str
    kind: str  # "positional", "plain", "star", "keyword" or "stars"
    hint: Thunk | None
    optional: bool


class Function(NamedTuple):
    symbol: str
    name: str
    role: str  # "plain", "method", "static", "class", "getter" or "setter"
    abstract: bool
    cached: bool
    asynchronous: bool
    wrapper: Thunk | None = None  # a library's decorator
    owner: str = ""
    refusal: str = ""  # why it cannot be run
    overloads: tuple[Any, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    binder: Thunk | None = None  # evaluates the defaults, and gives a function from arguments to values
    returns: Thunk | None = None
    returns_site: int = 0
    requires: tuple[Clause, ...] = ()
    ensures: tuple[Clause, ...] = ()
    raises: tuple[tuple[Thunk, Clause | None], ...] = ()
    frame: tuple[OverCall, ...] | None = None  # None unless it is declared
    frame_site: int = 0
    remembers: bool = False  # it needs the state at entry
    overrides: tuple[str, ...] = ()
    body: Callable[..., Any] | None = None
    real: Thunk | None = None  # the function that a stub describes

    @property
    def member(self) -> str:
        """The name that it has in its class or module."""
        parts = self.name.split(".")
        return parts[-2 if self.role == "setter" else -1]

    @property
    def has_receiver(self) -> bool:
        return self.role not in ("plain", "static") and bool(self.parameters)

    @property
    def has_contract(self) -> bool:
        return bool(self.requires or self.ensures or self.raises) or self.frame is not None


class Field(NamedTuple):
    name: str
    hint: Thunk | None
    annotated: bool
    varies: bool  # it is state of the instance, not a constant of the class


class Class(NamedTuple):
    key: str
    fields: tuple[Field, ...]
    invariants: tuple[Clause, ...]
    frozen: bool
