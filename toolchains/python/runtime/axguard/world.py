"""The private copy of the verified code. The emitted source calls `World`."""

import abc
import functools
import types
import typing
from collections.abc import Callable
from typing import Any, NoReturn

from . import facade
from .constants import pair_constants
from .entry import Boundary, Contract, Entry, Parameter, Spec
from .errors import GuardError, IntegrityError, NotProvedError
from .layout import ANYTHING, Field, Layout, Shape, broken_constraints
from .sources import Sources, external
from .variables import UNSET, Variable, evident_shape, is_constant

Thunk = Callable[[], Any]
# A method of a class or of an ancestor: its name, role, owner's key, own key, and why it has no guard, or "".
Member = tuple[str, str, str, str, str]


class Unavailable:
    """Stands for a definition that could not be made, such as one from a library that is not installed."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        raise GuardError(self._reason)

    __getattr__ = __bool__ = __iter__ = __getitem__ = __call__


class World:
    ANY_TYPE = typing.TypeVar("ANY_TYPE")
    external = staticmethod(external)

    def __init__(self) -> None:
        self.Shape, self.Field, self.Parameter, self.Contract, self.Spec = Shape, Field, Parameter, Contract, Spec
        self.cached, self.abstract = functools.cache, abc.abstractmethod
        self.boundary = Boundary()
        # A module, since CPython reads their attributes fastest. Until `load` ends, each is made on first use.
        self.names: Any = types.ModuleType("verified")
        vars(self.names)["__getattr__"] = self.make
        self.makers: dict[str, Thunk] = {}
        self.making: list[str] = []
        self.roles: dict[str, str] = {}
        self.variables: dict[str, Variable] = {}
        self.constants: list[tuple[Any, Thunk]] = []
        self.specs: dict[str, tuple[Spec, str, str]] = {}
        self.facades: dict[str, tuple[str, tuple[Member, ...]]] = {}
        self.exports: dict[str, Any] = {}

    def make(self, key: str) -> Any:
        if key not in self.makers:
            raise AttributeError(key)
        if key in self.making:
            raise GuardError(f"{key} is defined by way of itself")
        self.making.append(key)
        try:
            value = vars(self.names)[key] = self.makers[key]()
        finally:
            self.making.pop()
        return value

    def load(self) -> None:
        for key in self.makers:
            try:
                getattr(self.names, key)
            except IntegrityError:
                raise
            except Exception as error:
                setattr(self.names, key, Unavailable(f"the guards could not define {key}: {error}"))
        del self.names.__getattr__
        pair_constants(self.boundary, self.constants)
        package = __name__.rsplit(".", 2)[0]
        for key, (spec, module, owner) in self.specs.items():
            variables = [self.variables[name] for name in spec.variables if name in self.variables]
            try:
                entry = Entry(self.boundary, spec, getattr(self.names, key), variables)
                entry.owner = self.boundary.classes[owner].twin if owner else object
                self.exports[key] = facade.function(entry, f"{package}.{module}")
            except Exception as error:
                self.exports[key] = Unavailable(f"the guard of {spec.symbol} could not be made: {error!r}")
        for key, layout in self.boundary.classes.items():
            self.exports[key] = self.dress(layout, package) if key in self.facades else layout.public

    def dress(self, layout: Layout, package: str) -> type:
        module, members = self.facades[layout.key]
        methods = {}
        for name, role, owner, key, reason in members:
            definer = next((base for base in layout.twin.__mro__ if name.removesuffix(".setter") in vars(base)), None)
            if definer is getattr(self.names, owner):
                methods[name] = (role, facade.refusal(reason) if reason else self.exports[key])
        made = facade.subclass(self.boundary, layout, f"{package}.{module}", methods)
        self.boundary.callers.layouts[id(made)] = layout
        self.boundary.callers.counterparts[id(made)] = layout.twin
        return made

    # Definitions.

    def add_sources(self, root: str, *sources: tuple[str, str, str]) -> None:
        self.sources = Sources(root)
        for source in sources:
            self.sources.add(*source)

    def original(self, path: str, name: str) -> Any:
        try:
            module = self.sources.module(path)
            return module and functools.reduce(getattr, filter(None, name.split(".")), module)
        except Exception as error:
            raise IntegrityError(f"cannot import {name or 'the variables'} of {path}: {error}") from error

    def add_value(self, key: str, _: str, make: Thunk) -> None:
        self.makers[key] = make

    def add_function(self, key: str, name: str, role: str, make: Thunk, wrappers: tuple[Any, ...]) -> None:
        def define() -> Any:
            made = make()
            made.__name__, made.__qualname__ = name.removesuffix(".setter").rpartition(".")[2], name
            for wrapper in wrappers:
                made = wrapper(made)
            return made

        self.makers[key], self.roles[key] = define, role

    def add_variable(
        self, key: str, path: str, name: str, mode: str, shape: Shape | None, value: Thunk | None, *reads: str
    ) -> None:
        """The mode is "rebound", "fixed", or "private" for a table that verified code only reads."""

        def define() -> Any:
            made = self.attempt(value, UNSET) if value else UNSET
            timeless = made is not UNSET and not any(other in self.variables for other in reads)
            if timeless and is_constant(made, self.boundary.twins, mode == "private"):
                self.constants.append((made, lambda: getattr(self.original(path, ""), name, None)))
                return made
            home = self.original(path, "")
            found = shape or (ANYTHING if made is UNSET else evident_shape(made, self.boundary.twins))
            variable = self.variables[key] = Variable(name, found, (home, name), (self.names, key))
            if mode != "rebound":
                variable.fixed = made if home is None else getattr(home, name, UNSET)
            return variable.outside()  # for the defaults and class bodies that read it

        self.makers[key] = define

    def add_class(self, key: str, path: str, kind: str, make: Thunk, **details: Any) -> None:
        def define() -> type:
            twin: type = make()
            public = self.original(path, twin.__qualname__) or twin
            if not isinstance(public, type) or public.__qualname__ != twin.__qualname__:
                raise IntegrityError(f"{twin.__qualname__} of {path} was replaced before the guards were imported")
            twin.__module__ = public.__module__
            layout = Layout(key, kind, twin, public, details["fields"])
            layout.invariants, layout.frozen = details["invariants"], details["frozen"]
            layout.validated = details["validated"]
            self.pair(layout)
            for name, shape, rebound in details["attributes"]:
                self.add_attribute(layout, name, shape, rebound)
            return twin

        self.makers[key] = define

    def pair(self, layout: Layout) -> None:
        boundary, twin, public = self.boundary, layout.twin, layout.public
        boundary.classes[layout.key] = layout
        boundary.twins.layouts[id(twin)] = layout
        if layout.kind != "interface":  # no value has such a class
            boundary.callers.layouts[id(public)] = layout
        members = getattr(twin, "__members__", {}) if layout.kind == "enum" else {}
        for outer, inner in [(public, twin), *((getattr(public, name), member) for name, member in members.items())]:
            boundary.callers.counterparts[id(outer)], boundary.twins.counterparts[id(inner)] = inner, outer

    def add_attribute(self, layout: Layout, name: str, shape: Shape, rebound: bool) -> None:
        if rebound or not is_constant(vars(layout.twin).get(name), self.boundary.twins, False):
            variable = Variable(f"{layout.twin.__qualname__}.{name}", shape, (layout.public, name), (layout.twin, name))
            variable.fixed = UNSET if rebound else getattr(layout.public, name)
            self.variables[f"{layout.key}.{name}"] = variable
        else:
            self.constants.append((vars(layout.twin).get(name), lambda: getattr(layout.public, name, None)))

    def add_entry(self, key: str, module: str, owner: str, spec: Spec) -> None:
        self.specs[key] = (spec, module, owner)

    def add_facade(self, key: str, module: str, *members: Member) -> None:
        self.facades[key] = (module, members)

    def member(self, key: str, setter: str = "") -> Any:
        """What a class body binds for a method."""
        if key not in self.roles:
            return property(lambda _: self.makers[key]())
        made, role = getattr(self.names, key), self.roles[key]
        if role == "getter" and not isinstance(made, functools.cached_property):
            return property(made, getattr(self.names, setter) if setter in self.roles else None)
        return staticmethod(made) if role == "static" else classmethod(made) if role == "class" else made

    # Support for the emitted code.

    def refuse(self, reason: str) -> NoReturn:
        raise GuardError(reason)

    def attempt(self, thunk: Thunk, otherwise: Any) -> Any:
        try:
            found = thunk()
        except IntegrityError:
            raise
        except Exception:
            return otherwise
        return otherwise if isinstance(found, Unavailable) else found

    def hint(self, thunk: Thunk) -> Any:
        return self.attempt(thunk, Any)

    def identified(self, value: Any) -> Any:
        return value

    def is_shape(self, value: Any, hint: Thunk | None) -> bool:
        """The types of all fields were checked on the way in."""
        return hint is None or isinstance(value, hint())

    def is_valid(self, value: Any, hint: Thunk | None) -> bool:
        if not self.is_shape(value, hint) or self.boundary.broken_invariant(value, type(value)):
            return False
        layout = self.boundary.twins.layouts.get(id(type(value)))
        return not (layout and layout.kind == "model" and broken_constraints(value))

    # Support for the modules that callers import.

    def export(self, key: str) -> Any:
        return self.exports[key] if key in self.exports else getattr(self.names, key)

    def missing(self, module: str, reasons: dict[str, str]) -> Callable[[str], NoReturn]:
        def __getattr__(name: str) -> NoReturn:
            raise NotProvedError(reasons.get(name, f"{module} has no guard for `{name}`"))

        return __getattr__


WORLD = World()
